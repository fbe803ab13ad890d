//! Outlines, rivers and roads lie where the rules say they do.

use kurbo::{Point, Shape, Vec2};

use super::{THEMES, drawn, mapped, plain, random, shipped, with_context};
use crate::base::{Dir, Hex};
use crate::canvas::Item;
use crate::draw::map::cache::Sign;
use crate::draw::map::curve::{Course, right};
use crate::draw::map::land::{HEX, Land};
use crate::draw::map::region::VisibleLand;
use crate::draw::map::{marks, sheet};
use crate::model::{Board, Scenario};
use crate::parts::MapPart;

fn on_land(scenario: &Scenario, theme: &str, test: impl FnOnce(&Board, &Land)) {
    with_context(scenario, theme, |context| {
        crate::draw::map::land(context).map(|(board, land)| test(board, land)).unwrap()
    });
}

fn gap(course: &Course, point: Point) -> f64 {
    course.points.iter().map(|at| at.distance(point)).fold(f64::INFINITY, f64::min)
}

#[test]
fn the_middle_of_every_hex_shows_its_own_terrain() {
    for (seed, theme) in (0..6).zip(THEMES.into_iter().cycle()) {
        on_land(&random::scenario(seed, 14, 11), theme, |board, land| {
            let ground = VisibleLand::new(land, land.bounds(), |_| true);
            // Each terrain's widest wash, in the order painted: water last.
            let mut washes: Vec<_> = ground
                .regions
                .iter()
                .filter_map(|region| {
                    let wash = region.look.washes.iter().find(|wash| wash.inset >= 0.0)?;
                    Some((region.look.wet, &land.terrains[region.terrain].0, ground.wash_shape(region, wash).1))
                })
                .collect();
            washes.sort_by_key(|(wet, ..)| *wet);
            for hex in board.grid.hexes() {
                for out in [Vec2::ZERO].into_iter().chain(Dir::ALL.map(|dir| land.step(dir) * (HEX / 4.0))) {
                    let top = washes.iter().rfind(|(.., shape)| shape.contains(land.centre(hex) + out));
                    let shown = top.map_or("clear", |(_, name, _)| name);
                    assert_eq!(shown, board.terrain(hex).unwrap().look, "{theme}, seed {seed}, {hex:?} + {out}");
                }
            }
        });
    }
}

#[test]
fn rivers_keep_to_their_hexsides_and_roads_to_their_hexes() {
    for scenario in shipped().into_iter().chain((0..4).map(|seed| random::scenario(seed, 16, 12))) {
        on_land(&scenario, "period", |board, land| {
            let ways = || land.waters.iter().chain(&land.walls);
            for &side in board.edges.iter().flat_map(|edge| &edge.sides) {
                assert!(
                    ways().any(|way| way.course.angular || gap(&way.course, land.middle(side)) < 0.1 * HEX),
                    "{side:?}"
                );
            }
            for point in land.waters.iter().flat_map(|way| &way.course.points) {
                let hex = land.hex_at(*point);
                assert!(point.distance(land.centre(hex)) > 0.3 * HEX || !land.is_playable(hex) || land.is_wet(hex));
            }
            for path in &board.paths {
                let strays = |point: &Point| {
                    land.is_playable(land.hex_at(*point))
                        && path.hexes.iter().all(|&hex| land.centre(hex).distance(*point) > 0.6 * HEX)
                };
                let passes = |course: &Course| path.hexes.iter().all(|&hex| gap(course, land.centre(hex)) < 0.32 * HEX);
                assert!(
                    land.roads.iter().any(|road| passes(&road.course) && !road.course.points.iter().any(strays)),
                    "{}",
                    path.span
                );
            }
        });
    }
}

