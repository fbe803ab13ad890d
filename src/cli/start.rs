//! `hexpress new` and `hexpress import`.

use std::path::{Path, PathBuf};

use super::{Done, Status, console};
use crate::kit::{Started, import, new_scenario};

/// Start a scenario, or copy a built-in one to customise
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hexpress new my-battle\n  hexpress new my-copy --from toba-fushimi")]
pub struct NewArgs {
    /// The folder to start it in; no file there is overwritten
    dir: PathBuf,
    /// Copy this folder or built-in scenario (see `hexpress list`) [default: a small starter]
    #[arg(long, value_name = "SCENARIO")]
    from: Option<PathBuf>,
}

/// Make a scenario from a Tiled or Text Mapper map, or a spreadsheet of units
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hexpress import valley.tmx --out valley\n  hexpress import units.xlsx --out my-army"
)]
pub struct ImportArgs {
    /// A Tiled map (TMX or JSON), a Text Mapper map, or a CSV, TSV, XLSX or ODS table
    file: PathBuf,
    /// The folder to write it in; no file there is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl NewArgs {
    pub fn run(self) -> Done {
        Ok(tell(&new_scenario(&self.dir, self.from.as_deref())?, &self.dir))
    }
}

impl ImportArgs {
    pub fn run(self) -> Done {
        Ok(tell(&import(&self.file, &self.out)?, &self.out))
    }
}

fn tell(started: &Started, folder: &Path) -> Status {
    console::report(&started.remarks);
    started.files.iter().for_each(|file| console::result(folder.join(file).display()));
    let folder = folder.display().to_string();
    let folder = if folder.contains(' ') { format!("\"{folder}\"") } else { folder };
    console::remark(format_args!(
        "\nEdit scenario.toml while `hexpress watch {folder}` shows it; `hexpress build {folder}` prints it."
    ));
    Status::Done
}
