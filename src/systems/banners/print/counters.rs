//! Units, leaders, markers, tokens and the faces of the dice.

use super::BattleKit;
use crate::base::{Color, Mm};
use crate::model::{Roster, SideId};
use crate::parts::{Counter, CounterFace, CounterKind, Look};
use crate::systems::banners::rules::{BattlePiece, BattleRules, Stats};

/// A sticker of this size fits the flat of a common 16 mm die.
const DIE_FACE: Mm = Mm(13.0);
const GOLD: Color = Color::rgb(0xc9, 0x9a, 0x3c);
const IVORY: Color = Color::rgb(0xfb, 0xf6, 0xe9);

/// Writes each piece's numbers into its row, so that every picture of its counter shows them.
pub fn complete(rules: &BattleRules, roster: &mut Roster) {
    for (piece, unit) in rules.pieces.iter().zip(&mut roster.units) {
        let Stats { steps, movement, close, shot, range, .. } = piece.stats;
        let figures = [
            ("close", close),
            ("move", movement),
            ("shot", shot),
            ("range", range),
            ("steps", steps),
            ("back_steps", piece.reduced),
        ];
        unit.columns.extend(figures.map(|(column, number)| (column.to_owned(), figure(number))));
        if piece.is_leader() {
            unit.columns.insert("rank".to_owned(), rules.troops[piece.troop].clone());
        }
    }
}

/// A number on a counter, where nothing is printed for none.
fn figure(number: u8) -> String {
    if number > 0 { number.to_string() } else { String::new() }
}

impl BattleKit<'_> {
    pub(super) fn counters(self) -> Vec<Counter> {
        let rules = self.rules;
        let mut counters: Vec<Counter> =
            self.scenario.roster.units.iter().map(|unit| Counter::unit(self.scenario, unit)).collect();
        let mut add = |id: String, kind, count: u32, front: CounterFace, back: Option<CounterFace>| {
            // The prefix keeps it apart from a unit that is called `turn` or `token`.
            counters.extend((count > 0).then(|| Counter {
                id: format!("marker:{id}"),
                kind,
                count,
                front,
                back,
                ..Counter::default()
            }));
        };
        let turn = self.turn_marker();
        add("turn".to_owned(), CounterKind::Marker, 1, turn.clone(), Some(turn));
        for side in self.sides() {
            let (id, banner) = (format!("banner-{}", self.scenario.side(side).id), self.banner(side));
            add(id, CounterKind::Marker, rules.most_banners(side), banner.clone(), Some(banner));
        }
        let losses = rules.pieces.iter().map(|piece| u32::from(most_markers(piece))).sum();
        add("loss".to_owned(), CounterKind::Marker, losses, self.loss_marker(), Some(self.loss_marker()));
        add(
            "token".to_owned(),
            CounterKind::Token,
            2 * u32::from(rules.hand.most_tokens),
            self.token("honour"),
            Some(self.token("fortune")),
        );
        for (index, face) in rules.dice.faces.iter().enumerate() {
            let sides = rules.dice.sides.iter().filter(|&&side| side == index).count() as u32;
            add(
                format!("die-{}", face.id),
                CounterKind::DieFace,
                sides * u32::from(rules.dice.count),
                self.die_face(index),
                None,
            );
        }
        counters
    }

    /// A piece as it is printed, or in play with this many steps left.
    pub fn face(self, index: usize, steps: Option<u8>) -> CounterFace {
        let (piece, unit) = (&self.rules.pieces[index], &self.scenario.roster.units[index]);
        let look =
            if steps.is_some_and(|left| (1..=piece.reduced).contains(&left)) { Look::Reduced } else { Look::Full };
        let face = CounterFace::unit(self.scenario, unit, look);
        match steps {
            Some(left) => face.with("steps", figure(left)).with("setup", ""),
            None => face,
        }
    }

    pub(super) fn turn_marker(self) -> CounterFace {
        CounterFace::marker(self.scenario, &self.say("marker_turn"), "turn", None)
    }

    pub(super) fn banner(self, side: SideId) -> CounterFace {
        CounterFace::marker(self.scenario, &self.say("marker_banner"), "banner", Some(self.scenario.side(side).color))
    }

    /// The size of a loss marker or a token: less than a unit, so that it hides none of its numbers.
    fn small(self) -> Mm {
        let unit = self.scenario.counter_size.0;
        Mm((unit * 2.0 / 3.0).max(unit.min(Mm::INCH.0 / 2.0)))
    }

    pub(super) fn loss_marker(self) -> CounterFace {
        let marker = CounterFace::marker(self.scenario, "", "", None);
        CounterFace { size: self.small(), ..marker }.with("value", self.say("marker_loss"))
    }

    pub(super) fn token(self, symbol: &str) -> CounterFace {
        CounterFace { size: self.small(), ..CounterFace::marker(self.scenario, "", symbol, Some(GOLD)) }
    }

    pub(super) fn die_face(self, face: usize) -> CounterFace {
        let sticker =
            CounterFace { layout: "symbol".to_owned(), size: DIE_FACE, color: Some(IVORY), ..CounterFace::default() };
        sticker.with("symbol", &self.rules.dice.faces[face].symbol)
    }
}

/// The most loss markers that a piece carries at once, on its front or its back.
fn most_markers(piece: &BattlePiece) -> u8 {
    (piece.stats.steps - piece.reduced).max(piece.reduced).saturating_sub(1)
}
