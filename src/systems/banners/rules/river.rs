//! A river of whole hexes: its banks, its current and its stakes.

use super::{BattleBoard, BoardHex, HexSet, NONE, SymbolDice};
use crate::base::{Diagnostic, Dir};
use crate::model::Board;
use crate::play::SIDES;
use crate::source::Entry;

/// The kind of path that gives the river its direction.
const CURRENT: &str = "current";

/// The `[river]`. A board without one has no current and no stakes.
#[derive(Clone, Debug)]
pub struct River {
    /// Whether it carries units downstream.
    pub flood: bool,
    /// The face that a unit in it must roll to move, where there are stakes.
    pub stakes: Option<usize>,
    /// Each hex with a current and the hex it flows into, or [`NONE`] off the board; downstream first.
    pub current: Vec<(BoardHex, BoardHex)>,
    /// For each side, the dry land joined to the enemy's edge.
    pub far_bank: [HexSet; 2],
}

impl River {
    /// Reads `[river]` and follows the board's currents.
    pub(super) fn read(root: Entry<'_>, parts: Option<(&Board, &BattleBoard, &SymbolDice)>) -> Option<Self> {
        let table = root.need("river")?;
        let (flood, stakes, face) = (table.need("flood"), table.need("stakes"), table.need("face"));
        let (board, field, dice) = parts?;
        let switch = |entry: Entry<'_>| match entry.read()? {
            true if field.river.is_empty() => entry.reject(
                format!("`{}` needs a river, and the map has none", entry.key()),
                "draw one in a terrain with `river = true`, such as `shallows`",
            ),
            on => Some(on),
        };
        let (flooded, staked) = (flood.and_then(switch), stakes.and_then(switch));
        let stakes = if staked? { Some(dice.read_face(face?)?) } else { None };
        let current = root.log().keep(follow(board, field))?;
        let still = field.river - current.iter().map(|&(cell, _)| cell).collect();
        if let Some(cell) = still.first().filter(|_| flooded == Some(true)) {
            let hint = format!("run a `[[map.path]]` of kind `{CURRENT}` through every river hex, downstream");
            return flood?.reject(format!("the river has no current in {}", field.name(cell)), hint);
        }
        let dry = field.open - field.river;
        let far_bank = SIDES.map(|side| field.spread(field.edge(side.enemy()) & dry, NONE, dry, HexSet::default()));
        Some(Self { flood: flooded?, stakes, current, far_bank })
    }

    /// Whether it parts the two edges of the board, so that each side has a bank.
    pub fn divides(&self) -> bool {
        (self.far_bank[0] & self.far_bank[1]).is_empty()
    }

    /// The hex that the current carries a unit into: [`NONE`] off the board, and `cell` in still water.
    pub fn below(&self, cell: BoardHex) -> BoardHex {
        self.current.iter().find(|&&(from, _)| from == cell).map_or(cell, |&(_, to)| to)
    }
}

/// Joins the currents into one list, each hex after the one that it flows into.
fn follow(board: &Board, field: &BattleBoard) -> Result<Vec<(BoardHex, BoardHex)>, Diagnostic> {
    let mut links: Vec<(BoardHex, BoardHex, &crate::model::Path)> = Vec::new();
    let mut mouths = Vec::new();
    for path in board.paths.iter().filter(|path| board.path_kinds[path.kind].id == CURRENT) {
        let fault = |message: String, hint: &str| Diagnostic::error(&path.span, message).with_hint(hint);
        let mut above = None;
        for &hex in &path.hexes {
            let cell = field.cell(hex).filter(|&cell| (field.river & field.open).has(cell)).ok_or_else(|| {
                let message = format!("this current runs through {}, which is not river", field.grid.name(hex));
                fault(message, "list every hex at which the river bends")
            })?;
            if let Some(from) = above.replace(cell) {
                match links.iter().find(|link| link.0 == from) {
                    Some(link) if link.1 == cell => {}
                    Some(_) => {
                        let message = format!("the river flows two ways from {}", field.name(from));
                        return Err(fault(message, "currents may join but not part: start the branch one hex lower"));
                    }
                    None => links.push((from, cell, path)),
                }
            }
        }
        mouths.extend(above.map(|cell| (cell, path)));
    }
    let mut current: Vec<(BoardHex, BoardHex)> = Vec::new();
    for (cell, path) in mouths {
        if links.iter().any(|link| link.0 == cell) || current.contains(&(cell, NONE)) {
            continue;
        }
        if field.next_to(cell).len() as usize == Dir::ALL.len() {
            let message = format!("this current stops in {}, inside the board", field.name(cell));
            return Err(Diagnostic::error(&path.span, message).with_hint("run it to the edge, or into another current"));
        }
        current.push((cell, NONE));
    }
    while let Some(next) = links.iter().position(|link| current.iter().any(|&(cell, _)| cell == link.1)) {
        let (from, to, _) = links.remove(next);
        current.push((from, to));
    }
    match links.first() {
        Some((cell, _, path)) => {
            let message = format!("the current through {} runs in a circle", field.name(*cell));
            Err(Diagnostic::error(&path.span, message)
                .with_hint("list each current's hexes from upstream to downstream"))
        }
        None => Ok(current),
    }
}
