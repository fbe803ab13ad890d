//! What a hex, an attack and an order are worth to one side, in thousandths of a banner.

use super::BattleWeights;
use super::tables::{BattleBots, BattleTables, STEP, WHOLE};
use crate::model::SideId;
use crate::systems::banners::engine::{Battle, BattleAction, OpenState};
use crate::systems::banners::rules::{Arm, BoardHex, HexSet};
use crate::systems::shared::members;

/// The worth of a token.
pub const TOKEN: i32 = 35;

/// The best order found for one unit.
#[derive(Clone, Copy, Debug)]
pub struct Intent {
    /// The order.
    pub action: BattleAction,
    /// How much better it is than leaving the unit alone.
    pub gain: i32,
    /// The attack that it leads to.
    pub arm: Option<Arm>,
    /// Whether it tries the stakes.
    pub wades: bool,
}

impl Intent {
    /// No order at all.
    pub const IDLE: Self = Self { action: BattleAction::Pass, gain: 0, arm: None, wades: false };
}

/// One side's reading of the board. [`Self::survey`] brings it up to date.
pub struct Judge<'a> {
    battle: &'a Battle,
    tables: &'a BattleTables,
    side: SideId,
    weights: BattleWeights,
    /// Where the enemy stood at the last survey.
    surveyed: Option<HexSet>,
    /// By hex: the distance to the nearest enemy.
    near: [u8; 256],
    /// By hex: the dice of the worst attack that it could suffer, and a share of the others.
    threat: [u8; 256],
    /// Its own table of [`BattleTables::to_cross`].
    to_cross: &'a [u8; 256],
    drive: i32,
}

impl<'a> Judge<'a> {
    pub fn new(battle: &'a BattleBots, side: SideId, weights: BattleWeights) -> Self {
        let tables = battle.tables();
        Self {
            battle,
            tables,
            to_cross: &tables.to_cross[side.index()],
            side,
            weights,
            surveyed: None,
            near: [0; 256],
            threat: [0; 256],
            drive: 0,
        }
    }

    /// Notes where the enemy stands, and how pressing the crossing has become.
    pub fn survey(&mut self, table: &OpenState) {
        let (rules, enemy) = (&self.battle.rules, self.side.enemy().index());
        let camp = rules.camp(self.side);
        self.drive = if camp.across > 0 {
            let wanted = camp.banners.saturating_sub(table.banners[self.side.index()]);
            let ripe = [120, 70, 30].get(usize::from(wanted)).copied().unwrap_or(0);
            let late = (80 * table.turn / rules.turns) as i32;
            let short = self.battle.across(table, self.side) <= camp.across.into();
            self.weights.drive + if short { ripe + late } else { 0 }
        } else {
            0
        };
        if self.surveyed.replace(table.held[enemy]) == Some(table.held[enemy]) {
            return;
        }
        let (mut worst, mut total) = ([0u8; 256], [0u8; 256]);
        self.near.fill(if table.units[enemy] == 0 { 0 } else { u8::MAX });
        for unit in members(table.units[enemy]) {
            let cell = table.cell[unit];
            self.near.iter_mut().zip(rules.field.distances(cell)).for_each(|(near, &far)| *near = far.min(*near));
            for ((worst, total), &dice) in worst.iter_mut().zip(&mut total).zip(self.tables.menace(unit, cell)) {
                (*worst, *total) = (dice.max(*worst), total.saturating_add(dice));
            }
        }
        for ((threat, &worst), &total) in self.threat.iter_mut().zip(&worst).zip(&total) {
            *threat = worst + (total - worst).min(12) / 2;
        }
    }

    /// How much a unit has to fear from each die, in quarters of what a strong one has.
    fn frailty(&self, table: &OpenState, unit: usize) -> i32 {
        let frailty = [0, 12, 7, 5].get(usize::from(table.steps[unit])).copied().unwrap_or(4);
        if table.leader_of(unit).is_some() { frailty * 5 / 4 } else { frailty }
    }

    /// The worth to a unit of ending the turn in a hex.
    pub fn ground(&self, table: &OpenState, unit: usize, cell: BoardHex) -> i32 {
        self.stance(table, unit).worth(self, cell)
    }

    fn stance(&self, table: &OpenState, unit: usize) -> HexWants {
        let stats = &self.battle.rules.pieces[unit].stats;
        let spent = table.steps[unit] == 1 && stats.steps > 1;
        HexWants {
            fear: self.weights.caution * self.frailty(table, unit),
            ardour: if spent { 0 } else { self.weights.ardour },
            drive: if spent { self.drive / 2 } else { self.drive },
            distance: stats.range.max(1),
            at_stake: (WHOLE + STEP * i32::from(table.steps[unit])) / 2
                + table.leader_of(unit).map_or(0, |_| WHOLE / 2),
        }
    }

