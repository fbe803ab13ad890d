//! What people lay out on a plan: the plots of fields, and the lanes and roofs of towns.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::brush::{Brush, facing, polygon, roughly};
use super::curve::{Chance, drift, right, snap_roughly};
use super::land::{HEX, Land};
use super::region::{Inside, Region, VisibleLand};
use super::room::{Capsule, Occupancy, what};
use crate::canvas::Frame;

/// From one furrow to the next.
const FURROW: f64 = 0.8;

/// The cells of a lattice that lie within `reach` of `centre`, if `place` takes the lattice to the land.
fn cells(place: Affine, centre: Point, reach: f64) -> impl Iterator<Item = (i64, i64)> {
    let square = kurbo::Rect::from_center_size(centre, (2.0 * reach, 2.0 * reach));
    let bounds = place.inverse().transform_rect_bbox(square).expand();
    let all = (bounds.y0 as i64..bounds.y1 as i64)
        .flat_map(move |y| (bounds.x0 as i64..bounds.x1 as i64).map(move |x| (x, y)));
    all.filter(move |&(x, y)| {
        (place * Point::new(x as f64 + 0.5, y as f64 + 0.5)).distance_squared(centre) < reach * reach
    })
}

/// Paints a patchwork over a region, and a little beyond: square blocks, each cut into strips one way or the other.
pub fn plots(frame: &mut Frame, brush: &Brush<'_>, land: &Land, region: &Region<'_>, room: &Occupancy) {
    let Some(plots) = &region.look.plots else { return };
    let (seed, size) = (land.seed + 50 + region.terrain as u64, plots.size * (0.5 / brush.scale).max(1.0));
    let place = Affine::rotate(0.2 + region.terrain as f64) * Affine::scale(size);
    let bent = |x: i64, y: i64| {
        let (at, mut chance) = (place * Point::new(x as f64, y as f64), Chance::at(seed, x, y));
        snap_roughly(
            at + drift(seed, at, 7.0 * size) * (0.55 * size)
                + Vec2::new(chance.signed(), chance.signed()) * (0.11 * size),
        )
    };
    let reach = 0.6 * HEX + 1.2 * size;
    let blocks: BTreeSet<_> = region.hexes.iter().flat_map(|&hex| cells(place, land.centre(hex), reach)).collect();
    let (mut tints, mut dykes) = (vec![BezPath::new(); plots.colors.len()], BezPath::new());
    let mut furrows = BezPath::new();
    for (x, y) in blocks {
        let mut corners = [bent(x, y + 1), bent(x, y), bent(x + 1, y), bent(x + 1, y + 1)];
        let middle = corners[0].midpoint(corners[2]);
        let ours = |corner: &Point| land.terrain(land.hex_at(middle.lerp(*corner, 1.7))) == Some(region.terrain);
        if !corners.iter().chain([&middle]).any(ours) {
            continue;
        }
        dykes.move_to(corners[0]);
        corners[1..3].iter().for_each(|&corner| dykes.line_to(corner));
        let mut chance = Chance::at(seed + 1, x, y);
        corners.rotate_left(chance.pick(2));
        let strips = 2 + chance.pick(5) / 3;
        let mut last = [corners[0], corners[3]];
        for strip in 1..=strips {
            let share = if strip == strips { 1.0 } else { (strip as f64 + 0.25 * chance.signed()) / strips as f64 };
            let cut = [corners[0].lerp(corners[1], share), corners[3].lerp(corners[2], share)].map(snap_roughly);
            // Some plots keep the colour of the wash.
            if let Some(tint) = tints.get_mut(chance.pick(plots.colors.len() + 2)) {
                tint.extend(polygon([last[0], cut[0], cut[1], last[1]]));
            }
            if plots.furrows.is_some() && chance.unit() < 0.7 {
                let count = (last[0].distance(cut[0]) * (1.0 / FURROW).min(2.0 * brush.scale)).round();
                for share in (1..count as usize).map(|furrow| furrow as f64 / count) {
                    let (from, to) = (last[0].lerp(cut[0], share), last[1].lerp(cut[1], share));
                    let furrow = Capsule { from: from.lerp(to, 0.07), to: from.lerp(to, 0.93), radius: 0.1 };
                    if room.is_free(&furrow, what::NUMBER | what::NAME) {
                        furrows.move_to(snap_roughly(furrow.from));
                        furrows.line_to(snap_roughly(furrow.to));
                    }
                }
            }
            if strip < strips {
                dykes.move_to(cut[0]);
                dykes.line_to(cut[1]);
            }
            last = cut;
        }
    }
    for (tint, &color) in tints.into_iter().zip(&plots.colors).filter(|(tint, _)| !tint.is_empty()) {
        frame.fill(tint, color);
    }
    if let Some(color) = plots.furrows.filter(|_| !furrows.is_empty()) {
        frame.stroke(furrows, brush.pen(color, 0.15));
    }
    if let Some((color, width)) = plots.line {
        let pen = brush.pen(color, width);
        frame.stroke(dykes, crate::canvas::Pen::new(pen.color, pen.width));
    }
}

