//! Where each unit is bound: by its plan's goals, or else by what is worth most.

use super::stakes::{Prize, Stakes};
use super::tables::{Bearing, ClassicBots};
use super::weights::Tastes;
use crate::model::SideId;
use crate::systems::classic::engine::{ClassicState, UnitIndex, Whereabouts};
use crate::systems::classic::rules::CountKind;
use crate::systems::shared::hex::HexId;
use crate::systems::shared::scheme::{Goal, Scheme};

/// What one unit is about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errand {
    pub bearing: Option<Bearing>,
    /// For one that guards, the half points from its bearing within which it is free to roam.
    pub tether: Option<f32>,
    /// Whether a plan gave it, so that the unit goes whatever the risk.
    pub is_ordered: bool,
    /// Whether it leaves the map on getting there.
    pub leaves: bool,
    /// Whether it does not move.
    pub stays: bool,
    /// Whether it makes no attack that it need not.
    pub is_peaceful: bool,
    /// For one that is detached to take or keep a prize, what each turn's march towards it is worth.
    pub duty: f32,
}

/// The errands of one side, and what it remembers of its plan.
#[derive(Clone, Debug, Default)]
pub struct Errands {
    /// For each unit.
    pub of: Vec<Errand>,
    /// For each goal that has begun: its units, each with how many of its waypoints it has passed.
    drafts: Vec<Option<Vec<(UnitIndex, usize)>>>,
}

/// Where a unit stands, or else a hex by which it will come on.
pub fn whereabouts(bots: &ClassicBots, state: &ClassicState, unit: UnitIndex) -> HexId {
    let trooper = state.unit(unit);
    let home = || {
        bots.rule(unit).area.and_then(|area| bots.theatre.areas[area].get(bots.theatre.areas[area].len() / 2).copied())
    };
    match trooper.is {
        Whereabouts::Due => {
            bots.row(unit).hex.map(|hex| bots.theatre.map.cell(hex)).or_else(home).unwrap_or(trooper.cell)
        }
        _ => trooper.cell,
    }
}

/// What errands are chosen from.
#[derive(Clone, Copy)]
pub struct Briefing<'a> {
    pub bots: &'a ClassicBots,
    pub state: &'a ClassicState,
    pub side: SideId,
    pub stakes: &'a Stakes,
    pub tastes: &'a Tastes,
}

impl Briefing<'_> {
    fn turns_to(self, bearing: Bearing, unit: UnitIndex) -> f32 {
        self.bots.turns_to(bearing, unit, whereabouts(self.bots, self.state, unit))
    }

    /// The turns that the nearest enemy needs to reach a bearing, and its distance in half points.
    pub fn menace(self, bearing: Bearing) -> (f32, f32) {
        let (bots, state) = (self.bots, self.state);
        let field = bots.field(bearing, 0);
        state.on_map(self.side.enemy()).fold((f32::MAX, f32::MAX), |(turns, distance), unit| {
            let own = f32::from(field[usize::from(state.unit(unit).cell)]);
            (turns.min(own / bots.pace[usize::from(unit)]), distance.min(own))
        })
    }

    /// The worth of the enemies who are near a bearing. One that is half a turn away counts half.
    fn opposition(self, bearing: Bearing) -> f32 {
        let weight = |unit: UnitIndex| {
            let (turns, lost) = (self.turns_to(bearing, unit), self.state.unit(unit).lost);
            self.bots.worth[usize::from(unit)][usize::from(lost)] / (1.0 + 4.0 * turns * turns)
        };
        self.state.on_map(self.side.enemy()).map(weight).sum()
    }

    fn guarding(self, bearing: Bearing, enemy_distance: f32) -> Errand {
        Errand { bearing: Some(bearing), tether: Some((enemy_distance - 2.0).max(0.0)), ..Errand::default() }
    }
}

impl Errands {
    /// Gives every unit of the side its errand.
    pub fn assign(&mut self, briefing: Briefing<'_>, scheme: &Scheme) {
        let Briefing { state, side, .. } = briefing;
        self.of.clear();
        self.of.resize(state.units.len(), Errand::default());
        let is_in_play = |&unit: &UnitIndex| matches!(state.unit(unit).is, Whereabouts::OnMap | Whereabouts::Due);
        let mut free: Vec<UnitIndex> = state.army(side).filter(is_in_play).collect();
        self.drafts.resize(scheme.goals.len(), None);
        for names_units in [true, false] {
            let is_due = |goal: &Goal| (goal.from_turn..=goal.until_turn.unwrap_or(u32::MAX)).contains(&state.turn);
            for (at, goal) in
                scheme.goals.iter().enumerate().filter(|(_, it)| it.units.is_empty() != names_units && is_due(it))
            {
                self.follow(briefing, at, goal, &mut free);
            }
        }
        if !briefing.tastes.is_yielding {
            self.send_off(briefing, &mut free);
            self.detach(briefing, &mut free);
            self.share_out(briefing, &free);
        }
    }

