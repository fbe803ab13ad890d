//! Plays legally but to lose, so that a hunt can reach the enemy's highest grades.

use std::collections::VecDeque;

use super::MarginBots;
use super::fight;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::Bot;
use crate::systems::margin::engine::{
    Assault, Fate, HexId, Margin, MarginAction, MarginPhase, MarginState, Reach, UnitId,
};

/// How it goes about losing one game.
#[derive(Clone, Copy)]
struct WayToLose {
    /// Whether it throws its units at the enemy; if not, it gets out of the way.
    rash: bool,
    /// Whether it keeps the hexes that would end the game, so that the margin can grow.
    lingers: bool,
    /// Whether it sends units out by an exit that the enemy can block.
    flees: bool,
}

/// Plays one side of one game.
pub struct Yielder<'a> {
    game: &'a MarginBots,
    side: SideId,
    manner: Option<WayToLose>,
    /// The movement points from each cell to the enemy.
    field: Vec<u16>,
    open: VecDeque<HexId>,
    reach: Reach,
    /// The units yet to be looked at on this turn, the next last.
    queue: Vec<UnitId>,
    turn: u32,
}

impl<'a> Yielder<'a> {
    /// For `side`.
    pub fn new(game: &'a MarginBots, side: SideId) -> Self {
        let reach = Reach::default();
        Self { game, side, manner: None, field: Vec::new(), open: VecDeque::new(), reach, queue: Vec::new(), turn: 0 }
    }

    fn next_move(&mut self, state: &MarginState, manner: WayToLose, rng: &mut Rng) -> MarginAction {
        let game = self.game;
        if std::mem::replace(&mut self.turn, state.turn) != state.turn {
            let foes = state.units.iter().filter(|it| it.owner != self.side && it.fate == Fate::Fielded);
            game.ground.costs.survey(foes.map(|foe| foe.cell), &mut self.field, &mut self.open);
            self.queue.clear();
            self.queue.extend(state.roll_call().map(|(unit, _)| unit).filter(|&unit| game.may_activate(state, unit)));
            let garrison = |unit: UnitId| game.ground.tile(state.unit(unit).cell).marked;
            self.queue.sort_by_cached_key(|&unit| (garrison(unit), rng.below(u32::MAX)));
        }
        while let Some(unit) = self.queue.pop().filter(|_| state.activations_left() > 0) {
            game.find_reach(state, unit, &mut self.reach);
            let blockable = (0..game.exits.len()).filter(|&exit| manner.flees && game.scenario.exits[exit].blockable);
            for exit in blockable {
                if let Some(cell) = game.ways_out(state, unit, exit, &self.reach).next() {
                    return MarginAction::Leave(unit, exit as u16, cell);
                }
            }
            let open = self.reach.cells().iter().filter(|&&cell| state.occupant(cell).is_none_or(|it| it == unit));
            let Some(&cell) = open.max_by_key(|&&cell| self.folly(cell, manner)) else { continue };
            if cell != state.unit(unit).cell || (manner.rash && state.zoned(cell, self.side.enemy())) {
                return MarginAction::Move(unit, cell);
            }
        }
        MarginAction::Done
    }

    /// How much standing in a cell helps the enemy.
    fn folly(&self, cell: HexId, manner: WayToLose) -> i32 {
        let (game, tile) = (self.game, self.game.ground.tile(cell));
        let fatal = |at: usize| game.sites[at].sudden_death == Some(self.side.enemy());
        let kept = if manner.lingers && game.sites_at(cell).any(fatal) { 1 } else { -i32::from(tile.marked) };
        let away = i32::from(self.field[usize::from(cell)].min(100));
        1_000 * kept + if manner.rash { -2 * away } else { 2 * away } + i32::from(tile.exposure) - i32::from(tile.cover)
    }

    /// A lone attack that is likelier to cost it a step than to harm the enemy.
    fn blunder(&self, state: &MarginState) -> Option<MarginAction> {
        let game = self.game;
        game.ready(state).find_map(|unit| {
            let counter = state.unit(unit);
            let beside = game.ground.ways(counter.cell).to.into_iter().filter_map(|cell| state.occupant(cell));
            beside.filter(|&target| game.is_target(state, target)).find_map(|target| {
                let foe = state.unit(target);
                let assault =
                    Assault::default().with(counter.strength, game.approach(state, unit, counter.cell, foe.cell)?);
                let chances = game.tables().chances[game.weigh(assault, foe.strength, foe.cell)?.column];
                let harm = chances.exchange + chances.rout + chances.eliminated;
                (chances.lead_loss > 2.0 * harm).then_some(MarginAction::Attack(unit, target))
            })
        })
    }
}

impl Bot<Margin> for Yielder<'_> {
    fn choose(&mut self, state: &MarginState, rng: &mut Rng) -> MarginAction {
        let mut toss = |chance: u32| rng.below(100) < chance;
        let manner =
            *self.manner.get_or_insert_with(|| WayToLose { rash: toss(70), lingers: toss(70), flees: toss(20) });
        match state.phase {
            MarginPhase::Move => self.next_move(state, manner, rng),
            MarginPhase::Attack => self.blunder(state).unwrap_or(MarginAction::Done),
            MarginPhase::Join => fight::finish(self.game, state),
            MarginPhase::Advance => MarginAction::Advance(false),
            MarginPhase::Retreat => MarginAction::Retreat(fight::retreat(self.game, state)),
            MarginPhase::Roll(_) | MarginPhase::Die(_) | MarginPhase::Over(_) => MarginAction::Done,
        }
    }
}
