//! What the rules allow in a position: who may be ordered, where to, against whom and with how many dice.

use super::{Battle, BattleAction, BattlePhase, OpenState, PlayerView};
use crate::model::SideId;
use crate::systems::banners::rules::{Arm, BoardHex, CardEffect, HexSet, Only, Pile};
use crate::systems::shared::{mask, members};

impl Battle {
    /// Whose a piece is.
    #[inline]
    pub fn side_of(&self, piece: usize) -> SideId {
        self.rules.pieces[piece].side
    }

    /// A side's units that a card with this restriction may order, as bits.
    pub fn fitting(&self, table: &OpenState, side: SideId, only: Only) -> u64 {
        if only != Only::Led {
            return table.units[side.index()] & self.kinds[only as usize];
        }
        let seats = members(table.leaders[side.index()]).map(|leader| table.cell[leader]);
        let near =
            seats.fold(HexSet::default(), |near, seat| near | HexSet::only(seat) | self.rules.field.next_to(seat));
        mask((near & table.held[side.index()]).into_iter().map(|cell| table.unit(cell)))
    }

    /// The active side's units for which an order is left, as bits, whether or not they have had one.
    pub fn in_command(&self, table: &OpenState) -> u64 {
        let (side, orders) = (table.active, &table.orders);
        if table.free_orders > 0 {
            return table.units[side.index()];
        }
        if orders.anywhere == 0 && orders.sections == [0; 3] {
            return 0;
        }
        let left = |unit: usize| orders.sections[self.rules.field.section(side, table.cell[unit])];
        mask(members(self.fitting(table, side, orders.only)).filter(|&unit| orders.anywhere > 0 || left(unit) > 0))
    }

    /// The hexes in which a unit may end its move, its own among them.
    pub fn reach(&self, table: &OpenState, unit: usize) -> HexSet {
        let (field, piece) = (&self.rules.field, &self.rules.pieces[unit]);
        let hexes = piece.stats.movement + table.boost[piece.side.index()][CardEffect::Move];
        field.spread(HexSet::only(table.cell[unit]), hexes, field.open - table.occupied(), field.stop)
    }

    /// The hexes of the units that a leader in `from` may ride to.
    pub fn hosts(&self, table: &OpenState, side: SideId, from: BoardHex) -> HexSet {
        let field = &self.rules.field;
        let way = field.open - field.river - table.held[side.enemy().index()];
        let ride = field.spread(HexSet::only(from), self.rules.leaders.ride, way, HexSet::default());
        (ride & table.held[side.index()])
            .into_iter()
            .filter(|&cell| table.leader_of(table.unit(cell)).is_none())
            .collect()
    }

    /// The enemies that a unit standing in `from` may attack, and how. One next to an enemy cannot shoot.
    #[inline]
    pub fn targets(&self, table: &OpenState, unit: usize, from: BoardHex) -> (Arm, HexSet) {
        let (field, piece) = (&self.rules.field, &self.rules.pieces[unit]);
        let enemies = table.held[piece.side.enemy().index()];
        let close = field.next_to(from) & enemies;
        if !close.is_empty() || piece.stats.shot == 0 || field.at(from).no_bows {
            return (Arm::Close, close);
        }
        (Arm::Shot, field.in_sight(from, self.longest_blow(table, unit)) & enemies)
    }

    /// The farthest that a unit strikes: its range, or the next hex if it has no bows.
    #[inline]
    pub fn longest_blow(&self, table: &OpenState, unit: usize) -> u8 {
        let piece = &self.rules.pieces[unit];
        if piece.stats.shot == 0 { 1 } else { piece.stats.range + table.boost[piece.side.index()][CardEffect::Range] }
    }

    /// The dice of an ordered unit in `from`, before inspiration and the target's ground.
    #[inline]
    pub fn attack_dice(&self, table: &OpenState, unit: usize, from: BoardHex, arm: Arm, moved: bool) -> i32 {
        let piece = &self.rules.pieces[unit];
        let (own, enemy) = (&table.boost[piece.side.index()], &table.boost[piece.side.enemy().index()]);
        match arm {
            Arm::Close => i32::from(self.rules.close_dice(&piece.stats, from) + own[CardEffect::Close]),
            Arm::Shot => {
                let lost = u8::from(moved) * self.rules.combat.moved_shot + enemy[CardEffect::Shield];
                i32::from(piece.stats.shot + own[CardEffect::Shot]) - i32::from(lost)
            }
        }
    }

    /// The dice of a unit that battles back, before inspiration and the target's ground.
    #[inline]
    pub fn answer_dice(&self, table: &OpenState, unit: usize) -> i32 {
        let piece = &self.rules.pieces[unit];
        i32::from(
            self.rules.close_dice(&piece.stats, table.cell[unit])
                + table.boost[piece.side.index()][CardEffect::Riposte],
        )
    }

    /// The dice rolled, once the ground of `target` is counted.
    #[inline]
    pub fn dice_against(&self, dice: i32, arm: Arm, target: BoardHex) -> u8 {
        self.rules.handful(dice + i32::from(self.rules.field.at(target).against[arm as usize]))
    }

    /// Whether the stakes stand between a unit and any move.
    pub fn staked(&self, table: &OpenState, unit: usize) -> bool {
        self.rules.river.stakes.is_some() && self.rules.field.river.has(table.cell[unit])
    }

