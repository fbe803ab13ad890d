use super::*;
use crate::model::SideId;

/// Red's 6 in 0302 attacks blue's 4 in 0303, and rolls `die`.
fn fought(defender: &str, others: &[&str], die: u32) -> Table {
    let units = [&["r 0302 6 reduced=3", defender], others].concat();
    let mut table = Table::new(PLAIN, &units, EACH_RESULT);
    table.play(&format!("move r to 0302; done; attack b with r; resolve; die {die}"));
    table
}

#[test]
fn odds_round_down_and_stop_at_the_ends_of_the_table() {
    let odds = |attack: u32| Table::new(PLAIN, &[&format!("r 0302 {attack}"), "b 0303 5"], "").odds("r", "b");
    assert_eq!([2, 3, 5, 7, 8, 10, 14, 15, 99].map(odds), ["", "1:2", "1:1", "1:1", "3:2", "2:1", "2:1", "3:1", "5:1"]);
}

#[test]
fn cover_shifts_left_from_the_column_that_the_odds_earn() {
    let odds = |attack: u32| Table::new("./c", &[&format!("r 0101 {attack}"), "b 0102 2"], "").odds("r", "b");
    assert_eq!([2, 3, 4, 40].map(odds), ["", "1:2", "1:1", "3:1"]);
}

#[test]
fn a_canal_doubles_the_defender_unless_an_attacker_has_a_bridge_or_the_same_bank() {
    let units = ["b 0303 2", "r 0402 4", "r2 0403 4", "r3 0302 4"];
    let table = Table::new(PLAIN, &units, &down_column_three("canal"));
    assert_eq!([table.odds("r r2", "b"), table.odds("r r3", "b")], ["2:1", "4:1"]);
    let table = Table::new(PLAIN, &units, &(down_column_three("canal") + &crossing("bridge")));
    assert_eq!([table.odds("r", "b"), table.odds("r2", "b"), table.odds("r r2", "b")], ["1:1", "2:1", "4:1"]);
}

#[test]
fn a_palisade_shelters_only_the_bank_behind_it() {
    let table = Table::new(PLAIN, &["b 0303 4", "r 0403 4"], &down_column_three("palisade"));
    assert_eq!([table.odds("r", "b"), table.odds("b", "r")], ["1:2", "1:1"]);
}

#[test]
fn a_gun_fires_across_the_hexside_that_faces_it() {
    let units = ["b 0303 2", "r 0503 4 range=2", "r2 0301 4 range=2"];
    let table = Table::new(PLAIN, &units, &down_column_three("canal"));
    assert_eq!([table.odds("r", "b"), table.odds("r2", "b")], ["1:1", "2:1"]);
}

#[test]
fn only_guns_strike_across_a_river_or_at_a_distance() {
    let units = ["b 0303 4", "r 0403 4", "r2 0402 4 range=2", "r3 0603 4 range=2", "r4 0602 4 range=3"];
    let table = Table::new(PLAIN, &units, &down_column_three("river"));
    assert_eq!(["r", "r2", "r3", "r4"].map(|id| table.odds(id, "b")), ["", "1:1", "", "1:1"]);
}

#[test]
fn troops_in_the_paddy_are_open_to_fire_from_firm_ground() {
    let units = ["r 0303 4", "b 0403 4", "r2 0503 4"];
    let table = Table::new("ppppp/ppppp/ppppp/ppppp/ppppp", &units, &path("embankment"));
    assert_eq!([table.odds("r", "b"), table.odds("r2", "b"), table.odds("b", "r")], ["3:2", "1:1", "1:1"]);
}

#[test]
fn a_column_uses_and_exposes_only_its_head() {
    let units = ["b 0301 4 range=3", "r 0302 4", "r2 0303 4 range=3", "r3 0304 4", "r4 0305 4"];
    let table = Table::new(PLAIN, &units, &path("embankment"));
    assert_eq!(["r", "r2", "r3"].map(|id| table.odds("b", id)), ["1:1", "", ""]);
    assert_eq!([table.odds("r", "b"), table.odds("r2", "b")], ["1:1", ""]);
    let table = Table::new(PLAIN, &units, &path("road"));
    assert_eq!([table.odds("b", "r3"), table.odds("r2", "b")], ["1:1", "1:1"]);
}

