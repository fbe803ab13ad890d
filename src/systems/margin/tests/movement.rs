use super::*;

const PADDIES: &str = "ppppppp/ppppppp/ppppppp/ppppppp/ppppppp";

#[test]
fn a_unit_pays_for_each_hex_entered() {
    let table = Table::new("w/./w/./.", &["r 0101 4 move=3"], "");
    // 1 for the clear hex and 2 for the woods leave nothing for the fourth hex.
    assert_eq!(table.reaches("r", "0101 0102 0103 0104"), "0101 0102 0103");
}

#[test]
fn a_unit_may_always_move_one_hex_unless_it_is_fixed() {
    let table = Table::new(".../m../...", &["r 0101 4 move=1", "r2 0303 4 type=battery"], "");
    assert_eq!(table.reaches("r", "0102 0103"), "0102");
    assert_eq!(table.reaches("r2", "0302 0303"), "0303");
}

#[test]
fn paddy_costs_double_but_not_along_an_embankment() {
    let table = Table::new(PADDIES, &["r 0301 4", "r2 0601 4"], &path("embankment"));
    assert_eq!(table.reaches("r", "0305"), "0305");
    assert_eq!(table.reaches("r2", "0603 0604"), "0603");
    // Stepping up on to it from the side costs the paddy's 2.
    let table = Table::new(PADDIES, &["r 0201 4"], &path("embankment"));
    assert_eq!(table.reaches("r", "0304 0305"), "0304");
}

#[test]
fn friends_are_passed_but_not_joined_and_water_is_never_entered() {
    let table = Table::new("./././~/.", &["r 0101 4", "r2 0102 4"], "");
    assert_eq!(table.reaches("r", "0102 0103 0104 0105"), "0103");
}

#[test]
fn a_hexside_adds_its_cost_unless_it_is_bridged() {
    for kind in ["stream", "canal"] {
        let table = Table::new(PLAIN, &["r 0303 4 move=2"], &down_column_three(kind));
        assert_eq!(table.reaches("r", "0403 0503 0504"), "0403");
        let table = Table::new(PLAIN, &["r 0303 4 move=2"], &(down_column_three(kind) + &crossing("bridge")));
        assert_eq!(table.reaches("r", "0403 0503 0504"), "0403 0503 0504");
    }
}

#[test]
fn a_river_is_crossed_only_at_a_bridge_or_ford() {
    let across = |more: String| {
        Table::new(PLAIN, &["r 0303 4 move=2"], &(down_column_three("river") + &more)).reaches("r", "0402 0403 0504")
    };
    assert_eq!(across(String::new()), "");
    assert_eq!(across(crossing("ford")), "0403");
    assert_eq!(across(crossing("bridge")), "0402 0403 0504");
}

#[test]
fn a_palisade_slows_only_those_who_come_at_its_front() {
    let table = Table::new(PLAIN, &["r 0303 4 move=2", "r2 0404 4 move=2"], &down_column_three("palisade"));
    assert_eq!(table.reaches("r", "0503"), "0503");
    assert_eq!(table.reaches("r2", "0304 0204"), "0304");
}

#[test]
fn an_enemy_zone_stops_a_move() {
    let table = Table::new("../../../../..", &["r 0101 4 move=9", "b 0103 4"], "");
    assert_eq!(table.reaches("r", "0102 0202 0103 0203 0104"), "0102 0202");
}

#[test]
fn a_unit_leaves_a_zone_only_by_a_free_hex() {
    let table = Table::new(PLAIN, &["r 0302 4 move=1", "r2 0304 4 move=2", "b 0303 4"], "");
    assert_eq!(table.reaches("r", "0301 0402 0202 0303"), "0301");
    // By way of 0404 it comes back into the zone.
    assert_eq!(table.reaches("r2", "0403"), "0403");
}

#[test]
fn a_zone_crosses_a_bridge_but_not_a_river() {
    let table = Table::new(PLAIN, &["r 0301 4", "b 0403 4"], &down_column_three("river"));
    assert_eq!(table.reaches("r", "0305"), "0305");
    let table = Table::new(PLAIN, &["r 0301 4"], &(down_column_three("river") + &crossing("bridge")));
    let grid = &table.game.ground.grid;
    let zone: Vec<String> = table.game.zone(grid.parse("0403").unwrap()).iter().map(|&hex| grid.name(hex)).collect();
    assert_eq!(zone, ["0402", "0503", "0504", "0404", "0303"]);
}

#[test]
fn a_side_activates_each_unit_once_and_no_more_than_its_number() {
    let mut table = Table::new(PLAIN, &["r 0101 4", "r2 0102 4", "r3 0103 4", "r4 0104 4", "b 0705 4"], "");
    assert!(!table.allows("move b to 0704"));
    table.play("move r to 0201");
    assert!(!table.allows("move r to 0301"));
    table.play("move r2 to 0102; move r3 to 0203");
    assert!(!table.allows("move r4 to 0105"));
    assert!(table.play("done").allows("move b to 0704"));
}

#[test]
fn the_scenario_says_who_goes_first() {
    let table = Table::new(PLAIN, &["r 0101 4", "b 0705 4"], "[rules]\nfirst = 'blue'");
    assert!(table.allows("move b to 0704") && !table.allows("move r to 0102"));
}

#[test]
fn an_arrival_enters_from_its_turn_for_one_point() {
    let mut table = Table::new("w/./././.", &["r 0101 4 move=3 arrives=2", "r2 0101 4"], "");
    assert_eq!(table.reaches("r", "0102"), "");
    assert_eq!(table.pass_to(2).reaches("r", "0101 0102 0103 0104"), "0102 0103");
}

#[test]
fn an_arrival_whose_hex_is_blocked_enters_at_the_nearest_free_one() {
    let units = ["r 0101 4 move=1 arrives=2", "b 0101 4"];
    assert_eq!(Table::new("./././.", &units, "").pass_to(2).reaches("r", "0101 0102 0103 0104"), "0103");
    let mut near = Table::new("./././.", &units, "[rules]\nentry_spread = 1");
    assert_eq!(near.pass_to(2).reaches("r", "0101 0102 0103 0104"), "");
}

#[test]
fn a_route_shows_what_each_hex_cost() {
    let table = Table::new("..p..../..p..../..p..../......./.......", &["r 0302 4"], &{
        path("road") + &down_column_three("river") + &crossing("ford")
    });
    let route = table.game.route(&table.state, 0, table.game.ground.grid.parse("0504").unwrap()).unwrap();
    let costs: Vec<_> = route.iter().map(|stride| (stride.terrain, stride.path.is_some(), stride.hexside)).collect();
    assert_eq!(costs, [(1, true, 0), (1, false, 1), (1, false, 0)]);
}