    /// The dice that a unit rolls against the stakes, before inspiration.
    pub fn stakes_dice(&self, table: &OpenState, unit: usize) -> i32 {
        let help = table.boost[self.side_of(unit).index()][CardEffect::Stakes];
        self.attack_dice(table, unit, table.cell[unit], Arm::Close, false) + i32::from(help)
    }

    /// Whether a unit has a leader, and its side the tokens for him to inspire it.
    #[inline]
    pub fn can_inspire(&self, table: &OpenState, unit: usize) -> bool {
        table.leader_of(unit).is_some() && table.tokens[self.side_of(unit).index()] >= self.rules.leaders.inspire_cost
    }

    /// How many flags a unit ignores.
    pub fn steadiness(&self, table: &OpenState, unit: usize) -> u8 {
        let (rules, side, cell) = (&self.rules, self.side_of(unit).index(), table.cell[unit]);
        let supported = (rules.field.next_to(cell) & table.held[side]).len() >= rules.combat.support.into();
        let led = table.leader_of(unit).map_or(0, |_| rules.leaders.steady);
        led + u8::from(supported) + rules.field.at(cell).steady + table.boost[side][CardEffect::Steady]
    }

    /// The hexes into which a unit may retreat.
    pub fn retreats(&self, table: &OpenState, unit: usize) -> HexSet {
        self.rules.field.homeward[self.side_of(unit).index()][usize::from(table.cell[unit])] - table.occupied()
    }

    /// The enemies that the ordered unit may attack now. A bonus combat is always close.
    pub fn sortie_targets(&self, table: &OpenState) -> (Arm, HexSet) {
        match self.targets(table, table.sortie.unit, table.cell[table.sortie.unit]) {
            (Arm::Shot, _) if table.sortie.bonus => (Arm::Close, HexSet::default()),
            targets => targets,
        }
    }

    /// How many units a side has on the enemy's bank.
    pub fn across(&self, table: &OpenState, side: SideId) -> u32 {
        (table.held[side.index()] & self.rules.river.far_bank[side.index()]).len()
    }

    /// Adds every decision open to the side whose view this is, the least first.
    pub(super) fn options(&self, view: PlayerView<'_>, actions: &mut Vec<BattleAction>) {
        let PlayerView { table, side, .. } = view;
        let unit = table.sortie.unit;
        let choices = |possible: bool| [false, true].into_iter().take(1 + usize::from(possible));
        match table.phase {
            BattlePhase::Command => {
                actions.extend(view.holding(Pile::Command).map(BattleAction::FaceDown));
                actions.extend(view.holding(Pile::Command).map(BattleAction::Command));
            }
            BattlePhase::Dragon => {
                let cost = |kind: &u8| self.rules.deck(Pile::Dragon)[usize::from(*kind)].cost;
                actions.push(BattleAction::Pass);
                let affordable = view.holding(Pile::Dragon).filter(|kind| cost(kind) <= table.tokens[side.index()]);
                actions.extend(affordable.map(BattleAction::Dragon));
            }
            BattlePhase::Order => {
                actions.push(BattleAction::Pass);
                for unit in members(self.in_command(table)) {
                    let from = table.cell[unit];
                    if table.ordered >> unit & 1 == 0 {
                        let inspiring = self.staked(table, unit) && self.can_inspire(table, unit);
                        for to in self.reach(table, unit) {
                            actions.extend(choices(inspiring && to != from).map(|inspire| BattleAction::Move {
                                from,
                                to,
                                inspire,
                            }));
                        }
                    }
                    if table.leader_of(unit).is_some_and(|leader| table.ordered >> leader & 1 == 0) {
                        actions
                            .extend(self.hosts(table, side, from).into_iter().map(|to| BattleAction::Ride(from, to)));
                    }
                }
            }
            BattlePhase::Attack => {
                actions.push(BattleAction::Pass);
                let (arm, targets) = self.sortie_targets(table);
                let inspiring = arm == Arm::Close && self.can_inspire(table, unit);
                for target in targets {
                    actions.extend(choices(inspiring).map(|inspire| BattleAction::Attack { target, inspire }));
                }
            }
            BattlePhase::Retreat => {
                actions.extend(self.retreats(table, table.blow.victim).into_iter().map(BattleAction::Retreat))
            }
            BattlePhase::Escape => {
                let from = table.cell[usize::from(table.blow.imperilled)];
                actions.extend(self.hosts(table, side, from).into_iter().map(BattleAction::Escape));
            }
            BattlePhase::Answer => actions.extend([BattleAction::Pass, BattleAction::Inspire]),
            BattlePhase::Advance => {
                actions.push(BattleAction::Pass);
                let inspiring = self.staked(table, unit) && self.can_inspire(table, unit);
                actions.extend(choices(inspiring).map(|inspire| BattleAction::Advance { inspire }));
            }
            BattlePhase::Reward => actions.extend([BattleAction::TakeTokens, BattleAction::TakeDragon]),
            BattlePhase::Deal(..)
            | BattlePhase::Stakes { .. }
            | BattlePhase::Roll
            | BattlePhase::Peril
            | BattlePhase::Draw(_)
            | BattlePhase::Over(_) => {}
        }
    }
}
