//! The scenario that the page has open: its latest edition, and the changes that led to it.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use super::edition::{Edition, PreviewTab};
use super::problems::problems;
use super::shelf::{FileChange, Shelf, outcome};
use crate::base::{Diagnostic, Diagnostics, limits};
use crate::kit::{LoadOptions, Project};
use crate::source::{NamedFiles, Sources};

/// What the page is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DeskUse {
    /// Following a scenario that is edited elsewhere.
    Watch,
    /// Changing it.
    Edit,
    /// Playing it.
    Play,
}

/// One open scenario. Any number of threads may use it.
pub struct Desk {
    pub purpose: DeskUse,
    pub shelf: Arc<dyn Shelf>,
    /// The games that are played for each edition without being asked for.
    pub games: u32,
    /// Held while an edition is made, so that they follow one another.
    history: Mutex<ChangeHistory>,
    state: Mutex<DeskState>,
    changed: Condvar,
}

/// The changes that can be taken back, and those that can be made again, each with the latest last.
#[derive(Default)]
struct ChangeHistory {
    done: Vec<Vec<FileChange>>,
    undone: Vec<Vec<FileChange>>,
}

/// What the page is told.
#[derive(Default)]
pub struct DeskState {
    /// Counts every change below.
    pub revision: u64,
    pub load: LoadOptions,
    /// Which of a game's several scenarios is checked and played, if not the first.
    pub chosen: Option<String>,
    /// The latest save, loaded or not.
    pub sources: Option<Sources>,
    /// The last save that loaded.
    pub edition: Option<Arc<Edition>>,
    /// Why the latest save did not.
    pub error: Option<Diagnostics>,
    /// The edition's verdict after simulated play, once there is one.
    pub played: Option<Value>,
    /// How many changes can be taken back, and how many made again.
    steps: (usize, usize),
    /// Each tab as it was last drawn with no error. The page shows an error over it.
    sound: BTreeMap<String, Arc<PreviewTab>>,
    pub stopped: bool,
}

fn nothing_open() -> Diagnostic {
    Diagnostic::usage("no game is open").with_hint("start one first")
}

impl DeskState {
    /// The scenario that was chosen, if `project` has it.
    fn chosen_in(&self, project: &Project) -> Option<&str> {
        self.chosen.as_deref().filter(|id| project.scenario_ids().contains(id))
    }

    /// Why the latest save does not load, or would not build.
    pub fn faults(&self) -> Option<&Diagnostics> {
        self.error.as_ref().or_else(|| self.edition.as_ref()?.faults())
    }
}

