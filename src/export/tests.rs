//! One frame with every kind of item, drawn by our three writers and read by other people's code.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Circle, Rect, Shape as _};

use super::ink::{BLACK, Inks};
use super::png::{self, Raster};
use super::{picture, svg};
use crate::base::{Color, Log, Mm};
use crate::canvas::{Family, Fonts, Frame, Group, Image, ImageFormat, Item, Pen, Shape, TextStyle};
use crate::impose::testing::RenderedPage;
use crate::impose::{Document, PrintSheet};
use crate::source::Sources;

/// Pixels to the millimetre.
pub const SCALE: f64 = 8.0;

fn image(bytes: Vec<u8>, pixels: (u32, u32)) -> Image {
    Image { name: "test.png".into(), format: ImageFormat::Png, pixels, bytes: bytes.into() }
}

/// A frame 100 mm by 50 with every kind of item.
pub fn sampler() -> Frame {
    let (red, blue, fonts) = (Color::rgb(200, 30, 30), Color::rgb(20, 60, 180), Fonts::bundled(None));
    let mut frame = Frame::new((100.0, 50.0));
    frame.fill(Rect::new(0.0, 30.0, 100.0, 50.0), Color::rgb(240, 220, 160));
    frame.paint(Circle::new((10.0, 10.0), 7.0), Some(red), Some(Pen::new(blue, 1.0).dashed(&[3.0, 1.0])));
    let curve = BezPath::from_svg("M20 5Q30 0 30 15L22 18M22 22L28 22L25 26Z").unwrap();
    frame.stroke(curve, Pen::new(Color::BLACK, 1.2).round());
    let ring: kurbo::BezPath =
        [7.0, 4.0].into_iter().flat_map(|radius| Circle::new((40.0, 10.0), radius).path_elements(0.01)).collect();
    frame.items.push(Item::Shape(Shape { path: ring.into(), fill: Some(blue), even_odd: true, stroke: None }));
    let mut tree = Frame::new((4.0, 4.0));
    tree.paint(Rect::new(-2.0, -2.0, 2.0, 2.0), Some(Color::rgb(30, 140, 40)), Some(Pen::new(Color::BLACK, 0.5)));
    let tree = Arc::new(tree);
    for step in (0..3).map(f64::from) {
        frame.symbol(Affine::translate((55.0 + 7.0 * step, 8.0)) * Affine::rotate(step), &tree);
    }
    let mut inner = Frame::default();
    inner.fill(Rect::new(0.0, 0.0, 14.0, 14.0), red);
    inner.fill(Rect::new(6.0, 6.0, 20.0, 20.0), blue);
    let clip = Some(Circle::new((10.0, 10.0), 9.0).to_path(0.01));
    frame.items.push(Item::Group(Group {
        clip,
        opacity: 0.5,
        ..Group::new(Affine::translate((78.0, 20.0)), inner.items)
    }));
    // A picture whose top left is red and whose foot is clear.
    let mut art = Frame::new((20.0, 20.0));
    art.fill(Rect::new(0.0, 0.0, 20.0, 14.0), blue);
    art.fill(Rect::new(0.0, 0.0, 8.0, 8.0), red);
    let art = png::bytes(&art, Raster { background: None, ..Raster::at(127.0) }).unwrap();
    frame
        .items
        .push(Item::Image(Affine::translate((55.0, 18.0)) * Affine::scale(16.0), Arc::new(image(art, (100, 100)))));
    let haloed = TextStyle { halo: Some((Color::WHITE, Mm(0.5))), ..TextStyle::new(Family::Serif, 20.0) };
    frame.text((3.0, 38.0), &fonts.shape("Wavy office", &haloed));
    frame.text(
        (3.0, 47.0),
        &fonts.shape("Lǖ <&> 帥冀兗", &TextStyle { color: blue, ..TextStyle::new(Family::Sans, 18.0) }),
    );
    frame
}

fn rastered(frame: &Frame, raster: Raster) -> picture::DecodedImage {
    picture::decode(&image(png::bytes(frame, raster).unwrap(), (0, 0))).unwrap()
}

/// The share of pixels that plainly differ from those of our own PNG.
pub fn unlike_our_png(frame: &Frame, theirs: impl Fn(usize, usize) -> [u8; 3]) -> f64 {
    let ours = rastered(frame, Raster::at(SCALE * Mm::INCH.0));
    let (width, height) = (ours.width as usize, ours.height as usize);
    let differs = |&(x, y): &(usize, usize)| {
        theirs(x, y).iter().zip(&ours.rgba[4 * (y * width + x)..]).any(|(theirs, ours)| theirs.abs_diff(*ours) > 100)
    };
    (0..height - 1).flat_map(|y| (0..width - 1).map(move |x| (x, y))).filter(differs).count() as f64
        / (width * height) as f64
}

