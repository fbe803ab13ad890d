use std::sync::Arc;

use tiny_skia::Pixmap;

use super::picture::{Art, ArtFault};
use crate::base::{Color, Rng, limits};
use crate::canvas::{Fonts, Item};
use crate::export::png::{self, Raster};
use crate::source::testing::{at_and_past, damage, holds_up_to, numbered, rounds, says};

fn read(bytes: impl AsRef<[u8]>) -> Result<Art, ArtFault> {
    Art::read("art", &Arc::from(bytes.as_ref()), &Fonts::bundled(None), &|_| Err("it is not there".to_owned()))
}

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96">{body}</svg>"#)
}

fn pixels(art: &Art) -> Pixmap {
    Pixmap::decode_png(&png::bytes(&art.frame, Raster::at(96.0)).unwrap()).unwrap()
}

/// How many shapes and how many images it has.
fn count(art: &Art) -> (usize, usize) {
    let mut count = (0, 0);
    art.frame.walk(&mut |item, _, _| match item {
        Item::Shape(_) => count.0 += 1,
        Item::Image(..) => count.1 += 1,
        _ => {}
    });
    count
}

#[test]
fn a_frame_looks_as_its_svg_does_when_rendered_directly() {
    let gradient =
        r#"<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>"#;
    let many = (0..12)
        .map(|row| format!(r#"<rect y="{}" width="90" height="8" fill="url(#g)"/>"#, row * 8))
        .collect::<String>();
    let cases = [
        (r#"<path d="M9 9H80V80H9ZM30 30H60V60H30Z" fill-rule="evenodd" transform="rotate(9)" opacity=".6"/>"#, None),
        (r#"<path d="M9 80L48 9 87 80" fill="gold" stroke="teal" stroke-width="12" stroke-linejoin="bevel"/>"#, None),
        (r#"<path d="M9 48H90" stroke="red" stroke-width="30" stroke-dasharray="20 9" stroke-dashoffset="7"/>"#, None),
        (
            r#"<clipPath id="c"><circle cx="30" cy="30" r="25"/></clipPath><rect width="200" height="40" clip-path="url(#c)"/>"#,
            None,
        ),
        (
            r#"<g transform="translate(40 5) rotate(30)"><rect width="50" height="40" fill="url(#g)"/></g>"#,
            Some("linearGradient"),
        ),
        (&many, Some("linearGradient")),
        (
            r#"<mask id="m"><circle r="30" fill="white"/></mask><g transform="scale(2)"><rect width="40" height="40" mask="url(#m)" transform="translate(5 5)"/></g>"#,
            Some("mask"),
        ),
        (
            r#"<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><rect x="20" y="20" width="50" height="50" filter="url(#f)"/>"#,
            Some("filter"),
        ),
    ];
    for (body, effect) in cases {
        let text = svg(&format!("{gradient}{body}"));
        let art = read(&text).unwrap();
        let mut expected = Pixmap::new(96, 96).unwrap();
        expected.fill(tiny_skia::Color::WHITE);
        let tree = usvg::Tree::from_str(&text, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap();
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut expected.as_mut());
        let drawn = pixels(&art);
        let difference: usize =
            drawn.data().iter().zip(expected.data()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        assert!(difference < expected.data().len(), "{body} is out by {difference}");
        assert_eq!((count(&art).1, art.notes.len()), if effect.is_some() { (1, 1) } else { (0, 0) }, "{body}");
        assert!(effect.is_none_or(|effect| art.notes[0].0.contains(effect)), "{body}");
    }
}

#[test]
fn our_fonts_stand_in_for_any_other() {
    for (font, text) in [("Arial", "Lü"), ("'Times New Roman'", "Lü"), ("MS Gothic", "兗")] {
        let art =
            read(svg(&format!(r#"<text x="9" y="60" font-size="50" font-family="{font}">{text}</text>"#))).unwrap();
        assert!(pixels(&art).pixels().iter().filter(|pixel| pixel.red() < 99).count() > 200, "{font}");
        assert_eq!((count(&art).1, art.notes.len()), (0, 0));
    }
}

#[test]
fn files_as_drawing_programs_save_them_are_drawn() {
    let no_view_box =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="2in" height="1in"><rect width="9" height="9"/></svg>"#;
    assert!((read(no_view_box).unwrap().frame.size.width - 50.8).abs() < 1e-6);

    let entities = r#"<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>
        <svg xmlns="&ns;" viewBox="0 0 9 9"><title>é</title><rect width="9" height="9"/></svg>"#;
    let wide: Vec<u8> = format!("\u{feff}{entities}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [encoding_rs::WINDOWS_1252.encode(entities).0.into_owned(), wide] {
        assert_eq!(count(&read(bytes).unwrap()), (1, 0));
    }

    let flowed = r#"<circle r="9"/><flowRoot><flowRegion><rect width="96" height="96"/></flowRegion><flowPara>A</flowPara></flowRoot>"#;
    let art = read(svg(flowed)).unwrap();
    assert_eq!(count(&art), (1, 0), "the region must not become a black box");
    assert!(art.notes[0].0.contains("`flowRoot` on line 1"));
}

#[test]
fn a_drawing_beside_its_page_or_lost_on_a_sheet_of_paper_is_cropped_to_itself() {
    let on_a4 = r#"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm"><rect x="9" width="96" height="48"/></svg>"#;
    for text in [on_a4, &svg(r#"<rect x="-200" y="20" width="96" height="48"/>"#)] {
        let art = read(text).unwrap();
        assert!((art.frame.size.width - 25.4).abs() < 1e-3 && art.notes[0].0.contains("cropped"));
        assert!(pixels(&art).pixels().iter().all(|pixel| pixel.red() == Art::CURRENT.rgb[0]));
    }
}

#[test]
fn current_color_is_recoloured_and_other_colours_are_kept() {
    let art = read(svg(r##"<rect width="9" height="9" fill="currentColor"/><circle r="9" fill="#123456"/>"##)).unwrap();
    let mut fills = Vec::new();
    let painted = art.painted(&|color| if color == Art::CURRENT { Color::WHITE } else { color }, 0.0);
    painted.walk(&mut |item, _, _| fills.extend(if let Item::Shape(shape) = item { shape.fill } else { None }));
    assert_eq!(fills, [Color::WHITE, Color::rgb(0x12, 0x34, 0x56)]);
}

#[test]
fn a_png_is_300_pixels_to_the_inch_and_a_bad_file_says_why() {
    let file = Pixmap::new(300, 150).unwrap().encode_png().unwrap();
    let size = read(&file).unwrap().frame.size;
    assert!((size.width - 25.4).abs() < 1e-9 && (size.height - 12.7).abs() < 1e-9);

    let mut huge = file.clone();
    huge[16..24].copy_from_slice(&[0, 0, 0x75, 0x30, 0, 0, 0x75, 0x30]);
    let mut sum = flate2::Crc::new();
    sum.update(&huge[12..29]);
    huge[29..33].copy_from_slice(&sum.sum().to_be_bytes());
    let deep = svg(&format!("{}<circle r=\"9\"/>{}", "<g>".repeat(5_000), "</g>".repeat(5_000)));
    let cases: [(&[u8], &str); 7] = [
        (&file[..file.len() - 30], "damaged PNG"),
        (&huge, "30000 × 30000"),
        (b"\xff\xd8\xff\xe0", "damaged JPEG"),
        (b"GIF89a", "GIF"),
        (b"<svg><g></svg>", "not well-formed"),
        (b"", "not an SVG"),
        (deep.as_bytes(), "deep"),
    ];
    for (bytes, cause) in cases {
        let (message, _) = read(bytes).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

/// A grey JPEG of 3 × 2 blocks whose top corners are 255 and 127, with an EXIF `orientation`.
fn jpeg(orientation: u8, is_little_endian: bool) -> Vec<u8> {
    let exif: &[u8] = match is_little_endian {
        true => &[b'I', b'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0, 0, 0, 0, 0],
        false => &[b'M', b'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0],
    };
    let only_code = |table: u8, symbol: u8| [&[table, 1][..], &[0; 15], &[symbol]].concat();
    let segments = [
        (0xe1, [b"Exif\0\0", exif].concat()),
        (0xdb, [&[0][..], &[8; 64]].concat()),
        (0xc0, vec![8, 0, 16, 0, 24, 1, 1, 0x11, 0]),
        (0xc4, only_code(0x00, 7)),
        (0xc4, only_code(0x10, 0)),
        (0xda, vec![1, 1, 0, 0, 63, 0]),
    ];
    let mut file = vec![0xff, 0xd8];
    for (marker, body) in segments {
        file.extend([0xff, marker, 0, body.len() as u8 + 2].into_iter().chain(body));
    }
    // A block is nine bits: a code, how it differs from the last (+127, −64 or +64), and its end.
    let blocks = [127, 63, 63, 63, 64, 64].into_iter().fold(0_u64, |bits, change| bits << 9 | change << 1);
    file.extend(
        (blocks << 2 | 3).to_be_bytes()[1..]
            .iter()
            .flat_map(|&byte| [byte, 0].into_iter().take(1 + usize::from(byte == 0xff))),
    );
    [file, vec![0xff, 0xd9]].concat()
}

#[test]
fn a_jpeg_stands_as_its_exif_says_and_loses_it() {
    // The standard names the sides on which the stored first row and first column are seen.
    let sides = [
        "top left",
        "top right",
        "bottom right",
        "bottom left",
        "left top",
        "right top",
        "right bottom",
        "left bottom",
    ];
    for (orientation, sides) in (1..).zip(sides) {
        let art = read(jpeg(orientation, orientation % 2 == 0)).unwrap();
        let drawn = Pixmap::decode_png(&png::bytes(&art.frame, Raster::at(300.0)).unwrap()).unwrap();
        let is_on_its_side = sides.starts_with(['l', 'r']);
        assert_eq!((drawn.width(), drawn.height()), if is_on_its_side { (16, 24) } else { (24, 16) });
        let grey = |right: bool, low: bool| {
            let (x, y) = (if right { drawn.width() - 3 } else { 2 }, if low { drawn.height() - 3 } else { 2 });
            drawn.pixel(x, y).unwrap().red()
        };
        let (right, low) = (sides.contains("right"), sides.contains("bottom"));
        let ends = [grey(right, low), grey(right ^ !is_on_its_side, low ^ is_on_its_side)];
        assert!(ends[0] > 250 && ends[1].abs_diff(127) < 5, "{sides}: {ends:?}");
        let [Item::Image(_, image)] = &art.frame.items[..] else { panic!("{art:?}") };
        assert!(!image.bytes.windows(4).any(|bytes| bytes == b"Exif"));
    }
}

#[test]
fn pictures_are_read_up_to_the_limits() {
    let told = |text: String| read(text).map_err(|(message, _)| message);
    holds_up_to(limits::SVG_NODES, |nodes| told(svg(&"<!---->".repeat(nodes - 1))));
    holds_up_to(limits::SVG_DEPTH, |depth| {
        told(svg(&format!("{}<circle r='9'/>{}", "<g id='/>'>".repeat(depth - 2), "</g>".repeat(depth - 2))))
    });
    holds_up_to(limits::SVG_REACH, |pages| told(svg(&format!("<path d='M0 0H{}V9Z'/>", 96 * pages + 48))));
    // No file of that many pixels is quick to read, so this is the guard alone.
    let [at, past] = at_and_past(limits::PICTURE_PIXELS, |pixels| super::raster::within_limit((pixels as u32, 1)));
    assert!(at.is_ok() && past.unwrap_err().0.contains("100 million"));
}

#[test]
fn a_small_svg_cannot_grow_past_the_limits() {
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "x".repeat(100_000));
    let pattern = |id: usize, side: u32, body: &str| {
        format!("<pattern id='p{id}' width='{side}' height='{side}' patternUnits='userSpaceOnUse'>{body}</pattern>")
    };
    let filled = |id: usize| format!("<rect width='9' height='9' fill='url(#p{id})'/>");
    let nest = numbered(20, |id| pattern(id, 1, &filled(id + 1).repeat(4))) + &pattern(20, 1, "<circle r='1'/>");
    for (text, cause) in [
        (entity + &svg(&format!("<desc>{}</desc>", "&a;".repeat(100_000))), "entities"),
        (svg(&(pattern(0, 1_000_000, "<circle r='9'/>") + &filled(0))), "`pattern` of more than"),
        (svg(&(nest + &filled(0))), "parts"),
        (svg("<path d='M0 0H90' stroke='red' stroke-width='80' stroke-dasharray='.001'/>"), "dashes"),
        (svg(&(numbered(9_999, |id| pattern(id, 1, &filled(id + 1))) + &filled(0))), "deep"),
    ] {
        says(read(text).map(drop).unwrap_err().0, &[cause]);
    }
}

#[test]
fn costly_effects_get_fewer_pixels_or_are_refused() {
    let drawing = |count: usize| {
        let shapes = "<rect width='96' height='96' filter='url(#f)'/>".repeat(count);
        let text = svg(&format!("<filter id='f'>{}</filter>{shapes}", "<feOffset/>".repeat(9)));
        let art =
            super::svg::read("art", text.as_bytes(), &Fonts::bundled(None), &|_| Err(String::new()), (40.0, 40.0))?;
        let mut width = 0;
        art.frame.walk(&mut |item, _, _| width += if let Item::Image(_, image) = item { image.pixels.0 } else { 0 });
        Ok::<_, ArtFault>(width)
    };
    assert_eq!(drawing(1), Ok(40));
    assert!((10..30).contains(&drawing(9).unwrap()));
    says(drawing(900).unwrap_err().0, &["more effects than can be drawn"]);
}

#[test]
fn a_picture_that_breaks_the_parser_is_refused() {
    // So far out, the mask's two sides round to one number.
    let mask = "<mask id='m' x='9' width='1e-5'><circle r='9' fill='red'/></mask>";
    let text = svg(&format!("{mask}<rect x='9000' width='1' height='9' mask='url(#m)'/>"));
    says(read(text).unwrap_err().0, &["cannot be drawn"]);
}

#[test]
fn damaged_pictures_never_panic() {
    let drawing = svg(
        "<clipPath id='c'><circle cx='30' r='25'/></clipPath>\n<g transform='scale(2) rotate(30)' clip-path='url(#c)'>\n\
        <path d='M9 80L48 9 87 80' stroke='teal' stroke-width='12' stroke-dasharray='20 9' stroke-linejoin='bevel'/>\n</g>",
    );
    let files = [drawing.into_bytes(), jpeg(6, true), Pixmap::new(3, 2).unwrap().encode_png().unwrap()];
    let fonts = Fonts::bundled(None);
    let drawn = rounds(150).filter(|&seed| {
        let bytes = damage(&files[seed as usize % files.len()], &mut Rng::new(seed, &[]));
        let art = Art::read("art", &bytes.into(), &fonts, &|_| Err(String::new()));
        art.is_ok_and(|art| png::bytes(&art.frame, Raster::preview(&art.frame, 40)).is_ok())
    });
    assert!(drawn.count() > 20);
}
