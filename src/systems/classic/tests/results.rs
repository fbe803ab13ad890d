//! Losses, exchanges, retreats and advances.

use super::*;

/// An attack by `r` on `hex` whose result is `X`, with these `keys`.
fn struck(grid: &str, units: &[&str], hex: &str, keys: &str, more: &str) -> Table {
    let crt = format!("combat.columns = ['1:9']\ncombat.results = ['X', 'X']\nresult.X = {{ {keys} }}\n");
    let mut table = Table::new(grid, units, &(crt + more));
    let attackers: Vec<&str> = units
        .iter()
        .filter_map(|it| it.split(' ').next())
        .filter(|id| id.starts_with("r") && !id.ends_with('x'))
        .collect();
    table.play("done").attack(hex, &attackers.join(" "), 1);
    table
}

#[test]
fn the_author_says_what_each_code_takes_from_each_side() {
    for (keys, after, printed) in [
        ("defender_loses = 1", "0303 6, 0403 2", "The defenders lose a step."),
        ("defender_loses = 2", "0303 6, Eliminated", "The defenders lose 2 steps."),
        ("defender_loses = 'all'", "0303 6, Eliminated", "The defenders are eliminated."),
        (
            "attacker_loses = 1, defender_loses = 1, name = 'Both'",
            "0303 3, 0403 2",
            "Both. The defenders lose a step. The attackers lose a step.",
        ),
        ("attacker_loses = 'all'", "Eliminated, 0403 4", "The attackers are eliminated."),
    ] {
        let mut table = struck(PLAIN, &["r 0303 6 reduced=3", "b 0403 4 reduced=2"], "0403", keys, "");
        assert_eq!(table.prints(printed).shows("r b"), after);
    }
}

#[test]
fn an_owner_shares_out_steps_before_the_retreat() {
    let units = ["r 0303 6", "b 0403 4 reduced=2", "b2 0403 1"];
    let mut table = struck(PLAIN, &units, "0403", "defender_loses = 1, defender_retreats = 1", "rules.stacking = 2");
    assert_eq!(table.prints("lose a step, then retreat one hex").open(), "blue: lose b; lose b2");
    assert_eq!(table.play("lose b2").open(), "blue: retreat b to 0404; retreat b to 0503; retreat b to 0504");
}

#[test]
fn an_exchange_costs_at_least_what_the_defender_lost_printed_or_modified() {
    // The defender of 4 is doubled, and each attacker's step is worth 3.
    let units = ["r 0303 6 reduced=3", "r2 0304 6 reduced=3", "b 0403 4 reduced=2"];
    for (loses, counted, lines, after, printed) in [
        ("1", "printed", "lose r", "0303 3, 0304 6, 0403 2", "the printed figures, with no multiplier"),
        ("'all'", "printed", "lose r; lose r2", "0303 3, 0304 3, Eliminated", "lose at least as much strength"),
        ("'all'", "modified", "lose r; lose r2; lose r", "Eliminated, 0304 3, Eliminated", "both as they fought"),
    ] {
        let more = format!("terrain.clear.doubles = true\ncombat.exchange = '{counted}'\nadvance.units = 'none'");
        let mut table =
            struck(PLAIN, &units, "0403", &format!("defender_loses = {loses}, attacker_loses = 'match'"), &more);
        assert_eq!([table.prints(printed).play(lines).shows("r r2 b"), table.open()], [after, "red: done"]);
    }
}

const ONE: &str = "defender_retreats = 1";

#[test]
fn a_retreat_is_chosen_by_the_owner_or_the_winner_and_avoids_closed_ground() {
    for (who, chooser, printed) in [("owner", "blue", "Their owner moves"), ("winner", "red", "The winner moves")] {
        let more = format!("retreat.chosen_by = '{who}'\nterrain.woods.cost = 'closed'");
        let mut table = struck("...../...../....w/...~./.....", &["r 0303 6", "b 0403 4"], "0403", ONE, &more);
        assert_eq!(table.prints(printed).open(), format!("{chooser}: retreat b to 0504"));
    }
    assert_eq!(struck("./.", &["r 0101 6", "b 0102 4"], "0102", ONE, "").shows("b"), "Eliminated");
}

#[test]
fn a_zone_bars_a_retreat_unless_a_friend_cancels_it_or_it_is_ignored() {
    // `rx` controls 0103, the only way back, where a friend may stand.
    for (zoc, friend, retreats, printed) in [
        ("bars", "0103", false, "even where a friend stands"),
        ("unless-friend", "0103", true, "unless a friend stands there"),
        ("unless-friend", "0108", false, "unless a friend stands there"),
        ("ignored", "0108", true, "It ignores enemy ZOCs"),
    ] {
        let units = ["r 0101 6", "rx 0104 1", "b 0102 4", &format!("b2 {friend} 1")];
        let mut table = struck(COLUMN, &units, "0102", ONE, &format!("rules.stacking = 2\nretreat.zoc = '{zoc}'"));
        assert_eq!(table.prints(printed).allows("retreat b to 0103"), retreats);
        assert_eq!(table.shows("b") == "Eliminated", !retreats);
    }
}

