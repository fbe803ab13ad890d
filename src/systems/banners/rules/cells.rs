//! Hexes as small numbers, and sets of them as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A hex's place among those on the board, row by row.
pub type BoardHex = u8;

/// No hex, or no piece.
pub const NONE: u8 = u8::MAX;

/// A set of hexes. It iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HexSet([u64; 4]);

impl HexSet {
    /// The set of this hex alone.
    #[inline]
    pub fn only(cell: BoardHex) -> Self {
        let mut cells = Self::default();
        cells.insert(cell);
        cells
    }

    /// Adds a hex.
    #[inline]
    pub fn insert(&mut self, cell: BoardHex) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    /// Takes a hex out.
    #[inline]
    pub fn remove(&mut self, cell: BoardHex) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    /// Whether it holds this hex.
    #[inline]
    pub fn has(&self, cell: BoardHex) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// How many it holds.
    #[inline]
    pub fn len(&self) -> u32 {
        self.into_iter().count() as u32
    }

    /// Its lowest hex.
    #[inline]
    pub fn first(&self) -> Option<BoardHex> {
        self.into_iter().next()
    }
}

impl BitAnd for HexSet {
    type Output = Self;

    #[inline]
    fn bitand(self, Self(b): Self) -> Self {
        let a = self.0;
        Self([a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]])
    }
}

impl BitOr for HexSet {
    type Output = Self;

    #[inline]
    fn bitor(self, Self(b): Self) -> Self {
        let a = self.0;
        Self([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }
}

impl BitOrAssign for HexSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for HexSet {
    type Output = Self;

    #[inline]
    fn sub(self, Self(b): Self) -> Self {
        let a = self.0;
        Self([a[0] & !b[0], a[1] & !b[1], a[2] & !b[2], a[3] & !b[3]])
    }
}

impl FromIterator<BoardHex> for HexSet {
    fn from_iter<I: IntoIterator<Item = BoardHex>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for HexSet {
    type Item = BoardHex;
    type IntoIter = Iter;

    #[inline]
    fn into_iter(self) -> Iter {
        Iter { words: self.0, at: 0 }
    }
}

/// The hexes of a set, from the lowest.
pub struct Iter {
    words: [u64; 4],
    at: u8,
}

impl Iterator for Iter {
    type Item = BoardHex;

    #[inline]
    fn next(&mut self) -> Option<BoardHex> {
        while self.words[0] == 0 {
            let [_, b, c, d] = self.words;
            if b | c | d == 0 {
                return None;
            }
            (self.words, self.at) = ([b, c, d, 0], self.at + 64);
        }
        let bit = self.words[0].trailing_zeros() as u8;
        self.words[0] &= self.words[0] - 1;
        Some(self.at + bit)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::Rng;

    #[test]
    fn sets_of_bits_agree_with_ordered_sets() {
        let mut rng = Rng::new(1, &[]);
        for _ in 0..50 {
            let [a, b]: [BTreeSet<BoardHex>; 2] =
                [(); 2].map(|()| (0..60).map(|_| rng.below(255) as BoardHex).collect());
            let [x, y]: [HexSet; 2] = [&a, &b].map(|set| set.iter().copied().collect());
            assert!((x & y).into_iter().eq(&a & &b));
            assert!((x | y).into_iter().eq(&a | &b));
            assert!((x - y).into_iter().eq(&a - &b));
            assert_eq!(x.len() as usize, a.len());
        }
    }
}
