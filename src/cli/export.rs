//! `hexpress export`.

use std::path::{Path, PathBuf};

use super::scenario::ScenarioArgs;
use super::{Done, Status, console};
use crate::base::Diagnostic;
use crate::kit::ExportTarget;

/// Write the kit for a virtual tabletop, or as single pictures
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hexpress export alder-ford --to vassal")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// What to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// The folder to write to [default: output/<scenario>/<format>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// For tts: the web address at which you will host the folder, so that other players see the pictures
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// For png: pixels to the inch [default: 300]
    #[arg(long, value_name = "N")]
    dpi: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A VASSAL module
    Vassal,
    /// A Tabletop Simulator save, with its pictures
    Tts,
    /// The map and each face of every counter and card
    Png,
    /// The same, as vectors
    Svg,
}

impl Args {
    pub fn run(self) -> Done {
        let options = [
            ("--base-url", self.base_url.is_some(), Format::Tts, "tts"),
            ("--dpi", self.dpi.is_some(), Format::Png, "png"),
        ];
        if let Some((option, .., name)) = options.iter().find(|(_, given, format, _)| *given && *format != self.to) {
            return Err(Diagnostic::usage(format!("`{option}` is only for `--to {name}`"))
                .with_hint("leave it out")
                .into());
        }
        let target = match self.to {
            Format::Vassal => ExportTarget::Vassal,
            Format::Tts => ExportTarget::Tts { base_url: self.base_url },
            Format::Png => ExportTarget::Png { dpi: self.dpi.unwrap_or(300) },
            Format::Svg => ExportTarget::Svg,
        };
        let project = self.scenario.load()?;
        let out =
            self.out.unwrap_or_else(|| Path::new("output").join(project.scenario.sources.name()).join(target.name()));
        let exported = project.export(&target, &out)?;
        console::report(&exported.warnings);
        match &exported.files[..] {
            [file] => console::result(format_args!("wrote {}", file.display())),
            files => console::result(format_args!("wrote {} files in {}", files.len(), out.display())),
        }
        if target == (ExportTarget::Tts { base_url: None }) {
            console::remark(
                "the save finds its pictures on this computer only; to play with others, host the folder and give --base-url",
            );
        }
        Ok(Status::Done)
    }
}
