//! The most that any input may hold. Each is far above a real game.

/// Columns, and rows, of a map.
pub const MAP_SIDE: usize = 250;
/// Counters in a kit.
pub const COUNTERS: usize = 20_000;
/// Turns in a game.
pub const TURNS: u32 = 1_000;
/// Any strength, points value or threshold, so that sums of them fit 32 bits.
pub const POINTS: i32 = 10_000;
/// Pixels along either side of a PNG that is written.
pub const PNG_SIDE: u32 = 65_535;
/// A movement allowance, a movement cost or a range under `margin`.
pub const MOVEMENT: u32 = 60;
/// Columns of a combat table, and the columns that one feature may shift.
pub const COMBAT_COLUMNS: u32 = 16;
/// Rows of a combat table: the faces of its die.
pub const COMBAT_ROWS: usize = 20;
/// Plans that an author may write for one side, and goals in one plan.
pub const PLANS: usize = 12;
