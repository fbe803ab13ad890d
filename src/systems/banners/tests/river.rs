//! The flood, the stakes, and the units that must be across.

use super::*;

#[test]
fn a_file_of_units_drifts_one_hex_each() {
    let mut drill =
        Drill::ordering("south spearmen 0604, south spearmen 0404, south spearmen 0504, north archers 0101");
    drill.play("pass");
    assert_eq!([drill.hex(0), drill.hex(1), drill.hex(2)], ["0504", "0304", "0404"]);
}

#[test]
fn only_the_side_that_has_moved_drifts_and_an_enemy_dams_it() {
    let mut drill = Drill::ordering("south spearmen 0604, south spearmen 0704, north archers 0504");
    drill.play("pass");
    assert_eq!([drill.hex(0), drill.hex(1), drill.hex(2)], ["0604", "0704", "0504"]);
    drill.play("take tokens; command all; pass");
    assert_eq!([drill.hex(0), drill.hex(1), drill.hex(2)], ["0604", "0704", "0404"]);
}

#[test]
fn a_unit_that_has_just_entered_drifts_too_and_needs_no_roll() {
    let mut drill = Drill::ordering("south cavalry 0606, north archers 0101");
    assert!(!drill.allows("move 0606 0603"), "the river ends a move");
    drill.play("move 0606 0604; pass");
    assert_eq!(drill.hex(0), "0504");
}

#[test]
fn a_unit_carried_off_the_board_is_one_banner() {
    let mut drill = Drill::ordering("south spearmen 0104, south spearmen 0204, north archers 0901");
    drill.play("pass");
    assert_eq!([drill.hex(0), drill.hex(1)], ["gone", "0104"]);
    assert_eq!((drill.banners(NORTH), drill.banners(SOUTH)), (1, 0));
}

#[test]
fn a_unit_carried_off_with_its_leader_is_two_banners() {
    let mut drill = Drill::ordering("south spearmen 0104, south leader 0104, south spearmen 0105, north archers 0901");
    drill.play("pass");
    assert_eq!([drill.hex(0), drill.hex(1)], ["gone", "gone"]);
    assert_eq!(drill.banners(NORTH), 2);
}

#[test]
fn the_flood_can_win_the_game_for_the_enemy() {
    let mut drill = Drill::new("south spearmen 0104, south leader 0104, north archers 0901", &["sides.banners=1"]);
    drill.play("command all; pass");
    assert_eq!((drill.winner(), drill.banners(NORTH)), (Some(NORTH), 2));
}

#[test]
fn without_a_flood_or_stakes_the_river_only_stops_a_move() {
    let set = ["river.flood=false", "river.stakes=false", "dragon.knives.count=0"];
    let mut drill = Drill::new("south spearmen 0104, south spearmen 0504, north archers 0901", &set);
    drill.play("command all; move 0504 0503; pass");
    assert_eq!([drill.hex(0), drill.hex(1)], ["0104", "0503"]);
}

#[test]
fn every_type_passes_the_stakes_11_times_in_36() {
    for kind in ["archers", "spearmen", "swordsmen", "horse-archers", "cavalry"] {
        let mut drill = Drill::ordering(&format!("south {kind} 0504, north archers 0101"));
        drill.play("move 0504 0503");
        assert_eq!((drill.chance("stakes cut"), drill.chance("stakes hold")), ((11, 36), (25, 36)), "{kind}");
        drill.play("stakes cut");
        assert_eq!(drill.hex(0), "0503");
    }
}

#[test]
fn a_leader_or_a_card_makes_it_91_in_216() {
    let units = "south cavalry 0504, south leader 0504, north archers 0101";
    let mut drill = Drill::ordering(units);
    drill.play("move 0504 0503 inspired");
    assert_eq!((drill.chance("stakes cut"), drill.state.table.tokens[1]), ((91, 216), 1));

    for (card, line, odds) in
        [("calling-the-name", "move 0504 0503", (91, 216)), ("knives", "move 0504 0503 inspired", (4651, 7776))]
    {
        let mut drill = Drill::new(units, &[]);
        drill.give(SOUTH, Pile::Dragon, card);
        drill.play(&format!("command all; dragon {card}; {line}"));
        assert_eq!(drill.chance("stakes cut"), odds);
    }
}

