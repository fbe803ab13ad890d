//! Plays [`BattleRules`]: one decision or one result of chance at a time, with no allocation.
//!
//! A decision with a single answer that both players can see, such as a forced retreat, is made
//! without being asked for.

mod action;
mod audit;
mod combat;
mod options;
mod state;
mod tally;
mod turn;

pub use action::BattleAction;
pub use state::{BattleEnd, BattlePhase, BattleState, Blow, Cards, OpenState, PlayerView, Sortie};
use tally::SideMeasures;

use super::rules::{Arm, BattleRules, NONE, Only, Pile, TroopClass};
use crate::model::{GradeName, Scenario, SideId};
use crate::play::{Game, Grade, Measure, Node, Observer, Outcome, Placed, Position, SIDES, require};
use crate::systems::shared::mask;

/// Every result of a roll with its weight, by the number of dice.
type RollTable = Vec<Vec<(BattleAction, u32)>>;

/// One battle, ready to play.
#[derive(Debug)]
pub struct Battle {
    /// What is played.
    pub rules: BattleRules,
    /// By [`Arm`], and then by the target's [`TroopClass`].
    rolls: [[RollTable; 2]; 2],
    deck_sizes: [u32; 2],
    /// The pieces of the kind that each [`Only`] admits, as bits.
    kinds: [u64; Only::ALL.len()],
    tallies: SideMeasures,
}

impl Battle {
    /// Works out the odds of every roll. `scenario` gives the names for reports.
    pub fn new(rules: BattleRules, scenario: &Scenario) -> Self {
        let roll = |dice, arm, class| {
            rules
                .dice
                .scores(dice, arm, class)
                .into_iter()
                .map(|(score, ways)| (BattleAction::Roll(score), ways))
                .collect()
        };
        let rolls = Arm::ALL.map(|(_, arm)| {
            TroopClass::ALL.map(|(_, class)| (0..=rules.dice.count).map(|dice| roll(dice, arm, class)).collect())
        });
        Self {
            rolls,
            deck_sizes: Pile::ALL.map(|pile| rules.deck_size(pile)),
            kinds: Only::ALL
                .map(|(_, only)| mask((0..rules.pieces.len()).filter(|&at| only.admits(&rules.pieces[at].stats)))),
            tallies: SideMeasures::new(&rules, scenario),
            rules,
        }
    }

    /// The banners of the side that moves first, less its enemy's.
    pub fn margin(&self, table: &OpenState) -> i32 {
        let banners = |side: SideId| i32::from(table.banners[side.index()]);
        banners(self.rules.first) - banners(self.rules.first.enemy())
    }

    /// Adds both results of a roll that needs `face` to show `need` times.
    fn either(
        &self,
        dice: u8,
        face: usize,
        need: u8,
        result: fn(bool) -> BattleAction,
        results: &mut Vec<(BattleAction, u32)>,
    ) {
        let ways = self.rules.dice.ways_to_show(dice, face, need);
        let both = [(result(true), ways), (result(false), self.rules.dice.ways(dice) - ways)];
        results.extend(both.into_iter().filter(|&(_, ways)| ways > 0));
    }

    /// What the game is waiting for, to explain a refusal.
    fn awaited(&self, table: &OpenState) -> String {
        let hex = |piece: usize| self.rules.field.name(table.cell[piece]);
        match table.phase {
            BattlePhase::Deal(_, pile) | BattlePhase::Draw(pile) => {
                format!("a card must be drawn from those left in the {} deck", pile.id())
            }
            BattlePhase::Command => "a command card must be played from the hand".to_owned(),
            BattlePhase::Dragon => "only a dragon card that is held and can be paid for may be played now".to_owned(),
            BattlePhase::Order => {
                "an order must be one that is left, for a piece not yet ordered, to a hex in its reach".to_owned()
            }
            BattlePhase::Stakes { .. } => {
                format!("the unit in {} must roll against the stakes", hex(table.sortie.unit))
            }
            BattlePhase::Attack => {
                format!("the unit in {} may only attack an enemy in its reach, or pass", hex(table.sortie.unit))
            }
            BattlePhase::Roll => format!("{} dice must be rolled against {}", table.blow.dice, hex(table.blow.victim)),
            BattlePhase::Retreat => {
                format!("the unit in {} must retreat to an empty hex nearer its own edge", hex(table.blow.victim))
            }
            BattlePhase::Peril => "the dice must say whether the leader falls".to_owned(),
            BattlePhase::Escape => "the leader must join a unit within his ride that has no leader".to_owned(),
            BattlePhase::Answer => {
                format!("the unit in {} is about to battle back, inspired or not", hex(table.blow.victim))
            }
            BattlePhase::Advance => format!("the unit in {} may only take ground, or pass", hex(table.sortie.unit)),
            BattlePhase::Reward => "tokens or a dragon card must be taken".to_owned(),
            BattlePhase::Over(_) => "the game is over".to_owned(),
        }
    }
}

