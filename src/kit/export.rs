//! Writes a kit for a virtual table, or as single pictures.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use kurbo::Size;
use rayon::prelude::*;

use super::{Drawings, Folder, Project, file_stem};
use crate::base::{Diagnostic, Diagnostics, Log};
use crate::check::CheckOptions;
use crate::draw::{Studio, piece};
use crate::export::tabletop::{Ground, Pack, Piece, Tabletop};
use crate::export::{faces, tts, vassal};
use crate::parts::{Counter, Deck};

/// The size of the pages of charts and rules: A4.
const PAGE: Size = Size::new(210.0, 297.0);

/// What a kit is exported for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportTarget {
    /// A VASSAL module.
    Vassal,
    /// A Tabletop Simulator save, with its pictures.
    Tts {
        /// The web address at which the folder will be hosted. With none, only this computer finds the pictures.
        base_url: Option<String>,
    },
    /// The map and each face of every counter and card, as PNG files.
    Png {
        /// Pixels to the inch, from 20 to 1200.
        dpi: u32,
    },
    /// The same, as SVG files.
    Svg,
}

/// What an export wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// Each file, sorted.
    pub files: Vec<PathBuf>,
    /// What the author should look at.
    pub warnings: Diagnostics,
}

impl Project {
    /// Writes the kit into the folder `out`, replacing an earlier export to the same target. After an error
    /// nothing has changed.
    pub fn export(&self, target: &ExportTarget, out: impl AsRef<Path>) -> Result<Exported, Diagnostics> {
        let (out, log) = (out.as_ref(), Log::default());
        target.validate()?;
        let contents = self.contents(&self.check(&CheckOptions::exact())?, &log);
        let drawings = Drawings::new(self, &contents, &log);
        let table = tabletop(&drawings, matches!(target, ExportTarget::Vassal | ExportTarget::Tts { .. }));
        let warnings = log.finish()?;
        if table.map.is_none() && table.pieces.is_empty() && table.decks.is_empty() {
            let nothing = Diagnostic::usage("this scenario has no map, counters or cards to export");
            return Err(nothing.with_hint("add a `[map]`, `units` or a `[[deck]]`").into());
        }

        let (folder, files) = (Folder::open(out, &format!("export-{}", target.name()))?, Mutex::new(BTreeSet::new()));
        let put = |name: &str, bytes: &[u8]| {
            files.lock().unwrap_or_else(PoisonError::into_inner).insert(out.join(name));
            folder.add(name, bytes)
        };
        match target {
            ExportTarget::Vassal => put(&format!("{}.vmod", table.stem), &vassal::module(&table)?),
            ExportTarget::Tts { base_url } => {
                tts::save(&table, &base_url.clone().map_or_else(|| file_url(out), Ok)?, &put)
            }
            ExportTarget::Png { dpi } => faces::as_png(&table, f64::from(*dpi), &put),
            ExportTarget::Svg => faces::as_svg(&table, &put),
        }?;
        self.scenario.words.finish()?;
        folder.commit()?;
        Ok(Exported {
            files: files.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().collect(),
            warnings,
        })
    }
}

impl ExportTarget {
    /// What `--to` calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Vassal => "vassal",
            Self::Tts { .. } => "tts",
            Self::Png { .. } => "png",
            Self::Svg => "svg",
        }
    }

    fn validate(&self) -> Result<(), Diagnostic> {
        let is_folder = |url: &str| {
            let rest = ["https://", "http://", "file://"].iter().find_map(|scheme| url.strip_prefix(scheme));
            rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(['?', '#']) && !rest.contains(char::is_control))
        };
        match self {
            Self::Tts { base_url: Some(url) } if !is_folder(url) => {
                Err(Diagnostic::usage(format!("`{url}` is not the address of a folder"))
                    .with_hint("give the address that the folder will have, such as https://example.org/my-game"))
            }
            Self::Png { dpi } if !(20..=1200).contains(dpi) => {
                Err(Diagnostic::usage(format!("pictures cannot be {dpi} dpi")).with_hint("choose from 20 to 1200"))
            }
            _ => Ok(()),
        }
    }
}

