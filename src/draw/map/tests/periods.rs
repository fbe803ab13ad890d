//! What later wars need of a map: straight roads, railways beside them, zones and works.

use std::collections::BTreeSet;

use kurbo::Point;

use super::{THEMES, drawn, mapped, plain, with_context};
use crate::base::Hex;
use crate::canvas::Item;
use crate::draw::map::land::{HEX, Land};
use crate::draw::map::{self, zones};
use crate::draw::testing::faults;
use crate::model::{AcrossScenarios, Scenario, ScenarioRole};

fn on_land<T>(scenario: &Scenario, test: impl FnOnce(&Land) -> T) -> T {
    with_context(scenario, "classic", |context| test(map::land(context).unwrap().1)).0
}

/// The points of a way that lie well inside the board.
fn inland(land: &Land, way: usize) -> Vec<Point> {
    land.roads[way].course.points.iter().copied().filter(|at| (2.0 * HEX..6.0 * HEX).contains(&at.x)).collect()
}

#[test]
fn a_road_along_a_row_runs_nearly_straight() {
    let bends = on_land(&plain("path = [{ kind = 'road', hexes = ['0104', '0904'] }]"), |land| {
        let points = inland(land, 0);
        points.windows(2).map(|pair| (pair[1] - pair[0]).atan2().abs().to_degrees()).fold(0.0, f64::max)
    });
    // From centre to centre it would climb and fall by 30°.
    assert!(bends < 18.0, "{bends}");
}

#[test]
fn a_railway_runs_beside_a_road_that_shares_its_hexes() {
    let both = "path = [{ kind = 'road', hexes = ['0104', '0904'] }, { kind = 'railway', hexes = ['0904', '0104'] }]";
    on_land(&plain(both), |land| {
        for at in inland(land, 0) {
            let gap = land.roads[1].course.points.iter().map(|other| other.distance(at)).fold(f64::MAX, f64::min);
            assert!(gap > land.roads[0].reach(0) + land.roads[1].reach(0) && gap < 3.0, "{gap}");
        }
    });
}

#[test]
fn every_kind_of_a_later_period_is_drawn_and_keyed_in_every_theme() {
    let edges = ["major-river", "slope", "ridge", "border", "start-line"].iter().zip(1..);
    let edges =
        edges.map(|(kind, col)| format!("{{ kind = '{kind}', hexes = ['0{col}02', '0{col}04'], on = 'left' }},"));
    let scenario = mapped(&format!(
        "grid = \"cc.v.y.r\\n........\\n........\\n.....w..\"\n\
         legend = {{ '.' = 'clear', w = 'woods', c = 'city', v = 'village', y = 'vineyard', r = 'redoubt' }}\n\
         site = [{{ kind = 'entrenchment', hex = '0604' }}, {{ kind = 'church', hex = '0803' }}]\n\
         zone = [{{ name = 'Reserve', color = 'navy', corners = ['0702', '0804'], hexes = '0603' }}]\n\
         edge = [{}]",
        edges.collect::<String>()
    ));
    let zone = &scenario.board.as_ref().unwrap().zones[0];
    assert!(zone.hexes.len() == 7 && zone.hexes.contains(&Hex { col: 5, row: 2 }));
    for theme in THEMES {
        let (sheet, tint) =
            (drawn(&scenario, theme), with_context(&scenario, theme, |it| zones::tint(&it.theme.map, zone)).0);
        assert_eq!(Vec::from_iter(faults(&sheet.frame, 5.0)), [""; 0], "{theme}");
        let (mut words, mut tinted) = (Vec::new(), 0);
        sheet.frame.walk(&mut |item, _, _| match item {
            Item::Text(_, run) => words.push(run.text.to_string()),
            Item::Shape(shape) => tinted += usize::from(shape.fill == Some(tint)),
            _ => {}
        });
        let keyed = ["City", "Village", "Vineyard", "Redoubt", "Slope", "Ridge", "Border", "Entrenchment", "Reserve"];
        assert!(keyed.iter().all(|name| words.iter().any(|word| word == name)) && tinted >= 2, "{theme}: {words:?}");
    }
}

#[test]
fn a_name_stays_out_of_a_hex_that_a_counter_starts_in() {
    let grid = ".........\n".repeat(7);
    let toml = format!(
        "system = 'none'\nunit = [{{ name = 'A', hex = '0504' }}]\n[map]\ngrid = '''\n{grid}'''\n\
         legend = {{ '.' = 'clear' }}\nlabel = [{{ text = 'Mill', hex = '0504' }}]"
    );
    let (alone, mut across) = (Scenario::inline(&toml, ""), AcrossScenarios::default());
    // On a map that several scenarios share, only one of them need set a counter up there.
    let mut shared = alone.clone();
    shared.roster.units[0].hex = Some(Hex { col: 0, row: 0 });
    [&shared, &alone].into_iter().for_each(|scenario| across.add(scenario));
    shared.role = ScenarioRole::Shared(across);
    for scenario in [alone, shared] {
        let (sheet, mut found) = (drawn(&scenario, "period"), Vec::new());
        let centre = sheet.origin + on_land(&scenario, |land| land.centre(Hex { col: 4, row: 3 })).to_vec2();
        sheet.frame.walk(&mut |item, place, name| {
            if let (Item::Text(at, run), Some("label `Mill`")) = (item, name) {
                found.push((place * *at * run.ink().center()).distance(centre));
            }
        });
        assert!(!found.is_empty() && found.iter().all(|far| (0.45 * HEX..HEX).contains(far)), "{found:?}");
    }
}

#[test]
fn entrenchments_that_touch_are_one_line_that_keeps_to_their_hexes() {
    let (line, fork, ring) = (
        "'0302', '0303', '0403', '0404'",
        "'0303', '0202', '0402', '0304'",
        "'0302', '0402', '0403', '0304', '0203', '0202'",
    );
    for hexes in [line, fork, ring, "'0303'"] {
        let scenario = plain(&format!("site = [{{ kind = 'entrenchment', hexes = [{hexes}] }}]"));
        let sites: BTreeSet<Hex> = scenario.board.as_ref().unwrap().sites.iter().map(|site| site.hex).collect();
        on_land(&scenario, |land| {
            assert_eq!(BTreeSet::from_iter(land.landmarks.iter().map(|bay| land.hex_at(bay.at))), sites, "{hexes}");
            let (mut joined, mut left) = (vec![&land.landmarks[0]], Vec::from_iter(&land.landmarks[1..]));
            while let Some(next) =
                left.iter().position(|bay| joined.iter().any(|it| it.at.distance(bay.at) < 1.01 * bay.stamp.size))
            {
                joined.push(left.remove(next));
            }
            assert!(left.is_empty(), "{hexes}");
        });
    }
}
