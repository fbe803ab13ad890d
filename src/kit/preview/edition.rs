//! One save of a scenario, with the pictures of each tab drawn when they are first asked for.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use kurbo::{Point, Size};
use serde_json::{Value, json};

use super::referee::judged;
use crate::base::{Color, Diagnostic, Diagnostics, Log, Orientation, parallel};
use crate::canvas::{Frame, Pen};
use crate::check::CheckOptions;
use crate::draw::book::Binding;
use crate::draw::piece;
use crate::export::png::{Viewer, Window};
use crate::kit::{Drawings, LoadOptions, PLAIN_PAGE, Project};
use crate::parts::{Contents, Counter};

/// The space round a counter or a card.
const GAP: f64 = 3.0;
/// The tabs, in order.
const TABS: [&str; 5] = ["map", "counters", "cards", "tables", "booklet"];

/// A scenario that loaded.
pub struct Edition {
    /// Higher for each later save.
    pub number: u64,
    pub project: Project,
    /// What loading it warned of.
    pub warnings: Vec<String>,
    /// What would stop a build of it.
    pub error: Option<String>,
    /// The verdict of the exact checks.
    pub exact: Value,
    /// The games to play for a fuller one.
    pub games: u32,
    contents: Contents,
    drawn: [OnceLock<Arc<PreviewTab>>; TABS.len()],
}

/// What one tab shows.
pub struct PreviewTab {
    /// The number of its edition.
    pub edition: u64,
    /// Whether it was drawn with no error.
    pub sound: bool,
    pub pages: Vec<PreviewPage>,
    /// The pages' sizes and spots, and any fault in drawing them.
    pub about: Value,
}

/// One picture.
pub struct PreviewPage {
    pub front: PreviewFace,
    /// The same with every piece turned over where it lies.
    pub back: Option<PreviewFace>,
    /// What the pointer can find on it.
    spots: Value,
}

impl PreviewPage {
    fn plain(front: Arc<Frame>) -> Self {
        Self { front: PreviewFace::new(front), back: None, spots: json!({}) }
    }
}

/// One side of a page, made ready to be looked at when it first is.
pub struct PreviewFace {
    frame: Arc<Frame>,
    viewer: OnceLock<Result<Viewer, Diagnostic>>,
}

impl PreviewFace {
    fn new(frame: impl Into<Arc<Frame>>) -> Self {
        Self { frame: frame.into(), viewer: OnceLock::new() }
    }

    /// What shows through `window` at `dpi`, as a PNG file.
    pub fn picture(&self, dpi: f64, window: Window) -> Result<Vec<u8>, Diagnostic> {
        self.viewer.get_or_init(|| Viewer::new(&self.frame)).as_ref().map_err(Clone::clone)?.bytes(dpi, window)
    }
}

/// A counter or a card: what it is called, and its faces.
type TrayPiece = (String, Frame, Option<Frame>);

impl Edition {
    pub fn load(path: &Path, options: &LoadOptions, number: u64, games: u32) -> Result<Self, Diagnostics> {
        let (project, log) = (Project::load(path, options)?, Log::default());
        let report = project.check(&CheckOptions::exact())?;
        let contents = project.contents(&report, &log);
        if log.failed() {
            log.finish()?;
        }
        project.scenario.words.finish()?;
        project.proof(&contents, &log);
        let proof = log.finish();
        let warnings = project.warnings.iter().chain(proof.iter().flat_map(Diagnostics::iter));
        let warnings = warnings.map(ToString::to_string).collect();
        let games = if project.subject().game.is_some() { games } else { 0 };
        Ok(Self {
            number,
            exact: judged(&project, &report),
            project,
            warnings,
            error: proof.err().map(|errors| errors.to_string()),
            games,
            contents,
            drawn: Default::default(),
        })
    }

