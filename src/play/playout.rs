//! One game between two bots, from a seed and an index.

use super::{Bot, Bots, Event, Game, Node, Observer, Player, Skill, Summary};
use crate::base::{Rng, limits};

/// Everything that decides how a game goes.
#[derive(Clone, Debug)]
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
struct SimpleBot<'a, G: Game> {
    game: &'a G,
    random: bool,
    actions: Vec<G::Action>,
}

impl<G: Game> Bot<G> for SimpleBot<'_, G> {
    fn choose(&mut self, view: G::View<'_>, rng: &mut Rng) -> G::Action {
        self.actions.clear();
        self.game.shortlist(view, &mut self.actions);
        self.actions[if self.random { rng.below(self.actions.len() as u32) as usize } else { 0 }]
    }
}

/// A game in progress, with its bots and dice.
pub struct Playout<'a, G: Game> {
    /// What is played.
    pub game: &'a G,
    source: &'a dyn Bots<Game = G>,
    spec: MatchSpec,
    /// The game so far.
    pub state: G::State,
    /// What has happened in it.
    pub summary: Summary,
    /// Each is made when it is first asked to choose.
    bots: [Option<Box<dyn Bot<G> + 'a>>; 2],
    whims: [Rng; 2],
    dice: Rng,
    results: Vec<(G::Action, u32)>,
    steps: u32,
}

impl<'a, G: Game> Playout<'a, G> {
    /// The opening position.
    pub fn new(source: &'a dyn Bots<Game = G>, spec: &MatchSpec) -> Self {
        let first_turn = source.game().first_turn();
        Self {
            game: source.game(),
            source,
            spec: spec.clone(),
            state: source.game().start(),
            summary: Summary { first_turn, turns: first_turn, ..Summary::default() },
            bots: [None, None],
            whims: [0, 1].map(|side| spec.bot_stream(side)),
            dice: spec.dice_stream(first_turn),
            results: Vec::new(),
            steps: 0,
        }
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
                let player = &self.spec.players[side.index()];
                let bot = self.bots[side.index()].get_or_insert_with(|| match player.skill_in_play() {
                    Skill::Planner | Skill::Search => self.source.bot(side, player),
                    skill => {
                        Box::new(SimpleBot { game: self.game, random: skill == Skill::Random, actions: Vec::new() })
                    }
                });
                Some(bot.choose(self.game.view(&self.state, side), &mut self.whims[side.index()]))
            }
            Node::Chance => Some(roll(self.game, &self.state, &mut self.results, &mut self.dice)),
        }
    }

    /// Plays an action that [`Self::choose`] gave.
    pub fn apply(&mut self, action: G::Action) {
        let turn = self.summary.turns;
        self.game.apply(&mut self.state, action, &mut self.summary);
        self.stepped(turn);
    }

    /// Plays an action that the rules allow and somebody else chose, and says what happened.
    pub(super) fn impose(&mut self, action: G::Action) -> Vec<Event> {
        match self.game.node(&self.state) {
            // What that side's bot had planned no longer holds.
            Node::Decide(side) => self.bots[side.index()] = None,
            // The dice move on as if they had been rolled, so that taking a move back changes no later roll.
            _ => drop(self.choose()),
        }
        let (turn, mut events) = (self.summary.turns, Vec::new());
        self.game.apply(&mut self.state, action, &mut events);
        events.iter().for_each(|&event| self.summary.see(event));
        self.stepped(turn);
        events
    }

    /// As [`Self::impose`], for a game in which no bot has chosen yet. The side's bot sees the decision and is kept.
    pub(super) fn recall(&mut self, action: G::Action) -> Vec<Event> {
        let Node::Decide(side) = self.game.node(&self.state) else { return self.impose(action) };
        let player = &self.spec.players[side.index()];
        let made = || player.skill_in_play().plans().then(|| self.source.bot(side, player));
        let mut bot = self.bots[side.index()].take().or_else(made);
        if let Some(bot) = &mut bot {
            bot.catch_up(self.game.view(&self.state, side), &mut self.whims[side.index()]);
        }
        let events = self.impose(action);
        self.bots[side.index()] = bot;
        events
    }

    fn stepped(&mut self, turn_before: u32) {
        self.steps += 1;
        if self.summary.turns != turn_before {
            self.dice = self.spec.dice_stream(self.summary.turns);
        }
    }
}