    fn follow(&mut self, briefing: Briefing<'_>, at: usize, goal: &Goal, free: &mut Vec<UnitIndex>) {
        let Briefing { bots, state, side, .. } = briefing;
        let hex = |&hex: &crate::base::Hex| Bearing::Hex(bots.theatre.map.cell(hex));
        let exit = || {
            let exits = &bots.scenario.exits;
            Bearing::Exit(exits.iter().position(|exit| exit.side == side).unwrap_or(0))
        };
        let wanted =
            goal.objectives.iter().find(|&&it| state.holders[it] != Some(side)).map(|&it| Bearing::Objective(it));
        let kept = || goal.objectives.last().map(|&it| Bearing::Objective(it));
        let aim = wanted.or(goal.exit.then(exit)).or_else(kept);
        let first = goal.via.first().map(hex).or(aim).or(goal.hold.first().map(hex));
        let draft = self.drafts[at].get_or_insert_with(|| {
            let mut units: Vec<UnitIndex> =
                free.iter().copied().filter(|&it| goal.units.is_empty() || goal.units.contains(&it.into())).collect();
            let distance = |unit: UnitIndex| first.map_or(0.0, |first| briefing.turns_to(first, unit));
            units.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            let worth = |unit: UnitIndex| bots.worth[usize::from(unit)][0];
            let mut room =
                units.iter().map(|&it| worth(it)).sum::<f32>() * goal.share.map_or(2.0, |it| it.get() as f32 / 100.0);
            units.retain(|&unit| {
                room -= worth(unit);
                room + worth(unit) > 0.0
            });
            units.into_iter().map(|unit| (unit, 0)).collect()
        });
        let mut posts: Vec<Bearing> = goal.posts().iter().map(hex).collect();
        let waypoints = &goal.via[..goal.via.len() - if goal.hold.is_empty() { posts.len() } else { 0 }];
        for (unit, passed) in draft.iter_mut() {
            let Some(place) = free.iter().position(|it| it == unit) else { continue };
            *passed += waypoints[*passed..].iter().take_while(|it| briefing.turns_to(hex(it), *unit) <= 0.5).count();
            let nearest = (0..posts.len())
                .min_by(|&a, &b| briefing.turns_to(posts[a], *unit).total_cmp(&briefing.turns_to(posts[b], *unit)));
            let mut errand =
                Errand { stays: goal.stay, is_peaceful: !goal.attack, is_ordered: true, ..Errand::default() };
            match (waypoints.get(*passed), nearest, aim) {
                (Some(waypoint), ..) => errand.bearing = Some(hex(waypoint)),
                (None, Some(post), _) => {
                    let post = posts.swap_remove(post);
                    (errand.bearing, errand.stays) = (Some(post), post == Bearing::Hex(state.unit(*unit).cell));
                }
                (None, None, Some(aim)) => {
                    errand.leaves = matches!(aim, Bearing::Exit(exit) if bots.may_use_exit(state, *unit, exit));
                    errand.bearing = Some(aim);
                    errand.tether = (wanted.is_none() && !errand.leaves).then(|| briefing.menace(aim).1.min(8.0) / 2.0);
                }
                (None, None, None) if goal.posts().is_empty() => {}
                (None, None, None) => continue,
            }
            self.of[usize::from(*unit)] = errand;
            free.remove(place);
        }
    }

