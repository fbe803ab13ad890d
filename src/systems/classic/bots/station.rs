//! How good a hex is for a unit to stand in.

use super::errands::{Briefing, Errand};
use super::survey::Survey;
use super::tables::Bearing;
use crate::systems::classic::engine::UnitIndex;
use crate::systems::classic::rules::{Compulsion, CountKind, GRAINS, ZoneBar};
use crate::systems::shared::hex::HexId;
use crate::systems::shared::members;

/// One unit's view of the hexes, while the survey does not count it anywhere.
pub struct Scout<'a> {
    briefing: Briefing<'a>,
    unit: UnitIndex,
    /// The distances to its bearing, those within which it is content, and what each half point beyond costs.
    goal: Option<(&'a [u16], f32, f32)>,
    /// The cost of each hex from the enemy beyond `standoff`.
    hunt: f32,
    standoff: u8,
    /// The areas in which it scores, and how much.
    havens: Vec<(usize, f32)>,
    danger: f32,
    worth: f32,
    defence: i64,
}

impl<'a> Scout<'a> {
    /// `is_last_move` says that the unit stays where it ends until the enemy has attacked, and `standoff` is the range
    /// from which it likes to face the enemy.
    pub fn new(briefing: Briefing<'a>, unit: UnitIndex, errand: Errand, is_last_move: bool, standoff: u8) -> Self {
        let Briefing { bots, state, side, stakes, tastes } = briefing;
        let (lost, pace) = (state.unit(unit).lost, bots.pace[usize::from(unit)]);
        let worth = bots.worth[usize::from(unit)][usize::from(lost)];
        let zeal = stakes.zeal;
        let goal = errand.bearing.map(|bearing| {
            let keenness = if errand.tether.is_some() { tastes.leash } else { tastes.pull * zeal };
            let haste = if errand.is_ordered || matches!(bearing, Bearing::Exit(_)) && errand.tether.is_none() {
                3.0
            } else {
                1.0
            };
            (
                bots.field(bearing, bots.rule(unit).class),
                errand.tether.unwrap_or(0.0),
                (haste * keenness * worth + errand.duty) / pace,
            )
        });
        let is_fighter = bots.rule(unit).attack[usize::from(lost)] > 0 && !errand.is_peaceful && !errand.leaves;
        let blood = match (stakes.wants_blood, stakes.is_ahead) {
            (true, true) => 1.0,
            (true, false) => 2.0 * zeal,
            // Where only ground counts, a fight is worth more the more time is left to profit by it.
            (false, _) => 1.2 + 0.24 * stakes.turns_left,
        };
        let haven = |at: usize| {
            let count = &bots.rules.counts[at];
            let amount = match count.kind {
                CountKind::Inside => bots.amount(unit, lost, count.per) as f32,
                CountKind::Clear => -0.5,
                _ => return None,
            };
            let is_counted = count.troops_of() == side && bots.counted[at][usize::from(unit)];
            Some((count.area.filter(|_| is_counted)?, amount * stakes.rates[at] / (1.0 + stakes.turns_left)))
        };
        let caution = if errand.is_peaceful && errand.bearing.is_none() { 3.0 } else { 1.0 };
        Self {
            briefing,
            unit,
            goal,
            hunt: if is_fighter { tastes.hunt * blood * worth } else { 0.0 },
            standoff,
            havens: (0..if bots.rules.areas.is_empty() { 0 } else { stakes.rates.len() }).filter_map(haven).collect(),
            danger: tastes.danger * caution / zeal * if is_last_move { 1.0 } else { 0.25 },
            worth,
            defence: bots.defence_of(state, unit),
        }
    }

    /// What the unit gains in a hex, if the enemy leaves it alone.
    #[inline]
    pub fn hope(&self, survey: &Survey, cell: HexId) -> f32 {
        let (Briefing { bots, tastes, .. }, hex) = (self.briefing, &survey.hexes[usize::from(cell)]);
        let mut hope = hex.prize + hex.guarded - self.hunt * f32::from(hex.range.saturating_sub(self.standoff).min(30));
        if let Some((field, content, cost)) = self.goal {
            hope -= cost * (f32::from(field[usize::from(cell)].min(2000)) - content).max(0.0);
        }
        if hex.lanes & !survey.barred[1] != 0 && bots.rule(self.unit).has_zoc {
            let [first, second] = survey.barred.map(|barred| (hex.lanes & !barred).count_ones().min(4) as f32);
            hope += tastes.lane * bots.average * (0.75 * first + 0.25 * second);
        }
        for &(area, value) in &self.havens {
            hope += value * f32::from(bots.theatre.areas[area].binary_search(&cell).is_ok());
        }
        hope - f32::from(hex.is_unsupplied) * tastes.supply * self.worth
    }

