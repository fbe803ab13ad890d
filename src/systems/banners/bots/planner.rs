//! The `planner` bot: finds the best order for each unit, and plays the card that gives the best of them.

use std::cmp::Reverse;

use super::BattleWeights;
use super::judge::{Intent, Judge, TOKEN};
use super::tables::{BattleBots, STEP, WHOLE};
use crate::base::Rng;
use crate::model::SideId;
use crate::play::Bot;
use crate::systems::banners::engine::{Battle, BattleAction, BattlePhase, OpenState, PlayerView};
use crate::systems::banners::limits::PIECES;
use crate::systems::banners::rules::{Arm, Boost, CardEffect, Orders, Pile};
use crate::systems::shared::members;

/// The worth of one more die in an attack.
const DIE: i32 = 80;
/// What each order on a card is worth if the card is kept for later.
const KEPT_ORDER: i32 = 14;

/// Plays soundly, one decision at a time.
pub struct BattlePlanner<'a> {
    battle: &'a Battle,
    /// Its reading of the board.
    pub(super) judge: Judge<'a>,
    /// By unit, as last worked out.
    intents: [Intent; PIECES],
    /// The side's units, each with its section, by their gain at the start of the turn; and how many there are.
    ranked: ([(u8, u8); PIECES], usize),
}

impl Bot<Battle> for BattlePlanner<'_> {
    fn choose(&mut self, view: PlayerView<'_>, _: &mut Rng) -> BattleAction {
        let (battle, table) = (self.battle, view.table);
        if matches!(table.phase, BattlePhase::Order | BattlePhase::Retreat | BattlePhase::Escape | BattlePhase::Advance)
        {
            self.judge.survey(table);
        }
        let victim = table.blow.victim;
        let choice = match table.phase {
            BattlePhase::Command => {
                let mut best = (i32::MIN, BattleAction::Pass);
                self.cards(view, |worth, action| best = if worth > best.0 { (worth, action) } else { best });
                Some(best.1)
            }
            BattlePhase::Dragon => self.dragon(view),
            BattlePhase::Order => self.order(table),
            BattlePhase::Attack => self.attack(table),
            BattlePhase::Retreat => battle
                .retreats(table, victim)
                .into_iter()
                .max_by_key(|&to| self.judge.ground(table, victim, to))
                .map(BattleAction::Retreat),
            BattlePhase::Escape => {
                let hosts = battle.hosts(table, view.side, table.cell[usize::from(table.blow.imperilled)]);
                hosts.into_iter().min_by_key(|&to| self.judge.peril(table, to)).map(BattleAction::Escape)
            }
            BattlePhase::Answer => {
                (battle.answer_dice(table, victim) < battle.rules.dice.count.into()).then_some(BattleAction::Inspire)
            }
            BattlePhase::Advance => self.advance(table),
            BattlePhase::Reward => {
                let (tokens, dragons) =
                    (table.tokens[view.side.index()], table.hand_size[view.side.index()][Pile::Dragon as usize]);
                Some(if tokens > 2 * dragons + 1 { BattleAction::TakeDragon } else { BattleAction::TakeTokens })
            }
            BattlePhase::Deal(..)
            | BattlePhase::Stakes { .. }
            | BattlePhase::Roll
            | BattlePhase::Peril
            | BattlePhase::Draw(_)
            | BattlePhase::Over(_) => None,
        };
        choice.unwrap_or(BattleAction::Pass)
    }
}

impl<'a> BattlePlanner<'a> {
    /// A planner for one side.
    pub fn new(battle: &'a BattleBots, side: SideId, weights: BattleWeights) -> Self {
        let judge = Judge::new(battle, side, weights);
        Self { battle, judge, intents: [Intent::IDLE; PIECES], ranked: ([(0, 0); PIECES], 0) }
    }

    /// Works out the best order for each of the active side's units.
    pub(super) fn consider(&mut self, table: &OpenState) {
        self.judge.survey(table);
        let (ranked, count) = &mut self.ranked;
        *count = 0;
        for unit in members(table.units[table.active.index()]) {
            self.intents[unit] = self.judge.intent(table, unit);
            ranked[*count] = (unit as u8, self.battle.rules.field.section(table.active, table.cell[unit]) as u8);
            *count += 1;
        }
        ranked[..*count].sort_unstable_by_key(|&(unit, _)| (Reverse(self.intents[usize::from(unit)].gain), unit));
    }

    /// The units that would take these orders, as bits.
    fn chosen(&self, table: &OpenState, mut orders: Orders, mut free: u8) -> u64 {
        let fitting = self.battle.fitting(table, table.active, orders.only);
        let (mut chosen, mut left) = (0, orders.sections.iter().sum::<u8>() + orders.anywhere + free);
        for &(unit, section) in &self.ranked.0[..self.ranked.1] {
            let order = match fitting >> unit & 1 == 1 {
                true if orders.sections[usize::from(section)] > 0 => &mut orders.sections[usize::from(section)],
                true if orders.anywhere > 0 => &mut orders.anywhere,
                _ if free > 0 => &mut free,
                _ => continue,
            };
            (*order, left, chosen) = (*order - 1, left - 1, chosen | 1 << unit);
            if left == 0 {
                break;
            }
        }
        chosen
    }

    fn gain(&self, units: u64) -> i32 {
        members(units).map(|unit| self.intents[unit].gain).sum()
    }

