//! What a press would reject or print badly, found before the files are written.
//!
//! Each fault names the unit, card, label or page that has it, once for each rule.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, Point, Rect, Shape};

use crate::base::{Color, Level, Mm};
use crate::canvas::{Frame, Image, Item, Run};
use crate::check::Finding;
use crate::draw::piece::outline;
use crate::model::{Output, Profile, Standard};
use crate::parts::CounterShape;

/// How far short of a limit a measure may fall, for rounding.
const SLACK: f64 = 0.995;
/// The group whose text may cross a fold.
const HEX_NUMBERS: &str = "hex numbers";

/// Gathers the faults of a kit's components.
pub struct Preflight<'a> {
    profile: &'a Profile,
    findings: Vec<Finding>,
    reported: BTreeSet<(&'static str, String)>,
}

/// A component that is being looked over.
struct Component<'a> {
    name: &'a str,
    safe: Mm,
    /// Where its text may stand.
    inside: BezPath,
    /// Its folds, with their clearance.
    folds: Vec<Rect>,
}

/// Where an item stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    transform: Affine,
    /// A box round what the clips let through.
    visible: Rect,
    name: Option<&'a str>,
}

impl<'a> Preflight<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        Self { profile, findings: Vec::new(), reported: BTreeSet::new() }
    }

    /// Looks over one face of a counter.
    pub fn counter(&mut self, name: &str, face: &Frame, shape: CounterShape) {
        self.component(name, face, shape, self.profile.counters.safe, Vec::new());
    }

    /// Looks over a page or a card.
    pub fn page(&mut self, name: &str, page: &Frame) {
        self.component(name, page, CounterShape::Square, self.profile.safe, Vec::new());
    }

    /// Looks over the map, which folds at `xs` and `ys`.
    pub fn map(&mut self, map: &Frame, (xs, ys): (Vec<f64>, Vec<f64>)) {
        let (whole, clearance) = (map.size.to_rect(), self.profile.preflight.fold_clearance.0);
        let upright = xs.iter().map(|x| Rect { x0: x - clearance, x1: x + clearance, ..whole });
        let level = ys.iter().map(|y| Rect { y0: y - clearance, y1: y + clearance, ..whole });
        self.component("the map", map, CounterShape::Square, self.profile.safe, upright.chain(level).collect());
    }

    /// The faults, errors first.
    pub fn findings(mut self) -> Vec<Finding> {
        self.findings.sort_by_key(|finding| finding.level);
        self.findings
    }

    fn component(&mut self, name: &str, frame: &Frame, shape: CounterShape, safe: Mm, folds: Vec<Rect>) {
        // A twentieth of a millimetre is finer than any cut.
        let inset = (safe.0 - 0.05) / if shape == CounterShape::Hexagon { 30_f64.to_radians().cos() } else { 1.0 };
        let inside = outline::of(shape, frame.size.to_rect().inflate(-inset, -inset), 0.0);
        let visible = frame.size.to_rect().inflate(self.profile.bleed.0, self.profile.bleed.0);
        let place = Place { transform: Affine::IDENTITY, visible, name: None };
        self.items(&frame.items, place, &Component { name, safe, inside, folds });
    }

    fn items(&mut self, items: &[Item], place: Place<'_>, on: &Component<'_>) {
        for item in items {
            let under = |transform: &Affine| Place { transform: place.transform * *transform, ..place };
            match item {
                Item::Shape(shape) => {
                    let inks = shape.fill.into_iter().chain(shape.stroke.as_ref().map(|pen| pen.color));
                    inks.for_each(|color| self.ink(color, place, on));
                    let width = shape.stroke.as_ref().map(|pen| pen.width * place.transform.determinant().abs().sqrt());
                    let thin = width.filter(|width| *width < self.profile.preflight.line_width.0 * SLACK);
                    if let Some(width) = thin.filter(|_| place.sees(shape.path.control_box()).is_some()) {
                        self.hairline(width, place, on);
                    }
                }
                Item::Text(transform, run) => self.text(run, under(transform), on),
                Item::Image(transform, image) => self.image(image, under(transform), on),
                Item::Symbol(transform, frame) => self.items(&frame.items, under(transform), on),
                Item::Group(group) => {
                    let inner = Place { name: group.name.as_deref().or(place.name), ..under(&group.transform) };
                    let visible =
                        group.clip.as_ref().map_or(Some(place.visible), |clip| inner.sees(clip.control_box()));
                    visible.into_iter().for_each(|visible| self.items(&group.items, Place { visible, ..inner }, on));
                    if group.opacity < 1.0 {
                        self.transparency(inner, on);
                    }
                }
                Item::Link(..) | Item::Anchor(..) => {}
            }
        }
    }

    fn text(&mut self, run: &Run, place: Place<'_>, on: &Component<'_>) {
        let ink = run.ink();
        if ink.is_zero_area() || place.sees(ink).is_none() {
            return;
        }
        let text = run.text.trim();
        self.ink(run.color, place, on);
        // Names are condensed along the baseline, so the upright axis gives the size.
        let [_, _, c, d, ..] = place.transform.as_coeffs();
        let (size, least) = (Mm(run.size.0 * c.hypot(d)).in_pt(), self.profile.preflight.type_size.in_pt());
        if size < least * SLACK {
            let fault = format!("sets `{text}` at {size:.1} pt, under {least:.1} pt; shorten it or give it more room");
            self.report(Level::Error, "small-type", place, on, fault);
        }
        let glyphs: Vec<Rect> = run.glyph_inks().filter_map(|glyph| place.sees(glyph)).collect();
        let corners = |r: &Rect| [(r.x0, r.y0), (r.x1, r.y0), (r.x0, r.y1), (r.x1, r.y1)].map(Point::from);
        if glyphs.iter().flat_map(corners).any(|corner| !on.inside.contains(corner)) {
            let fault = format!("has `{text}` within {:.1} mm of a cut; move it inwards or shorten it", on.safe.0);
            self.report(Level::Error, "text-near-cut", place, on, fault);
        }
        let crosses = |fold: &Rect| glyphs.iter().any(|glyph| glyph.overlaps(*fold));
        if place.name != Some(HEX_NUMBERS) && on.folds.iter().any(crosses) {
            // An author can move only labels, so the rest are reported together.
            let label = place.name.filter(|name| name.starts_with("label "));
            let fault = match label {
                Some(_) => format!("has `{text}` on a fold; give it an `offset`, or change `map.panel` in the profile"),
                None => {
                    format!("has its own text, such as `{text}`, on a fold; `map.panel` in the profile moves folds")
                }
            };
            self.report(Level::Warning, "text-on-fold", Place { name: label, ..place }, on, fault);
        }
    }

    fn hairline(&mut self, width: f64, place: Place<'_>, on: &Component<'_>) {
        let least = self.profile.preflight.line_width.0;
        let fault = format!("has a line of {width:.3} mm, under {least:.3} mm; thicken it");
        self.report(Level::Error, "hairline", place, on, fault);
    }

    fn transparency(&mut self, place: Place<'_>, on: &Component<'_>) {
        if self.profile.output == Output::Press && self.profile.press.standard == Standard::X1a {
            let fault =
                "has see-through art, which PDF/X-1a prints as if over white; look at the proof, or use PDF/X-4";
            self.report(Level::Warning, "transparency", place, on, fault.to_owned());
        }
    }

    fn image(&mut self, image: &Image, place: Place<'_>, on: &Component<'_>) {
        let [a, b, c, d, ..] = place.transform.as_coeffs();
        let dpi = (f64::from(image.pixels.0) / a.hypot(b)).min(f64::from(image.pixels.1) / c.hypot(d)) * Mm::INCH.0;
        let least = self.profile.preflight.image_dpi;
        if dpi < f64::from(least) * SLACK && place.sees(Rect::new(0.0, 0.0, 1.0, 1.0)).is_some() {
            let fault = format!("prints `{}` at {dpi:.0} dpi, under {least}; use a larger picture, or SVG", image.name);
            self.report(Level::Error, "low-resolution", place, on, fault);
        }
    }

    /// A converted colour is kept under the limit, so only inks that the author gave can pass it.
    fn ink(&mut self, color: Color, place: Place<'_>, on: &Component<'_>) {
        let (Some([c, m, y, k]), Output::Press) = (color.cmyk, self.profile.output) else { return };
        let (total, limit) = ([c, m, y, k].map(u32::from).iter().sum::<u32>(), self.profile.press.ink_limit);
        if total > limit {
            let fault = format!("uses cmyk({c}, {m}, {y}, {k}), which is {total}% ink, over {limit}%; use less ink");
            self.report(Level::Error, "ink-over-limit", place, on, fault);
        }
    }

    fn report(&mut self, level: Level, code: &'static str, place: Place<'_>, on: &Component<'_>, fault: String) {
        let culprit = match place.name {
            Some(name) if name != on.name => format!("{name} on {}", on.name),
            _ => on.name.to_owned(),
        };
        let message = format!("{culprit} {fault}");
        if self.reported.insert((code, culprit)) {
            self.findings.push(Finding { level, code, message });
        }
    }
}

impl Place<'_> {
    /// What shows of a box in the item's coordinates, in the component's.
    fn sees(&self, local: Rect) -> Option<Rect> {
        let area = self.transform.transform_rect_bbox(local);
        area.overlaps(self.visible).then(|| area.intersect(self.visible))
    }
}
