//! The bots against each other, in the built-in games.

use super::*;
use crate::base::parallel;
use crate::play::conformance::conforms;
use crate::play::{DynGame, MatchSpec, SIDES, Skill};
use crate::source::testing::rounds;

#[test]
fn the_built_in_games_conform() {
    let games: Vec<ClassicBots> = built_in().collect();
    assert!(games.len() >= 2);
    parallel::map(games.len(), |at| conforms(&games[at], 1));
}

#[test]
fn the_planner_beats_random_and_passive_play_from_either_side() {
    for game in built_in() {
        for (side, weaker) in SIDES.into_iter().flat_map(|side| [(side, Skill::Random), (side, Skill::Passive)]) {
            let skills = SIDES.map(|it| if it == side { Skill::Planner } else { weaker });
            let is_won = |index: usize| {
                let grade = DynGame::play(&game, &MatchSpec::between(skills, 1, index as u64)).outcome.grade;
                game.grades()[grade.unwrap()].winner == Some(side)
            };
            let games = rounds(5).end as usize;
            let won = parallel::map(games, is_won).into_iter().filter(|&is_won| is_won).count();
            assert!(100 * won >= 95 * games, "{}: {skills:?} won {won} of {games}", game.scenario.title);
        }
    }
}
