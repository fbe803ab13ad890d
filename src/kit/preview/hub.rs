//! What the threads of a preview share, and the work of two of them: loading each save, and playing its games.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use super::edition::{Edition, PreviewTab};
use super::referee;
use super::watcher::FileWatcher;
use crate::kit::LoadOptions;

/// How long a save must stand before games are played, so that they do not slow its drawing.
const CALM: Duration = Duration::from_millis(800);

/// What the threads share.
#[derive(Default)]
pub struct PreviewHub {
    state: Mutex<PreviewState>,
    changed: Condvar,
    /// Counts the saves seen, loaded or not, and the end of the preview. Each ends the games in hand.
    saves: AtomicU64,
}

#[derive(Default)]
pub struct PreviewState {
    /// Counts every change below.
    revision: u64,
    /// The last save that loaded.
    edition: Option<Arc<Edition>>,
    /// Why the latest save did not, or would not build.
    error: Option<String>,
    /// The edition's verdict after simulated play, once there is one.
    played: Option<Value>,
    /// Each tab as it was last drawn with no error. The page shows an error over it.
    sound: BTreeMap<String, Arc<PreviewTab>>,
    stopped: bool,
}

impl PreviewHub {
    fn lock(&self) -> MutexGuard<'_, PreviewState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut PreviewState)) {
        let mut state = self.lock();
        change(&mut state);
        state.revision += 1;
        self.changed.notify_all();
    }

    /// The state once it is past revision `seen`, or after `patience`.
    pub fn after(&self, seen: u64, patience: Duration) -> MutexGuard<'_, PreviewState> {
        let same = |state: &mut PreviewState| state.revision == seen && !state.stopped;
        self.changed.wait_timeout_while(self.lock(), patience, same).unwrap_or_else(PoisonError::into_inner).0
    }

    /// The tab called `name` in the latest edition.
    pub fn tab(&self, name: &str) -> Option<Arc<PreviewTab>> {
        let edition = self.lock().edition.clone()?;
        let tab = edition.tab(name)?;
        let mut state = self.lock();
        if tab.sound && state.sound.get(name).is_none_or(|kept| kept.edition < tab.edition) {
            state.sound.insert(name.to_owned(), Arc::clone(&tab));
        }
        Some(tab)
    }

    /// The tab called `name` in the edition that the browser is showing, if that is still kept.
    pub fn shown(&self, name: &str, edition: u64) -> Option<Arc<PreviewTab>> {
        let kept = self.lock().sound.get(name).filter(|tab| tab.edition == edition).cloned();
        kept.or_else(|| self.tab(name).filter(|tab| tab.edition == edition))
    }

    /// Ends the preview's threads, and the games in hand.
    pub fn stop(&self) {
        self.change(|state| state.stopped = true);
        self.saves.fetch_add(1, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.lock().stopped
    }

    /// Loads the scenario now, and whenever one of its files changes.
    pub fn watch(&self, mut files: FileWatcher, path: &Path, load: &LoadOptions, games: u32) {
        loop {
            let number = self.lock().revision + 1;
            match Edition::load(path, load, number, games) {
                Ok(edition) => {
                    files.follow(&edition.project.scenario.sources, load);
                    self.change(|state| {
                        (state.error, state.played) = (edition.error.clone(), None);
                        state.edition = Some(Arc::new(edition));
                    });
                }
                Err(errors) => self.change(|state| state.error = Some(errors.to_string())),
            }
            while !files.has_changed() {
                if self.is_stopped() {
                    return;
                }
            }
            self.saves.fetch_add(1, Ordering::Relaxed);
            files.settle();
        }
    }

    /// Plays games for each edition that is still the latest after a pause.
    pub fn play(&self) {
        let mut seen = 0;
        loop {
            let state = self.after(seen, CALM);
            if state.stopped {
                return;
            }
            let calm = std::mem::replace(&mut seen, state.revision) == state.revision;
            let due = calm && state.error.is_none() && state.played.is_none();
            let Some(edition) = state.edition.clone().filter(|edition| due && edition.games > 0) else { continue };
            let saves = self.saves.load(Ordering::Relaxed);
            drop(state);
            let wanted = || self.saves.load(Ordering::Relaxed) == saves;
            let Some(verdict) = referee::played(&edition.project, edition.games, &wanted) else { continue };
            self.change(|state| {
                if state.edition.as_ref().is_some_and(|latest| latest.number == edition.number) {
                    state.played = Some(verdict);
                }
            });
        }
    }
}

impl PreviewState {
    pub fn to_json(&self) -> Value {
        let edition = self.edition.as_ref().map(|edition| {
            json!({
                "number": edition.number,
                "title": edition.project.scenario.title,
                "tabs": edition.tabs(),
                "warnings": edition.warnings,
                "verdict": self.played.as_ref().unwrap_or(&edition.exact),
                "playing": edition.games > 0 && self.played.is_none(),
            })
        });
        json!({ "revision": self.revision, "error": self.error, "edition": edition })
    }
}
