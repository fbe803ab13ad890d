//! Figures of the map: a window on it, with counters, marks and arrows.

use std::collections::{BTreeMap, HashSet};

use kurbo::{BezPath, Circle, Point, Rect, Vec2};

use super::brush::{Brush, centred, polygon};
use super::curve::{Course, right, unit};
use super::land::{HEX, Land};
use super::room::Capsule;
use crate::base::{Color, Dir, Hex, Hexside, Mm};
use crate::canvas::{Cap, Family, Frame, Pen, TextStyle};
use crate::draw::{DrawContext, piece};
use crate::parts::{Arrow, ArrowKind, CounterFace, HexMark, MapView};

/// The widest that a counter is drawn, in hexes: any wider, it would hide the grid and its neighbours.
const WIDEST: f64 = 0.8;
/// The same where arrows must show between neighbours.
const AMONG_ARROWS: f64 = 0.71;

fn widest(view: &MapView) -> f64 {
    if view.arrows.iter().any(|arrow| arrow.kind == ArrowKind::Attack) { AMONG_ARROWS } else { WIDEST }
}

/// What a figure shows of the land.
pub fn window(land: &Land, area: Option<(Hex, Hex)>) -> Rect {
    let Some((first, last)) = area else { return land.bounds() };
    let on_grid =
        |hex: Hex| Hex { col: hex.col.clamp(0, land.grid.cols - 1), row: hex.row.clamp(0, land.grid.rows - 1) };
    let (first, last) = (on_grid(first), on_grid(last));
    let (left, right, top, bottom) =
        (first.col.min(last.col), first.col.max(last.col), first.row.min(last.row), first.row.max(last.row));
    // Two columns and two rows at each end hold the furthest corners, whichever way the grid is staggered.
    let cols = [left, (left + 1).min(right), (right - 1).max(left), right];
    let rows = [top, (top + 1).min(bottom), (bottom - 1).max(top), bottom];
    let hexes = cols.into_iter().flat_map(|col| rows.map(|row| Hex { col, row }));
    let corners = hexes.flat_map(|hex| Dir::ALL.map(|dir| land.ends(Hexside { hex, dir })[0]));
    let start = Rect::from_center_size(land.centre(first), (0.0, 0.0));
    corners.fold(start, |window, corner| window.union_pt(corner)).inflate(1.0, 1.0)
}

/// Draws what a view puts on the map, in millimetres.
pub struct Overlay<'a> {
    brush: Brush<'a>,
    land: &'a Land,
    window: Rect,
    /// Millimetres to a unit of the land.
    scale: f64,
}

impl<'a> Overlay<'a> {
    /// For a window drawn at `scale`.
    pub fn new(context: &'a DrawContext<'a>, land: &'a Land, window: Rect, scale: f64) -> Self {
        Self { brush: Brush::new(context, 1.0), land, window, scale }
    }

    /// Draws it all, and a rule round the figure. `hex` is the width of a hex on the sheet.
    pub fn paint(&self, frame: &mut Frame, view: &MapView, hex: Mm) {
        let (bounds, mut drawn) = (frame.size.to_rect(), Frame::default());
        let marks = || view.marks.iter().filter(|mark| self.shows(mark.hex));
        marks().for_each(|mark| self.disc(&mut drawn, mark));
        self.outlines(&mut drawn, marks().filter(|mark| mark.weight.is_none()));
        // An arrow runs from the edge of one counter to the edge of the next, and under any between.
        let mut heads = Frame::default();
        view.arrows.iter().for_each(|arrow| self.arrow([&mut drawn, &mut heads], arrow, view, hex));
        self.counters(&mut drawn, view, HEX * self.scale / hex.0);
        drawn.items.extend(heads.items);
        for mark in marks() {
            let covered = view.counters.iter().any(|(hex, _)| *hex == mark.hex);
            self.caption(&mut drawn, mark, covered);
        }
        frame.items.extend(drawn.clipped(bounds).items);
        frame.stroke(bounds.inset(-0.1), Pen::new(self.brush.style.ink, 0.2));
    }

