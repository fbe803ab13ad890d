//! What the checker can know without playing: bounds, names, and points or wins that cannot be had.

use super::bots::{Bearing, ClassicBots, whereabouts};
use super::engine::{ClassicState, UnitIndex};
use super::print::Phrases;
use super::rules::{CountKind, Judged, PhaseKind, Requirement, Twelfths, Win};
use crate::check::wording::{grade_label, listed};
use crate::check::{Bounds, Finding, Subject};
use crate::model::SideId;
use crate::play::{Game, SIDES};
use crate::source::TemplateContext;

/// Everything that the checker is told.
pub fn subject(game: &ClassicBots) -> Subject<'_> {
    let start = game.start();
    let [sure, likely] = [false, true].map(|heeds_distance| Limits { game, start: &start, heeds_distance });
    let own_rules: Vec<String> = game.rules.own_rules.iter().map(|rule| format!("\"{}\"", rule.name)).collect();
    let unplayed = (!own_rules.is_empty()).then(|| {
        let message =
            format!("this verdict leaves out what is printed but not simulated: {}", listed(&own_rules, usize::MAX));
        Finding::note("rule-unplayed", message)
    });
    let mut names = TemplateContext::default().with("opening_margin", game.margin(&start));
    for side in SIDES {
        let strength: u32 = game.rules.armies.units.iter().filter(|it| it.side == side).map(|it| it.attack[0]).sum();
        names.set("strength", serde_json::json!({ &game.scenario.side(side).id: strength }));
    }
    Subject {
        bounds: Some(sure.bounds()),
        findings: unplayed.into_iter().chain(likely.out_of_reach()).chain(hopeless_wins(sure, likely)).collect(),
        names,
        game: Some(game),
        ..Subject::default()
    }
}

/// How far each count can go.
#[derive(Clone, Copy)]
struct Limits<'a> {
    game: &'a ClassicBots,
    start: &'a ClassicState,
    /// Whether a unit must be able to march there in time; else it is taken to be able to get anywhere.
    heeds_distance: bool,
}

