//! Sizes of paper.

use std::fmt;
use std::str::FromStr;

use kurbo::Size;

use crate::base::Mm;

const NAMED: [(&str, &str, f64, f64); 10] = [
    ("a4", "A4", 210.0, 297.0),
    ("letter", "Letter", 215.9, 279.4),
    ("a3", "A3", 297.0, 420.0),
    ("tabloid", "Tabloid", 279.4, 431.8),
    ("legal", "Legal", 215.9, 355.6),
    ("a2", "A2", 420.0, 594.0),
    ("a1", "A1", 594.0, 841.0),
    ("a0", "A0", 841.0, 1189.0),
    ("17x22", "17 × 22 in", 431.8, 558.8),
    ("22x34", "22 × 34 in", 558.8, 863.6),
];
/// The shortest and the longest side that a paper may have.
const SIDES: std::ops::RangeInclusive<f64> = 75.0..=2000.0;

/// A size of paper, upright. It is read from a name such as `a4`, or a size such as `8x10in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(Size);

impl Paper {
    pub(crate) fn size(self) -> Size {
        self.0
    }

    /// This paper, cut down to go into `room`.
    pub(crate) fn within(self, room: Size) -> Self {
        Self(self.0.min(Size::new(room.min_side(), room.max_side())))
    }

    /// Where a map of `size` is folded or parted, across and down: each of its `sheets` folds into the fewest equal
    /// panels that are no larger than `panel`.
    pub(crate) fn folds(panel: Option<Self>, size: Size, sheets: (usize, usize)) -> (Vec<f64>, Vec<f64>) {
        let one = Size::new(size.width / sheets.0 as f64, size.height / sheets.1 as f64);
        let count = |length: f64, panel: f64| ((length / panel - 1e-9).ceil() as usize).max(1);
        let ways = panel.into_iter().flat_map(|Self(panel)| [(panel.width, panel.height), (panel.height, panel.width)]);
        let panels = ways.map(|(width, height)| (count(one.width, width), count(one.height, height)));
        let (across, down) = panels.min_by_key(|(across, down)| across * down).unwrap_or((1, 1));
        let lines = |length: f64, count: usize| (1..count).map(|n| length * n as f64 / count as f64).collect();
        (lines(size.width, across * sheets.0), lines(size.height, down * sheets.1))
    }
}

impl Paper {
    /// Each paper that has a name: what options call it, and what people do.
    pub(crate) fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
        NAMED.into_iter().map(|(word, title, ..)| (word, title))
    }
}

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase().replace('×', "x");
        let named = NAMED.iter().find(|(name, ..)| *name == text).map(|&(.., width, height)| (width, height));
        let measured = || {
            let (width, height) = text.split_once('x')?;
            let unit = height.trim_start_matches(|c: char| !c.is_alphabetic());
            let width: Mm = width.parse().or_else(|_| format!("{width}{unit}").parse()).ok()?;
            Some((width.0, height.parse::<Mm>().ok()?.0))
        };
        let sides = named.or_else(measured).filter(|(a, b)| SIDES.contains(a) && SIDES.contains(b));
        sides.map(|(a, b)| Self(Size::new(a.min(b), a.max(b)))).ok_or_else(|| {
            let (names, least, most) = (NAMED.map(|(name, ..)| name).join(", "), SIDES.start(), SIDES.end());
            format!("choose from {names}, or give a size such as 8x10in with sides from {least}mm to {most}mm")
        })
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { width, height } = self.0;
        match NAMED.iter().find(|named| (named.2 - width).abs() + (named.3 - height).abs() < 0.01) {
            Some((_, title, ..)) => f.write_str(title),
            None => write!(f, "{width:.0} × {height:.0} mm"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn papers_read_by_name_and_by_size_and_stand_upright() {
        for (text, shown) in
            [("A4", "A4"), ("11x8.5in", "Letter"), ("22x34", "22 × 34 in"), ("200mm x 10cm", "100 × 200 mm")]
        {
            assert_eq!(text.parse::<Paper>().unwrap().to_string(), shown);
        }
        for text in ["a9", "8x10", "1x1in", "9000x9000mm", "x", ""] {
            assert!(text.parse::<Paper>().is_err(), "{text}");
        }
    }
}