impl Desk {
    /// How long a question for news is held before it is answered with none.
    #[cfg(feature = "cli")]
    pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);

    pub fn new(purpose: DeskUse, shelf: Arc<dyn Shelf>, load: LoadOptions, games: u32) -> Self {
        let state = Mutex::new(DeskState { load, ..DeskState::default() });
        Self { purpose, shelf, games, history: Mutex::default(), state, changed: Condvar::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, DeskState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn history(&self) -> MutexGuard<'_, ChangeHistory> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state, and wakes whoever waits for news of it.
    pub fn change(&self, change: impl FnOnce(&mut DeskState)) {
        let mut state = self.lock();
        change(&mut state);
        state.revision += 1;
        self.changed.notify_all();
    }

    /// The state once it is past revision `seen`, or after `patience`.
    #[cfg(feature = "cli")]
    pub fn after(&self, seen: u64, patience: std::time::Duration) -> MutexGuard<'_, DeskState> {
        let same = |state: &mut DeskState| state.revision == seen && !state.stopped;
        self.changed.wait_timeout_while(self.lock(), patience, same).unwrap_or_else(PoisonError::into_inner).0
    }

    /// The scenario's files as they stand.
    pub fn sources(&self) -> Result<Sources, Diagnostic> {
        self.shelf.sources()?.ok_or_else(nothing_open)
    }

    /// The edition of the latest save, or why it has none.
    pub fn edition(&self) -> Result<Arc<Edition>, Diagnostics> {
        let state = self.lock();
        state.error.clone().map_or(Ok(()), Err)?;
        Ok(state.edition.clone().ok_or_else(nothing_open)?)
    }

    /// Does `work` with the scenario that is checked and played.
    pub fn in_play<T>(&self, work: impl FnOnce(&Project) -> Result<T, Diagnostics>) -> Result<T, Diagnostics> {
        let project = &self.edition()?.project;
        let chosen = self.lock().chosen_in(project).map(|id| project.in_scenario(id)).transpose()?;
        work(chosen.as_ref().unwrap_or(project))
    }

    /// The tab called `name` in the last save that loaded.
    pub fn tab(&self, name: &str) -> Option<Arc<PreviewTab>> {
        let edition = self.lock().edition.clone()?;
        let tab = edition.tab(name)?;
        let mut state = self.lock();
        if tab.sound && state.sound.get(name).is_none_or(|kept| kept.edition < tab.edition) {
            state.sound.insert(name.to_owned(), Arc::clone(&tab));
        }
        Some(tab)
    }

    /// The tab called `name` in the edition that the page is showing, if that is still kept.
    pub fn shown(&self, name: &str, edition: u64) -> Option<Arc<PreviewTab>> {
        let (kept, latest) = {
            let state = self.lock();
            (state.sound.get(name).cloned(), state.edition.as_ref()?.number)
        };
        kept.filter(|tab| tab.edition == edition).or_else(|| self.tab(name).filter(|_| latest == edition))
    }

    /// Loads the scenario from its shelf again.
    pub fn reload(&self) {
        let history = self.history();
        match self.shelf.sources() {
            Ok(Some(sources)) => self.publish(self.load(&sources), sources, &history),
            Ok(None) => self.change(|state| (state.sources, state.edition, state.error) = (None, None, None)),
            Err(error) => self.change(|state| state.error = Some(error.into())),
        }
    }

    /// Puts a new scenario on the shelf, and opens it with `load`, if that is given.
    pub fn start(&self, name: &str, files: NamedFiles, load: Option<LoadOptions>) -> Result<(), Diagnostic> {
        self.shelf.start(name, files)?;
        *self.history() = ChangeHistory::default();
        let mut state = self.lock();
        let load = load.unwrap_or_else(|| state.load.clone());
        *state = DeskState { revision: state.revision, load, ..DeskState::default() };
        drop(state);
        self.reload();
        Ok(())
    }

    /// Makes the changes that `plan` gives for the scenario as it stands, as one step that can be undone.
    /// If it `must_load`, changes that would break a sound scenario are refused.
    pub fn save(
        &self,
        must_load: bool,
        plan: impl FnOnce(&Sources, Option<&Edition>) -> Result<Vec<FileChange>, Diagnostics>,
    ) -> Result<(), Diagnostics> {
        let (mut history, sources) = (self.history(), self.sources()?);
        let is_current = |edition: &Arc<Edition>| edition.written == sources.own_bytes(sources.main());
        let edition = self.edition().ok().filter(is_current).or_else(|| self.load(&sources).ok().map(Arc::new));
        let mut changes = plan(&sources, edition.as_deref())?;
        changes.retain(|change| change.before != change.after);
        if changes.is_empty() {
            return Ok(());
        }
        let (loaded, sources) = self.commit(&sources, &changes, must_load && edition.is_some())?;
        history.undone.clear();
        history.done.push(changes);
        let size = |step: &Vec<FileChange>| -> usize {
            step.iter().flat_map(|it| [&it.before, &it.after]).flatten().map(Vec::len).sum()
        };
        while history.done.len() > 1 && history.done.iter().map(size).sum::<usize>() > limits::COPIED_BYTES {
            history.done.remove(0);
        }
        self.publish(loaded, sources, &history);
        Ok(())
    }

    /// Takes back the latest change; or if `again`, makes again the latest that was taken back.
    pub fn undo(&self, again: bool) -> Result<(), Diagnostics> {
        let mut history = self.history();
        let ChangeHistory { done, undone } = &mut *history;
        let (from, to) = if again { (undone, done) } else { (done, undone) };
        let Some(step) = from.last() else { return Ok(()) };
        let changes = if again { step.clone() } else { step.iter().rev().map(FileChange::reversed).collect() };
        let (loaded, sources) = self.commit(&self.sources()?, &changes, false)?;
        to.extend(from.pop());
        self.publish(loaded, sources, &history);
        Ok(())
    }

    fn commit(
        &self,
        sources: &Sources,
        changes: &[FileChange],
        must_load: bool,
    ) -> Result<(Result<Edition, Diagnostics>, Sources), Diagnostics> {
        changes.iter().try_for_each(|change| change.fits(sources.own_bytes(&change.path).as_deref()))?;
        let sources = sources.once_saved(outcome(changes));
        let loaded = match self.load(&sources) {
            Err(faults) if must_load => return Err(faults),
            loaded => loaded,
        };
        self.shelf.save(changes)?;
        Ok((loaded, sources))
    }

    fn load(&self, sources: &Sources) -> Result<Edition, Diagnostics> {
        let (load, number) = {
            let state = self.lock();
            (state.load.clone(), state.revision + 1)
        };
        let edition = Edition::load(sources.clone(), &load, number)?;
        if self.purpose == DeskUse::Watch {
            edition.proof_read();
        }
        Ok(edition)
    }

    fn publish(&self, loaded: Result<Edition, Diagnostics>, sources: Sources, history: &ChangeHistory) {
        self.change(|state| {
            (state.sources, state.steps) = (Some(sources), (history.done.len(), history.undone.len()));
            match loaded {
                Ok(edition) => (state.edition, state.error, state.played) = (Some(Arc::new(edition)), None, None),
                Err(errors) => state.error = Some(errors),
            }
        });
    }

    /// All that the page shows round its tabs.
    pub fn describe(&self, state: &DeskState) -> Value {
        let edition = state.edition.as_ref().map(|edition| {
            let mut scenarios = edition.project.scenario_titles();
            scenarios.retain(|(id, _)| state.load.scenario_id.as_ref().is_none_or(|only| only == id));
            json!({
                "number": edition.number,
                "title": edition.project.title(),
                "scenarios": scenarios.iter().map(|(id, title)| json!({ "id": id, "title": title })).collect::<Value>(),
                "scenario": state.chosen_in(&edition.project).or(edition.project.scenario_id()),
                "tabs": edition.tabs(),
                "warnings": edition.warnings().map(ToString::to_string).collect::<Vec<_>>(),
                "verdict": state.played.as_ref().unwrap_or(&edition.exact),
                "playing": self.games > 0 && edition.is_played() && state.played.is_none(),
                "playable": edition.is_played(),
                "proofread": edition.is_proof_read(),
            })
        });
        let warnings = state.edition.iter().filter(|_| state.faults().is_none()).flat_map(|it| it.warnings());
        let all = state.faults().into_iter().flat_map(Diagnostics::iter).chain(warnings);
        json!({
            "revision": state.revision,
            "error": state.faults().map(ToString::to_string),
            "edition": edition,
            "purpose": self.purpose,
            "name": state.sources.as_ref().map(Sources::name),
            "folder": self.shelf.folder(),
            "loads": state.edition.is_some() && state.error.is_none(),
            "problems": problems(all, state.sources.as_ref()),
            "undo": state.steps.0 > 0,
            "redo": state.steps.1 > 0,
        })
    }
}