#[test]
fn a_tributary_ends_on_its_river_which_widens_and_leaves_the_sheet() {
    let edge = |hexes: &str| format!("[[map.edge]]\nkind = 'river'\non = 'left'\nhexes = {hexes}\n");
    on_land(&plain(&(edge("['0501', '0507']") + &edge("['0902', '0604']"))), "period", |_, land| {
        let [river, tributary] = &land.waters[..] else { panic!("two rivers") };
        assert!(gap(&river.course, *tributary.course.points.last().unwrap()) < 0.01);
        assert!(river.widths.last().unwrap() > &(1.2 * river.widths[0]));
        for end in [river.course.points[0], *river.course.points.last().unwrap(), tributary.course.points[0]] {
            assert!(!land.bounds().contains(end), "{end}");
        }
    });
}

#[test]
fn a_bridge_lies_along_its_road_and_square_across_the_water() {
    // A road that follows a row, and one that cuts across the rows with a railway beside it.
    let made = plain(
        "edge = [{ kind = 'river', on = 'left', hexes = ['0507', '0501'] }, \
            { kind = 'ford', between = [['0402', '0502']] }, { kind = 'bridge', between = [['0404', '0505']] }]\n\
         path = [{ kind = 'track', hexes = ['0102', '0902'] }, { kind = 'road', hexes = ['0203', '0806'] }, \
            { kind = 'railway', hexes = ['0203', '0806'] }]",
    );
    for (scenario, theme) in shipped().iter().chain([&made]).flat_map(|it| THEMES.map(|theme| (it, theme))) {
        on_land(scenario, theme, |_, land| {
            for deck in &land.crossings {
                let (half, place) = (deck.stamp.size / 2.0, format!("{} in {theme} at {}", scenario.title, deck.at));
                let river = land.waters.iter().find(|way| gap(&way.course, deck.at) < 1.0).unwrap();
                let under = || river.course.points.iter().filter(|point| point.distance(deck.at) < 4.0);
                let flow = *under().next_back().unwrap() - *under().next().unwrap();
                assert!(flow.normalize().dot(deck.heading).abs() < 0.12, "{place}");
                let roads = land.roads.iter().filter(|way| !way.look.strokes.is_empty());
                for road in roads.filter(|way| gap(&way.course, deck.at) < 1.0) {
                    let on_deck = road.course.points.iter().filter(|point| point.distance(deck.at) < half);
                    let asides: Vec<f64> = on_deck.map(|point| (*point - deck.at).cross(deck.heading).abs()).collect();
                    assert!(asides.len() > 2 && asides.iter().all(|aside| *aside < 0.2), "{place}: {asides:?}");
                }
            }
        });
    }
    on_land(&made, "classic", |_, land| assert_eq!(land.crossings.len(), 3, "the railway has its own deck"));
}

#[test]
fn a_palisade_shelters_the_bank_that_was_walked() {
    for (hexes, on) in [("'0204', '0804'", "left"), ("'0804', '0204'", "right")] {
        let scenario = plain(&format!("[[map.edge]]\nkind = 'palisade'\non = '{on}'\nhexes = [{hexes}]"));
        for theme in THEMES {
            on_land(&scenario, theme, |_, land| {
                for (at, heading) in land.walls[0].course.stations(HEX).into_iter().skip(1).take(5) {
                    assert_eq!(land.hex_at(at + right(heading) * 5.0).row, 3, "{theme}, on the {on}");
                }
            });
        }
    }
}

#[test]
fn the_origin_leads_to_the_hex_numbers() {
    let scenario = mapped(
        "hex = '30mm'\norientation = 'pointy'\ngrid = '''\n...\n.-.\n'''\nlegend = { '.' = 'clear', '-' = 'none' }",
    );
    let (sheet, grid, mut found) = (drawn(&scenario, "period"), &scenario.board.as_ref().unwrap().grid, Vec::new());
    sheet.frame.walk(&mut |item, transform, name| {
        if let (Item::Text(place, run), Some("hex numbers")) = (item, name) {
            let centre = sheet.origin + grid.centre(grid.parse(&run.text).unwrap()).to_vec2() * 30.0;
            let out = transform * *place * run.ink().center() - centre;
            assert!(out.x.abs() < 0.5 && (-15.0..-8.0).contains(&out.y), "{out}");
            found.extend(grid.parse(&run.text));
        }
    });
    assert_eq!(found, grid.hexes().filter(|&hex| hex != Hex { col: 1, row: 1 }).collect::<Vec<_>>());
}

