//! The formats of `export`. A new one is listed here and nowhere else.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::tabletop::{Put, Settings, Tabletop};
use super::{faces, tts, vassal};
use crate::base::{Diagnostic, suggest};

const USUAL_DPI: u32 = 300;
const DPIS: RangeInclusive<u32> = 20..=1200;

/// What a kit is exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A VASSAL module.
    Vassal,
    /// A Tabletop Simulator save, with its pictures.
    Tts,
    /// The map and each face of every counter and card, as PNG files.
    Png,
    /// The same, as SVG files.
    Svg,
    /// One web page, in which anyone can play the game and download its kit.
    Web,
}

impl ExportFormat {
    pub(crate) const ALL: [Self; 5] = [Self::Vassal, Self::Tts, Self::Png, Self::Svg, Self::Web];

    /// What `--to` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vassal => "vassal",
            Self::Tts => "tts",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Web => "web",
        }
    }

    /// A line of help.
    pub(crate) fn about(self) -> &'static str {
        match self {
            Self::Vassal => "A VASSAL module",
            Self::Tts => "A Tabletop Simulator save, with its pictures",
            Self::Png => "The map and each face of every counter and card",
            Self::Svg => "The same, as vectors",
            Self::Web => "One web page, in which anyone can play the game and download its kit",
        }
    }

    /// Whether it holds the pages of charts and rules.
    pub(crate) fn has_pages(self) -> bool {
        matches!(self, Self::Vassal | Self::Tts)
    }

    /// Refuses a setting that is faulty, or that this format has no use for.
    pub(crate) fn accepts(self, settings: &Settings<'_>) -> Result<(), Diagnostic> {
        let given = [
            ("--base-url", settings.base_url.is_some(), Self::Tts),
            ("--dpi", settings.dpi.is_some(), Self::Png),
            ("--page", settings.page.is_some(), Self::Web),
        ];
        if let Some((flag, _, format)) = given.iter().find(|(_, given, format)| *given && *format != self) {
            let message = format!("`{flag}` is only for `--to {}`", format.name());
            return Err(Diagnostic::usage(message).with_hint("leave it out"));
        }
        if let Some(dpi) = settings.dpi.filter(|dpi| !DPIS.contains(dpi)) {
            let hint = format!("choose from {} to {}", DPIS.start(), DPIS.end());
            return Err(Diagnostic::usage(format!("pictures cannot be {dpi} dpi")).with_hint(hint));
        }
        settings.base_url.map_or(Ok(()), tts::accept_address)
    }

    /// Hands each file to `put`.
    pub(crate) fn write(self, table: &Tabletop<'_>, settings: &Settings<'_>, put: Put<'_>) -> Result<(), Diagnostic> {
        match self {
            Self::Vassal => put(&format!("{}.vmod", table.stem), &vassal::module(table)?),
            Self::Tts => tts::save(table, settings, put),
            Self::Png => faces::as_png(table, settings.dpi.unwrap_or(USUAL_DPI).into(), put),
            Self::Svg => faces::as_svg(table, put),
            Self::Web => {
                Err(Diagnostic::usage("a web page is made from a scenario's files, and not from its pictures"))
            }
        }
    }
}

impl FromStr for ExportFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|format| format.name() == text.trim());
        found.ok_or_else(|| suggest(text, Self::ALL.map(Self::name)))
    }
}
