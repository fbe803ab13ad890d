//! Finding the column and the row of an attack, and bombardment.

use super::*;

const THREE: &str = "combat.results = ['AE - DE', 'AE - DE']\n";

#[test]
fn columns_go_by_odds_difference_or_attackers() {
    // 5 and 6 against 4.
    for (more, column, printed) in [
        ("combat.columns = ['1:1', '2:1', '3:1']", "2:1", "round in the defender’s favour"),
        ("combat.by = 'difference'\ncombat.columns = [0, 7, 8]", "+7", "Take the defenders’ total from the attackers’"),
        ("combat.by = 'attackers'\ncombat.columns = [1, 2, 3]", "2", "Count the attacking units"),
    ] {
        let mut table = Table::new(PLAIN, &["r 0303 5", "r2 0304 6", "b 0403 4"], &format!("{THREE}{more}"));
        assert_eq!(table.prints(printed).odds("r r2", "0403"), column);
    }
}

#[test]
fn below_the_table_an_attack_uses_the_first_column_does_nothing_or_is_forbidden() {
    for (below, then, printed) in [
        ("first", Some("roll"), "counts as 1:2"),
        ("nothing", Some("red: done"), "worse than 1:2 has no effect"),
        ("forbidden", None, "worse than 1:2 is not allowed"),
    ] {
        let mut table = Table::new(PLAIN, &["r 0303 1", "b 0403 4"], &format!("combat.below = '{below}'"));
        table.prints(printed).play("done; attack 0403 with r");
        assert_eq!(table.allows("resolve").then(|| table.play("resolve").open()).as_deref(), then);
    }
}

/// An attack from 0303 on woods in 0403.
fn on_woods(attack: u32, more: &str) -> Table {
    Table::new("..../..../...w/..../....", &[&format!("r 0303 {attack}"), "r2 0402 0", "b 0403 2"], more)
}

#[test]
fn odds_are_clamped_and_then_shifted() {
    assert_eq!(on_woods(40, "").prints("apply them to the column that you have found").odds("r", "0403"), "4:1");
}

#[test]
fn terrain_shifts_multiplies_or_modifies_the_roll_for_one_side_or_both() {
    for (keys, odds, printed) in [
        ("cover = 2", "2:1", "Woods|2|Shift 2 left."),
        ("doubles = true", "2:1", "Woods|2|Defence × 2."),
        ("multiply = 3", "1:1", "Woods|2|Defence × 3."),
        ("roll = -1", "4:1 -1", "add any modifier for terrain"),
        ("helps = 'blue'", "3:1", "Blue only: Shift 1 left."),
        ("helps = 'red'", "4:1", "Red only: Shift 1 left."),
    ] {
        assert_eq!(on_woods(8, &format!("[terrain.woods]\n{keys}")).prints(printed).odds("r", "0403"), odds, "{keys}");
    }
}

#[test]
fn effects_add_up_or_only_the_best_counts() {
    let doubles = "terrain.woods.doubles = true\nedge.river.doubles = true\n";
    for (more, odds, printed) in [
        (String::new(), "3:1", "Effects add up"),
        ("combat.terrain = 'best'\n".into(), "4:1", "only the best multiplier and the best shift"),
        (doubles.into(), "2:1", "doubled twice is trebled"),
        (format!("{doubles}combat.terrain = 'best'\n"), "3:1", "Effects do not add up"),
    ] {
        assert_eq!(on_woods(12, &(more + &down_column_three("river"))).prints(printed).odds("r", "0403"), odds);
    }
}

#[test]
fn a_hexside_counts_only_if_every_close_attacker_crosses_it() {
    let mut table = on_woods(8, &down_column_three("river"));
    table.prints("only if every attacker attacks across");
    assert_eq!([table.odds("r", "0403"), table.odds("r r2", "0403")], ["2:1", "3:1"]);
}

#[test]
fn one_die_or_two_are_rolled_and_a_modified_roll_stops_at_the_ends() {
    let chances = |more: &str, printed: &str| {
        let (mut table, mut rolls) = (on_woods(8, &format!("combat.columns = ['1:9']\n{more}")), Vec::new());
        table.prints(printed).play("done; attack 0403 with r; resolve");
        table.game.chances(&table.state, &mut rolls);
        let kills = |&&(roll, _): &&(_, u32)| {
            let mut state = table.state.clone();
            table.game.apply(&mut state, roll, &mut ());
            state.unit(2).is == Whereabouts::Eliminated
        };
        [rolls.iter().filter(kills).map(|it| it.1).sum::<u32>(), rolls.iter().map(|it| it.1).sum()]
    };
    let rows = |rows: &str| format!("combat.results = {:?}\n", rows.split(' ').collect::<Vec<_>>());
    assert_eq!(chances(&rows("- - - - DE DE"), "Roll one 6-sided die"), [2, 6]);
    // 9 to 12 come up in 4, 3, 2 and 1 ways.
    assert_eq!(chances(&(rows("- - - - - - - DE DE DE DE") + "combat.dice = 2"), "two 6-sided dice and add"), [10, 36]);
    assert_eq!(chances(&(rows("- - - - - DE") + "terrain.woods.roll = 2"), "+2 to the roll"), [3, 6]);
    let seven = rows("DE - - - - - -") + "combat.faces = 6\ncombat.first_roll = 0\nterrain.woods.roll = -2";
    assert_eq!(chances(&seven, "0|DE"), [2, 6]);
}

#[test]
fn a_gun_strikes_at_its_range_unless_sight_is_blocked() {
    // From 0302: 0304 lies behind 0303, 0502 between 0401 and 0402, and 0305 is three hexes off.
    let units = ["r 0302 4 range=2", "b 0304 1", "b2 0502 1", "b3 0305 1"];
    let blocks = "terrain.woods.blocks_sight = true";
    for (grid, more, open, printed) in [
        (
            "...w./...w./..w../...../.....",
            "",
            "attack 0304 with r; attack 0502 with r; done",
            "Nothing blocks the shot",
        ),
        ("...w./...../..w../...../.....", blocks, "attack 0502 with r; done", "both hexes there must block"),
        ("...w./...w./..w../...../.....", blocks, "done", "Blocks bombardment"),
    ] {
        assert_eq!(Table::new(grid, &units, more).prints(printed).play("done").open(), format!("red: {open}"));
    }
}

#[test]
fn a_gun_in_an_enemy_zone_may_bombard_or_not() {
    for (more, may, printed) in
        [("", false, "cannot bombard from an enemy ZOC"), ("bombard.in_zoc = true", true, "may bombard even from")]
    {
        let mut table = Table::fighting(&["r 0302 4 range=2", "b 0304 1", "b2 0301 1"], more);
        assert_eq!(table.prints(printed).allows("attack 0304 with r"), may);
    }
}

#[test]
fn a_gun_takes_no_loss_never_advances_and_may_choose_to_retreat() {
    let after = |roll: u32, more: &str| {
        let mut table = Table::fighting(&["r 0302 4 range=2", "b 0304 1"], more);
        table.attack("0304", "r", roll);
        table
    };
    for (roll, enemy) in [(1, "0304 1"), (2, "0304 1"), (4, "Eliminated"), (6, "Eliminated")] {
        let table = after(roll, "");
        assert_eq!([table.shows("r"), table.shows("b"), table.open()], ["0302 4", enemy, "red: done"]);
    }
    let mut table = after(2, "bombard.may_retreat = true");
    assert!(table.prints("may retreat it too").allows("retreat r to 0301") && table.allows("stay"));
}