    /// The tabs that have something to show.
    pub fn tabs(&self) -> Vec<&'static str> {
        let Contents { map, counters, decks, aids, book, .. } = &self.contents;
        let filled = [map.is_some(), !counters.is_empty(), !decks.is_empty(), !aids.is_empty(), book.is_some()];
        TABS.into_iter().zip(filled).filter_map(|(tab, filled)| filled.then_some(tab)).collect()
    }

    /// The tab called `name`.
    pub fn tab(&self, name: &str) -> Option<Arc<PreviewTab>> {
        let drawn = &self.drawn[TABS.iter().position(|tab| *tab == name)?];
        Some(Arc::clone(drawn.get_or_init(|| Arc::new(self.draw(name)))))
    }

    fn draw(&self, name: &str) -> PreviewTab {
        let log = Log::default();
        let drawings = Drawings::new(&self.project, &self.contents, &log);
        let pages: Vec<PreviewPage> = match name {
            "map" => map(&drawings).into_iter().collect(),
            "counters" => trays(parallel::map_items(&self.contents.counters, |counter| cut(&drawings, counter))),
            "cards" => trays(cards(&drawings)),
            "tables" => drawings.aids(PLAIN_PAGE).into_iter().map(PreviewPage::plain).collect(),
            _ => drawings.booklet(PLAIN_PAGE, Binding::Loose).into_iter().map(PreviewPage::plain).collect(),
        };
        let faults = log.finish().and_then(|warnings| self.project.scenario.words.finish().map(|()| warnings));
        let sizes = pages.iter().map(|page| {
            let Size { width, height } = page.front.frame.size;
            json!({ "width": width, "height": height, "spots": page.spots })
        });
        let about = json!({
            "edition": self.number,
            "pages": sizes.collect::<Vec<_>>(),
            "warnings": faults.iter().flat_map(Diagnostics::iter).map(ToString::to_string).collect::<Vec<_>>(),
            "error": faults.as_ref().err().map(ToString::to_string),
        });
        PreviewTab { edition: self.number, sound: faults.is_ok(), pages, about }
    }
}

/// The map, with each hex as its centre, its number and its terrain.
fn map(drawings: &Drawings<'_>) -> Option<PreviewPage> {
    let (sheet, board) = (drawings.map()?, drawings.context.scenario.board.as_ref()?);
    let hex = |hex| {
        let centre =
            ((sheet.origin + board.grid.centre(hex).to_vec2() * board.hex.0).to_vec2() * 100.0).round() / 100.0;
        Some(json!([centre.x, centre.y, board.grid.name(hex), board.terrain(hex)?.name]))
    };
    let hexes: Vec<Value> = board.grid.hexes().filter_map(hex).collect();
    let pointy = board.grid.orientation == Orientation::Pointy;
    Some(PreviewPage {
        front: PreviewFace::new(sheet.frame),
        back: None,
        spots: json!({ "hex": board.hex.0, "pointy": pointy, "hexes": hexes }),
    })
}

fn cut(drawings: &Drawings<'_>, counter: &Counter) -> TrayPiece {
    let face = |face| piece::cut_counter(&drawings.context, face, 1.0);
    let copies = if counter.count > 1 { format!(" × {}", counter.count) } else { String::new() };
    (format!("{}{copies}", counter.id), face(&counter.front), counter.back.as_ref().map(face))
}

fn cards(drawings: &Drawings<'_>) -> Vec<TrayPiece> {
    let trimmed = |face: crate::impose::PieceFace| {
        let outline = face.frame.size.to_rounded_rect(GAP);
        let mut card = Arc::unwrap_or_clone(face.frame).clipped(outline);
        card.stroke(outline, Pen::new(Color::BLACK, 0.1));
        card
    };
    drawings.decks().into_iter().flatten().map(|card| (card.id, trimmed(card.front), card.back.map(trimmed))).collect()
}

/// Pieces in rows, on as many pages as they need.
fn trays(pieces: Vec<TrayPiece>) -> Vec<PreviewPage> {
    let width = PLAIN_PAGE.height;
    let (mut trays, mut at, mut tallest) = (Vec::<Vec<(Point, TrayPiece)>>::new(), Point::new(GAP, GAP), 0.0_f64);
    for piece in pieces {
        let size = piece.1.size;
        if at.x > GAP && at.x + size.width + GAP > width {
            at = Point::new(GAP, at.y + std::mem::take(&mut tallest) + GAP);
        }
        if trays.is_empty() || at.y > PLAIN_PAGE.width {
            trays.push(Vec::new());
            at.y = GAP;
        }
        let last = trays.len() - 1;
        trays[last].push((at, piece));
        (at.x, tallest) = (at.x + size.width + GAP, tallest.max(size.height));
    }
    let page = |tray: Vec<(Point, TrayPiece)>| {
        let size = tray.iter().fold(Size::new(width, 0.0), |size, (at, piece)| {
            size.max(piece.1.size + Size::new(at.x + GAP, at.y + GAP))
        });
        let (mut fronts, mut backs, mut spots) = (Frame::new(size), Frame::new(size), Vec::new());
        for (at, (name, front, back)) in tray {
            spots.push(json!([at.x, at.y, front.size.width, front.size.height, name, back.is_some()]));
            fronts.place(at, front);
            back.into_iter().for_each(|back| backs.place(at, back));
        }
        PreviewPage {
            front: PreviewFace::new(fronts),
            back: Some(PreviewFace::new(backs)),
            spots: json!({ "pieces": spots }),
        }
    };
    trays.into_iter().map(page).collect()
}
