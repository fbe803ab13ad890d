//! The worked example: the most instructive turn from a few games between planners, with real dice.

use super::{BattleKit, named};
use crate::base::Rng;
use crate::parts::{Arrow, ArrowKind, Block, Figure, MapView, Text};
use crate::play::{Bots, Game, Node, Player, SIDES, Skill, pick};
use crate::systems::banners::engine::{Battle, BattleAction, BattlePhase, OpenState};
use crate::systems::banners::rules::{Arm, BoardHex, HexSet, NONE};

/// Games searched for a turn, and the most turns of each.
const GAMES: u64 = 12;
const TURNS: u32 = 16;
/// Columns of hexes that can be read in one column of the booklet.
const WIDEST: i32 = 7;

/// What it is worth to show a rule, and whether a step shows it.
type Lesson = (i32, fn(&Step) -> bool);

/// One action, and the table on either side of it.
pub(super) struct Step {
    pub before: OpenState,
    pub action: BattleAction,
    /// The faces rolled, if it is a roll.
    pub faces: Vec<usize>,
    /// Before any flood that follows.
    pub after: OpenState,
    /// After it.
    pub flooded: OpenState,
}

impl Step {
    /// The units that the flood moved, each with its old and its new hex, downstream first.
    pub fn drift(&self, current: &[(BoardHex, BoardHex)]) -> Vec<(usize, BoardHex, BoardHex)> {
        let afloat = current
            .iter()
            .filter(|&&(cell, _)| self.after.occupied().has(cell))
            .map(|&(cell, _)| self.after.unit(cell));
        afloat
            .map(|unit| (unit, self.after.cell[unit], self.flooded.cell[unit]))
            .filter(|&(_, from, to)| from != to)
            .collect()
    }
}