impl Limits<'_> {
    /// Whether a unit could reach a bearing by the end of turn `last`, unopposed, advancing after every fight.
    fn reaches(self, unit: UnitIndex, bearing: Bearing, last: u32) -> bool {
        let (game, rule) = (self.game, self.game.rule(unit));
        let first = game.row(unit).arrives.unwrap_or(game.scenario.schedule.first_turn());
        let returns = game.rules.replacements[rule.side.index()].steps > 0;
        let has_rails = game.rules.sequence.iter().any(|it| it.side == rule.side && it.path.is_some());
        let is_hastened = game.rules.conditions.iter().any(|it| it.effect.movement > Twelfths::ONE);
        if !self.heeds_distance || rule.starts_in_pool() || has_rails || is_hastened {
            return true;
        }
        let field = game.field(bearing, rule.class);
        let mut homes = game.home_cells(unit);
        homes.push(whereabouts(game, self.start, unit));
        homes.extend(
            game.rules.replacements[rule.side.index()]
                .places
                .hexes
                .iter()
                .filter(|_| returns)
                .map(|&it| game.theatre.map.cell(it)),
        );
        let distance = homes.into_iter().map(|cell| field[usize::from(cell)]).min().unwrap_or(u16::MAX);
        // The distances are in half points, and count no step for less.
        let thrift = (6.0 / game.theatre.part.0 as f32).max(1.0);
        let pace = if rule.movement[0] == 0 {
            0.0
        } else {
            game.pace[usize::from(unit)] * thrift + 2.0 * game.longest_retreat.max(1) as f32
        };
        distance < u16::MAX
            && f32::from(distance) <= pace * (last.min(game.scenario.schedule.turns) + 1).saturating_sub(first) as f32
    }

    /// The units that may ever serve a side.
    fn army(self, side: SideId) -> impl Iterator<Item = UnitIndex> {
        let game = self.game;
        let joins = move |unit: UnitIndex| {
            game.scenario
                .schedule
                .defections
                .iter()
                .any(|it| it.to == side && game.row(unit).group.as_ref() == Some(&it.group))
        };
        (0..game.rules.armies.units.len() as UnitIndex).filter(move |&unit| game.rule(unit).side == side || joins(unit))
    }

    fn can_take(self, side: SideId, objective: usize) -> bool {
        !self.heeds_distance || self.army(side).any(|unit| self.reaches(unit, Bearing::Objective(objective), u32::MAX))
    }

    /// The greatest value of a count.
    fn most(self, at: usize) -> i64 {
        let (game, count) = (self.game, &self.game.rules.counts[at]);
        let (troops, amount) = (count.troops_of(), |unit: UnitIndex| i64::from(game.amount(unit, 0, count.per)));
        let counted = || self.army(troops).filter(|&unit| game.counted[at][usize::from(unit)]);
        match count.kind {
            CountKind::Held => {
                let is_own = |it: usize| {
                    self.start.holders[it] == Some(count.side)
                        || game.scenario.objectives[it].holder == Some(count.side)
                };
                count.objectives.iter().filter(|&&it| is_own(it) || self.can_take(count.side, it)).count() as i64
            }
            CountKind::Clear => 1,
            CountKind::Inside => {
                let area = count.area.unwrap_or(0);
                let (free, mut others): (Vec<_>, Vec<_>) = counted()
                    .filter(|&unit| self.reaches(unit, Bearing::Area(area), u32::MAX))
                    .partition(|&it| game.rule(it).stacks_free);
                others.sort_by_key(|&unit| std::cmp::Reverse(amount(unit)));
                // Units may pass through a full hex, which only a win at once can see.
                let room = game.theatre.areas[area].len() * game.rules.stacking as usize;
                free.into_iter()
                    .chain(others.into_iter().take(if self.heeds_distance { room } else { usize::MAX }))
                    .map(amount)
                    .sum()
            }
            CountKind::Exited => {
                let exits = || {
                    (0..game.scenario.exits.len()).filter(|&it| {
                        game.scenario.exits[it].side == troops && count.exit.is_none_or(|only| only == it)
                    })
                };
                let leaves = |&unit: &UnitIndex| {
                    game.rule(unit).side == troops
                        && exits().any(|it| self.reaches(unit, Bearing::Exit(it), count.turns.1))
                };
                counted().filter(leaves).map(amount).sum()
            }
            CountKind::Kills | CountKind::Losses => {
                let replaced: u32 = (game.scenario.schedule.first_turn()..=game.scenario.schedule.turns)
                    .map(|turn| game.rules.replacements[troops.index()].on(turn))
                    .sum();
                i64::from(game.most_at_once(at)) + i64::from(replaced) * counted().map(amount).max().unwrap_or(0)
            }
            CountKind::Points => self.points(count.side).1,
        }
    }

    /// The fewest and the most points of a side.
    fn points(self, side: SideId) -> (i64, i64) {
        let rules = &self.game.rules;
        let phases = rules.sequence.iter().filter(|it| it.side == side && it.kind == PhaseKind::Score).count();
        let scorings =
            i64::from(self.game.scenario.schedule.turns - self.game.scenario.schedule.unplayed.0) * phases as i64;
        let ours = rules.victory.awards.iter().filter(|award| rules.counts[award.count].side == side);
        let each = ours.map(|it| {
            i64::from(it.points).saturating_mul(self.most(it.count)).saturating_mul(if it.each_turn {
                scorings
            } else {
                1
            })
        });
        each.fold((0, 0), |(least, most), points| {
            (least.saturating_add(points.min(0)), most.saturating_add(points.max(0)))
        })
    }

    fn bounds(self) -> Bounds {
        let (game, side) = (self.game, self.game.scenario.counted_for());
        let [own, enemy] = [side, side.enemy()]
            .map(|side| self.points(side))
            .map(|(least, most)| [least, most].map(|it| it.clamp(-1 << 40, 1 << 40)));
        let margins = || own.into_iter().flat_map(|own| enemy.map(|enemy| game.rules.victory.margin(own, enemy)));
        Bounds::between(game.margin(self.start), margins().min().unwrap_or(0), margins().max().unwrap_or(0))
    }

    fn out_of_reach(self) -> Vec<Finding> {
        let (game, scenario, mut findings) = (self.game, &self.game.scenario, Vec::new());
        let advice = "move it or a unit nearer, open a way to it, or add turns";
        for (at, objective) in scenario.objectives.iter().enumerate() {
            if !SIDES.into_iter().any(|side| objective.holder != Some(side) && self.can_take(side, at)) {
                let who = objective.holder.map_or("either side", |holder| &scenario.side(holder.enemy()).name);
                let message = format!("no unit of {who} can reach {} by the last turn: {advice}", objective.name);
                findings.push(Finding::warning("objective-unreachable", message));
            }
        }
        for (at, exit) in scenario.exits.iter().enumerate() {
            if !self.army(exit.side).any(|unit| self.reaches(unit, Bearing::Exit(at), u32::MAX)) {
                let message = format!(
                    "no unit of {} can leave by exit {} by the last turn: {advice}",
                    scenario.side(exit.side).name,
                    at + 1
                );
                findings.push(Finding::warning("exit-unreachable", message));
            }
        }
        for award in game.rules.victory.awards.iter().filter(|award| !award.is_objective) {
            let (count, phrases) = (&game.rules.counts[award.count], Phrases::new(game));
            let side = &scenario.side(count.side).name;
            if self.most(award.count) == 0 {
                let message = format!("{side} can never score for {}: {advice}", phrases.each(award.count));
                findings.push(Finding::warning("points-unreachable", message));
            } else if game.rules.victory.judged == Judged::Total
                && count.side != scenario.counted_for()
                && !game.rules.counts.iter().any(|it| it.kind == CountKind::Points)
            {
                let message = format!(
                    "the points of {side} for {} decide nothing, since only the other side's total is judged",
                    phrases.each(award.count)
                );
                findings.push(Finding::warning("points-unreachable", message));
            }
        }
        findings
    }

    /// Why a win cannot happen, if it cannot.
    fn obstacle(self, win: &Win) -> Option<String> {
        let phrases = Phrases::new(self.game);
        win.needs.iter().find_map(|&need| {
            let clashes = |&other: &Requirement| match (need, other) {
                (Requirement::Between(at, least, _), Requirement::Between(other, _, most)) => {
                    at == other && least > most
                }
                (Requirement::InForce(at, a), Requirement::InForce(other, b)) => at == other && a != b,
                _ => false,
            };
            match need {
                _ if win.needs.iter().any(clashes) => Some("its tests contradict one another".to_owned()),
                Requirement::Between(at, least, _) if i64::from(least) > self.most(at) => Some(format!(
                    "it needs that {}, but the most there can be is {}",
                    phrases.requirement(need),
                    self.most(at)
                )),
                _ => None,
            }
        })
    }
}

