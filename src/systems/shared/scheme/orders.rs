//! Plans: orders of an author's, or derived ones, that steer a bot.

use crate::base::{Hex, Percent, limits};
use crate::model::{Scenario, SideId};
use crate::play::{Plan, PlanOrders};
use crate::source::Entry;
use crate::systems::shared::plans::read_plans;

/// How readily a bot gives battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    /// As the margin and the clock require.
    #[default]
    Balanced,
    /// Takes losses to gain ground.
    Bold,
    /// Keeps what it holds, and goes for nothing beyond one move unless a goal says so.
    Defensive,
    /// Plays for the margin, and never for sudden death.
    Patient,
    /// Keeps out of the enemy's reach, and attacks only at little risk.
    Cautious,
    /// Attacks whatever it may cost.
    Reckless,
}

impl Stance {
    /// Each by its name in a `[[plan]]`.
    pub const NAMES: [(&str, Self); 6] = [
        ("balanced", Self::Balanced),
        ("bold", Self::Bold),
        ("defensive", Self::Defensive),
        ("patient", Self::Patient),
        ("cautious", Self::Cautious),
        ("reckless", Self::Reckless),
    ];
}

/// Where a bot likes to march.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum March {
    /// Wherever serves best.
    #[default]
    Free,
    /// Keeps off exposed ground.
    Column,
    /// Seeks exposed ground, to spread out over it.
    Deployed,
}

impl March {
    /// Each by its name in a `[[plan]]`.
    pub const NAMES: [(&str, Self); 3] = [("free", Self::Free), ("column", Self::Column), ("deployed", Self::Deployed)];
}

/// A `[[plan.goal]]`: a task for part of the force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Indices of objectives to take or guard.
    pub objectives: Vec<usize>,
    /// Hexes to pass first, in order.
    pub via: Vec<Hex>,
    /// Hexes to stand in and not leave, one unit to each.
    pub hold: Vec<Hex>,
    /// Whether to stand still, or stay off the map.
    pub stay: bool,
    /// Whether they may attack. If not, they keep out of harm's way.
    pub attack: bool,
    /// Whether to leave by the side's own exit, or close the enemy's, once the objectives are held.
    pub exit: bool,
    /// Indices of the units to choose from; empty for the whole side.
    pub units: Vec<usize>,
    /// How much of their strength to send, nearest first; `None` for all.
    pub share: Option<Percent>,
    /// The turn on which they set out.
    pub from_turn: u32,
    /// The last turn on which it binds them.
    pub until_turn: Option<u32>,
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            objectives: Vec::new(),
            via: Vec::new(),
            hold: Vec::new(),
            stay: false,
            attack: true,
            exit: false,
            units: Vec::new(),
            share: None,
            from_turn: 1,
            until_turn: None,
        }
    }
}

impl Goal {
    /// The hexes that it ends by holding. With no other aim, that is the last of `via`.
    pub fn posts(&self) -> &[Hex] {
        let has_other_aim = self.exit || !self.objectives.is_empty() || !self.hold.is_empty();
        if has_other_aim { &self.hold } else { &self.via[self.via.len().saturating_sub(1)..] }
    }

    /// Whether it sends its units anywhere.
    pub fn leads_somewhere(&self) -> bool {
        self.exit || !self.objectives.is_empty() || !self.posts().is_empty()
    }
}

/// The orders of a `[[plan]]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scheme {
    /// How readily it gives battle.
    pub stance: Stance,
    /// Where it likes to march.
    pub march: March,
    /// In the order written. Units with no goal use their own judgement.
    pub goals: Vec<Goal>,
}

impl Scheme {
    /// Each way to leave one thing out.
    pub fn simpler(&self) -> Vec<PlanOrders> {
        let mut simpler = Vec::new();
        let mut offer = |change: &dyn Fn(&mut Self)| {
            let mut scheme = self.clone();
            change(&mut scheme);
            simpler.extend((scheme != *self).then(|| PlanOrders::new(scheme)));
        };
        offer(&|it| it.stance = Stance::default());
        offer(&|it| it.march = March::default());
        for (at, goal) in self.goals.iter().enumerate() {
            offer(&|it| it.goals[at].until_turn = None);
            if goal.leads_somewhere() || goal.stay {
                offer(&|it| it.goals[at].attack = true);
            }
            if goal.exit || !goal.objectives.is_empty() || !goal.hold.is_empty() {
                offer(&|it| it.goals[at].via.clear());
            }
        }
        // Of equals the last is chosen, and a whole goal is the most to be rid of.
        (0..self.goals.len()).for_each(|at| offer(&|it| drop(it.goals.remove(at))));
        simpler
    }