impl BattleKit<'_> {
    pub(super) fn example(self) -> Vec<Block> {
        let mut still = self.rules.clone();
        still.river.flood = false;
        let still = Battle::new(still, self.scenario);
        let turns = (0..GAMES).flat_map(|game| self.turns(game, &still));
        let Some(turn) = turns.min_by_key(|turn| -self.interest(turn)) else { return Vec::new() };
        let (Some(first), Some(last)) = (turn.first(), turn.last()) else { return Vec::new() };
        let (arrows, cells) = self.trace(&turn);
        // A turn that ranges widely is cropped close, so that its counters stay large.
        let cols = || cells.into_iter().map(|cell| self.rules.field.hex(cell).col);
        let area =
            cols().min().zip(cols().max()).map(|(low, high)| if high - low < 2 { self.round(cells, 1) } else { cells });
        let names = named("side", self.side_name(first.before.active)).with("turn", first.before.turn);
        let before = MapView { arrows, ..self.scene(&first.before, area) };
        let mut blocks = vec![Block::Figure(Figure::Map(before), self.fill("example_before", &names).into())];
        blocks.extend(
            self.narrate(&turn)
                .iter()
                .map(|paragraph| Block::Paragraph(Text::markdown(paragraph, self.scenario.words.language()))),
        );
        blocks.push(Block::Figure(
            Figure::Map(self.scene(&last.flooded, area)),
            self.fill("example_after", &names).into(),
        ));
        blocks
    }

    /// Each whole turn of one game, from the command card to the last draw. `still` is the battle without its flood.
    fn turns(self, game: u64, still: &Battle) -> Vec<Vec<Step>> {
        let battle = self.battle;
        let mut rng = Rng::new(1, &[game]);
        let mut bots = SIDES.map(|side| battle.bot(side, &Player::new(Skill::Planner)));
        let (mut state, mut turns) = (battle.start(), Vec::<Vec<Step>>::new());
        while state.table.turn <= TURNS {
            let before = state.table.clone();
            let (action, faces) = match (battle.node(&state), self.roll(&before, &mut rng)) {
                (Node::End(_), _) => {
                    turns.pop();
                    break;
                }
                (Node::Decide(side), _) => (bots[side.index()].choose(battle.view(&state, side), &mut rng), Vec::new()),
                (Node::Chance, Some(rolled)) => rolled,
                (Node::Chance, None) => {
                    let mut cards = Vec::new();
                    battle.chances(&state, &mut cards);
                    (pick(&cards, &mut rng), Vec::new())
                }
            };
            let mut dry = state.clone();
            still.apply(&mut dry, action, &mut ());
            battle.apply(&mut state, action, &mut ());
            turns.extend((before.phase == BattlePhase::Command).then(Vec::new));
            if let Some(turn) = turns.last_mut() {
                turn.push(Step { before, action, faces, after: dry.table, flooded: state.table.clone() });
            }
        }
        turns
    }

    /// Rolls the dice one by one, if the game is waiting for dice.
    fn roll(self, table: &OpenState, rng: &mut Rng) -> Option<(BattleAction, Vec<usize>)> {
        let (rules, dice, blow) = (self.rules, &self.rules.dice, table.blow);
        let count = match table.phase {
            BattlePhase::Roll => blow.dice,
            BattlePhase::Stakes { dice, .. } => dice,
            BattlePhase::Peril => rules.leaders.peril_dice,
            _ => return None,
        };
        let faces: Vec<usize> = (0..count).map(|_| dice.sides[rng.below(dice.sides.len() as u32) as usize]).collect();
        let showing = |face: usize| faces.iter().filter(|&&rolled| rolled == face).count();
        let action = match table.phase {
            BattlePhase::Roll => {
                BattleAction::Roll(dice.score(&faces, blow.arm, rules.pieces[blow.victim].stats.class))
            }
            BattlePhase::Peril => {
                BattleAction::Peril(showing(rules.leaders.face) >= self.battle.peril_need(table).into())
            }
            _ => BattleAction::Stakes(showing(rules.river.stakes?) > 0),
        };
        Some((action, faces))
    }

    /// How much a turn teaches: the rules that it shows, less its length and its width on the map.
    fn interest(self, turn: &[Step]) -> i32 {
        let lessons: [Lesson; 10] = [
            (4, |step| matches!(step.action, BattleAction::Command(_))),
            (3, |step| step.before.phase == BattlePhase::Roll && step.before.blow.arm == Arm::Shot),
            (4, |step| step.before.phase == BattlePhase::Roll && step.before.blow.victim == step.before.sortie.unit),
            (5, |step| matches!(step.before.phase, BattlePhase::Stakes { advance: false, .. })),
            (2, |step| matches!(step.action, BattleAction::Retreat(_))),
            (2, |step| matches!(step.action, BattleAction::Advance { .. })),
            (2, |step| {
                matches!(
                    step.action,
                    BattleAction::Attack { inspire: true, .. } | BattleAction::Move { inspire: true, .. }
                )
            }),
            (1, |step| matches!(step.action, BattleAction::Dragon(_))),
            (1, |step| step.after.banners != step.before.banners),
            (
                2,
                |step| matches!(step.action, BattleAction::Move { from, to, .. } if from != to && step.after.unit_at[usize::from(to)] != NONE),
            ),
        ];
        let taught: i32 = lessons.iter().filter(|(_, shows)| turn.iter().any(shows)).map(|(worth, _)| worth).sum();
        let flooded = turn.iter().any(|step| !step.drift(&self.rules.river.current).is_empty());
        let columns = || self.trace(turn).1.into_iter().map(|cell| self.rules.field.hex(cell).col);
        let width = columns().max().unwrap_or(0) - columns().min().unwrap_or(0) + 3;
        10 * (taught + 3 * i32::from(flooded)) - 4 * turn.len() as i32 - 25 * (width - WIDEST).max(0)
    }

    /// An arrow for each move, attack and retreat, and the hexes that they touch.
    fn trace(self, turn: &[Step]) -> (Vec<Arrow>, HexSet) {
        let (mut arrows, mut cells) = (Vec::new(), HexSet::default());
        let mut add = |kind, path: &[BoardHex]| {
            arrows.push(self.arrow(kind, path));
            cells |= path.iter().copied().collect();
        };
        for step in turn {
            let (before, after) = (&step.before, &step.after);
            if let BattleAction::Attack { target, .. } = step.action {
                add(ArrowKind::Attack, &[before.cell[before.sortie.unit], target]);
            }
            for unit in (0..self.rules.pieces.len())
                .filter(|&unit| after.steps[unit] > 0 && before.cell[unit] != after.cell[unit])
            {
                let retreats = matches!(before.phase, BattlePhase::Roll | BattlePhase::Retreat);
                let kind = if retreats { ArrowKind::Retreat } else { ArrowKind::Move };
                add(kind, &self.route(before, before.cell[unit], after.cell[unit]));
            }
        }
        let ordered = turn
            .iter()
            .filter_map(|step| if let BattleAction::Move { from, .. } = step.action { Some(from) } else { None });
        (arrows, cells | ordered.collect())
    }

    /// A shortest way through empty hexes, by ground that does not stop a move where there is one.
    fn route(self, table: &OpenState, from: BoardHex, to: BoardHex) -> Vec<BoardHex> {
        let field = &self.rules.field;
        let way = (field.open - table.occupied() - field.stop) | HexSet::only(to);
        let within = |hexes: u8| field.spread(HexSet::only(from), hexes, way, HexSet::only(to));
        let mut route = vec![to];
        for hexes in (1..(1..=12).find(|&hexes| within(hexes).has(to)).unwrap_or(1)).rev() {
            route.extend(((within(hexes) & field.next_to(route[route.len() - 1])) - HexSet::only(to)).first());
        }
        route.push(from);
        route.reverse();
        route
    }
}
