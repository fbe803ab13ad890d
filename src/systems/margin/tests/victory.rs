use super::*;
use crate::base::Span;
use crate::model::SideId;
use crate::source::Template;
use crate::systems::margin::subject::subject;

const EXIT: &str = "[[exit]]\nside = 'red'\nhexes = ['0101', '0102']\npoints_per_strength = 3\nblockable = true\n";

#[test]
fn an_objective_is_taken_by_stopping_in_it_and_kept_after_leaving() {
    let mut table = Table::new("./././.", &["r 0101 4"], &objective("'0102'", "blue", ""));
    assert_eq!(table.play("move r to 0103").margin(), -10);
    assert_eq!(table.pass_to(2).play("move r to 0102").margin(), 10);
    assert_eq!(table.pass_to(3).play("move r to 0104").margin(), 10);
}

#[test]
fn an_objective_of_several_hexes_falls_when_its_last_defender_goes() {
    let mut table = Table::new(PLAIN, &["r 0301 4", "b 0303 4"], &objective("'0302', '0303'", "blue", ""));
    assert_eq!(table.play("move r to 0302").margin(), -10);
    assert_eq!(table.play("done; done; move b to 0305").margin(), 10);
}

#[test]
fn a_lost_supply_costs_activations_until_retaken_unless_it_burns() {
    for (more, restored) in [("", 3), ("burns = true", 1)] {
        let supply = objective("'0303'", "blue", &format!("costs_activations = 2\n{more}"));
        let mut table = Table::new(PLAIN, &["r 0301 4", "b 0705 4 move=9"], &supply);
        assert_eq!(table.play("move r to 0303; done; done").state.allowance, 1);
        table.pass_to(2).play("move r to 0101; done; done; move b to 0303");
        assert_eq!(table.pass_to(3).play("done; done").state.allowance, restored);
        let holds = Template { text: "min_activations.blue == 1".into(), span: Span::whole("") };
        assert_eq!(holds.holds(&subject(&table.game).names), Ok(true));
    }
}

#[test]
fn sudden_death_ends_the_game_whatever_the_margin() {
    let camp = objective("'0302', '0303'", "blue", "sudden_death = 'red'");
    let mut table = Table::new(PLAIN, &["r 0301 4", "b 0303 4"], &camp);
    table.play("move r to 0302");
    let Node::End(outcome) = table.game.node(&table.state) else { panic!("the game goes on") };
    let grade = &table.game.grades()[outcome.grade.unwrap()];
    assert_eq!((outcome.margin, grade.winner, grade.name.as_str()), (-10, Some(SideId(0)), "sudden-death"));
}

#[test]
fn leaving_costs_one_point_and_is_for_the_exits_own_side() {
    let units = ["r 0105 4 move=4", "r2 0104 4 move=2", "b 0701 4 move=9"];
    let mut table = Table::new(PLAIN, &units, EXIT);
    assert!(!table.allows("exit r2 from 0102") && !table.allows("exit r from 0101"));
    assert_eq!(table.play("exit r from 0102").margin(), 12);
    assert!(!table.play("done; done").allows("exit b from 0101"));
}

#[test]
fn a_unit_that_stops_in_a_zone_leaves_only_on_a_later_turn() {
    let mut table = Table::new(PLAIN, &["r 0104 4", "b 0201 4"], EXIT);
    assert!(!table.allows("exit r from 0102"));
    table.play("move r to 0102").pass_to(2).play("exit r from 0102");
}

#[test]
fn those_who_left_are_lost_if_every_exit_hex_is_covered_at_the_end() {
    // 0201 covers both hexes, 0202 only one. The rear guard in the exit makes no difference.
    for (hex, margin) in [("0201", -4), ("0202", 12)] {
        let mut table = Table::new(PLAIN, &["r 0102 4", "r2 0101 4", "b 0501 4"], EXIT);
        table.play(&format!("exit r from 0102; done; done; move b to {hex}")).pass_to(3);
        assert_eq!(table.margin(), 12);
        assert!(table.pass_to(4).is_over());
        assert_eq!(table.margin(), margin);
    }
}

#[test]
fn a_battery_covers_the_exit_hexes_in_its_range_if_the_rules_say_so() {
    // The gun in 0301 reaches both hexes, and the one in 0303 only 0102.
    let on = "[rules]\nbatteries_block = true\n";
    for (gun, rules, margin) in [
        ("b 0301 4 move=0 range=2", on, -4),
        ("b 0301 4 move=0 range=2", "", 12),
        ("b 0301 4 move=1 range=2", on, 12),
        ("b 0303 4 move=0 range=2", on, 12),
        ("r2 0301 4 move=0 range=2", on, 12),
    ] {
        let mut table = Table::new(PLAIN, &["r 0102 4", gun, "b2 0705 4"], &format!("{rules}{EXIT}"));
        assert_eq!(table.play("exit r from 0102").pass_to(4).margin(), margin, "{gun} {rules}");
    }
}

#[test]
fn the_bounds_are_everything_for_and_everything_against() {
    let table =
        Table::new(PLAIN, &["r 0102 4", "r2 0103 2 move=0", "b 0501 5"], &(objective("'0303'", "blue", "") + EXIT));
    let bounds = subject(&table.game).bounds.unwrap();
    assert_eq!((bounds.opening, bounds.min, bounds.max), (-10, -10 - 6, 10 + 5 + 3 * 4));
}

#[test]
fn a_place_that_no_unit_can_reach_in_time_is_reported() {
    let codes = |unit: &str, more: &str| -> Vec<&str> {
        let game = try_game(PLAIN, &[unit], &(objective("'0101'", "blue", "") + EXIT + more)).unwrap();
        subject(&game).findings.iter().map(|finding| finding.code).collect()
    };
    // Six hexes in three turns, and a seventh point to leave.
    assert_eq!(codes("r 0701 4 move=3", ""), [""; 0]);
    assert_eq!(codes("r 0701 4 move=2", ""), ["exit-unreachable"]);
    assert_eq!(codes("r 0701 4 move=3 arrives=2", ""), ["objective-unreachable", "exit-unreachable"]);
    assert_eq!(codes("r 0701 4 move=9", &down_column_three("river")), ["objective-unreachable", "exit-unreachable"]);
}
