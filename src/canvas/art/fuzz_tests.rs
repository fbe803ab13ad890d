//! Small pictures with wild coordinates, transforms and strokes, through drawing and PNG export.
//!
//! `HEXPRESS_FUZZ=250 cargo test --lib wild_pictures` tries 100,000.

use base64::prelude::*;
use kurbo::Affine;

use super::{Art, svg};
use crate::base::{Color, Rng};
use crate::canvas::{Fonts, Frame};
use crate::export::png::{self, Raster, Viewer, Window};
use crate::source::testing::rounds;

/// Effects are drawn with few pixels, so that each case is quick.
const PIXELS: (f64, f64) = (24.0, 40.0);
/// Each `#` stands for a number.
const SHAPES: [&str; 14] = [
    "path d='M# #L# # # #Z'",
    "path d='M# #C# # # # # #S# # # #'",
    "path d='M# #Q# # # #T# #z'",
    "path d='M# #A# # # 1 0 # #h#v#'",
    "path d='m# #a# # # 0 1 # #l# #' pathLength='#'",
    "circle cx='#' cy='#' r='#'",
    "ellipse cx='#' cy='#' rx='#' ry='#'",
    "rect x='#' y='#' width='#' height='#' rx='#'",
    "rect width='#%' height='#em' font-size='#'",
    "line x1='#' y1='#' x2='#' y2='#'",
    "polygon points='# # # # # # # #' fill-rule='evenodd'",
    "use href='url' x='#' y='#'",
    "use href='symbol' width='#' height='#'",
    "image href='PNG' x='#' width='#' height='#' preserveAspectRatio='none'",
];
/// Text costs more, so it is rarer.
const TEXTS: [&str; 2] = [
    "text x='#' y='#' font-size='#' letter-spacing='#' rotate='#' text-decoration='underline'>ab</text><g",
    "text font-size='#'><textPath href='url' startOffset='#'>ab</textPath></text><g",
];
const TRANSFORMS: [&str; 8] =
    ["", "", "scale(#)", "scale(# #)", "rotate(# # #)", "translate(# #)", "skewX(#)", "matrix(# # # # # #)"];
const STROKES: [&str; 8] = [
    "",
    "stroke='red' stroke-width='#'",
    "stroke='red' stroke-width='#' stroke-linecap='round' stroke-linejoin='round'",
    "stroke='red' stroke-width='#' stroke-linecap='square' stroke-miterlimit='#'",
    "stroke='red' stroke-width='#' stroke-linejoin='bevel' stroke-opacity='.5'",
    "stroke='red' stroke-width='#' stroke-dasharray='# #'",
    "stroke='red' stroke-width='#' stroke-dasharray='#' stroke-linecap='round' stroke-linejoin='round'",
    "stroke='red' stroke-width='#' stroke-dasharray='# # #' stroke-dashoffset='#' stroke-linecap='round'",
];
const PAGES: [&str; 4] =
    ["viewBox='0 0 100 100'", "viewBox='0 0 100 100'", "viewBox='# # # #'", "width='#' height='#'"];
/// What a group names, and its definition.
const EFFECTS: [(&str, &str); 11] = [
    ("clip-path", "<clipPath id='e'><SHAPE/></clipPath>"),
    ("marker-mid", "<marker id='e' markerWidth='#' markerHeight='#' refX='#' orient='auto'><SHAPE/></marker>"),
    ("clip-path", "<clipPath id='e' transform='scale(# #)'><SHAPE/><SHAPE/></clipPath>"),
    ("fill", "<radialGradient id='e' r='#' fx='#'><stop stop-color='red'/><stop offset='1'/></radialGradient>"),
    ("fill", "<pattern id='e' width='#' height='#' patternUnits='userSpaceOnUse'><SHAPE/></pattern>"),
    (
        "stroke",
        "<linearGradient id='e' x2='#' gradientTransform='scale(# #)'><stop/><stop offset='#' stop-color='red'/></linearGradient>",
    ),
    (
        "filter",
        "<filter id='e'><feTurbulence baseFrequency='#'/><feDisplacementMap in='SourceGraphic' scale='#'/></filter>",
    ),
    ("mask", "<mask id='e' x='#' width='#'><SHAPE fill='white'/></mask>"),
    ("filter", "<filter id='e'><feGaussianBlur stdDeviation='# #'/><feOffset dx='#'/></filter>"),
    ("filter", "<filter id='e' x='#' width='#'><feMorphology operator='dilate' radius='#'/></filter>"),
    ("filter", "<filter id='e'><feDropShadow dx='#' dy='#' stdDeviation='#'/></filter>"),
];

