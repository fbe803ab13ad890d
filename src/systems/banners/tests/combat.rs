//! Dice, shooting, close combat, retreat and leaders.

use std::collections::BTreeMap;

use super::super::rules::{Arm, TroopClass};
use super::*;

#[test]
fn the_odds_match_a_count_of_every_roll() {
    // On the usual die 1 is a token, 2 a flag, 3 hits horse, 4 foot, 5 in shooting and 6 hand to hand.
    let dice = ford(ARMIES, &[]).0.battle.rules.dice;
    for (arm, class, hitting) in [
        (Arm::Close, TroopClass::Foot, [4, 6]),
        (Arm::Close, TroopClass::Mounted, [3, 6]),
        (Arm::Shot, TroopClass::Foot, [4, 5]),
        (Arm::Shot, TroopClass::Mounted, [3, 5]),
    ] {
        for count in 1..=4u8 {
            let mut expected = BTreeMap::new();
            for roll in 0..6u32.pow(count.into()) {
                let pips: Vec<u32> = (0..count).map(|die| roll / 6u32.pow(die.into()) % 6 + 1).collect();
                let shown = |wanted: &[u32]| pips.iter().filter(|pip| wanted.contains(pip)).count() as u8;
                *expected.entry((shown(&hitting), shown(&[2]), shown(&[1]))).or_insert(0) += 1;
            }
            let scores = dice.scores(count, arm, class).into_iter();
            let found: BTreeMap<_, _> =
                scores.map(|(score, ways)| ((score.hits, score.flags, score.tokens), ways)).collect();
            assert_eq!(found, expected, "{count} dice, {arm:?} at {class:?}");
        }
    }
}

#[test]
fn bows_lose_a_die_for_moving_and_another_for_woods_but_keep_one() {
    for (order, target, dice) in [
        ("order 0605", "0603", 3),
        ("move 0605 0705", "0603", 2),
        ("order 0605", "0702", 2),
        ("move 0605 0705", "0702", 1),
    ] {
        let units = "south archers 0605, north spearmen 0603, north spearmen 0702";
        let mut drill = Drill::new(units, &["troop.archers.shot=3"]);
        drill.play(&format!("command all; {order}; attack {target}"));
        assert_eq!(drill.dice(), dice, "{order} at {target}");
    }
    let mut drill = Drill::ordering("south archers 0605, north spearmen 0702");
    drill.play("move 0605 0705; attack 0702");
    assert_eq!(drill.dice(), 1);
    drill.play("roll hits 1 flags 0 tokens 0");
    assert_eq!(drill.phase(), BattlePhase::Order, "nobody battles back against a shot");
}

#[test]
fn a_unit_cannot_shoot_from_the_river_or_with_an_enemy_next_to_it() {
    let mut drill = Drill::ordering(
        "south archers 0504, south archers 0205, north spearmen 0502, north spearmen 0204, north spearmen 0203",
    );
    drill.play("order 0504");
    assert_eq!(drill.phase(), BattlePhase::Order);
    drill.play("order 0205");
    assert!(drill.allows("attack 0204") && !drill.allows("attack 0203"));
}

#[test]
fn woods_block_sight_unless_the_line_runs_along_their_side() {
    let drill = Drill::ordering(ARMIES);
    let sees = |from, to| drill.battle.rules.field.in_sight(drill.cell(from), 3).has(drill.cell(to));
    assert!(!sees("0602", "0802") && !sees("0703", "0801") && !sees("0502", "0802"));
    assert!(sees("0703", "0701") && sees("0502", "0702") && sees("0702", "0902"));
    assert!(!sees("0101", "0501") && !sees("0101", "0201"), "out of range, and too close");
    let field = &drill.battle.rules.field;
    for (from, to) in field.cells().flat_map(|from| field.cells().map(move |to| (from, to))) {
        assert_eq!(field.in_sight(from, 4).has(to), field.in_sight(to, 4).has(from));
    }
}

#[test]
fn a_defender_that_stands_battles_back_once_and_earns_its_own_tokens() {
    let mut drill = Drill::ordering("south cavalry 0506, north swordsmen 0406");
    drill.play("order 0506; attack 0406");
    assert_eq!(drill.dice(), 4);
    drill.play("roll hits 2 flags 0 tokens 1");
    assert_eq!(drill.dice(), 3);
    drill.play("roll hits 1 flags 0 tokens 2");
    assert_eq!((&drill.state.table.steps[..2], drill.state.table.tokens), (&[4, 2][..], [4, 3]));
    assert_eq!(drill.phase(), BattlePhase::Order);
}

