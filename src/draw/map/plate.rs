//! Composes one window on the land at one scale: first what goes where, then the paint.

use std::sync::{Arc, Mutex, PoisonError};

use kurbo::{Affine, BezPath, Line, Rect, Shape, Vec2};

use super::brush::Brush;
use super::cache::{CaptionScene, Captions, Plate};
use super::curve::{Course, right, unit};
use super::land::{HEX, Land, PlacedStamp};
use super::region::{self, VisibleLand};
use super::room::{Capsule, Occupancy, what};
use super::{edges, marks, numbers, scatter, strips, zones};
use crate::base::{Color, Diagnostic, Hex};
use crate::canvas::{Frame, Pen};
use crate::draw::piece;
use crate::model::theme::map::GlyphStamp;
use crate::model::{Board, SideId};
use crate::parts::MapPart;

impl Plate {
    /// Draws a window on the scenario's board, with captions in the part of it that is `legible`.
    /// Names and marks keep off `folds`, each by its reach.
    pub fn new(
        brush: &Brush<'_>,
        board: &Board,
        land: &Land,
        [window, legible]: [Rect; 2],
        part: &MapPart,
        folds: &[(Line, f64)],
    ) -> Self {
        let near = window.inflate(0.6 * HEX, 0.6 * HEX);
        let (ground, mut room) = (VisibleLand::new(land, window, |_| true), Occupancy::new(near));
        let painting =
            board.painting.as_ref().and_then(|(file, span)| piece::art(brush.context, file, Color::BLACK, Some(span)));
        let shown = |&hex: &Hex| land.is_playable(hex) && near.contains(land.centre(hex));
        let scene = CaptionScene {
            window: legible,
            hexes: land.patch(window, 0).hexes().filter(shown).collect(),
            ways: [&ground.waters[..], &ground.roads, &ground.walls].concat(),
            sections: part.sections.clone(),
            painted: painting.is_some(),
        };

        ground.occupy(&mut room);
        let stamps = stamps(land, near, &mut room);
        let arrows = flow(brush, land, &part.flow, &mut room);
        let outlines = marks::outlines(brush.context.scenario, land, window);
        let dividers: Vec<Course> = part.dividers.iter().flat_map(|sides| edges::straight(land, sides)).collect();
        outlines.iter().for_each(|(_, line)| room.take_line(line, |_| 0.4, what::FRAME));
        dividers.iter().for_each(|line| room.take_line(line, |_| 0.3, what::WALL));
        let edge = region::angular(land, &land.patch(window, 1), |hex| land.is_playable(hex));
        edge.iter().for_each(|ring| room.take_line(ring, |_| 0.1, what::SIGHT));
        for (fold, reach) in folds {
            let steps = (fold.length() / HEX).ceil().max(1.0);
            let points = (0..=steps as usize).map(|step| fold.p0.lerp(fold.p1, step as f64 / steps));
            room.take_line(&Course::open(points.collect()), |_| *reach, what::FOLD);
        }
        let bare = room.clone();
        let captions = Captions::new(brush, land, &scene, &mut room);

        let (mut flat, mut raised) = (Frame::new(window.size()), Frame::new(window.size()));
        flat.fill(window, brush.style.ground);
        if let Some(art) = &painting {
            let size = land.grid.size() * HEX;
            flat.symbol(Affine::scale_non_uniform(size.width / art.size.width, size.height / art.size.height), art);
            numbers::grid(&mut flat, brush, land, &scene.hexes, &room, true);
        } else {
            ground.paint(&mut flat, brush, &room, brush.scale >= scatter::LEAST_SCALE);
            raise(&mut raised, brush, &ground, &mut room, &scene.hexes, &stamps);
        }
        rim(&mut raised, brush, land, window, &edge, &room, scene.painted);
        zones::outline(&mut raised, brush, land, window, &room);
        arrows.iter().for_each(|arrow| brush.stamp(&mut raised, arrow));
        for divider in dividers {
            raised.stroke(divider.path(), Pen::new(brush.style.accent, 0.5).dashed(&[1.5, 0.9]));
        }
        let [flat, raised] = [flat, raised]
            .map(|frame| Arc::new(Frame { items: strips::divided(frame.items), ..frame }.clipped(window)));
        Self { window, scene, flat, outlines, raised, bare, captions, moved: Mutex::default() }
    }

