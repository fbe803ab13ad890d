//! Reading a recorded game, playing it again, and drawing it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Folder, LoadOptions, Project, file_stem};
use crate::base::{Diagnostic, Diagnostics, Level, Log, SourceText, Span};
use crate::check::{Ending, Origin, Record, fingerprint, pages};
use crate::play::{DynGame, Replay};
use crate::source::{Sources, TemplateContext, read_named, to_text};

/// A recorded game, with the scenario that it was played in.
pub struct Recording {
    file: Arc<SourceText>,
    pub(crate) record: Record,
    pub(crate) project: Project,
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recording").field("file", &self.file.name).finish_non_exhaustive()
    }
}

impl Recording {
    /// Reads a recorded game and loads its scenario, or `scenario` in its place.
    ///
    /// The changes that it was played with stand in place of `options.set`. Where no edition of a built-in
    /// scenario is named, the game is judged by the one that it was played in.
    pub fn open(file: impl AsRef<Path>, scenario: Option<&Path>, options: &LoadOptions) -> Result<Self, Diagnostics> {
        let path = file.as_ref();
        let file = to_text(&path.display().to_string(), &read_named(path)?, None, &Log::default())?;
        let record = Record::read(&file)?;
        let scenario = scenario.map_or_else(|| locate(&record.scenario, path), |given| Ok(given.to_owned()))?;
        let (played, asked) = (record.scenario.scenario_id.clone(), options.scenario_id.clone());
        if let Some((played, asked)) = played.as_ref().zip(asked.as_ref()).filter(|(played, asked)| played != asked) {
            let fault = Diagnostic::usage(format!("this is a game of the scenario `{played}`, not of `{asked}`"));
            return Err(fault.with_hint("leave out `--scenario-id`").into());
        }
        let options =
            LoadOptions { set: record.scenario.set.clone(), scenario_id: played.or(asked), ..options.clone() };
        let project = edition_for(&record, &Sources::open(&scenario)?, &options)?;
        let recording = Self { file, record, project };
        recording.game()?;
        Ok(recording)
    }

    /// A warning, if the scenario's files have changed since the game was recorded.
    pub fn staleness(&self) -> Option<Diagnostic> {
        let changed = *self.record.scenario.fingerprint.as_ref()? != fingerprint(&self.project.scenario);
        let message = format!("{} has changed since this game was recorded", self.project.scenario.title);
        let warning = Diagnostic::usage(message).with_level(Level::Warning);
        changed.then(|| warning.with_hint("the game is judged by the rules as they are now"))
    }

    /// Plays the game again. The error is the first move that breaks the rules, or a recorded
    /// result that the moves do not give.
    pub fn replay(&self) -> Result<Ending, Diagnostics> {
        Ok(self.turns()?.1)
    }

    /// Draws the game turn by turn, as a PDF in `out` named after the record. Returns its path.
    pub fn draw(&self, out: impl AsRef<Path>) -> Result<PathBuf, Diagnostics> {
        let (scenario, (replay, _)) = (&self.project.scenario, self.turns()?);
        let grades = self.game()?.facts().grades;
        let blocks = pages::recorded_game(scenario, &self.record, &replay, replay.outcome.grade.map(|it| &grades[it]));
        let title =
            scenario.words.fill("check.game_title", &TemplateContext::default().with("title", scenario.title.as_str()));
        let stem = file_stem(&Path::new(&self.file.name).file_stem().unwrap_or_default().to_string_lossy());
        let (folder, name) = (Folder::open(out.as_ref(), "replay")?, format!("{stem}.pdf"));
        folder.add(&name, self.project.loose_pages(&title, &blocks)?)?;
        // Other games drawn in this folder are not stale.
        folder.commit_with(serde_json::Map::new(), |_| true)?;
        Ok(out.as_ref().join(name))
    }

    pub(crate) fn turns(&self) -> Result<(Replay, Ending), Diagnostic> {
        let (game, moves) = (self.game()?, &self.record.moves);
        let hint = "a recorded game replays only as it was played; `hexpress check` records fresh ones";
        let replay = game.replay(moves).map_err(|foul| {
            let is_saved = foul.line == moves.len() && self.record.result.is_none();
            let hint = if is_saved { "to go on with it, open it in `hexpress play`" } else { hint };
            let message = match moves.get(foul.line) {
                Some(line) => format!("move {}, `{line}`, is not allowed: {}", foul.line + 1, foul.reason),
                None => foul.reason,
            };
            Diagnostic::error(&self.place_of_move(foul.line), message).with_hint(hint)
        })?;
        let ending = Ending::of(&self.project.scenario, game, &replay);
        match &self.record.result {
            Some(recorded) if *recorded != ending => {
                let message = format!("the record says {recorded}, but its moves give {ending}");
                Err(Diagnostic::error(&self.place_of("\"result\"", 0), message).with_hint(hint))
            }
            _ => Ok((replay, ending)),
        }
    }

    fn game(&self) -> Result<&dyn DynGame, Diagnostic> {
        self.project.subject().game.ok_or_else(|| {
            Diagnostic::usage(format!("{} is not a game that hexpress plays", self.project.scenario.title))
                .with_hint("name the scenario that the game was played in with `--scenario`")
        })
    }

    fn place_of_move(&self, index: usize) -> Span {
        let mut place = self.place_of("\"moves\"", 0);
        for line in self.record.moves.iter().take(index + 1) {
            let Some(previous) = &place.range else { break };
            place = self.place_of(&serde_json::Value::from(line.as_str()).to_string(), previous.end);
        }
        place
    }

    fn place_of(&self, text: &str, from: usize) -> Span {
        let start = self.file.text[from..].find(text).map(|offset| from + offset);
        start.map_or_else(|| Span::whole(&self.file.name), |start| Span::new(&self.file, start..start + text.len()))
    }
}

/// The edition that has the record's fingerprint; or else the latest that allows its moves; or else the newest.
fn edition_for(record: &Record, sources: &Sources, options: &LoadOptions) -> Result<Project, Diagnostics> {
    let is_same = |it: &Project| record.scenario.fingerprint.as_ref() == Some(&fingerprint(&it.scenario));
    let allows = |it: &Project| it.subject().game.is_some_and(|game| game.replay(&record.moves).is_ok());
    let newest = Project::from_sources(sources.clone(), options);
    if newest.as_ref().is_ok_and(is_same) {
        return newest;
    }
    let mut older: Vec<Project> = Project::on_older_editions(sources, options).map(|(_, it)| it).collect();
    let allowing = || older.iter().position(allows).filter(|_| !newest.as_ref().is_ok_and(allows));
    match older.iter().position(is_same).or_else(allowing) {
        Some(at) => Ok(older.swap_remove(at)),
        None => newest,
    }
}

/// What to load for the record at `file`.
fn locate(origin: &Origin, file: &Path) -> Result<PathBuf, Diagnostic> {
    let Some(path) = &origin.path else { return Ok(PathBuf::from(&origin.name)) };
    let beside = file.parent().unwrap_or(Path::new("")).join(path);
    [beside].into_iter().chain(origin.absolute_path.as_ref().map(PathBuf::from)).find(|path| path.is_file()).ok_or_else(
        || {
            let message = format!("this game's scenario, `{}`, is no longer at `{path}`", origin.name);
            Diagnostic::error(&Span::whole(file.display().to_string()), message).with_hint("name it with `--scenario`")
        },
    )
}
