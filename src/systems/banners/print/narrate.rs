//! A turn told in words, from what the engine did.

use serde_json::json;

use super::example::Step;
use super::{BattleKit, named};
use crate::source::TemplateContext;
use crate::systems::banners::engine::{BattleAction, BattlePhase};
use crate::systems::banners::rules::{Arm, BoardHex, CardEffect, DiceScore, NONE, Pile};

impl BattleKit<'_> {
    /// Paragraphs of Markdown: the cards, each order, the flood and the draw.
    pub(super) fn narrate(self, turn: &[Step]) -> Vec<String> {
        let mut paragraphs: Vec<String> = Vec::new();
        for step in turn {
            let opens = matches!(step.before.phase, BattlePhase::Command | BattlePhase::Draw(Pile::Command))
                || matches!(step.action, BattleAction::Move { .. } | BattleAction::Ride(..));
            let sentences = [self.tell_action(step), self.tell_dice(step)].into_iter().flatten();
            let text = sentences
                .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
                .collect::<Vec<_>>()
                .join(" ");
            match paragraphs.last_mut() {
                _ if text.is_empty() => {}
                Some(paragraph) if !opens => *paragraph = format!("{paragraph} {text}"),
                _ => paragraphs.push(text),
            }
            let drift = |(unit, from, to): (usize, BoardHex, BoardHex)| json!({ "unit": self.piece_name(unit), "from": self.hex_name(from), "to": self.hex_name(to), "led": step.after.leader_of(unit).is_some() });
            let units: Vec<_> = step.drift(&self.rules.river.current).into_iter().map(drift).collect();
            paragraphs.extend((!units.is_empty()).then(|| self.marked("tell_flood", &named("units", units))));
        }
        paragraphs
    }

    fn hex_name(self, cell: BoardHex) -> Option<String> {
        (cell != NONE).then(|| self.rules.field.name(cell))
    }

    /// What was decided, or what the dice did.
    fn tell_action(self, step: &Step) -> Option<String> {
        let Step { before, after, .. } = step;
        let (side, unit, victim) = (before.active, before.sortie.unit, before.blow.victim);
        let faces: Vec<&str> = step.faces.iter().map(|&face| self.rules.dice.faces[face].name.as_str()).collect();
        let names = named("side", self.side_name(side)).with("faces", faces).with("unit", self.piece_name(unit));
        let card = |pile, kind: u8| {
            let card = &self.rules.deck(pile)[usize::from(kind)];
            names
                .clone()
                .with("card", card.name.as_str())
                .with("cost", card.cost)
                .with("text", self.card_text(pile, card).join(" "))
        };
        let (key, names) = match step.action {
            BattleAction::Command(kind) => ("tell_command", card(Pile::Command, kind)),
            BattleAction::FaceDown(_) => ("tell_face_down", names.with("orders", self.rules.hand.face_down)),
            BattleAction::Dragon(kind) => ("tell_dragon", card(Pile::Dragon, kind)),
            BattleAction::Move { from, to, .. } => {
                let unit = before.unit(from);
                let names = names
                    .with("unit", self.piece_name(unit))
                    .with("from", self.hex_name(from))
                    .with("to", self.hex_name(to));
                let names = names
                    .with("wades", self.battle.staked(before, unit))
                    .with("enters", self.rules.field.river.has(to));
                ("tell_move", names.with("regained", after.steps[unit] - before.steps[unit]))
            }
            BattleAction::Ride(_, to) | BattleAction::Escape(to) => {
                let host = after.unit(to);
                (
                    "tell_ride",
                    names
                        .with("leader", self.piece_name(after.leader_of(host)?))
                        .with("unit", self.piece_name(host))
                        .with("hex", self.hex_name(to)),
                )
            }
            BattleAction::Attack { target, .. } => {
                let names = names
                    .with("target", self.piece_name(before.unit(target)))
                    .with("hex", self.hex_name(target))
                    .with("bonus", before.sortie.bonus);
                (
                    "tell_attack",
                    names
                        .with("shot", after.blow.arm == Arm::Shot)
                        .with("range", self.rules.field.distance(before.cell[unit], target)),
                )
            }
            BattleAction::Roll(score) => ("tell_roll", self.outcome(step, score, names)),
            BattleAction::Retreat(_) => ("tell_retreat", self.outcome(step, DiceScore::default(), names)),
            BattleAction::Stakes(cut) => {
                let face = self.rules.dice.faces[self.rules.river.stakes?].name.as_str();
                ("tell_stakes", names.with("cut", cut).with("face", face).with("to", self.hex_name(after.cell[unit])))
            }
            BattleAction::Peril(falls) => {
                let leader = usize::from(before.blow.imperilled);
                let names = names
                    .with("leader", self.piece_name(leader))
                    .with("falls", falls)
                    .with("lost", after.cell[leader] == NONE);
                ("tell_peril", names.with("unit", self.piece_name(victim)))
            }
            BattleAction::Advance { .. } => (
                "tell_advance",
                names.with("to", self.hex_name(before.sortie.ground)).with("wades", self.battle.staked(before, unit)),
            ),
            BattleAction::Pass if before.phase == BattlePhase::Advance => ("tell_stay", names),
            BattleAction::Draw(Pile::Command, _) => (
                "tell_draw",
                names.with("forced", after.phase != BattlePhase::Reward).with("income", self.rules.hand.income),
            ),
            BattleAction::TakeTokens | BattleAction::TakeDragon => (
                "tell_reward",
                names.with("dragon", step.action == BattleAction::TakeDragon).with("income", self.rules.hand.income),
            ),
            BattleAction::Pass | BattleAction::Inspire | BattleAction::Draw(Pile::Dragon, _) => return None,
        };
        Some(self.marked(key, &names))
    }

    /// What became of the unit struck.
    fn outcome(self, Step { before, after, .. }: &Step, score: DiceScore, names: TemplateContext) -> TemplateContext {
        let victim = before.blow.victim;
        let (had, left) = (before.steps[victim], after.steps[victim]);
        let ignored = if score.hits < had { score.flags.min(self.battle.steadiness(before, victim)) } else { 0 };
        names
            .with("victim", self.piece_name(victim))
            .with("hits", score.hits)
            .with("flags", score.flags)
            .with("tokens", score.tokens)
            .with("ignored", ignored)
            .with("lost", had - left)
            .with("blocked", (had - left).saturating_sub(score.hits))
            .with("left", left)
            .with("to", self.hex_name(after.cell[victim]).filter(|_| after.cell[victim] != before.cell[victim]))
    }

    /// How the dice of the coming roll add up.
    fn tell_dice(self, Step { before, after, action, .. }: &Step) -> Option<String> {
        let (battle, rules, blow) = (self.battle, self.rules, after.blow);
        let answers = after.phase == BattlePhase::Roll && blow.victim == after.sortie.unit;
        let unit = if answers { before.blow.victim } else { after.sortie.unit };
        let (cell, piece) = (after.cell[unit], &rules.pieces[unit]);
        let (total, arm, own) = match after.phase {
            BattlePhase::Stakes { dice, .. } => (dice, Arm::Close, battle.stakes_dice(after, unit)),
            BattlePhase::Roll if answers => (blow.dice, Arm::Close, battle.answer_dice(after, unit)),
            BattlePhase::Roll => {
                (blow.dice, blow.arm, battle.attack_dice(after, unit, cell, blow.arm, after.sortie.moved))
            }
            _ => return None,
        };
        let base = if arm == Arm::Shot { piece.stats.shot } else { rules.close_dice(&piece.stats, cell) };
        let [moved, shield] = [
            u8::from(after.sortie.moved) * rules.combat.moved_shot,
            after.boost[piece.side.enemy().index()][CardEffect::Shield],
        ]
        .map(|dice| if arm == Arm::Shot { i32::from(dice) } else { 0 });
        let inspired = matches!(
            action,
            BattleAction::Inspire
                | BattleAction::Attack { inspire: true, .. }
                | BattleAction::Move { inspire: true, .. }
                | BattleAction::Advance { inspire: true }
        );
        let ground = if after.phase == BattlePhase::Roll {
            rules.field.at(after.cell[blow.victim]).against[arm as usize]
        } else {
            0
        };
        let names = named("unit", self.piece_name(unit))
            .with("answers", answers)
            .with("base", base)
            .with("limited", arm == Arm::Close && base < piece.stats.close)
            .with("moved", -moved)
            .with("shield", -shield)
            .with("card", own - i32::from(base) + moved + shield)
            .with("ground", ground)
            .with("inspired", u8::from(inspired) * rules.leaders.inspire_dice)
            .with("leader", after.leader_of(unit).map(|leader| self.piece_name(leader)))
            .with("cost", rules.leaders.inspire_cost)
            .with("total", total);
        Some(self.marked("tell_dice", &names))
    }
}
