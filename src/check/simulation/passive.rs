//! What comes of doing nothing.

use super::runner::{Runner, SimulationStage};
use super::tally::WinCount;
use crate::play::{Player, Skill, slot};

/// One side doing nothing against the enemy's best reply to that.
#[derive(Clone, Copy, Debug)]
pub struct Idling {
    /// An index into the enemy's plans.
    pub reply: usize,
    /// Games played after that reply was chosen.
    pub score: WinCount,
}

/// Games in which neither side does anything, so that only the rolls differ.
pub fn standstill(runner: &mut Runner<'_>) -> WinCount {
    let grades = runner.facts.grades.clone();
    runner.play(
        SimulationStage::Passive,
        (runner.effort / 20).max(4),
        |game| (game, [Player::new(Skill::Passive); 2]),
        |score: &mut WinCount, _, summary| score.add(&grades, summary),
    )
}

/// Tries each of the enemy's plans against `side` doing nothing, then plays the best on fresh dice.
pub fn idling(runner: &mut Runner<'_>, side: usize) -> Idling {
    let grades = runner.facts.grades.clone();
    let players = |plan| {
        let mut players = [Player { plan, ..Player::new(Skill::Planner) }; 2];
        players[side] = Player::new(Skill::Passive);
        players
    };
    let replies = runner.facts.plans[1 - side].len() as u64;
    let each = if replies == 1 { 0 } else { (runner.effort / 8 / replies).max(2) };
    let trials: Vec<WinCount> = runner.play(
        SimulationStage::Replies,
        each * replies,
        |place| (place % each, players((place / each) as usize)),
        |scores: &mut Vec<WinCount>, place, summary| slot(scores, (place / each) as usize).add(&grades, summary),
    );
    let reply = (0..trials.len()).min_by(|&a, &b| trials[a].lead(side).total_cmp(&trials[b].lead(side))).unwrap_or(0);
    let score = runner.play(
        SimulationStage::Passive,
        (runner.effort / 10).max(8),
        |game| (game, players(reply)),
        |score: &mut WinCount, _, summary| score.add(&grades, summary),
    );
    Idling { reply, score }
}
