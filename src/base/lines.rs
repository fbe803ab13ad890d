//! Fills lines with words, first come first served.

use std::ops::Range;

/// Divides `count` words into lines, each as long as `fits` allows. A word that fits no line has one to itself.
pub fn fill_lines(count: usize, fits: &dyn Fn(Range<usize>) -> bool) -> Vec<Range<usize>> {
    let mut lines: Vec<Range<usize>> = Vec::new();
    for word in 0..count {
        match lines.last_mut() {
            Some(line) if fits(line.start..word + 1) => line.end += 1,
            _ => lines.push(word..word + 1),
        }
    }
    lines
}
