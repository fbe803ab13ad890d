//! Paints the flat parts of the land: washes, fields, water and roads.

use kurbo::{BezPath, Circle, Point, Rect, Shape};

use super::brush::{Brush, broken};
use super::curve::{Course, snap_roughly};
use super::land::{HEX, Land, Patch, Way};
use super::region::{self, Region, VisibleLand};
use super::room::{Occupancy, what};
use super::{fields, scatter, zones};
use crate::base::{Dir, Hex, Hexside};
use crate::canvas::Frame;
use crate::model::theme::map::{Stroke, TerrainLook, Wash};

impl<'a> VisibleLand<'a> {
    /// What lies in or near `window`, in the hexes that pass a test.
    pub fn new(land: &'a Land, window: Rect, keep: impl Fn(Hex) -> bool) -> Self {
        let (patch, near) = (land.patch(window, 1), window.inflate(HEX / 2.0, HEX / 2.0));
        let mut hexes = vec![Vec::new(); land.terrains.len()];
        for hex in patch.hexes().filter(|&hex| keep(hex)) {
            land.terrain(hex).into_iter().for_each(|terrain| hexes[terrain].push(hex));
        }
        let regions = hexes.into_iter().enumerate().filter(|(_, hexes)| !hexes.is_empty()).map(|(terrain, hexes)| {
            let look = &*land.terrains[terrain].1;
            Region { terrain, look, hexes, outlines: outlines(land, &patch, terrain, &keep) }
        });
        let shown = |point: Point| near.contains(point) && keep(land.hex_at(point));
        let cut = |ways: &[Way]| ways.iter().flat_map(|way| way.stretches(shown)).collect();
        let close = |point: Point| near.inflate(HEX, HEX).contains(point) && keep(land.hex_at(point));
        let walls = land.walls.iter().flat_map(|way| way.stretches(close)).collect();
        // Where two share a course, the wider hides the narrower.
        let [mut roads, mut waters]: [Vec<Way>; 2] = [cut(&land.roads), cut(&land.waters)];
        [&mut roads, &mut waters].into_iter().for_each(|ways| ways.sort_by(|a, b| a.reach(0).total_cmp(&b.reach(0))));
        Self { window, land, regions: regions.collect(), roads, waters, walls }
    }

    /// Notes the room that roads, rivers, shores and walls take.
    pub fn occupy(&self, room: &mut Occupancy) {
        for (ways, what) in [(&self.roads, what::ROAD), (&self.waters, what::WATER), (&self.walls, what::WALL)] {
            for way in ways.iter().filter(|way| !way.look.strokes.is_empty()) {
                room.take_line(&way.course, |index| way.reach(index), what);
            }
        }
        let shores = self.regions.iter().filter(|region| region.look.wet).filter_map(|region| region.outlines.first());
        shores.flatten().for_each(|shore| room.take_line(shore, |_| 0.1, what::WATER));
        for region in self.regions.iter().filter(|region| region.look.angular) {
            for stroke in region.look.strokes.iter().filter(|stroke| stroke.glyph.is_none()) {
                for outline in &region.outlines[stroke.depth as usize] {
                    room.take_line(&outline.offset(|_, _| stroke.inset), |_| stroke.width / 2.0, what::WALL);
                }
            }
        }
    }

