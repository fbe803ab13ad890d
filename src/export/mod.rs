//! Writes sheets and frames as files.
//!
//! Takes frames in millimetres; returns bytes that depend on nothing else. Points and pixels exist
//! only here. Where the bytes go is decided in `kit`.

pub mod faces;
pub mod ink;
pub mod pdf;
mod picture;
pub mod png;
pub mod svg;
pub mod tabletop;
#[cfg(test)]
pub mod tests;
pub mod tts;
pub mod vassal;
