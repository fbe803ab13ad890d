//! Writes sheets and frames as files.
//!
//! Takes frames in millimetres; returns bytes that depend on nothing else. Points and pixels exist
//! only here. Where the bytes go is decided in `kit`.

mod faces;
mod format;
pub mod ink;
pub mod pdf;
pub mod picture;
pub mod png;
pub mod svg;
pub mod tabletop;
#[cfg(test)]
pub mod tests;
mod tts;
mod vassal;

pub use format::ExportFormat;
pub use tabletop::Settings;
