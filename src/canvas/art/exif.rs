//! Which way up a JPEG is. A phone stores its pixels as the sensor saw them, and notes the turn in EXIF.

use kurbo::Affine;

/// The turn or mirroring that stands a picture upright, as a map of the unit square onto itself.
pub fn orientation(exif: &[u8]) -> Affine {
    Affine::new(match tag(exif) {
        Some(2) => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Some(3) => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Some(4) => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Some(5) => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Some(6) => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        Some(7) => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
        Some(8) => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
        _ => return Affine::IDENTITY,
    })
}

/// The orientation tag in the first directory of EXIF data, which is laid out as a TIFF file.
fn tag(exif: &[u8]) -> Option<usize> {
    const ORIENTATION: usize = 0x0112;
    let number = |at: usize, length: usize| {
        let (bytes, join) = (exif.get(at..)?.get(..length)?.iter(), |sum, &byte| sum << 8 | usize::from(byte));
        Some(if exif.starts_with(b"II") { bytes.rev().fold(0, join) } else { bytes.fold(0, join) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    number(entries.find(|&entry| number(entry, 2) == Some(ORIENTATION))? + 8, 2)
}

/// A JPEG without its EXIF data, and that data.
///
/// Left in, it would have a browser turn an exported picture again, and tell where a photograph was taken.
pub fn split(jpeg: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    const APP1: u8 = 0xe1;
    const START_OF_SCAN: u8 = 0xda;
    let mut at = 2;
    loop {
        let &[0xff, marker, high, low] = jpeg.get(at..at + 4).filter(|head| head[1] != START_OF_SCAN)? else {
            return None;
        };
        let end = at + 2 + usize::from(u16::from_be_bytes([high, low]));
        if let Some(exif) = jpeg.get(at + 4..end)?.strip_prefix(b"Exif\0\0").filter(|_| marker == APP1) {
            return Some(([&jpeg[..at], &jpeg[end..]].concat(), exif));
        }
        at = end;
    }
}
