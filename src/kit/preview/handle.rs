//! Starting and stopping a preview.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::hub::PreviewHub;
use super::server;
use super::watcher::FileWatcher;
use crate::base::{Diagnostic, Diagnostics};
use crate::kit::LoadOptions;
use crate::source::Sources;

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
    hub: Arc<PreviewHub>,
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
        let (path, load) = (scenario.as_ref().to_owned(), load.clone());
        let files = FileWatcher::new(&Sources::open(&path)?, &load)?;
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
        let (hub, games) = (Arc::new(PreviewHub::default()), options.games);
        let [loader, player, host] = [(); 3].map(|()| Arc::clone(&hub));
        thread::spawn(move || loader.watch(files, &path, &load, games));
        thread::spawn(move || player.play());
        let listener = Some(thread::spawn(move || server::serve(&socket, &host, port)));
        Ok(Self { hub, listener, port })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub fn wait(mut self) {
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
        self.hub.stop();
        // The listener learns of the stop from its next connection, and then frees the port.
        if TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).is_ok() {
            let _ = self.listener.take().map(JoinHandle::join);
        }
    }
}
