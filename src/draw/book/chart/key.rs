//! How each series is drawn, and the key that names it.

use kurbo::{BezPath, Circle, Point, Rect};

use crate::base::Color;
use crate::canvas::{Frame, Pen, polygon, polyline};
use crate::draw::book::paragraph::Flush;
use crate::draw::book::setter::{HAIRLINE, Setter, lozenge};
use crate::parts::{Chart, Series};

const DASHES: [&[f64]; 4] = [&[], &[1.6, 0.9], &[0.1, 0.8], &[2.2, 0.8, 0.1, 0.8]];
/// Between the lines that hatch a bar.
const HATCH: f64 = 1.1;
/// A line with more points than this has no marks on them.
const MARKED: usize = 30;

/// The colour and pattern of one series.
pub struct SeriesInk {
    pub color: Color,
    index: usize,
    /// How its bars are hatched.
    pattern: usize,
    /// Whether areas may be filled.
    filled: bool,
}

impl SeriesInk {
    pub fn new(setter: Setter<'_>, index: usize, series: &Series) -> Self {
        let (theme, filled) = (&setter.style.series, setter.style.tint > 0.0);
        // Without colours, the white side is the plain series, and the black one is hatched both ways.
        let tone = series.color.filter(|_| !filled).and_then(|color| setter.context.side_tone(color));
        let pattern = match tone {
            Some(Color::WHITE) => 0,
            Some(Color::BLACK) => 3,
            _ if !filled && series.color.is_some() => 1 + index % 2,
            _ => index % 4,
        };
        Self { pattern, color: series.color.filter(|_| filled).unwrap_or(theme[index % theme.len()]), index, filled }
    }

    /// The first series is plain, and the others hatched one way, the other, or both.
    pub fn bar(&self, area: Rect, frame: &mut Frame) {
        let slopes: &[f64] = [&[][..], &[1.0], &[-1.0], &[1.0, -1.0]][self.pattern];
        // A pale colour needs an edge to stand out from the paper.
        let is_pale = self.color.contrast(Color::WHITE) < 1.6;
        let outline = Pen::new(if is_pale { self.color.mix(Color::BLACK, 0.55) } else { self.color }, 0.18);
        let edge = (is_pale || !self.filled).then_some(outline);
        frame.paint(area, Some(if self.filled { self.color } else { Color::WHITE }), edge);
        let (mut lines, height) = (BezPath::new(), area.height());
        for &slope in slopes {
            // Counted from the foot, so that neighbouring bars hatch alike.
            let first = ((area.x0 - height) / HATCH).floor() as i32;
            for step in first..=((area.x1 + height) / HATCH).ceil() as i32 {
                let x = f64::from(step) * HATCH;
                let (a, b) = ((area.x0 - x) * slope, (area.x1 - x) * slope);
                let (from, to) = (a.min(b).max(0.0), a.max(b).min(height));
                if from < to {
                    lines.move_to((x + from * slope, area.y1 - from));
                    lines.line_to((x + to * slope, area.y1 - to));
                }
            }
        }
        if !lines.is_empty() {
            let color = if self.filled { self.color.mix(self.color.ink(), 0.45) } else { self.color };
            frame.stroke(lines, Pen::new(color, HAIRLINE * 1.4));
        }
    }

    pub fn line(&self, points: &[Point], frame: &mut Frame) {
        if points.len() > 1 {
            frame.stroke(polyline(points.iter().copied()), self.pen());
        }
        points.iter().filter(|_| points.len() <= MARKED).for_each(|&point| self.mark(point, frame));
    }

    fn pen(&self) -> Pen {
        Pen::new(self.color, 0.4).round().dashed(DASHES[self.index % DASHES.len()])
    }

    fn mark(&self, at: Point, frame: &mut Frame) {
        // Five shapes against four dashes give twenty different lines.
        match self.index % 5 {
            0 => frame.fill(Circle::new(at, 0.55), self.color),
            1 => frame.fill(Rect::from_center_size(at, (1.1, 1.1)), self.color),
            2 => frame.fill(polygon([(0.0, -0.8), (0.75, 0.55), (-0.75, 0.55)].map(|corner| at + corner)), self.color),
            3 => frame.fill(lozenge(at, 0.8), self.color),
            _ => frame.paint(Circle::new(at, 0.55), Some(Color::WHITE), Some(Pen::new(self.color, 0.25))),
        }
    }
}

/// A sample of each named series, in as many rows as they need.
pub fn key(setter: Setter<'_>, chart: &Chart, inks: &[SeriesInk], width: f64) -> Frame {
    const SAMPLE: f64 = 6.5;
    let (style, mut frame, mut x) = (setter.small(0.75), Frame::new((width, 0.0)), f64::INFINITY);
    let em = style.size.0;
    for (series, ink) in chart.series.iter().zip(inks).filter(|(series, _)| !series.name.is_empty()) {
        let name = setter.shorten(&series.name, &style, width - SAMPLE - 1.2);
        if x + SAMPLE + 1.2 + setter.context.fonts.width(&name, &style) > width {
            (x, frame.size.height) = (0.0, frame.size.height + 1.55 * em);
        }
        let y = frame.size.height - 0.6 * em;
        if chart.bar_width.is_some() {
            ink.bar(Rect::new(x + 2.0, y - 0.45 * em, x + SAMPLE, y + 0.45 * em), &mut frame);
        } else {
            frame.stroke(kurbo::Line::new((x, y), (x + SAMPLE, y)), ink.pen());
            ink.mark(Point::new(x + SAMPLE / 2.0, y), &mut frame);
        }
        x += SAMPLE + 4.5 + setter.put(&mut frame, (x + SAMPLE + 1.2, y + 0.33 * em), &name, &style, Flush::Left);
    }
    frame
}
