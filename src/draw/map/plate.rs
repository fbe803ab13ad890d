//! Composes one window on the land at one scale: first what goes where, then the paint.

use std::collections::HashSet;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Shape, Vec2};

use super::brush::Brush;
use super::curve::{Course, unit};
use super::ground::Ground;
use super::label::Setter;
use super::land::{HEX, Land, Placed};
use super::marks::{self, Mark};
use super::room::{Capsule, Room, what};
use super::{edges, names, numbers, region, scatter};
use crate::base::{Color, Diagnostic, Hex, Level};
use crate::canvas::{Frame, Pen};
use crate::draw::piece;
use crate::model::{Board, SideId};
use crate::parts::MapPart;

/// A window on the map, with all but the colours of its objectives settled.
pub struct Plate {
    /// What it shows of the land.
    pub window: Rect,
    /// What lies under the lines round objectives.
    flat: Arc<Frame>,
    outlines: Vec<(usize, Course)>,
    /// What stands over them.
    raised: Arc<Frame>,
    marks: Vec<Mark>,
    growth: f64,
}

impl Plate {
    /// Draws a window on the scenario's board. Only the sheet has a `part`, and reports names that find no room.
    pub fn new(brush: &Brush<'_>, board: &Board, land: &Land, window: Rect, part: Option<&MapPart>) -> Self {
        let (scenario, plain) = (brush.studio.scenario, MapPart::default());
        let (is_sheet, part) = (part.is_some(), part.unwrap_or(&plain));
        let near = window.inflate(0.6 * HEX, 0.6 * HEX);
        let shown = |&hex: &Hex| land.is_playable(hex) && near.contains(land.centre(hex));
        let hexes: Vec<Hex> = land.patch(window, 0).hexes().filter(shown).collect();
        let painting =
            board.painting.as_ref().and_then(|(file, span)| piece::art(brush.studio, file, Color::BLACK, Some(span)));

        let (ground, mut room) = (Ground::new(land, window, |_| true), Room::new(near));
        ground.occupy(&mut room);
        let stamps = stamps(land, near, &mut room);
        let arrows = flow(brush, land, &part.flow, &mut room);
        let growth = marks::growth(brush);
        let mut marks = if growth.is_some() { marks::list(scenario, land) } else { Vec::new() };
        marks::place(&mut marks, land, growth.unwrap_or(1.0), window, &mut room);
        let outlines = marks::outlines(scenario, land, window);
        outlines.iter().for_each(|(_, outline)| room.take_line(outline, |_| 0.3, what::WALL));
        let prized: HashSet<&Hex> = scenario.objectives.iter().flat_map(|objective| &objective.hexes).collect();
        for &hex in hexes.iter().filter(|hex| land.plans.contains_key(hex) || prized.contains(hex)) {
            room.take(Capsule::disc(land.centre(hex), 0.3 * HEX), what::SIGHT);
        }
        let mut numbers = numbers::place(brush, land, &hexes, window, &mut room);
        let (mut labels, mut setter) = (
            Vec::new(),
            Setter { brush, land: painting.is_none().then_some(land), room: &mut room, window: window.inset(-0.2) },
        );
        for name in names::gather(brush, board, &ground, &part.sections, window).iter().filter(|_| growth.is_some()) {
            match setter.set(name) {
                Some(label) => labels.extend(label.items),
                None if is_sheet => {
                    let warning =
                        Diagnostic::usage(format!("there is no room on the map for the name `{}`", name.text));
                    let hint = "give it a `[[map.label]]` with a smaller `size`, another `hex`, or `hidden = true`";
                    brush.studio.log.push(warning.at(name.span).with_level(Level::Warning).with_hint(hint));
                }
                None => {}
            }
        }
        numbers::make_way(&mut numbers, land, window, &mut room);

        let (mut flat, mut frame) = (Frame::new(window.size()), Frame::new(window.size()));
        flat.fill(window, brush.style.ground);
        if let Some(art) = &painting {
            let size = land.grid.size() * HEX;
            flat.symbol(Affine::scale_non_uniform(size.width / art.size.width, size.height / art.size.height), art);
            numbers::grid(&mut flat, brush, land, &hexes, true);
        } else {
            ground.paint(&mut flat, brush, &room, brush.scale >= scatter::LEAST_SCALE);
            raise(&mut frame, brush, &ground, &mut room, &hexes, &stamps);
        }
        rim(&mut frame, brush, land, window, &room, painting.is_some());
        arrows.iter().for_each(|arrow| brush.stamp(&mut frame, arrow));
        for divider in part.dividers.iter().flat_map(|sides| edges::straight(land, sides)) {
            frame.stroke(divider.path(), Pen::new(brush.style.accent, 0.5).dashed(&[1.5, 0.9]));
        }
        numbers::paint(&mut frame, brush, &numbers, painting.is_some());
        frame.items.extend(labels);
        let [flat, raised] = [flat, frame].map(|frame| Arc::new(frame.clipped(window)));
        Self { window, flat, outlines, raised, marks, growth: growth.unwrap_or(1.0) }
    }

