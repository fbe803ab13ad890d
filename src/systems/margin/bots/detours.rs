//! Ways round enemies that cannot be driven from a narrow place.

use std::sync::Arc;

use super::MarginBots;
use super::front::step;
use super::gates::SIEGE;
use super::marcher::Marcher;
use super::tables::Destination;
use super::task::Task;
use super::values::Duty;
use crate::systems::margin::engine::{Assault, Fate, HexId, MarginState, UnitId};
use crate::systems::shared::hex::FAR;

/// The most places that detours are found for on one turn.
const PLACES: usize = 6;
/// The most enemies that are looked at.
const WALLS: usize = 8;
/// On a map of no more hexes than this, any enemy may be worth going round.
const SMALL_MAP: usize = 160;

/// One side's detours on this turn.
#[derive(Clone, Debug, Default)]
pub struct Detours {
    /// The distances along each.
    fields: Vec<Arc<[u16]>>,
    walls: Vec<UnitId>,
    /// The gates in which an enemy stood last turn. One who is only passing is not worth going round.
    manned: Vec<HexId>,
    marks: Vec<Destination>,
    blockers: Vec<HexId>,
}

impl Detours {
    /// Takes on what `other` remembers of the enemy.
    pub fn recall(&mut self, other: &Self) {
        self.manned.clone_from(&other.manned);
    }

    /// The distances that a task follows.
    #[inline]
    pub fn field<'a>(&'a self, task: &Task<'a>) -> &'a [u16] {
        task.detour.map_or(task.field, |at| &self.fields[usize::from(at)])
    }

    /// Sends round any of `marchers` whose way is barred by an enemy that they would dislodge with less than this
    /// `chance`, if they can get round within `moves`.
    pub fn plan(
        &mut self,
        game: &MarginBots,
        state: &MarginState,
        marchers: &[Marcher],
        tasks: &mut [Task<'_>],
        chance: f32,
        moves: u32,
    ) {
        let foes = state.roll_call().filter(|(_, it)| it.owner != state.side && it.fate == Fate::Fielded);
        let is_small = game.ground.tiles.len() <= SMALL_MAP;
        let walls =
            foes.filter(|&(unit, it)| is_small || game.piece(unit).movement == 0 || self.manned.contains(&it.cell));
        self.walls.clear();
        self.walls.extend(walls.map(|(unit, _)| unit).take(WALLS));
        self.manned.clear();
        let gates = game.tables().gates.iter().map(|gate| gate.cell);
        self.manned.extend(gates.filter(|&cell| state.side_at(cell) == Some(state.side.enemy())));
        if self.walls.is_empty() {
            return;
        }
        let bound_for =
            |task: &Task<'_>| task.mark.filter(|_| matches!(task.duty, Duty::Take | Duty::Leave | Duty::Hold));
        self.marks.clear();
        for mark in marchers.iter().filter_map(|it| bound_for(&tasks[usize::from(it.unit)])) {
            if self.marks.len() < PLACES && !self.marks.contains(&mark) {
                self.marks.push(mark);
            }
        }
        self.fields.clear();
        for at in 0..self.marks.len() {
            let (mark, field) = (self.marks[at], game.field(self.marks[at]));
            let column = marchers.iter().filter(|it| bound_for(&tasks[usize::from(it.unit)]) == Some(mark));
            let (total, strongest) =
                column.clone().fold((0.0, 0.0), |(sum, most), it| (sum + it.strength, it.strength.max(most)));
            let is_firm = |&&wall: &&UnitId| dislodging(game, state, wall, field, total, strongest) < chance;
            self.blockers.clear();
            self.blockers.extend(self.walls.iter().filter(is_firm).map(|&wall| state.unit(wall).cell));
            let bars = |cell: HexId, marcher: &Marcher| {
                let (direct, onward) = (field[marcher.cell], field[usize::from(cell)]);
                onward < direct
                    && game.field(Destination::Waypoint(cell))[marcher.cell].saturating_add(onward)
                        <= direct.saturating_add(1)
            };
            if !column.clone().any(|marcher| self.blockers.iter().any(|&cell| bars(cell, marcher))) {
                continue;
            }
            self.blockers.sort_unstable();
            self.fields.push(game.field_round(mark, &self.blockers));
            let (found, round) = (self.fields.len() - 1, &self.fields[self.fields.len() - 1]);
            for marcher in marchers {
                let task = &mut tasks[usize::from(marcher.unit)];
                let is_open = round[marcher.cell] < field[marcher.cell].saturating_add(SIEGE);
                if bound_for(task) == Some(mark) && is_open && marcher.turns(round) <= moves {
                    task.detour = Some(found as u8);
                }
            }
        }
    }
}

/// The chance that one attack, by a force that follows `field`, empties the hex of `wall`. It is 1 for an enemy who
/// stands at the field's end, or off its way, since there is no going round that.
fn dislodging(game: &MarginBots, state: &MarginState, wall: UnitId, field: &[u16], total: f32, strongest: f32) -> f32 {
    let counter = state.unit(wall);
    let here = field[usize::from(counter.cell)];
    if here == 0 || here == FAR {
        return 1.0;
    }
    let posts =
        game.ground.ways(counter.cell).to.into_iter().filter(|&next| (here..FAR).contains(&field[usize::from(next)]));
    let strength = total.min(posts.count().max(1) as f32 * strongest) as u32;
    let attack = game.weigh(Assault { strength, firm: true, ..Assault::default() }, counter.strength, counter.cell);
    let is_fixed = game.piece(wall).movement == 0;
    attack.map_or(0.0, |it| {
        game.tables().chances[it.column].harm(counter.strength.into(), step(game, state, wall), is_fixed).1
    })
}
