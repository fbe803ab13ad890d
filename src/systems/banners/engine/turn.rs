//! The course of a turn: cards, orders, the flood and the draw; and the end of the game.
//!
//! Each step leaves the table at the next phase in which there is something to decide or roll.

use super::tally::SideMeasure;
use super::{Battle, BattleAction, BattleEnd, BattlePhase, BattleState, OpenState, Sortie};
use crate::model::SideId;
use crate::play::{Event, Observer, SIDES};
use crate::systems::banners::rules::{BoardHex, Boost, CardEffect, NONE, Orders, Pile};

impl Battle {
    /// Plays an action that the rules allow.
    pub(super) fn play(&self, state: &mut BattleState, action: BattleAction, observer: &mut impl Observer) {
        let side = state.table.active;
        match action {
            BattleAction::Draw(pile, kind) => self.draw(state, pile, kind, observer),
            BattleAction::Command(kind) | BattleAction::FaceDown(kind) => {
                discard(state, Pile::Command, kind);
                let table = &mut state.table;
                if action == BattleAction::Command(kind) {
                    let card = &self.rules.deck(Pile::Command)[usize::from(kind)];
                    table.orders = card.orders;
                    self.grant(table, card.boost);
                } else {
                    table.free_orders = self.rules.hand.face_down;
                }
                if table.hand_size[side.index()][Pile::Dragon as usize] > 0 {
                    table.phase = BattlePhase::Dragon;
                } else {
                    self.next_order(table, observer);
                }
            }
            BattleAction::Dragon(kind) => {
                discard(state, Pile::Dragon, kind);
                let card = &self.rules.deck(Pile::Dragon)[usize::from(kind)];
                state.table.tokens[side.index()] -= card.cost;
                self.grant(&mut state.table, card.boost);
                self.next_order(&mut state.table, observer);
            }
            BattleAction::Pass => match state.table.phase {
                BattlePhase::Order => self.end_turn(&mut state.table, observer),
                BattlePhase::Answer => self.battle_back(&mut state.table, false),
                _ => self.next_order(&mut state.table, observer),
            },
            BattleAction::Move { from, to, inspire } => self.order(&mut state.table, from, to, inspire, observer),
            BattleAction::Ride(from, to) => {
                let table = &mut state.table;
                let unit = table.unit(from);
                self.spend_order(table, unit);
                let leader = usize::from(std::mem::replace(&mut table.leader[unit], NONE));
                table.ordered |= 1 << leader;
                table.attach(leader, to);
                self.next_order(table, observer);
            }
            BattleAction::Stakes(cut) => {
                let table = &mut state.table;
                let BattlePhase::Stakes { to, advance, .. } = table.phase else { return };
                self.tallies.count(SideMeasure::StakesRolls, side, 1, observer);
                self.tallies.count(SideMeasure::StakesHeld, side, (!cut).into(), observer);
                match (cut, advance) {
                    (true, _) => self.arrive(table, to, advance, observer),
                    (false, true) => self.next_order(table, observer),
                    (false, false) => self.offer_attack(table, observer),
                }
            }
            BattleAction::Advance { inspire } => {
                let ground = state.table.sortie.ground;
                self.set_out(&mut state.table, ground, inspire, true, observer);
            }
            BattleAction::Attack { target, inspire } => self.attack(&mut state.table, target, inspire, observer),
            BattleAction::Roll(score) => self.land(&mut state.table, score, observer),
            BattleAction::Retreat(to) => self.fall_back(&mut state.table, Some(to), observer),
            BattleAction::Peril(falls) => self.peril(&mut state.table, falls, observer),
            BattleAction::Escape(to) => self.escape(&mut state.table, to, observer),
            BattleAction::Inspire => self.battle_back(&mut state.table, true),
            BattleAction::TakeTokens => self.take_tokens(&mut state.table, observer),
            BattleAction::TakeDragon => self.call_draw(&mut state.table, Pile::Dragon),
        }
    }

