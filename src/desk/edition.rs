//! One save of a scenario, with the pictures of each tab drawn when they are first asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use kurbo::{Point, Size};
use serde_json::{Value, json};

use super::verdict::judged;
use crate::base::{Color, Diagnostic, Diagnostics, Log, Orientation, parallel};
use crate::canvas::{Frame, Pen};
use crate::check::CheckOptions;
use crate::draw::book::Binding;
use crate::draw::piece;
use crate::export::png::{Viewer, Window};
use crate::kit::{Drawings, LoadOptions, PLAIN_PAGE, Project};
use crate::parts::{Contents, Counter};
use crate::source::Sources;

/// The space round a counter or a card.
const GAP: f64 = 3.0;
/// The tabs, in order, and then the trays of pieces again as a phone shows them.
const TABS: [&str; 7] = ["map", "counters", "cards", "tables", "booklet", "narrow-counters", "narrow-cards"];
/// The width of a tray on a phone.
const NARROW: f64 = 100.0;

/// A scenario that loaded.
pub struct Edition {
    /// Higher for each later save.
    pub number: u64,
    pub project: Project,
    /// The verdict of the exact checks.
    pub exact: Value,
    /// What the scenario's own file held.
    pub written: Option<Vec<u8>>,
    pub contents: Contents,
    /// What would stop a build of it, or else what a build would warn of, once that has been looked for.
    proof: OnceLock<Result<Diagnostics, Diagnostics>>,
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

/// A counter or a card.
struct TrayPiece {
    id: String,
    /// What is printed on it as its name.
    name: String,
    count: u32,
    front: Frame,
    back: Option<Frame>,
}

impl Edition {
    pub fn load(sources: Sources, options: &LoadOptions, number: u64) -> Result<Self, Diagnostics> {
        let written = sources.own_bytes(sources.main());
        let (project, log) = (Project::from_sources(sources, options)?, Log::default());
        let (reports, findings) = project.check_each(&CheckOptions::exact())?;
        let contents = project.contents_of_each(&reports, &log);
        let remarks = log.finish()?;
        project.printed().words.finish()?;
        let (exact, (proof, drawn)) = (judged(&project, &reports[0], &findings), Default::default());
        let warnings = remarks.iter().cloned().fold(project.warnings.clone(), Diagnostics::and);
        Ok(Self { number, exact, project: Project { warnings, ..project }, written, contents, proof, drawn })
    }

    /// Looks for whatever would stop a build. An edit is shown before this is done.
    pub fn proof_read(&self) {
        self.proof.get_or_init(|| {
            let log = Log::default();
            self.project.proof(&self.contents, &log);
            log.finish()
        });
    }

    /// What would stop a build, as far as is known.
    pub fn faults(&self) -> Option<&Diagnostics> {
        self.proof.get()?.as_ref().err()
    }

    pub fn is_proof_read(&self) -> bool {
        self.proof.get().is_some()
    }

    /// What loading it, and reading its proofs, warned of.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.project.warnings.iter().chain(self.proof.get().into_iter().flatten().flat_map(Diagnostics::iter))
    }

    /// Whether bots and people can play it.
    pub fn is_played(&self) -> bool {
        self.project.subject().game.is_some()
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
        let (name, width) = name.strip_prefix("narrow-").map_or((name, PLAIN_PAGE.width), |name| (name, NARROW));
        let pages: Vec<PreviewPage> = match name {
            "map" => map(&drawings).into_iter().collect(),
            "counters" => trays(parallel::map_items(&self.contents.counters, |counter| cut(&drawings, counter)), width),
            "cards" => trays(cards(&drawings), width),
            "tables" => drawings.aids(PLAIN_PAGE).into_iter().map(PreviewPage::plain).collect(),
            _ => drawings.booklet(PLAIN_PAGE, Binding::Loose).into_iter().map(PreviewPage::plain).collect(),
        };
        let faults = log.finish().and_then(|warnings| self.project.printed().words.finish().map(|()| warnings));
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
    TrayPiece {
        id: counter.id.clone(),
        name: name(&counter.front.fields, ["name", "type", "symbol"]).unwrap_or(&counter.id).clone(),
        count: counter.count,
        front: face(&counter.front),
        back: counter.back.as_ref().map(face),
    }
}

/// The first of `keys` that is filled in among `fields`.
fn name<'f, const N: usize>(fields: &'f BTreeMap<String, String>, keys: [&str; N]) -> Option<&'f String> {
    keys.into_iter().filter_map(|key| fields.get(key)).find(|text| !text.is_empty())
}

fn cards(drawings: &Drawings<'_>) -> Vec<TrayPiece> {
    let trimmed = |face: crate::impose::PieceFace| {
        let outline = face.frame.size.to_rounded_rect(GAP);
        let mut card = Arc::unwrap_or_clone(face.frame).clipped(outline);
        card.stroke(outline, Pen::new(Color::BLACK, 0.1));
        card
    };
    let written = drawings.contents.decks.iter().flat_map(|deck| &deck.cards);
    let pieces = drawings.decks().into_iter().flatten().zip(written).map(|(card, (written, _))| TrayPiece {
        name: name(&written.fields, ["title", "name"]).unwrap_or(&card.id).clone(),
        id: card.id,
        count: 1,
        front: trimmed(card.front),
        back: card.back.map(trimmed),
    });
    pieces.collect()
}

/// Pieces in rows, on as many pages as they need.
fn trays(pieces: Vec<TrayPiece>, width: f64) -> Vec<PreviewPage> {
    let (mut trays, mut at, mut tallest) = (Vec::<Vec<(Point, TrayPiece)>>::new(), Point::new(GAP, GAP), 0.0_f64);
    for piece in pieces {
        let size = piece.front.size;
        if at.x > GAP && at.x + size.width + GAP > width {
            at = Point::new(GAP, at.y + std::mem::take(&mut tallest) + GAP);
        }
        if trays.is_empty() || at.y > PLAIN_PAGE.height {
            trays.push(Vec::new());
            at.y = GAP;
        }
        let last = trays.len() - 1;
        trays[last].push((at, piece));
        (at.x, tallest) = (at.x + size.width + GAP, tallest.max(size.height));
    }
    let page = |tray: Vec<(Point, TrayPiece)>| {
        let size = tray.iter().fold(Size::new(width, 0.0), |size, (at, piece)| {
            size.max(piece.front.size + Size::new(at.x + GAP, at.y + GAP))
        });
        let (mut fronts, mut backs, mut spots) = (Frame::new(size), Frame::new(size), Vec::new());
        for (at, TrayPiece { id, name, count, front, back }) in tray {
            let copies = if count > 1 { format!(" × {count}") } else { String::new() };
            let (Size { width, height }, [listed, name]) = (front.size, [&id, &name].map(|it| format!("{it}{copies}")));
            spots.push(json!([at.x, at.y, width, height, listed, back.is_some(), name, id]));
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