    /// The room that a view's counters, arrows and captions take on the land.
    pub fn covers(&self, view: &MapView, hex: Mm) -> Vec<Capsule> {
        let mut covered = Vec::new();
        for (at, face) in view.counters.iter().filter(|(at, _)| self.shows(*at)) {
            let (centre, side) = (self.land.centre(*at), HEX * (face.size.0 / hex.0).min(widest(view)));
            let bar = |down: f64| Capsule::about(centre + (0.0, down * side), Vec2::new(0.34 * side, 0.0), 0.2 * side);
            covered.extend([-0.34, 0.0, 0.34].map(bar));
        }
        for pair in view.arrows.iter().flat_map(|arrow| arrow.hexes.windows(2)) {
            let (from, to) = (self.land.centre(pair[0]), self.land.centre(pair[1]));
            covered.push(Capsule { from: from.lerp(to, 0.1), to: from.lerp(to, 0.9), radius: 0.07 * HEX });
        }
        for mark in view.marks.iter().filter(|mark| mark.weight.is_none() && self.shows(mark.hex)) {
            let sides = Dir::ALL.map(|dir| self.land.ends(Hexside { hex: mark.hex, dir }));
            covered.extend(sides.map(|[from, to]| Capsule { from, to, radius: 0.8 }));
        }
        let captioned = view.marks.iter().filter(|mark| mark.text.is_some()).map(|mark| self.land.centre(mark.hex));
        covered.extend(captioned.map(|at| Capsule { from: at, to: at + (0.0, 0.33 * HEX), radius: 0.16 * HEX }));
        covered
    }

    fn shows(&self, hex: Hex) -> bool {
        self.window.inset(-0.35 * HEX).contains(self.land.centre(hex))
    }

    fn on_paper(&self, point: Point) -> Point {
        ((point - self.window.origin()) * self.scale).to_point()
    }

    fn centre(&self, hex: Hex) -> Point {
        self.on_paper(self.land.centre(hex))
    }

    /// A mark's colour, dark enough to see on the land; black in a theme without colours.
    fn ink(&self, color: Color) -> Color {
        let style = self.brush.style;
        let pale = color.contrast(style.ground) < 2.0;
        if style.side_colors { color.mix(style.ink, if pale { 0.35 } else { 0.0 }) } else { style.ink }
    }

    /// An outline's colour. A pale one is darkened until nobody could take it for the grid.
    fn outline_ink(&self, color: Color) -> Color {
        let (style, own) = (self.brush.style, self.ink(color));
        if color.contrast(style.ground) >= 3.0 {
            return own;
        }
        let mut darker = (0..10).map(|step| own.mix(style.ink, f64::from(step) / 10.0));
        darker.find(|ink| ink.contrast(style.ground) >= 6.0).unwrap_or(style.ink)
    }

    /// A disc whose area shows a mark's weight.
    fn disc(&self, frame: &mut Frame, mark: &HexMark) {
        let width = HEX * self.scale;
        let radius = 0.46 * width * mark.weight.unwrap_or(0.0).clamp(0.0, 1.0).sqrt();
        if radius > 0.1 {
            let rim = self.brush.pen(self.brush.style.halo, 0.012 * width);
            frame.paint(Circle::new(self.centre(mark.hex), radius), Some(self.ink(mark.color)), Some(rim));
        }
    }

