//! The `search` bot: tries the planner's few best cards and orders in imagined games.
//!
//! It cannot see the enemy's hand, so each imagined game deals one from the cards not yet seen.
//! Every candidate meets the same deals and dice. Its budget is a number of games, never a time.

use std::cmp::Reverse;

use super::tables::{BattleBots, KILL, STEP};
use super::{BattlePlanner, BattleWeights};
use crate::base::Rng;
use crate::model::SideId;
use crate::play::{Bot, Game, Node, SIDES, roll};
use crate::systems::banners::engine::{
    Battle, BattleAction, BattleEnd, BattlePhase, BattleState, Cards, OpenState, PlayerView,
};
use crate::systems::banners::rules::Pile;
use crate::systems::shared::members;

/// Choices compared at each decision.
const CANDIDATES: usize = 4;
/// Imagined games for each.
const GAMES: u64 = 24;
/// How many command cards are played in each before it is judged.
const HORIZON: u32 = 2;

/// Looks ahead from the planner's shortlist.
pub struct BattleSearch<'a> {
    battle: &'a Battle,
    side: SideId,
    planner: BattlePlanner<'a>,
    /// The players of imagined games, by side.
    models: [BattlePlanner<'a>; 2],
    shortlist: Vec<(i32, BattleAction)>,
    results: Vec<(BattleAction, u32)>,
}

impl Bot<Battle> for BattleSearch<'_> {
    fn choose(&mut self, view: PlayerView<'_>, rng: &mut Rng) -> BattleAction {
        let table = view.table;
        self.shortlist.clear();
        match table.phase {
            BattlePhase::Command => self.planner.cards(view, |worth, action| self.shortlist.push((worth, action))),
            BattlePhase::Order => self.list_orders(table),
            _ => {}
        }
        self.shortlist.sort_by_key(|&(worth, _)| Reverse(worth));
        self.shortlist.truncate(CANDIDATES);
        if self.shortlist.len() < 2 {
            return self.planner.choose(view, rng);
        }
        let seed = u64::from(rng.below(u32::MAX));
        let mut best = (i32::MIN, BattleAction::Pass);
        for index in 0..self.shortlist.len() {
            let (hunch, action) = self.shortlist[index];
            let total: i32 = (0..GAMES).map(|game| self.imagine(view, action, seed, game)).sum();
            // So few games are noisy, and the planner's own opinion steadies them.
            let worth = total / GAMES as i32 + hunch;
            best = if worth > best.0 { (worth, action) } else { best };
        }
        best.1
    }
}

impl<'a> BattleSearch<'a> {
    pub fn new(battle: &'a BattleBots, side: SideId, weights: BattleWeights) -> Self {
        let model = |of| {
            BattlePlanner::new(battle, of, if of == side { weights } else { BattleWeights::usual(&battle.rules, of) })
        };
        Self {
            battle,
            side,
            planner: model(side),
            models: SIDES.map(model),
            shortlist: Vec::new(),
            results: Vec::new(),
        }
    }

    /// The two best orders of each unit that can take one. A unit that is not ordered first can
    /// usually be ordered next, so its gain counts for little against another unit's.
    fn list_orders(&mut self, table: &OpenState) {
        let judge = &mut self.planner.judge;
        judge.survey(table);
        for unit in members(self.battle.in_command(table) & !table.ordered) {
            let best = judge.intent(table, unit);
            let mut second = (0, BattleAction::Pass);
            judge.orders(table, unit, |other| {
                if other.action != best.action && other.gain > second.0 {
                    second = (other.gain, other.action);
                }
            });
            self.shortlist.extend([(best.gain, best.action), second].into_iter().filter(|&(gain, _)| gain > 0));
        }
    }

    /// The worth of one imagined game that starts with `action`.
    fn imagine(&mut self, view: PlayerView<'_>, action: BattleAction, seed: u64, game: u64) -> i32 {
        let battle = self.battle;
        let mut rng = Rng::new(seed, &[game]);
        let mut state = BattleState { table: view.table.clone(), hands: [Cards::default(); 2] };
        state.hands[self.side.index()] = *view.hand;
        self.deal_the_enemy(&mut state, &mut rng);
        battle.apply(&mut state, action, &mut ());
        self.models[self.side.index()].consider(&state.table);
        let mut cards = 1;
        loop {
            if state.table.phase == BattlePhase::Command {
                if cards == HORIZON {
                    break;
                }
                // Fresh dice for each turn keep the candidates' luck in step.
                rng = Rng::new(seed, &[game, cards.into()]);
                cards += 1;
            }
            let next = match battle.node(&state) {
                Node::End(_) => break,
                Node::Decide(side) => self.models[side.index()].choose(battle.view(&state, side), &mut rng),
                Node::Chance => roll(battle, &state, &mut self.results, &mut rng),
            };
            battle.apply(&mut state, next, &mut ());
        }
        self.standing(&state.table, self.side) - self.standing(&state.table, self.side.enemy())
    }

    fn deal_the_enemy(&mut self, state: &mut BattleState, rng: &mut Rng) {
        let (enemy, phase) = (self.side.enemy(), state.table.phase);
        for pile in Pile::ALL {
            state.table.phase = BattlePhase::Deal(enemy, pile);
            for _ in 0..state.table.hand_size[enemy.index()][pile as usize] {
                if let BattleAction::Draw(_, kind) = roll(self.battle, state, &mut self.results, rng) {
                    state.hands[enemy.index()][pile as usize][usize::from(kind)] += 1;
                }
            }
        }
        state.table.phase = phase;
    }

    /// What a side has: its units and leaders, the ground they stand on, and its victory if it has one.
    fn standing(&mut self, table: &OpenState, side: SideId) -> i32 {
        let judge = &mut self.models[side.index()].judge;
        judge.survey(table);
        let unit =
            |unit: usize| KILL + STEP * i32::from(table.steps[unit]) + judge.ground(table, unit, table.cell[unit]) / 2;
        let won = i32::from(table.phase == BattlePhase::Over(BattleEnd::Won(side)));
        members(table.units[side.index()]).map(unit).sum::<i32>()
            + (KILL + 2 * STEP) * (table.leaders[side.index()].count_ones() as i32 + 2 * won)
    }
}
