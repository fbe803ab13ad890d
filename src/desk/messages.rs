//! What the page may ask, and the answer to each.

use std::ops::RangeInclusive;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::edit::{self, ScenarioEdit};
use super::hub::{Desk, DeskUse};
use super::jobs::{self, BuildOrder, CheckOrder};
use super::opening::Beginning;
use super::play::{self, PlayRequest};
use super::problems::problems;
use super::{outline, text};
use crate::base::{Diagnostic, Diagnostics};
use crate::check::Onlooker;
use crate::export::png::Window;
use crate::kit::{LoadOptions, file_stem};
use crate::source::archive;

/// The most pixels along a side of a picture: an 8K screen, and the margin that the page keeps ready round it.
const SIDE: u32 = 12_000;
/// From the least zoom on a coarse screen to the most on a fine one.
const DPIS: RangeInclusive<f64> = 0.1..=10_000.0;

/// One request of the page's, named by its key `ask`.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum Message {
    /// What is shown round the tabs. A server holds its answer until that is past the revision `after`.
    State {
        #[cfg_attr(not(feature = "cli"), allow(dead_code))]
        after: Option<u64>,
    },
    /// Looks for whatever would stop a build, and gives the state.
    Proof,
    /// The built-in games, themes, profiles and papers.
    Catalogue,
    /// The pages of a tab, with what the pointer can find on each.
    Tab {
        name: String,
    },
    Picture(PictureOrder),
    /// Says which of a game's several scenarios is to be checked and played.
    Choose {
        scenario: String,
    },
    Check(CheckOrder),
    Build(BuildOrder),
    Export {
        to: String,
        #[serde(default)]
        force: bool,
    },
    Play {
        request: PlayRequest,
    },
    /// Opens a new scenario.
    Start {
        from: Beginning,
        load: Option<LoadOrder>,
    },
    /// What the editor's forms show.
    Outline,
    /// A picture of each kind of ground.
    Swatches,
    /// Makes some changes as one step, unless they would break the scenario.
    Edit {
        edits: Vec<ScenarioEdit>,
    },
    Undo,
    Redo,
    /// The files that can be edited as text.
    Texts,
    Read {
        path: String,
    },
    /// Saves a text, even one with faults, unless its file has changed since it was read with this `stamp`.
    Write {
        path: String,
        text: String,
        stamp: String,
    },
    /// Any one of the scenario's files.
    File {
        path: String,
    },
    /// The whole scenario, as a zip file.
    Pack,
}

/// How to load a scenario, as `--set`, `--theme` and `--scenario-id` say it.
#[derive(Deserialize)]
pub struct LoadOrder {
    set: Vec<String>,
    theme: Option<String>,
    scenario: Option<String>,
}

/// Some pixels of one page of a tab.
#[derive(Deserialize)]
pub struct PictureOrder {
    pub tab: String,
    pub edition: u64,
    pub page: usize,
    /// Whether its pieces are turned over.
    pub back: bool,
    pub dpi: f64,
    /// Left, top, width and height.
    pub window: [u32; 4],
}

impl PictureOrder {
    /// The picture as a PNG file; `None` if there is no such page, or no screen could show it.
    pub fn draw(&self, desk: &Desk) -> Option<Result<Vec<u8>, Diagnostic>> {
        let [left, top, width, height] = self.window;
        let fits = |at: u32, side: u32| at.checked_add(SIDE).is_some() && (1..=SIDE).contains(&side);
        (DPIS.contains(&self.dpi) && fits(left, width) && fits(top, height)).then_some(())?;
        let tab = desk.shown(&self.tab, self.edition)?;
        let page = tab.pages.get(self.page)?;
        let face = if self.back { page.back.as_ref()? } else { &page.front };
        Some(face.picture(self.dpi, Window { corner: (left, top), size: (width, height) }))
    }
}

/// What the page is sent.
pub enum DeskReply {
    /// An answer, or an object whose key `refused` says why there is none.
    Json(Value),
    Png(Vec<u8>),
}

impl Message {
    pub fn parse(json: &[u8]) -> Result<Self, Diagnostic> {
        serde_json::from_slice(json).map_err(|error| {
            Diagnostic::usage(format!("the page sent what is not understood: {error}")).with_hint("load the page again")
        })
    }

