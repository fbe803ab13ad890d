//! Games that cannot be played, and rules that the system has not.

use super::*;
use crate::base::limits;
use crate::source::testing::{holds_up_to, numbered, says};

const PAIR: [&str; 2] = ["r 0101 4", "b 0705 4"];

#[test]
fn a_combination_that_cannot_be_played_says_why() {
    for (more, why) in [
        (
            "zoc = { locked = true, zone_to_zone = true }".into(),
            "cannot be locked in a zone of control and also move on",
        ),
        ("combat = { compulsory = 'all', below = 'forbidden' }".into(), "poor odds cannot be forbidden"),
        ("combat = { compulsory = 'all', several_hexes = false }".into(), "must be able to attack both"),
        ("combat.results = ['AE AE AE AE AE BR', 'AE AE AE AE AE AE']".into(), "say what it does in `[result.BR]`"),
        ("combat.columns = ['1:2', '1:1', '1:1', '3:1', '4:1', '5:1']".into(), "no better than the column before it"),
        ("combat = { dice = 2, faces = 6 }".into(), "the dice have 11 totals, but the table has 6 rows"),
        ("supply.attack = '1/2'".into(), "no side has a source of supply"),
        ("terrain.clear.cost = '1/5'".into(), "in halves, thirds or quarters"),
        ("terrain.clear.cost = { foot = 1, horse = 2 }".into(), "unknown class `horse`"),
        ("terrain.clear.cost = 'closed'".into(), "would start in ground that is closed to it"),
        ("[[condition]]\nid = 'mud'".into(), "nothing brings the condition `mud`"),
        ("win = [{ side = 'red', if = { count = 'losses', at_most = 3 } }]".into(), "won before anyone moves"),
        (objective("keep", "0303").replace("'0303'", "['0303', '0304']\nsudden_death = 'red'"), "write a `[[win]]`"),
        (side("red", "phases = ['combat']"), "has no phase in which to move"),
        (side("red", "phases = ['move']\nreplacements = 1"), "but no `replace` phase"),
    ] {
        says(try_game(PLAIN, &PAIR, &more).unwrap_err(), &[why]);
    }
}

#[test]
fn a_unit_that_cannot_be_played_is_refused_at_its_row() {
    for (unit, why) in [
        ("r2 0101 4", "is one unit too many in 0101"),
        ("r2 0705 4", "sets up with the enemy's"),
        ("r2 - 4", "never comes into play"),
        ("r2 - 4 area=nowhere", "unknown area `nowhere`"),
        ("r2 0102 4 start=reduced", "starts reduced, but has one step"),
        ("r2 - 4 start=eliminated", "can never return"),
    ] {
        says(try_game(PLAIN, &[PAIR[0], PAIR[1], unit], "").unwrap_err(), &[why, "units.csv:4"]);
    }
}

#[test]
fn a_rule_that_the_system_has_not_is_refused_by_name_and_may_be_printed_as_text() {
    says(try_game(PLAIN, &PAIR, "rules.overrun = true").unwrap_err(), &["no rule for overruns", "[[own_rule]]"]);
    Table::new(PLAIN, &PAIR, "own_rule = [{ name = 'Overruns', text = 'Pay 2 points.' }]").prints("Pay 2 points.");
}

#[test]
fn each_limit_holds() {
    let with = |more: String| try_game(PLAIN, &PAIR, &more);
    holds_up_to(limits::STACK, |most| with(format!("rules.stacking = {most}")));
    holds_up_to(limits::RETREAT, |most| with(format!("result.DR.defender_retreats = {most}")));
    holds_up_to(limits::MULTIPLIER, |most| with(format!("terrain.woods.multiply = {most}")));
    holds_up_to(limits::PHASES, |most| with(side("red", &format!("phases = {:?}", vec!["move"; most]))));
    holds_up_to(limits::CONDITIONS, |most| {
        with(numbered(most, |at| format!("[[condition]]\nid = 'c{at}'\nturns = 1\n")))
    });
    holds_up_to(limits::CLASSES, |most| with(numbered(most - 1, |at| format!("troop.t{at}.class = 'c{at}'\n"))));
}
