//! A live preview of a scenario, served to a browser on this machine.
//!
//! One thread watches the files and loads each save as an [`Edition`]; one plays games for the
//! verdict; one answers the browser. Nothing is drawn until a tab asks for it, and nothing is written.
//!
//! The browser is sent the pixels of just what is in its window, since it takes several times as long
//! to draw a map from SVG.

mod edition;
mod handle;
mod hub;
mod referee;
mod server;
mod watcher;

pub use handle::{Preview, PreviewOptions};