#[test]
fn a_unit_that_the_stakes_hold_still_fights() {
    let mut drill = Drill::ordering("south cavalry 0504, north archers 0503");
    drill.play("move 0504 0603; stakes hold");
    assert_eq!(drill.hex(0), "0504");
    drill.play("attack 0503");
    assert_eq!(drill.dice(), 2);
    drill.play("roll hits 1 flags 0 tokens 0");
    assert_eq!(drill.state.table.steps[1], 3);
}

#[test]
fn there_is_no_bonus_combat_without_taking_ground() {
    let driven_off = || {
        let mut drill = Drill::ordering("south cavalry 0504, north archers 0503, north archers 0603");
        drill.play("order 0504; attack 0503; roll hits 0 flags 1 tokens 0; retreat 0402");
        drill
    };
    for lines in ["take ground; stakes hold", "pass"] {
        let mut drill = driven_off();
        drill.play(lines);
        assert_eq!((drill.hex(0), drill.phase()), ("0504".to_owned(), BattlePhase::Order));
        assert!(!drill.allows("attack 0603"));
    }
    let mut drill = driven_off();
    drill.play("take ground");
    assert_eq!(drill.chance("stakes cut"), (11, 36));
    drill.play("stakes cut; attack 0603");
    assert_eq!((drill.hex(0), drill.dice()), ("0503".to_owned(), 4));
}

#[test]
fn a_retreat_needs_no_roll_against_the_stakes() {
    let mut drill = Drill::ordering("south cavalry 0504, north archers 0503");
    drill.play("order 0504; attack 0503; roll hits 0 flags 0 tokens 0; roll hits 0 flags 1 tokens 0; retreat 0505");
    assert_eq!(drill.hex(0), "0505");
}

/// South has taken five banners, one a turn, with its one unit across. Its other is in the river.
fn five_banners_with_one_across() -> Drill {
    let units = "south cavalry 0502, south leader 0502, south cavalry 0904, north archers 0402, north archers 0602, \
        north archers 0501, north archers 0601, north archers 0503, north archers 0101";
    let mut drill = Drill::new(units, &["sides.commands=1"]);
    for target in ["0402", "0602", "0501", "0601", "0503"] {
        drill.play(&format!("command all; order 0502; attack {target}; roll hits 4 flags 0 tokens 0; pass; pass"));
        drill.play("take tokens; command all; pass; take tokens");
    }
    drill
}

#[test]
fn five_banners_with_one_unit_across_is_no_win_until_a_second_crosses() {
    let mut drill = five_banners_with_one_across();
    assert_eq!((drill.banners(SOUTH), drill.hex(2), drill.winner()), (5, "0404".to_owned(), None));
    assert!(drill.state.table.stalled[1]);
    drill.play("command all; move 0404 0403");
    assert_eq!(drill.winner(), None, "neither a leader nor a unit in the river is across");
    drill.play("stakes cut");
    assert_eq!(drill.winner(), Some(SOUTH));
}

#[test]
fn a_second_unit_that_turns_back_wins_nothing() {
    let mut drill = five_banners_with_one_across();
    drill.play("command all; move 0404 0405; stakes cut; pass");
    assert_eq!(drill.winner(), None);
}

#[test]
fn the_last_banner_wins_at_once_with_two_across() {
    let mut drill = Drill::new("south cavalry 0502, south archers 0903, north archers 0402", &["sides.banners=1"]);
    drill.play("command all; order 0502; attack 0402; roll hits 4 flags 0 tokens 0");
    assert_eq!(drill.winner(), Some(SOUTH));
    assert!(!drill.allows("take ground"));
}
