//! The fonts of a kit: bundled, or the author's own. No system font is ever read.

use std::sync::Arc;

use super::{Line, TextStyle};

/// One font file.
#[derive(Debug)]
pub struct Face {
    /// Its PostScript name, which no other face in a kit has.
    pub name: String,
    /// The whole file.
    pub data: Arc<[u8]>,
    /// Which font of a collection it is.
    pub index: u32,
}

/// Every font that a kit may use.
#[derive(Debug)]
pub struct Fonts {}

impl Fonts {
    /// The bundled fonts. `language` chooses between Japanese and Chinese forms of a character.
    pub fn bundled(language: Option<&str>) -> Self {
        todo!("{language:?}")
    }

    /// Shapes one line, falling back to other fonts for characters that its own lacks.
    pub fn shape(&self, text: &str, style: &TextStyle) -> Line {
        todo!("{text} {style:?}")
    }

    /// Breaks plain text into ragged lines no wider than `width`, where its words allow.
    pub fn wrap(&self, text: &str, style: &TextStyle, width: f64) -> Vec<Line> {
        todo!("{text} {style:?} {width}")
    }

    /// The first character of `text` that no font has.
    pub fn missing(&self, text: &str) -> Option<char> {
        todo!("{text}")
    }
}
