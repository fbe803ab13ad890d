//! Which way each stretch of a paragraph runs, by Unicode's rules for mixing Hebrew or Arabic with other scripts.

use std::ops::Range;

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

/// The directions in one paragraph. Most text runs only from left to right, and needs no analysis.
pub struct Directions<'a>(Option<ParagraphBidiInfo<'a>>);

impl<'a> Directions<'a> {
    /// A paragraph with Hebrew or Arabic runs leftward if `prefer_leftward` is set, or if it starts with them and they
    /// are more than a name: a third of its letters.
    pub fn new(text: &'a str, prefer_leftward: bool) -> Self {
        let is_leftward = |c: &char| *c >= '\u{590}' && matches!(bidi_class(*c), BidiClass::R | BidiClass::AL);
        let leftward = text.chars().filter(is_leftward).count();
        Self((leftward > 0).then(|| {
            let are_few = 3 * leftward < text.chars().filter(|c| c.is_alphabetic()).count();
            ParagraphBidiInfo::new(text, if prefer_leftward { Some(Level::rtl()) } else { are_few.then(Level::ltr) })
        }))
    }

    /// Whether its lines start at the right.
    pub fn is_leftward(&self) -> bool {
        self.0.as_ref().is_some_and(|info| info.paragraph_level.is_rtl())
    }

    /// The pieces of one `line`, as they stand from left to right, each with whether it runs leftward.
    /// `divide` cuts a stretch of one direction into pieces, in the order that they are read.
    pub fn arrange<T>(&self, line: Range<usize>, divide: impl Fn(Range<usize>, bool) -> Vec<T>) -> Vec<(T, bool)> {
        let runs = match self.0.as_ref().filter(|_| !line.is_empty()) {
            Some(info) => {
                let (levels, runs) = info.visual_runs(line);
                runs.into_iter().map(|run| (levels[run.start].is_rtl(), run)).collect()
            }
            None => vec![(false, line)],
        };
        let mut arranged = Vec::new();
        for (leftward, run) in runs {
            let start = arranged.len();
            arranged.extend(divide(run, leftward).into_iter().map(|piece| (piece, leftward)));
            if leftward {
                arranged[start..].reverse();
            }
        }
        arranged
    }
}

/// Whether `c` is a letter of Arabic or a script like it, whose letters join.
pub fn is_joined(c: char) -> bool {
    c >= '\u{600}' && bidi_class(c) == BidiClass::AL
}
