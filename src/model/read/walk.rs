//! Turns a walk along a bank into the hexsides that lie on one hand of it.

use crate::base::{Dir, Grid, Hex, Hexside};
use crate::model::Board;

/// The side of a walk on which an edge lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Left,
    Right,
}

/// The unbroken chain of hexsides on `hand` of `bank`, a chain of at least two neighbours.
///
/// A bank that ends where it began gives a ring. One that ends on the map's rim gives a chain that
/// reaches the rim, so that no unit slips round its end. The error is a hex where the walk turns back.
pub fn hexsides(board: &Board, bank: &[Hex], hand: Hand) -> Result<Vec<Hexside>, Hex> {
    let grid = &board.grid;
    // Facing back the way we came, the hexsides on this hand follow in this sense.
    let sense = if hand == Hand::Left { 1 } else { -1 };
    let steps: Vec<Dir> = bank.windows(2).filter_map(|pair| grid.direction(pair[0], pair[1])).collect();
    let (Some(&first), Some(&last)) = (steps.first(), steps.last()) else { return Ok(Vec::new()) };
    let ring = bank.first() == bank.last();
    let mut sides: Vec<Hexside> = Vec::new();
    for (index, &hex) in bank.iter().enumerate().take(steps.len() + usize::from(!ring)) {
        let behind = match index.checked_sub(1) {
            Some(previous) => steps[previous].opposite(),
            None if ring => last.opposite(),
            None => way_out(board, hex, first.opposite(), -sense),
        };
        let ahead = steps.get(index).copied().unwrap_or_else(|| way_out(board, hex, last, sense));
        if ahead == behind {
            return Err(hex);
        }
        for dir in (1..6).map(|turn| behind.turned(turn * sense)).take_while(|&dir| dir != ahead) {
            // Inside a sharp bend two hexes of the bank touch, and the hexside between them is no part of the edge.
            if sides.pop_if(|last| *last == grid.across(Hexside { hex, dir })).is_none() {
                sides.push(Hexside { hex, dir });
            }
        }
    }
    while let [first, .., last] = sides[..]
        && grid.across(first) == last
    {
        sides.pop();
        sides.remove(0);
    }
    if sides.is_empty() { Err(bank[0]) } else { Ok(sides) }
}

/// The direction in which a walk leaves its end hex: `straight`, unless it must curl on in `sense` to meet the rim.
fn way_out(board: &Board, hex: Hex, straight: Dir, sense: i32) -> Dir {
    let off_map = |turn: i32| board.terrain(board.grid.neighbour(hex, straight.turned(turn * sense))).is_none();
    if (-2..=0).any(off_map) {
        return straight;
    }
    straight.turned((1..=2).find(|&turn| off_map(turn)).unwrap_or(0) * sense)
}

/// Whether two hexsides share exactly one corner.
pub fn meet(grid: &Grid, a: Hexside, b: Hexside) -> bool {
    let ends = grid.ends(b);
    grid.ends(a).iter().filter(|corner| ends.iter().any(|end| end.distance(**corner) < 1e-6)).count() == 1
}
