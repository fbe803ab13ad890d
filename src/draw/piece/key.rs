//! "How to read a counter": one face enlarged, with words that point at its fields.

use kurbo::{BezPath, Circle, Point, Rect, Vec2};

use super::{HOME_SAFE, cut_out, drawn};
use crate::base::Color;
use crate::canvas::{Family, Frame, Line, Pen, TextStyle};
use crate::draw::DrawContext;
use crate::parts::CounterFace;

/// From the counter to its words.
const GAP: f64 = 5.0;
/// From one line of words to the next, and between two labels.
const LEADING: (f64, f64) = (3.0, 1.4);

struct Callout {
    /// Its leader, from the tip to where it turns for the counter's side.
    path: [Point; 2],
    lines: Vec<Line>,
    /// Its top.
    y: f64,
}

impl Callout {
    fn height(&self) -> f64 {
        self.lines.len() as f64 * LEADING.0
    }
}

/// A counter's face enlarged to suit `width`, with words that point at its fields.
pub fn counter_key(context: &DrawContext<'_>, face: &CounterFace, words: &[(String, String)], width: f64) -> Frame {
    let scale = ((width * 0.36).min(36.0) / face.size.0).max(1.0);
    let (frame, spots) = drawn(context, face, HOME_SAFE, scale, |drawn| {
        let spot = |field: &str| drawn.spots.iter().find(|(item, _)| *item == field).map(|&(_, spot)| spot);
        let spots: Vec<_> = words.iter().filter_map(|(field, words)| Some((spot(field)?, words))).collect();
        (cut_out(drawn.frame, face, drawn.ground, scale), spots)
    });
    let counter = Rect::from_origin_size(((width - frame.size.width) / 2.0, 0.0), frame.size);
    let style = TextStyle::new(Family::Sans, 7.5);

    // What stands at one side is named on that side; the rest goes wherever fewer labels are.
    let mut spots: Vec<_> = spots.into_iter().map(|(spot, words)| (spot.scale_from_origin(scale), words)).collect();
    let aside = |spot: &Rect| spot.center().x / counter.width() - 0.5;
    spots.sort_by(|a, b| aside(&b.0).abs().total_cmp(&aside(&a.0).abs()));
    let mut sides: [Vec<Callout>; 2] = [Vec::new(), Vec::new()];
    for (spot, words) in spots {
        let near =
            |side: &[Callout]| side.iter().filter(|label| (label.path[1].y - spot.center().y).abs() < 5.0).count();
        let crowd = |side: &[Callout]| (near(side), side.len());
        let right = if aside(&spot).abs() > 0.05 { aside(&spot) > 0.0 } else { crowd(&sides[1]) < crowd(&sides[0]) };
        let lines = context.fonts.wrap(words, &style, (counter.x0 - GAP).max(10.0));
        sides[usize::from(right)].push(Callout {
            path: leader(spot + counter.origin().to_vec2(), counter, right),
            lines,
            y: 0.0,
        });
    }
    sides.iter_mut().for_each(|side| spread(side));

    let bounds = sides.iter().flatten().map(|label| (label.y, (label.y + label.height()).max(label.path[1].y + 0.2)));
    let (top, bottom) = bounds.fold((0.0, counter.y1), |all, one| (one.0.min(all.0), one.1.max(all.1)));
    let mut inner = Frame::new((width, bottom));
    inner.place(counter.origin(), frame);
    for (side, outward) in sides.iter().zip([-1.0, 1.0]) {
        side.iter().for_each(|label| point(&mut inner, label, counter, outward));
    }
    let mut key = Frame::new((width, bottom - top));
    key.place((0.0, -top), inner);
    key
}

/// The tip of a leader to `spot`, and its corner, chosen so that it crosses nothing on its way out.
fn leader(spot: Rect, counter: Rect, right: bool) -> [Point; 2] {
    let from_middle = (spot.center() - counter.center()) / counter.width();
    if from_middle.y > 0.2 && from_middle.x.abs() < 0.2 {
        // Between the factors, so it leaves by the foot.
        return [Point::new(spot.center().x, spot.y1), Point::new(spot.center().x, counter.y1 + 2.2)];
    }
    // A large symbol is met low down, under whatever stands beside it.
    let is_large = spot.size().min_side() > counter.height() / 4.0;
    let y = if is_large { spot.y1 - spot.height() / 10.0 } else { spot.center().y };
    let x = if right { spot.x1 + 0.9 } else { spot.x0 - 0.9 };
    [Point::new(x.clamp(counter.x0 + 0.9, counter.x1 - 0.9), y); 2]
}

/// Sets each label level with its spot, or as near as its neighbours allow.
fn spread(labels: &mut [Callout]) {
    labels.sort_by(|a, b| a.path[1].y.total_cmp(&b.path[1].y));
    let (mut floor, mut pushed) = (f64::NEG_INFINITY, 0.0);
    for label in labels.iter_mut() {
        let level = label.path[1].y - LEADING.0 / 2.0;
        label.y = level.max(floor);
        pushed += label.y - level;
        floor = label.y + label.height() + LEADING.1;
    }
    let lift = pushed / labels.len().max(1) as f64;
    labels.iter_mut().for_each(|label| label.y -= lift);
}

/// Draws a label and its leader, on the left of the counter if `outward` is −1 and on the right if 1.
fn point(frame: &mut Frame, label: &Callout, counter: Rect, outward: f64) {
    let edge = counter.center().x + outward * counter.width() / 2.0;
    let start = edge + outward * GAP;
    for (index, line) in label.lines.iter().enumerate() {
        let baseline = label.y + LEADING.0 * (index as f64 + 0.5) + line.cap_height / 2.0;
        frame.text((if outward < 0.0 { start - line.width } else { start }, baseline), line);
    }
    let ([tip, corner], end) = (label.path, Point::new(start - outward * 0.8, label.y + LEADING.0 / 2.0));
    let mut line = BezPath::new();
    line.move_to(tip);
    line.line_to(corner);
    line.line_to((edge, corner.y));
    frame.stroke(line.clone(), Pen::new(Color::WHITE, 0.45).round());
    for point in [Point::new(edge + outward * 0.8, corner.y), end - Vec2::new(outward, 0.0), end] {
        line.line_to(point);
    }
    frame.stroke(line, Pen::new(Color::BLACK, 0.15).round());
    frame.paint(Circle::new(tip, 0.42), Some(Color::BLACK), Some(Pen::new(Color::WHITE, 0.15)));
}
