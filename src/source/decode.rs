//! Bytes as text, however they were saved.
//!
//! The result has no byte-order mark, `\n` for every line end, and composed accents.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::base::{Diagnostic, SourceText, Span};

/// The file called `name` as text, in `encoding` if the author named one.
pub(super) fn decode(
    name: &str,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> Result<Arc<SourceText>, Diagnostic> {
    let (text, _, faulty) = encoding.unwrap_or(UTF_8).decode(bytes);
    if faulty {
        return Err(Diagnostic::error(&Span::whole(name), "this file is not UTF-8").with_hint("save it as UTF-8"));
    }
    Ok(Arc::new(SourceText { name: name.to_owned(), text: tidy(&text) }))
}

/// `text` with plain line ends and composed accents.
pub(super) fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_nfc_quick(text.chars()) == IsNormalized::Yes { text } else { text.nfc().collect() }
}
