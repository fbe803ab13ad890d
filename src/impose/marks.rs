//! What stands round the art: cut, fold and registration marks, the ruler, captions and instructions.

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Vec2};

use super::Imposer;
use crate::base::{Color, Mm};
use crate::canvas::{Family, Frame, Group, Item, Line, Pen, TextStyle};
use crate::source::TemplateContext;

/// Between the bleed and a mark.
const CLEARANCE: f64 = 0.5;
/// How far past the bleed a cut mark reaches.
pub const REACH: f64 = 2.5;
/// How far the foot of a sheet starts from its margin, and its height.
pub const FOOT: (f64, f64) = (2.0, 3.5);

pub fn pen() -> Pen {
    Pen::new(Color::BLACK, 0.15)
}

pub fn fold_pen() -> Pen {
    pen().dashed(&[1.5, 1.0])
}

pub fn line(path: &mut BezPath, from: impl Into<Point>, to: impl Into<Point>) {
    path.move_to(from);
    path.line_to(to);
}

/// A mark for a cut that leaves the art at `edge` heading `outward`: from just outside the art to `reach` past it.
pub fn tick(path: &mut BezPath, edge: impl Into<Point>, outward: impl Into<Vec2>, reach: f64) {
    let (edge, outward) = (edge.into(), outward.into());
    line(path, edge + outward * CLEARANCE, edge + outward * reach);
}

/// Marks outside `art` for upright cuts at `xs` and level cuts at `ys`.
pub fn ticks(art: Rect, xs: &[f64], ys: &[f64], reach: f64) -> BezPath {
    let mut path = BezPath::new();
    for &x in xs {
        tick(&mut path, (x, art.y0), (0.0, -1.0), reach);
        tick(&mut path, (x, art.y1), (0.0, 1.0), reach);
    }
    for &y in ys {
        tick(&mut path, (art.x0, y), (-1.0, 0.0), reach);
        tick(&mut path, (art.x1, y), (1.0, 0.0), reach);
    }
    path
}

/// Marks outside `art` for cutting out `trim`.
pub fn crop(art: Rect, trim: Rect, reach: f64) -> BezPath {
    ticks(art, &[trim.x0, trim.x1], &[trim.y0, trim.y1], reach)
}

impl Imposer<'_> {
    /// A target near each corner. They fall on each other however the sheet is turned or folded.
    pub(super) fn registration(&self, page: &mut Frame) {
        let inset = (self.profile.margin.0 - 4.0).clamp(5.2, 8.0);
        let area = page.size.to_rect().inflate(-inset, -inset);
        let mut path = BezPath::new();
        for (x, y) in [(area.x0, area.y0), (area.x1, area.y0), (area.x0, area.y1), (area.x1, area.y1)] {
            line(&mut path, (x - 1.7, y), (x + 1.7, y));
            line(&mut path, (x, y - 1.7), (x, y + 1.7));
            path.extend(Circle::new((x, y), 1.0).path_elements(0.005));
        }
        page.stroke(path, pen());
    }

    /// Small type, cut short at `width`.
    pub(super) fn caption(&self, text: &str, bold: bool, width: f64) -> Line {
        let style = TextStyle { bold, ..TextStyle::new(Family::Sans, 6.5) };
        self.fonts.wrap(text, &style, width).into_iter().next().filter(|line| line.width <= width).unwrap_or_default()
    }

    /// A ruler and `caption` in the bottom margin.
    pub(super) fn foot(&self, page: &mut Frame, caption: &str) {
        let margin = self.profile.margin.0;
        let corner = Affine::translate((margin, page.size.height - margin + FOOT.0));
        self.foot_at(page, corner, page.size.width - 2.0 * margin, caption);
    }

    /// A ruler and `caption` in a strip of `width`, placed by `corner`.
    pub(super) fn foot_at(&self, page: &mut Frame, corner: Affine, width: f64, caption: &str) {
        let (centimetres, inches) = if width > 180.0 { (10, 4) } else { (5, 2) };
        let (middle, end) = (FOOT.1 / 2.0, f64::from(inches) * Mm::INCH.0);
        let mut ruler = BezPath::new();
        line(&mut ruler, (0.0, middle), (end, middle));
        for half in 0..=2 * centimetres {
            let (x, length) = (f64::from(half) * 5.0, if half % 2 == 0 { middle } else { middle / 2.0 });
            line(&mut ruler, (x, middle), (x, middle - length));
        }
        for quarter in 0..=4 * inches {
            let (x, length) =
                (f64::from(quarter) * Mm::INCH.0 / 4.0, middle / if quarter % 4 == 0 { 1.0 } else { 2.0 });
            line(&mut ruler, (x, middle), (x, middle + length));
        }
        let mut strip = Frame::new((width, FOOT.1));
        strip.stroke(ruler, pen());
        let names = TemplateContext::default().with("centimetres", centimetres).with("inches", inches);
        let scale = self.caption(&self.words.fill("print.ruler", &names), false, width - end - 1.5);
        let baseline = middle + scale.cap_height / 2.0;
        strip.text((end + 1.5, baseline), &scale);
        let room = width - end - scale.width - 6.0;
        let whole = self.caption(&format!("{} · {caption}", self.title), false, f64::MAX);
        let caption = if whole.width <= room { whole } else { self.caption(caption, false, room) };
        strip.text((width - caption.width, baseline), &caption);
        page.items.push(Item::Group(Group::new(corner, strip.items)));
    }

    /// Sets a heading and numbered lines of text from the top of `area`; returns where they end.
    pub(super) fn prose(&self, page: &mut Frame, area: Rect, heading_key: &str, text: &str) -> f64 {
        let heading = TextStyle { bold: true, ..TextStyle::new(Family::Sans, 14.0) };
        let (body, mut y) = (TextStyle::new(Family::Serif, 9.5), area.y0 + 4.0);
        page.text((area.x0, y), &self.fonts.shape(&self.words.say(heading_key), &heading));
        y += 1.5;
        for (index, step) in text.lines().enumerate() {
            y += 1.2;
            page.text((area.x0, y + 4.4), &self.fonts.shape(&format!("{}.", index + 1), &body));
            for line in self.fonts.wrap(step, &body, area.width().min(170.0) - 5.0) {
                y += 4.4;
                page.text((area.x0 + 5.0, y), &line);
            }
        }
        y
    }
}
