//! Which files a build makes, and the sheets or the picture in each.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::art::{BOUND, COMPONENTS, KitArt};
use super::{instructions, specification};
use crate::base::{Color, Diagnostic};
use crate::canvas::Frame;
use crate::export::png::Raster;
use crate::impose::{Document, Imposer, PrintSheet};
use crate::kit::{Drawings, Stems};
use crate::model::{Output, Part};

/// Pixels along the longer side of a preview.
const PREVIEW_PIXELS: u32 = 2_000;

/// A file that is yet to be encoded.
pub struct PlannedFile {
    pub name: String,
    pub part: Part,
    pub body: FileBody,
}

pub enum FileBody {
    Pdf(Document),
    /// A picture, and how many to order if it is the front of a piece.
    Png(Frame, Raster, Option<u32>),
    Svg(Frame),
}

/// Imposes the `needed` parts, and returns the files of the `wanted` ones.
pub fn plan(
    art: &KitArt,
    drawings: &Drawings<'_>,
    imposer: &Imposer<'_>,
    needed: &BTreeSet<Part>,
    wanted: &BTreeSet<Part>,
) -> Result<Vec<PlannedFile>, Diagnostic> {
    let mut plan = FilePlan { imposer, documents: Vec::new(), files: Vec::new() };
    if let Some(map) = &art.map {
        if needed.contains(&Part::Map) {
            plan.add(Part::Map, imposer.whole_map(map, art.map_sheets)?);
        }
        if needed.contains(&Part::MapTiles) {
            plan.add(Part::MapTiles, imposer.tiles(map)?);
        }
    }
    let layout = imposer.counter_layout(&art.counters)?;
    if layout.leaves() > 0 {
        plan.add(Part::Counters, imposer.piece_sheets(&layout));
        imposer.die(&layout).into_iter().for_each(|die| plan.add(Part::Die, die));
        if wanted.contains(&Part::Cut) {
            plan.cut_files("counters", imposer.cut_files(&layout));
        }
    }
    plan.cards(art, drawings, wanted)?;
    plan.add(Part::Tables, imposer.aids(&art.aids));
    plan.add(Part::Rules, imposer.reading_order(&art.rules));
    plan.files.extend(imposer.cover(&art.rules).map(|cover| PlannedFile {
        name: "rules-cover.pdf".into(),
        part: Part::Rules,
        body: FileBody::Pdf(cover),
    }));
    plan.add(Part::RulesBooklet, imposer.saddle_stitched(&art.booklet));
    plan.add(Part::Box, imposer.wraps(&art.wraps));
    let dies = Some(imposer.wrap_dies(&art.wraps)).filter(|dies| !dies.sheets.is_empty());
    plan.files.extend(dies.map(|dies| PlannedFile {
        name: "box-die.pdf".into(),
        part: Part::Box,
        body: FileBody::Pdf(dies),
    }));
    if needed.contains(&Part::Calibration) {
        plan.add(Part::Calibration, imposer.calibration());
    }
    if needed.contains(&Part::Kit) {
        let bound = plan.documents.iter().filter(|(part, ..)| BOUND.contains(part));
        let bound: Vec<(Part, &Document)> = bound.map(|(part, _, document)| (*part, document)).collect();
        plan.add(Part::Kit, instructions::kit(art, drawings, imposer, &bound));
    }
    if needed.contains(&Part::Specification) {
        plan.add(Part::Specification, specification::sheet(art, &layout, drawings, imposer));
    }
    if wanted.contains(&Part::Preview) {
        plan.previews(art);
    }
    plan.finish(art, drawings);
    plan.files.retain(|file| wanted.contains(&file.part));
    Ok(plan.files)
}

struct FilePlan<'a> {
    imposer: &'a Imposer<'a>,
    /// Each with the stem of its file.
    documents: Vec<(Part, String, Document)>,
    files: Vec<PlannedFile>,
}

