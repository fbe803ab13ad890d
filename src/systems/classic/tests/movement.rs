//! Costs, zones of control, arrivals and exits.

use super::*;

#[test]
fn costs_go_by_class_in_halves_and_thirds() {
    let classes = "troop.armour.class = 'tracked'\nterrain.woods.cost = { foot = 1, tracked = 2 }\n";
    for (unit, more, furthest, printed) in [
        ("r 0101 4 move=4", classes.to_owned(), "0105", "Woods|1|"),
        ("r 0101 4 move=4 type=armour", classes.to_owned(), "0103", "Woods|2|"),
        ("r 0101 4 move=2", format!("path.road.cost = '1/2'\n{}", path("road", "0101", "0108")), "0105", "Road|½|"),
        ("r 0101 4 move=2", format!("path.road.cost = '1/3'\n{}", path("road", "0101", "0108")), "0107", "Road|1/3|"),
    ] {
        let mut table = Table::new("./w/w/w/w/w/w/w", &[unit], &more);
        assert!(table.prints(printed).reaches("r", DOWN).ends_with(furthest), "{unit} {more}");
    }
}

#[test]
fn the_free_move_of_one_hex_is_optional() {
    for (more, reached, printed) in
        [("", "0102", "may always move a single hex"), ("rules.one_hex = false", "", "a hex that it cannot pay for")]
    {
        assert_eq!(Table::new("./m/.", &["r 0101 4 move=2"], more).prints(printed).reaches("r", "0102 0103"), reached);
    }
}

#[test]
fn a_hexside_adds_its_cost_takes_the_whole_move_or_is_closed() {
    // From 0303 with three points, eastwards; and whether a unit from 0203 gets across too.
    for (keys, reached, far, printed) in [
        ("cost = 1", "0403 0503", true, "River|+1|"),
        ("cost = 'all'", "0403", false, "must be the unit’s first, and is its last"),
        ("closed = true", "", false, "No unit may move or attack across a River"),
    ] {
        let more = format!("rules.one_hex = false\n[edge.river]\n{keys}\n{}", down_column_three("river"));
        let mut table = Table::new(PLAIN, &["r 0303 4 move=3", "r2 0203 4 move=3"], &more);
        assert_eq!(table.prints(printed).reaches("r", "0403 0503 0603"), reached);
        assert_eq!(table.allows("move r2 to 0403"), far);
    }
}

#[test]
fn a_bridge_cancels_a_river_and_a_road_may_bridge_it() {
    let bridge = "[[map.edge]]\nkind = 'bridge'\nbetween = ['0303', '0403']\n".to_owned();
    for (more, reached, printed) in [
        (bridge, "0403 0503", "ignore the River under it"),
        (path("road", "0303", "0403"), "0403 0503", "pays nothing for the hexside"),
        (path("track", "0303", "0403"), "0403", "!pays nothing for the hexside"),
    ] {
        let mut table = Table::new(PLAIN, &["r 0303 4 move=2"], &(down_column_three("river") + &more));
        assert_eq!(table.prints(printed).reaches("r", "0403 0503"), reached);
    }
}

#[test]
fn a_terrain_may_be_closed_or_open_only_along_a_path() {
    for (cost, reached, printed) in [("closed", "", "Woods|No entry|"), ("path", "0102 0103", "Woods|By path only|")] {
        let more = format!("terrain.woods.cost = '{cost}'\n{}", path("track", "0101", "0103"));
        let mut table = Table::new(".~/w./.~", &["r 0101 4", "r2 0202 4 move=1"], &more);
        assert_eq!(table.prints(printed).reaches("r", "0102 0103"), reached);
        assert!(!table.allows("move r2 to 0102"));
    }
}

#[test]
fn a_site_adds_to_the_terrain_under_it() {
    let more = "site.stakes = { cost = 1, cover = 1 }\n[[map.site]]\nkind = 'stakes'\nhexes = ['0102', '0202']";
    let mut table = Table::new("../ww/../..", &["r 0101 4 move=4", "r2 0203 16", "b 0202 4"], more);
    assert_eq!(table.prints("has its own terrain as well").odds("r2", "0202"), "2:1");
    let table = Table::new("./w/./.", &["r 0101 4 move=4"], &more.replace(", '0202'", ""));
    assert_eq!(table.reaches("r", "0102 0103 0104"), "0102 0103");
}

/// A lane down column 01, in which the enemy in 0203 controls 0103 and 0104.
const LANE: &str = ".~/.~/../.~/.~/.~/.~/.~";

