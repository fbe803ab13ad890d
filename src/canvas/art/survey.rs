//! Measures a parsed SVG: refuses what would overflow a rasteriser, and finds how many pixels its effects can have.

use kurbo::{Affine, Rect};
use usvg::{Group, Node, Paint, Transform};

use super::extent::LARGEST;
use super::picture::{ArtFault, STRAY_POINT};
use crate::base::limits;

/// The most dashes on one line, and on all of them.
const MOST_DASHES: (f64, f64) = (200_000.0, 2_000_000.0);
/// How many of the largest squares of pixels one layer may hold, and all the work together may paint.
const MOST_IN_A_LAYER: f64 = 2.5;
const MOST_WORK: f64 = 150.0;
/// What a pixel of a filter's step and of a layer costs, where one of a shape costs 1.
const FILTER_COST: f64 = 10.0;
const LAYER_COST: f64 = 3.0;
/// The least share of its resolution that a picture is drawn at.
const COARSEST: f64 = 0.1;

/// What a drawing asks of a rasteriser. Areas are in the units of its page.
#[derive(Default)]
pub struct ArtSurvey {
    page: Rect,
    dashes: f64,
    /// The largest filter or tile of a pattern, which is held whole.
    largest: f64,
    /// The work of filters and tiles.
    effects: f64,
    /// The work of all else.
    shapes: f64,
}

impl ArtSurvey {
    /// Refuses a drawing that reaches far past its `page`, or has more dashes than can be drawn.
    pub fn new(root: &Group, page: Rect) -> Result<Self, ArtFault> {
        let (side, [width, height]) = (page.size().max_side(), [page.width() as f32, page.height() as f32]);
        if !(1e-3..=LARGEST).contains(&side) || page.size().min_side() * f64::from(limits::SVG_REACH) < side {
            let message = format!("has a page of {width} × {height} pixels, which cannot be drawn");
            return Err((message, "give it a `width` and a `height` of the usual kind, such as 100"));
        }
        let mut survey = Self { page, ..Self::default() };
        survey.group(root, Affine::IDENTITY).map(|()| survey)
    }

    /// The pixels to a unit, up to `wanted`, at which its effects can be drawn, or all of it if it `is_whole`.
    /// The largest picture has `most` pixels along a side.
    pub fn affordable(&self, wanted: f64, most: f64, is_whole: bool) -> Result<f64, ArtFault> {
        let work = self.effects + if is_whole { self.shapes } else { 0.0 };
        let density = wanted.min(most * (MOST_IN_A_LAYER / self.largest).min(MOST_WORK / work).sqrt());
        if density < COARSEST * wanted {
            return Err(("has more effects than can be drawn".to_owned(), "simplify it, or save it as PNG"));
        }
        Ok(density)
    }

    fn group(&mut self, group: &Group, outer: Affine) -> Result<(), ArtFault> {
        let place = outer * affine(group.transform());
        if let Some(bounds) = group.layer_bounding_box().filter(|_| group.should_isolate()) {
            self.shapes += LAYER_COST * place.transform_rect_bbox(rect(bounds.to_rect())).intersect(self.page).area();
        }
        for filter in group.filters() {
            let region = rect(filter.rect().to_rect());
            // The renderer draws the filter square to its own axes, and no further than five pages across.
            let ((across, down), page) = (stretch(place), self.page.size().max_side());
            let most = 5.0 * page * (across * down / place.determinant()).abs().max(1.0);
            let area = (region.width() * across).min(most) * (region.height() * down).min(most);
            self.layer(area, FILTER_COST * filter.nodes().len() as f64);
        }
        for node in group.children() {
            let mut inside = place;
            match node {
                Node::Group(inner) => {
                    self.group(inner, place)?;
                    inside *= affine(inner.transform());
                    inside *= inner.clip_path().map_or(Affine::IDENTITY, |clip| affine(clip.transform()));
                }
                Node::Path(path) => {
                    self.path(path, place)?;
                    continue;
                }
                Node::Image(image) => self.cover(rect(image.bounding_box()), place, "an `image`")?,
                Node::Text(_) => {}
            }
            // Clips, masks and the outlines of text.
            let mut done = Ok(());
            node.subroots(|root| done = done.clone().and_then(|()| self.group(root, inside)));
            done?;
        }
        Ok(())
    }

    fn path(&mut self, path: &usvg::Path, place: Affine) -> Result<(), ArtFault> {
        let width = path.stroke().map_or(0.0, |stroke| f64::from(stroke.width().get()));
        self.cover(rect(path.data().bounds()).inflate(width, width), place, "a shape")?;
        if let Some(dash) = path.stroke().and_then(usvg::Stroke::dasharray) {
            let length: f64 = path.data().points().windows(2).map(|pair| f64::from(pair[0].distance(pair[1]))).sum();
            let period = f64::from(dash.iter().sum::<f32>()) / dash.len() as f64 * 2.0;
            // Dashes that are far wider than they are long lie across one another, and cost many times as much.
            let dashes = length / period * (1.0 + (width / period).min(length / period) / 10.0);
            self.dashes += dashes;
            if dashes > MOST_DASHES.0 || self.dashes > MOST_DASHES.1 {
                return Err((
                    "has more dashes than can be drawn".to_owned(),
                    "make them longer, or make the line solid",
                ));
            }
        }
        for paint in [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)] {
            if let Some(Paint::Pattern(pattern)) = paint {
                let (across, down) = stretch(place * affine(pattern.transform()));
                self.layer(rect(pattern.rect().to_rect()).area() * across * down, 1.0);
                self.group(pattern.root(), Affine::scale_non_uniform(across, down))?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, area: f64, cost: f64) {
        self.largest = self.largest.max(area);
        self.effects += cost * area;
    }

    /// Counts `what` as painted over `bounds`, or refuses it if they are out of reach.
    fn cover(&mut self, bounds: Rect, place: Affine, what: &str) -> Result<(), ArtFault> {
        let (bounds, most) = (place.transform_rect_bbox(bounds), limits::SVG_REACH);
        let far = self.page.size().max_side() * f64::from(most);
        if !self.page.inflate(far, far).contains_rect(bounds) {
            return Err((
                format!("has {what} that reaches more than {most} times its size past its page"),
                STRAY_POINT,
            ));
        }
        self.shapes += bounds.intersect(self.page).area();
        Ok(())
    }
}

/// How much a transform stretches each axis.
fn stretch(place: Affine) -> (f64, f64) {
    let [a, b, c, d, ..] = place.as_coeffs();
    (a.hypot(b), c.hypot(d))
}

pub fn rect(rect: usvg::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

pub fn affine(transform: Transform) -> Affine {
    Affine::new([transform.sx, transform.ky, transform.kx, transform.sy, transform.tx, transform.ty].map(f64::from))
}
