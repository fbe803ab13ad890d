//! The page, served to a browser on this machine.
//!
//! One thread watches the files and loads each save; one plays games for the verdict; one answers the browser.

mod disk;
mod handle;
mod referee;
mod routes;
mod watcher;

pub use handle::{Preview, PreviewOptions};
