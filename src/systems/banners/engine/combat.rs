//! One attack, from the dice to the ground left empty: hits, retreat, the leader's peril, battling back.

use super::{Battle, BattlePhase, Blow, OpenState};
use crate::play::{Event, Observer};
use crate::systems::banners::rules::{Arm, BoardHex, DiceScore, NONE, TroopClass};

impl Battle {
    pub(super) fn attack(&self, table: &mut OpenState, target: BoardHex, inspire: bool, observer: &mut impl Observer) {
        let (unit, victim) = (table.sortie.unit, table.unit(target));
        let from = table.cell[unit];
        let arm = if self.rules.field.next_to(from).has(target) { Arm::Close } else { Arm::Shot };
        let dice =
            self.attack_dice(table, unit, from, arm, table.sortie.moved) + self.inspiration(table, unit, inspire);
        table.sortie.ground = target;
        self.strike(table, victim, arm, dice);
        observer.see(Event::Fight(self.rules.field.hex(target)));
        for piece in [Some(unit), Some(victim), table.leader_of(unit), table.leader_of(victim)].into_iter().flatten() {
            observer.see(Event::Mattered(piece));
        }
    }

    pub(super) fn battle_back(&self, table: &mut OpenState, inspire: bool) {
        let unit = table.blow.victim;
        let dice = self.answer_dice(table, unit) + self.inspiration(table, unit, inspire);
        self.strike(table, table.sortie.unit, Arm::Close, dice);
    }

    fn strike(&self, table: &mut OpenState, victim: usize, arm: Arm, dice: i32) {
        let dice = self.dice_against(dice, arm, table.cell[victim]);
        table.blow = Blow { victim, arm, dice, flags: 0, imperilled: NONE };
        table.phase = BattlePhase::Roll;
    }

    /// Applies the dice: tokens, then hits, then flags.
    pub(super) fn land(&self, table: &mut OpenState, score: DiceScore, observer: &mut impl Observer) {
        let victim = table.blow.victim;
        self.earn(table, self.side_of(victim).enemy(), score.tokens);
        if score.flags > 0 {
            table.blow.flags = score.flags.saturating_sub(self.steadiness(table, victim));
        }
        if !self.wound(table, score.hits, observer) {
            self.fall_back(table, None, observer);
        }
    }

    /// Takes steps from the victim. True if that ends the game.
    fn wound(&self, table: &mut OpenState, steps: u8, observer: &mut impl Observer) -> bool {
        let victim = table.blow.victim;
        if steps == 0 {
            return false;
        }
        table.blow.imperilled = table.leader[victim];
        table.steps[victim] = table.steps[victim].saturating_sub(steps);
        if table.steps[victim] > 0 {
            return false;
        }
        table.blow.flags = 0;
        self.eliminate(table, victim);
        self.decided(table, self.side_of(victim).enemy(), observer)
    }

    /// Retreats the victim, first into `chosen` if there is one, until its owner has a choice or it is done.
    pub(super) fn fall_back(&self, table: &mut OpenState, mut chosen: Option<BoardHex>, observer: &mut impl Observer) {
        let (victim, side) = (table.blow.victim, self.side_of(table.blow.victim));
        while table.blow.flags > 0 {
            let ways = self.retreats(table, victim);
            if chosen.is_none() && ways.len() > 1 {
                table.phase = BattlePhase::Retreat;
                return;
            }
            table.blow.flags -= 1;
            let over = match chosen.take().or(ways.first()) {
                Some(to) => {
                    table.shift(victim, side, to);
                    self.decided(table, side, observer)
                }
                None => self.wound(table, 1, observer),
            };
            if over {
                return;
            }
        }
        if table.blow.imperilled == NONE { self.follow_up(table, observer) } else { table.phase = BattlePhase::Peril }
    }

    /// How many of the peril dice must show their face for the imperilled leader to fall.
    pub fn peril_need(&self, table: &OpenState) -> u8 {
        let leaders = &self.rules.leaders;
        if table.steps[table.blow.victim] > 0 { leaders.fall_hurt } else { leaders.fall_lost }
    }

    pub(super) fn peril(&self, table: &mut OpenState, falls: bool, observer: &mut impl Observer) {
        let (victim, leader) = (table.blow.victim, usize::from(table.blow.imperilled));
        let side = self.side_of(leader);
        let alone = table.steps[victim] == 0;
        if falls || (alone && self.hosts(table, side, table.cell[leader]).is_empty()) {
            table.leader[victim] = NONE;
            self.eliminate(table, leader);
            if self.decided(table, side.enemy(), observer) {
                return;
            }
        } else if alone {
            table.phase = BattlePhase::Escape;
            return;
        }
        self.follow_up(table, observer);
    }

    pub(super) fn escape(&self, table: &mut OpenState, to: BoardHex, observer: &mut impl Observer) {
        table.attach(table.blow.imperilled.into(), to);
        self.follow_up(table, observer);
    }

    /// After an attack hand to hand, the defender battles back or the attacker may take its ground.
    fn follow_up(&self, table: &mut OpenState, observer: &mut impl Observer) {
        let victim = table.blow.victim;
        if table.blow.arm == Arm::Shot || victim == table.sortie.unit {
            self.next_order(table, observer);
        } else if table.cell[victim] != table.sortie.ground {
            table.phase = BattlePhase::Advance;
        } else if self.can_inspire(table, victim) {
            table.phase = BattlePhase::Answer;
        } else {
            self.battle_back(table, false);
        }
    }

    /// Whether a unit that takes ground earns a bonus combat.
    pub fn presses_on(&self, table: &OpenState, unit: usize) -> bool {
        self.rules.pieces[unit].stats.class == TroopClass::Mounted || table.leader_of(unit).is_some()
    }
}
