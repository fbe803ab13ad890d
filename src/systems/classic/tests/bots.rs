//! The bots against each other, in the built-in games.

use super::*;
use crate::base::parallel;
use crate::play::conformance::conforms;
use crate::play::{DynGame, MatchSpec, SIDES, Skill, Switches};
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

#[test]
fn a_unit_is_spared_from_a_fight_for_an_objective_that_lies_open() {
    let units = ["r 0404 6 move=3", "r2 0703 1 move=3", "b 0101 20 move=0"];
    let game = try_game(PLAIN, &units, &(objective("keep", "0705") + &objective("mill", "0101"))).unwrap();
    for index in 0..10 {
        let summary = DynGame::play(&game, &MatchSpec::between([Skill::Planner; 2], 1, index));
        assert_eq!(summary.captures.first().map(|capture| capture.0), Some(0), "game {index}");
    }
}

#[test]
fn a_condition_that_a_scenario_never_meets_is_not_switched_off() {
    let condition =
        |id: &str, turn: u32| format!("[[condition]]\nid = '{id}'\nname = '{id}'\nturns = [{turn}]\nshift = -1\n");
    let more = condition("rain", 2) + &condition("snow", 3) + "[[scenario]]\nid = 'a'\ntitle = 'A'\nlast_turn = 2\n";
    let game = try_game(PLAIN, &["r 0101 4", "b 0504 4"], &more).unwrap();
    let ids: Vec<String> = game.switches().into_iter().map(|switch| switch.id).collect();
    assert_eq!(ids, ["condition.rain"]);
}
