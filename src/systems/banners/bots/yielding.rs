//! A bot that plays to lose, so that a hunt can reach the enemy's victory.

use super::BattleBots;
use crate::base::Rng;
use crate::play::{Bot, Game};
use crate::systems::banners::engine::{Battle, BattleAction, PlayerView};

/// Walks its units up to the enemy and into the flood, and never attacks.
pub struct Yielding<'a> {
    battle: &'a BattleBots,
    actions: Vec<BattleAction>,
}

impl<'a> Yielding<'a> {
    pub fn new(battle: &'a BattleBots) -> Self {
        Self { battle, actions: Vec::new() }
    }
}

impl Bot<Battle> for Yielding<'_> {
    fn choose(&mut self, view: PlayerView<'_>, rng: &mut Rng) -> BattleAction {
        let (field, tables) = (&self.battle.rules.field, self.battle.tables());
        let enemies = view.table.held[view.side.enemy().index()];
        let safety = |cell| {
            let near = enemies.into_iter().map(|enemy| field.distance(cell, enemy)).min().unwrap_or(0);
            100 * i32::from(near) - tables.drowning[usize::from(cell)]
        };
        self.actions.clear();
        self.battle.legal(view, &mut self.actions);
        let mut harm = |action: BattleAction| match action {
            BattleAction::Command(_) => 1 + rng.below(100) as i32,
            BattleAction::Move { from, to, inspire: false } => safety(from) - safety(to),
            _ => 0,
        };
        // Among equals it takes the first, which does least.
        self.actions.iter().copied().min_by_key(|&action| -harm(action)).unwrap_or(BattleAction::Pass)
    }
}