    fn draw(&self, state: &mut BattleState, pile: Pile, kind: u8, observer: &mut impl Observer) {
        let table = &mut state.table;
        let side = if let BattlePhase::Deal(side, _) = table.phase { side } else { table.active };
        state.hands[side.index()][pile as usize][usize::from(kind)] += 1;
        table.hand_size[side.index()][pile as usize] += 1;
        match table.phase {
            BattlePhase::Deal(..) => {
                let owed = |&(side, pile): &(SideId, Pile)| {
                    let camp = self.rules.camp(side);
                    table.hand_size[side.index()][pile as usize] < [camp.commands, camp.dragons][pile as usize]
                };
                let next = Pile::ALL.into_iter().flat_map(|pile| SIDES.map(|side| (side, pile))).find(owed);
                table.phase = next.map_or(BattlePhase::Command, |(side, pile)| BattlePhase::Deal(side, pile));
            }
            BattlePhase::Draw(Pile::Command) => {
                let room = table.hand_size[side.index()][Pile::Dragon as usize] < self.rules.hand.most_dragons;
                if room && self.out_of_hand(table, Pile::Dragon) > 0 {
                    table.phase = BattlePhase::Reward;
                } else {
                    self.take_tokens(table, observer);
                }
            }
            _ => self.pass_the_turn(table, observer),
        }
    }

    /// The cards of a deck that nobody holds.
    fn out_of_hand(&self, table: &OpenState, pile: Pile) -> u32 {
        self.deck_sizes[pile as usize]
            - table.hand_size.iter().map(|sizes| u32::from(sizes[pile as usize])).sum::<u32>()
    }

    /// Asks for a draw, first shuffling the discards into a new deck if the old one is spent.
    fn call_draw(&self, table: &mut OpenState, pile: Pile) {
        if table.discards[pile as usize].iter().map(|&count| u32::from(count)).sum::<u32>()
            == self.out_of_hand(table, pile)
        {
            table.discards[pile as usize].fill(0);
        }
        table.phase = BattlePhase::Draw(pile);
    }

    fn grant(&self, table: &mut OpenState, boost: Boost) {
        let side = table.active;
        table.boost[side.index()] = table.boost[side.index()] + boost;
        table.free_orders += boost[CardEffect::Orders];
        let stolen = boost[CardEffect::Steal].min(table.tokens[side.enemy().index()]);
        table.tokens[side.enemy().index()] -= stolen;
        self.earn(table, side, stolen);
    }

    /// Gives a side tokens, up to the most that it may hold.
    pub(super) fn earn(&self, table: &mut OpenState, side: SideId, tokens: u8) {
        table.tokens[side.index()] = (table.tokens[side.index()] + tokens).min(self.rules.hand.most_tokens);
    }

    /// Pays for inspiration if it is wanted, and gives the dice that it adds.
    pub(super) fn inspiration(&self, table: &mut OpenState, unit: usize, inspire: bool) -> i32 {
        table.tokens[self.side_of(unit).index()] -= u8::from(inspire) * self.rules.leaders.inspire_cost;
        i32::from(u8::from(inspire) * self.rules.leaders.inspire_dice)
    }

    /// Uses up the narrowest order that a unit can take, which never costs its side a later choice.
    fn spend_order(&self, table: &mut OpenState, unit: usize) {
        let fits = self.fitting(table, table.active, table.orders.only) >> unit & 1 == 1;
        let section = &mut table.orders.sections[self.rules.field.section(table.active, table.cell[unit])];
        if fits && *section > 0 {
            *section -= 1;
        } else if fits && table.orders.anywhere > 0 {
            table.orders.anywhere -= 1;
        } else {
            table.free_orders -= 1;
        }
    }

    fn order(&self, table: &mut OpenState, from: BoardHex, to: BoardHex, inspire: bool, observer: &mut impl Observer) {
        let (side, unit) = (table.active, table.unit(from));
        self.spend_order(table, unit);
        table.ordered |= 1 << unit;
        table.sortie = Sortie { unit, ..Sortie::default() };
        let rally = table.boost[side.index()][CardEffect::Rally];
        if rally > 0 && (self.rules.field.next_to(from) & table.held[side.enemy().index()]).is_empty() {
            table.steps[unit] = (table.steps[unit] + rally).min(self.rules.pieces[unit].stats.steps);
        }
        if to == from { self.offer_attack(table, observer) } else { self.set_out(table, to, inspire, false, observer) }
    }

    /// The ordered unit tries to move or to take ground.
    fn set_out(&self, table: &mut OpenState, to: BoardHex, inspire: bool, advance: bool, observer: &mut impl Observer) {
        let unit = table.sortie.unit;
        if self.staked(table, unit) {
            let dice = self.rules.handful(self.stakes_dice(table, unit) + self.inspiration(table, unit, inspire));
            table.phase = BattlePhase::Stakes { to, dice, advance };
        } else {
            self.arrive(table, to, advance, observer);
        }
    }