fn pick<T: Copy>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.below(from.len() as u32) as usize]
}

/// Mostly a number on the page, and now and then one of any size.
fn number(rng: &mut Rng) -> String {
    let sign = pick(rng, &["", "", "-"]);
    match rng.below(200) {
        0 => format!("{sign}{:.1}e{}", rng.between(1.0, 10.0), rng.below(80) as i32 - 40),
        1 => format!("{sign}{}", pick(rng, &["16777216", "999999999", "4294967296", "1e-45"])),
        2..16 => format!("{sign}{:.3}e{}", rng.between(1.0, 10.0), rng.below(14) as i32 - 7),
        16..24 => format!("{sign}{}", pick(rng, &["0", "0", "90", "89.999", "32768", "999999"])),
        24..110 => format!("{:.2}", rng.between(0.0, 3.0)),
        _ => format!("{:.1}", rng.between(0.0, 100.0)),
    }
}

fn picture(rng: &mut Rng) -> String {
    let shape = |rng: &mut Rng| {
        let shapes = if rng.below(40) == 0 { &TEXTS[..] } else { &SHAPES };
        let look = format!(" transform='{}' {} ", pick(rng, &TRANSFORMS), pick(rng, &STROKES));
        pick(rng, shapes).replacen(' ', &look, 1)
    };
    let (property, definition) = match rng.below(100) {
        0..30 => pick(rng, &EFFECTS),
        _ => ("id", ""),
    };
    let text = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {}><defs><{} id='u'/>{}</defs>\
        <symbol id='s' viewBox='# # # #'><use href='url'/></symbol>\
        <g transform='{}' {property}='url(@e)'><{}/></g></svg>",
        pick(rng, &PAGES),
        shape(rng),
        definition.replace("SHAPE", &shape(rng)),
        pick(rng, &TRANSFORMS),
        shape(rng),
    );
    let filled: String = text.chars().map(|c| if c == '#' { number(rng) } else { c.into() }).collect();
    let pixels = tiny_skia::Pixmap::new(2, 2).unwrap().encode_png().unwrap();
    let png = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(pixels));
    filled.replace('@', "#").replace("'url'", "'#u'").replace("'symbol'", "'#s'").replace("PNG", &png)
}

/// Draws a picture as a counter's symbol, and looks closely at one place of it as a map's painting.
fn draw(art: &Art, rng: &mut Rng) {
    let placed = |side: f64| {
        let (scale, mut frame) = (side / art.frame.size.max_side(), Frame::new((side, side)));
        frame.symbol(Affine::scale(scale), &art.painted(&|_| Color::BLACK, 0.1 / scale).into());
        frame
    };
    png::bytes(&placed(10.0), Raster::preview(&placed(10.0), 24)).unwrap();
    let window = Window { corner: (rng.below(10_000), rng.below(10_000)), size: (8, 1) };
    Viewer::new(&placed(850.0)).unwrap().bytes(300.0, window).unwrap();
}

#[test]
fn wild_pictures_are_drawn_or_refused() {
    let fonts = Fonts::bundled(None);
    let drawn = rounds(400).filter(|&seed| {
        let mut rng = Rng::new(seed, &[]);
        let text = picture(&mut rng);
        let attempt = std::panic::AssertUnwindSafe(|| {
            let art = svg::read("art", text.as_bytes(), &fonts, &|_| Err(String::new()), PIXELS);
            art.is_ok_and(|art| {
                draw(&art, &mut rng);
                true
            })
        });
        std::panic::catch_unwind(attempt).unwrap_or_else(|_| panic!("seed {seed}: {text}"))
    });
    let (drawn, all) = (drawn.count() as u64, rounds(400).end);
    assert!(drawn > all / 2 && drawn < all, "{drawn} of {all} were drawn");
}
