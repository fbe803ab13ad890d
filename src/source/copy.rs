//! All of a scenario's own files, to start another from.

use super::Sources;
use super::files::{MAIN, explain};
use super::folder::Refusal;
use super::sheet::is_spreadsheet;
use crate::base::{Diagnostic, limits};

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
        let mut next = 0;
        while let Some(path) = paths.get(next).cloned() {
            match folder.read(&path, &self.allowed) {
                Ok(bytes) => files.push((path, bytes)),
                Err(Refusal::Missing | Refusal::NotAFile) => {
                    paths.extend(folder.list(&path, &self.allowed).iter().map(|name| format!("{path}/{name}")));
                }
                Err(why) => return Err(refuse(&path, why)),
            }
            if paths.len() >= limits::COPIED_FILES {
                let error = Diagnostic::usage(format!("`{}` has too many files to copy", self.name()));
                return Err(error.with_hint(format!("the limit is {}", limits::COPIED_FILES)));
            }
            next += 1;
        }
        Ok(files)
    }
}
