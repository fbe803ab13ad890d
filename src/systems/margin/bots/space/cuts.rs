//! The hexes in which a few units would delay the enemy most on its way to a place.

use super::prospect::SideProspect;
use crate::systems::margin::bots::gates::{SIEGE, survey_round};
use crate::systems::margin::bots::tables::Destination;
use crate::systems::margin::engine::{HexId, UnitId};
use crate::systems::shared::hex::FAR;

/// The most units in a cut.
const UNITS: usize = 4;
/// About how many cells are surveyed for each unit of a cut, which limits the hexes tried on a large map.
const WORK: usize = 150_000;

/// Units and their hexes, each the best addition to those before it. The hexes lie at least `depth` movement points
/// from the nearest enemy.
pub fn cut(prospect: &SideProspect<'_>, mark: Destination, depth: u16) -> Vec<(UnitId, HexId)> {
    let (game, ground) = (prospect.game, &prospect.game.ground);
    let direct = game.field(mark);
    let foes: Vec<_> = prospect.theirs.iter().filter(|foe| foe.is_mobile() && direct[foe.cell] != FAR).collect();
    let front = foes.iter().map(|foe| direct[foe.cell]).min().unwrap_or(0);
    let (mut posts, mut field, mut trial) = (Vec::<(UnitId, HexId)>::new(), direct.to_vec(), Vec::new());
    while posts.len() < UNITS {
        let (taken, mut blockers): (Vec<UnitId>, Vec<HexId>) = posts.iter().copied().unzip();
        // The hexes on the enemy's ways as they now run.
        let mut ways: Vec<HexId> = Vec::new();
        for foe in foes.iter().step_by(foes.len().div_ceil(8).max(1)) {
            let downhill = |&cell: &HexId| {
                let next = ground.ways(cell).to.into_iter().min_by_key(|&next| field[usize::from(next)]);
                next.filter(|&next| field[usize::from(next)] < field[usize::from(cell)])
            };
            ways.extend(std::iter::successors(Some(foe.cell as HexId), downhill).skip(1));
        }
        ways.sort_unstable();
        ways.dedup();
        ways.retain(|&cell| direct[usize::from(cell)].saturating_add(depth) <= front && !blockers.contains(&cell));
        let is_gate = |cell: HexId| {
            game.tables().gates.iter().any(|gate| gate.cell == cell && gate.rear(ground, direct).is_some())
        };
        let stride = (ways.len() * ground.tiles.len()).div_ceil(WORK).max(1);
        let mut best = None;
        for (_, &cell) in ways.iter().enumerate().filter(|&(at, &cell)| at % stride == 0 || is_gate(cell)) {
            let in_time = prospect.head_start(cell);
            if !prospect.ours.iter().any(|it| !taken.contains(&it.unit) && prospect.turns_to(it, cell) <= in_time) {
                continue;
            }
            blockers.push(cell);
            survey_round(ground, mark.cells(game), &blockers, &mut trial);
            blockers.pop();
            let delay = |cell: usize| f32::from(trial[cell].saturating_sub(direct[cell]).min(SIEGE));
            let total: f32 = foes.iter().map(|foe| foe.strength * delay(foe.cell)).sum();
            // A hex that few can attack, or that gives cover, is held longer.
            let tenacity = 1.0 + 0.2 * f32::from(ground.tile(cell).cover) + if is_gate(cell) { 2.0 } else { 0.0 };
            best = best.max(Some(((total * tenacity).to_bits(), cell)));
        }
        let Some((_, cell)) = best.filter(|&(score, _)| score > 0) else { break };
        let Some(unit) = prospect.best_for(cell, prospect.head_start(cell), &taken) else { break };
        posts.push((unit, cell));
        blockers.push(cell);
        survey_round(ground, mark.cells(game), &blockers, &mut field);
    }
    posts
}
