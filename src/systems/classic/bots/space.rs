//! The plans that a search may try: where they start from, and how they change.

use super::tables::ClassicBots;
use crate::base::{Hex, Percent, Rng};
use crate::model::SideId;
use crate::play::{PlanOrders, PlanSpace};
use crate::systems::classic::rules::Protection;
use crate::systems::shared::scheme::{self, Goal, Scheme, Stance};

/// The most goals that a search puts in one plan.
const GOALS: usize = 4;

impl ClassicBots {
    /// The hexes that protect a defender, and are within a few of a side's units or of an objective.
    fn strongholds(&self, side: SideId) -> Vec<Hex> {
        let (theatre, scenario) = (&self.theatre, &self.scenario);
        let homes = scenario.roster.units.iter().filter(|unit| unit.side == Some(side)).filter_map(|unit| unit.hex);
        let anchors: Vec<Hex> =
            scenario.objectives.iter().flat_map(|it| it.hexes.iter().copied()).chain(homes).take(64).collect();
        let is_strong = |&cell: &u16| {
            theatre.stands[0][usize::from(cell)]
                && theatre.protection[usize::from(cell)][side.index()] != Protection::NONE
        };
        let hexes = (0..self.void()).filter(is_strong).map(|cell| theatre.map.hex(cell));
        hexes.filter(|&hex| anchors.iter().any(|&it| theatre.map.grid.distance(it, hex) <= 3)).collect()
    }

    fn any_hex(&self, rng: &mut Rng) -> Option<Hex> {
        let mut cells = (0..8).map(|_| rng.below(self.void().into()) as u16);
        cells.find(|&cell| self.theatre.stands[0][usize::from(cell)]).map(|cell| self.theatre.map.hex(cell))
    }

    fn any_goal(&self, side: SideId, rng: &mut Rng) -> Goal {
        let (scenario, mut goal) = (&self.scenario, Goal::default());
        let strongholds = self.strongholds(side);
        match rng.below(6) {
            0..=2 if !scenario.objectives.is_empty() => {
                goal.objectives = vec![rng.below(scenario.objectives.len() as u32) as usize]
            }
            0..=2 if !scenario.exits.is_empty() => goal.exit = true,
            3 if !strongholds.is_empty() => {
                let first = *rng.choose(&strongholds);
                goal.hold = strongholds
                    .into_iter()
                    .filter(|&it| self.theatre.map.grid.distance(first, it) <= 2)
                    .take(4)
                    .collect();
                return goal;
            }
            4 => (goal.stay, goal.until_turn) = (true, Some(1 + rng.below(scenario.schedule.turns))),
            _ => (goal.attack, goal.until_turn) = (false, Some(1 + rng.below(scenario.schedule.turns))),
        }
        goal.share = *rng.choose(&[None, Some(15), Some(30), Some(60)].map(|share| share.map(Percent::capped)));
        goal
    }
}

impl PlanSpace for ClassicBots {
    fn suggest(&self, side: SideId) -> Vec<PlanOrders> {
        let (scenario, turns) = (&self.scenario, self.scenario.schedule.turns);
        let mut schemes: Vec<Scheme> =
            Stance::NAMES.iter().map(|&(_, stance)| Scheme { stance, ..Scheme::default() }).collect();
        let mut objectives: Vec<usize> = (0..scenario.objectives.len()).collect();
        objectives.sort_by_key(|&at| {
            std::cmp::Reverse((scenario.objectives[at].sudden_death.is_some(), scenario.objectives[at].points))
        });
        let thrusts = objectives.into_iter().take(6).map(|at| Goal { objectives: vec![at], ..Goal::default() });
        let aims: Vec<Goal> =
            thrusts.chain((!scenario.exits.is_empty()).then(|| Goal { exit: true, ..Goal::default() })).collect();
        let parts = [None, Some(Percent::capped(30))]
            .into_iter()
            .flat_map(|share| aims.iter().map(move |aim| Goal { share, ..aim.clone() }));
        // Waiting for each arrival, or for the middle of the game.
        let mut waits: Vec<u32> = scenario
            .roster
            .units
            .iter()
            .filter(|it| it.side == Some(side))
            .filter_map(|it| it.arrives)
            .chain([turns.div_ceil(2)])
            .collect();
        waits.sort_unstable();
        waits.dedup();
        let shy =
            waits.into_iter().take(3).map(|turn| Goal { attack: false, until_turn: Some(turn), ..Goal::default() });
        schemes.extend(parts.chain(shy).map(|goal| Scheme { goals: vec![goal], ..Scheme::default() }));
        schemes.into_iter().map(PlanOrders::new).collect()
    }

    fn vary(&self, side: SideId, orders: &PlanOrders, donor: &PlanOrders, rng: &mut Rng) -> PlanOrders {
        let (mut scheme, donor, turns) =
            (Scheme::clone(&orders.read()), donor.read::<Scheme>(), self.scenario.schedule.turns);
        let (count, change) = (scheme.goals.len(), rng.below(9));
        let at = rng.below(count as u32) as usize;
        match (change, scheme.goals.get_mut(at)) {
            (0, Some(_)) => drop(scheme.goals.remove(at)),
            (1, Some(goal)) => goal.share = Some(Percent::capped(10 + 10 * rng.below(9))),
            (2, Some(goal)) => {
                goal.until_turn = Some(goal.from_turn + rng.below(turns + 1 - goal.from_turn.min(turns)))
            }
            (3, Some(goal)) => goal.from_turn = 1 + rng.below(goal.until_turn.unwrap_or(turns)),
            (4, Some(goal)) if goal.exit || !goal.objectives.is_empty() => {
                goal.via = self.any_hex(rng).into_iter().collect()
            }
            (5, _) if count < GOALS && !donor.goals.is_empty() => scheme.goals.push(rng.choose(&donor.goals).clone()),
            (..=6, _) if count < GOALS => scheme.goals.insert(at, self.any_goal(side, rng)),
            _ => scheme.stance = rng.choose(&Stance::NAMES).1,
        }
        PlanOrders::new(scheme)
    }

    fn simplify(&self, orders: &PlanOrders) -> Vec<PlanOrders> {
        orders.read::<Scheme>().simpler()
    }

    fn can_follow(&self, side: SideId, orders: &PlanOrders) -> bool {
        let scheme = orders.read::<Scheme>();
        scheme.suits(&self.scenario, side)
            && (!self.scenario.exits.is_empty() || scheme.goals.iter().all(|goal| !goal.exit))
    }

    fn tell(&self, side: SideId, orders: &PlanOrders) -> String {
        scheme::in_words(&self.scenario, &|kind| self.rules.ground.edges[kind].lie.crossing, side, &orders.read())
    }

    fn to_toml(&self, orders: &PlanOrders) -> String {
        scheme::as_toml(&self.scenario, &orders.read())
    }
}
