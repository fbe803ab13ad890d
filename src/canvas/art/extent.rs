//! Refuses an SVG with a number so large that the parser would stall on it, or overflow.

use roxmltree::Document;
use svgtypes::{NumberListParser, PathParser, PathSegment, SimplifyingPathParser};

use super::picture::{ArtFault, STRAY_POINT};

/// The properties that give a place or a size, or from which the parser makes curves.
const MEASURED: &str = "points transform viewBox x y x1 y1 x2 y2 cx cy r rx ry width height dx dy refX refY \
    markerWidth markerHeight font-size letter-spacing word-spacing startOffset stroke-width stroke-miterlimit";
/// The largest number in any of them.
pub const LARGEST: f64 = 1e9;
/// The most pieces of all paths.
const MOST_PIECES: usize = 10_000_000;
/// The most pixels that a filter may read for each one that it writes, and the most layers of noise.
const MOST_SAMPLES: usize = 400;
const MOST_OCTAVES: f64 = 32.0;

/// Refuses the first such number in a file whose styles are all on its elements.
pub fn numbers(xml: &Document<'_>) -> Result<(), ArtFault> {
    let (measured, mut pieces) = (Vec::from_iter(MEASURED.split(' ')), 0);
    for element in xml.descendants() {
        let style = element.attribute("style").unwrap_or_default().split(';').filter_map(|it| it.split_once(':'));
        for (name, value) in element.attributes().map(|attribute| (attribute.name(), attribute.value())).chain(style) {
            let too_large = match name {
                "numOctaves" => passes(value, MOST_OCTAVES),
                "kernelMatrix" => NumberListParser::from(value).map_while(Result::ok).nth(MOST_SAMPLES).is_some(),
                "d" => {
                    // An arc's flags need no space after them, so only the path parser can tell its numbers.
                    let mut numbers = PathParser::from(value).map_while(Result::ok).flat_map(numbers_of);
                    numbers.any(|number| number.abs() > LARGEST) || {
                        pieces +=
                            SimplifyingPathParser::from(value).map_while(Result::ok).take(MOST_PIECES + 1).count();
                        pieces > MOST_PIECES
                    }
                }
                _ => measured.contains(&name) && passes(value, LARGEST),
            };
            if too_large {
                let element = element.tag_name().name();
                return Err((format!("has a `{element}` whose `{name}` is too large to draw"), STRAY_POINT));
            }
        }
    }
    Ok(())
}

/// Whether any number in `text` is further from 0 than `most`.
fn passes(text: &str, most: f64) -> bool {
    let lists = text.split(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c));
    let mut numbers = lists.flat_map(|list| NumberListParser::from(list.trim_end_matches('e')).map_while(Result::ok));
    numbers.any(|number| number.abs() > most)
}

fn numbers_of(piece: PathSegment) -> [f64; 6] {
    match piece {
        PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => [x1, y1, x2, y2, x, y],
        PathSegment::EllipticalArc { rx: a, ry: b, x, y, .. }
        | PathSegment::SmoothCurveTo { x2: a, y2: b, x, y, .. }
        | PathSegment::Quadratic { x1: a, y1: b, x, y, .. } => [a, b, x, y, 0.0, 0.0],
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. } => [x, y, 0.0, 0.0, 0.0, 0.0],
        PathSegment::HorizontalLineTo { x: far, .. } | PathSegment::VerticalLineTo { y: far, .. } => [far; 6],
        PathSegment::ClosePath { .. } => [0.0; 6],
    }
}
