//! Small random changes to a plan.

use super::prospect::SideProspect;
use crate::base::{Percent, Rng};
use crate::systems::margin::bots::marcher::Marcher;
use crate::systems::margin::engine::HexId;
use crate::systems::shared::scheme::{Goal, March, Scheme, Stance};

/// A plan that is found has no more goals than this, so that it can be told.
const GOALS: usize = 10;

/// `scheme` with one change, which may be taken from `donor`.
pub fn varied(prospect: &SideProspect<'_>, scheme: &Scheme, donor: &Scheme, rng: &mut Rng) -> Scheme {
    let (mut scheme, mut dice) = (scheme.clone(), GoalDice { prospect, rng });
    let (count, at) = (scheme.goals.len(), dice.rng.below(scheme.goals.len() as u32) as usize);
    match dice.rng.below(100) {
        0..8 => scheme.stance = dice.rng.choose(&Stance::NAMES).1,
        8..10 => scheme.march = dice.rng.choose(&March::NAMES).1,
        _ if prospect.ours.is_empty() => {}
        10..20 if count > 0 => drop(scheme.goals.remove(at)),
        20..60 if count > 0 => dice.change(&mut scheme.goals[at]),
        60..68 if count > 0 => scheme.goals.push(dice.sequel(&scheme.goals[at])),
        68..74 if !donor.goals.is_empty() => scheme.goals.push(dice.rng.choose(&donor.goals).clone()),
        74..80 if !donor.goals.is_empty() => scheme.goals.extend(donor.goals.iter().cloned()),
        _ => scheme.goals.push(dice.goal()),
    }
    for goal in &mut scheme.goals {
        goal.until_turn.take_if(|last| *last < goal.from_turn || *last >= prospect.turns);
        goal.attack &= goal.stay || goal.leads_somewhere();
        goal.units.sort_unstable();
        goal.units.dedup();
    }
    scheme.goals.sort_by_key(|goal| goal.from_turn);
    scheme.goals.dedup();
    while scheme.goals.len() > GOALS.max(count) {
        scheme.goals.remove(dice.rng.below(scheme.goals.len() as u32) as usize);
    }
    scheme
}

/// Draws the parts of goals at random, the likelier more often. The side must have a unit.
struct GoalDice<'a> {
    prospect: &'a SideProspect<'a>,
    rng: &'a mut Rng,
}

impl<'a> GoalDice<'a> {
    /// A new goal.
    fn goal(&mut self) -> Goal {
        let from_turn = if self.rng.chance(60) { 1 } else { self.turn() };
        let mut goal = self.aim(None);
        match self.rng.below(4) {
            _ if !goal.units.is_empty() => {}
            0 => {}
            1 => goal.share = self.share(),
            _ => goal.units = self.band(),
        }
        Goal { from_turn, ..goal }
    }

    /// A later goal for the same units, from where `goal` leaves them.
    fn sequel(&mut self, goal: &Goal) -> Goal {
        let last = self.prospect.turns;
        let from_turn = match self.rng.below(3) {
            0 => goal.from_turn + 1,
            1 => last,
            _ => goal.from_turn + 1 + self.rng.below(last - goal.from_turn.min(last)),
        };
        let from = goal.posts().first().map(|&hex| self.prospect.game.ground.cell(hex));
        Goal { units: goal.units.clone(), from_turn: from_turn.min(last), ..self.aim(from) }
    }

    /// A goal with something to do, and with a unit if that is to hold a hex, which may lie a move `from` another.
    fn aim(&mut self, from: Option<HexId>) -> Goal {
        let prospect = self.prospect;
        let places =
            if self.rng.chance(75) { prospect.aims(prospect.side) } else { prospect.game.tables().prizes.clone() };
        match self.rng.below(100) {
            0..8 => Goal { stay: true, attack: self.rng.chance(50), ..Goal::default() },
            8..12 => Goal { attack: false, ..Goal::default() },
            12..50 if !places.is_empty() => {
                let mut goal = prospect.going_to(*self.rng.choose(&places));
                if self.rng.chance(30) {
                    goal.via.push(prospect.game.ground.hex(self.place()));
                }
                goal
            }
            50..75 => {
                let cell = self.place();
                prospect.holding(self.unit_for(cell).unit, cell)
            }
            _ => {
                let marcher = self.rng.choose(&prospect.ours);
                let steps = u32::from(prospect.game.piece(marcher.unit).movement) * (1 + self.rng.below(5) / 4);
                prospect.holding(marcher.unit, self.near(from.unwrap_or(marcher.cell as HexId), steps))
            }
        }
    }

