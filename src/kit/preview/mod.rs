//! A live preview of a scenario, served to a browser on this machine.
//!
//! One thread watches the files and loads each save as an [`Edition`]; one plays games for the
//! verdict; one answers the browser. Nothing is drawn until a tab asks for it, and nothing is written.
//!
//! The browser is sent the pixels of just what is in its window, since it takes several times as long
//! to draw a map from SVG.

mod edition;
mod files;
mod referee;
mod server;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::edition::{Edition, Tab};
use super::LoadOptions;
use crate::base::{Diagnostic, Diagnostics};
use crate::source::Sources;

/// How often the files are looked at, unless they are so many that it would take much of the time.
const GLANCE: Duration = Duration::from_millis(15);
/// How long a file must stay the same to count as saved: an editor may empty it before it writes it.
const SETTLE: Duration = Duration::from_millis(8);
/// How long a save must stand before games are played, so that they do not slow its drawing.
const CALM: Duration = Duration::from_millis(800);

/// How to serve a preview.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreviewOptions {
    /// The port on 127.0.0.1; 0 for any free one. `None` takes 4396, or any other if that is in use.
    pub port: Option<u16>,
    /// The simulated games behind the verdict; 0 for the exact checks alone.
    pub games: u32,
}

impl Default for PreviewOptions {
    fn default() -> Self {
        Self { port: None, games: 200 }
    }
}

/// A preview that is being served. Dropping it stops it.
pub struct Preview {
    shared: Arc<Shared>,
    server: Arc<tiny_http::Server>,
    listener: Option<JoinHandle<()>>,
    port: u16,
}

/// What the threads share.
#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    /// Counts the saves seen, loaded or not, and the end of the preview. Each ends the games in hand.
    saves: AtomicU64,
}

#[derive(Default)]
struct State {
    /// Counts every change below.
    revision: u64,
    /// The last save that loaded.
    edition: Option<Arc<Edition>>,
    /// Why the latest save did not.
    error: Option<String>,
    /// The edition's verdict after simulated play, once there is one.
    played: Option<Value>,
    /// Each tab as it was last drawn with no error, which is what lies under one.
    sound: BTreeMap<String, Arc<Tab>>,
    stopped: bool,
}

impl Preview {
    const USUAL_PORT: u16 = 4396;

    /// Starts to serve a folder, a `scenario.toml`, a spreadsheet or a built-in scenario.
    ///
    /// It fails only if there is no such scenario or the port cannot be had: faults in the scenario are shown on the page.
    pub fn start(
        scenario: impl AsRef<Path>,
        load: &LoadOptions,
        options: &PreviewOptions,
    ) -> Result<Self, Diagnostics> {
        let (path, load) = (scenario.as_ref().to_owned(), load.clone());
        let sources = Sources::open(&path)?;
        let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let refuse = |why: &dyn std::fmt::Display| {
            let message = format!("cannot listen on port {}: {why}", options.port.unwrap_or(Self::USUAL_PORT));
            Diagnostic::usage(message).with_hint("choose another with `--port`, or `--port 0` for any free one")
        };
        let socket = options
            .port
            .map_or_else(|| bind(Self::USUAL_PORT).or_else(|_| bind(0)), bind)
            .map_err(|why| refuse(&why))?;
        let port = socket.local_addr().map_err(|why| refuse(&why))?.port();
        let server = Arc::new(tiny_http::Server::from_listener(socket, None).map_err(|why| refuse(&why))?);
        let (shared, games) = (Arc::new(Shared::default()), options.games);
        let (watcher, player, host, door) = (shared.clone(), shared.clone(), shared.clone(), server.clone());
        thread::spawn(move || watcher.watch(&path, &sources, &load, games));
        thread::spawn(move || player.play());
        let listener = Some(thread::spawn(move || server::serve(&door, &host, port)));
        Ok(Self { shared, server, listener, port })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub fn wait(mut self) {
        // The listener ends only if its socket fails.
        let _ = self.listener.take().map(JoinHandle::join);
    }
}

impl std::fmt::Debug for Preview {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Preview").field("port", &self.port).finish_non_exhaustive()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.shared.change(|state| state.stopped = true);
        self.shared.saves.fetch_add(1, Ordering::Relaxed);
        self.server.unblock();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        change(&mut state);
        state.revision += 1;
        self.changed.notify_all();
    }

    /// The state once it is past revision `seen`, or after `patience`.
    fn after(&self, seen: u64, patience: Duration) -> MutexGuard<'_, State> {
        let same = |state: &mut State| state.revision == seen && !state.stopped;
        self.changed.wait_timeout_while(self.lock(), patience, same).unwrap_or_else(PoisonError::into_inner).0
    }

    /// The tab called `name` in the latest edition.
    fn tab(&self, name: &str) -> Option<Arc<Tab>> {
        let edition = self.lock().edition.clone()?;
        let tab = edition.tab(name)?;
        let mut state = self.lock();
        if tab.sound && state.sound.get(name).is_none_or(|kept| kept.edition < tab.edition) {
            state.sound.insert(name.to_owned(), Arc::clone(&tab));
        }
        Some(tab)
    }

    /// The same in an edition that the browser is showing, if that is still kept.
    fn shown(&self, name: &str, edition: u64) -> Option<Arc<Tab>> {
        let kept = self.lock().sound.get(name).filter(|tab| tab.edition == edition).cloned();
        kept.or_else(|| self.tab(name).filter(|tab| tab.edition == edition))
    }

    /// Loads the scenario now, and whenever one of its files changes.
    fn watch(&self, path: &Path, sources: &Sources, load: &LoadOptions, games: u32) {
        let places = |sources: &Sources| -> Vec<PathBuf> {
            let main = sources.origin().filter(|file| file.is_absolute());
            let folders = sources.folders().into_iter().map(Path::to_owned);
            main.into_iter().chain(folders).chain(load.allow_read.iter().cloned()).collect()
        };
        let (mut watched, mut loaded) = (places(sources), None);
        while !self.lock().stopped {
            let (start, stamp) = (Instant::now(), files::stamp(&watched));
            if loaded == Some(stamp) {
                thread::sleep(GLANCE.max(start.elapsed() * 10).min(GLANCE * 20));
                continue;
            }
            self.saves.fetch_add(1, Ordering::Relaxed);
            thread::sleep(SETTLE);
            if files::stamp(&watched) != stamp {
                continue;
            }
            loaded = Some(stamp);
            let number = self.lock().revision + 1;
            match Edition::load(path, load, number, games) {
                Ok(edition) => {
                    watched = places(&edition.project.scenario.sources);
                    self.change(|state| {
                        (state.edition, state.error, state.played) = (Some(Arc::new(edition)), None, None)
                    });
                }
                Err(errors) => self.change(|state| state.error = Some(errors.to_string())),
            }
        }
    }

    /// Plays games for each edition that is still the latest after a pause.
    fn play(&self) {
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

impl State {
    fn to_json(&self) -> Value {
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
