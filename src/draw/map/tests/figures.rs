//! Views and swatches.

use std::sync::Arc;

use super::lettering::assert_legible;
use super::{THEMES, plain, random, shipped, with_context};
use crate::base::{Color, Hex};
use crate::canvas::{Frame, Item};
use crate::draw::map::{swatch, view};
use crate::model::{Scenario, SideId};
use crate::parts::{Arrow, ArrowKind, HexMark, MapView};

fn count(frame: &Frame) -> usize {
    let mut count = 0;
    frame.walk(&mut |item, _, _| {
        count += if let Item::Shape(shape) = item { shape.path.unpacked().elements().len() } else { 1 }
    });
    count
}

fn first_symbol(frame: &Frame) -> Arc<Frame> {
    let mut symbols = Vec::new();
    frame.walk(&mut |item, _, _| {
        if let Item::Symbol(_, symbol) = item {
            symbols.push(Arc::clone(symbol));
        }
    });
    symbols.swap_remove(0)
}

#[test]
fn a_view_is_legible_at_any_width() {
    let hex = |col, row| Hex { col, row };
    let mark = |col, weight| HexMark { hex: hex(col, 2), color: Color::rgb(200, 0, 0), weight, text: None };
    let arrow = |kind| Arrow { kind, hexes: vec![hex(1, 1), hex(1, 2), hex(1, 2), hex(2, 3)], color: Color::BLACK };
    let arrows = [ArrowKind::Move, ArrowKind::Attack, ArrowKind::Retreat].map(arrow).to_vec();
    let busy =
        MapView { marks: vec![mark(1, None), mark(2, Some(0.5)), mark(3, Some(0.0))], arrows, ..MapView::default() };
    for scenario in shipped() {
        with_context(&scenario, "period", |context| {
            for (area, width) in [
                (None, 170.0),
                (None, 30.0),
                (Some((hex(4, 4), hex(0, 0))), 80.0),
                (Some((hex(2, 2), hex(2, 2))), 80.0),
            ] {
                let frame = view(context, &MapView { area, ..busy.clone() }, width);
                assert!(frame.size.width <= width + 1e-9);
                assert_legible(&frame, &format!("{} {area:?} at {width}", scenario.title));
            }
        });
    }
}

#[test]
fn a_crop_holds_no_more_of_a_large_map_than_of_a_small_one() {
    let crop = MapView { area: Some((Hex { col: 3, row: 3 }, Hex { col: 7, row: 6 })), ..MapView::default() };
    let size =
        |side| with_context(&random::scenario(0, side, side), "period", |context| count(&view(context, &crop, 90.0))).0;
    assert!(size(70) < 4 * size(12));
}

#[test]
fn views_of_one_area_share_their_ground_but_not_their_holders() {
    with_context(&Scenario::sample("alder-ford@1"), "period", |context| {
        let holders = vec![Some(SideId(1)); context.scenario.objectives.len()];
        let (opening, later) = (
            view(context, &MapView::default(), 120.0),
            view(context, &MapView { holders, ..MapView::default() }, 120.0),
        );
        assert!(Arc::ptr_eq(&first_symbol(&opening), &first_symbol(&later)));
        let shows = |frame: &Frame, side: u8| {
            let (color, mut found) = (context.scenario.side(SideId(side)).color, false);
            frame.walk(&mut |item, _, name| {
                let ours = name.is_some_and(|name| name.starts_with("objective"));
                found |= ours && matches!(item, Item::Shape(shape) if shape.fill == Some(color) || shape.stroke.as_ref().is_some_and(|pen| pen.color == color));
            });
            found
        };
        assert!(shows(&opening, 0) && shows(&later, 1) && !shows(&later, 0));
    });
}

#[test]
fn every_look_has_a_swatch_of_its_own() {
    let scenario = plain("");
    let board = scenario.board.as_ref().unwrap();
    let kinds = [&board.terrains, &board.path_kinds, &board.edge_kinds, &board.site_kinds].into_iter().flatten();
    for theme in THEMES {
        with_context(&scenario, theme, |context| {
            let mut seen = std::collections::BTreeMap::new();
            for kind in kinds.clone().filter(|kind| kind.look != "current") {
                let frame = swatch(context, &kind.look, 10.0);
                assert!((frame.size.height - 10.0).abs() < 1e-9);
                assert_legible(&frame, &kind.look);
                assert_eq!(
                    seen.insert(crate::export::svg::document(&frame), &kind.look),
                    None,
                    "{theme}: {}",
                    kind.look
                );
            }
        });
    }
}

#[test]
fn a_detail_that_outlines_a_hex_marks_no_objective() {
    let scenario = Scenario::sample("alder-ford");
    let hex = scenario.objectives[0].hexes[0];
    let area = Some((Hex { col: hex.col - 1, row: hex.row - 1 }, Hex { col: hex.col + 1, row: hex.row + 1 }));
    let has_objective = |marks: Vec<HexMark>| {
        let detail = MapView { area, marks, ..MapView::default() };
        let (frame, mut found) = (with_context(&scenario, "period", |context| view(context, &detail, 80.0)).0, false);
        frame.walk(&mut |_, _, name| found |= name.is_some_and(|name| name.starts_with("objective")));
        found
    };
    assert!(has_objective(Vec::new()));
    assert!(!has_objective(vec![HexMark { hex, color: Color::BLACK, weight: None, text: None }]));
}