    fn change(&mut self, goal: &mut Goal) {
        let (ground, last) = (&self.prospect.game.ground, self.prospect.turns);
        let post = goal.posts().first().map(|&hex| ground.cell(hex));
        match self.rng.below(100) {
            0..15 => goal.from_turn = (goal.from_turn + self.rng.below(5)).saturating_sub(2).clamp(1, last),
            15..20 => goal.from_turn = self.turn(),
            20..30 => goal.until_turn = Some(self.turn()),
            30..37 => goal.attack = !goal.attack,
            37..57 if !goal.hold.is_empty() || !goal.via.is_empty() => {
                let hexes = if goal.hold.is_empty() { &mut goal.via } else { &mut goal.hold };
                let (at, steps) = (self.rng.below(hexes.len() as u32) as usize, 1 + self.rng.below(2));
                hexes[at] = ground.hex(self.near(ground.cell(hexes[at]), steps));
            }
            57..64 if !goal.stay && goal.leads_somewhere() => goal.via = vec![ground.hex(self.place())],
            64..70 if !goal.objectives.is_empty() => {
                let other = self.rng.below(self.prospect.game.sites.len() as u32) as usize;
                if !goal.objectives.contains(&other) {
                    goal.objectives.push(other);
                } else if goal.objectives.len() > 1 {
                    goal.objectives.retain(|&at| at != other);
                }
            }
            _ if goal.units.is_empty() => goal.share = self.share(),
            _ => {
                let unit = match post {
                    Some(cell) => self.unit_for(cell),
                    None => self.rng.choose(&self.prospect.ours),
                };
                let change = self.rng.below(3);
                if change > 0 {
                    goal.units.swap_remove(self.rng.below(goal.units.len() as u32) as usize);
                }
                if change < 2 || goal.units.is_empty() {
                    goal.units.push(unit.unit.into());
                }
            }
        }
    }

    fn turn(&mut self) -> u32 {
        1 + self.rng.below(self.prospect.turns)
    }

    fn share(&mut self) -> Option<Percent> {
        Some(10 * (1 + self.rng.below(11))).filter(|&share| share < 100).map(Percent::capped)
    }

    /// A unit, and perhaps a few that start near it.
    fn band(&mut self) -> Vec<usize> {
        let ours = &self.prospect.ours;
        let (centre, count) = (self.rng.choose(ours).cell as HexId, 1 + self.rng.below(2) * self.rng.below(6));
        let mut ranked: Vec<(u32, usize)> = ours
            .iter()
            .map(|it| (self.prospect.game.ground.distance(centre, it.cell as HexId), it.unit.into()))
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().take(count as usize).map(|(_, unit)| unit).collect()
    }

    /// Of a few units, the one that is strongest and nearest to a hex.
    fn unit_for(&mut self, cell: HexId) -> &'a Marcher {
        let (prospect, rng) = (self.prospect, &mut *self.rng);
        let drawn = (0..1 + prospect.ours.len() / 5).map(|_| rng.choose(&prospect.ours));
        drawn.min_by_key(|it| i64::from(prospect.turns_to(it, cell)) - it.strength as i64).unwrap_or(&prospect.ours[0])
    }

    /// A hex that may matter: a gate, a prize, one in cover or near a unit, or any at all.
    fn place(&mut self) -> HexId {
        let (prospect, game) = (self.prospect, self.prospect.game);
        let (tables, rng) = (game.tables(), &mut *self.rng);
        let (cell, steps) = match rng.below(100) {
            0..30 if !tables.gates.is_empty() => (rng.choose(&tables.gates).cell, 0),
            30..60 if !tables.prizes.is_empty() => {
                let mark = *rng.choose(&tables.prizes);
                let cells = mark.cells(game);
                (
                    cells.get(rng.below(cells.len() as u32) as usize).copied().unwrap_or(game.ground.void),
                    rng.below(2) * rng.below(5),
                )
            }
            60..78 if !prospect.theirs.is_empty() => (rng.choose(&prospect.theirs).cell as HexId, rng.below(5)),
            roll => {
                let any = (0..if roll < 90 { 8 } else { 1 }).map(|_| rng.below(game.ground.void.into()) as HexId);
                (any.max_by_key(|&cell| game.ground.tile(cell).cover).unwrap_or(0), 0)
            }
        };
        let on_land = if game.ground.tile(cell).land { cell } else { rng.choose(&prospect.ours).cell as HexId };
        self.near(on_land, steps)
    }

    /// A hex of land up to `steps` from `cell`, each about as likely.
    fn near(&mut self, cell: HexId, steps: u32) -> HexId {
        let ground = &self.prospect.game.ground;
        let (centre, far) = (ground.hex(cell), steps as i32);
        let mut offset = || self.rng.below(2 * steps + 1) as i32 - far;
        let drawn =
            (0..20).map(|_| ground.cell(crate::base::Hex { col: centre.col + offset(), row: centre.row + offset() }));
        drawn
            .into_iter()
            .find(|&to| to != cell && ground.tile(to).land && ground.distance(cell, to) <= steps)
            .unwrap_or(cell)
    }
}
