//! A hex, its six directions and its sides, on no particular grid.

/// A hex, which may lie off the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    /// From 0 at the left.
    pub col: i32,
    /// From 0 at the top.
    pub row: i32,
}

/// One of six directions, clockwise: from north on a flat-topped grid, from north-east on a pointy one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dir(u8);

impl Dir {
    /// All six, in order.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// From 0 to 5.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// This direction turned `steps` sixths clockwise.
    pub fn turned(self, steps: i32) -> Self {
        Self((i32::from(self.0) + steps).rem_euclid(6) as u8)
    }

    /// The way back.
    pub fn opposite(self) -> Self {
        self.turned(3)
    }
}

/// A hexside as seen from one of its two hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hexside {
    /// The hex it is seen from.
    pub hex: Hex,
    /// The way across it.
    pub dir: Dir,
}