#[test]
fn resvg_draws_our_svg_as_we_draw_our_png() {
    let frame = sampler();
    let tree = usvg::Tree::from_str(&svg::document(&frame), &Default::default(), &Default::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(800, 400).unwrap();
    pixmap.fill(tiny_skia::Color::WHITE);
    let scale = 800.0 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let pixel = |x: usize, y: usize| pixmap.pixel(x as u32, y as u32).map(|p| [p.red(), p.green(), p.blue()]).unwrap();
    assert!(unlike_our_png(&frame, pixel) < 0.0005);
}

#[test]
fn hayro_draws_our_pdf_as_we_draw_our_png() {
    let page = &RenderedPage::of(&Document::single_sided(vec![PrintSheet::new(sampler())]), SCALE)[0];
    let unlike = unlike_our_png(&sampler(), |x, y| page.pixels[y * page.width + x]);
    assert!(unlike < 0.002, "{unlike}");
    // The blue square hides the red one before their group is faded.
    assert!(page.at((88.0, 28.0))[0].abs_diff(138) <= 2, "{:?}", page.at((88.0, 28.0)));
}

#[test]
fn an_svg_defines_a_symbol_once_and_keeps_text_as_text() {
    let text = svg::document(&sampler());
    let tree = roxmltree::Document::parse(&text).unwrap();
    let said: String =
        tree.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    assert_eq!(said, "Wavy officeLǖ <&> 帥冀兗");
    assert_eq!((text.matches("#1e8c28").count(), text.matches("<use").count()), (1, 4));
    assert_eq!(tree.root_element().attribute("width"), Some("100mm"));
}

#[test]
fn strips_leave_no_seam() {
    let mut frame = Frame::new((100.0, 100.0));
    frame.fill(Rect::new(-5.0, -5.0, 50.0, 105.0), Color::rgb(9, 9, 200));
    let pixels = rastered(&frame.clipped(Rect::new(10.0, -1.0, 90.0, 101.0)), Raster::at(508.0));
    assert_eq!((pixels.width, pixels.height), (2000, 2000));
    assert!(pixels.rgba.chunks(8000).all(|row| row == &pixels.rgba[..8000]));
    assert_eq!([&pixels.rgba[400..404], &pixels.rgba[2000..2004]], [[255; 4], [9, 9, 200, 255]]);
}

#[test]
fn a_picture_too_large_or_damaged_is_refused() {
    let side = |pixels: f64| png::bytes(&Frame::new((pixels, 1.0)), Raster::at(Mm::INCH.0));
    assert!(side(65_535.0).is_ok() && side(65_536.0).unwrap_err().message().contains("too large"));
    assert!(picture::decode(&image(b"\x89PNG\r\n\x1a\n".to_vec(), (1, 1))).is_err());
}

pub fn inks(limit: u32) -> Inks {
    let icc = Sources::bare().template_bytes("icc/FOGRA39L_coated.icc", &Log::default()).unwrap();
    Inks::new("test.icc", icc, limit).unwrap()
}

#[test]
fn colours_convert_as_little_cms_converts_them() {
    // From ImageMagick 6, with the same profile and the perceptual intent, out of 255.
    let known = [
        ([0xb5, 0x33, 0x2e], [3, 234, 210, 71]),
        ([0x2b, 0x5c, 0x9e], [230, 154, 0, 35]),
        ([0xef, 0xe3, 0xc0], [21, 24, 78, 0]),
    ];
    for (rgb, expected) in known {
        let ours = inks(300).convert(&rgb);
        assert!(
            ours.iter().zip(expected).all(|(ours, theirs)| ours.abs_diff(theirs) <= 10),
            "{ours:?} for {expected:?}"
        );
    }
}

#[test]
fn no_colour_passes_the_ink_limit() {
    let cube: Vec<u8> =
        (0..16 * 16 * 16_u32).flat_map(|n| [n % 16, n / 16 % 16, n / 256].map(|step| step as u8 * 17)).collect();
    for limit in [150, 240, 300] {
        let total = |pixel: &[u8]| pixel.iter().map(|&ink| u32::from(ink)).sum::<u32>() * 100 / 255;
        let most = inks(limit).convert(&cube).chunks(4).map(total).max().unwrap();
        assert!((limit - 25..limit).contains(&most), "{most} of {limit}");
    }
}

#[test]
fn black_and_grey_use_one_plate_white_none_and_an_authors_inks_are_kept() {
    let inks = inks(300);
    assert_eq!([inks.of(Color::BLACK), inks.of_text(Color::rgb(0x3a, 0x2e, 0x22))], [BLACK; 2]);
    assert_eq!(inks.of(Color::WHITE), [0.0; 4]);
    assert_eq!(inks.of(Color::rgb(145, 145, 145)), [0.0, 0.0, 0.0, 0.5]);
    assert_eq!(inks.of_text("#000 cmyk(40, 0, 0, 100)".parse().unwrap()), [0.4, 0.0, 0.0, 1.0]);
}

#[test]
fn a_profile_that_is_not_a_presss_is_refused() {
    let screen = moxcms::ColorProfile::new_srgb().encode().unwrap();
    for (bytes, why) in [(screen, "does not describe a CMYK press"), (vec![0; 500], "is not an ICC profile")] {
        assert!(Inks::new("x.icc", bytes.into(), 300).err().unwrap().message().contains(why));
    }
}