#[test]
fn a_friend_blocks_is_passed_or_is_pushed_in_a_chain() {
    let units = ["r 0101 6", "b 0102 4", "b2 0103 2", "b3 0104 1"];
    let behind =
        |grid: &str, friends: &str| struck(grid, &units, "0102", ONE, &format!("retreat.friends = '{friends}'"));
    let shown = |table: &mut Table| table.shows("b b2 b3");
    assert_eq!(
        shown(behind(COLUMN, "block").prints("cannot enter a hex that friends have filled")),
        "Eliminated, 0103 2, 0104 1"
    );
    let passing = "retreat b to 0103; retreat b to 0104; retreat b to 0105";
    assert_eq!(shown(behind(COLUMN, "pass").prints("goes on to the nearest").play(passing)), "0105 4, 0103 2, 0104 1");
    let pushing = "retreat b to 0103; retreat b2 to 0104; retreat b3 to 0105";
    assert_eq!(shown(behind(COLUMN, "push").prints("may push another").play(pushing)), "0103 4, 0104 2, 0105 1");
    assert_eq!(shown(&mut behind("./././.", "push")), "Eliminated, 0103 2, 0104 1");
}

#[test]
fn a_pushed_unit_may_attack_or_not() {
    for (more, may, printed) in [
        ("", false, "pushed unit cannot attack"),
        ("retreat.pushed_may_attack = true", true, "pushed unit may still attack"),
    ] {
        let units = ["r 0102 1", "rx 0103 4 range=3", "b 0101 4", "b2 0107 1"];
        let mut table =
            struck(COLUMN, &units, "0101", "attacker_retreats = 1", &format!("retreat.friends = 'push'\n{more}"));
        table.prints(printed).play("retreat r to 0103; retreat rx to 0104");
        assert_eq!(table.allows("attack 0107 with rx"), may);
    }
}

#[test]
fn a_unit_with_no_route_dies_or_loses_steps() {
    for (trapped, after, printed) in
        [("eliminated", "Eliminated", "no route is eliminated"), ("loses-steps", "0102 2", "loses a step for each hex")]
    {
        let mut table =
            struck("./.", &["r 0101 6", "b 0102 4 reduced=2"], "0102", ONE, &format!("retreat.trapped = '{trapped}'"));
        assert_eq!(table.prints(printed).shows("b"), after);
    }
}

#[test]
fn a_long_retreat_goes_ever_further_and_needs_its_whole_route() {
    let two = |grid: &str| struck(grid, &["r 0101 6", "b 0102 4"], "0102", "defender_retreats = 2", "");
    assert_eq!(two(COLUMN).prints("retreat 2 hexes").play("retreat b to 0103").open(), "blue: retreat b to 0104");
    assert_eq!(two("././.").shows("b"), "Eliminated");
}

#[test]
fn a_stack_one_unit_or_nobody_advances_whatever_the_zones() {
    let units = ["r 0303 6", "r2 0304 6", "b 0403 4", "b2 0503 1"];
    for (who, first, second, printed) in [
        ("stack", true, true, "attackers, up to the stacking limit"),
        ("one", true, false, "one attacker may move into it"),
        ("none", false, false, "!is now empty"),
    ] {
        let more = format!("rules.stacking = 2\nadvance.units = '{who}'");
        let mut table = struck(PLAIN, &units, "0403", "defender_loses = 'all'", &more);
        assert_eq!([table.prints(printed).allows("advance r to 0403"), table.allows("stay")], [first; 2]);
        assert_eq!(first && table.play("advance r to 0403").allows("advance r2 to 0403"), second);
    }
}

#[test]
fn an_advance_may_follow_the_retreat() {
    for (more, open, printed) in [
        ("", "red: advance r to 0102; stay", "!along the route"),
        ("advance.along_retreat = true", "red: advance r to 0102; advance r to 0103; stay", "go on along the route"),
    ] {
        let mut table = struck(COLUMN, &["r 0101 6", "b 0102 4"], "0102", "defender_retreats = 2", more);
        assert_eq!(table.prints(printed).play("retreat b to 0103; retreat b to 0104").open(), open);
    }
}

#[test]
fn a_defender_who_wins_may_advance_or_not() {
    for (more, open, printed) in [
        ("", "red: done", "A defender never advances"),
        ("advance.defender = true", "blue: advance b to 0101; stay", "a defender may advance"),
    ] {
        let mut table = struck(COLUMN, &["r 0101 6", "b 0102 4"], "0102", "attacker_loses = 'all'", more);
        assert_eq!(table.prints(printed).open(), open);
    }
}