impl FilePlan<'_> {
    fn add(&mut self, part: Part, document: Document) {
        if !document.sheets.is_empty() {
            self.documents.push((part, part.name().to_owned(), document));
        }
    }

    fn cut_files(&mut self, stem: &str, cuts: Vec<Frame>) {
        for (index, cuts) in cuts.into_iter().enumerate() {
            self.files.push(PlannedFile {
                name: format!("cut/{stem}-{}.svg", index + 1),
                part: Part::Cut,
                body: FileBody::Svg(cuts),
            });
        }
    }

    /// At home all decks share sheets. A press gets a file for each, since sizes and backs may differ.
    fn cards(&mut self, art: &KitArt, drawings: &Drawings<'_>, wanted: &BTreeSet<Part>) -> Result<(), Diagnostic> {
        if self.imposer.profile.output == Output::Home {
            let cards = art.decks.concat();
            let layout = self.imposer.card_layout(&cards)?;
            self.add(Part::Cards, self.imposer.piece_sheets(&layout));
            if wanted.contains(&Part::Cut) {
                self.cut_files("cards", self.imposer.cut_files(&layout));
            }
            return Ok(());
        }
        let mut stems = Stems::default();
        for (deck, cards) in drawings.contents.decks.iter().zip(&art.decks).filter(|(_, cards)| !cards.is_empty()) {
            let stem = if art.decks.len() == 1 { "cards".to_owned() } else { format!("cards-{}", stems.of(&deck.id)) };
            self.documents.push((Part::Cards, stem, self.imposer.single_cards(cards)));
        }
        Ok(())
    }

    /// The map alone, and of every other component its first sheet, with another beside it if both are upright.
    fn previews(&mut self, art: &KitArt) {
        let shown = self.documents.iter().filter(|(part, ..)| COMPONENTS.contains(part));
        for (part, stem, document) in shown {
            let upright = |sheet: &&PrintSheet| sheet.frame.size.height > sheet.frame.size.width;
            // A booklet's second page is its contents, and its third shows more.
            let second = document
                .sheets
                .get(if *part == Part::Rules { 2 } else { 1 })
                .filter(upright)
                .filter(|sheet| !sheet.frame.items.is_empty());
            let first = art.map.as_ref().filter(|_| *part == Part::Map).unwrap_or(&document.sheets[0].frame);
            let picture = side_by_side(first, second.map(|sheet| &sheet.frame));
            let raster = Raster::preview(&picture, PREVIEW_PIXELS);
            self.files.push(PlannedFile {
                name: format!("preview/{stem}.png"),
                part: Part::Preview,
                body: FileBody::Png(picture, raster, None),
            });
        }
    }

    /// Turns each document into a PDF, or into the pictures that a vendor takes in its place.
    fn finish(&mut self, art: &KitArt, drawings: &Drawings<'_>) {
        for (part, stem, document) in std::mem::take(&mut self.documents) {
            if self.imposer.profile.output != Output::Images || matches!(part, Part::Specification | Part::Die) {
                self.files.push(PlannedFile { name: format!("{stem}.pdf"), part, body: FileBody::Pdf(document) });
                continue;
            }
            let sides = if document.duplex.is_some() { 2 } else { 1 };
            for (index, sheet) in document.sheets.iter().enumerate() {
                let name = match part {
                    Part::Map if document.sheets.len() == 1 => stem.clone(),
                    Part::Cards => break,
                    Part::Box => format!("box/{}", art.wraps[index].piece.name()),
                    Part::Counters => format!("punch-outs/sheet-{}-{}", index / sides + 1, SIDES[index % sides]),
                    _ => format!("{stem}/page-{:02}", index + 1),
                };
                self.picture(name, part, sheet, None);
            }
        }
        if self.imposer.profile.output == Output::Images {
            self.face_pictures(art, drawings);
        }
    }

    /// A picture of each face of a counter, of each card's front, and of each deck's back.
    fn face_pictures(&mut self, art: &KitArt, drawings: &Drawings<'_>) {
        let mut faces = Vec::new();
        for counter in &art.counters {
            faces.push((Part::Counters, &counter.id, [Some(&counter.front), counter.back.as_ref()], counter.count));
        }
        for (deck, cards) in drawings.contents.decks.iter().zip(&art.decks) {
            faces.extend(cards.iter().map(|card| (Part::Cards, &card.id, [Some(&card.front), None], card.count)));
            faces.extend(cards.first().map(|card| (Part::Cards, &deck.id, [None, card.back.as_ref()], 0)));
        }
        let mut stems = Stems::default();
        for (part, id, faces, count) in faces {
            let stem = stems.of(id);
            for (side, face) in SIDES.into_iter().zip(faces).filter_map(|(side, face)| Some((side, face?))) {
                self.picture(
                    format!("{}/{stem}-{side}", part.name()),
                    part,
                    &self.imposer.trimmed(&face.frame),
                    (side == SIDES[0]).then_some(count),
                );
            }
        }
    }

    fn picture(&mut self, name: String, part: Part, sheet: &PrintSheet, copies: Option<u32>) {
        let body = FileBody::Png(sheet.untrimmed(), Raster::at(self.imposer.profile.dpi.into()), copies);
        self.files.push(PlannedFile { name: name + ".png", part, body });
    }
}

const SIDES: [&str; 2] = ["front", "back"];

fn side_by_side(first: &Arc<Frame>, second: Option<&Arc<Frame>>) -> Frame {
    let mut picture = Frame::new(first.size);
    picture.symbol(Affine::IDENTITY, first);
    if let Some(second) = second {
        // The gap is wide enough to cover the bleed of both.
        let gap = Rect::from_origin_size((first.size.width, 0.0), (4.0, first.size.height));
        picture.size.width = gap.x1 + second.size.width;
        picture.symbol(Affine::translate((gap.x1, 0.0)), second);
        picture.fill(gap, Color::rgb(200, 200, 200));
    }
    picture
}