    /// Shows `each` every way to play a command card, with its worth.
    pub(super) fn cards(&mut self, view: PlayerView<'_>, mut each: impl FnMut(i32, BattleAction)) {
        let (rules, table) = (&self.battle.rules, view.table);
        self.consider(table);
        let face_down = self.gain(self.chosen(table, Orders::default(), rules.hand.face_down));
        for kind in view.holding(Pile::Command) {
            let card = &rules.deck(Pile::Command)[usize::from(kind)];
            let chosen = self.chosen(table, card.orders, card.boost[CardEffect::Orders]);
            let orders = card.orders.sections.iter().sum::<u8>() + card.orders.anywhere;
            let kept = KEPT_ORDER
                * (i32::from(orders).min(chosen.count_ones() as i32) + 2 * card.boost.granted().count() as i32);
            each(self.gain(chosen) + self.boost(table, card.boost, chosen) - kept, BattleAction::Command(kind));
            each(face_down - kept, BattleAction::FaceDown(kind));
        }
    }

    /// The worth of a card's effects, apart from its orders, if these units are ordered.
    fn boost(&self, table: &OpenState, boost: Boost, chosen: u64) -> i32 {
        let (battle, side) = (self.battle, table.active);
        let count = |units: u64, test: &dyn Fn(usize) -> bool| members(units).filter(|&unit| test(unit)).count() as i32;
        let using = |arm| count(chosen, &|unit| self.intents[unit].arm == Some(arm));
        let wading = || count(chosen, &|unit| self.intents[unit].wades);
        let engaged =
            |unit: usize| !(battle.rules.field.next_to(table.cell[unit]) & table.held[side.enemy().index()]).is_empty();
        let shooting = |unit: usize| matches!(battle.targets(table, unit, table.cell[unit]), (Arm::Shot, targets) if !targets.is_empty());
        let each = |effect| match effect {
            CardEffect::Orders => 0,
            CardEffect::Move => 12 * count(chosen, &|unit| !battle.staked(table, unit)),
            CardEffect::Close => DIE * using(Arm::Close) + DIE / 2 * wading(),
            CardEffect::Shot => DIE * using(Arm::Shot),
            CardEffect::Range => {
                DIE / 2
                    * count(chosen, &|unit| {
                        battle.rules.pieces[unit].stats.shot > 0 && !engaged(unit) && !shooting(unit)
                    })
            }
            CardEffect::Stakes => DIE * 2 / 3 * wading(),
            CardEffect::Rally => {
                STEP * count(chosen, &|unit| {
                    table.steps[unit] < battle.rules.pieces[unit].stats.steps && !engaged(unit)
                })
            }
            CardEffect::Shield => DIE / 2 * count(table.units[side.enemy().index()], &shooting).min(3),
            CardEffect::Steady | CardEffect::Riposte => DIE / 3 * count(table.units[side.index()], &engaged).min(3),
            CardEffect::Steal => TOKEN * i32::from(table.tokens[side.enemy().index()].min(2)) / 2,
        };
        boost.granted().map(|(_, effect, amount)| i32::from(amount) * each(effect)).sum()
    }

    fn dragon(&self, view: PlayerView<'_>) -> Option<BattleAction> {
        let table = view.table;
        let tokens = table.tokens[view.side.index()];
        let price = if tokens > self.battle.rules.hand.most_tokens / 2 { TOKEN / 2 } else { TOKEN };
        let without = self.gain(self.chosen(table, table.orders, table.free_orders));
        let worth = |kind: u8| {
            let card = &self.battle.rules.deck(Pile::Dragon)[usize::from(kind)];
            let chosen = self.chosen(table, table.orders, table.free_orders + card.boost[CardEffect::Orders]);
            let worth = self.gain(chosen) - without + self.boost(table, card.boost, chosen)
                - price * (i32::from(card.cost) + 1);
            (card.cost <= tokens && worth > 0).then_some((worth, kind))
        };
        view.holding(Pile::Dragon).filter_map(worth).max().map(|(_, kind)| BattleAction::Dragon(kind))
    }

    /// Earlier orders have changed the board, so the leading candidate is worked out again until one stays ahead.
    fn order(&mut self, table: &OpenState) -> Option<BattleAction> {
        let (open, mut fresh) = (self.battle.in_command(table) & !table.ordered, 0u64);
        loop {
            let unit = members(open).max_by_key(|&unit| self.intents[unit].gain)?;
            if fresh >> unit & 1 == 1 {
                return Some(self.intents[unit].action);
            }
            self.intents[unit] = self.judge.intent(table, unit);
            fresh |= 1 << unit;
        }
    }

    fn attack(&self, table: &OpenState) -> Option<BattleAction> {
        let (battle, unit) = (self.battle, table.sortie.unit);
        let from = table.cell[unit];
        let (_, target, arm) =
            self.judge.attack(table, unit, from, table.sortie.moved, battle.sortie_targets(table))?;
        let room = battle.dice_against(battle.attack_dice(table, unit, from, arm, false), arm, target)
            < battle.rules.dice.count;
        Some(BattleAction::Attack { target, inspire: arm == Arm::Close && room && battle.can_inspire(table, unit) })
    }

    fn advance(&self, table: &OpenState) -> Option<BattleAction> {
        let (battle, unit, ground) = (self.battle, table.sortie.unit, table.sortie.ground);
        let bonus = match battle.targets(table, unit, ground) {
            targets @ (Arm::Close, _) if !table.sortie.bonus && battle.presses_on(table, unit) => {
                self.judge.attack(table, unit, ground, true, targets)
            }
            _ => None,
        };
        let gain = self.judge.ground(table, unit, ground) - self.judge.ground(table, unit, table.cell[unit])
            + bonus.map_or(0, |bonus| bonus.0);
        let (chance, inspire) = self.judge.crossing(table, unit);
        (gain > 0).then_some(BattleAction::Advance { inspire: inspire && gain * chance / WHOLE > TOKEN })
    }
}