impl Game for Battle {
    type State = BattleState;
    type Action = BattleAction;
    type View<'a> = PlayerView<'a>;

    /// A victory for each side in order, and then nightfall. None depends on the margin.
    fn grades(&self) -> Vec<Grade> {
        let grade = |winner, name: GradeName| Grade { winner, name, from: None, to: None };
        let nightfall =
            grade(self.rules.nightfall, self.rules.nightfall.map_or(GradeName::Draw, |_| "nightfall".into()));
        SIDES.map(|side| grade(Some(side), "outright".into())).into_iter().chain([nightfall]).collect()
    }

    fn measures(&self) -> Vec<Measure> {
        self.tallies.measures.clone()
    }

    fn start(&self) -> BattleState {
        BattleState { table: OpenState::new(&self.rules), hands: Default::default() }
    }

    fn node(&self, BattleState { table, .. }: &BattleState) -> Node {
        match table.phase {
            BattlePhase::Command
            | BattlePhase::Dragon
            | BattlePhase::Order
            | BattlePhase::Attack
            | BattlePhase::Advance
            | BattlePhase::Reward => Node::Decide(table.active),
            BattlePhase::Retreat | BattlePhase::Escape | BattlePhase::Answer => {
                Node::Decide(self.side_of(table.blow.victim))
            }
            BattlePhase::Deal(..)
            | BattlePhase::Stakes { .. }
            | BattlePhase::Roll
            | BattlePhase::Peril
            | BattlePhase::Draw(_) => Node::Chance,
            BattlePhase::Over(ending) => {
                let grade = if let BattleEnd::Won(side) = ending { side.index() } else { SIDES.len() };
                Node::End(Outcome { margin: self.margin(table), grade: Some(grade) })
            }
        }
    }

    fn view<'a>(&'a self, state: &'a BattleState, side: SideId) -> PlayerView<'a> {
        PlayerView { table: &state.table, hand: &state.hands[side.index()], side }
    }

    fn legal(&self, view: PlayerView<'_>, actions: &mut Vec<BattleAction>) {
        self.options(view, actions);
    }

    fn chances(&self, BattleState { table, hands }: &BattleState, results: &mut Vec<(BattleAction, u32)>) {
        let rules = &self.rules;
        match (table.phase, rules.river.stakes) {
            (BattlePhase::Deal(_, pile) | BattlePhase::Draw(pile), _) => {
                for (kind, card) in rules.deck(pile).iter().enumerate() {
                    let gone: u8 =
                        [&hands[0], &hands[1], &table.discards].iter().map(|cards| cards[pile as usize][kind]).sum();
                    results.extend(
                        (card.count > gone)
                            .then(|| (BattleAction::Draw(pile, kind as u8), u32::from(card.count - gone))),
                    );
                }
            }
            (BattlePhase::Stakes { dice, .. }, Some(face)) => self.either(dice, face, 1, BattleAction::Stakes, results),
            (BattlePhase::Peril, _) => self.either(
                rules.leaders.peril_dice,
                rules.leaders.face,
                self.peril_need(table),
                BattleAction::Peril,
                results,
            ),
            (BattlePhase::Roll, _) => {
                let Blow { victim, arm, dice, .. } = table.blow;
                results.extend_from_slice(
                    &self.rolls[arm as usize][rules.pieces[victim].stats.class as usize][usize::from(dice)],
                );
            }
            _ => {}
        }
    }

    fn allows(&self, state: &BattleState, action: BattleAction) -> Result<(), String> {
        let (mut actions, mut results) = (Vec::new(), Vec::new());
        match self.node(state) {
            Node::Decide(side) => self.options(self.view(state, side), &mut actions),
            Node::Chance => self.chances(state, &mut results),
            Node::End(_) => {}
        }
        let allowed = actions.contains(&action) || results.iter().any(|&(result, _)| result == action);
        require(allowed, || self.awaited(&state.table))
    }

    fn apply(&self, state: &mut BattleState, action: BattleAction, observer: &mut impl Observer) {
        self.play(state, action, observer);
    }

    fn write(&self, action: BattleAction) -> String {
        action.write(&self.rules)
    }

    fn read(&self, line: &str) -> Result<BattleAction, String> {
        BattleAction::read(line, &self.rules)
    }

    fn position(&self, BattleState { table, .. }: &BattleState) -> Position {
        let standing = self.rules.pieces.iter().enumerate().filter(|&(unit, _)| table.cell[unit] != NONE);
        let mut units: Vec<Placed> = standing
            .map(|(unit, piece)| Placed {
                unit,
                hex: self.rules.field.hex(table.cell[unit]),
                owner: piece.side,
                steps_lost: u32::from(piece.stats.steps - table.steps[unit]),
            })
            .collect();
        // A leader lies under his unit, so that its numbers show.
        units.sort_by_key(|placed| !self.rules.pieces[placed.unit].is_leader());
        Position { units, holders: Vec::new(), margin: self.margin(table) }
    }

    fn audit(&self, state: &BattleState) -> Result<(), String> {
        self.inspect(state)
    }
}