    /// Draws each side of the marked hexes once.
    fn outlines<'m>(&self, frame: &mut Frame, marks: impl Iterator<Item = &'m HexMark>) {
        let (width, mut drawn, mut paths) = (HEX * self.scale, HashSet::new(), BTreeMap::<Color, BezPath>::new());
        for (color, side) in marks.flat_map(|mark| Dir::ALL.map(|dir| (mark.color, Hexside { hex: mark.hex, dir }))) {
            if drawn.insert(side) && drawn.insert(self.land.grid.across(side)) {
                let ([from, to], path) = (self.land.ends(side), paths.entry(color).or_default());
                path.move_to(self.on_paper(from));
                path.line_to(self.on_paper(to));
            }
        }
        paths.values().for_each(|path| frame.stroke(path, self.brush.pen(self.brush.style.halo, 0.075 * width)));
        // In black, only its dashes tell an outline from a wall.
        let side = width / 3.0_f64.sqrt();
        let dash = if self.brush.style.side_colors { &[][..] } else { &[0.14 * side, 0.147 * side] };
        for (color, path) in paths {
            frame.stroke(path, self.brush.pen(self.outline_ink(color), 0.045 * width).dashed(dash));
        }
    }

    fn caption(&self, frame: &mut Frame, mark: &HexMark, aside: bool) {
        let (Some(text), width) = (&mark.text, HEX * self.scale) else { return };
        let style = self.brush.style;
        let size = Mm((0.22 * width).max(self.brush.smallest()));
        let color = super::numbers::readable(self.ink(mark.color), [style.halo].into_iter());
        let line = self
            .brush
            .context
            .fonts
            .shape(text, &TextStyle { bold: true, size, color, ..TextStyle::new(Family::Sans, 0.0) });
        if line.width > width || size.0 > 0.6 * width {
            return;
        }
        let at = self.centre(mark.hex) + Vec2::new(0.0, if aside { 0.33 * width } else { 0.0 });
        let tab = Rect::from_center_size(at, ((line.width + 0.5 * size.0).max(1.2 * size.0), 1.2 * size.0));
        frame.paint(tab.to_rounded_rect(0.6 * size.0), Some(style.halo), Some(self.brush.pen(color, 0.06 * size.0)));
        centred(frame, at, &line);
    }

    /// Draws the counters alone, at `scale`.
    pub fn counters(&self, frame: &mut Frame, view: &MapView, scale: f64) {
        let mut stacks: BTreeMap<Hex, Vec<&CounterFace>> = BTreeMap::new();
        view.counters
            .iter()
            .filter(|(hex, _)| self.shows(*hex))
            .for_each(|(hex, face)| stacks.entry(*hex).or_default().push(face));
        for (hex, stack) in stacks {
            let spread = HEX * self.scale * (0.2 / stack.len() as f64).min(0.08);
            for (index, face) in stack.iter().enumerate() {
                let scale = scale.min(widest(view) * HEX * self.scale / face.size.0);
                let counter = piece::cut_counter(self.brush.context, face, scale);
                let lift = (index as f64 - (stack.len() - 1) as f64 / 2.0) * spread;
                frame.place(self.centre(hex) - counter.size.to_vec2() / 2.0 + Vec2::new(lift, -lift), counter);
            }
        }
    }

    /// Draws an arrow's shaft in the first frame, and its head in the second.
    fn arrow(&self, [under, over]: [&mut Frame; 2], arrow: &Arrow, view: &MapView, hex: Mm) {
        let color = if arrow.kind == ArrowKind::Attack { self.brush.style.accent } else { self.ink(arrow.color) };
        let (width, mut hexes) = (HEX * self.scale, arrow.hexes.clone());
        hexes.dedup();
        let mut points: Vec<Point> = hexes.iter().map(|&hex| self.centre(hex)).collect();
        let count = points.len();
        if count < 2 {
            return;
        }
        let (out, heading) = (unit(points[1] - points[0]), unit(points[count - 1] - points[count - 2]));
        // From the middle of a hex to just inside the edge of its counter.
        let edge = |at: Hex, way: Vec2| {
            let (_, face) = view.counters.iter().find(|(hex, _)| *hex == at)?;
            Some(0.48 * width * (face.size.0 / hex.0).min(widest(view)) / way.x.abs().max(way.y.abs()))
        };
        let start = points[0] + out * edge(hexes[0], out).unwrap_or(0.2 * width);
        let tip = points[count - 1] - heading * edge(hexes[count - 1], heading).unwrap_or(0.15 * width);
        let thick = (if arrow.kind == ArrowKind::Attack { 0.042 } else { 0.07 } * width).max(0.35);
        let head = 0.21 * width;
        let (neck, wing) = (tip - heading * head, right(heading) * (0.4 * head));
        let (halo, rim) = (self.brush.style.halo, (0.04 * width).max(0.25));
        if count > 2 || start.distance(tip) > 0.8 * head {
            (points[0], points[count - 1]) = (start, tip - heading * (0.7 * head));
            let shaft = Course::through(points, false).path();
            let is_fire = arrow.kind == ArrowKind::Attack && self.land.grid.distance(hexes[0], hexes[count - 1]) > 1;
            let dash =
                if is_fire || arrow.kind == ArrowKind::Retreat { vec![1.4 * thick, 0.8 * thick] } else { Vec::new() };
            under.stroke(&shaft, Pen { cap: Cap::Round, ..Pen::new(halo, thick + rim) });
            under.stroke(shaft, Pen::new(color, thick).dashed(&dash));
        }
        let point = polygon([tip, neck + wing, neck.lerp(tip, 0.24), neck - wing]);
        over.stroke(&point, self.brush.pen(halo, rim));
        over.fill(point, color);
    }
}
