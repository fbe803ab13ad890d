//! `hexpress export`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::scenario::ScenarioArgs;
use super::{Done, Status, console};
use crate::export::ExportFormat;
use crate::kit::ExportOptions;

/// Write the kit for a virtual tabletop, as a web page, or as single pictures
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hexpress export alder-ford --to vassal")]
pub struct ExportArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// What to write
    #[arg(long, value_name = "FORMAT", value_parser = formats())]
    to: ExportFormat,
    /// The folder to write to [default: output/<scenario>/<format>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// For tts: the web address at which you will host the folder, so that other players see the pictures
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// For png: pixels to the inch [default: 300]
    #[arg(long, value_name = "N")]
    dpi: Option<u32>,
    /// For web: the file hexpress.html, if this program was built without it
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// Write it even if the exact checks find an error
    #[arg(long)]
    force: bool,
}

fn formats() -> impl TypedValueParser<Value = ExportFormat> {
    let names = ExportFormat::ALL.map(|format| PossibleValue::new(format.name()).help(format.about()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<ExportFormat>())
}

impl ExportArgs {
    pub fn run(self) -> Done {
        let options =
            ExportOptions { out: self.out, base_url: self.base_url, dpi: self.dpi, page: self.page, force: self.force };
        let exported = self.scenario.load()?.export(self.to, &options)?;
        console::report(&exported.warnings);
        console::findings(&exported.findings, exported.refused);
        match &exported.files[..] {
            _ if exported.refused => return Ok(Status::Failed),
            [file] => console::result(format_args!("wrote {}", exported.folder.join(file).display())),
            files => console::result(format_args!("wrote {} files in {}", files.len(), exported.folder.display())),
        }
        Ok(Status::Done)
    }
}