    /// Sends to an exit those that are worth more gone than fighting, the cheapest first, until no more are of use.
    fn send_off(&mut self, briefing: Briefing<'_>, free: &mut Vec<UnitIndex>) {
        let Briefing { bots, state, side, stakes, tastes } = briefing;
        let is_wanted = |&at: &usize| {
            stakes.rates[at] > 0.0
                && (bots.rules.counts[at].kind, bots.rules.counts[at].side) == (CountKind::Exited, side)
        };
        for at in (0..stakes.rates.len()).filter(is_wanted) {
            // Some will be stopped on the way.
            let (count, mut lacking) =
                (&bots.rules.counts[at], stakes.lacking[at].saturating_add(stakes.lacking[at] / 2));
            let turns = stakes.turns_left.min(count.turns.1 as f32 - state.turn as f32) + 1.0;
            let offer = |&unit: &UnitIndex| {
                let exits = (0..bots.scenario.exits.len())
                    .filter(|&it| bots.may_use_exit(state, unit, it) && count.exit.is_none_or(|only| only == it));
                let (needs, exit) = exits
                    .map(|it| (briefing.turns_to(Bearing::Exit(it), unit), it))
                    .min_by(|a, b| a.0.total_cmp(&b.0))?;
                let (lost, needs) = (state.unit(unit).lost, needs + 2.0 / bots.pace[usize::from(unit)]);
                let amount = bots.amount(unit, lost, count.per) * i32::from(bots.counted[at][usize::from(unit)]);
                let cost = stakes.muscle * bots.worth[usize::from(unit)][usize::from(lost)];
                let is_time = stakes.rates[at] * amount as f32 > tastes.flight * cost || 1.3 * needs + 1.0 >= turns;
                let is_open = state.turn as f32 + needs >= count.turns.0 as f32;
                let is_locked = bots.rules.zoc.locked && state.is_zoned(side, state.unit(unit).cell);
                (amount > 0 && !is_locked && needs <= turns && is_time && is_open)
                    .then(|| (cost * (2.0 + needs) / amount as f32, unit, exit, amount))
            };
            let mut offers: Vec<_> = free.iter().filter_map(offer).collect();
            offers.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, unit, exit, amount) in offers {
                if lacking > 0 {
                    let leaves = state.turn >= count.turns.0;
                    self.of[usize::from(unit)] =
                        Errand { bearing: Some(Bearing::Exit(exit)), leaves, ..Errand::default() };
                    free.retain(|&it| it != unit);
                    lacking -= amount;
                }
            }
        }
    }

    /// Sends cheap units that are near to take each objective that lies open, and to stand in each that an enemy could
    /// reach in one turn.
    fn detach(&mut self, briefing: Briefing<'_>, free: &mut Vec<UnitIndex>) {
        /// The most units that are detached for one objective.
        const PARTY: u8 = 3;
        let Briefing { bots, state, side, stakes, tastes } = briefing;
        let enemy_moves_again = stakes.turns_left > 0.0 || side == bots.rules.first();
        let mut offers = Vec::new();
        for (at, prize) in
            stakes.prizes.iter().enumerate().filter(|(_, it)| matches!(it.bearing, Bearing::Objective(_)))
        {
            let (menace, _) = briefing.menace(prize.bearing);
            let is_called_for =
                if prize.is_guarded { menace <= 1.0 && enemy_moves_again } else { menace > 0.0 && tastes.is_ambitious };
            for &unit in free.iter().filter(|&&it| is_called_for && state.unit(it).is == Whereabouts::OnMap) {
                let turns = briefing.turns_to(prize.bearing, unit);
                let price = stakes.value(state, unit) * (0.25 + turns) / prize.value;
                offers.extend((turns <= stakes.turns_left + 1.0).then_some((price, at, unit)));
            }
        }
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut parties = vec![0; stakes.prizes.len()];
        for (price, at, unit) in offers {
            let Prize { bearing, value, is_guarded } = stakes.prizes[at];
            // A second sentry is of less use than a second raider.
            let (limit, surcharge) = if is_guarded { (tastes.sentry, 5.0) } else { (tastes.raid, 1.7) };
            let is_wanted = parties[at] < PARTY && price * (1.0 + surcharge * f32::from(parties[at])) <= limit;
            let errand = &mut self.of[usize::from(unit)];
            if is_wanted && errand.bearing.is_none() {
                parties[at] += 1;
                (errand.bearing, errand.tether, errand.duty) =
                    (Some(bearing), is_guarded.then_some(0.0), tastes.duty * value);
            }
        }
        free.retain(|&unit| self.of[usize::from(unit)].bearing.is_none());
    }

    /// Gives each unit the prize that is worth most for its distance, and for the troops that are already bound there.
    fn share_out(&mut self, briefing: Briefing<'_>, free: &[UnitIndex]) {
        let Briefing { bots, state, stakes, tastes, .. } = briefing;
        let weigh = |prize: &Prize| {
            let (turns, distance) = if prize.is_guarded { briefing.menace(prize.bearing) } else { (0.0, 0.0) };
            let errand = match prize.is_guarded {
                true => briefing.guarding(prize.bearing, distance),
                false => Errand { bearing: Some(prize.bearing), ..Errand::default() },
            };
            let keenness = match (prize.is_guarded, stakes.is_ahead) {
                (true, is_ahead) => {
                    f32::from(turns <= stakes.turns_left + 1.0) * if is_ahead { 1.5 } else { 0.7 }
                        / (1.0 + turns * turns / 4.0)
                }
                (false, is_ahead) => f32::from(tastes.is_ambitious) * if is_ahead { 0.4 } else { 1.0 },
            };
            let enough =
                || 1.0 / (1.0 / prize.value + tastes.spread / (bots.average + briefing.opposition(prize.bearing)));
            (keenness > 0.0).then(|| (errand, prize.bearing, prize.value * keenness, enough()))
        };
        let mut choices: Vec<_> = stakes.prizes.iter().filter_map(weigh).map(|choice| (choice, 0.0)).collect();
        for &unit in free {
            let cell = whereabouts(bots, state, unit);
            let appeal = |((errand, bearing, keenness, enough), sent): &((Errand, Bearing, f32, f32), f32)| {
                let turns = bots.turns_to(*bearing, unit, cell);
                let is_in_time = turns <= stakes.turns_left + 1.0 || errand.tether.is_some();
                f32::from(is_in_time) * keenness / ((0.5 + turns) * (0.5 + turns) * (1.0 + sent / enough))
            };
            let best = choices.iter_mut().map(|choice| (appeal(choice), choice)).max_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, (choice, sent))) = best.filter(|best| best.0 > 0.0) {
                *sent += bots.worth[usize::from(unit)][usize::from(state.unit(unit).lost)];
                self.of[usize::from(unit)] = choice.0;
            }
        }
    }
}
