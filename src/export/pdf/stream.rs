//! Compressed streams, and the error for a file that cannot be written.

use std::io::Write;

use lopdf::{Dictionary, Stream};

use crate::base::Diagnostic;

/// How hard streams are compressed, from 1 to 9.
pub const LEVEL: u32 = 2;

/// A stream of `content`, which is compressed already.
pub fn deflated(mut head: Dictionary, content: Vec<u8>) -> Stream {
    head.set("Filter", "FlateDecode");
    Stream::new(head, content)
}

pub fn compressed(head: Dictionary, content: &[u8]) -> Stream {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(LEVEL));
    deflated(head, encoder.write_all(content).and_then(|()| encoder.finish()).expect("memory takes any bytes"))
}

pub fn failed(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::usage(format!("a PDF could not be written: {why}"))
        .with_hint("this is a fault in hexpress; please report it, with the scenario")
}
