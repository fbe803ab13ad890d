//! Files to start from: all of a scenario's own, or built-in templates.

use std::collections::BTreeMap;

use super::Sources;
use super::disk::Refusal;
use super::files::{MAIN, explain};
use super::folder::{SourceFolder, inside};
use super::sheet::is_spreadsheet;
use crate::base::{Diagnostic, Span, limits, suggest};

/// The folder that kits are built in, which is no part of a scenario.
const OUTPUT: &str = "output";

impl Sources {
    /// Each file in the scenario's folder, by its path, except hidden ones and built kits.
    /// The scenario's own file comes first, as `scenario.toml`.
    pub fn all_files(&self) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
        let (folder, main) = (&self.layers[0].folder, &self.layers[0].main);
        if is_spreadsheet(main) {
            let hint = "make one from it with `hexpress import FILE --out DIR`";
            return Err(Diagnostic::usage(format!("`{main}` is a spreadsheet, not a scenario")).with_hint(hint));
        }
        let refuse = |path: &str, refusal| explain(&refusal, &folder.show(path));
        let mut files = vec![(MAIN.to_owned(), folder.read(main, &self.allowed).map_err(|why| refuse(main, why))?)];
        let mut paths: Vec<String> = folder.list("", &self.allowed);
        paths.retain(|path| ![OUTPUT, MAIN, main].contains(&path.as_str()));
        let (mut next, mut size) = (0, files[0].1.len());
        while let Some(path) = paths.get(next).cloned() {
            match folder.read(&path, &self.allowed) {
                Ok(bytes) => {
                    size += bytes.len();
                    files.push((path, bytes));
                }
                Err(Refusal::Missing | Refusal::NotAFile) => {
                    paths.extend(folder.list(&path, &self.allowed).iter().map(|name| format!("{path}/{name}")));
                }
                Err(why) => return Err(refuse(&path, why)),
            }
            let too = |what: &str, limit: String| {
                let error = Diagnostic::error(&Span::whole(folder.show(main)), format!("this scenario {what} to copy"));
                Err(error.with_hint(format!("the limit is {limit}")))
            };
            if paths.len() >= limits::COPIED_FILES {
                return too("has too many files", limits::COPIED_FILES.to_string());
            } else if size > limits::COPIED_BYTES {
                return too("is too large", format!("{} MiB", limits::COPIED_BYTES >> 20));
            }
            next += 1;
        }
        Ok(files)
    }
}

/// Each built-in template at or under one of `paths`, by its path in `templates`. With no path, all of them.
pub fn shipped_templates(paths: &[String]) -> Result<BTreeMap<String, Vec<u8>>, Diagnostic> {
    let (folder, mut files) = (SourceFolder::BuiltIn("templates".to_owned()), BTreeMap::new());
    let mut waiting = if paths.is_empty() { vec![String::new()] } else { paths.to_vec() };
    while let Some(given) = waiting.pop() {
        let path = inside(&given).unwrap_or(given);
        let path = path.strip_prefix("templates/").unwrap_or(&path);
        match (folder.read(path, &[]), folder.list(path, &[])) {
            (Ok(bytes), _) => drop(files.insert(path.to_owned(), bytes)),
            (_, names) if !names.is_empty() => waiting.extend(names.iter().map(|name| format!("./{path}/{name}"))),
            _ => {
                let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
                let near = Some(folder.list(parent, &[])).filter(|names| !names.is_empty());
                let hint = near.map_or("`hexpress templates` lists them".to_owned(), |names| suggest(name, names));
                return Err(Diagnostic::usage(format!("there is no template `{path}`")).with_hint(hint));
            }
        }
    }
    Ok(files)
}
