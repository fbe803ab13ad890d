//! What the web page talks to: one scenario, to be looked at, changed, checked, printed and played.
//!
//! The page sends a [`Message`](messages::Message) as JSON, and gets JSON or bytes back. In the single file it is
//! answered as WebAssembly, and under `watch`, `edit` and `play` by a loopback server. The page holds no rule.
//!
//! Nothing is drawn until the page asks for it. The page is sent the pixels of just what is in its window, since a
//! browser takes several times as long to draw a map from SVG.

mod edit;
mod edition;
mod hub;
mod jobs;
mod messages;
mod opening;
mod outline;
mod play;
mod problems;
#[cfg(feature = "cli")]
mod server;
mod shelf;
#[cfg(test)]
mod tests;
mod text;
mod verdict;
#[cfg(feature = "web")]
mod wasm;

#[cfg(feature = "cli")]
pub(crate) use hub::DeskUse;
#[cfg(feature = "cli")]
pub use server::{Preview, PreviewOptions};
