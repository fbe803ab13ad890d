//! Starting and stopping the server.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::disk::DiskShelf;
use super::referee::Referee;
use super::routes::{self, PageServer};
use super::watcher::{FileWatcher, places};
use crate::base::{Diagnostic, Diagnostics};
use crate::desk::hub::{Desk, DeskUse};
use crate::desk::shelf::Shelf;
use crate::kit::LoadOptions;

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
    server: Arc<PageServer>,
    listener: Option<JoinHandle<()>>,
    port: u16,
}

impl Preview {
    const USUAL_PORT: u16 = 4396;

    /// Starts to serve a folder, a `scenario.toml`, a spreadsheet or a built-in scenario.
    ///
    /// It fails only if there is no such scenario, its files cannot be watched or the port cannot be had. Faults in
    /// the scenario are shown on the page.
    pub fn start(
        scenario: impl AsRef<Path>,
        load: &LoadOptions,
        options: &PreviewOptions,
    ) -> Result<Self, Diagnostics> {
        Self::serve(DeskUse::Watch, scenario.as_ref(), load, options)
    }

    /// As [`Self::start`], for any use of the page.
    pub(crate) fn serve(
        purpose: DeskUse,
        scenario: &Path,
        load: &LoadOptions,
        options: &PreviewOptions,
    ) -> Result<Self, Diagnostics> {
        let is_editor = purpose == DeskUse::Edit;
        let shelf = Arc::new(if is_editor { DiskShelf::editing(scenario) } else { DiskShelf::reading(scenario) }?);
        let on_disk = shelf.sources()?.map(|sources| places(&sources, load)).filter(|places| !places.is_empty());
        let awaited = std::path::absolute(shelf.root()).into_iter().filter(|_| is_editor);
        let files = FileWatcher::new(on_disk.unwrap_or_else(|| awaited.collect()))?;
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
        let server = Arc::new(PageServer {
            desk: Desk::new(purpose, Arc::clone(&shelf) as Arc<dyn Shelf>, load.clone(), options.games),
            port,
            token: is_editor.then(token).transpose()?,
            unasked: Referee::default(),
            asked: Referee::default(),
        });
        let [loader, player, host] = [(); 3].map(|()| Arc::clone(&server));
        thread::spawn(move || follow(&loader, &shelf, files));
        thread::spawn(move || player.unasked.play(&player.desk));
        let listener = Some(thread::spawn(move || routes::serve(&socket, &host)));
        Ok(Self { server, listener, port })
    }

    /// The folder that an editor writes in.
    pub(crate) fn folder(&self) -> String {
        self.server.desk.shelf.folder().unwrap_or_default()
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        let token = self.server.token.as_ref().map(|token| format!("#{token}"));
        format!("http://127.0.0.1:{}/{}", self.port, token.unwrap_or_default())
    }

    /// Serves until the process ends.
    pub fn wait(mut self) {
        let _ = self.listener.take().map(JoinHandle::join);
    }
}

/// A secret that nobody can guess.
fn token() -> Result<String, Diagnostic> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| Diagnostic::usage(format!("cannot make the editor's key: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Loads the scenario now, and whenever anyone else changes one of its files.
fn follow(server: &PageServer, shelf: &DiskShelf, mut files: FileWatcher) {
    server.desk.reload();
    loop {
        let state = server.desk.lock();
        let now = state.edition.as_ref().map(|edition| places(&edition.project.scenario.sources, &state.load));
        drop(state);
        now.filter(|places| !places.is_empty()).into_iter().for_each(|places| files.follow(places));
        while !files.has_changed() {
            if server.desk.lock().stopped {
                return;
            }
        }
        server.unasked.call_off();
        if !shelf.explains(&files.settle()) {
            server.desk.reload();
        }
    }
}

impl std::fmt::Debug for Preview {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Preview").field("port", &self.port).finish_non_exhaustive()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.server.desk.change(|state| state.stopped = true);
        self.server.unasked.call_off();
        self.server.asked.call_off();
        // The listener learns of the stop from its next connection, and then frees the port.
        if TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).is_ok() {
            let _ = self.listener.take().map(JoinHandle::join);
        }
    }
}
