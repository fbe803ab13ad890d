//! The files of a new scenario: a built-in game, a blank one, or whatever was dropped on the page.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use crate::base::{Diagnostic, Diagnostics, limits, suggest};
use crate::kit::imported;
use crate::source::{MAIN, NamedFiles, Sources, archive, is_spreadsheet, plain_path};

/// A file that the page sends.
#[derive(Deserialize)]
pub struct Upload {
    /// Its name, or its path from a folder that was dropped.
    pub name: String,
    /// Its contents, in base 64.
    data: String,
}

impl Upload {
    pub fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        let refuse = |why: &str| Diagnostic::usage(format!("`{}` {why}", self.name));
        if self.data.len() / 4 * 3 > limits::FILE_BYTES + 2 {
            return Err(refuse("is too large").with_hint(format!("the limit is {} MiB", limits::FILE_BYTES >> 20)));
        }
        BASE64_STANDARD.decode(&self.data).map_err(|_| refuse("did not arrive whole").with_hint("choose it again"))
    }
}

/// What a new scenario starts from.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Beginning {
    /// A built-in game, by its name.
    Shipped(String),
    /// An empty map under the usual rules.
    Blank,
    /// A scenario's files or a zip of them, a spreadsheet of units, a map from another tool, or both of those.
    Files(Vec<Upload>),
}

/// A scenario's name, its files, and what was guessed or left out in making them.
pub type Begun = (String, NamedFiles, Diagnostics);

impl Beginning {
    pub fn files(&self) -> Result<Begun, Diagnostics> {
        match self {
            Self::Shipped(name) => {
                let unknown = || {
                    let hint = suggest(name, Sources::built_in_names());
                    Diagnostic::usage(format!("there is no built-in game `{name}`")).with_hint(hint)
                };
                Ok((name.clone(), Sources::shipped(name).ok_or_else(unknown)?.all_files()?, Diagnostics::default()))
            }
            Self::Blank => {
                let text = include_str!("../../templates/blank-game.toml");
                Ok(("my-battle".to_owned(), vec![(MAIN.to_owned(), text.into())], Diagnostics::default()))
            }
            Self::Files(uploads) => {
                let plain = uploads.iter().filter(|it| plain_path(&it.name));
                dropped(plain.map(|it| Ok((it.name.clone(), it.bytes()?))).collect::<Result<_, Diagnostic>>()?)
            }
        }
    }
}

fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn dropped(files: NamedFiles) -> Result<Begun, Diagnostics> {
    let folder = files.first().and_then(|(path, _)| path.split_once('/')).map_or("scenario", |it| it.0).to_owned();
    if let Some(scenario) = archive::scenario_among(files.clone()) {
        return Ok((folder, scenario, Diagnostics::default()));
    }
    let with = |extensions: &[&str]| {
        files.iter().find(|(name, _)| extensions.iter().any(|extension| name.to_lowercase().ends_with(extension)))
    };
    if let Some((name, bytes)) = with(&[".zip"]) {
        return Ok((stem(name), archive::unpack_scenario(name, bytes)?, Diagnostics::default()));
    }
    if let Some((name, _)) = with(&[".toml"]) {
        let renamed =
            |(path, bytes): &(String, Vec<u8>)| (if path == name { MAIN } else { path }.into(), bytes.clone());
        return Ok((stem(name), files.iter().map(renamed).collect(), Diagnostics::default()));
    }
    // A tileset is dropped beside its map, wherever the map says that it lies.
    let read = |path: &Path| {
        let found = files.iter().find(|(name, _)| Path::new(name).file_name() == path.file_name());
        let missing = || Diagnostic::usage(format!("`{}` was not among the files", path.display()));
        found.map(|(_, bytes)| bytes.clone()).ok_or_else(missing)
    };
    let map = with(&[".tmx", ".tmj"]).or_else(|| with(&[".json", ".txt"]));
    let sheet = files.iter().find(|&file| is_spreadsheet(&file.0) && Some(file) != map);
    let Some((name, _)) = map.or(sheet).or(files.first()) else {
        return Err(Diagnostic::usage("there is no file to open")
            .with_hint("choose a spreadsheet, a map or a zip")
            .into());
    };
    let (mut made, mut remarks) = imported(Path::new(name), &read)?;
    if let Some(((sheet, _), _)) = sheet.zip(map) {
        let (army, more) = imported(Path::new(sheet), &read)?;
        let text = |files: &NamedFiles| String::from_utf8_lossy(&files[0].1).into_owned();
        let tables = text(&army).split_once("\n[units]").map(|(_, rest)| format!("\n[units]{rest}"));
        made[0].1 = (text(&made) + &tables.unwrap_or_default()).into();
        made.extend(army.into_iter().skip(1));
        remarks = more.iter().cloned().fold(remarks, Diagnostics::and);
    }
    Ok((stem(name), made, remarks))
}