    /// Whether it reads or changes the scenario's own files, which only an editor may.
    fn is_editing(&self) -> bool {
        use Message::{Build, Catalogue, Check, Choose, Export, Picture, Play, Proof, State, Tab};
        !matches!(
            self,
            State { .. }
                | Proof
                | Catalogue
                | Tab { .. }
                | Picture(_)
                | Check(_)
                | Build(_)
                | Export { .. }
                | Play { .. }
                | Choose { .. }
        )
    }
}

impl Desk {
    /// Answers `message`. The `onlooker` hears how a check is going, and may stop it.
    pub fn answer(&self, message: Result<Message, Diagnostic>, onlooker: &dyn Onlooker) -> DeskReply {
        let answer = message.map_err(Diagnostics::from).and_then(|message| self.try_answer(message, onlooker));
        answer.unwrap_or_else(|faults| {
            let problems = problems(faults.iter(), self.lock().sources.as_ref());
            DeskReply::Json(json!({ "refused": faults.to_string(), "problems": problems }))
        })
    }

    fn try_answer(&self, message: Message, onlooker: &dyn Onlooker) -> Result<DeskReply, Diagnostics> {
        if message.is_editing() && self.purpose != DeskUse::Edit {
            return Err(Diagnostic::usage("this page cannot edit the scenario")
                .with_hint("run `hexpress edit`")
                .into());
        }
        let state = || self.describe(&self.lock());
        Ok(DeskReply::Json(match message {
            #[cfg(feature = "cli")]
            Message::State { after: Some(seen) } => self.describe(&self.after(seen, Self::PATIENCE)),
            Message::State { .. } => state(),
            Message::Proof => {
                self.edition().iter().for_each(|edition| edition.proof_read());
                self.change(|_| ());
                state()
            }
            Message::Catalogue => outline::catalogue(),
            Message::Tab { name } => self.tab(&name).map_or(Value::Null, |tab| tab.about.clone()),
            Message::Picture(order) => {
                return Ok(order.draw(self).transpose()?.map_or(DeskReply::Json(Value::Null), DeskReply::Png));
            }
            Message::Check(order) => self.in_play(|project| order.run(project, onlooker))?,
            Message::Choose { scenario } => {
                self.change(|state| state.chosen = Some(scenario));
                state()
            }
            Message::Build(order) => order.run(&self.edition()?.project)?,
            Message::Export { to, force } => jobs::export(&self.edition()?.project, &to, force)?,
            Message::Play { request } => self.in_play(|project| play::answer(project, request))?,
            Message::Start { from, load } => {
                let (name, files, remarks) = from.files()?;
                let options = |LoadOrder { set, theme, scenario }| LoadOptions {
                    set,
                    theme,
                    scenario_id: scenario,
                    ..LoadOptions::default()
                };
                self.start(&name, files, load.map(options))?;
                json!({ "state": state(), "remarks": problems(remarks.iter(), None) })
            }
            Message::Outline => outline::outline(&self.sources()?, self.edition().ok().as_deref()),
            Message::Swatches => outline::swatches(&self.edition()?.project)?,
            Message::Edit { edits } => {
                self.save(true, |sources, now| edit::plan(&edits, sources, now)).map(|()| state())?
            }
            Message::Undo => self.undo(false).map(|()| state())?,
            Message::Redo => self.undo(true).map(|()| state())?,
            Message::Texts => json!(text::paths(&self.sources()?)),
            Message::Read { path } => text::read(&self.sources()?, &path)?,
            Message::Write { path, text, stamp } => {
                let mut written = None;
                self.save(false, |sources, _| {
                    Ok(vec![written.insert(text::write(sources, &path, &text, &stamp)?).clone()])
                })?;
                json!({ "state": state(), "stamp": written.map(|change| text::stamp_after(&change)) })
            }
            Message::File { path } => text::read_any(&self.sources()?, &path)?,
            Message::Pack => {
                let sources = self.sources()?;
                let data = BASE64_STANDARD.encode(archive::pack(sources.all_files()?)?);
                json!({ "name": format!("{}.zip", file_stem(sources.name())), "data": data })
            }
        }))
    }
}