/// From the blocks of a town to the land. A block holds two rows of three roofs.
fn blocks(plan: (Point, Vec2), roof: f64) -> Affine {
    facing(plan.0, plan.1) * Affine::scale_non_uniform(3.5 * roof, 2.0 * roof)
}

/// Paints a town's lanes, and a little beyond.
pub fn lanes(frame: &mut Frame, brush: &Brush<'_>, land: &Land, region: &Region<'_>) {
    let Some(streets) = &region.look.streets else { return };
    let mut lanes = BezPath::new();
    for (hex, &plan) in region.hexes.iter().filter_map(|hex| Some((*hex, land.plans.get(hex)?))) {
        let place = blocks(plan, streets.size);
        let ours = |point: Point| {
            let holder = land.hex_at(point);
            holder == hex || land.plans.get(&holder) != Some(&plan)
        };
        for (x, y) in cells(place, land.centre(hex), 0.85 * HEX) {
            let [left, corner, low] =
                [(1, 0), (0, 0), (0, 1)].map(|(dx, dy)| place * Point::new((x + dx) as f64, (y + dy) as f64));
            if ours(left.midpoint(low)) {
                lanes.move_to(left);
                lanes.line_to(corner);
                lanes.line_to(low);
            }
        }
    }
    if !lanes.is_empty() {
        frame.stroke(lanes, brush.pen(streets.color, 0.26 * streets.size));
    }
}

/// Paints roofs: along the roads through a town, and then along its lanes.
pub fn roofs(
    frame: &mut Frame,
    brush: &Brush<'_>,
    ground: &VisibleLand<'_>,
    region: &Region<'_>,
    room: &mut Occupancy,
) {
    let (land, Some(streets)) = (ground.land, &region.look.streets) else { return };
    let size = streets.size;
    let glyphs: Vec<_> = streets.glyphs.iter().map(|glyph| brush.glyph(glyph, 0.86 * size, streets.color)).collect();
    let mut build = |at: Point, heading: Vec2, share: f64| {
        let (hex, mut chance) = (land.hex_at(at), Chance::near(land.seed, at));
        let body = Capsule::about(at, heading * (0.16 * size), 0.31 * size);
        let ours = land.terrain(hex) == Some(region.terrain) && land.is_playable(hex);
        if ours
            && chance.unit() < share
            && Inside::new(land, hex).depth(at) > 0.2 * size
            && room.is_free(&body, what::SOLID)
            && room.is_free(&Capsule::disc(at, 0.7 * size), what::BUILT)
        {
            room.take(body, what::ROOF);
            let place = roughly(at, heading.atan2() + 0.05 * chance.signed(), 1.0 + 0.14 * chance.unit());
            frame.symbol(place, &glyphs[chance.pick(glyphs.len())]);
        }
    };
    for road in ground.roads.iter().filter(|road| !road.look.strokes.is_empty()) {
        for (at, heading) in road.course.stations(1.06 * size) {
            let aside = right(heading) * (road.look.reach() + 0.42 * size);
            build(at + aside, heading, 1.0);
            build(at - aside, heading, 1.0);
        }
    }
    for (hex, &plan) in region.hexes.iter().filter_map(|hex| Some((*hex, land.plans.get(hex)?))) {
        let (place, inside) = (blocks(plan, size), Inside::new(land, hex));
        for (x, y) in cells(place, land.centre(hex), 0.6 * HEX + 2.0 * size) {
            for (along, across) in [0.21, 0.5, 0.79].into_iter().flat_map(|along| [(along, 0.29), (along, 0.71)]) {
                let at = place * Point::new(x as f64 + along, y as f64 + across);
                if inside.holds(at) {
                    build(at, plan.1, 0.88);
                }
            }
        }
    }
}
