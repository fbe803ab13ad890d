//! What must hold after every action, worked out again from the units alone.

use super::{Fate, HexId, Margin, MarginPhase, MarginState};
use crate::play::{SIDES, require};

impl Margin {
    /// Checks stacking, zones, activations, the account of strength and the margin's bounds.
    pub fn verify(&self, state: &MarginState) -> Result<(), String> {
        self.verify_map(state)?;
        self.verify_strength(state)?;
        let activated = state.units.iter().filter(|counter| counter.activated).count();
        let within = activated == state.activated.len() && activated as u64 <= u64::from(state.allowance);
        require(within, || format!("{activated} units are activated, of {} allowed", state.allowance))?;
        require(state.turn <= self.scenario.schedule.turns.max(1), || format!("there is no turn {}", state.turn))?;
        let (margin, bounds) = (self.margin(state), self.scenario.margin_limits(&|at| self.pieces[at].movement > 0));
        require((bounds.0..=bounds.1).contains(&margin), || format!("the margin {margin} is outside {bounds:?}"))
    }

    fn verify_map(&self, state: &MarginState) -> Result<(), String> {
        let mut zones = vec![[0; 2]; state.spots.len()];
        for (unit, counter) in state.roll_call().filter(|(_, counter)| counter.fate == Fate::Fielded) {
            let (id, cell) = (self.id(unit), counter.cell);
            require(state.occupant(cell) == Some(unit), || format!("`{id}` shares its hex"))?;
            require(self.ground.tile(cell).land, || format!("`{id}` is not on land"))?;
            let met = self.ground.around[usize::from(cell)]
                .iter()
                .any(|&it| state.side_at(it) == Some(counter.owner.enemy()));
            require(!(counter.asleep && met), || format!("`{id}` waits next to an enemy"))?;
            let busy = counter.activated && !matches!(state.phase, MarginPhase::Roll(_) | MarginPhase::Over(_));
            require(!(busy && (counter.asleep || counter.idle)), || format!("`{id}` took orders too soon"))?;
            for to in self.ground.ways(cell).to {
                let back = self.ground.ways(to).to.iter().position(|&from| from == cell);
                zones[usize::from(to)][counter.owner.index()] |= back.map_or(0, |dir| 1 << dir);
            }
        }
        (0..self.ground.void).try_for_each(|cell: HexId| {
            let stands = |unit| state.unit(unit).cell == cell && state.unit(unit).fate == Fate::Fielded;
            let zoned = SIDES.map(|side| state.neighbours(cell, side));
            let sound = state.occupant(cell).is_none_or(stands) && zoned == zones[usize::from(cell)];
            require(sound, || format!("the unit or the zones noted for {} are stale", self.ground.name(cell)))
        })
    }

    /// Every CS is in play, lost or gone. A defector may have lost some on each side of going over.
    fn verify_strength(&self, state: &MarginState) -> Result<(), String> {
        let (mut least, mut most, mut exited) = ([0; 2], [0; 2], 0);
        for (unit, counter) in self.scenario.roster.units.iter().zip(&state.units) {
            let full = unit.strength.unwrap_or(0);
            let shown = if counter.reduced { unit.reduced } else { Some(full) };
            let expected = if counter.fate == Fate::Lost { Some(0) } else { shown };
            require(expected == Some(counter.strength.into()), || format!("`{}` has the wrong strength", unit.id))?;
            let (side, gone) = (unit.side.unwrap_or_default().index(), full - u32::from(counter.strength));
            most[side] += gone;
            least[side] += if counter.turned { 0 } else { gone };
            exited += if counter.fate == Fate::Exited { u32::from(counter.strength) } else { 0 };
        }
        let counted = (0..2).all(|side| (least[side]..=most[side]).contains(&state.lost[side]));
        require(counted, || format!("losses of {:?} do not match the units", state.lost))?;
        require(exited == state.exited.iter().sum::<u32>(), || "the CS exited does not match the units")
    }
}