    /// The best attack that a unit could make from a hex, as its worth, target and arm.
    #[inline]
    pub fn attack(
        &self,
        table: &OpenState,
        unit: usize,
        from: BoardHex,
        moved: bool,
        targets: (Arm, HexSet),
    ) -> Option<(i32, BoardHex, Arm)> {
        let (battle, (arm, targets)) = (self.battle, targets);
        if targets.is_empty() {
            return None;
        }
        let class = |unit: usize| battle.rules.pieces[unit].stats.class;
        let inspired = arm == Arm::Close && battle.can_inspire(table, unit);
        let dice = battle.attack_dice(table, unit, from, arm, moved)
            + i32::from(u8::from(inspired) * battle.rules.leaders.inspire_dice);
        let worth = |target: BoardHex| {
            let victim = table.unit(target);
            let blow =
                self.tables.prospect(arm, class(victim), battle.dice_against(dice, arm, target), table.steps[victim]);
            let led = table.leader_of(victim).is_some();
            let gain = blow.harm + if led { blow.kills / 3 } else { 0 };
            if arm == Arm::Shot {
                return gain;
            }
            let back = battle.dice_against(battle.answer_dice(table, victim) + i32::from(led), arm, from);
            gain - blow.stands[usize::from(led)] * self.tables.prospect(arm, class(unit), back, table.steps[unit]).harm
                / WHOLE
        };
        let mut best = (0, 0);
        for target in targets {
            best = best.max((worth(target), target));
        }
        (best.0 > 0).then_some((best.0, best.1, arm))
    }

    /// Shows `each` every order that a unit could be given.
    pub fn orders(&self, table: &OpenState, unit: usize, mut each: impl FnMut(Intent)) {
        let (battle, from) = (self.battle, table.cell[unit]);
        let stance = self.stance(table, unit);
        let left_alone = stance.worth(self, from);
        let longest = battle.longest_blow(table, unit);
        let outcome = |to: BoardHex| {
            let reaches = self.near[usize::from(to)] <= longest;
            let attack =
                reaches.then(|| self.attack(table, unit, to, to != from, battle.targets(table, unit, to))).flatten();
            (stance.worth(self, to) - left_alone + attack.map_or(0, |attack| attack.0), attack.map(|attack| attack.2))
        };
        let (staying, arm) = outcome(from);
        each(Intent {
            action: BattleAction::Move { from, to: from, inspire: false },
            gain: staying,
            arm,
            wades: false,
        });
        let wades = battle.staked(table, unit);
        let (chance, inspire) = self.crossing(table, unit);
        for to in battle.reach(table, unit) - HexSet::only(from) {
            let (moving, arm) = outcome(to);
            let gain = if wades { staying + (moving - staying) * chance / WHOLE } else { moving };
            each(Intent { action: BattleAction::Move { from, to, inspire }, gain, arm, wades });
        }
    }

    /// A unit's chance of leaving its hex, and whether its leader should inspire it.
    pub fn crossing(&self, table: &OpenState, unit: usize) -> (i32, bool) {
        let battle = self.battle;
        if !battle.staked(table, unit) {
            return (WHOLE, false);
        }
        let dice = battle.stakes_dice(table, unit);
        let inspire = battle.can_inspire(table, unit) && dice < battle.rules.dice.count.into();
        let dice = battle.rules.handful(dice + i32::from(u8::from(inspire) * battle.rules.leaders.inspire_dice));
        (self.tables.cut[usize::from(dice)], inspire)
    }

    /// The best order for a unit, or for its leader if he would do better to leave it.
    pub fn intent(&self, table: &OpenState, unit: usize) -> Intent {
        let mut best = Intent::IDLE;
        let mut consider = |intent: Intent| best = if intent.gain > best.gain { intent } else { best };
        if table.ordered >> unit & 1 == 0 {
            self.orders(table, unit, &mut consider);
        }
        if table.steps[unit] == 1 && table.leader_of(unit).is_some_and(|leader| table.ordered >> leader & 1 == 0) {
            let from = table.cell[unit];
            for to in self.battle.hosts(table, self.side, from) {
                let gain = self.peril(table, from) - self.peril(table, to);
                consider(Intent { action: BattleAction::Ride(from, to), gain, ..Intent::IDLE });
            }
        }
        best
    }

    /// What a leader risks by staying with the unit in a hex.
    pub fn peril(&self, table: &OpenState, cell: BoardHex) -> i32 {
        let steps = i32::from(table.steps[table.unit(cell)]);
        (i32::from(self.threat[usize::from(cell)]) + 1) * 40 / (steps * steps)
    }
}

/// What one unit looks for in a hex.
struct HexWants {
    fear: i32,
    ardour: i32,
    drive: i32,
    /// How near to the enemy it wants to be.
    distance: u8,
    /// What the river would take.
    at_stake: i32,
}

impl HexWants {
    #[inline]
    fn worth(&self, judge: &Judge<'_>, cell: BoardHex) -> i32 {
        let at = usize::from(cell);
        // Summed in 1,024ths and shifted once, for this is the hottest line of a game.
        let cost = 256 * self.fear * i32::from(judge.threat[at])
            + 1024 * self.ardour * i32::from(judge.near[at].saturating_sub(self.distance))
            + 512 * self.drive * i32::from(judge.to_cross[at])
            + self.at_stake * judge.tables.drowning[at];
        -(cost >> 10)
    }
}