    /// Whether all that it names is in `scenario`, and its units are those of `side`.
    pub fn suits(&self, scenario: &Scenario, side: SideId) -> bool {
        let is_on_map = |&hex: &Hex| scenario.board.as_ref().is_some_and(|board| board.grid.index(hex).is_some());
        let is_ours = |&unit: &usize| scenario.roster.units.get(unit).is_some_and(|unit| unit.side == Some(side));
        self.goals.iter().all(|goal| {
            goal.objectives.iter().all(|&at| at < scenario.objectives.len())
                && goal.units.iter().all(is_ours)
                && goal.via.iter().chain(&goal.hold).all(is_on_map)
        })
    }
}

/// The id of the plan that every side has: no orders at all.
pub const OWN_JUDGEMENT: &str = "free";

/// Reads each side's `[[plan]]`s, with their `march` if the system's bots heed one.
pub fn read(root: Entry<'_>, scenario: &Scenario, has_marches: bool) -> [Vec<Plan>; 2] {
    read_plans(root, scenario, &[OWN_JUDGEMENT], |table, side| {
        let goals = table.list_up_to("goal", limits::PLANS);
        PlanOrders::new(Scheme {
            stance: table.get("stance").and_then(|word| word.choice(&Stance::NAMES)).unwrap_or_default(),
            march: has_marches.then(|| table.get("march")?.choice(&March::NAMES)).flatten().unwrap_or_default(),
            goals: goals.into_iter().map(|goal| read_goal(goal, side, scenario)).collect(),
        })
    })
}

fn read_goal(table: Entry<'_>, side: Option<SideId>, scenario: &Scenario) -> Goal {
    let objective = |id: Entry<'_>| id.position("objective", scenario.objectives.iter().map(|it| it.id.as_str()));
    let hex = |name: Entry<'_>| scenario.board.as_ref()?.read_hex(name);
    let hexes = |key: &str| table.list_up_to(key, limits::WAYPOINTS).into_iter().filter_map(hex).collect();
    let last = scenario.schedule.track_length().max(1);
    let from_turn = table.get("from_turn").and_then(|turn| turn.within(1..=last)).unwrap_or(1);
    let goal = Goal {
        objectives: table.list_up_to("objectives", limits::ITEMS).into_iter().filter_map(objective).collect(),
        via: hexes("via"),
        hold: hexes("hold"),
        stay: table.optional("stay").unwrap_or(false),
        attack: table.optional("attack").unwrap_or(true),
        exit: table.optional("exit").unwrap_or(false),
        units: read_force(table, side, scenario),
        share: table.optional("share"),
        from_turn,
        until_turn: table.get("until_turn").and_then(|turn| turn.within(from_turn..=last)),
    };
    let [objectives, via, hold] = ["objectives", "via", "hold"].map(|key| !table.list(key).is_empty());
    let moves = goal.exit || objectives || via || hold;
    if !moves && !goal.stay && goal.attack {
        let hint = "give it `objectives`, `via`, `hold`, `exit = true`, `stay = true` or `attack = false`";
        table.error("this goal leads nowhere", hint);
    } else if (goal.stay && moves) || (hold && (goal.exit || objectives)) {
        table.error(
            "this goal both keeps its units in place and sends them on",
            "write two goals, the second with a later `from_turn`",
        );
    } else if goal.exit && scenario.exits.is_empty() {
        table.error("this goal is an exit, but the scenario has none", "add an `[[exit]]`, or remove `exit`");
    }
    goal
}

/// The units named by `units` and `group`.
fn read_force(table: Entry<'_>, side: Option<SideId>, scenario: &Scenario) -> Vec<usize> {
    let units = &scenario.roster.units;
    let ours: Vec<usize> = (0..units.len()).filter(|&unit| side.is_none() || units[unit].side == side).collect();
    let named = |id: Entry<'_>| id.position("unit of this side", ours.iter().map(|&unit| units[unit].id.as_str()));
    let mut force: Vec<usize> = table.list("units").into_iter().filter_map(named).map(|at| ours[at]).collect();
    let mut groups: Vec<&str> = ours.iter().filter_map(|&unit| units[unit].group.as_deref()).collect();
    groups.sort_unstable();
    groups.dedup();
    if let Some(at) = table.get("group").and_then(|id| id.position("group of this side", groups.iter().copied())) {
        force.extend(ours.iter().filter(|&&unit| units[unit].group.as_deref() == Some(groups[at])));
    }
    force
}
