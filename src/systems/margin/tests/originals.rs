//! The built-in games against what their originals say of play.

use super::super::bots::lockouts;
use super::*;
use crate::model::SideId;
use crate::play::{DynGame, Event, MatchSpec, Player, Replay};
use crate::systems::margin::engine::Reach;

const GAMES: u64 = 100;

fn shipped(name: &str) -> MarginBots {
    load(Sources::shipped(name).unwrap()).unwrap()
}

fn site(game: &MarginBots, id: &str) -> usize {
    game.scenario.objectives.iter().position(|objective| objective.id == id).unwrap()
}

/// Games between two plans, by id, each with its lines.
fn played(game: &MarginBots, ids: [&str; 2]) -> Vec<(Vec<String>, Replay)> {
    let plans = game.facts().plans;
    let players = [0, 1].map(|side| Player::following(plans[side].iter().find(|it| it.id == ids[side]).unwrap()));
    let lines = (0..GAMES).map(|index| game.record(&MatchSpec { seed: 1, index, players: players.clone() }));
    lines.map(|lines| (lines.clone(), game.replay(&lines).unwrap())).collect()
}

/// How many of `games` the first side wins.
fn wins(game: &MarginBots, games: &[(Vec<String>, Replay)]) -> usize {
    let grades = game.grades();
    games.iter().filter(|(_, replay)| grades[replay.outcome.grade.unwrap()].winner == Some(SideId(0))).count()
}

#[test]
fn toba_fushimi_is_a_fighting_retreat_that_often_follows_history() {
    let game = shipped("toba-fushimi");
    let games = played(&game, ["deploy", "close-exit"]);
    let hashimoto = Event::Fight(game.scenario.objectives[site(&game, "hashimoto")].hexes[0]);
    let is_historical = |(lines, replay): &&(Vec<String>, Replay)| {
        let is_lost = |id, turn: usize| replay.turns[turn - 1].position.holders[site(&game, id)] == Some(SideId(1));
        is_lost("fushimi-bugyosho", 4)
            && is_lost("yodo-castle", 9)
            && replay.turns.iter().any(|turn| turn.events.contains(&hashimoto))
            && lines.iter().any(|line| line.starts_with("exit "))
    };
    let historical = games.iter().filter(is_historical).count();
    println!("{historical} of {GAMES} games follow history");
    assert!(5 * historical >= games.len(), "{historical}");
    assert!(wins(&game, &played(&game, ["rush-exit", "close-exit"])) + 10 <= wins(&game, &games));
}

#[test]
fn takeda_is_more_than_a_move_from_every_shogunate_unit() {
    let (game, mut field) = (shipped("toba-fushimi"), Vec::new());
    let takeda = game.sites[site(&game, "takeda")].cells.iter().copied();
    game.ground.costs.survey(takeda, &mut field, &mut std::collections::VecDeque::new());
    let (opening, mut reach) = (game.start(), Reach::default());
    for (unit, counter) in opening.roll_call().filter(|(_, counter)| counter.owner == SideId(0)) {
        game.find_reach(&opening, unit, &mut reach);
        assert!(reach.cells().iter().all(|&cell| field[usize::from(cell)] > 0), "{counter:?}");
    }
}

#[test]
fn the_takahama_guns_cover_most_of_the_exit_once_tsu_has_gone_over() {
    let game = shipped("toba-fushimi");
    let covered =
        |state: &MarginState| game.exits[0].iter().filter(|&&cell| game.is_under_fire(state, cell, SideId(1))).count();
    let mut table = Table { state: game.start(), game: shipped("toba-fushimi") };
    assert_eq!(covered(&table.state), 0);
    while !table.is_over() {
        table.play(if matches!(table.state.phase, MarginPhase::Roll(_)) { "roll succeeds" } else { "done" });
    }
    assert_eq!((covered(&table.state), game.is_blocked(&table.state, 0)), (3, false));
}

#[test]
fn cao_cao_cannot_be_kept_out_and_cannot_give_up_the_palisade() {
    let game = shipped("guandu");
    assert!(lockouts(&game, SideId(0)).is_empty());
    let [kept, given_up] = ["five-mounds", "keep"].map(|plan| wins(&game, &played(&game, [plan, "middle-bridge"])));
    assert!(given_up < 20 && given_up + 20 < kept, "{given_up} against {kept}");
}
