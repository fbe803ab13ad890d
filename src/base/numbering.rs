//! What hexes are called.

use super::Hex;

/// How a hex's column and row become its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    /// The numbers of the top left hex: column, then row.
    pub origin: (i32, i32),
}

impl Default for Numbering {
    fn default() -> Self {
        Self { origin: (1, 1) }
    }
}

impl Numbering {
    /// The name of `hex` on a grid whose longer side has `side` hexes.
    pub(super) fn name(&self, hex: Hex, side: i32) -> String {
        let digits = self.digits(side);
        format!("{:0digits$}{:0digits$}", hex.col + self.origin.0, hex.row + self.origin.1)
    }

    /// The reverse of [`Self::name`].
    pub(super) fn parse(&self, name: &str, side: i32) -> Option<Hex> {
        let digits = self.digits(side);
        if name.len() != 2 * digits || !name.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let (col, row): (i32, i32) = (name[..digits].parse().ok()?, name[digits..].parse().ok()?);
        Some(Hex { col: col - self.origin.0, row: row - self.origin.1 })
    }

    fn digits(&self, side: i32) -> usize {
        if side - 1 + self.origin.0.max(self.origin.1) > 99 { 3 } else { 2 }
    }
}

/// A number from 1 as spreadsheets letter their columns: A to Z, then AA.
pub(super) fn letters(number: usize) -> String {
    match number {
        0 => String::new(),
        _ => format!("{}{}", letters((number - 1) / 26), char::from(b'A' + ((number - 1) % 26) as u8)),
    }
}
