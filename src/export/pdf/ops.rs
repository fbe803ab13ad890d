//! printpdf's operations, and the content stream that it makes of them.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use kurbo::{Affine, BezPath, PathEl, Point, QuadBez, Rect};
use lopdf::Object;
use printpdf::{Op, PdfDocument, PdfPage, PdfSaveOptions};

/// How many bytes of operations are held before they are encoded, which bounds memory.
const BATCH: usize = 1 << 20;

/// A content stream, compressed as it grows.
pub struct Ops {
    pending: Vec<Op>,
    held: usize,
    stream: ZlibEncoder<Vec<u8>>,
    /// printpdf cannot fail, and only warns.
    warning: Option<String>,
}

impl Ops {
    pub fn new() -> Self {
        let stream = ZlibEncoder::new(Vec::new(), Compression::new(super::stream::LEVEL));
        Self { pending: Vec::new(), held: 0, stream, warning: None }
    }

    pub fn push(&mut self, op: Op) {
        // A batch never ends inside a text object.
        let (bytes, complete) = match &op {
            Op::Unknown { key, .. } => (key.len(), true),
            other => (0, matches!(other, Op::EndTextSection | Op::RestoreGraphicsState)),
        };
        self.held += size_of::<Op>() + bytes;
        self.pending.push(op);
        if complete && self.held > BATCH {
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
        self.held = 0;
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

/// A path and the operator that paints it, as one operation; `None` if the path has no segment.
///
/// Paths are nearly all of a map, and printpdf's own operations allocate for every point.
pub fn path(path: &BezPath, paint: &str) -> Option<Op> {
    let elements = path.elements();
    elements.iter().find(|element| !matches!(element, PathEl::MoveTo(_) | PathEl::ClosePath))?;
    // To a hundredth of a millimetre, or finer near the origin, where art may be scaled up.
    let bounds = path.control_box();
    let places =
        match [bounds.x0, bounds.y0, bounds.x1, bounds.y1].into_iter().fold(0.0, |far, side| side.abs().max(far)) {
            16.0.. => 2,
            1.0.. => 3,
            _ => 5,
        };
    let mut text = String::with_capacity(24 * elements.len());
    let mut step = |points: &[Point], operator: &str| {
        for point in points {
            decimal(point.x, places, &mut text);
            decimal(point.y, places, &mut text);
        }
        text.push_str(operator);
    };
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    for element in elements {
        match *element {
            PathEl::MoveTo(to) => {
                step(&[to], "m\n");
                start = to;
            }
            PathEl::LineTo(to) => step(&[to], "l\n"),
            PathEl::QuadTo(control, to) => {
                let cubic = QuadBez::new(pen, control, to).raise();
                step(&[cubic.p1, cubic.p2, to], "c\n");
            }
            PathEl::CurveTo(first, second, to) => step(&[first, second, to], "c\n"),
            PathEl::ClosePath => step(&[], "h\n"),
        }
        pen = element.end_point().unwrap_or(start);
    }
    Some(verbatim(text + paint))
}

/// Draws the form or picture called `name`, as one operation.
pub fn place(transform: Affine, name: &str) -> Op {
    let mut text = String::from("q ");
    let [a, b, c, d, x, y] = transform.as_coeffs();
    let places = if transform.determinant().abs() > 0.1 { 6 } else { 9 };
    [a, b, c, d].into_iter().for_each(|factor| decimal(factor, places, &mut text));
    [x, y].into_iter().for_each(|shift| decimal(shift, 3, &mut text));
    verbatim(text + "cm /" + name + " Do Q")
}

fn verbatim(key: String) -> Op {
    Op::Unknown { key, value: Vec::new() }
}

/// Appends a number, to at most `places` decimals, and a space.
fn decimal(value: f64, mut places: u32, text: &mut String) {
    let scaled = (value.clamp(-1e9, 1e9) * f64::from(10_u32.pow(places))).round() as i64;
    let mut rest = scaled.unsigned_abs();
    while places > 0 && rest.is_multiple_of(10) {
        (rest, places) = (rest / 10, places - 1);
    }
    let (mut digits, mut count) = ([b'0'; 20], 0);
    while rest > 0 {
        digits[count] = b'0' + (rest % 10) as u8;
        (rest, count) = (rest / 10, count + 1);
    }
    if scaled < 0 {
        text.push('-');
    }
    for place in (0..count.max(places as usize + 1)).rev() {
        if place + 1 == places as usize {
            text.push('.');
        }
        text.push(char::from(digits[place]));
    }
    text.push(' ');
}

pub fn rectangle(area: Rect) -> Object {
    Object::Array([area.x0, area.y0, area.x1, area.y1].map(|value| number(value).into()).to_vec())
}

#[cfg(test)]
mod tests {
    #[test]
    fn decimals_are_written_as_the_standard_library_rounds_them() {
        for value in [0.0, -0.001, 0.05, -0.5, 1.0, 10.0, 100.204, -12.3456, 99.999, 4750.1] {
            let mut text = String::new();
            super::decimal(value, 2, &mut text);
            assert_eq!(text, format!("{} ", format!("{value:.2}").parse::<f64>().unwrap() + 0.0));
        }
    }
}
