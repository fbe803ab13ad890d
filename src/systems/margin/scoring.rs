//! The margin and its bounds, from the scenario alone.

use crate::check::Bounds;
use crate::model::{Scenario, SideId, Unit};
use crate::play::SIDES;

/// Everything that a margin is counted from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// Who holds each objective.
    pub holders: Vec<Option<SideId>>,
    /// The strength that each of the first two sides has lost.
    pub lost: [u32; 2],
    /// The strength that has left by each exit.
    pub exited: Vec<u32>,
    /// Whether each exit ends the game blocked.
    pub blocked: Vec<bool>,
}

impl Tally {
    /// Before anyone moves.
    pub fn opening(scenario: &Scenario) -> Self {
        Self {
            holders: scenario.objectives.iter().map(|objective| objective.holder).collect(),
            lost: [0; 2],
            exited: vec![0; scenario.exits.len()],
            blocked: vec![false; scenario.exits.len()],
        }
    }

    /// The margin, counted for the side that the victory table names.
    pub fn margin(&self, scenario: &Scenario) -> i32 {
        margin(scenario, &self.holders, self.lost, &self.exited, |exit| self.blocked[exit])
    }
}

/// [`Tally::margin`] over borrowed parts.
pub fn margin(
    scenario: &Scenario,
    holders: &[Option<SideId>],
    lost: [u32; 2],
    exited: &[u32],
    blocked: impl Fn(usize) -> bool,
) -> i32 {
    let sign = |side: SideId| if side == counted_for(scenario) { 1 } else { -1 };
    let held = scenario.objectives.iter().zip(holders);
    let ground: i64 = held.map(|(objective, holder)| holder.map_or(0, sign) * i64::from(objective.points)).sum();
    let losses: i64 = SIDES.map(|side| sign(side) * i64::from(lost[side.index()])).iter().sum();
    let exits = scenario.exits.iter().zip(exited).enumerate().map(|(at, (exit, &strength))| {
        let each = if strength > 0 && exit.blockable && blocked(at) { -1 } else { exit.points_per_strength };
        sign(exit.side) * i64::from(each) * i64::from(strength)
    });
    narrow(ground - losses + exits.sum::<i64>())
}

/// The opening margin, and the margins that no game can pass. `mobile` says whether a unit, by its
/// index, has any movement points.
pub fn bounds(scenario: &Scenario, mobile: impl Fn(usize) -> bool) -> Bounds {
    let ground: i64 = scenario.objectives.iter().map(|objective| i64::from(objective.points)).sum();
    let idle = |unit: &Unit| {
        scenario.schedule.defections.iter().any(|group| group.idle && unit.group.as_ref() == Some(&group.group))
    };
    // Each unit at its best for `side`: gone by the richest exit if it is ours, destroyed if it is theirs.
    let best = |side: SideId| -> i64 {
        let ours = scenario.exits.iter().filter(|exit| exit.side == side).map(|exit| exit.points_per_strength).max();
        let worth = |(at, unit): (usize, &Unit)| {
            let rate = match unit.side {
                Some(owner) if owner != side => 1,
                Some(_) if mobile(at) && !idle(unit) => ours.unwrap_or(0),
                _ => 0,
            };
            i64::from(rate) * i64::from(unit.strength.unwrap_or(0))
        };
        ground + scenario.roster.units.iter().enumerate().map(worth).sum::<i64>()
    };
    let side = counted_for(scenario);
    let opening = Tally::opening(scenario).margin(scenario);
    Bounds { opening, min: narrow(-best(side.enemy())), max: narrow(best(side)) }
}

/// The side that the margin is counted for.
pub fn counted_for(scenario: &Scenario) -> SideId {
    scenario.victory.as_ref().map(|victory| victory.side).unwrap_or_default()
}

/// A sum as a margin, with room left to take a threshold from it.
fn narrow(sum: i64) -> i32 {
    const MOST: i64 = 1_000_000_000;
    sum.clamp(-MOST, MOST) as i32
}
