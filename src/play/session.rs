//! A game of any system, played one action at a time by people, bots or a record.

use super::{Event, Game, Node, Playout, Position};

/// A game in progress. An action is a line of a recorded game.
#[cfg_attr(not(test), expect(dead_code, reason = "only tests offer moves and take them back so far"))]
pub trait Session {
    /// What the game is waiting for.
    fn node(&self) -> Node;
    /// What both sides can see.
    fn view(&self) -> Position;
    /// Every line that may come next, whether it is a decision or a result of chance.
    fn legal(&self) -> Vec<String>;
    /// Plays a line, and says what happened. The error says why it is refused, and nothing has changed.
    fn apply(&mut self, line: &str) -> Result<Vec<Event>, String>;
    /// Lets the bot whose turn it is decide, or rolls the dice. It gives `None` once the game is over.
    fn bot_move(&mut self) -> Option<String>;
    /// Takes back the last `count` lines, by playing the others again.
    fn undo(&mut self, count: usize);
    /// Checks what must hold after every action; the error says what does not.
    fn audit(&self) -> Result<(), String>;
}

/// A [`Session`] of one system's game.
pub(super) struct SystemSession<'a, G: Game> {
    pub playout: Playout<'a, G>,
    pub played: Vec<G::Action>,
}

impl<G: Game> Session for SystemSession<'_, G> {
    fn node(&self) -> Node {
        self.playout.game.node(&self.playout.state)
    }

    fn view(&self) -> Position {
        self.playout.game.position(&self.playout.state)
    }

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
        if let Node::End(_) = self.node() {
            return Err("the game is already over".to_owned());
        }
        let action = self.playout.game.read(line)?;
        self.playout.game.allows(&self.playout.state, action)?;
        self.played.push(action);
        Ok(self.playout.impose(action))
    }

    fn bot_move(&mut self) -> Option<String> {
        let action = self.playout.choose()?;
        self.playout.apply(action);
        self.played.push(action);
        Some(self.playout.game.write(action))
    }

    fn undo(&mut self, count: usize) {
        self.played.truncate(self.played.len().saturating_sub(count));
        self.playout = self.playout.restarted();
        self.played.iter().for_each(|&action| drop(self.playout.impose(action)));
    }

    fn audit(&self) -> Result<(), String> {
        self.playout.game.audit(&self.playout.state)
    }
}
