//! Supply and replacements.

use super::*;

/// Whether `r` is halved in its first turn, when red draws supply from 0101.
#[track_caller]
fn is_cut_off(grid: &str, units: &[&str], keys: &str, more: &str, printed: &str) -> bool {
    let mut table =
        Table::new(grid, units, &format!("[supply]\nattack = '1/2'\n{keys}\n{}{more}", side("red", "supply = '0101'")));
    table.prints(printed);
    table.game.attack_of(&table.state, 0) < table.game.defence_of(&table.state, 0)
}

#[test]
fn a_line_may_have_a_greatest_length_or_lead_to_a_path() {
    for (keys, rails, is_cut, printed) in [
        ("", "0102", false, "of any length"),
        ("range = 5", "0102", false, "at most 5 long"),
        ("range = 4", "0102", true, "at most 4 long"),
        ("range = 2\npaths = 'railway'", "0104", false, "or to a Railway that leads on to one"),
        ("range = 2\npaths = 'railway'", "0103", true, "Carries supply"),
    ] {
        assert_eq!(is_cut_off(COLUMN, &["r 0106 4"], keys, &path("railway", "0101", rails), printed), is_cut, "{keys}");
    }
}

#[test]
fn enemies_cut_a_line_and_their_zones_may() {
    // The enemy in 0202 controls 0102 and 0103.
    let grid = ".~/../.~/.~/.~/.~";
    for (zoc, others, is_cut, printed) in [
        ("ignored", &["b 0103 1"][..], true, "may hold an enemy unit. The line"),
        ("ignored", &["b 0202 1"], false, "may hold an enemy unit. The line"),
        ("unless-friend", &["b 0202 1", "r2 0102 1"], true, "a friend in the hex cancels that ZOC"),
        ("unless-friend", &["b 0202 1", "r2 0102 1", "r3 0103 1"], false, "a friend in the hex cancels that ZOC"),
        ("bars", &["b 0202 1", "r2 0102 1", "r3 0103 1"], true, "ZOC, even where a friend stands. The line"),
    ] {
        let units = [&["r 0106 4"], others].concat();
        assert_eq!(is_cut_off(grid, &units, &format!("zoc = '{zoc}'"), "", printed), is_cut, "{zoc} {others:?}");
    }
}

#[test]
fn a_unit_stays_out_of_supply_until_its_next_supply_phase() {
    let more = format!("supply = {{ range = 3, move = '1/2' }}\n{}", side("red", "supply = 'north'"));
    let mut table = Table::new(COLUMN, &["r 0106 4 move=4"], &more);
    assert_eq!(table.prints("any hex on the north edge").reaches("r", DOWN), "0104 0105 0107 0108");
    assert!(!table.play("move r to 0104").allows("move r to 0103"));
    assert_eq!(table.pass_to(2).reaches("r", DOWN), "0102 0103 0105 0106 0107 0108");
}

fn replacing(keys: &str, units: &[&str], more: &str) -> Table {
    Table::new(COLUMN, units, &format!("{}{more}", side("red", &format!("supply = '0101'\nreplacements = {keys}"))))
}

const WORN: [&str; 2] = ["r 0104 4 reduced=2 start=reduced", "r2 - 6 reduced=3 start=eliminated"];

#[test]
fn a_step_restores_a_unit_or_returns_one_and_none_takes_two() {
    let mut table = replacing("3", &WORN, "");
    assert_eq!(table.prints("Red gets 3 steps each turn").open(), "red: done; place r2 in 0101; restore r");
    assert_eq!(
        [table.play("place r2 in 0101; restore r").open(), table.shows("r r2")],
        ["red: done", "0104 4, 0101 3"]
    );
    assert_eq!(replacing("1", &WORN, "").play("restore r").open(), "red: done");
}

#[test]
fn steps_come_on_their_turns_and_are_saved_or_not() {
    for (keys, stock, printed) in [
        ("{ steps = 2 }", 2, "loses any that it does not spend"),
        ("{ steps = 2, saved = true }", 6, "may save them"),
        ("{ steps = 2, saved = true, turns = [1, 3] }", 4, "2 steps on turns 1 and 3"),
    ] {
        assert_eq!(replacing(keys, &WORN, "").prints(printed).pass_to(3).state.stock[0], stock);
    }
}

#[test]
fn replacements_need_supply_unless_their_hex_is_exempt() {
    let city = objective("city", "0108").replace("blue", "red");
    for (keys, enemy, open, printed) in [
        ("hexes = '0105'", false, "done; place r2 in 0105; restore r", "A unit returns in hex 0105."),
        (
            "in_objectives = true",
            false,
            "done; place r2 in 0101; place r2 in 0108; restore r",
            "an objective that its side holds",
        ),
        ("in_objectives = true", true, "done; place r2 in 0101", "A reduced unit must be in supply"),
        (
            "in_objectives = true, exempt = '0108'",
            true,
            "done; place r2 in 0101; place r2 in 0108",
            "0108 is always in supply",
        ),
    ] {
        let units = [&WORN[..], &["b 0102 1"][..usize::from(enemy)]].concat();
        let mut table = replacing(&format!("{{ steps = 1, {keys} }}"), &units, &city);
        assert_eq!(table.prints(printed).open(), format!("red: {open}"));
    }
}
