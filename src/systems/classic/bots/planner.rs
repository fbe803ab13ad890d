//! The bot that plays soundly: it plans each phase as it begins, and plays the plan out.

use std::sync::Arc;

use super::errands::{Briefing, Errands};
use super::stakes::Stakes;
use super::survey::Survey;
use super::tables::ClassicBots;
use super::weights::Tastes;
use super::{battle, march, replies};
use crate::base::Rng;
use crate::model::SideId;
use crate::play::Bot;
use crate::systems::classic::engine::{Classic, ClassicAction, ClassicState, Engagement};
use crate::systems::classic::rules::PhaseKind;
use crate::systems::shared::hex::Reach;
use crate::systems::shared::scheme::Scheme;

/// A `planner`.
#[derive(Clone)]
pub struct ClassicPlanner<'a> {
    bots: &'a ClassicBots,
    side: SideId,
    scheme: Arc<Scheme>,
    pub tastes: Tastes,
    stakes: Stakes,
    errands: Errands,
    survey: Survey,
    reach: Reach,
    /// The turn, the conditions and the phase for which the stakes were weighed.
    weighed: Option<(u32, u64, usize)>,
    /// The turn, the phase and the conditions for which the lists below were made.
    planned: Option<(u32, usize, u64)>,
    /// The last is next.
    actions: Vec<ClassicAction>,
    /// The last is next.
    fights: Vec<Engagement>,
    /// Whether the attacks have been planned since the last was made.
    is_settled: bool,
    open: Vec<ClassicAction>,
}

impl<'a> ClassicPlanner<'a> {
    /// One that follows `scheme`, with its stance laid over `tastes`.
    pub fn new(bots: &'a ClassicBots, side: SideId, scheme: Arc<Scheme>, tastes: Tastes) -> Self {
        Self {
            bots,
            side,
            tastes: tastes.under(scheme.stance),
            scheme,
            stakes: Stakes::default(),
            errands: Errands::default(),
            survey: Survey::default(),
            reach: Reach::default(),
            weighed: None,
            planned: None,
            actions: Vec::new(),
            fights: Vec::new(),
            is_settled: false,
            open: Vec::new(),
        }
    }

    /// Weighs the stakes and gives out errands as each of its move phases begins, and otherwise once in a turn.
    fn take_stock(&mut self, state: &ClassicState) {
        let phase = self.bots.phase(state);
        let is_moving = phase.kind == PhaseKind::Move && phase.side == self.side;
        let is_known = |(turn, conditions, step)| {
            (turn, conditions) == (state.turn, state.conditions) && (!is_moving || step == state.step)
        };
        if !self.weighed.is_some_and(is_known) {
            self.weighed =
                Some((state.turn, state.conditions, if state.pending.is_empty() { state.step } else { usize::MAX }));
            self.stakes.weigh(self.bots, state, self.side, &self.tastes);
            let briefing =
                Briefing { bots: self.bots, state, side: self.side, stakes: &self.stakes, tastes: &self.tastes };
            self.errands.assign(briefing, &self.scheme);
        }
    }

    /// The next action of a combat phase.
    fn attack(&mut self, state: &ClassicState) -> ClassicAction {
        let bots = self.bots;
        let briefing = Briefing { bots, state, side: self.side, stakes: &self.stakes, tastes: &self.tastes };
        while self.actions.is_empty() && state.forming.hexes.is_empty() {
            match self.fights.pop() {
                Some(fight) if bots.is_legal(state, &fight) => {
                    self.actions.push(ClassicAction::Resolve);
                    self.actions.extend(
                        bots.joinings(state, &fight)
                            .into_iter()
                            .rev()
                            .map(|(unit, hex)| ClassicAction::Attack(unit, hex)),
                    );
                    self.is_settled &= bots.rules.fights.declare_first;
                }
                Some(_) if self.is_settled => {}
                None if self.is_settled => break,
                _ => (self.fights, self.is_settled) = (battle::plan(briefing, &self.errands), true),
            }
        }
        self.actions.pop().unwrap_or_else(|| bots.least_attack(state))
    }
}

impl Bot<Classic> for ClassicPlanner<'_> {
    fn catch_up(&mut self, state: &ClassicState, _: &mut Rng) {
        if state.pending.is_empty() && state.moved == 0 && self.bots.phase(state).kind == PhaseKind::Move {
            self.take_stock(state);
            // Only its errands are kept, so it takes stock afresh when it takes over.
            self.weighed = None;
        }
    }

    fn choose(&mut self, state: &ClassicState, _: &mut Rng) -> ClassicAction {
        let (bots, now) = (self.bots, Some((state.turn, state.step, state.conditions)));
        self.take_stock(state);
        let briefing = Briefing { bots, state, side: self.side, stakes: &self.stakes, tastes: &self.tastes };
        let kind = bots.phase(state).kind;
        if !state.pending.is_empty() || kind == PhaseKind::Replace {
            self.open.clear();
            replies::list(briefing, &mut self.open);
            return if self.open.len() == 1 {
                self.open[0]
            } else {
                replies::choose(briefing, &self.errands, &self.open)
            };
        }
        if std::mem::replace(&mut self.planned, now) != now {
            (self.fights, self.is_settled) = (Vec::new(), false);
            self.actions = if kind == PhaseKind::Move {
                march::plan(briefing, &self.errands, &mut self.survey, &mut self.reach)
            } else {
                Vec::new()
            };
        }
        match kind {
            PhaseKind::Combat => self.attack(state),
            _ => (self.actions.pop())
                .or_else(|| bots.overdue(state).map(|(unit, cell)| ClassicAction::Move(unit, cell)))
                .unwrap_or(ClassicAction::Done),
        }
    }
}