#[test]
fn each_result_does_what_the_table_says() {
    let after = |die| {
        let table = fought("b 0303 4 reduced=2", &[], die);
        (table.shows("r"), table.shows("b"), table.state.phase, table.margin())
    };
    let case = |r: &str, b: &str, phase, margin| (r.to_owned(), b.to_owned(), phase, margin);
    assert_eq!(after(1), case("0302 3", "0303 4", MarginPhase::Attack, -3));
    assert_eq!(after(2), case("0302 6", "0303 4", MarginPhase::Attack, 0));
    assert_eq!(after(3), case("0302 3", "0303 2", MarginPhase::Attack, -1));
    assert_eq!(after(4), case("0302 6", "0303 4", MarginPhase::Retreat, 0));
    assert_eq!(after(5), case("0302 6", "0303 2", MarginPhase::Retreat, 2));
    assert_eq!(after(6), case("0302 6", "Lost", MarginPhase::Advance, 4));
    assert_eq!(fought("b 0303 4", &[], 3).shows("b"), "Lost");
}

#[test]
fn the_owner_retreats_to_an_empty_hex_outside_enemy_zones_and_the_lead_may_follow() {
    let mut table = fought("b 0303 4", &["b2 0304 4"], 4);
    assert_eq!(table.game.node(&table.state), Node::Decide(SideId(1)));
    let open = ["0402", "0403", "0304", "0203", "0202"].map(|hex| table.allows(&format!("retreat {hex}")));
    assert_eq!(open, [false, true, false, true, false]);
    table.play("retreat 0403; advance");
    assert_eq!([table.shows("r"), table.shows("b")], ["0303 6", "0403 4"]);
}

#[test]
fn a_unit_that_cannot_retreat_loses_a_step_instead() {
    assert_eq!(fought("b 0303 4 reduced=2", &["r2 0304 1"], 4).shows("b"), "0303 2");
    assert_eq!(fought("b 0303 4 reduced=2", &["r2 0304 1"], 5).shows("b"), "Lost");
    assert_eq!(fought("b 0303 4 reduced=2 move=0", &[], 4).shows("b"), "0303 2");
}

#[test]
fn guns_at_range_risk_nothing_and_never_advance() {
    for (die, defender) in [(1, "0303 4"), (3, "0303 2"), (6, "Lost")] {
        let mut table = Table::new(PLAIN, &["r 0301 4 range=2", "b 0303 4 reduced=2"], EACH_RESULT);
        table.play(&format!("move r to 0301; done; attack b with r; resolve; die {die}"));
        assert_eq!([table.shows("r"), table.shows("b")], ["0301 4", defender]);
        assert_eq!(table.state.phase, MarginPhase::Attack);
    }
}

#[test]
fn the_first_close_attacker_leads_and_takes_the_loss() {
    let mut table = Table::new(PLAIN, &["r 0301 4 range=2", "r2 0402 4", "r3 0202 4", "b 0303 4"], EACH_RESULT);
    table.play("move r to 0301; move r2 to 0402; move r3 to 0202");
    table.play("attack b with r; attack b with r3; attack b with r2; resolve; die 1");
    assert_eq!(["r", "r2", "r3"].map(|id| table.shows(id)), ["0301 4", "0402 4", "Lost"]);
}

#[test]
fn only_activated_units_attack_each_once_and_each_enemy_is_attacked_once() {
    let units = ["r 0302 4", "r2 0202 4", "r3 0304 4", "b 0303 4", "b2 0402 4"];
    let mut table = Table::new(PLAIN, &units, EACH_RESULT);
    table.play("move r to 0302; move r2 to 0202; done");
    assert!(!table.allows("attack b with r3"));
    table.play("attack b with r; resolve; die 2");
    assert!(!table.allows("attack b2 with r") && !table.allows("attack b with r2"));
}

#[test]
fn an_attack_below_the_first_column_cannot_be_rolled() {
    let mut table = Table::new(PLAIN, &["r 0302 2", "r2 0202 2", "b 0303 7"], "");
    table.play("move r to 0302; move r2 to 0202; done; attack b with r");
    assert!(!table.allows("resolve") && table.play("attack b with r2").allows("resolve"));
    let mut table = Table::new(PLAIN, &["r 0302 2", "b 0303 7"], "");
    assert!(!table.play("move r to 0302; done").allows("attack b with r"));
}
