//! The sequence of play, units and stacks, conditions, setting up, and the shared rolls.

use super::*;

#[test]
fn each_side_plays_its_own_phases_and_either_may_go_first() {
    for (more, order, printed) in [
        (String::new(), "red Move, red Combat, blue Move, blue Combat", "1|Red|Movement\n2|Red|Combat"),
        ("rules.first = 'blue'".into(), "blue Move, blue Combat, red Move, red Combat", "1|Blue|Movement"),
        (side("red", "phases = ['combat', 'move']"), "red Combat, red Move, blue Move, blue Combat", "1|Red|Combat"),
    ] {
        let (mut table, mut played) = (Table::new(PLAIN, &["r 0101 4", "b 0705 4"], &more), Vec::new());
        while table.state.turn == 1 {
            let phase = table.game.phase(&table.state);
            played.push(format!("{} {:?}", table.game.scenario.side(phase.side).id, phase.kind));
            table.play("done");
        }
        assert_eq!(played.join(", "), order);
        table.prints(printed);
    }
}

#[test]
fn a_phase_may_be_for_some_types_only() {
    let phases = "phases = [{ do = 'move', types = 'armour' }, { do = 'combat', types = 'armour' }, 'move']";
    let units = ["r 0303 4 type=armour", "r2 0304 4 type=infantry", "b 0403 4"];
    let mut table = Table::new(PLAIN, &units, &side("red", phases));
    table.prints("Only Armour units may move").prints("Only Armour units may attack");
    assert_eq!([table.reaches("r", "0203"), table.reaches("r2", "0203")], ["0203", ""]);
    assert_eq!(table.play("done").open(), "red: attack 0403 with r; done");
    assert_eq!([table.play("done").reaches("r", "0203"), table.reaches("r2", "0203")], ["0203", "0203"]);
}

#[test]
fn a_phase_may_keep_to_one_path_at_a_point_a_hex() {
    let rail = |keys: &str| {
        let phases = side("red", &format!("phases = [{{ do = 'move', path = 'railway'{keys} }}, 'move']"));
        let units = ["r 0101 4 move=3", "r2 0102 4", "r3 0201 4"];
        Table::new("../m./m./m./../../../..", &units, &(phases + &path("railway", "0101", "0107")))
    };
    let mut table = rail("");
    assert_eq!(table.prints("must start on a Railway").reaches("r", "0103 0104 0105 0202"), "0103 0104");
    assert_eq!(table.reaches("r3", "0202 0103"), "");
    assert!(table.play("move r to 0104").allows("move r2 to 0106") && table.play("done").allows("move r to 0105"));
    assert!(rail(", allowance = 9").prints("Each has 9 movement points").reaches("r", DOWN).ends_with("0107"));
    assert!(!rail(", limit = 1").prints("Up to 1 unit may move").play("move r to 0104").allows("move r2 to 0106"));
    let mut table = rail(", exclusive = true");
    table.prints("moves in no other of the turn").play("move r to 0104; done");
    assert!(!table.allows("move r to 0105") && table.allows("move r2 to 0101"));
}

#[test]
fn a_unit_may_attack_and_defend_with_different_figures() {
    let mut table = Table::fighting(&["r 0303 6-1", "b 0403 3-2"], "");
    table.prints("its defence its strength when it is attacked");
    let table = Table::new(PLAIN, &["r 0303 6-1", "b 0403 4-2"], "");
    assert_eq!([table.odds("r", "0403"), table.odds("b", "0303")], ["3:1", "4:1"]);
    let mut table = Table::fighting(&["r 0303 0-1", "b 0403 3-2"], "");
    assert_eq!(table.prints("whose attack is 0 cannot attack").open(), "red: done");
}

