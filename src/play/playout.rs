//! One game between two bots, from a seed and an index.

use super::{Bot, Game, Node, Player, Skill, Summary};
use crate::base::{Rng, limits};
use crate::model::SideId;

/// Everything that decides how a game goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchSpec {
    /// The seed of the whole run.
    pub seed: u64,
    /// Which game of the run it is.
    pub index: u64,
    /// In the order of the sides.
    pub players: [Player; 2],
}

impl MatchSpec {
    /// A game between two bots that follow their own judgement.
    #[cfg(test)]
    pub fn between(skills: [Skill; 2], seed: u64, index: u64) -> Self {
        Self { seed, index, players: skills.map(Player::new) }
    }

    fn bot_stream(&self, side: u64) -> Rng {
        Rng::new(self.seed, &[self.index, side])
    }

    /// Each turn has its own dice, so that two variants of a scenario make the same rolls at the
    /// start of a turn however many fights came before.
    fn dice_stream(&self, turn: u32) -> Rng {
        Rng::new(self.seed, &[self.index, 2, u64::from(turn)])
    }
}

impl Player {
    /// A bot that follows its own judgement and plays to win.
    pub fn new(skill: Skill) -> Self {
        Self { skill, plan: 0, yielding: false }
    }
}

impl Skill {
    /// Each skill by its name in `--bots`, weakest first.
    pub(crate) const NAMES: [(&str, Self); 4] =
        [("passive", Self::Passive), ("random", Self::Random), ("planner", Self::Planner), ("search", Self::Search)];

    /// Its name in `--bots`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether a bot of this skill follows a plan.
    pub(crate) fn plans(self) -> bool {
        matches!(self, Self::Planner | Self::Search)
    }
}

/// One of the results of a chance node, each as likely as its weight.
pub fn pick<A: Copy>(results: &[(A, u32)], rng: &mut Rng) -> A {
    let mut roll = rng.below(results.iter().map(|&(_, weight)| weight).sum());
    for &(result, weight) in results {
        if roll < weight {
            return result;
        }
        roll -= weight;
    }
    unreachable!("a chance node has a result with a weight above 0")
}

/// Settles the chance node that `state` waits at. `results` is only room to work in.
pub fn roll<G: Game>(game: &G, state: &G::State, results: &mut Vec<(G::Action, u32)>, rng: &mut Rng) -> G::Action {
    results.clear();
    game.chances(state, results);
    pick(results, rng)
}

/// `passive` and `random`, which need nothing of a game but its legal actions.
struct Simple<'a, G: Game> {
    game: &'a G,
    random: bool,
    actions: Vec<G::Action>,
}

impl<G: Game> Bot<G> for Simple<'_, G> {
    fn choose(&mut self, view: G::View<'_>, rng: &mut Rng) -> G::Action {
        self.actions.clear();
        self.game.legal(view, &mut self.actions);
        self.actions[if self.random { rng.below(self.actions.len() as u32) as usize } else { 0 }]
    }
}

/// A game in progress, with its bots and dice.
pub struct Playout<'a, G: Game> {
    game: &'a G,
    spec: MatchSpec,
    /// The game so far.
    pub state: G::State,
    summary: &'a mut Summary,
    bots: [(Box<dyn Bot<G> + 'a>, Rng); 2],
    dice: Rng,
    results: Vec<(G::Action, u32)>,
    steps: u32,
}

impl<'a, G: Game> Playout<'a, G> {
    /// The opening position. `summary` is cleared, and then follows the game.
    pub fn new(game: &'a G, spec: &MatchSpec, summary: &'a mut Summary) -> Self {
        summary.clear();
        let bots = [0, 1].map(|side| {
            let player = spec.players[usize::from(side)];
            let bot: Box<dyn Bot<G> + 'a> = match player.skill {
                Skill::Planner | Skill::Search => game.bot(SideId(side), player),
                skill => Box::new(Simple { game, random: skill == Skill::Random, actions: Vec::new() }),
            };
            (bot, spec.bot_stream(u64::from(side)))
        });
        let dice = spec.dice_stream(1);
        Self { game, spec: *spec, state: game.start(), summary, bots, dice, results: Vec::new(), steps: 0 }
    }

    /// What a bot or the dice do next; `None` once the game is over, or has gone on too long.
    pub fn choose(&mut self) -> Option<G::Action> {
        match self.game.node(&self.state) {
            Node::End(outcome) => {
                (self.summary.outcome, self.summary.finished) = (outcome, true);
                None
            }
            _ if self.steps >= limits::GAME_ACTIONS => {
                self.summary.outcome.margin = self.game.position(&self.state).margin;
                None
            }
            Node::Decide(side) => {
                self.summary.actions += 1;
                let (bot, rng) = &mut self.bots[side.index()];
                Some(bot.choose(self.game.view(&self.state, side), rng))
            }
            Node::Chance => Some(roll(self.game, &self.state, &mut self.results, &mut self.dice)),
        }
    }

    /// Plays an action that the rules allow.
    pub fn apply(&mut self, action: G::Action) {
        let turn = self.summary.turns;
        self.game.apply(&mut self.state, action, self.summary);
        self.steps += 1;
        if self.summary.turns != turn {
            self.dice = self.spec.dice_stream(self.summary.turns);
        }
    }

    /// Plays to the end, showing each action to `each` first.
    pub fn finish(mut self, mut each: impl FnMut(G::Action)) {
        while let Some(action) = self.choose() {
            each(action);
            self.apply(action);
        }
    }
}
