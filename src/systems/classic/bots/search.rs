//! The bot that looks ahead: as each of its turns begins, it plays a few turns on in several tempers, and keeps the best.

use std::sync::Arc;

use super::planner::ClassicPlanner;
use super::stakes::Stakes;
use super::tables::ClassicBots;
use super::weights::Tastes;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::{Bot, Game, Node, roll};
use crate::systems::classic::engine::{Classic, ClassicAction, ClassicState, Trooper, Whereabouts};
use crate::systems::classic::rules::PhaseKind;
use crate::systems::shared::scheme::Scheme;

/// How many tempers are tried. The worse half is dropped after each round.
const TEMPERS: usize = 12;
/// The games that each plays in the first round; twice as many in the next.
const FIRST_GAMES: u64 = 6;
/// How many turns each game looks ahead.
const HORIZON: u32 = 3;

/// A `search` bot.
pub struct ClassicSearch<'a> {
    bots: &'a ClassicBots,
    side: SideId,
    planner: ClassicPlanner<'a>,
    /// The tastes that its plan gives it.
    own: Tastes,
    /// The turn for which its temper was chosen.
    turn: u32,
}

impl<'a> ClassicSearch<'a> {
    /// One that follows `scheme`.
    pub fn new(bots: &'a ClassicBots, side: SideId, scheme: Arc<Scheme>) -> Self {
        let planner = ClassicPlanner::new(bots, side, scheme, Tastes::USUAL);
        Self { bots, side, own: planner.tastes, planner, turn: 0 }
    }

    fn temper(&self, rng: &mut Rng) -> Tastes {
        let mut tastes = self.own;
        let Tastes { thrift, danger, exposure, pull, leash, hunt, lane, line, soak, .. } = &mut tastes;
        *thrift *= *rng.choose(&[0.7, 1.0, 1.3]);
        [danger, exposure, pull, leash, hunt, lane, line, soak]
            .into_iter()
            .for_each(|it| *it *= *rng.choose(&[0.4, 0.7, 1.0, 1.5, 2.5]));
        tastes
    }

    /// How things stand a few turns on, if this turn is played with `tastes`.
    fn trial(&self, start: &ClassicState, tastes: Tastes, stakes: &Stakes, mut dice: Rng) -> f32 {
        let (bots, mut state, mut results) = (self.bots, start.clone(), Vec::new());
        let (mut ours, mut theirs) =
            (self.planner.clone(), ClassicPlanner::new(bots, self.side.enemy(), Arc::default(), Tastes::USUAL));
        let is_short = bots.scenario.schedule.turns > start.turn + HORIZON;
        loop {
            ours.tastes = if state.turn == start.turn { tastes } else { self.own };
            let action = match bots.node(&state) {
                Node::End(outcome) => {
                    let winner = outcome.grade.and_then(|grade| bots.grades()[grade].winner);
                    return self.standing(&state, stakes)
                        + bots.army * winner.map_or(0.0, |it| if it == self.side { 1.0 } else { -1.0 });
                }
                _ if is_short && state.turn >= start.turn + HORIZON => return self.standing(&state, stakes),
                Node::Chance => roll(&bots.game, &state, &mut results, &mut dice),
                Node::Decide(side) if side == self.side => ours.choose(&state, &mut dice),
                Node::Decide(_) => theirs.choose(&state, &mut dice),
            };
            bots.apply(&mut state, action, &mut ());
        }
    }

    /// The strength left, the counts, and the nearness of each army to the prizes that it lacks.
    fn standing(&self, state: &ClassicState, stakes: &Stakes) -> f32 {
        let bots = self.bots;
        let counts: f32 = (0..stakes.rates.len()).map(|at| 0.5 * stakes.rates[at] * bots.count(state, at) as f32).sum();
        let unit = |(unit, trooper): (u16, &Trooper)| {
            let is_ours = trooper.owner == self.side;
            let wanted =
                stakes.prizes.iter().filter(|prize| prize.is_guarded != is_ours && trooper.is == Whereabouts::OnMap);
            let march = wanted
                .map(|prize| bots.turns_to(prize.bearing, unit, trooper.cell).min(4.0))
                .reduce(f32::min)
                .unwrap_or(0.0);
            let worth = bots.worth[usize::from(unit)][usize::from(trooper.lost)] * stakes.muscle * (1.0 - 0.1 * march);
            if is_ours { worth } else { -worth }
        };
        counts + (0..).zip(&state.units).map(unit).sum::<f32>()
    }

    fn choose_temper(&mut self, state: &ClassicState, rng: &mut Rng) {
        let mut stakes = Stakes::default();
        stakes.weigh(self.bots, state, self.side, &self.own);
        let mut field: Vec<(f32, Tastes)> =
            (0..TEMPERS).map(|at| (0.0, if at == 0 { self.own } else { self.temper(rng) })).collect();
        let (seed, mut games) = (u64::from(rng.below(u32::MAX)), 0..FIRST_GAMES);
        while field.len() > 1 {
            for (score, tastes) in &mut field {
                *score +=
                    games.clone().map(|game| self.trial(state, *tastes, &stakes, Rng::new(seed, &[game]))).sum::<f32>();
            }
            field.sort_by(|a, b| b.0.total_cmp(&a.0));
            field.truncate(field.len() / 2);
            games = games.end..games.end + 2 * (games.end - games.start);
        }
        self.planner.tastes = field[0].1;
    }
}

impl Bot<Classic> for ClassicSearch<'_> {
    fn catch_up(&mut self, state: &ClassicState, rng: &mut Rng) {
        self.planner.catch_up(state, rng);
    }

    fn choose(&mut self, state: &ClassicState, rng: &mut Rng) -> ClassicAction {
        if self.turn != state.turn && state.pending.is_empty() && self.bots.phase(state).kind == PhaseKind::Move {
            self.turn = state.turn;
            self.choose_temper(state, rng);
        }
        self.planner.choose(state, rng)
    }
}