    /// Warnings of the names and marks that found no room.
    pub fn crowded(&self) -> &[Diagnostic] {
        &self.captions.crowded
    }

    /// The window at the brush's scale, with no caption where something else will be `covered`.
    /// `holders` has each objective's holder, or is empty for those at the start; with `None` no objective is marked.
    pub fn frame(
        &self,
        brush: &Brush<'_>,
        land: &Land,
        holders: Option<&[Option<SideId>]>,
        covered: &[Capsule],
    ) -> Frame {
        let (objectives, window) = (&brush.context.scenario.objectives, self.window);
        let holder = |index: usize| holders.and_then(|all| all.get(index)).copied().unwrap_or(objectives[index].holder);
        let moved = (!covered.is_empty()).then(|| self.captions_around(brush, land, covered));
        let captions = moved.as_deref().unwrap_or(&self.captions);
        let (mut drawn, mut outlines) = (Frame::default(), Frame::default());
        drawn.symbol(Affine::IDENTITY, &self.flat);
        for (index, outline) in self.outlines.iter().filter(|_| holders.is_some()) {
            marks::paint_outline(&mut outlines, brush, outline, holder(*index));
        }
        drawn.items.extend(outlines.clipped(window).items);
        drawn.symbol(Affine::IDENTITY, &self.raised);
        drawn.symbol(Affine::IDENTITY, &captions.text);
        for mark in captions.marks.iter().filter(|mark| holders.is_some() || mark.objective.is_none()) {
            marks::paint(
                &mut drawn,
                brush,
                mark,
                mark.objective.map_or(mark.side, holder),
                marks::growth(brush).unwrap_or(1.0),
            );
        }
        let mut frame = Frame::new(window.size());
        frame.place((-window.x0, -window.y0), drawn);
        frame.scaled(brush.scale)
    }

    fn captions_around(&self, brush: &Brush<'_>, land: &Land, covered: &[Capsule]) -> Arc<Captions> {
        let mut moved = self.moved.lock().unwrap_or_else(PoisonError::into_inner);
        moved.take_if(|(earlier, _)| earlier != covered);
        let place = || Arc::new(self.captions.around(brush, land, &self.scene, &mut self.bare.clone(), covered));
        Arc::clone(&moved.get_or_insert_with(|| (covered.to_vec(), place())).1)
    }
}

/// Paints what stands on the washes: trees and roofs, the grid between `hexes`, roads and walls, bridges and landmarks.
pub fn raise(
    frame: &mut Frame,
    brush: &Brush<'_>,
    ground: &VisibleLand<'_>,
    room: &mut Occupancy,
    hexes: &[Hex],
    stamps: &[PlacedStamp],
) {
    if brush.scale >= scatter::LEAST_SCALE {
        scatter::textures(frame, brush, ground, room);
    }
    numbers::grid(frame, brush, ground.land, hexes, room, false);
    ground.paint_walls(frame, brush, room);
    stamps.iter().filter(|placed| placed.stamp.under).for_each(|placed| brush.stamp(frame, placed));
    ground.paint_roads(frame, brush, room);
    stamps.iter().filter(|placed| !placed.stamp.under).for_each(|placed| brush.stamp(frame, placed));
}

/// The bridges and landmarks in `near`. A landmark steps off the road, and aside for another.
pub fn stamps(land: &Land, near: Rect, room: &mut Occupancy) -> Vec<PlacedStamp> {
    let mut stamps: Vec<PlacedStamp> =
        land.crossings.iter().filter(|placed| near.contains(placed.at)).cloned().collect();
    let long = |placed: &PlacedStamp| {
        Capsule::about(placed.at, placed.heading * (0.33 * placed.stamp.size), (0.24 * placed.stamp.size).min(2.3))
    };
    for crossing in &stamps {
        room.take(long(crossing), what::BUILT);
    }
    for landmark in land.landmarks.iter().filter(|placed| near.contains(placed.at)) {
        let (mut placed, radius) = (landmark.clone(), 0.42 * landmark.stamp.size);
        if placed.stamp.ring {
            let round = |step: i32| placed.at + Vec2::from_angle(f64::from(15 * step).to_radians()) * radius;
            room.take_line(&Course::open((-3..=15).map(round).collect()), |_| 0.05 * placed.stamp.size, what::WALL);
            stamps.push(placed);
            continue;
        }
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
        room.take(if placed.stamp.align { long(&placed) } else { Capsule::disc(placed.at, 1.3 * radius) }, what::BUILT);
        stamps.push(placed);
    }
    stamps
}