#[test]
fn stacking_is_tested_as_a_phase_ends_and_some_types_stack_free() {
    for (more, open, printed) in [
        ("", "red: lose r; lose r2", "A hex may hold one unit."),
        ("rules.stacking = 2", "red: done", "A hex may hold 2 units"),
        ("troop.leader.stacks_free = true", "red: done", "any number of Leader units besides"),
    ] {
        let mut table = Table::new(PLAIN, &["r 0101 4", "r2 0102 1 type=leader", "b 0705 4"], more);
        assert_eq!(table.prints(printed).play("move r2 to 0101; done").open(), open);
    }
}

#[test]
fn a_stack_defends_as_one() {
    let mut table = Table::new(PLAIN, &["r 0303 8", "b 0403 2", "b2 0403 2"], "rules.stacking = 2");
    assert_eq!(table.prints("always defend together").odds("r", "0403"), "2:1");
}

#[test]
fn a_condition_caps_or_scales_movement() {
    for (effect, furthest, printed) in [
        ("move = '1/2'", "0103", "Movement points × ½"),
        ("move_cap = 3", "0104", "Movement points are 3 at most"),
        ("one_hex = true", "0102", "A move is one hex at most"),
    ] {
        let mut table =
            Table::new(COLUMN, &["r 0101 4 move=5"], &format!("[[condition]]\nid = 'mud'\nturns = 2\n{effect}"));
        assert!(table.prints(printed).reaches("r", DOWN).ends_with("0106"));
        assert!(table.pass_to(2).reaches("r", DOWN).ends_with(furthest), "{effect}");
        assert!(table.pass_to(3).reaches("r", DOWN).ends_with("0106"));
    }
}

#[test]
fn a_condition_scales_strengths_shifts_columns_or_skips_combat() {
    let under = |keys: &str| {
        Table::new(PLAIN, &["r 0303 8", "b 0403 4"], &format!("[[condition]]\nid = 'x'\nturns = 1\n{keys}"))
    };
    for (keys, odds, printed) in [
        ("attack = '1/2'", "1:1", "Attack × ½"),
        ("attack = '1/2'\nside = 'blue'", "2:1", "x, for Blue, on turn 1"),
        ("defence = '1/2'", "4:1", "Defence × ½"),
        ("shift = 1", "3:1", "Attacks by these units shift 1 right"),
        ("enemy_shift = -2\nside = 'blue'", "1:2", "Attacks on these units shift 2 left"),
    ] {
        assert_eq!(under(keys).prints(printed).odds("r", "0403"), odds, "{keys}");
    }
    assert!(under("no_attacks = true").prints("No attacks").play("done").open().starts_with("blue: done; move b"));
}

#[test]
fn a_halved_strength_is_kept_or_rounded_unit_by_unit() {
    // Three units of 3, halved, are 4½, 3 or 6 against 1.
    for (rounding, odds, printed) in [
        ("keep", "4:1", "keep the fraction"),
        ("down", "3:1", "round the result down"),
        ("up", "5:1", "round the result up"),
    ] {
        let more = format!("rules.rounding = '{rounding}'\n[[condition]]\nid = 'x'\nturns = 1\nattack = 0.5");
        let mut table = Table::new(PLAIN, &["r 0303 3", "r2 0304 3", "r3 0402 3", "b 0403 1"], &more);
        assert_eq!(table.prints(printed).odds("r r2 r3", "0403"), odds);
    }
}

#[test]
fn a_weather_roll_brings_a_condition_for_one_turn() {
    let more =
        "rules.weather_die = 10\n[[condition]]\nid = 'mud'\nweather = { turns = 2, on = [9, 10] }\none_hex = true";
    for (roll, furthest) in [(8, "0105"), (9, "0102")] {
        let mut table = Table::new(COLUMN, &["r 0101 4"], more);
        table.prints("on turn 2 with a roll of 9 or 10").prints("one 10-sided die").pass_to(2);
        assert!(table.play(&format!("weather {roll}")).reaches("r", DOWN).ends_with(furthest));
        assert!(table.pass_to(3).reaches("r", DOWN).ends_with("0105"));
    }
}

