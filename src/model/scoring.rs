//! The margin, counted from objectives, losses and exits.

use super::{Scenario, SideId};

/// Everything that a margin is counted from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinalCount {
    /// Who holds each objective.
    pub holders: Vec<Option<SideId>>,
    /// The strength that each of the first two sides has lost.
    pub lost: [u32; 2],
    /// The strength that has left by each exit.
    pub exited: Vec<u32>,
    /// Any points that the first two sides have scored in other ways.
    pub points: Option<[i32; 2]>,
}

impl FinalCount {
    /// Before anyone moves.
    pub fn opening(scenario: &Scenario) -> Self {
        let holders = scenario.objectives.iter().map(|objective| objective.holder).collect();
        Self { holders, lost: [0; 2], exited: vec![0; scenario.exits.len()], points: None }
    }
}

impl Scenario {
    /// The side that the margin is counted for: the victory table's, or else the first.
    pub fn counted_for(&self) -> SideId {
        self.victory.as_ref().map(|victory| victory.side).unwrap_or_default()
    }

    /// The margin before anyone moves.
    pub fn opening_margin(&self) -> i32 {
        self.margin(&FinalCount::opening(self).holders, [0; 2], &[], |_| false)
    }

    /// The margin from the parts of a [`FinalCount`]. `blocked` says whether an exit ends the game blocked.
    pub fn margin(
        &self,
        holders: &[Option<SideId>],
        lost: [u32; 2],
        exited: &[u32],
        blocked: impl Fn(usize) -> bool,
    ) -> i32 {
        let sign = |side: SideId| if side == self.counted_for() { 1 } else { -1 };
        let held = self.objectives.iter().zip(holders);
        let ground: i64 = held.map(|(objective, holder)| holder.map_or(0, sign) * i64::from(objective.points)).sum();
        let losses = sign(SideId(0)) * i64::from(lost[0]) + sign(SideId(1)) * i64::from(lost[1]);
        let exits = self.exits.iter().zip(exited).enumerate().map(|(at, (exit, &strength))| {
            let each = if strength > 0 && exit.blockable && blocked(at) { -1 } else { exit.points_per_strength };
            sign(exit.side) * i64::from(each) * i64::from(strength)
        });
        narrow(ground - losses + exits.sum::<i64>())
    }

    /// The lowest and the highest margin that arithmetic allows. `mobile` says whether a unit, by its index, has any
    /// movement points.
    pub fn margin_limits(&self, mobile: &dyn Fn(usize) -> bool) -> (i32, i32) {
        let ground: i64 = self.objectives.iter().map(|objective| i64::from(objective.points)).sum();
        // Each unit at its best for `side`: gone by the richest exit if it is ours, destroyed if it is theirs.
        let best = |side: SideId| -> i64 {
            let ours = self.exits.iter().filter(|exit| exit.side == side).map(|exit| exit.points_per_strength).max();
            let worth = self.roster.units.iter().enumerate().map(|(at, unit)| {
                let idle = self.schedule.defections.iter().any(|it| it.idle && unit.group.as_ref() == Some(&it.group));
                let rate = match unit.side {
                    Some(owner) if owner != side => 1,
                    Some(_) if mobile(at) && !idle => ours.unwrap_or(0),
                    _ => 0,
                };
                i64::from(rate) * i64::from(unit.strength.unwrap_or(0))
            });
            ground + worth.sum::<i64>()
        };
        (narrow(-best(self.counted_for().enemy())), narrow(best(self.counted_for())))
    }
}

/// A sum as a margin, with room left to take a threshold from it.
fn narrow(sum: i64) -> i32 {
    const MOST: i64 = 1_000_000_000;
    sum.clamp(-MOST, MOST) as i32
}
