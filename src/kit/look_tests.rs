//! Proof-reads every page of every built-in kit in every theme, and compares a few details with reference pictures.
//!
//! `HEXPRESS_UPDATE_REFERENCES=1 cargo test --lib references` takes the pictures again. Look at each one that changes.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use kurbo::{Rect, Size};
use tiny_skia::Pixmap;

use super::{LoadOptions, Project};
use crate::base::{Diagnostics, Log};
use crate::canvas::{Frame, Item};
use crate::check::CheckOptions;
use crate::draw::book::Binding;
use crate::draw::testing::{faults, themes};
use crate::draw::{DrawContext, book, map, piece};
use crate::export::png::{self, Raster};
use crate::model::{Packaging, PackagingKind, Theme};
use crate::parts::{Block, Book, Contents};
use crate::source::Sources;

const A4: Size = Size::new(210.0, 297.0);
const LETTER: Size = Size::new(215.9, 279.4);
const A5: Size = Size::new(148.5, 210.0);
/// The smallest type on the map, the counters and the tables, in points.
const SMALLEST: f64 = 5.0;
/// The smallest type in the booklet, whose figures show those at reduced size.
const SMALLEST_IN_FIGURES: f64 = 4.0;

/// Every built-in scenario with what its kit says, made once for all the tests.
static KITS: LazyLock<Vec<(Project, Contents)>> =
    LazyLock::new(|| Sources::built_in_names().into_iter().map(kit).collect());

fn kit(name: String) -> (Project, Contents) {
    let (project, log) = (Project::load(name, &LoadOptions::default()).unwrap(), Log::default());
    let contents = project.contents(&project.check(&CheckOptions::exact()).unwrap(), &log);
    assert!(log.finish().unwrap().is_empty());
    (project, contents)
}

