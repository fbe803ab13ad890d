//! Looking for a game that ends in each grade that no game has reached yet.
//!
//! The side that should win meets ever weaker opponents, so the first witness is the most lifelike.

use super::runner::{Merge, Runner, SimulationStage};
use crate::check::Bounds;
use crate::play::{Grade, Player, Skill, slot};

/// The hunter's skill, its opponent's, and whether that one plays to lose.
const LADDER: [(Skill, Skill, bool); 6] = [
    (Skill::Search, Skill::Planner, false),
    (Skill::Planner, Skill::Random, false),
    (Skill::Planner, Skill::Passive, false),
    (Skill::Random, Skill::Random, false),
    (Skill::Planner, Skill::Planner, true),
    (Skill::Search, Skill::Planner, true),
];

/// How near the games of one pairing came to a wanted grade, in points.
#[derive(Clone, Copy)]
struct Miss(u32);

impl Default for Miss {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

impl Merge for Miss {
    fn absorb(&mut self, later: Self) {
        self.0 = self.0.min(later.0);
    }
}

/// Climbs down the ladder until every grade within `bounds` has a witness in `runner.seen`.
pub fn hunt(runner: &mut Runner<'_>, bounds: Option<Bounds>) {
    let (mut played, plans, unit) = (0, runner.facts.plans.clone(), runner.budget.unit);
    for side in 0..2 {
        // `search` is too slow to try every plan, so it takes the one that has come nearest.
        let mut nearest_plans = [0, 0];
        for (skill, opponent, yielding) in LADDER {
            let mut bots = [0, 1].map(|_| Player { yielding, ..Player::new(opponent) });
            bots[side] = Player::new(skill);
            let follower =
                |side: usize, plan: usize| Player { plan: Some(plans[side][plan].clone()), ..bots[side].clone() };
            let following = |pairing: [usize; 2]| [0, 1].map(|side| follower(side, pairing[side]));
            let mut round = |runner: &mut Runner<'_>, pairings: &[[usize; 2]], games: u64| -> Option<[usize; 2]> {
                let wanted = wanted(runner, bounds, side);
                if wanted.is_empty() {
                    return None;
                }
                let pairing = |place: u64| place as usize % pairings.len();
                let misses: Vec<Miss> = runner.play(
                    SimulationStage::Hunt,
                    games,
                    |place| (played + place, following(pairings[pairing(place)])),
                    |misses: &mut Vec<Miss>, place, summary| {
                        slot(misses, pairing(place)).absorb(miss(&wanted, summary.outcome.margin));
                    },
                );
                played += games;
                Some(pairings[(0..misses.len()).min_by_key(|&pairing| misses[pairing].0)?])
            };
            if skill == Skill::Search {
                // One game of it costs a third of a quick check, which keeps it for the last resort.
                let games = if runner.budget.search == 0 && !yielding {
                    0
                } else {
                    unit / 2_000 + runner.budget.confirming / 20
                };
                round(runner, &[nearest_plans], games);
                continue;
            }
            let [rows, columns] = [0, 1].map(|side| if bots[side].skill.plans() { plans[side].len() } else { 1 });
            let all: Vec<[usize; 2]> =
                (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column])).collect();
            let games = (unit / 16).max(unit.min(8));
            if let Some(nearest) = round(runner, &all, games) {
                round(runner, &[nearest], games);
                nearest_plans = nearest;
            }
        }
    }
}

/// The grades that are possible, have no witness, and are not the enemy's.
fn wanted(runner: &Runner<'_>, bounds: Option<Bounds>, side: usize) -> Vec<Grade> {
    let unseen = runner.facts.grades.iter().enumerate().filter(|&(index, _)| runner.seen.witness(index).is_none());
    let ours = unseen.map(|(_, grade)| grade).filter(|grade| grade.winner.is_none_or(|winner| winner.index() == side));
    ours.filter(|grade| bounds.is_none_or(|bounds| bounds.admit(grade))).cloned().collect()
}

fn miss(wanted: &[Grade], margin: i32) -> Miss {
    let distance = |grade: &Grade| margin.clamp(*grade.margins().start(), *grade.margins().end()).abs_diff(margin);
    wanted.iter().filter(|grade| grade.is_by_margin()).map(distance).min().map(Miss).unwrap_or_default()
}
