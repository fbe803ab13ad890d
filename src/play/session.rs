//! A game of any system, played one action at a time by people, bots or a record.

use super::{Event, Game, Node, Objection, Offer, Playout, Position, Scene, Stage, Told, Umpire};
use crate::base::Hex;
use crate::model::{Scenario, SideId};

/// A game in progress. An action is a line of a recorded game, and is taken back by playing the others again.
pub trait Session {
    /// What the game is waiting for.
    fn node(&self) -> Node;
    /// What both sides can see.
    fn view(&self) -> Position;
    /// Every line that may come next, whether it is a decision or a result of chance.
    #[cfg(test)]
    fn legal(&self) -> Vec<String>;
    /// Plays a line, and says what happened. The error says why it is refused, and nothing has changed.
    fn apply(&mut self, line: &str) -> Result<Vec<Event>, String>;
    /// Lets the bot whose turn it is decide, or rolls the dice. It gives `None` once the game is over.
    fn bot_move(&mut self) -> Option<String>;
    /// Checks what must hold after every action; the error says what does not.
    fn audit(&self) -> Result<(), String>;

    /// As [`Self::apply`], for a line of an earlier sitting: its side's bot keeps track of its plan as if it had played.
    fn recall(&mut self, line: &str) -> Result<Vec<Event>, String>;
    /// The turn, by its number on the turn track.
    fn turn(&self) -> u32;
    /// As [`Umpire::aims`].
    fn aims(&self, scenario: &Scenario) -> Vec<String>;
    /// As [`Umpire::stage`].
    fn stage(&self) -> Stage;
    /// As [`Umpire::scene`].
    fn scene(&self, scenario: &Scenario, viewer: Option<SideId>) -> Scene;
    /// All that the side which must decide may do.
    fn offers(&self, scenario: &Scenario) -> Vec<Offer>;
    /// One line as an offer, if it is a decision that the rules allow.
    fn offer(&self, scenario: &Scenario, line: &str) -> Option<Offer>;
    /// As [`Umpire::objection`].
    fn objection(&self, scenario: &Scenario, unit: usize, hex: Option<Hex>) -> Option<Objection>;
    /// What a line would do, in words. The error says why it would be refused.
    fn report(&self, scenario: &Scenario, line: &str) -> Result<Told, String>;
}

/// A [`Session`] of one system's game.
pub(super) struct SystemSession<'a, G: Game> {
    pub playout: Playout<'a, G>,
    pub umpire: &'a dyn Umpire<Game = G>,
}

impl<G: Game> SystemSession<'_, G> {
    /// The action of a line that the rules allow now.
    fn allowed(&self, line: &str) -> Result<G::Action, String> {
        if let Node::End(_) = self.node() {
            return Err("the game is already over".to_owned());
        }
        let action = self.playout.game.read(line)?;
        self.playout.game.allows(&self.playout.state, action).map(|()| action)
    }
}

impl<G: Game> Session for SystemSession<'_, G> {
    fn node(&self) -> Node {
        self.playout.game.node(&self.playout.state)
    }

    fn view(&self) -> Position {
        self.playout.game.position(&self.playout.state)
    }

    #[cfg(test)]
    fn legal(&self) -> Vec<String> {
        let Playout { game, state, .. } = &self.playout;
        let (mut actions, mut results) = (Vec::new(), Vec::new());
        match self.node() {
            Node::Decide(side) => game.legal(game.view(state, side), &mut actions),
            Node::Chance => game.chances(state, &mut results),
            Node::End(_) => {}
        }
        actions.into_iter().chain(results.into_iter().map(|(result, _)| result)).map(|it| game.write(it)).collect()
    }

    fn apply(&mut self, line: &str) -> Result<Vec<Event>, String> {
        let action = self.allowed(line)?;
        Ok(self.playout.impose(action))
    }

    fn bot_move(&mut self) -> Option<String> {
        let action = self.playout.choose()?;
        self.playout.apply(action);
        Some(self.playout.game.write(action))
    }

    fn audit(&self) -> Result<(), String> {
        self.playout.game.audit(&self.playout.state)
    }

    fn recall(&mut self, line: &str) -> Result<Vec<Event>, String> {
        let action = self.allowed(line)?;
        Ok(self.playout.recall(action))
    }

    fn turn(&self) -> u32 {
        self.playout.summary.turns
    }

    fn aims(&self, scenario: &Scenario) -> Vec<String> {
        self.umpire.aims(scenario)
    }

    fn stage(&self) -> Stage {
        self.umpire.stage(&self.playout.state)
    }

    fn scene(&self, scenario: &Scenario, viewer: Option<SideId>) -> Scene {
        self.umpire.scene(scenario, &self.playout.state, viewer)
    }

    fn offers(&self, scenario: &Scenario) -> Vec<Offer> {
        let (Playout { game, state, .. }, mut actions) = (&self.playout, Vec::new());
        if let Node::Decide(side) = self.node() {
            game.legal(game.view(state, side), &mut actions);
        }
        self.umpire.offers(scenario, state, &actions)
    }

    fn offer(&self, scenario: &Scenario, line: &str) -> Option<Offer> {
        self.umpire.offers(scenario, &self.playout.state, &[self.allowed(line).ok()?]).pop()
    }

    fn objection(&self, scenario: &Scenario, unit: usize, hex: Option<Hex>) -> Option<Objection> {
        self.umpire.objection(scenario, &self.playout.state, unit, hex)
    }

    fn report(&self, scenario: &Scenario, line: &str) -> Result<Told, String> {
        let (action, mut after) = (self.allowed(line)?, self.playout.state.clone());
        self.playout.game.apply(&mut after, action, &mut ());
        Ok(self.umpire.report(scenario, [&self.playout.state, &after], action))
    }
}