fn hopeless_wins(sure: Limits<'_>, likely: Limits<'_>) -> Vec<Finding> {
    let wins = &sure.game.rules.victory.wins;
    let implies = |later: &Win, need: &Requirement| {
        later.needs.iter().any(|own| match (*own, *need) {
            (Requirement::Between(at, least, most), Requirement::Between(other, low, high)) => {
                at == other && least >= low && most <= high
            }
            (own, need) => own == need,
        })
    };
    let finding = |(at, win): (usize, &Win)| {
        let label = |win: &Win| grade_label(&sure.game.scenario, &win.grade());
        let comes_first =
            |(place, other): &(usize, &Win)| if other.at_end == win.at_end { *place < at } else { win.at_end };
        let shadow = wins
            .iter()
            .enumerate()
            .filter(comes_first)
            .find(|(_, other)| other.needs.iter().all(|need| implies(win, need)));
        let shadow =
            shadow.map(|(_, other)| format!("whenever it holds, so does `{}`, which is tested first", label(other)));
        let mend = "change its tests, or take it out";
        match (sure.obstacle(win).or(shadow), likely.obstacle(win)) {
            (Some(why), _) => {
                Some(Finding::error("win-impossible", format!("the win `{}` cannot happen: {why}; {mend}", label(win))))
            }
            (_, Some(why)) => Some(Finding::warning(
                "win-unreachable",
                format!("the win `{}` is out of reach: {why}; {mend}", label(win)),
            )),
            _ => None,
        }
    };
    wins.iter().enumerate().filter_map(finding).collect()
}
