//! Parses an SVG file with our fonts, and with no way to reach a file but the caller's.

use std::sync::{Arc, Mutex, PoisonError};

use usvg::{FontData, FontFamily, FontKey, FontStyle, ImageHrefResolver, ImageKind};

use super::guard::guarded;
use super::picture::{Art, ArtFault, Linked};
use super::restyle::{self, NAMESPACE};
use super::{bounds, convert, extent, raster};
use crate::base::{Log, limits};
use crate::canvas::{Family, FontFace, Fonts, ImageFormat, TextStyle};
use crate::source::to_text;

const SAVE_PLAIN: &str = "open it in a drawing program and save it as plain SVG";

/// Elements that hold something to see and are not drawn, with what to do about each.
const UNDRAWN: [(&str, &str); 3] = [
    ("flowRoot", "in Inkscape, select the flowed text and choose Text > Convert to Text"),
    ("foreignObject", "convert what it holds to paths or plain text"),
    ("meshgradient", "fill the shape with a plain colour, or save the picture as PNG"),
];

/// `pixels` has the fewest and the most along the picture's longer side, for the parts that need them.
pub(super) fn read(
    name: &str,
    bytes: &[u8],
    fonts: &Fonts,
    linked: Linked<'_>,
    pixels: (f64, f64),
) -> Result<Art, ArtFault> {
    let guesses = Log::default();
    let Some(file) = to_text(name, bytes, None, &guesses).ok().filter(|file| file.text.trim_start().starts_with('<'))
    else {
        return Err(("is not an SVG, PNG or JPEG file".to_owned(), "save it in one of those formats"));
    };
    bounds::entities(&file.text)?;
    let written = parse(file.text.trim_start())?;
    let (plain, mut notes) = restyle::plain(&written)?;
    notes.extend(undrawn(&written, fonts));
    let (xml, notes) = (parse(&plain)?, Mutex::new(notes));
    extent::numbers(&xml)?;
    let embed = |label: &str, bytes: Result<Arc<[u8]>, String>| {
        let note = |why: String| {
            let message = format!("has an `image` ({label}) that was left out: {why}");
            let hint = "embed a PNG or JPEG, or link to one in the scenario's folder";
            notes.lock().unwrap_or_else(PoisonError::into_inner).push((message, hint));
        };
        bytes.and_then(|bytes| embedded(&bytes)).map_err(note).ok()
    };
    let stand_ins = StandIns { fonts, faces: Mutex::default() };
    let resolvers = usvg::Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| embed("embedded", Ok(data[..].into()))),
            resolve_string: Box::new(|href, _, _| embed(&format!("`{href}`"), linked(href))),
        },
        font: &stand_ins,
    };
    let options = usvg::Options {
        font_family: "sans-serif".to_owned(),
        style_sheet: Some(format!("svg {{ color: {} }}", Art::CURRENT)),
        max_depth: limits::SVG_DEPTH,
        ..usvg::Options::default()
    };
    let tree = guarded(|| usvg::Tree::from_xmltree(&xml, &options, &resolvers))?
        .map_err(|error| (format!("cannot be drawn: {error}"), SAVE_PLAIN))?;
    drop(resolvers);

    let mut art = guarded(|| convert::tree(name, &tree, pixels))??;
    art.notes.extend(notes.into_inner().unwrap_or_else(PoisonError::into_inner));
    for guess in guesses.finish().unwrap_or_else(|all| all).iter() {
        art.notes.push((guess.message().replacen("this file ", "", 1), "if that is wrong, save it as UTF-8"));
    }
    if !tree.root().has_children() {
        art.notes.push(("draws nothing".to_owned(), SAVE_PLAIN));
    }
    Ok(art)
}

/// The elements of `text`, if they are within the limits.
fn parse(text: &str) -> Result<roxmltree::Document<'_>, ArtFault> {
    // The document itself counts as a node.
    let nodes_limit = limits::SVG_NODES + 1;
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => bounds::too_many_parts(),
        error => (format!("is not well-formed SVG: {error}"), SAVE_PLAIN),
    })?;
    bounds::structure(&xml)?;
    Ok(xml)
}

/// Notes on what the file holds that will not be seen.
fn undrawn(xml: &roxmltree::Document<'_>, fonts: &Fonts) -> Vec<ArtFault> {
    let mut notes = Vec::new();
    for (element, hint) in UNDRAWN {
        // Inside a `switch`, the next child is drawn in its place.
        let alone = |node: &roxmltree::Node<'_, '_>| !node.parent().is_some_and(|up| up.has_tag_name("switch"));
        if let Some(node) = xml.descendants().filter(|node| node.has_tag_name((NAMESPACE, element))).find(alone) {
            let line = xml.text_pos_at(node.range().start).row;
            notes.push((format!("has a `{element}` on line {line}, which is not drawn"), hint));
        }
    }
    let texts = xml.descendants().filter(|node| node.has_tag_name((NAMESPACE, "text")));
    let mut words = texts.flat_map(|text| text.descendants()).filter(|node| node.is_text());
    if let Some(missing) = words.find_map(|node| node.text()?.split_whitespace().find_map(|word| fonts.missing(word))) {
        notes.push((format!("has a `text` with `{missing}`, which no font has"), "convert the text to paths"));
    }
    notes
}

fn embedded(bytes: &Arc<[u8]>) -> Result<ImageKind, String> {
    let image = raster::image("", bytes).map_err(|(why, _)| format!("it {why}"))?;
    // The SVG gives the picture's place and turn.
    match image.map(|(image, _)| (image.format, Arc::new(image.bytes.to_vec()))) {
        Some((ImageFormat::Png, bytes)) => Ok(ImageKind::PNG(bytes)),
        Some((ImageFormat::Jpeg, bytes)) => Ok(ImageKind::JPEG(bytes)),
        None => Err("it is not a PNG or JPEG file".to_owned()),
    }
}

/// Answers every request for a font with the nearest of ours.
struct StandIns<'a> {
    fonts: &'a Fonts,
    /// A key is a place in this list.
    faces: Mutex<Vec<Arc<FontFace>>>,
}

impl StandIns<'_> {
    /// The face that we would set `character` in.
    fn key(&self, character: char, font: &usvg::Font) -> Option<FontKey> {
        let style = TextStyle {
            bold: font.weight() >= 600,
            italic: font.style() != FontStyle::Normal,
            ..TextStyle::new(if font.families().iter().any(is_serif) { Family::Serif } else { Family::Sans }, 10.0)
        };
        let line = self.fonts.shape(character.encode_utf8(&mut [0; 4]), &style);
        let face = &line.runs.first()?.1.face;
        let mut faces = self.faces.lock().unwrap_or_else(PoisonError::into_inner);
        let index = faces.iter().position(|known| known.name == face.name).unwrap_or_else(|| {
            faces.push(Arc::clone(face));
            faces.len() - 1
        });
        Some(FontKey(index as u64))
    }
}

fn is_serif(family: &FontFamily) -> bool {
    const SERIFS: [&str; 8] = ["serif", "times", "georgia", "garamond", "palatino", "cambria", "minion", "baskerville"];
    let name = family.to_string().to_lowercase();
    !name.contains("sans") && SERIFS.iter().any(|serif| name.contains(serif))
}

impl usvg::FontResolver for StandIns<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        self.key('a', font)
    }

    fn select_fallback(&self, character: char, font: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        self.key(character, font).filter(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let faces = self.faces.lock().unwrap_or_else(PoisonError::into_inner);
        faces.get(key.0 as usize).map(|face| FontData::new(face.data.clone(), 0))
    }
}
