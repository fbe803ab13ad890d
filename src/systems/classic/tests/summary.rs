//! The summary and the charts keep each exception that the engine plays.

use super::{COLUMN, DOWN, PLAIN, Table, down_column_three, objective, path, side};
use crate::base::Log;
use crate::systems::System;

#[test]
fn the_summary_says_who_is_free_of_the_stacking_limit() {
    let units = ["r 0101 4", "r2 0102 1 type=leader"];
    let mut table = Table::new(PLAIN, &units, "troop.leader = { name = 'Staff', stacks_free = true }");
    table.prints("no more than 1 unit in a hex, not counting Staff units").play("move r2 to 0101; done");
    assert_eq!(table.shows("r r2"), "0101 4, 0101 1");
    Table::new(PLAIN, &units, "").prints("!not counting");
}

#[test]
fn no_condition_slows_a_phase_that_keeps_to_a_path() {
    let phases = side("red", "phases = [{ do = 'move', name = 'Rail', path = 'railway', allowance = 5 }, 'move']");
    for (effect, printed) in [
        ("one_hex = true", "A move is one hex at most"),
        ("move = '1/4'", "Movement points × ¼"),
        ("move_cap = 1", "Movement points are 1 at most"),
    ] {
        let mud = format!("[[condition]]\nid = 'mud'\nturns = [1]\n{effect}\n");
        let mut table = Table::new(COLUMN, &["r 0101 4"], &format!("{phases}{mud}{}", path("railway", "0101", "0108")));
        table.prints(&format!("Turn 1.|{printed}, except in Rail.")).prints("No condition slows it");
        assert_eq!(table.reaches("r", DOWN), "0102 0103 0104 0105 0106");
        assert_eq!(table.play("done").reaches("r", DOWN), "0102");
        Table::new(COLUMN, &["r 0101 4"], &mud).prints(&format!("Turn 1.|{printed}."));
    }
}

#[test]
fn a_limit_of_one_hex_holds_afresh_in_each_phase_and_for_an_arrival() {
    let more = side("red", "phases = ['move', 'move']") + "[[condition]]\nid = 'mud'\nturns = [1]\none_hex = true";
    let mut table = Table::new(COLUMN, &["r 0104 4", "r2 0101 4 arrives=1"], &more);
    assert_eq!(table.prints("its entry hex is that one hex").reaches("r2", "0101 0102"), "0101");
    assert_eq!(table.prints("may move again").play("move r to 0105; done").reaches("r", "0106 0107"), "0106");
}

#[test]
fn the_terrain_chart_says_when_a_hexside_helps_and_how_effects_combine() {
    let river = down_column_three("river");
    let table = |more: &str| Table::new("...w./...w./...w./...w./...w.", &["r 0303 4"], &format!("{more}\n{river}"));
    table("").prints("Shift 1 left, if all attack across it.").prints("Effects in combat add up");
    table("combat.terrain = 'best'").prints("Effects in combat do not add up");
}

#[test]
fn a_game_with_points_has_a_margin_track_that_opens_at_the_engines_margin() {
    let mut table = Table::new(PLAIN, &["r 0101 4"], &objective("mill", "0303"));
    let contents = table.game.contents(&table.game.scenario, &table.report(), &Log::default());
    let ids = contents.counters.iter().filter_map(|counter| counter.id.strip_prefix("marker-margin-"));
    assert_eq!(Vec::from_iter(ids), ["1", "10"]);
    let track = contents.map.unwrap().tracks.pop().unwrap();
    assert_eq!((track.title.as_str(), table.margin()), ("Margin track", -10));
    assert!(track.note.unwrap().contains("opens at −10"));
    table.prints("on the Margin track, with one marker for each digit");
    Table::new(PLAIN, &["r 0101 4"], "").prints("!Show the margin");
}

#[test]
fn a_result_names_a_side_by_its_adjective() {
    Table::new(PLAIN, &["r 0101 4"], &side("red", "adjective = 'Scarlet'"))
        .prints("Scarlet tactical victory")
        .prints("Blue tactical victory");
}

#[test]
fn the_summary_says_how_the_game_is_won() {
    let mill = objective("mill", "0303");
    let win = "[[win]]\nside = 'red'\nif = { count = 'held', objectives = 'mill' }\n";
    Table::new(PLAIN, &["r 0101 4"], &mill).prints("Play to the end of turn 3. Then find the margin");
    Table::new(PLAIN, &["r 0101 4"], &format!("{mill}\n{win}")).prints(". Otherwise play to the end of turn 3.");
    Table::new(PLAIN, &["r 0101 4"], &format!("{mill}\n{win}when = 'end'\n"))
        .prints("Play to the end of turn 3. Then Red wins if it holds")
        .prints(". Failing that, find the margin");
}

#[test]
fn the_worked_example_names_the_ground_that_shifts_it() {
    let table = |grid: &str, more: &str| {
        let more = format!("{more}\n{}", objective("mill", "0401"));
        Table::new(grid, &["r 0301 9", "b 0401 1"], &more)
    };
    let (wooded, river) = ("...w./...../...../...../.....", down_column_three("river"));
    table(wooded, "").prints("The terrain (Woods) shifts it 1 left");
    table(PLAIN, &river).prints("The terrain (River) shifts it 1 left");
    table(wooded, &river).prints("The terrain (River, Woods) shifts it 2 left");
}
