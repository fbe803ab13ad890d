//! The `[fonts]` table of a scenario or a theme.

use crate::base::{Family, Span, limits};
use crate::source::Entry;

/// A font file in the scenario's folder, and the job it is given.
#[derive(Clone, Debug)]
pub struct FontFile {
    /// The typeface it stands in for; `None` for a `fallback`.
    pub typeface: Option<Family>,
    /// Whether it is the heavier weight.
    pub bold: bool,
    /// Whether it is the italic.
    pub italic: bool,
    /// Its path.
    pub path: String,
    /// Where it was named.
    pub span: Span,
}

/// The files of a `[fonts]` table.
#[derive(Clone, Debug, Default)]
pub struct FontFiles(pub Vec<FontFile>);

impl FontFiles {
    /// Reads `[fonts]`, if `root` has it.
    pub fn read(root: Entry<'_>) -> Self {
        const STYLES: [(&str, bool, bool); 4] =
            [("", false, false), ("_bold", true, false), ("_italic", false, true), ("_bold_italic", true, true)];
        let Some(table) = root.get("fonts") else { return Self::default() };
        let file = |entry: Entry<'_>, typeface, bold, italic| {
            Some(FontFile { typeface, bold, italic, path: entry.read()?, span: entry.span().clone() })
        };
        let mut files = Vec::new();
        for (name, typeface) in Family::NAMES {
            for (suffix, bold, italic) in STYLES {
                let entry = table.get(&format!("{name}{suffix}"));
                files.extend(entry.and_then(|entry| file(entry, Some(typeface), bold, italic)));
            }
        }
        let fallbacks = table.list("fallback");
        if let Some(extra) = fallbacks.get(limits::FALLBACK_FONTS) {
            extra.error(format!("there are more than {} fallback fonts", limits::FALLBACK_FONTS), "remove some");
        }
        let fallbacks = fallbacks.into_iter().take(limits::FALLBACK_FONTS);
        files.extend(fallbacks.filter_map(|entry| file(entry, None, false, false)));
        Self(files)
    }

    /// These files, and those of `under` for each typeface that these leave alone.
    pub fn over(&self, under: &Self) -> Self {
        let free = |file: &&FontFile| file.typeface.is_none() || self.0.iter().all(|own| own.typeface != file.typeface);
        Self(self.0.iter().chain(under.0.iter().filter(free)).cloned().collect())
    }
}