#[test]
fn losses_bring_a_condition_for_good() {
    let more = "[[condition]]\nid = 'rout'\nside = 'blue'\nonce = { count = 'losses', at_least = 3 }\ndefence = 0";
    for (strength, falls) in [(2, false), (3, true)] {
        let mut table = Table::fighting(&["r 0303 8", &format!("b 0403 {strength}"), "b2 0705 4"], more);
        table.prints("from the moment that Blue has lost 3 or more points of strength").attack("0403", "r", 6);
        table.play("stay").pass_to(3);
        assert_eq!(table.game.defence_of(&table.state, 2) == 0, falls);
    }
}

#[test]
fn units_set_up_by_choice_the_second_side_first_and_may_start_reduced() {
    let areas = "area.west.hexes = '0101..0102'\narea.east.hexes = ['0705']";
    let mut table =
        Table::new(PLAIN, &["r - 4 area=west", "r2 - 4 area=west reduced=2 start=reduced", "b - 4 area=east"], areas);
    table.prints("r2|By choice in west (any hex in the block from 0101 to 0102). Reduced side up.");
    assert_eq!(table.open(), "blue: place b in 0705");
    assert_eq!(table.play("place b in 0705; place r in 0102").open(), "red: place r2 in 0101");
    assert_eq!(table.play("place r2 in 0101").shows("r r2"), "0102 4, 0101 2");
}

#[test]
fn a_group_waits_until_its_roll_or_an_attack() {
    let more = "[[waiting]]\nid = 'late'\ngroup = 'late'\nname = 'Late'\nfrom_turn = 2\nchance = 50";
    for (roll, moves) in [("fails", false), ("succeeds", true)] {
        let mut table = Table::new(PLAIN, &["r 0101 4 group=late", "b 0705 4"], more);
        assert!(!table.prints("Late, from turn 2: r.").allows("move r to 0102"));
        assert_eq!(table.pass_to(2).play(&format!("roll {roll}")).allows("move r to 0102"), moves);
    }
    let mut table = Table::fighting(&["r 0303 4", "b 0403 4 group=late"], more);
    assert!(table.attack("0403", "r", 3).play("done").allows("move b to 0503"));
}

#[test]
fn a_group_defects_where_it_stands() {
    let more = "[[defection]]\nid = 'levy'\ngroup = 'levy'\nname = 'Levy'\nto = 'red'\nfrom_turn = 2\nchance = 50";
    let mut table = Table::new(PLAIN, &["r 0101 4", "b 0705 4 group=levy"], more);
    assert!(!table.prints("Levy (b) may join Red from turn 2").allows("move b to 0704"));
    assert!(table.pass_to(2).play("roll succeeds").allows("move b to 0704"));
}

#[test]
fn the_aids_say_when_each_condition_is_in_force() {
    let more = "condition = [{ id = 'mud', name = 'Mud', turns = [1, 2], shift = -1 }, \
        { id = 'shaken', name = 'Shaken', side = 'blue', once = { count = 'losses', at_least = 3 }, shift = -1 }]";
    let game = super::try_game(super::PLAIN, &["r1 0101 4", "b1 0505 4", "b2 0504 4"], more).unwrap();
    let report = crate::check::check(
        &game.scenario,
        crate::systems::System::subject(&game, &game.scenario),
        Default::default(),
        &crate::check::CheckOptions::exact(),
    );
    let contents = crate::systems::System::contents(&game, &game.scenario, &report.unwrap(), &Default::default());
    let (aids, tracks) = (super::words(&contents.aids), contents.map.unwrap().tracks);
    assert!(aids.contains("Mud|Turns 1 and 2.|") && aids.contains("(Blue)|Once Blue has lost 3 or more"), "{aids}");
    assert!(tracks[1].note.as_ref().unwrap().contains("Shaken (Blue) is in force once Blue has lost 3 or more"));
    assert_eq!(tracks[0].boxes[0].conditions, [(None, "Mud".to_owned())]);
}