#[test]
fn any_shape_of_board_is_drawn_on_a_sheet_that_holds_it() {
    for (hex, grid) in [("5mm", "w"), ("150mm", "wt"), ("19mm", "w\nc\n~\nt\nw\nw\nw"), ("12mm", "~-t-c-w-~-t-c-w-~-t")]
    {
        let legend = "{ w = 'woods', t = 'town', c = 'castle', '~' = 'water', '-' = 'none' }";
        let scenario = mapped(&format!("hex = '{hex}'\ngrid = '''\n{grid}\n'''\nlegend = {legend}"));
        let (sheet, board) = (drawn(&scenario, "period"), scenario.board.as_ref().unwrap());
        let far = sheet.origin + board.grid.size().to_vec2() * board.hex.0;
        assert!(sheet.frame.size.to_rect().contains(sheet.origin) && sheet.frame.size.to_rect().contains(far));
    }
}

#[test]
fn a_look_that_the_theme_lacks_is_drawn_plainly_with_a_suggestion() {
    let scenario = mapped(
        "grid = 'x.'\nlegend = { x = 'wood', '.' = 'clear' }\n[[map.site]]\nkind = 'well'\nhex = '0201'\n[terrain.wood]\n[site.well]",
    );
    let (_, warnings) = with_context(&scenario, "period", |context| sheet(context, &MapPart::default()));
    let text = warnings.to_string();
    assert_eq!(warnings.iter().count(), 2, "{text}");
    assert!(text.contains("no terrain look `wood`") && text.contains("did you mean `woods`?"), "{text}");
    assert!(text.contains("`well` is drawn as `landmark`"), "{text}");
}

#[test]
fn every_theme_has_a_look_for_every_built_in_kind() {
    let scenario = plain("");
    let board = scenario.board.as_ref().unwrap();
    for theme in THEMES {
        with_context(&scenario, theme, |context| {
            use crate::draw::map::looks::position;
            let style = &context.theme.map;
            assert!(board.terrains.iter().all(|kind| position(&style.terrains, &kind.look).is_some()));
            assert!(board.path_kinds.iter().all(|kind| position(&style.paths, &kind.look).is_some()));
            assert!(board.edge_kinds.iter().all(|kind| position(&style.edges, &kind.look).is_some()));
            assert!(board.site_kinds.iter().all(|kind| position(&style.sites, &kind.look).is_some()));
        });
    }
}

#[test]
fn a_theme_that_would_erase_part_of_the_map_is_reported() {
    let toml = "format = 1\ntitle = 'T'\nsystem = 'none'\n[map]\ngrid = '..'\nlegend = { '.' = 'clear' }";
    let changed = |change| {
        let files = [("scenario.toml", toml), ("templates/themes/period/map.toml", change)];
        Scenario::try_from_sources(crate::source::Sources::in_memory("test", files)).unwrap()
    };
    for (change, said) in [
        ("[edge.river]\nstrokes = []", "would not be drawn"),
        ("[path.road]\nstrokes = [{ glyph = 'tower' }]", "`width`"),
    ] {
        let log = crate::base::Log::default();
        crate::model::Theme::load("period", &changed(change).sources, &log);
        assert!(log.finish().unwrap_err().to_string().contains(said), "{change}");
    }
    let large = changed("[text.number]\nsize = '30pt'");
    let (_, warnings) = with_context(&large, "period", |context| sheet(context, &MapPart::default()));
    assert!(warnings.to_string().contains("no room for their numbers"), "{warnings}");
}

