//! Each side's phases.

use super::keys::types;
use crate::base::limits;
use crate::model::{Scenario, SideId};
use crate::source::Entry;
use crate::systems::shared::hex::{flag, number};

/// What is done in a phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PhaseKind {
    Replace,
    Supply,
    Move,
    Combat,
    Score,
}

impl PhaseKind {
    /// Each by its name, in the usual order.
    pub const NAMES: [(&str, Self); 5] = [
        ("replace", Self::Replace),
        ("supply", Self::Supply),
        ("move", Self::Move),
        ("combat", Self::Combat),
        ("score", Self::Score),
    ];
}

/// One step of the sequence of play.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Phase {
    /// Whose it is.
    #[serde(skip)]
    pub side: SideId,
    pub kind: PhaseKind,
    /// The author's name for it.
    pub name: Option<String>,
    /// The only kinds of troops that act in it; none for all.
    #[serde(skip)]
    pub types: Vec<String>,
    /// The kind of path to which moves keep, at a point for each hex.
    #[serde(skip)]
    pub path: Option<usize>,
    /// Every unit's movement points in it, in place of its own.
    pub allowance: Option<u32>,
    /// The most units that may move in it.
    pub limit: Option<u32>,
    /// A unit that moves in it moves in no other phase of the turn.
    pub exclusive: bool,
}

impl Phase {
    /// One in which every unit acts as usual.
    pub fn plain(side: SideId, kind: PhaseKind) -> Self {
        Self { side, kind, name: None, types: Vec::new(), path: None, allowance: None, limit: None, exclusive: false }
    }

    /// Reads a word such as `"move"`, or a table with that under `do`.
    pub fn read(entry: Entry<'_>, side: SideId, scenario: &Scenario) -> Option<Self> {
        if !entry.is_table() {
            return Some(Self::plain(side, entry.choice(&PhaseKind::NAMES)?));
        }
        let kinds = scenario.board.iter().flat_map(|board| &board.path_kinds).map(|kind| kind.id.as_str());
        let phase = Self {
            side,
            name: entry.optional("name"),
            types: types(entry, scenario),
            path: entry.get("path").and_then(|path| path.position("kind of path", kinds)),
            allowance: number(Some(entry), "allowance", 1, limits::MOVEMENT),
            limit: number(Some(entry), "limit", 1, limits::COUNTERS as u32),
            exclusive: flag(Some(entry), "exclusive"),
            kind: entry.need("do")?.choice(&PhaseKind::NAMES)?,
        };
        let idle = match phase.kind {
            PhaseKind::Move => &[][..],
            PhaseKind::Combat => &["path", "allowance", "limit", "exclusive"],
            _ => &["types", "path", "allowance", "limit", "exclusive"],
        };
        for key in idle.iter().filter_map(|key| entry.get(key)) {
            key.error(format!("`{}` means nothing in this phase", key.key()), "take it out: it is for a `move` phase");
        }
        Some(phase)
    }
}
