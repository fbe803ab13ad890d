//! The parts of a card that are more than one shape: stats, tick boxes and a diagram of sections.

use kurbo::{BezPath, Rect, Vec2};

use super::face::FacePainter;
use super::layout::{ItemColor, LayoutItem};
use super::outline;
use crate::base::{Color, Mm, limits};
use crate::canvas::TextStyle;
use crate::parts::CounterShape;

/// The most stats in a row.
const STATS_ACROSS: usize = 6;

impl FacePainter<'_> {
    fn ink_or(&self, ink: Option<&ItemColor>, area: Rect, usual: Color) -> Color {
        ink.and_then(|ink| self.color(ink, self.under(area))).unwrap_or(usual)
    }

    fn tile(&self, element: &LayoutItem, area: Rect) -> BezPath {
        outline::of(CounterShape::Square, area, element.radius.on(self.job.safe))
    }

    /// The cells of `text`, which are parted by `|`; `None` if there are too many to draw.
    fn cells<'t>(&self, text: &'t str) -> Option<Vec<&'t str>> {
        let cells: Vec<&str> = text.split('|').map(str::trim).collect();
        if cells.len() > limits::CARD_BOXES {
            let message = format!("{} has {} cells in one row", self.culprit.label, cells.len());
            self.error(message, format!("keep to {}", limits::CARD_BOXES));
            return None;
        }
        Some(cells)
    }

    /// Tiles that each hold a label over a value, from `Move=6|Fire=5+`.
    pub fn stats(&mut self, element: &LayoutItem, text: &str, area: Rect) -> Option<Rect> {
        let stats = self.cells(text)?;
        let rows = stats.len().div_ceil(STATS_ACROSS);
        let fill = self.ink_or(element.fill.as_ref(), area, self.job.palette.role("pale"));
        let edge = element.stroke.as_ref().and_then(|ink| self.color(ink, fill));
        for (row, stats) in split(area, rows, false).zip(stats.chunks(stats.len().div_ceil(rows))) {
            for (tile, stat) in split(row, stats.len(), true).zip(stats) {
                let (label, value) = stat.split_once('=').unwrap_or(("", stat));
                self.plate(self.tile(element, tile), Some(fill), edge.map(|edge| self.pen(element, edge)));
                let (inside, style) = (tile.inflate(-0.5, -0.6), self.style(element, tile));
                let parting = inside.y0 + if label.is_empty() { 0.0 } else { (0.33 * inside.height()).max(1.8) };
                let small = TextStyle { bold: false, size: Mm(style.size.0 * 0.52), ..style };
                self.label(label.trim(), &small, Rect { y1: parting, ..inside }, 1);
                self.label(value.trim(), &style, Rect { y0: parting, ..inside }, 2);
            }
        }
        Some(area)
    }

    /// As many boxes as `text` says, in the rows that make them largest.
    pub fn ticks(&mut self, element: &LayoutItem, text: &str, round: bool, area: Rect) -> Option<Rect> {
        /// A box's side, as a share of the distance to the next.
        const SIDE: f64 = 0.78;
        let Some(count) = text.parse().ok().filter(|&count: &usize| count <= limits::CARD_BOXES) else {
            let message = format!("{} cannot have `{text}` boxes", self.culprit.label);
            self.error(message, format!("give a whole number up to {}", limits::CARD_BOXES));
            return None;
        };
        let span = |boxes: usize| boxes as f64 - 1.0 + SIDE;
        let largest = element.lettering.size.on(self.job.safe) / SIDE;
        let pitch =
            |rows: usize| (area.width() / span(count.div_ceil(rows))).min(area.height() / span(rows)).min(largest);
        let rows = (1..=count).reduce(|best, rows| if pitch(rows) > 1.1 * pitch(best) { rows } else { best })?;
        let (columns, pitch, align) = (count.div_ceil(rows), pitch(rows), element.lettering.align);
        let size = Vec2::new(span(columns), span(rows)) * pitch;
        let corner = area.origin() + Vec2::new((area.width() - size.x) * align.0, (area.height() - size.y) * align.1);
        let under = self.under(area);
        let fill = element.fill.as_ref().and_then(|ink| self.color(ink, under));
        let edge = element.stroke.as_ref().or(fill.is_none().then_some(&element.color));
        let pen = edge.and_then(|ink| Some(self.pen(element, self.color(ink, under)?)));
        for index in 0..count {
            let origin = corner + Vec2::new((index % columns) as f64, (index / columns) as f64) * pitch;
            let tick = Rect::from_origin_size(origin, (pitch * SIDE, pitch * SIDE));
            let path = if round { outline::of(CounterShape::Round, tick, 0.0) } else { self.tile(element, tick) };
            self.frame.paint(path, fill, pen.clone());
        }
        Some(Rect::from_origin_size(corner, size.to_size()))
    }

    /// The board's sections side by side, from `2||`. One that is not empty is lit, under an arrow.
    pub fn sections(&mut self, element: &LayoutItem, text: &str, area: Rect) -> Option<Rect> {
        let sections = self.cells(text)?;
        let under = self.under(area);
        let lit = self.ink_or(element.fill.as_ref(), area, self.job.palette.role("deep"));
        let edge = self.ink_or(element.stroke.as_ref(), area, lit);
        for (tile, section) in split(area, sections.len(), true).zip(sections) {
            if matches!(section, "" | "0") {
                self.plate(self.tile(element, tile), None, Some(self.pen(element, edge).dashed(&[0.9, 0.7])));
                continue;
            }
            let mut arrow = BezPath::new();
            let at = |x: f64, y: f64| (tile.x0 + x * tile.width(), tile.y0 + y * tile.height());
            arrow.move_to(at(0.5, 0.0));
            for (x, y) in [(1.0, 0.4), (0.83, 0.4), (0.83, 1.0), (0.17, 1.0), (0.17, 0.4), (0.0, 0.4)] {
                arrow.line_to(at(x, y));
            }
            arrow.close_path();
            self.plate(arrow, Some(lit), (lit.contrast(under) < 1.5).then(|| self.pen(element, edge)));
            if section != "*" {
                let inside = Rect::from_points(at(0.22, 0.32), at(0.78, 0.92));
                self.label(section, &self.style(element, inside), inside, 2);
            }
        }
        Some(area)
    }
}

/// `area` cut into `count` equal parts with a gap between them, side by side or one over another.
fn split(area: Rect, count: usize, across: bool) -> impl Iterator<Item = Rect> {
    const GAP: f64 = 0.9;
    let pitch = (if across { area.width() } else { area.height() } + GAP) / count as f64;
    (0..count).map(move |index| {
        let (start, end) = (pitch * index as f64, pitch * index as f64 + (pitch - GAP).max(0.0));
        match across {
            true => Rect { x0: area.x0 + start, x1: area.x0 + end, ..area },
            false => Rect { y0: area.y0 + start, y1: area.y0 + end, ..area },
        }
    })
}
