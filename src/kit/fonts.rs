//! Loads the fonts that a scenario and its theme name.

use crate::base::{Diagnostic, Log};
use crate::canvas::{FontFace, Fonts, OwnFont};
use crate::model::theme::FontFiles;
use crate::model::{Scenario, Theme};
use crate::source::Entry;

/// The scenario's own fonts over its theme's, over the bundled ones. A file that will not do is reported.
pub(super) fn load(root: Entry<'_>, scenario: &Scenario, theme: Option<&Theme>, log: &Log) -> Fonts {
    let own = FontFiles::read(root);
    let files = theme.map(|theme| own.over(&theme.pages.fonts)).unwrap_or(own);
    let fonts = files.0.iter().filter_map(|file| {
        let bytes = log.keep(scenario.sources.bytes(&file.path, &file.span))?;
        let face = FontFace::read(bytes.to_vec()).map_err(|reason| {
            Diagnostic::error(&file.span, format!("`{}` cannot be used as a font: {reason}", file.path))
                .with_hint("use a .ttf, .otf or .ttc file that may be embedded in a PDF")
        });
        let family = file.typeface;
        Some(OwnFont { family, bold: file.bold, italic: file.italic, face: log.keep(face)? })
    });
    Fonts::new(scenario.language.as_deref(), fonts.collect())
}
