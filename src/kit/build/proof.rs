//! Finds what would stop a build, in a small part of a build's time.
//!
//! Counters and cards are drawn, since only that shows whether their text fits. The landscape and the pages, which
//! take most of the time, are not: all that they might use is tried by itself. If any of that fails, the whole kit is
//! drawn after all, so that the verdict is a build's own even where the faulty thing turns out not to be printed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::art::{self, KitArt};
use super::{BuildOptions, files};
use crate::base::{Diagnostics, Level, Log};
use crate::canvas::{Frame, ImageFormat, Item};
use crate::check::{CheckOptions, Report};
use crate::draw::try_ingredients;
use crate::export::picture;
use crate::impose::{DrawnPiece, Imposer};
use crate::kit::{Drawings, Project};
use crate::model::Part;
use crate::parts::Contents;

/// The words that are filled in only as the map and the pages are drawn and imposed.
const LATE_WORDS: [&str; 3] = ["map", "book", "print"];

impl Project {
    /// Finds what would stop a build with the usual options, though the checks pass, and returns the warnings.
    ///
    /// An error is a figure of an unknown unit, a missing picture, or a name too long for its counter, for example.
    pub fn proof_read(&self) -> Result<Diagnostics, Diagnostics> {
        let ((reports, _), log) = (self.check_each(&CheckOptions::exact())?, Log::default());
        if reports.iter().all(Report::ok) {
            self.proof(&self.contents_of_each(&reports, &log), &log);
        }
        log.finish()
    }

    /// Notes in `log` what would stop a build of `contents`.
    pub(crate) fn proof(&self, contents: &Contents, log: &Log) {
        let (scenario, trial) = (self.printed(), Log::default());
        let profile = match BuildOptions::default().resolve(&scenario.sources, log) {
            Ok(profile) => profile,
            Err(errors) => return log.extend(&errors),
        };
        let imposer = Imposer { profile: &profile, fonts: &self.fonts, words: &scenario.words, title: &scenario.title };
        let drawings = Drawings::new(self, contents, &trial);
        let mut art = KitArt::draw(&drawings, &imposer, &BTreeSet::from([Part::Counters, Part::Cards]));
        let mut pictures = Vec::new();
        if !trial.failed() {
            pictures = try_ingredients(&drawings.context, contents);
            if trial.failed() || LATE_WORDS.iter().any(|area| scenario.words.computes_in(area)) {
                drop(trial.finish());
                art = self.rehearse(contents, &imposer, log);
                pictures.clear();
            }
        }
        log.absorb(&trial);
        decode_photographs(&art, &pictures, log);
        self.try_paper(&art, &imposer, log);
        scenario.words.finish().unwrap_or_else(|errors| log.extend(&errors));
    }

    /// Draws and imposes all that a build would.
    fn rehearse(&self, contents: &Contents, imposer: &Imposer<'_>, log: &Log) -> KitArt {
        let drawings = Drawings::new(self, contents, log);
        let wanted = BuildOptions::default().parts(imposer.profile, &self.scenario).unwrap_or_default();
        let needed = art::needs(&wanted);
        let art = KitArt::draw(&drawings, imposer, &needed);
        // Its own errors are those of the paper, which are tried apart.
        drop(files::plan(&art, &drawings, imposer, &needed, &wanted));
        art
    }

    /// Warns of what is too large for the usual paper. That is no fault of the scenario, which may be meant for another.
    fn try_paper(&self, art: &KitArt, imposer: &Imposer<'_>, log: &Log) {
        let map = self.scenario.board.as_ref().map(|board| board.grid.size() * board.hex.0);
        let faults = [
            map.and_then(|size| imposer.map_paper(size).and(imposer.tiling(size)).err()),
            imposer.counter_layout(&art.counters).err(),
            imposer.card_layout(&art.decks.concat()).err(),
        ];
        faults.into_iter().flatten().for_each(|fault| log.push(fault.with_level(Level::Warning)));
    }
}

/// A JPEG file has no checksum, so only decoding it shows that it is damaged.
fn decode_photographs(art: &KitArt, pictures: &[Arc<Frame>], log: &Log) {
    let pieces = art.counters.iter().chain(art.decks.iter().flatten());
    let faces = pieces.flat_map(|DrawnPiece { front, back, .. }| back.iter().chain([front])).map(|face| &face.frame);
    let mut seen = BTreeSet::new();
    for frame in faces.chain(&art.map).chain(&art.aids).chain(&art.rules).chain(pictures) {
        frame.walk(&mut |item, _, _| {
            if let Item::Image(_, image) = item
                && image.format == ImageFormat::Jpeg
                && seen.insert(Arc::as_ptr(image))
            {
                log.keep(picture::decode(image));
            }
        });
    }
}