    /// Paints the terrains and the water. Without `detail`, it leaves out stains, fields and ticks.
    pub fn paint(&self, frame: &mut Frame, brush: &Brush<'_>, room: &Occupancy, detail: bool) {
        let of = |wanted: fn(&TerrainLook) -> bool| self.regions.iter().filter(move |region| wanted(region.look));
        let wash = |frame: &mut Frame, region: &Region<'_>, wanted: fn(f64) -> bool| {
            for wash in region.look.washes.iter().filter(|wash| wanted(if wash.depth > 0 { 1.0 } else { wash.inset })) {
                self.wash(frame, brush, room, region, wash);
            }
        };
        let finish = |frame: &mut Frame, region: &Region<'_>| {
            if detail {
                self.stain(frame, brush, room, region);
            }
            let avoid = what::ROAD | what::MARK | if region.look.angular { 0 } else { what::NUMBER };
            for stroke in region.look.strokes.iter().filter(|stroke| detail || stroke.ticks.is_none()) {
                let outlines: Vec<&Course> = region.outlines[stroke.depth as usize].iter().collect();
                brush.stroke(frame, &outlines, stroke, room, avoid);
            }
        };
        // Open ground, and the washes that spread over it, lie under every other terrain.
        of(|look| look.washes.is_empty()).for_each(|region| finish(frame, region));
        zones::wash(frame, brush, self.land, self.window);
        of(|look| !look.wet).for_each(|region| wash(frame, region, |inset| inset < 0.0));
        for region in of(|look| !look.wet && !look.angular && !look.washes.is_empty()) {
            wash(frame, region, |inset| inset >= 0.0);
            finish(frame, region);
        }
        // Banks and shores go down before any water, so that none crosses a river's mouth.
        rivers(frame, brush, room, &self.waters, true, |stroke| stroke.width > 0.0);
        of(|look| look.wet).for_each(|region| wash(frame, region, |inset| inset < 0.0));
        rivers(frame, brush, room, &self.waters, true, |stroke| stroke.width == 0.0);
        of(|look| look.wet).for_each(|region| wash(frame, region, |inset| inset == 0.0));
        rivers(frame, brush, room, &self.waters, true, |stroke| stroke.width < 0.0);
        // A castle's walls stand in the river that washes them.
        for region in of(|look| look.wet || look.angular && !look.washes.is_empty()) {
            // Water of one tint must be laid again over the shallows that run under it.
            let name = &self.land.terrains[region.terrain].0;
            let plain = region.look.wet && region.look.washes.iter().all(|wash| wash.inset <= 0.0 && wash.depth == 0);
            if plain && of(|look| look.wet).any(|other| other.look.under.contains(name)) {
                wash(frame, region, |inset| inset == 0.0);
            }
            wash(frame, region, if region.look.wet { |inset| inset > 0.0 } else { |inset| inset >= 0.0 });
            finish(frame, region);
        }
        // A river keeps its banks through shallows. Its water is laid further, to open each junction again.
        rivers(frame, brush, room, &self.channels(0.33), false, |stroke| stroke.width > 0.0);
        rivers(frame, brush, room, &self.channels(0.45), false, |stroke| stroke.width <= 0.0);
    }

    /// The edges of one of a region's washes, and the shape inside them.
    pub fn wash_shape(&self, region: &Region<'_>, wash: &Wash) -> (Vec<Course>, BezPath) {
        // Washes of one roughness wander together, so a thin dark edge keeps its width.
        let (seed, mut path) = (self.land.seed + (wash.rough * 1000.0) as u64, BezPath::new());
        // Only the outline itself is looked at closely: the other washes are faint.
        let tolerance = if (0.0..0.5).contains(&wash.inset) && wash.depth == 0 { 0.04 } else { 0.2 };
        let inset = |outline| region::inset(outline, wash.inset, wash.rough, seed);
        let edges: Vec<Course> = region.outlines[wash.depth as usize].iter().map(inset).collect();
        for edge in &edges {
            match (wash.rough > 0.0, tolerance > 0.1) {
                (true, true) => edge.thinned(tolerance).moved(|_, at| snap_roughly(at)).trace_straight(&mut path),
                (true, false) => edge.thinned(tolerance).trace_straight(&mut path),
                (false, _) => edge.trace(&mut path),
            }
        }
        (edges, path)
    }

    fn wash(&self, frame: &mut Frame, brush: &Brush<'_>, room: &Occupancy, region: &Region<'_>, wash: &Wash) {
        let (edges, shape) = self.wash_shape(region, wash);
        if edges.is_empty() {
            return;
        }
        frame.fill(shape, brush.color(wash.color));
        if let Some((color, width)) = wash.line {
            frame
                .stroke(edges.iter().flat_map(|edge| broken(edge, room)).collect::<BezPath>(), brush.pen(color, width));
        }
    }

    /// Paints what lies in a region's innermost wash: stains, fields and lanes.
    fn stain(&self, frame: &mut Frame, brush: &Brush<'_>, room: &Occupancy, region: &Region<'_>) {
        let mut stains = Frame::default();
        scatter::stains(&mut stains, brush, self.land, region);
        fields::plots(&mut stains, brush, self.land, region, room);
        fields::lanes(&mut stains, brush, self.land, region);
        match region.look.washes.iter().rfind(|wash| wash.depth == 0) {
            Some(wash) if !stains.items.is_empty() => stains = stains.clipped(self.wash_shape(region, wash).1),
            _ => {}
        }
        frame.items.extend(stains.items);
    }

    /// The stretches of rivers within `reach` hex widths of the middle of a channel.
    fn channels(&self, reach: f64) -> Vec<Way> {
        let land = self.land;
        let near = |point: Point| {
            let hex = land.hex_at(point);
            let sides = land.neighbours(hex).flat_map(|hex| Dir::ALL.map(|dir| Hexside { hex, dir }));
            sides
                .filter(|side| land.channels.contains(side))
                .any(|side| land.middle(side).distance(point) < reach * HEX)
        };
        self.waters.iter().filter(|_| !land.channels.is_empty()).flat_map(|way| way.stretches(near)).collect()
    }

    /// Paints walls, which open for roads.
    pub fn paint_walls(&self, frame: &mut Frame, brush: &Brush<'_>, room: &Occupancy) {
        for (way, stroke) in layers(&self.walls) {
            brush.stroke(frame, &[&way.course], stroke, room, what::ROAD);
        }
    }

    /// Paints roads and railways.
    pub fn paint_roads(&self, frame: &mut Frame, brush: &Brush<'_>, room: &Occupancy) {
        for (way, stroke) in layers(&self.roads) {
            brush.stroke(frame, &[&way.course], stroke, room, what::WATER | what::BUILT | what::WALL | what::FRAME);
        }
    }
}