#[test]
fn every_hex_that_ends_the_game_is_starred_and_objectives_in_forts_are_outlined() {
    let scenario = mapped(
        "grid = '''\n.....\n.ff.f\n.ff..\n'''\nlegend = { '.' = 'clear', f = 'fort' }\n[[side]]\nid = 'a'\n\
         [[objective]]\nid = 'camp'\nhexes = ['0202', '0203']\nsudden_death = 'a'\n\
         [[objective]]\nid = 'corner'\nhexes = ['0303']\npoints = 1\n\
         [[objective]]\nid = 'tower'\nhexes = ['0502']\npoints = 1",
    );
    on_land(&scenario, "period", |board, land| {
        let stars = marks::list(&scenario, land).into_iter().filter(|mark| mark.sign == Sign::SuddenDeath);
        assert_eq!(stars.map(|mark| board.grid.name(mark.hex)).collect::<Vec<_>>(), ["0202", "0203"]);
        let outlined = marks::outlines(&scenario, land, land.bounds()).into_iter().map(|(index, _)| index);
        assert_eq!(outlined.collect::<Vec<_>>(), [0, 1, 2]);
    });
}

#[test]
fn a_shared_map_marks_the_points_and_entries_of_every_scenario() {
    use crate::model::{AcrossScenarios, ScenarioRole};
    let mut shared = crate::model::Scenario::sample("marengo");
    let texts = |scenario: &crate::model::Scenario, sign: Sign| -> Vec<String> {
        let marks = with_context(scenario, "period", |context| {
            marks::list(scenario, crate::draw::map::land(context).unwrap().1)
        })
        .0;
        marks.into_iter().filter(|mark| mark.sign == sign).map(|mark| mark.text).collect()
    };
    let (usual, mut other, mut across) = (texts(&shared, Sign::Entry), shared.clone(), AcrossScenarios::default());
    (other.objectives[0].points, other.objectives[1].points) = (10, 1000);
    let starter = other.roster.units.iter_mut().find(|unit| unit.arrives.is_none()).unwrap();
    (starter.hex, starter.arrives) = (Some(crate::base::Hex { col: 0, row: 0 }), Some(2));
    [&shared, &other].into_iter().for_each(|scenario| across.add(scenario));
    let third = shared.objectives[2].points.to_string();
    shared.role = ScenarioRole::Shared(across);
    assert_eq!(texts(&shared, Sign::Points)[..3], ["5/10", "?", third.as_str()]);
    assert_eq!(texts(&shared, Sign::Entry), [vec!["T2".to_owned()], usual].concat());
}

#[test]
fn an_entry_has_its_turn_where_the_scenarios_agree_and_else_the_key_points_to_the_card() {
    use crate::model::{AcrossScenarios, ScenarioRole};
    let entering = |first_turn: u32, turns: &[u32]| {
        let unit = |turn: &u32| format!("{{ name = 'U{turn}', hex = '0101', arrives = {turn} }}");
        let units = turns.iter().map(unit).collect::<Vec<_>>().join(", ");
        let map = "map = { grid = '...', legend = { '.' = 'clear' } }";
        let mut scenario = Scenario::inline(&format!("system = 'none'\nturns.count = 9\nunit = [{units}]\n{map}"), "");
        scenario.schedule.unplayed.0 = first_turn - 1;
        scenario
    };
    for (other, expected) in [
        (entering(1, &[2]), "T2"),
        (entering(1, &[2, 4]), "T2+"),
        (entering(5, &[7]), "T2+"),
        (entering(1, &[3]), ""),
        (entering(2, &[3]), ""),
    ] {
        let (mut shared, mut across) = (entering(1, &[2]), AcrossScenarios::default());
        [&shared, &other].into_iter().for_each(|scenario| across.add(scenario));
        shared.roster.units.clear();
        shared.role = ScenarioRole::Shared(across);
        with_context(&shared, "period", |context| {
            let marks = marks::list(&shared, crate::draw::map::land(context).unwrap().1);
            assert_eq!(Vec::from_iter(marks.iter().map(|mark| mark.text.as_str())), [expected]);
            let mut key = String::new();
            crate::draw::map::key(context, 180.0).walk(&mut |item, _, _| {
                if let Item::Text(_, run) = item {
                    key.push_str(&run.text);
                }
            });
            assert_eq!(key.contains("card"), expected.is_empty(), "{key}");
        });
    }
}
