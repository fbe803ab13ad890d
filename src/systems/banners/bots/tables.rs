//! What the bots work out about a battle before it starts.
//!
//! Worth is in thousandths of a banner, and chances in thousandths.

use std::sync::OnceLock;

use crate::model::Scenario;
use crate::play::{Plan, SIDES};
use crate::systems::banners::engine::Battle;
use crate::systems::banners::limits::{ROLL_DICE, STEPS};
use crate::systems::banners::rules::{Arm, BattleRules, BoardHex, HexSet, NONE, Stats, TroopClass};

/// A banner's worth, and certainty.
pub const WHOLE: i32 = 1000;
/// The worth of one step.
pub const STEP: i32 = 170;
/// What eliminating a unit is worth beyond its steps.
pub const KILL: i32 = 550;

/// What one roll is likely to do to one unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    /// The worth of its hits.
    pub harm: i32,
    /// The chance that it eliminates the unit.
    pub kills: i32,
    /// The chance that the unit is still in its hex, by whether it ignores a flag.
    pub stands: [i32; 2],
}

/// By the number of dice, and then by the target's steps.
type Prospects = [[Prospect; STEPS as usize + 1]; ROLL_DICE as usize + 1];

/// A battle, and the tables that its bots share.
pub struct BattleBots {
    /// The engine.
    pub battle: Battle,
    pub(super) scenario: Scenario,
    /// Each side's.
    pub(super) plans: [Vec<Plan>; 2],
    tables: OnceLock<BattleTables>,
}

impl std::ops::Deref for BattleBots {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl BattleBots {
    /// The bots of a battle under these rules.
    pub fn new(rules: BattleRules, scenario: &Scenario, plans: [Vec<Plan>; 2]) -> Self {
        Self { battle: Battle::new(rules, scenario), scenario: scenario.clone(), plans, tables: OnceLock::new() }
    }

    /// What the bots know, worked out when the first of them plays.
    pub(super) fn tables(&self) -> &BattleTables {
        self.tables.get_or_init(|| BattleTables::new(&self.rules))
    }
}

/// Tables for the bots.
#[derive(Debug)]
pub struct BattleTables {
    prospects: Box<[[Prospects; 2]; 2]>,
    /// The chance of passing the stakes, by the number of dice.
    pub cut: [i32; ROLL_DICE as usize + 1],
    /// For each piece, which table of `menace` is its own.
    kinds: Vec<usize>,
    /// By kind of unit, by its hex and by another: the dice it could bring against that hex in one order.
    menace: Vec<Vec<Vec<u8>>>,
    /// By hex: the chance that a unit which ends its turn there is carried off the board.
    pub drowning: [i32; 256],
    /// By side and hex: the way to the enemy's bank in half hexes, where the last two hexes count for more.
    pub to_cross: [[u8; 256]; 2],
}

impl BattleTables {
    /// Works out the tables.
    pub fn new(rules: &BattleRules) -> Self {
        let chance =
            |ways: u32, dice: u8| (i64::from(ways) * i64::from(WHOLE) / i64::from(rules.dice.ways(dice))) as i32;
        let cut = std::array::from_fn(|dice| {
            rules.river.stakes.map_or(WHOLE, |face| chance(rules.dice.ways_to_show(dice as u8, face, 1), dice as u8))
        });
        let prospects = Box::new(Arm::ALL.map(|(_, arm)| {
            TroopClass::ALL.map(|(_, class)| {
                std::array::from_fn(|dice| {
                    let (dice, scores) = (dice as u8, rules.dice.scores(dice as u8, arm, class));
                    let odds = |test: &dyn Fn(u8, u8) -> bool| {
                        chance(
                            scores
                                .iter()
                                .filter(|(score, _)| test(score.hits, score.flags))
                                .map(|(_, ways)| ways)
                                .sum(),
                            dice,
                        )
                    };
                    std::array::from_fn(|steps| {
                        let steps = steps as u8;
                        let lost: i32 = (1..=steps).map(|step| odds(&|hits, _| hits >= step)).sum();
                        let kills = odds(&|hits, _| hits >= steps);
                        let stands = [0, 1].map(|ignored| odds(&|hits, flags| hits < steps && flags <= ignored));
                        Prospect { harm: (lost * STEP + kills * KILL) / WHOLE, kills, stands }
                    })
                })
            })
        }));

        let mut distinct: Vec<Stats> = Vec::new();
        let kind = |stats: Stats| {
            let stats = Stats { steps: 0, ..stats };
            distinct.iter().position(|known| *known == stats).unwrap_or_else(|| {
                distinct.push(stats);
                distinct.len() - 1
            })
        };
        let kinds = rules.pieces.iter().map(|piece| piece.stats).map(kind).collect();
        let menace =
            distinct.iter().map(|stats| rules.field.cells().map(|from| menace(rules, stats, from)).collect()).collect();

        // A unit in the river is not ordered every turn, and seldom has more than two dice.
        let stuck = WHOLE - cut[2] * 3 / 4;
        let mut drowning = [0; 256];
        for &(cell, below) in rules.river.current.iter().filter(|_| rules.river.flood) {
            drowning[usize::from(cell)] =
                if below == NONE { WHOLE } else { drowning[usize::from(below)] * stuck / WHOLE };
        }
        let to_cross = SIDES.map(|side| {
            let (bank, mut halves) = (rules.river.far_bank[side.index()], [0; 256]);
            for cell in rules.field.cells() {
                let hexes = bank.into_iter().map(|to| rules.field.distance(cell, to)).min().unwrap_or(0);
                halves[usize::from(cell)] = [0, 4, 6, 7, 8, 9, 10, 11][usize::from(hexes.min(7))];
            }
            halves
        });
        Self { prospects, cut, kinds, menace, drowning, to_cross }
    }

    /// What `dice` dice are likely to do to a unit with this many steps.
    #[inline]
    pub fn prospect(&self, arm: Arm, class: TroopClass, dice: u8, steps: u8) -> &Prospect {
        &self.prospects[arm as usize][class as usize][usize::from(dice)][usize::from(steps)]
    }

    /// For each hex, the dice that `unit`, standing in `from`, could bring against it in one order.
    pub fn menace(&self, unit: usize, from: BoardHex) -> &[u8] {
        &self.menace[self.kinds[unit]][usize::from(from)]
    }
}

/// Reckoned on an empty board, for an enemy who neither leaves the stakes nor wades in to strike.
fn menace(rules: &BattleRules, stats: &Stats, from: BoardHex) -> Vec<u8> {
    let field = &rules.field;
    let mut dice = vec![0; field.hexes.len()];
    let hexes = if rules.river.stakes.is_some() && field.river.has(from) { 0 } else { stats.movement };
    for stand in field.spread(HexSet::only(from), hexes, field.open - field.river, field.stop) {
        let mut threaten = |targets: HexSet, arm: Arm, own: u8| {
            for target in targets {
                let most = &mut dice[usize::from(target)];
                *most = rules.handful(i32::from(own) + i32::from(field.at(target).against[arm as usize])).max(*most);
            }
        };
        threaten(field.next_to(stand), Arm::Close, rules.close_dice(stats, stand));
        if stats.shot > 0 && !field.at(stand).no_bows {
            let lost = u8::from(stand != from) * rules.combat.moved_shot;
            threaten(field.in_sight(stand, stats.range), Arm::Shot, stats.shot.saturating_sub(lost));
        }
    }
    dice
}
