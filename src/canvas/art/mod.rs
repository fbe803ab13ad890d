//! Reads SVG, PNG and JPEG files into frames.
//!
//! Takes a file's bytes; returns a [`Frame`](super::Frame) at the picture's own size, with notes on whatever could
//! not be kept as it was. Finding the file, and what it links to, belongs to the caller.

mod bounds;
mod colors;
mod convert;
mod css;
mod exif;
mod extent;
#[cfg(test)]
mod fuzz_tests;
mod guard;
mod picture;
mod raster;
mod restyle;
#[cfg(test)]
mod style_tests;
mod survey;
mod svg;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use self::picture::Art;
use self::picture::{ArtFault, Linked};
use super::Fonts;

impl Art {
    /// Reads a picture, telling its format by its bytes.
    pub fn read(name: &str, bytes: &Arc<[u8]>, fonts: &Fonts, linked: Linked<'_>) -> Result<Self, ArtFault> {
        match raster::image(name, bytes)? {
            Some((image, upright)) => Ok(Self { frame: raster::frame(image, upright), notes: Vec::new() }),
            None => svg::read(name, bytes, fonts, linked, convert::PATCH_PIXELS),
        }
    }
}
