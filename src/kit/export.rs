//! Writes a kit for a virtual table, or as single pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::output::{FileBytes, LedgerFacts, MemorySink, OpenSink, Sink};
use super::{Drawings, PLAIN_PAGE, Project, Stems, file_stem};
use crate::base::{Diagnostic, Diagnostics, Log, parallel};
use crate::check::{CheckOptions, Finding};
use crate::draw::book::Binding;
use crate::draw::{DrawContext, piece};
use crate::export::tabletop::{Pack, PieceStart, Tabletop, TabletopMap, TabletopPiece, TabletopSetUp};
use crate::export::{ExportFormat, Settings};
use crate::impose;
use crate::parts::{Contents, Counter, CounterKind, Deck, SetUpCard};

/// Where to export, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The folder to write to; `None` for `output/<scenario>/<format>`.
    pub out: Option<PathBuf>,
    /// For [`ExportFormat::Tts`]: the web address at which the folder will be hosted. With none, only this computer
    /// finds the pictures.
    pub base_url: Option<String>,
    /// For [`ExportFormat::Png`]: pixels to the inch, from 20 to 1200; `None` for 300.
    pub dpi: Option<u32>,
    /// For [`ExportFormat::Web`]: the file `hexpress.html`, where the program was built without it.
    pub page: Option<PathBuf>,
    /// Whether to export a game that fails the exact checks.
    pub force: bool,
}

/// What an export did.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "the export may have been refused"]
pub struct Exported {
    /// Its folder.
    pub folder: PathBuf,
    /// The files written, sorted, by their paths in the folder with `/` between folders.
    pub files: Vec<String>,
    /// What the exact checks found.
    pub findings: Vec<Finding>,
    /// What drawing found, and what the format could not hold.
    pub warnings: Diagnostics,
    /// Whether an error among the findings stopped the export, so that nothing was written.
    pub refused: bool,
}

impl Project {
    /// Writes the kit in `format`, replacing an earlier export in that format, unless the exact checks find an error:
    /// see [`Exported::refused`]. After an `Err` nothing has changed.
    #[cfg(feature = "cli")]
    pub fn export(&self, format: ExportFormat, options: &ExportOptions) -> Result<Exported, Diagnostics> {
        let job = format!("export-{}", format.name());
        Ok(self.export_into(format, options, &|out| Ok(Box::new(super::Folder::open(out, &job)?)))?.0)
    }

    /// As `export`, but nothing is written. Returns the bytes of each file by its name.
    pub fn export_in_memory(
        &self,
        format: ExportFormat,
        options: &ExportOptions,
    ) -> Result<(Exported, BTreeMap<String, Vec<u8>>), Diagnostics> {
        self.export_into(format, options, &|_| Ok(Box::new(MemorySink::new(None))))
    }

    fn export_into(
        &self,
        format: ExportFormat,
        options: &ExportOptions,
        open: OpenSink<'_>,
    ) -> Result<(Exported, FileBytes), Diagnostics> {
        let out = options.out.clone().unwrap_or_else(|| self.usual_folder().join(format.name()));
        let settings = Settings {
            folder: &out,
            base_url: options.base_url.as_deref(),
            dpi: options.dpi,
            page: options.page.as_deref(),
        };
        format.accepts(&settings)?;
        let ((reports, findings), log) = (self.check_each(&CheckOptions::exact())?, Log::default());
        let refused = reports.iter().any(|report| !report.ok()) && !options.force;
        let (mut files, mut sink) = (Vec::new(), None);
        if !refused && format == ExportFormat::Web {
            let (name, bytes) = self.web_page(settings.page)?;
            sink.insert(open(&out)?).put(&name, LedgerFacts::new(), &bytes)?;
            files.push(name);
        } else if !refused {
            let contents = self.contents_of_each(&reports, &log);
            let table = tabletop(&Drawings::new(self, &contents, &log), format.has_pages());
            if table.map.is_none() && table.pieces.is_empty() && table.decks.is_empty() {
                let nothing = Diagnostic::usage("this scenario has no map, counters or cards to export");
                log.push(nothing.with_hint("add a `[map]`, `units` or a `[[deck]]`"));
            }
            if !log.failed() {
                files = stage(format, &table, &settings, &**sink.insert(open(&out)?))?;
            }
        }
        self.printed().words.finish()?;
        let warnings = log.finish()?;
        let bytes = sink.map(|sink| sink.finish(LedgerFacts::new(), &|_| false)).transpose()?.unwrap_or_default();
        Ok((Exported { folder: out, files, findings, warnings, refused }, bytes))
    }
}