    /// What it stands to lose there in the enemy's next turn, and by standing apart from its friends.
    #[inline]
    pub fn fear(&self, survey: &Survey, cell: HexId) -> f32 {
        /// The most units that are expected to join in one attack.
        const GANG: u32 = 3;
        let Briefing { bots, state, side, stakes, tastes } = self.briefing;
        let (theatre, crt, here) = (&bots.theatre, &bots.rules.crt, &survey.hexes[usize::from(cell)]);
        let (mut foes, mut open, mut friendly) = (0, 0_u8, 0_u8);
        for (dir, next) in theatre.map.around[usize::from(cell)].into_iter().enumerate() {
            let next = &survey.hexes[usize::from(next)];
            let comers =
                if next.load == 0 && theatre.attack_ways[usize::from(cell)] >> dir & 1 == 1 { next.foes } else { 0 };
            foes |= comers;
            open |= u8::from(comers != 0) << dir;
            friendly += u8::from(next.zones > 0 || next.load > 0);
        }
        if foes == 0 {
            return 0.0;
        }
        let gang = (open.count_ones().min(GANG) * bots.rules.stacking.min(2)) as usize;
        let (mut attack, mut attackers, mut rivals) = (0, 0, 0);
        for bit in members(foes).take(gang) {
            (attack, attackers, rivals) = (attack + survey.punch[bit], attackers + 1, rivals + survey.quarries[bit]);
        }
        let danger = self.danger / (1.0 + tastes.crowd * rivals as f32 / attackers as f32);
        let from = members(open.into()).map(|dir| theatre.map.around[usize::from(cell)][dir]);
        let protection = if theatre.hexsides.len() > 1 {
            bots.protection(side, cell, from)
        } else {
            theatre.protection[usize::from(cell)][side.index()]
        };
        let company = i64::from(here.load) * (bots.average * 0.7) as i64 * GRAINS;
        let defence = (self.defence + company) * i64::from(protection.multiply.0) / 12;
        let column = crt
            .column(attack, defence, attackers)
            .and_then(|it| crt.shifted(it, survey.enemy_shift - protection.cover - protection.roll.abs()));
        let apart = tastes.line * bots.average * f32::from(4 - friendly.min(4));
        let Some(risk) = column.filter(|_| attack > 0).map(|column| bots.risks[column]) else { return apart };
        let flanks =
            if bots.rules.retreat.zoc == ZoneBar::Ignored { 0 } else { open << 1 | open >> 5 | open >> 1 | open << 5 };
        let is_ringed =
            (open | flanks | !bots.ground_for(self.unit).open[usize::from(cell)]) & 63 == 63 && attackers > 1;
        let trapped = if !bots.is_mobile(state, self.unit) {
            1.0
        } else {
            f32::from(is_ringed) * tastes.ringed * (1.0 - 0.15 * f32::from(friendly.min(5)))
        };
        let (all, step) = (stakes.value(state, self.unit), stakes.step_value(state, self.unit));
        let loss = risk.wiped * all
            + risk.bled * step
            + risk.routed * (step + trapped * (all - step))
            + risk.driven * trapped * all;
        let price = risk.paid * step + risk.ruined * all;
        let ousted = here.guarded * (risk.wiped + risk.routed + risk.driven) * 0.5;
        apart
            + ousted
            + danger
                * (tastes.thrift * loss - tastes.sting * price).max(if tastes.is_yielding { f32::MIN } else { 0.0 })
    }

    /// What ending there costs a unit that has no attack planned, where contact obliges one.
    #[inline]
    pub fn entanglement(&self, survey: &Survey, cell: HexId) -> f32 {
        let Briefing { bots, state, side, stakes, tastes } = self.briefing;
        if bots.rules.fights.compulsory == Compulsion::None || !state.is_zoned(side, cell) {
            return 0.0;
        }
        let unmet = bots.pinning(state, side, cell).filter(|&hex| !survey.hexes[usize::from(hex)].is_attacked).count();
        // Even the cheapest unit leaves a gap in the line when it is thrown away.
        let gap = if unmet > 0 { 0.3 * bots.average } else { 0.0 };
        tastes.thrift * (stakes.value(state, self.unit) * (0.1 + tastes.blunder * unmet.min(2) as f32) + gap)
    }

    /// The best of `cells` that has room, and its score. `fights` says that a combat phase comes next.
    pub fn best(&self, survey: &Survey, cells: &[HexId], fights: bool) -> Option<(f32, HexId)> {
        let mut best: Option<(f32, HexId)> = None;
        let (is_yielding, mut bar) = (self.briefing.tastes.is_yielding, f32::MIN);
        // The nearest come first, so the one that the unit stands in wins a tie.
        for &cell in cells.iter().filter(|&&cell| survey.has_room(self.briefing, self.unit, cell)) {
            let hope = self.hope(survey, cell);
            if hope > bar || is_yielding {
                let score = hope - self.fear(survey, cell) - if fights { self.entanglement(survey, cell) } else { 0.0 };
                if score > bar {
                    (bar, best) = (score, Some((score, cell)));
                }
            }
        }
        best
    }
}
