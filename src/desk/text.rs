//! A scenario's files, read and written as text.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::shelf::{FileChange, changed_elsewhere};
use crate::base::{Diagnostic, Fingerprint, limits};
use crate::kit::rewrite::{in_manner_of, plain};
use crate::source::{MAIN, Sources, plain_path};

/// The kinds of file that may be typed in. A workbook is none of them, so it is never rewritten.
const TEXTS: [&str; 6] = [".toml", ".md", ".csv", ".tsv", ".txt", ".svg"];

fn is_text(path: &str) -> bool {
    TEXTS.iter().any(|extension| path.to_lowercase().ends_with(extension))
}

/// The paths of the files that may be typed in, the scenario's own first.
pub fn paths(sources: &Sources) -> Vec<String> {
    let others = sources.all_files().unwrap_or_default().into_iter().map(|(path, _)| path);
    [sources.main().to_owned()].into_iter().chain(others.filter(|path| path != MAIN && is_text(path))).collect()
}

fn bytes(sources: &Sources, path: &str) -> Result<Vec<u8>, Diagnostic> {
    let missing = || Diagnostic::usage(format!("the scenario has no file `{path}`")).with_hint("choose another");
    sources.own_bytes(path).filter(|_| plain_path(path)).ok_or_else(missing)
}

/// The file at `path`, which must be UTF-8 so that nothing in it is changed by saving it again.
pub fn text(sources: &Sources, path: &str) -> Result<String, Diagnostic> {
    // A workbook may have been given the name of a text file.
    let text = String::from_utf8(bytes(sources, path)?).ok().filter(|text| is_text(path) && !text.contains('\0'));
    text.ok_or_else(|| {
        Diagnostic::usage(format!("`{path}` is not UTF-8 text, so it cannot be changed here"))
            .with_hint("change it in the program that made it, or save it there as UTF-8")
    })
}

fn stamp(text: &str) -> String {
    let mut sum = Fingerprint::default();
    sum.text(text);
    format!("{:016x}", sum.value())
}

/// The text at `path`, with a stamp by which a later change to it is noticed.
pub fn read(sources: &Sources, path: &str) -> Result<Value, Diagnostic> {
    let text = text(sources, path)?;
    Ok(json!({ "text": plain(&text), "stamp": stamp(&text) }))
}

/// Any file at `path`, in base 64.
pub fn read_any(sources: &Sources, path: &str) -> Result<Value, Diagnostic> {
    Ok(json!({ "data": BASE64_STANDARD.encode(bytes(sources, path)?) }))
}

/// The change that puts `typed` at `path`, if that file still has the stamp that it was `read` with.
pub fn write(sources: &Sources, path: &str, typed: &str, read: &str) -> Result<FileChange, Diagnostic> {
    let before = text(sources, path)?;
    if stamp(&before) != read {
        return Err(changed_elsewhere(path));
    } else if typed.len() > limits::FILE_BYTES {
        let hint = format!("the limit is {} MiB", limits::FILE_BYTES >> 20);
        return Err(Diagnostic::usage(format!("`{path}` would be too large")).with_hint(hint));
    }
    let after = in_manner_of(&before, &plain(typed));
    Ok(FileChange { path: path.to_owned(), before: Some(before.into()), after: Some(after.into()) })
}

/// The stamp that a text has once `change` is made.
pub fn stamp_after(change: &FileChange) -> String {
    stamp(&String::from_utf8_lossy(change.after.as_deref().unwrap_or_default()))
}
