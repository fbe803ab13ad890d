//! The cover, the imprint and the box.

use std::ops::RangeInclusive;

use kurbo::Size;

use super::ids::placed;
use crate::base::limits;
use crate::model::{CoverChoice, CoverLettering, Imprint, Packaging, PackagingKind};
use crate::source::Entry;

/// The width or height of a front.
const SIDES: RangeInclusive<f64> = 90.0..=600.0;

/// `cover`: a picture, or a table.
pub fn cover(root: Entry<'_>) -> Option<CoverChoice> {
    let table = root.get("cover")?;
    if !table.is_table() {
        return Some(CoverChoice::Framed(table.read()?, table.span().clone()));
    }
    let letterings = [
        ("bands", CoverLettering::Bands),
        ("light", CoverLettering::Light),
        ("dark", CoverLettering::Dark),
        ("none", CoverLettering::None),
    ];
    match (table.get("picture"), table.get("lettering"), table.get("style")) {
        (Some(picture), lettering, None) => {
            let lettering = lettering.and_then(|entry| entry.choice(&letterings)).unwrap_or_default();
            Some(CoverChoice::Bled(picture.read()?, picture.span().clone(), lettering))
        }
        (Some(_), _, Some(style)) => style.reject("`style` cannot go with `picture`", "keep one of them"),
        (None, Some(lettering), _) => {
            lettering.reject("`lettering` is for a picture of your own", "add `picture`, or take this out")
        }
        (None, None, style) => match style?.position("style", ["landscape", "map", "plain"])? {
            0 => Some(CoverChoice::Landscape),
            1 if root.get("map").is_some() => Some(CoverChoice::Map),
            1 => style?.reject("this scenario has no map for its cover", "add a `[map]`, or choose `plain`"),
            _ => Some(CoverChoice::Plain),
        },
    }
}

/// `logo` and `credits`.
pub fn imprint(root: Entry<'_>) -> Imprint {
    let credits = root.list_up_to("credits", limits::CREDITS).into_iter().filter_map(Entry::read).collect();
    Imprint { logo: placed(root, "logo"), credits }
}

/// `[box]`.
pub fn packaging(root: Entry<'_>) -> Option<Packaging> {
    let table = root.get("box")?;
    let kinds = [("box", PackagingKind::Box), ("folio", PackagingKind::Folio), ("bag", PackagingKind::Bag)];
    let kind = table.get("kind").map_or(Some(PackagingKind::Box), |kind| kind.choice(&kinds));
    let (size, board, text) = (table.get("size"), table.get("board"), table.optional("text"));
    let mut packaging = Packaging { text, ..Packaging::usual(kind?) };
    if let Some(entry) = board {
        packaging.board = match packaging.kind {
            PackagingKind::Box => entry.length(0.5..=4.0),
            _ => entry.reject("only a box is made of `board`", "take this out, or set `kind = \"box\"`"),
        }
        .unwrap_or(packaging.board);
    }
    let Some(size) = size else { return Some(packaging) };
    let (width, height, depth) = match (packaging.kind, &size.items()[..]) {
        (PackagingKind::Box, &[width, height, depth]) => (width, height, depth.length(15.0..=200.0)),
        (PackagingKind::Folio, &[width, height, spine]) => (width, height, spine.length(0.0..=30.0)),
        (PackagingKind::Folio | PackagingKind::Bag, &[width, height]) => (width, height, Some(packaging.depth)),
        (PackagingKind::Box, _) => {
            let hint = "give its width, height and depth, as in [\"9in\", \"12in\", \"2in\"]";
            return size.reject("the `size` of a box must be three lengths", hint);
        }
        _ => {
            let hint = "give the front's width and height, as in [\"8.5in\", \"11in\"]; a folio may add its spine";
            return size.reject("this `size` must be two lengths", hint);
        }
    };
    let (width, height) = (width.length(SIDES), height.length(SIDES));
    Some(Packaging { front: Some(Size::new(width?.0, height?.0)), depth: depth?, ..packaging })
}
