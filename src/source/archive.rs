//! Zip files: a scenario's folder in one, and any files packed into one.

use std::io::{Cursor, Read, Write};

use unicode_normalization::UnicodeNormalization;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::folder::{inside, plain_path};
use crate::base::{Diagnostic, Span, limits};

/// The file that makes a folder a scenario.
pub const MAIN: &str = "scenario.toml";

/// Files, each as its path and its contents.
pub type NamedFiles = Vec<(String, Vec<u8>)>;

/// Whether a file's name says that it is a zip file.
pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// A zip file of `files`. The same files give the same bytes.
pub fn pack(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Vec<u8>, Diagnostic> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            let is_packed = [".png", ".jpg", ".jpeg", ".pdf"].iter().any(|extension| name.ends_with(extension));
            let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            let options = SimpleFileOptions::default().compression_method(method);
            zip.start_file(name, options.last_modified_time(zip::DateTime::default()))?;
            zip.write_all(&bytes)?;
        }
        zip.finish().map(Cursor::into_inner)
    };
    write().map_err(|error| Diagnostic::usage(format!("cannot pack the files: {error}")))
}

/// The scenario in the zip file called `name`: the files of its shallowest folder that has a `scenario.toml`.
pub fn unpack_scenario(name: &str, bytes: &[u8]) -> Result<NamedFiles, Diagnostic> {
    let refuse = |message: &str, hint: String| Diagnostic::error(&Span::whole(name), message).with_hint(hint);
    let damaged = |error: &dyn std::fmt::Display| {
        refuse(
            &format!("this zip file cannot be read: {error}"),
            "zip the scenario's folder again, with no password".into(),
        )
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if archive.len() > limits::COPIED_FILES {
        return Err(refuse("this zip file has too many files", format!("the limit is {}", limits::COPIED_FILES)));
    }
    let (mut files, mut room) = (NamedFiles::new(), limits::COPIED_BYTES);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        // Text is read composed, and a Mac writes names the other way.
        let path = inside(&entry.name().map_err(|error| damaged(&error))?.nfc().collect::<String>()).ok();
        let Some(path) = path.filter(|path| entry.is_file() && plain_path(path)) else { continue };
        let (most, mut contents) = (room.min(limits::FILE_BYTES), Vec::new());
        entry.take(most as u64 + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        if contents.len() > most {
            let (each, all) = (limits::FILE_BYTES >> 20, limits::COPIED_BYTES >> 20);
            let hint = format!("the limit is {each} MiB for a file, and {all} MiB in all");
            return Err(refuse("this zip file unpacks to too much", hint));
        }
        room -= contents.len();
        files.push((path, contents));
    }
    scenario_among(files)
        .ok_or_else(|| refuse("this zip file holds no scenario", format!("zip a folder that has a {MAIN}")))
}

/// Of `files`, those in the shallowest folder that has a `scenario.toml`, by their paths from there.
pub fn scenario_among(files: NamedFiles) -> Option<NamedFiles> {
    let folders = files.iter().filter_map(|(path, _)| path.strip_suffix(MAIN));
    let folder = folders.filter(|it| it.is_empty() || it.ends_with('/')).min_by_key(|it| it.len())?.to_owned();
    Some(files.into_iter().filter_map(|(path, bytes)| Some((path.strip_prefix(&folder)?.to_owned(), bytes))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unpacked(paths: &[&str]) -> Result<Vec<String>, String> {
        let zip = pack(paths.iter().map(|path| ((*path).to_owned(), b"x".to_vec()))).unwrap();
        let files = unpack_scenario("game.zip", &zip).map_err(|error| error.to_string())?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    #[test]
    fn a_folder_is_found_however_it_was_zipped() {
        let bare = ["scenario.toml", "art/a.svg"];
        assert_eq!(unpacked(&bare).unwrap(), bare);
        let by_a_mac = ["game/scenario.toml", "game/art/a.svg", "game/.DS_Store", "__MACOSX/game/._scenario.toml"];
        assert_eq!(unpacked(&by_a_mac).unwrap(), bare);
        assert_eq!(unpacked(&["scenario.toml", "arme\u{301}e.csv"]).unwrap()[1], "armée.csv");
        assert_eq!(unpacked(&["game\\scenario.toml", "game\\art\\a.svg", "../x", "/y"]).unwrap(), bare);
    }

    #[test]
    fn what_is_no_scenario_is_refused_by_name() {
        assert!(unpacked(&["my-scenario.toml"]).unwrap_err().contains("holds no scenario\n  --> game.zip"));
        assert!(unpack_scenario("game.zip", b"PK\x03\x04").unwrap_err().message().contains("cannot be read"));
        let large = pack([("a.png".to_owned(), vec![0; limits::FILE_BYTES + 1])]).unwrap();
        assert!(unpack_scenario("game.zip", &large).unwrap_err().message().contains("too much"));
    }
}
