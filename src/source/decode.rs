//! Bytes as text, however they were saved.
//!
//! The result has no byte-order mark, `\n` for every line end, and composed accents. Where the
//! encoding had to be guessed, a warning shows what was made of it.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::charset::{self, Charset};
use crate::base::{Diagnostic, Log, SourceText, Span, limits};

const SAVE_AS_UTF_8: &str =
    "save it as UTF-8, or for a table name its encoding: `{ file = \"…\", encoding = \"shift_jis\" }`";

/// The file called `name` as text, in `charset` if the author named one. A guess is noted in `remarks`.
pub(super) fn decode(
    name: &str,
    bytes: &[u8],
    charset: Option<Charset>,
    remarks: &Log,
) -> Result<Arc<SourceText>, Diagnostic> {
    let refuse = |message: String, hint: &str| Diagnostic::error(&Span::whole(name), message).with_hint(hint);
    if bytes.len() > limits::TEXT_BYTES {
        return Err(refuse(
            "this file is too large".into(),
            &format!("the limit for text is {} MiB", limits::TEXT_BYTES >> 20),
        ));
    }
    let file = |text: &str| Arc::new(SourceText { name: name.to_owned(), text: tidy(text) });
    let marked = Encoding::for_bom(bytes).map(|(encoding, length)| (Charset::Web(encoding), &bytes[length..]));
    let certain = marked.or(charset.or_else(|| unmarked_utf_16(bytes)).map(|charset| (charset, bytes)));
    let (charset, bytes) = certain.unwrap_or((Charset::Web(UTF_8), bytes));
    match charset.decode(bytes) {
        Some(text) => return Ok(file(&text)),
        None if charset == Charset::Web(UTF_8) && (certain.is_some() || is_mostly_utf_8(bytes)) => {
            let span = first(&file(&String::from_utf8_lossy(bytes)), |c| c == char::REPLACEMENT_CHARACTER);
            let error = Diagnostic::error(&span, "this file is UTF-8, but here is a character in another encoding");
            return Err(error.with_hint("type it again, and save the file as UTF-8"));
        }
        None if certain.is_some() => {
            return Err(refuse(format!("this file is not in {}", charset.name()), SAVE_AS_UTF_8));
        }
        None if bytes.contains(&0) => {
            return Err(refuse("this is not a text file".into(), "check the file's name and type"));
        }
        None => {}
    }
    let readings: Vec<_> =
        charset::likeliest(bytes).into_iter().map(|(charset, text)| (charset, file(&text))).collect();
    let told = |(charset, file): &(Charset, Arc<SourceText>)| {
        let span = first(file, |c| !c.is_ascii());
        let word = span.excerpt().map_or_else(String::new, |[_, word, _]| word.chars().take(20).collect());
        (format!("`{word}` in {}", charset.name()), span)
    };
    match &readings[..] {
        [] => Err(refuse("this file's encoding cannot be told".into(), SAVE_AS_UTF_8)),
        [only] => {
            let (reading, span) = told(only);
            let warning = Diagnostic::warning(&span, format!("this file is not UTF-8; this was read as {reading}"));
            remarks.push(warning.with_hint(format!("if that is wrong, {SAVE_AS_UTF_8}")));
            Ok(Arc::clone(&only.1))
        }
        [one, ..] => {
            let choices: Vec<String> = readings.iter().map(|reading| told(reading).0).collect();
            let message = format!("this file's encoding cannot be told: this may be {}", choices.join(", or "));
            Err(Diagnostic::error(&told(one).1, message).with_hint(SAVE_AS_UTF_8))
        }
    }
}

/// `text` with plain line ends and composed accents, and without what fixed-width and DOS exports pad it with.
pub(super) fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\0', '\u{1a}', '\u{feff}'], "");
    if is_nfc_quick(text.chars()) == IsNormalized::Yes {
        return text;
    }
    // Composing would also replace the older forms of characters that Japanese names keep.
    let is_old_form = |c: char| matches!(c, '\u{f900}'..='\u{faff}' | '\u{2f800}'..='\u{2fa1f}');
    let mut composed = String::with_capacity(text.len());
    for piece in text.split_inclusive(is_old_form) {
        let plain = piece.trim_end_matches(is_old_form);
        composed.extend(plain.nfc().chain(piece[plain.len()..].chars()));
    }
    composed
}

/// The first word of `file` that has a `chosen` character.
fn first(file: &Arc<SourceText>, chosen: impl Fn(char) -> bool) -> Span {
    let at = file.text.find(chosen).unwrap_or(0);
    let parts_words = |c: char| c.is_ascii() && !c.is_ascii_alphabetic();
    let start = file.text[..at].rfind(parts_words).map_or(0, |before| before + 1);
    Span::new(file, start..file.text[at..].find(parts_words).map_or(file.text.len(), |after| at + after))
}

/// UTF-16 gives itself away by the zero in every ASCII character, always on the same side.
fn unmarked_utf_16(bytes: &[u8]) -> Option<Charset> {
    let zeros = |side: usize| bytes.chunks_exact(2).filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count();
    let side = [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(side, _)| zeros(side) * 5 > bytes.len());
    side.map(|(_, encoding)| Charset::Web(encoding))
}

/// Whether a line holds sound UTF-8 beyond ASCII, and few lines are faulty, as when two files were joined.
fn is_mostly_utf_8(bytes: &[u8]) -> bool {
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let (sound, faulty): (Vec<_>, Vec<_>) = lines.partition(|line| str::from_utf8(line).is_ok());
    sound.len() >= faulty.len()
}
