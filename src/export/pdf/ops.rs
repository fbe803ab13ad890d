//! printpdf's operations, and the content stream that it makes of them.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use kurbo::{Affine, BezPath, PathEl, Point, QuadBez};
use printpdf::{LinePoint, Op, PdfDocument, PdfPage, PdfSaveOptions, Pt};

/// How many operations and points are held before they are encoded, which bounds memory.
const BATCH: usize = 8_000;

/// A content stream, compressed as it grows.
pub struct Ops {
    pending: Vec<Op>,
    points: usize,
    stream: ZlibEncoder<Vec<u8>>,
    /// printpdf cannot fail, and only warns.
    warning: Option<String>,
}

impl Ops {
    pub fn new() -> Self {
        let stream = ZlibEncoder::new(Vec::new(), Compression::new(super::LEVEL));
        Self { pending: Vec::new(), points: 0, stream, warning: None }
    }

    pub fn push(&mut self, op: Op) {
        self.points += match &op {
            Op::DrawLine { line } => line.points.len(),
            Op::DrawPolygon { polygon } => polygon.rings.iter().map(|ring| ring.points.len()).sum(),
            _ => 1,
        };
        // A batch never ends inside a text object.
        let complete = matches!(op, Op::DrawLine { .. } | Op::DrawPolygon { .. } | Op::UseXobject { .. });
        let complete = complete || matches!(op, Op::EndTextSection | Op::RestoreGraphicsState);
        self.pending.push(op);
        if complete && self.points > BATCH {
            self.encode();
        }
    }

    /// The compressed stream, or what printpdf objected to.
    pub fn finish(mut self) -> Result<Vec<u8>, String> {
        self.encode();
        self.warning.map_or_else(|| self.stream.finish().map_err(|error| error.to_string()), Err)
    }

    /// Has printpdf write a scratch page, and takes that page's content.
    fn encode(&mut self) {
        let mut scratch = PdfDocument::new("");
        scratch.pages.push(PdfPage::new(printpdf::Mm(1.0), printpdf::Mm(1.0), std::mem::take(&mut self.pending)));
        let options = PdfSaveOptions { optimize: false, subset_fonts: false, secure: false, image_optimization: None };
        let mut warnings = Vec::new();
        let pdf = scratch.to_lopdf_document(&options, &mut warnings);
        let content = pdf.page_iter().flat_map(|page| pdf.get_page_contents(page)).next();
        let content = content.and_then(|id| pdf.get_object(id).ok()?.as_stream().ok());
        let written = content.is_some_and(|stream| self.stream.write_all(&stream.content).is_ok());
        if !written || self.stream.write_all(b"\n").is_err() {
            self.warning = Some("a page has no content".to_owned());
        }
        self.warning = self.warning.take().or(warnings.pop().map(|warning| warning.msg));
        self.points = 0;
    }
}

/// A coordinate to a thousandth, or finer near the origin, where art may be scaled up.
pub fn number(value: f64) -> f32 {
    let steps = if value.abs() < 2.0 { 1e5 } else { 1e3 };
    if value.is_finite() { ((value.clamp(-1e9, 1e9) * steps).round() / steps + 0.0) as f32 } else { 0.0 }
}

pub fn matrix(transform: Affine) -> [f32; 6] {
    let [a, b, c, d, x, y] = transform.as_coeffs();
    let factor = |value: f64| if value.is_finite() && value.abs() > 1e-9 { value as f32 } else { 0.0 };
    [factor(a), factor(b), factor(c), factor(d), number(x), number(y)]
}

/// Each subpath that draws anything, with whether it is closed.
pub fn subpaths(path: &BezPath) -> Vec<(Vec<LinePoint>, bool)> {
    let point =
        |at: Point, bezier| LinePoint { p: printpdf::Point { x: Pt(number(at.x)), y: Pt(number(at.y)) }, bezier };
    let (mut all, mut points) = (Vec::new(), Vec::new());
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    for element in path.elements() {
        if points.is_empty() && !matches!(element, PathEl::MoveTo(_) | PathEl::ClosePath) {
            points.push(point(start, false));
        }
        match *element {
            PathEl::MoveTo(_) | PathEl::ClosePath => {
                if !points.is_empty() {
                    all.push((std::mem::take(&mut points), *element == PathEl::ClosePath));
                }
                start = element.end_point().unwrap_or(start);
            }
            PathEl::LineTo(to) => points.push(point(to, false)),
            PathEl::QuadTo(control, to) => {
                let cubic = QuadBez::new(pen, control, to).raise();
                points.extend([point(cubic.p1, true), point(cubic.p2, true), point(to, false)]);
            }
            PathEl::CurveTo(a, b, to) => points.extend([point(a, true), point(b, true), point(to, false)]),
        }
        pen = element.end_point().unwrap_or(start);
    }
    all.extend((!points.is_empty()).then_some((points, false)));
    all
}