#[test]
fn a_zone_stops_a_unit_or_costs_it_points() {
    let open = "zoc.stop = false\nzoc.zone_to_zone = true\n";
    for (more, furthest, printed) in [
        (String::new(), "0103", "enters an enemy ZOC must stop"),
        ("zoc.stop = false".into(), "0103", "No unit may move straight from one"),
        (open.into(), "0108", "need not stop in an enemy ZOC"),
        (format!("{open}zoc.enter = 1"), "0106", "Entering one costs 1 movement point more"),
        (format!("{open}zoc.leave = '1/2'"), "0107", "in an enemy ZOC costs ½ movement points more"),
        ("troop.leader.zoc = false".into(), "0108", "Leader units have none"),
        ("terrain.clear.blocks_zoc = true".into(), "0108", "No ZOC reaches into a hex of Clear"),
    ] {
        let mut table = Table::new(LANE, &["r 0101 4 move=7", "b 0203 4 type=leader"], &more);
        assert!(table.prints(printed).reaches("r", DOWN).ends_with(furthest), "{more}");
    }
}

#[test]
fn a_unit_that_starts_in_a_zone_leaves_slides_or_is_locked() {
    for (more, reached, printed) in [
        ("", "0101 0102", "starts its move in one may leave"),
        ("zoc.zone_to_zone = true", "0101 0102 0104", "to another, and stops there"),
        ("zoc.locked = true", "", "no unit may move out of an enemy ZOC"),
    ] {
        let mut table = Table::new(LANE, &["r 0103 4", "b 0203 4"], more);
        assert_eq!(table.prints(printed).reaches("r", "0101 0102 0104 0105"), reached);
    }
}

#[test]
fn a_hexside_may_block_a_zone() {
    for (keys, passes, printed) in
        [("", false, "!No ZOC reaches across"), ("blocks_zoc = true", true, "No ZOC reaches across a River")]
    {
        let more = format!("[edge.river]\n{keys}\n{}", down_column_three("river"));
        let mut table = Table::new(PLAIN, &["r 0302 4 move=2", "b 0403 4"], &more);
        assert_eq!(table.prints(printed).allows("move r to 0304"), passes);
    }
}

#[test]
fn an_arrival_enters_by_its_area_for_a_price_and_may_have_to() {
    let arriving = |more: &str| {
        let mut table =
            Table::new(COLUMN, &["r - 4 move=3 arrives=2 area=top"], &format!("area.top.hexes = '0101..0102'\n{more}"));
        assert_eq!(table.reaches("r", DOWN), "");
        table.pass_to(2);
        table
    };
    let mut table = arriving("");
    assert!(table.prints("You may hold it back").allows("done") && table.reaches("r", DOWN).ends_with("0104"));
    assert!(arriving("arrivals.cost = 3").prints("for 3 movement points").reaches("r", DOWN).ends_with("0102"));
    let mut table = arriving("arrivals.may_wait = false");
    assert!(
        !table.prints("must enter in a movement phase").allows("done") && table.play("move r to 0101").allows("done")
    );
}

#[test]
fn a_blocked_arrival_uses_the_nearest_hex_or_waits() {
    // The enemy in 0202 controls 0102 and 0103 on the edge.
    for (more, reached, printed) in [
        ("", "0104", "use any of the nearest hexes"),
        ("arrivals.blocked = 'wait'", "", "it waits until one is free"),
        ("arrivals.into_zoc = true", "0103", "holds an enemy unit. If that"),
    ] {
        let mut table = Table::new(PLAIN, &["r 0103 4 move=1 arrives=1", "b 0202 4"], more);
        assert_eq!(table.prints(printed).reaches("r", "0101 0102 0103 0104 0105 0203"), reached);
    }
}

#[test]
fn leaving_the_map_is_one_more_step() {
    for (points, leaves) in [(2, false), (3, true)] {
        let mut table =
            Table::new(COLUMN, &[&format!("r 0103 4 move={points}")], "[[exit]]\nside = 'red'\nhexes = '0101'");
        assert_eq!(
            table.prints("Units of Red may leave the map from 0101").play("move r to 0101").allows("exit r"),
            leaves
        );
    }
}

#[test]
fn the_newer_hexsides_have_rules_and_a_border_is_left_out_of_the_chart() {
    // Column 03 is the high ground.
    for (kind, unit, hexes, reached) in [
        ("slope", "r 0403 4 move=2", "0303 0203", "0303"),
        ("slope", "r 0303 4 move=2", "0403 0503", "0403 0503"),
        ("major-river", "r 0303 4 move=6", "0403 0503", "0403"),
        ("border", "r 0403 4 move=2", "0303 0203", "0303 0203"),
    ] {
        let mut table = Table::new(PLAIN, &[unit], &down_column_three(kind));
        assert_eq!(table.reaches("r", hexes), reached, "{kind}");
        table.prints(if kind == "border" { "!Along a hexside" } else { "Along a hexside" });
    }
}