/// An arrow in each hex that flows, clear of whatever stands there.
fn flow(brush: &Brush<'_>, land: &Land, flow: &[(Hex, Hex)], room: &mut Occupancy) -> Vec<PlacedStamp> {
    let stamp = &brush.style.flow;
    let mut arrow = |&(from, to): &(Hex, Hex)| {
        let (centre, heading) = (land.centre(from), unit(land.centre(to) - land.centre(from)));
        let aside = right(heading) * if right(heading).y < 0.0 { -1.0 } else { 1.0 };
        // Along and aside from the centre, and the share of its full size.
        let places =
            [(0.0, 0.0, 1.0), (0.0, 4.7, 1.0), (0.0, -4.7, 1.0), (0.0, 5.4, 0.7), (6.4, 0.0, 0.6), (-6.4, 0.0, 0.6)];
        let bodies = places.map(|(along, out, share): (f64, f64, f64)| {
            let size = share * stamp.size;
            (Capsule::about(centre + heading * along + aside * out, heading * (0.36 * size), 0.12 * size), size)
        });
        let free = |mask: u16| bodies.into_iter().find(|(body, _)| room.is_free(body, mask));
        let (body, size) = free(what::SOLID).or_else(|| free(what::BUILT)).unwrap_or(bodies[1]);
        room.take(body, what::MARK);
        PlacedStamp { stamp: GlyphStamp { size, ..stamp.clone() }, at: body.from.midpoint(body.to), heading }
    };
    flow.iter().map(&mut arrow).collect()
}

/// Fades the land that is off the board, and draws the board's edge.
fn rim(
    frame: &mut Frame,
    brush: &Brush<'_>,
    land: &Land,
    window: Rect,
    rings: &[Course],
    room: &Occupancy,
    painted: bool,
) {
    let patch = land.patch(window, 1);
    if patch.hexes().all(|hex| land.is_playable(hex)) {
        return;
    }
    let mut edge = BezPath::new();
    rings.iter().for_each(|ring| ring.trace(&mut edge));
    let mut outside = window.inflate(6.0 * HEX, 6.0 * HEX).to_path(0.1).reverse_subpaths();
    outside.extend(edge.iter());
    let (pale, mut beyond) = (brush.faded(), Frame::default());
    frame.fill(&outside, pale.color(brush.style.ground));
    if !painted {
        let off = |hex: Hex| !land.is_playable(hex);
        let near: Vec<bool> = patch.hexes().map(|hex| off(hex) || land.neighbours(hex).any(off)).collect();
        let ground = VisibleLand::new(land, window, |hex| patch.index(hex).is_some_and(|index| near[index]));
        ground.paint(&mut beyond, &pale, room, false);
        ground.paint_walls(&mut beyond, &pale, room);
        ground.paint_roads(&mut beyond, &pale, room);
    }
    frame.items.extend(beyond.clipped(&outside).items);
    // A hole inside the board is hatched, or it would pass for a hex. Its ring runs the other way round.
    for hole in rings.iter().map(Course::path).filter(|ring| ring.area() < 0.0) {
        let (bounds, mut hatching) = (hole.bounding_box().intersect(window), BezPath::new());
        let every = 1.4 / brush.scale.min(1.0);
        for step in 0..((bounds.width() + bounds.height()) / every) as usize {
            let x = bounds.x0 + every * step as f64;
            hatching.move_to((x, bounds.y0));
            hatching.line_to((x - bounds.height(), bounds.y1));
        }
        let (mut hatched, tint) =
            (Frame::default(), brush.style.ground.mix(brush.style.grid_color, brush.style.grid_strength));
        hatched.stroke(hatching, brush.pen(tint, brush.style.grid_width));
        frame.items.extend(hatched.clipped(hole).clipped(&outside).items);
    }
    let color = brush.style.ground.mix(brush.style.grid_color, (2.0 * brush.style.grid_strength).min(1.0));
    frame.stroke(edge, brush.pen(color, 1.6 * brush.style.grid_width / brush.scale.max(1.0)));
}
