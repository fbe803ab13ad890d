//! Hears from the operating system that a scenario's files have changed.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use notify::{Config, Event, EventKindMask, PathOp, RecommendedWatcher, Watcher};

use crate::base::{Diagnostic, limits};
use crate::kit::LoadOptions;
use crate::source::Sources;

/// How long [`FileWatcher::has_changed`] waits.
const GLANCE: Duration = Duration::from_millis(200);
/// How long files must stay the same to count as saved: an editor may empty one before it writes it.
const SETTLE: Duration = Duration::from_millis(8);

/// Watches a scenario's folders. Hidden files, editors' back-ups and `output` do not count.
pub struct FileWatcher {
    /// The scenario's own file, and the folders that it may read.
    places: Vec<PathBuf>,
    /// The places that were not there to be watched.
    absent: Vec<PathBuf>,
    watcher: RecommendedWatcher,
    changes: (Sender<Vec<PathBuf>>, Receiver<Vec<PathBuf>>),
    /// The files that have changed since the last save ended.
    heard: Vec<PathBuf>,
}

impl FileWatcher {
    pub fn new(places: Vec<PathBuf>) -> Result<Self, Diagnostic> {
        let (absent, changes) = (places.iter().filter(|place| !place.exists()).cloned().collect(), channel());
        let watcher = watch(&places, changes.0.clone()).map_err(|error| {
            Diagnostic::usage(format!("cannot watch the scenario's files: {error}"))
                .with_hint("close some other programs that watch files")
        })?;
        Ok(Self { places, absent, watcher, changes, heard: Vec::new() })
    }

    /// Watches `places` from now on, since a save may change what a scenario extends.
    pub fn follow(&mut self, places: Vec<PathBuf>) {
        if places != self.places {
            self.places = places;
            self.renew();
        }
    }

    /// Whether a file has changed, or does so within a moment.
    pub fn has_changed(&mut self) -> bool {
        self.hear(GLANCE) || self.absent.iter().any(|place| place.exists())
    }

    fn hear(&mut self, patience: Duration) -> bool {
        self.changes.1.recv_timeout(patience).map(|paths| self.heard.extend(paths)).is_ok()
    }

    /// Waits for a save to end, and takes in the folders that it made. Gives the files that it is known to have changed.
    pub fn settle(&mut self) -> Vec<PathBuf> {
        while self.hear(SETTLE) {}
        self.renew();
        std::mem::take(&mut self.heard)
    }

    /// If the system gives no new watcher, the old one goes on.
    fn renew(&mut self) {
        self.absent = self.places.iter().filter(|place| !place.exists()).cloned().collect();
        if let Ok(watcher) = watch(&self.places, self.changes.0.clone()) {
            self.watcher = watcher;
        }
    }
}

/// What is watched for `sources`.
pub fn places(sources: &Sources, load: &LoadOptions) -> Vec<PathBuf> {
    let main = sources.origin().filter(|file| file.is_absolute());
    let allowed = load.allow_read.iter().filter_map(|folder| folder.canonicalize().ok());
    main.into_iter().chain(sources.folders().into_iter().map(Path::to_owned)).chain(allowed).collect()
}

/// Each folder is watched by itself, since a spreadsheet may lie in a home folder with a million below it.
fn watch(places: &[PathBuf], changes: Sender<Vec<PathBuf>>) -> notify::Result<RecommendedWatcher> {
    let named = places.to_vec();
    let tell = move |event: notify::Result<Event>| {
        let matters = |path: &PathBuf| counts(path) || named.contains(path);
        let Ok(event) = event else { return };
        let paths: Vec<PathBuf> = if event.need_rescan() { named.clone() } else { event.paths };
        if paths.iter().any(matters) {
            let _ = changes.send(paths.into_iter().filter(matters).collect());
        }
    };
    let mut watcher = RecommendedWatcher::new(tell, Config::default().with_event_kinds(EventKindMask::CORE))?;
    let mut waiting: Vec<PathOp> = folders(places).into_iter().map(PathOp::watch_non_recursive).collect();
    // A folder that has just gone, or that we may not read, is passed over.
    while let Err(stopped) = watcher.update_paths(waiting) {
        if matches!(stopped.source.kind, notify::ErrorKind::MaxFilesWatch) {
            return Err(stopped.source);
        }
        waiting = stopped.remaining;
    }
    Ok(watcher)
}

/// The folders in or at `places`, up to the limit. The shallow ones come first.
fn folders(places: &[PathBuf]) -> Vec<PathBuf> {
    let mut waiting: VecDeque<PathBuf> = places.iter().filter(|place| place.is_dir()).cloned().collect();
    let mut found = Vec::new();
    while let Some(folder) = waiting.pop_front().filter(|_| found.len() < limits::WATCHED_FOLDERS) {
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        waiting.extend(inner.map(|entry| entry.path()).filter(|path| counts(path)));
        found.push(folder);
    }
    found
}

fn counts(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with(['.', '~', '#']) && !name.ends_with('~') && name != "output"
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_the_authors_own_files_count() {
        let desk = tempfile::tempdir().unwrap();
        let folder = desk.path().join("mine");
        let write = |name: &str| {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), "a").unwrap();
        };
        write("scenario.toml");
        let mut watcher = FileWatcher::new(places(&Sources::open(&folder).unwrap(), &LoadOptions::default())).unwrap();
        for name in ["output/map.pdf", ".units.csv.swp", "units.csv~", "~$units.xlsx", ".git/index"] {
            write(name);
        }
        fs::read(folder.join("scenario.toml")).unwrap();
        assert!(!watcher.has_changed());
        let mut hears = |change: &dyn Fn()| {
            change();
            let heard = (0..100).any(|_| watcher.has_changed());
            watcher.settle();
            heard
        };
        for name in ["units.csv", "templates/words/map.toml", "templates/words/map.toml"] {
            assert!(hears(&|| write(name)), "{name}");
        }
        assert!(hears(&|| fs::remove_dir_all(&folder).unwrap()));
        assert!(hears(&|| write("scenario.toml")) && hears(&|| write("units.csv")));
    }

    #[test]
    fn folders_are_watched_up_to_the_limit() {
        let root = tempfile::tempdir().unwrap();
        let deepest = root.path().join("2/deepest");
        let is_watched = crate::source::testing::at_and_past(limits::WATCHED_FOLDERS, |count| {
            // The root is one, and the deepest another.
            (2..count).for_each(|number| fs::create_dir_all(root.path().join(number.to_string())).unwrap());
            fs::create_dir_all(&deepest).unwrap();
            folders(&[root.path().to_owned()]).contains(&deepest)
        });
        assert_eq!(is_watched, [true, false]);
    }
}