/// What `draw` makes of a project in `theme`, and the complaints that it raised.
fn drawn<T>(project: &Project, theme: &str, draw: impl FnOnce(&DrawContext<'_>) -> T) -> (T, Diagnostics) {
    let log = Log::default();
    let theme = Theme::load(theme, &project.scenario.sources, &log).unwrap();
    let made = draw(&DrawContext::new(project.printed(), &theme, &project.fonts, &log));
    let (Ok(complaints) | Err(complaints)) = log.finish();
    (made, complaints)
}

/// Proof-reads the frames that `draw` makes of each kit. It is also given a running number, to vary the paper by.
fn proof_read(smallest: f64, draw: impl Fn(&DrawContext<'_>, &Contents, usize) -> Vec<Frame>) {
    let mut found = BTreeSet::new();
    for (kit, (project, contents)) in KITS.iter().enumerate() {
        for (place, theme) in themes().iter().enumerate() {
            let (frames, complaints) = drawn(project, theme, |context| draw(context, contents, kit + place));
            let name = format!("{} in {theme}", project.scenario.sources.name());
            found.extend(complaints.iter().map(|complaint| format!("{name}: {}", complaint.message())));
            for (index, frame) in frames.iter().enumerate() {
                found.extend(
                    faults(frame, smallest).into_iter().map(|fault| format!("{name}, number {}: {fault}", index + 1)),
                );
            }
        }
    }
    assert!(found.is_empty(), "{} faults:\n{}", found.len(), Vec::from_iter(found).join("\n"));
}

#[test]
fn maps_pass_proof_reading() {
    proof_read(SMALLEST, |context, contents, _| {
        contents.map.iter().filter_map(|part| map::sheet(context, part)).map(|sheet| sheet.frame).collect()
    });
}

#[test]
fn counters_pass_proof_reading() {
    proof_read(SMALLEST, |context, contents, _| {
        let faces = contents.counters.iter().flat_map(|counter| counter.back.iter().chain([&counter.front]));
        faces.map(|face| piece::counter(context, face, piece::HOME_SAFE).frame).collect()
    });
}

#[test]
fn cards_pass_proof_reading() {
    proof_read(SMALLEST, |context, contents, _| {
        let cards = contents.decks.iter().flat_map(|deck| {
            let faces = deck.cards.iter().map(|(card, _)| card).chain([&deck.back]);
            faces.map(|card| piece::card(context, card, Size::new(deck.size.0.0, deck.size.1.0)).frame)
        });
        cards.collect()
    });
}

#[test]
fn play_aids_pass_proof_reading() {
    proof_read(SMALLEST, |context, contents, place| {
        book::aids(context, "Tables", &contents.aids, [LETTER, A4][place % 2])
    });
}

#[test]
fn booklets_pass_proof_reading() {
    proof_read(SMALLEST_IN_FIGURES, |context, contents, place| {
        contents
            .book
            .iter()
            .flat_map(|text| {
                book::booklet(context, text, [LETTER, A5, A4][place % 3], [Binding::Loose, Binding::Stapled][place % 2])
            })
            .collect()
    });
}

#[test]
fn boxes_pass_proof_reading() {
    let kinds = [PackagingKind::Box, PackagingKind::Folio, PackagingKind::Bag];
    // One theme for each kit, and so each kind in each theme.
    proof_read(SMALLEST_IN_FIGURES, |context, contents, place| {
        let packaging = Packaging::usual(kinds[place / 3 % 3]);
        let wraps = if place % 3 == 0 { book::wraps(context, contents, &packaging, A4) } else { Vec::new() };
        wraps.into_iter().map(|wrap| Frame::clone(&wrap.frame)).collect()
    });
}

#[test]
fn no_shipped_booklet_has_a_sheet_that_its_text_does_not_need() {
    for (project, contents) in KITS.iter() {
        let (text, title) = (contents.book.as_ref().unwrap(), &project.printed().title);
        let set = |context: &DrawContext<'_>| {
            [Binding::Loose, Binding::Stapled].map(|it| book::booklet(context, text, A4, it))
        };
        let ([loose, stapled], _) = drawn(project, "period", set);
        assert!(loose.iter().all(|page| !page.items.is_empty()), "{title}");
        assert!(stapled.len().is_multiple_of(4) && stapled.len() < loose.len() + 4, "{title}");
    }
}

#[test]
fn a_page_that_pads_a_booklet_has_a_caption_and_the_maps_key() {
    let (project, contents) = KITS.iter().find(|(project, _)| project.name() == "velgorod").unwrap();
    let whole = contents.book.as_ref().unwrap();
    // The cover, a page of text and the summary leave one page over.
    let short = Book { body: vec![Block::Paragraph("Attack.".into())], ..whole.clone() };
    let (pages, _) = drawn(project, "classic", |context| book::booklet(context, &short, A5, Binding::Stapled));
    let mut words = String::new();
    pages[2].walk(&mut |item, _, _| {
        if let Item::Text(_, run) = item {
            words.extend(run.text.split(' '));
        }
    });
    assert!(words.contains("planning") && words.contains("Sourceofsupply"), "{words}");
    assert_eq!(Vec::from_iter(faults(&pages[2], SMALLEST_IN_FIGURES)), [""; 0]);
}

#[test]
fn no_shipped_side_has_the_colour_of_its_maps_open_ground() {
    for (project, _) in KITS.iter().filter(|(project, _)| project.scenario.board.is_some()) {
        for side in &project.scenario.sides {
            assert!(side.color.contrast(project.theme.map.ground) > 1.2, "{} in {}", side.name, project.name());
        }
    }
}

/// A corner of the map, some counters, the head of the play aids and the cover, side by side.
fn sampler(context: &DrawContext<'_>, contents: &Contents) -> Frame {
    let mut frame = Frame::new((170.0, 110.0));
    let mut show = |corner: (f64, f64), part: Frame, area: Rect| {
        frame.place((corner.0 - area.x0, corner.1 - area.y0), part.clipped(area));
    };
    let sheet = map::sheet(context, contents.map.as_ref().unwrap()).unwrap();
    show((0.0, 0.0), sheet.frame, Rect::from_origin_size(sheet.origin + (45.0, 40.0), (90.0, 50.0)));
    for (index, counter) in contents.counters.iter().step_by(2).take(5).enumerate() {
        let face = piece::cut_counter(context, &counter.front, 1.0);
        show((index as f64 * 18.0, 52.0), face, Rect::new(0.0, 0.0, 17.0, 17.0));
    }
    let aids = book::aids(context, "Tables", &contents.aids, A4).swap_remove(0);
    show((0.0, 70.0), aids, Rect::new(10.0, 10.0, 100.0, 50.0));
    let cover = book::booklet(context, contents.book.as_ref().unwrap(), A4, Binding::Loose).swap_remove(0).scaled(0.37);
    show((92.0, 0.0), cover, Rect::new(0.0, 0.0, 77.7, 110.0));
    frame
}

#[test]
fn the_themes_match_their_references() {
    let (project, contents) = &kit("alder-ford@1".to_owned());
    for theme in themes() {
        let (frame, _) = drawn(project, &theme, |context| sampler(context, contents));
        let picture = png::bytes(&frame, Raster::at(80.0)).unwrap();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/references/{theme}.png"));
        if std::env::var_os("HEXPRESS_UPDATE_REFERENCES").is_some() {
            std::fs::write(&path, &picture).unwrap();
        }
        let [new, old] = [picture, std::fs::read(&path).unwrap()].map(|bytes| Pixmap::decode_png(&bytes).unwrap());
        // Processors round a little differently, so only clear changes count.
        let changed = new.data().iter().zip(old.data()).filter(|(new, old)| new.abs_diff(**old) > 12).count();
        let advice = "if that is meant, run `HEXPRESS_UPDATE_REFERENCES=1 cargo test --lib references`";
        assert!(new.data().len() == old.data().len() && changed < 60, "{} differs: {advice}", path.display());
    }
}

#[test]
fn a_map_marks_each_source_of_supply() {
    let (project, contents) = KITS.iter().find(|(project, _)| project.name() == "velgorod").unwrap();
    let (sheet, _) = drawn(project, "classic", |context| map::sheet(context, contents.map.as_ref().unwrap()).unwrap());
    let mut marked = std::collections::BTreeSet::new();
    sheet
        .frame
        .walk(&mut |_, _, name| marked.extend(name.and_then(|it| it.strip_prefix("supply ")).map(str::to_owned)));
    assert_eq!(Vec::from_iter(marked), ["`0106`", "`0111`", "`2008`"]);
}