    fn arrive(&self, table: &mut OpenState, to: BoardHex, advance: bool, observer: &mut impl Observer) {
        let unit = table.sortie.unit;
        table.shift(unit, table.active, to);
        table.sortie.moved = true;
        if self.decided(table, table.active, observer) {
            return;
        }
        if advance && (table.sortie.bonus || !self.presses_on(table, unit)) {
            return self.next_order(table, observer);
        }
        table.sortie.bonus = advance;
        self.offer_attack(table, observer);
    }

    fn offer_attack(&self, table: &mut OpenState, observer: &mut impl Observer) {
        if self.sortie_targets(table).1.is_empty() {
            self.next_order(table, observer)
        } else {
            table.phase = BattlePhase::Attack
        }
    }

    /// Asks for another order, or ends the turn if none can be given.
    pub(super) fn next_order(&self, table: &mut OpenState, observer: &mut impl Observer) {
        if self.in_command(table) == 0 { self.end_turn(table, observer) } else { table.phase = BattlePhase::Order }
    }

    fn end_turn(&self, table: &mut OpenState, observer: &mut impl Observer) {
        (table.orders, table.free_orders, table.ordered) = (Orders::default(), 0, 0);
        if self.rules.river.flood && self.flood(table, observer) {
            return;
        }
        self.call_draw(table, Pile::Command);
    }

    /// Carries the active side's units downstream, the lowest first. True if that ends the game.
    fn flood(&self, table: &mut OpenState, observer: &mut impl Observer) -> bool {
        let side = table.active;
        let afloat = table.held[side.index()] & self.rules.field.river;
        for &(from, to) in self.rules.river.current.iter().filter(|(from, _)| afloat.has(*from)) {
            let unit = table.unit(from);
            if to == NONE {
                let leader = table.leader_of(unit);
                self.tallies.count(SideMeasure::Swept, side, 1, observer);
                self.tallies.count(SideMeasure::SweptLeaders, side, leader.is_some().into(), observer);
                [Some(unit), leader].into_iter().flatten().for_each(|piece| self.eliminate(table, piece));
                if self.decided(table, side.enemy(), observer) {
                    return true;
                }
            } else if !table.occupied().has(to) {
                table.shift(unit, side, to);
            }
        }
        false
    }

    fn take_tokens(&self, table: &mut OpenState, observer: &mut impl Observer) {
        self.earn(table, table.active, self.rules.hand.income);
        self.pass_the_turn(table, observer);
    }

    fn pass_the_turn(&self, table: &mut OpenState, observer: &mut impl Observer) {
        let next = table.active.enemy();
        if next == self.rules.first {
            if table.turn == self.rules.turns {
                return self.finish(table, BattleEnd::Nightfall, observer);
            }
            observer.see(Event::TurnEnded(self.margin(table)));
            table.turn += 1;
            observer.see(Event::TurnBegan(table.turn));
        }
        table.active = next;
        table.boost[next.index()] = Boost::default();
        table.phase = BattlePhase::Command;
    }

    /// Takes a unit or leader off the board, and gives the enemy its banner.
    pub(super) fn eliminate(&self, table: &mut OpenState, piece: usize) {
        let side = self.side_of(piece);
        if self.rules.pieces[piece].is_leader() {
            table.leaders[side.index()] &= !(1 << piece);
            table.cell[piece] = NONE;
        } else {
            table.lift(piece, side);
            table.units[side.index()] &= !(1 << piece);
            (table.steps[piece], table.leader[piece]) = (0, NONE);
        }
        table.banners[side.enemy().index()] += 1;
    }

    /// Ends the game if `side` has won. Asked whenever it gains a banner or one of its units moves.
    pub(super) fn decided(&self, table: &mut OpenState, side: SideId, observer: &mut impl Observer) -> bool {
        let camp = self.rules.camp(side);
        if table.banners[side.index()] < camp.banners {
            return false;
        }
        if self.across(table, side) < camp.across.into() {
            table.stalled[side.index()] = true;
            return false;
        }
        self.finish(table, BattleEnd::Won(side), observer);
        true
    }

    fn finish(&self, table: &mut OpenState, ending: BattleEnd, observer: &mut impl Observer) {
        table.phase = BattlePhase::Over(ending);
        self.tallies.count_the_end(&self.rules, table, ending, observer);
        observer.see(Event::TurnEnded(self.margin(table)));
    }
}

fn discard(state: &mut BattleState, pile: Pile, kind: u8) {
    let side = state.table.active.index();
    state.hands[side][pile as usize][usize::from(kind)] -= 1;
    state.table.hand_size[side][pile as usize] -= 1;
    state.table.discards[pile as usize][usize::from(kind)] += 1;
}