/// Paints some strokes of `waters`, with round ends if they are `capped`.
fn rivers(
    frame: &mut Frame,
    brush: &Brush<'_>,
    room: &Occupancy,
    waters: &[Way],
    capped: bool,
    wanted: impl Fn(&Stroke) -> bool,
) {
    for (way, stroke) in layers(waters).filter(|(_, stroke)| wanted(stroke)) {
        if !stroke.dash.is_empty() || stroke.ticks.is_some() || stroke.glyph.is_some() {
            brush.stroke(frame, &[&way.course], &Stroke { width: stroke.width.abs(), ..stroke.clone() }, room, 0);
            continue;
        }
        let bank =
            if stroke.width > 0.0 { brush.pen(stroke.color, stroke.width / 2.0).width * 2.0 } else { stroke.width };
        let width = |index: usize| (way.widths[index] + bank).max(0.0);
        let mut shape = way.course.band(width).thinned(0.015).path();
        for end in [0, way.widths.len() - 1].into_iter().filter(|_| capped) {
            shape.extend(Circle::new(way.course.points[end], width(end) / 2.0).path_elements(0.02));
        }
        frame.fill(shape, brush.color(stroke.color));
    }
}

/// Every stroke of every way, with the top strokes of all last, so that they run together at junctions.
fn layers(ways: &[Way]) -> impl Iterator<Item = (&Way, &Stroke)> {
    let most = ways.iter().map(|way| way.look.strokes.len()).max().unwrap_or(0);
    (0..most)
        .rev()
        .flat_map(move |below| ways.iter().filter_map(move |way| Some((way, way.look.strokes.iter().nth_back(below)?))))
}

fn outlines(land: &Land, patch: &Patch, terrain: usize, keep: &impl Fn(Hex) -> bool) -> Vec<Vec<Course>> {
    let look = &land.terrains[terrain].1;
    let depths = look.washes.iter().map(|wash| wash.depth).chain(look.strokes.iter().map(|stroke| stroke.depth));
    let Some(deepest) = depths.max() else { return Vec::new() };
    let covered: Vec<bool> = land.terrains.iter().map(|(name, _)| look.under.contains(name)).collect();
    let member = |hex: Hex| land.terrain(hex).is_some_and(|other| other == terrain || covered[other]);
    let ringed = |hex: Hex| land.neighbours(hex).all(member);
    let outline = |depth: u32| {
        let deep = |hex: Hex| (depth < 1 || ringed(hex)) && (depth < 2 || land.neighbours(hex).all(ringed));
        let inside = |hex: Hex| member(hex) && keep(hex) && deep(hex);
        if look.angular { region::angular(land, patch, inside) } else { region::soft(land, patch, inside) }
    };
    (0..=deepest).map(outline).collect()
}
