//! What hexes are called.

use std::str::FromStr;

use super::Hex;

/// How a hex's column and row become its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    /// The lowest column number and the lowest row number. The letter A is 1.
    pub origin: (i32, i32),
    /// Whether the first half of a name is letters and the second a number, as in `C12`.
    pub lettered: bool,
    /// The fewest digits in each half of a name that is a number.
    pub least_digits: usize,
    /// Whether the row is named before the column.
    pub row_first: bool,
    /// Whether columns count from the right.
    pub from_right: bool,
    /// Whether rows count from the bottom.
    pub from_bottom: bool,
    /// Whether AA is followed by BB, and not by AB.
    pub doubled: bool,
    /// Whether hexes of one number lie on a slanting line, and not on a zigzag.
    pub oblique: bool,
}

impl Default for Numbering {
    fn default() -> Self {
        Self {
            origin: (1, 1),
            lettered: false,
            least_digits: 2,
            row_first: false,
            from_right: false,
            from_bottom: false,
            doubled: false,
            oblique: false,
        }
    }
}

impl Numbering {
    /// The name of the hex that is `counted` from the chosen corner. A name that is all digits has `digits` in each half.
    pub(super) fn name(&self, counted: Hex, digits: usize) -> String {
        let (first, second) = self.ordered((counted.col + self.origin.0, counted.row + self.origin.1));
        if self.lettered {
            let first = usize::try_from(first).unwrap_or(0);
            let head = if self.doubled && first > 0 {
                letters((first - 1) % 26 + 1).repeat(first.div_ceil(26))
            } else {
                letters(first)
            };
            return format!("{head}{second:00$}", self.least_digits);
        }
        format!("{first:0digits$}{second:0digits$}")
    }

    /// The reverse of [`Self::name`].
    pub(super) fn parse(&self, name: &str, digits: usize) -> Option<Hex> {
        let halves = match (self.lettered, self.doubled) {
            (true, true) => doubled_halves(name)?,
            (true, false) => lettered_halves(name)?,
            (false, _) => digit_halves(name, digits)?,
        };
        let (col, row) = self.ordered(halves);
        Some(Hex { col: col - self.origin.0, row: row - self.origin.1 })
    }

    /// The digits in each half of a name that is all digits, on a grid of `size` columns and rows.
    pub fn digits(&self, size: (i32, i32)) -> usize {
        let highest = (size.0 - 1 + self.origin.0).max(size.1 - 1 + self.origin.1).max(1);
        self.least_digits.max(highest.ilog10() as usize + 1)
    }

    /// Counts from the chosen corner rather than the top left, or back again.
    pub(super) fn counted(&self, hex: Hex, size: (i32, i32)) -> Hex {
        let col = if self.from_right { size.0 - 1 - hex.col } else { hex.col };
        Hex { col, row: if self.from_bottom { size.1 - 1 - hex.row } else { hex.row } }
    }

    fn ordered(&self, (a, b): (i32, i32)) -> (i32, i32) {
        if self.row_first { (b, a) } else { (a, b) }
    }
}

impl FromStr for Numbering {
    type Err = String;

    /// Reads the name of the first hex, such as `0101`, `0000`, `A1` or `A01`. The error is a hint.
    fn from_str(first: &str) -> Result<Self, String> {
        let number = first.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let least_digits = if number.starts_with('0') { number.len() } else { 1 };
        let lettered =
            lettered_halves(first).map(|origin| Self { origin, lettered: true, least_digits, ..Self::default() });
        let numbered =
            |digits| Some(Self { origin: digit_halves(first, digits)?, least_digits: digits, ..Self::default() });
        lettered
            .or_else(|| numbered(2))
            .or_else(|| numbered(3))
            .ok_or_else(|| "give the name of the first hex, such as \"0101\", \"0000\", \"1001\" or \"A1\"".to_owned())
    }
}

fn digit_halves(name: &str, digits: usize) -> Option<(i32, i32)> {
    if name.len() != 2 * digits || !name.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some((name[..digits].parse().ok()?, name[digits..].parse().ok()?))
}

fn lettered_halves(name: &str) -> Option<(i32, i32)> {
    let (head, tail) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
    if !(1..=3).contains(&head.len())
        || !(1..=4).contains(&tail.len())
        || !tail.bytes().all(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    let first = head.bytes().fold(0, |sum, letter| sum * 26 + i32::from(letter.to_ascii_uppercase() - b'A') + 1);
    Some((first, tail.parse().ok()?))
}

fn doubled_halves(name: &str) -> Option<(i32, i32)> {
    let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let repeats = name.bytes().take(100).take_while(|byte| byte.eq_ignore_ascii_case(&letter)).count();
    let (last, number) = lettered_halves(&name[repeats - 1..]).filter(|&(last, _)| last <= 26)?;
    Some((26 * (repeats as i32 - 1) + last, number))
}

/// A number from 1 as spreadsheets letter their columns: A to Z, then AA.
pub(super) fn letters(number: usize) -> String {
    match number {
        0 => String::new(),
        _ => format!("{}{}", letters((number - 1) / 26), char::from(b'A' + ((number - 1) % 26) as u8)),
    }
}
