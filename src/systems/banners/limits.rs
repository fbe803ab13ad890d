//! The most that a battle may hold.

/// Hexes on a board.
pub const HEXES: usize = 255;
/// Units and leaders of both sides.
pub const PIECES: usize = 64;
/// Steps of one unit.
pub const STEPS: u8 = 8;
/// Kinds of card in one deck.
pub const CARD_KINDS: usize = 32;
/// Dice in one roll.
pub const ROLL_DICE: u8 = 8;
/// Sides of a symbol die, so that the ways a roll can fall fit 32 bits.
pub const DIE_SIDES: usize = 12;
