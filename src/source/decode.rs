//! Bytes as text, however they were saved.
//!
//! The result has no byte-order mark, `\n` for every line end, and composed accents. Where the
//! encoding had to be guessed, a warning shows what was made of it.

use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::base::{Diagnostic, Log, SourceText, Span, limits};

const NAME_IT: &str = "save it as UTF-8, or for a table name its encoding: `{ file = \"…\", encoding = \"shift_jis\" }`. \
    Mac Roman (`macintosh`) and DOS (`cp850`) are never guessed, so they must be named";

/// An encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    /// One that browsers know.
    Web(&'static Encoding),
    /// A DOS code page, by its number.
    Dos(u16),
}

impl Charset {
    /// The encoding that an author calls `label`.
    pub fn named(label: &str) -> Option<Self> {
        let label = label.trim().to_lowercase();
        let label = match label.as_str() {
            "dos" => "cp850",
            "cp932" | "shift-jis" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "macroman" | "mac-roman" => "macintosh",
            other => other,
        };
        let page = label.strip_prefix("cp").or(label.strip_prefix("ibm")).and_then(|number| number.parse().ok());
        let dos = page.filter(|page| DECODING_TABLE_CP_MAP.contains_key(page)).map(Self::Dos);
        Encoding::for_label_no_replacement(label.as_bytes()).map(Self::Web).or(dos)
    }

    fn name(self) -> String {
        match self {
            Self::Web(encoding) => encoding.name().to_lowercase(),
            Self::Dos(page) => format!("cp{page}"),
        }
    }

    /// The text, and whether some bytes had no meaning and were replaced.
    fn read(self, bytes: &[u8]) -> (String, bool) {
        match self {
            Self::Web(encoding) => {
                let (text, is_faulty) = encoding.decode_without_bom_handling(bytes);
                (text.into_owned(), is_faulty)
            }
            Self::Dos(page) => {
                let text = DECODING_TABLE_CP_MAP[&page].decode_string_lossy(bytes);
                let is_faulty = text.contains(char::REPLACEMENT_CHARACTER);
                (text, is_faulty)
            }
        }
    }
}

/// As [`to_text`], for a file that is held to the limit for text.
pub(super) fn decode(
    name: &str,
    bytes: &[u8],
    charset: Option<Charset>,
    remarks: &Log,
) -> Result<Arc<SourceText>, Diagnostic> {
    if bytes.len() > limits::TEXT_BYTES {
        let hint = format!("the limit for text is {} MiB", limits::TEXT_BYTES >> 20);
        return Err(Diagnostic::error(&Span::whole(name), "this file is too large").with_hint(hint));
    }
    to_text(name, bytes, charset, remarks)
}

/// The file called `name` as text: by its byte-order mark, else in the `charset` that its author named, else as UTF-8,
/// else as `chardetng` guesses. A guess is noted in `remarks`.
pub fn to_text(
    name: &str,
    bytes: &[u8],
    charset: Option<Charset>,
    remarks: &Log,
) -> Result<Arc<SourceText>, Diagnostic> {
    let marked = Encoding::for_bom(bytes);
    let bytes = &bytes[marked.map_or(0, |(_, length)| length)..];
    let stated = marked.map(|(encoding, _)| Charset::Web(encoding)).or(charset);
    let known = stated.or(str::from_utf8(bytes).is_ok().then_some(Charset::Web(UTF_8)));
    let charset = known.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Charset::Web(detector.guess(None, Utf8Detection::Deny))
    });
    let (text, is_faulty) = charset.read(bytes);
    let file = Arc::new(SourceText { name: name.to_owned(), text: tidy(&text) });
    let has_controls = || file.text.contains(|c: char| c.is_control() && !c.is_whitespace());
    if stated.is_none() && bytes.contains(&0) && (known.is_none() || has_controls()) {
        let error = Diagnostic::error(&Span::whole(name), "this is not a text file");
        return Err(error.with_hint("check the file's name and type; if it is UTF-16, save it as UTF-8"));
    }
    if is_faulty {
        let span = first(&file, |c| c == char::REPLACEMENT_CHARACTER);
        return Err(Diagnostic::error(&span, format!("this is not in {}", charset.name())).with_hint(NAME_IT));
    }
    if known.is_none() {
        let span = first(&file, |c| !c.is_ascii());
        let word: String = span.excerpt().map_or_else(String::new, |[_, word, _]| word.chars().take(20).collect());
        let message = format!("this file is not UTF-8; this was read as `{word}` in {}", charset.name());
        remarks.push(Diagnostic::warning(&span, message).with_hint(format!("if that is wrong, {NAME_IT}")));
    }
    Ok(file)
}

/// `text` with plain line ends and composed accents, and without what fixed-width and DOS exports pad it with.
pub(super) fn tidy(text: &str) -> String {
    let text = text.replace(['\0', '\u{1a}', '\u{feff}'], "").replace("\r\n", "\n").replace('\r', "\n");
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