    /// The window at the brush's scale. `holders` has each objective's holder, or is empty for those at the start.
    pub fn frame(&self, brush: &Brush<'_>, holders: &[Option<SideId>]) -> Frame {
        let objectives = &brush.studio.scenario.objectives;
        let holder = |index: usize| holders.get(index).copied().unwrap_or(objectives[index].holder);
        let (mut drawn, mut outlines) = (Frame::default(), Frame::default());
        drawn.symbol(Affine::IDENTITY, &self.flat);
        for (index, outline) in &self.outlines {
            marks::paint_outline(&mut outlines, brush, outline, holder(*index));
        }
        drawn.items.extend(outlines.clipped(self.window).items);
        drawn.symbol(Affine::IDENTITY, &self.raised);
        for mark in &self.marks {
            marks::paint(&mut drawn, brush, mark, mark.objective.map_or(mark.side, holder), self.growth);
        }
        let mut frame = Frame::new(self.window.size());
        frame.place((-self.window.x0, -self.window.y0), drawn);
        frame.scaled(brush.scale)
    }
}

/// Paints what stands on the washes: trees and roofs, the grid between `hexes`, roads and walls, bridges and landmarks.
pub fn raise(
    frame: &mut Frame,
    brush: &Brush<'_>,
    ground: &Ground<'_>,
    room: &mut Room,
    hexes: &[Hex],
    stamps: &[Placed],
) {
    if brush.scale >= scatter::LEAST_SCALE {
        scatter::textures(frame, brush, ground, room);
    }
    numbers::grid(frame, brush, ground.land, hexes, false);
    ground.paint_ways(frame, brush, room);
    stamps.iter().for_each(|stamp| brush.stamp(frame, stamp));
}

/// The bridges and landmarks in `near`. A landmark steps off the road, and aside for another.
pub fn stamps(land: &Land, near: Rect, room: &mut Room) -> Vec<Placed> {
    let mut stamps: Vec<Placed> = land.crossings.iter().filter(|placed| near.contains(placed.at)).cloned().collect();
    let long = |placed: &Placed| {
        Capsule::about(placed.at, placed.heading * (0.3 * placed.stamp.size), 0.22 * placed.stamp.size)
    };
    for crossing in &stamps {
        room.take(long(crossing), what::BUILT);
    }
    for landmark in land.landmarks.iter().filter(|placed| near.contains(placed.at)) {
        let (mut placed, radius) = (landmark.clone(), 0.42 * landmark.stamp.size);
        if !placed.stamp.align {
            let ring = |far: f64| {
                [180.0, 0.0, 225.0, -45.0, 135.0, 45.0, -90.0, 90.0]
                    .map(|angle: f64| Vec2::from_angle(angle.to_radians()) * far)
            };
            let furthest = (HEX / 2.0 - radius).max(0.0);
            let mut steps = [Vec2::ZERO].into_iter().chain(ring(0.5 * furthest)).chain(ring(furthest));
            let free = |by: &Vec2| room.is_free(&Capsule::disc(landmark.at + *by, 0.85 * radius), what::SOLID);
            placed.at += steps.find(free).unwrap_or(Vec2::ZERO);
        }
        room.take(if placed.stamp.align { long(&placed) } else { Capsule::disc(placed.at, radius) }, what::BUILT);
        stamps.push(placed);
    }
    stamps
}

/// An arrow in each hex that flows, clear of whatever stands there.
fn flow(brush: &Brush<'_>, land: &Land, flow: &[(Hex, Hex)], room: &mut Room) -> Vec<Placed> {
    let stamp = &brush.style.flow;
    let mut arrow = |&(from, to): &(Hex, Hex)| {
        let (centre, heading) = (land.centre(from), unit(land.centre(to) - land.centre(from)));
        let body = |at| Capsule::about(at, heading * (0.36 * stamp.size), 0.16 * stamp.size);
        let mut places = [0.0, 4.0, 5.5, -4.0].into_iter().map(|down| centre + Vec2::new(0.0, down));
        let at = places.find(|&at| room.is_free(&body(at), what::SOLID)).unwrap_or(centre + Vec2::new(0.0, 5.5));
        room.take(body(at), what::MARK);
        Placed { stamp: stamp.clone(), at, heading }
    };
    flow.iter().map(&mut arrow).collect()
}

/// Fades the land that is off the board, and draws the board's edge.
fn rim(frame: &mut Frame, brush: &Brush<'_>, land: &Land, window: Rect, room: &Room, painted: bool) {
    let patch = land.patch(window, 1);
    if patch.hexes().all(|hex| land.is_playable(hex)) {
        return;
    }
    let mut edge = BezPath::new();
    region::angular(land, &patch, |hex| land.is_playable(hex)).iter().for_each(|ring| ring.trace(&mut edge));
    let mut outside = window.inflate(6.0 * HEX, 6.0 * HEX).to_path(0.1).reverse_subpaths();
    outside.extend(edge.iter());
    let (pale, mut beyond) = (brush.faded(), Frame::default());
    beyond.fill(window, pale.color(brush.style.ground));
    if !painted {
        let off = |hex: Hex| !land.is_playable(hex);
        let near: Vec<bool> = patch.hexes().map(|hex| off(hex) || land.neighbours(hex).any(off)).collect();
        let ground = Ground::new(land, window, |hex| patch.index(hex).is_some_and(|index| near[index]));
        ground.paint(&mut beyond, &pale, room, false);
        ground.paint_ways(&mut beyond, &pale, room);
    }
    frame.items.extend(beyond.clipped(outside).items);
    let color = brush.style.ground.mix(brush.style.grid_color, (2.0 * brush.style.grid_strength).min(1.0));
    frame.stroke(edge, brush.pen(color, 1.6 * brush.style.grid_width / brush.scale.max(1.0)));
}