#[test]
fn a_retreat_goes_home_and_each_hex_denied_is_a_step() {
    let mut drill = Drill::ordering("south cavalry 0503, north spearmen 0502");
    drill.play("order 0503; attack 0502; roll hits 0 flags 3 tokens 0");
    assert!(drill.allows("retreat 0501") && drill.allows("retreat 0601") && !drill.allows("retreat 0402"));
    drill.play("retreat 0601");
    assert_eq!((drill.hex(1), drill.state.table.steps[1], drill.phase()), ("0601".to_owned(), 3, BattlePhase::Advance));
}

#[test]
fn support_and_a_leader_each_ignore_a_flag() {
    let units = "south cavalry 0503, north spearmen 0502, north leader 0502, north archers 0402, north archers 0602";
    for (flags, phase) in [(2, BattlePhase::Answer), (3, BattlePhase::Retreat)] {
        let mut drill = Drill::ordering(units);
        drill.play(&format!("order 0503; attack 0502; roll hits 0 flags {flags} tokens 0"));
        assert_eq!(drill.phase(), phase);
    }
}

#[test]
fn only_mounted_or_led_units_have_a_bonus_combat_and_only_one() {
    let enemies = "north archers 0306, north archers 0406, north archers 0506";
    for (attacker, bonus) in [
        ("south cavalry 0206", true),
        ("south swordsmen 0206", false),
        ("south swordsmen 0206, south leader 0206", true),
    ] {
        let mut drill = Drill::new(&format!("{attacker}, {enemies}"), &["troop.archers.steps=1"]);
        drill.play("command all; order 0206; attack 0306; roll hits 1 flags 0 tokens 0; take ground");
        assert_eq!(drill.allows("attack 0406"), bonus, "{attacker}");
        if bonus {
            drill.play("attack 0406; roll hits 1 flags 0 tokens 0; take ground");
            assert!(drill.hex(0) == "0406" && !drill.allows("attack 0506"));
        }
    }
}

#[test]
fn a_leader_falls_1_in_36_with_a_hurt_unit_and_11_in_36_with_a_lost_one() {
    let units = "south cavalry 0503, north archers 0502, north leader 0502, north archers 0202";
    let mut drill = Drill::ordering(units);
    drill.play("order 0503; attack 0502; roll hits 1 flags 0 tokens 0");
    assert_eq!(drill.chance("leader falls"), (1, 36));
    drill.play("leader falls");
    assert_eq!((drill.banners(SOUTH), drill.dice()), (1, 2));

    let mut drill = Drill::ordering(units);
    drill.play("order 0503; attack 0502; roll hits 4 flags 0 tokens 0");
    assert_eq!(drill.chance("leader falls"), (11, 36));
    drill.play("leader lives; escape 0202");
    assert_eq!((drill.banners(SOUTH), drill.hex(2), drill.phase()), (1, "0202".to_owned(), BattlePhase::Advance));
}

#[test]
fn a_leader_with_no_unit_within_his_ride_is_lost() {
    let mut drill = Drill::ordering("south cavalry 0503, north archers 0502, north leader 0502, north archers 0102");
    drill.play("order 0503; attack 0502; roll hits 4 flags 0 tokens 0; leader lives");
    assert_eq!((drill.banners(SOUTH), drill.hex(2)), (2, "gone".to_owned()));
}

#[test]
fn a_leader_rides_once_to_a_unit_without_one_and_not_through_the_river() {
    let units = "south cavalry 0505, south leader 0505, south archers 0205, south archers 0503, south archers 0506, \
        south leader 0506, north archers 0101";
    let mut drill = Drill::ordering(units);
    assert!(!drill.allows("ride 0505 0503") && !drill.allows("ride 0505 0506"));
    drill.play("ride 0505 0205");
    assert!(drill.hex(1) == "0205" && !drill.allows("ride 0205 0505"));
    drill.play("move 0205 0206");
    assert_eq!(drill.hex(1), "0206");
}

#[test]
fn inspiring_needs_a_leader_a_token_and_close_combat() {
    let units = "south horse-archers 0506, south leader 0506, north archers 0306";
    let mut drill = Drill::ordering(units);
    drill.play("order 0506");
    assert!(drill.allows("attack 0306") && !drill.allows("attack 0306 inspired"));
    for (tokens, allowed) in [("sides.tokens=0", false), ("sides.tokens=1", true)] {
        let mut drill = Drill::new(units, &[tokens]);
        drill.play("command all; move 0506 0406");
        assert_eq!(drill.allows("attack 0306 inspired"), allowed);
    }
}
