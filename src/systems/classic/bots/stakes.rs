//! What the victory conditions make each thing worth to one side, as the game stands.

use super::tables::{Bearing, ClassicBots};
use super::weights::Tastes;
use crate::model::SideId;
use crate::systems::classic::engine::{ClassicState, UnitIndex, mark};
use crate::systems::classic::rules::{CountKind, Judged, Requirement};

/// Ground that matters.
#[derive(Clone, Copy, Debug)]
pub struct Prize {
    pub bearing: Bearing,
    /// What having it is worth.
    pub value: f32,
    /// Whether the side need only keep the enemy from it.
    pub is_guarded: bool,
}

/// One side's values.
#[derive(Clone, Debug, Default)]
pub struct Stakes {
    /// The turns after this one.
    pub turns_left: f32,
    /// What one more of each count is worth.
    pub rates: Vec<f32>,
    /// How much more of each count is of any use.
    pub lacking: Vec<i32>,
    /// What each unit's loss is worth to its enemy, with no step lost, one and two.
    pub values: Vec<[f32; 3]>,
    /// What strength is still worth for the fights to come.
    pub muscle: f32,
    /// The worth of holding each objective, against the enemy's holding it.
    pub objectives: Vec<f32>,
    /// The objectives whose fall would end the game.
    decisive: Vec<usize>,
    pub prizes: Vec<Prize>,
    /// Whether the side would win if the game ended now.
    pub is_ahead: bool,
    /// How bold it is: 1 if time is on nobody's side.
    pub zeal: f32,
    /// Whether enemy losses count towards its victory.
    pub wants_blood: bool,
}

impl Stakes {
    /// Works them out afresh.
    pub fn weigh(&mut self, bots: &ClassicBots, state: &ClassicState, side: SideId, tastes: &Tastes) {
        self.turns_left = (bots.scenario.schedule.turns - state.turn) as f32;
        self.is_ahead = bots.leader(state) == Some(side);
        self.zeal = self.boldness(bots, state, side, tastes);
        self.rates = vec![0.0; bots.rules.counts.len()];
        self.lacking = vec![0; bots.rules.counts.len()];
        self.decisive.clear();
        self.rate_wins(bots, state, side, tastes);
        self.rate_points(bots, side);
        self.muscle = (tastes.last_strength + 0.3 * self.turns_left).min(1.0);
        self.values.clear();
        self.values.extend(bots.worth.iter().map(|worth| worth.map(|worth| self.muscle * worth)));
        (self.objectives, self.wants_blood) = (vec![0.0; state.holders.len()], false);
        self.prizes.clear();
        for (at, count) in bots.rules.counts.iter().enumerate().filter(|&(at, _)| self.rates[at] != 0.0) {
            let (rate, is_ours) = (self.rates[at], count.troops_of() == side);
            let is_open = (count.turns.0..=count.turns.1).contains(&state.turn);
            let troops = || {
                state
                    .army(count.troops_of())
                    .filter(|&it| bots.counted[at][usize::from(it)] && !state.unit(it).has(mark::DEFECTED))
            };
            let all = || {
                rate.abs()
                    * troops()
                        .map(|it| bots.amount(it, state.unit(it).lost, count.per))
                        .sum::<i32>()
                        .min(self.lacking[at].max(1)) as f32
            };
            match count.kind {
                CountKind::Held => {
                    count.objectives.iter().for_each(|&it| self.objectives[it] += if is_ours { rate } else { -rate })
                }
                CountKind::Kills | CountKind::Losses if is_open => {
                    self.wants_blood |= !is_ours && rate > 0.0;
                    for unit in troops() {
                        let each = if is_ours { -rate } else { rate };
                        (0..bots.rule(unit).steps).for_each(|lost| {
                            self.values[usize::from(unit)][usize::from(lost)] +=
                                each * bots.amount(unit, lost, count.per) as f32;
                        });
                    }
                }
                CountKind::Inside | CountKind::Clear => {
                    let value = if count.kind == CountKind::Clear { rate.abs() } else { all() };
                    let bearing = Bearing::Area(count.area.unwrap_or(0));
                    // Troops in the area must be good for their own side, and bad for the other.
                    let is_welcome = (rate > 0.0) == (count.kind == CountKind::Inside);
                    self.prizes.extend((is_welcome == is_ours).then_some(Prize {
                        bearing,
                        value,
                        is_guarded: !is_ours,
                    }));
                }
                CountKind::Exited if !is_ours && rate < 0.0 && state.turn <= count.turns.1 => {
                    let exits = (0..bots.scenario.exits.len())
                        .filter(|&it| bots.scenario.exits[it].side != side && count.exit.is_none_or(|only| only == it));
                    self.prizes.extend(exits.map(|exit| Prize {
                        bearing: Bearing::Exit(exit),
                        value: all(),
                        is_guarded: true,
                    }));
                }
                _ => {}
            }
        }
        for (at, &value) in self.objectives.iter().enumerate().filter(|(_, value)| **value > 0.0) {
            self.prizes.push(Prize {
                bearing: Bearing::Objective(at),
                value,
                is_guarded: state.holders[at] == Some(side),
            });
        }
    }