/// A folder on this computer, as Tabletop Simulator names it: the path as it is, after `file:///`.
fn file_url(folder: &Path) -> Result<String, Diagnostic> {
    let path = std::path::absolute(folder)
        .map_err(|error| Diagnostic::usage(format!("cannot find `{}`: {error}", folder.display())))?;
    Ok(format!("file:///{}", path.to_string_lossy().replace('\\', "/").trim_start_matches('/')))
}

/// Draws everything; the pages of charts and rules only `with_pages`.
fn tabletop<'a>(drawings: &Drawings<'a>, with_pages: bool) -> Tabletop<'a> {
    let (studio, contents, scenario) = (&drawings.studio, drawings.contents, drawings.studio.scenario);
    let ground = drawings.map().zip(scenario.board.as_ref()).map(|(sheet, board)| {
        let hexes = board.grid.hexes().filter(|&hex| board.terrain(hex).is_some()).collect();
        Ground { frame: sheet.frame, origin: sheet.origin, grid: &board.grid, hex: board.hex, hexes }
    });
    let (mut counter_stems, mut deck_stems) = (BTreeSet::new(), BTreeSet::new());
    let wanted = contents.counters.iter().filter(|counter| counter.count > 0);
    let wanted: Vec<_> = wanted.map(|counter| (counter, unique(&counter.id, &mut counter_stems))).collect();
    let pieces = wanted.into_par_iter().map(|(counter, stem)| cut(studio, counter, stem)).collect();
    let (charts, rules) = if with_pages { (drawings.aids(PAGE), drawings.booklet(PAGE)) } else { Default::default() };
    Tabletop {
        stem: file_stem(scenario.sources.name()),
        title: &scenario.title,
        subtitle: scenario.subtitle.as_deref().unwrap_or(""),
        sides: scenario.sides.iter().map(|side| side.name.as_str()).collect(),
        words: &scenario.words,
        map: ground,
        pieces,
        decks: contents.decks.iter().map(|deck| pack(studio, deck, unique(&deck.id, &mut deck_stems))).collect(),
        charts,
        rules,
        dice: contents.dice.clone(),
    }
}

/// `id` as part of a file's name that is not yet `taken`.
fn unique(id: &str, taken: &mut BTreeSet<String>) -> String {
    let stem = file_stem(id);
    let numbered = (taken.len()..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.clone()).chain(numbered).find(|stem| taken.insert(stem.clone())).unwrap_or_default()
}

fn cut(studio: &Studio<'_>, counter: &Counter, stem: String) -> Piece {
    let draw = |face| piece::counter(studio, face, piece::HOME_SAFE);
    let (front, field) =
        (draw(&counter.front), |name: &str| counter.front.fields.get(name).filter(|text| !text.is_empty()));
    Piece {
        stem,
        name: field("name").or(field("symbol")).unwrap_or(&counter.id).clone(),
        kind: counter.kind,
        shape: counter.front.shape,
        color: front.background,
        count: counter.count,
        hex: counter.hex.filter(|_| studio.scenario.board.is_some()),
        front: front.frame,
        back: counter.back.as_ref().map(|back| draw(back).frame),
    }
}

fn pack(studio: &Studio<'_>, deck: &Deck, stem: String) -> Pack {
    let draw = |card| piece::card(studio, card, Size::new(deck.size.0.0, deck.size.1.0)).frame;
    let cards = deck
        .cards
        .iter()
        .map(|(card, count)| (card.fields.get("title").unwrap_or(&deck.name).clone(), draw(card), *count));
    Pack { stem, name: deck.name.clone(), cards: cards.collect(), back: draw(&deck.back) }
}