/// Hands the files of `table` to `sink`, and gives their names.
fn stage(
    format: ExportFormat,
    table: &Tabletop<'_>,
    settings: &Settings<'_>,
    sink: &dyn Sink,
) -> Result<Vec<String>, Diagnostic> {
    let names = Mutex::new(BTreeSet::new());
    format.write(table, settings, &|name, bytes| {
        names.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
        sink.put(name, LedgerFacts::new(), bytes)
    })?;
    Ok(names.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().collect())
}

/// Draws everything; the pages of charts and rules only `with_pages`.
fn tabletop<'a>(drawings: &Drawings<'a>, with_pages: bool) -> Tabletop<'a> {
    let (context, contents, scenario) = (&drawings.context, drawings.contents, drawings.context.scenario);
    let ground = drawings.map().zip(scenario.board.as_ref()).map(|(sheet, board)| {
        let hexes = board.grid.hexes().filter(|&hex| board.terrain(hex).is_some()).collect();
        TabletopMap { frame: Arc::new(sheet.frame), origin: sheet.origin, grid: &board.grid, hex: board.hex, hexes }
    });
    let (mut counter_stems, mut deck_stems) = (Stems::default(), Stems::default());
    let wanted = contents.counters.iter().filter(|counter| counter.count > 0);
    let wanted: Vec<_> = wanted.map(|counter| (counter, counter_stems.of(&counter.id))).collect();
    let pieces = parallel::map_items(&wanted, |(counter, stem)| cut(context, counter, stem.clone()));
    let (charts, rules) = if with_pages {
        (drawings.aids(PLAIN_PAGE), drawings.booklet(PLAIN_PAGE, Binding::Loose))
    } else {
        Default::default()
    };
    let decks = contents.decks.iter().zip(drawings.decks());
    let counters: Vec<&Counter> = wanted.iter().map(|(counter, _)| *counter).collect();
    Tabletop {
        set_ups: set_ups(contents, &counters, ground.is_some()),
        stem: file_stem(scenario.sources.name()),
        title: &scenario.title,
        subtitle: scenario.subtitle.as_deref().unwrap_or(""),
        sides: scenario.sides.iter().map(|side| side.name.as_str()).collect(),
        words: &scenario.words,
        log: context.log,
        map: ground,
        pieces,
        decks: decks.filter_map(|(deck, cards)| pack(deck, cards, deck_stems.of(&deck.id))).collect(),
        charts,
        rules,
        // Players at a real table bring a die even where the kit names none.
        dice: if contents.dice.is_empty() { vec![(6, 1)] } else { contents.dice.clone() },
    }
}

/// Where each of `counters` starts: in each of several scenarios, or in the only one.
fn set_ups(contents: &Contents, counters: &[&Counter], has_map: bool) -> Vec<TabletopSetUp> {
    let start = |counter: &Counter| PieceStart { hex: counter.hex.filter(|_| has_map), is_flipped: counter.is_flipped };
    if contents.set_ups.is_empty() {
        return vec![TabletopSetUp { scenario: None, starts: counters.iter().map(|it| Some(start(it))).collect() }];
    }
    let mut stems = Stems::default();
    let set_up = |card: &SetUpCard| {
        let used: BTreeMap<&String, &Counter> = card.counters.iter().map(|counter| (&counter.id, counter)).collect();
        let own = |counter: &&Counter| match used.get(&counter.id) {
            Some(own) => Some(start(own)),
            None => (counter.kind != CounterKind::Unit).then(PieceStart::default),
        };
        let scenario = Some((stems.of(&card.id), card.title.clone()));
        TabletopSetUp { scenario, starts: counters.iter().map(own).collect() }
    };
    contents.set_ups.iter().map(set_up).collect()
}

fn cut(context: &DrawContext<'_>, counter: &Counter, stem: String) -> TabletopPiece {
    let draw = |face| piece::counter(context, face, piece::HOME_SAFE);
    let (front, field) =
        (draw(&counter.front), |name: &str| counter.front.fields.get(name).filter(|text| !text.is_empty()));
    TabletopPiece {
        stem,
        name: field("name").or(field("symbol")).unwrap_or(&counter.id).clone(),
        kind: counter.kind,
        shape: counter.front.shape,
        color: front.background,
        count: counter.count,
        front: Arc::new(front.frame),
        back: counter.back.as_ref().map(|back| Arc::new(draw(back).frame)),
    }
}

/// `deck` with its `drawn` cards; `None` if there is none to deal.
fn pack(deck: &Deck, drawn: Vec<impose::DrawnPiece>, stem: String) -> Option<Pack> {
    let back = drawn.iter().find(|card| card.count > 0)?.back.clone()?.frame;
    let titles = deck.cards.iter().map(|(card, _)| card.fields.get("title").unwrap_or(&deck.name).clone());
    let cards = titles.zip(drawn).map(|(title, card)| (title, card.front.frame, card.count));
    Some(Pack { stem, name: deck.name.clone(), cards: cards.collect(), back })
}