    /// Time is against a side that is not winning, and against one whose enemy has more troops to come.
    fn boldness(&self, bots: &ClassicBots, state: &ClassicState, side: SideId, tastes: &Tastes) -> f32 {
        let to_come = |side: SideId| {
            let is_coming = |&unit: &UnitIndex| {
                bots.row(unit)
                    .arrives
                    .is_some_and(|turn| (state.turn - 1..=bots.scenario.schedule.turns).contains(&turn))
            };
            state.army(side).filter(is_coming).map(|unit| bots.worth[usize::from(unit)][0]).sum::<f32>() / bots.army
        };
        let lateness = if self.is_ahead { 0.0 } else { state.turn as f32 / bots.scenario.schedule.turns as f32 };
        let haste = tastes.urgency * (to_come(side.enemy()) - to_come(side));
        (1.0 + tastes.eagerness * lateness)
            * if haste > 0.0 && !self.is_ahead { 1.0 + haste } else { 1.0 / (1.0 - haste.min(0.0)) }
    }

    /// A win is worth more than an army, and each step towards it a share of that.
    fn rate_wins(&mut self, bots: &ClassicBots, state: &ClassicState, side: SideId, tastes: &Tastes) {
        const WIN: f32 = 1.2;
        const CONDITION: f32 = 0.3;
        let rules = &bots.rules;
        let wins = rules.victory.wins.iter().filter(|win| tastes.is_hasty || win.at_end || win.side != side);
        let wins = wins.map(|win| (&win.needs, if win.side == side { WIN } else { -WIN }, !win.at_end));
        let looming = rules.conditions.iter().enumerate().filter(|(at, _)| state.conditions >> at & 1 == 0);
        let looming = looming
            .filter_map(|(_, it)| Some((&it.once, if it.side? == side { -CONDITION } else { CONDITION }, false)));
        for (needs, share, is_sudden) in wins.chain(looming) {
            let progress = |need: &Requirement| match *need {
                Requirement::Between(at, _, most) if rules.counts[at].is_running() && bots.count(state, at) > most => {
                    0.0
                }
                Requirement::Between(at, least, _) => {
                    (0.3 + 0.7 * bots.count(state, at) as f32 / least.max(1) as f32).min(1.0).max(f32::from(least <= 0))
                }
                Requirement::InForce(at, false) => {
                    f32::from(state.conditions >> at & 1 == 0 || rules.conditions[at].once.is_empty())
                }
                Requirement::InForce(at, true) => 0.5 + 0.5 * (state.conditions >> at & 1) as f32,
            };
            for (place, need) in needs.iter().enumerate() {
                let Requirement::Between(at, least, most) = *need else { continue };
                let others: f32 =
                    needs.iter().enumerate().filter(|&(other, _)| other != place).map(|(_, it)| progress(it)).product();
                let (value, count) = (share * bots.army * others * progress(need).ceil(), bots.count(state, at));
                if is_sudden && others >= 1.0 && count + 1 == least {
                    self.decisive.extend(&rules.counts[at].objectives);
                }
                if least > 0 && (count < least || !rules.counts[at].is_running()) {
                    self.rates[at] += value / least as f32;
                    self.lacking[at] =
                        self.lacking[at].max(if rules.counts[at].is_running() { least - count } else { least });
                } else if most < i32::MAX {
                    self.rates[at] -= value / (most as f32 + 1.0);
                    self.lacking[at] = self.lacking[at].max(most + 1);
                }
            }
        }
    }

    /// All the points in play are together worth about as much as both armies.
    fn rate_points(&mut self, bots: &ClassicBots, side: SideId) {
        let (rules, turns) = (&bots.rules, bots.scenario.schedule.turns as f32);
        let is_judged = |scorer: SideId| rules.victory.judged != Judged::Total || scorer == bots.scenario.counted_for();
        let in_play: f32 = (rules.victory.awards.iter().filter(|it| is_judged(rules.counts[it.count].side)))
            .map(|it| {
                it.points.abs() as f32 * bots.most_at_once(it.count) as f32 * if it.each_turn { turns } else { 1.0 }
            })
            .sum();
        let mut point =
            [side.enemy(), side].map(|scorer| f32::from(is_judged(scorer)) * 2.0 * bots.army / in_play.max(1.0));
        point[0] = -point[0];
        for (at, count) in rules.counts.iter().enumerate().filter(|(_, count)| count.kind == CountKind::Points) {
            point[usize::from(count.side == side)] += self.rates[at];
        }
        for award in &rules.victory.awards {
            let times = if award.each_turn { 1.0 + 0.7 * self.turns_left } else { 1.0 };
            self.rates[award.count] +=
                point[usize::from(rules.counts[award.count].side == side)] * award.points as f32 * times;
            self.lacking[award.count] = i32::MAX;
        }
    }

    /// What holding an objective now is worth, where `early` is its share of the whole long before the end.
    pub fn holding(&self, objective: usize, early: f32) -> f32 {
        /// How much further off the end seems than it is, since ground may change hands again before then.
        const REMOTENESS: f32 = 1.6;
        let turns = if self.decisive.contains(&objective) {
            1.0_f32.min(self.turns_left)
        } else {
            REMOTENESS * self.turns_left
        };
        self.objectives[objective] * (early + (1.0 - early) / (1.0 + turns * turns))
    }

    /// What losing a unit now would cost its side.
    #[inline]
    pub fn value(&self, state: &ClassicState, unit: UnitIndex) -> f32 {
        self.values[usize::from(unit)][usize::from(state.unit(unit).lost)]
    }

    /// What losing its next step would.
    #[inline]
    pub fn step_value(&self, state: &ClassicState, unit: UnitIndex) -> f32 {
        let (values, lost) = (self.values[usize::from(unit)], usize::from(state.unit(unit).lost));
        values[lost] - values[(lost + 1).min(2)]
    }
}
