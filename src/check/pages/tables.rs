//! The tables of a report.

use std::sync::Arc;

use super::Pages;
use crate::base::{Color, signed};
use crate::check::comparison::Comparison;
use crate::check::report::printed_order;
use crate::check::simulation::{Evidence, Matrix, Simulation};
use crate::check::stats::Share;
use crate::check::wording::{bots, grade_title, grouped, percent, percent_exact, signed_mean, whole_percent as whole};
use crate::parts::{Align, Cell, Column, Table, Text};
use crate::play::{Measure, Plan};

/// Marks the plans that are too close to call.
const CLOSE: char = '†';

fn cells<const N: usize>(texts: [String; N]) -> Vec<Cell> {
    texts.map(Cell::from).into()
}

impl Pages<'_> {
    /// A table whose first column names its rows, and whose others hold figures.
    fn table(title: String, heads: Vec<String>, rows: Vec<Vec<Cell>>, notes: Vec<String>) -> Table {
        let column = |(index, head)| Column::new(head, if index == 0 { Align::Left } else { Align::Right });
        let columns = heads.into_iter().enumerate().map(column).collect();
        Table { title: Some(title), columns, rows, notes: notes.into_iter().map(Text::from).collect() }
    }

    fn heads<const N: usize>(self, keys: [&str; N]) -> Vec<String> {
        keys.map(|key| self.say(key)).into()
    }

    fn interval(share: Share) -> String {
        format!("{:.1}–{:.1}", share.low * 100.0, share.high * 100.0)
    }

    /// How often each result comes up, with a note on each that the reported games did not reach.
    pub(super) fn grades(self) -> Table {
        let Self { scenario, report, for_players } = self;
        let (mut rows, mut notes, mut rare, mut unseen) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for index in printed_order(&report.grades) {
            let (grade, title) = (&report.grades[index], grade_title(scenario, &report.grades[index]));
            let mut row =
                vec![Cell { tint: grade.winner.map(|side| scenario.side(side).color), ..title.clone().into() }];
            row.extend(report.forecast.iter().map(|forecast| percent(forecast.chance_of(grade)).into()));
            if let Some(played) = &report.played {
                let (share, result) = (played.share(index), ("result", title));
                row.push(percent(share.value).into());
                row.extend((!for_players).then(|| Self::interval(share).into()));
                notes.extend(match &played.evidence[index] {
                    Evidence::Witnessed(_) if share.value > 0.0 => None,
                    Evidence::Witnessed(_) if for_players => {
                        rare.push(result.1);
                        None
                    }
                    Evidence::Witnessed(game) => {
                        Some(self.fill("hunted", [result, ("bots", bots(&scenario.words, &game.players))]))
                    }
                    Evidence::Impossible => Some(self.fill("impossible", [result])),
                    // Players are not told of the search's games, so their number would puzzle them.
                    Evidence::NotSeen if for_players => {
                        unseen.push(result.1);
                        None
                    }
                    Evidence::NotSeen => Some(self.fill("not_seen", [result, ("games", grouped(played.seen.games))])),
                });
            }
            rows.push(row);
        }
        notes.extend((!rare.is_empty()).then(|| self.fill("rare", [("results", rare.join("; "))])));
        notes.extend((!unseen.is_empty()).then(|| self.fill("unseen", [("results", unseen.join("; "))])));
        if report.played.is_some() {
            let mut heads = self.heads(["result", "share"]);
            heads.extend((!for_players).then(|| self.say("interval")));
            Self::table(self.say("simulated_title"), heads, rows, notes)
        } else {
            Self::table(self.say("foreseen_title"), self.heads(["result", "chance"]), rows, notes)
        }
    }

    pub(super) fn decisions(self, played: &Simulation) -> Option<Table> {
        let mut rows = Vec::new();
        for decision in played.decisions() {
            let question = [("side", self.side_name(decision.side)), ("question", decision.question.clone())];
            rows.push(cells([self.fill("question", question)]));
            for (place, answer) in decision.answers.iter().enumerate() {
                let name = played.facts.plans[decision.side][answer.plan].name.as_str();
                let name = match decision.leaders() {
                    1 if place == 0 => Text::bold(name),
                    leaders if place < leaders => format!("{name}{CLOSE}").into(),
                    _ => name.into(),
                };
                rows.push(vec![name.into(), whole(answer.win_rate.value).into(), whole(answer.worst.value).into()]);
            }
        }
        let (heads, notes) = (self.heads(["plan", "plan_wins", "worst"]), self.heads(["decisions_note"]));
        let clear = played.decisions().iter().any(|decision| decision.is_clear());
        let close = played.decisions().iter().any(|decision| !decision.is_clear());
        let marks =
            [clear.then(|| self.say("leader_note")), close.then(|| format!("{CLOSE} {}", self.say("close_note")))];
        let notes = notes.into_iter().chain(marks.into_iter().flatten()).collect();
        (!rows.is_empty()).then(|| Self::table(self.say("decisions"), heads, rows, notes))
    }

    pub(super) fn standings(self, played: &Simulation, matrix: &Matrix, side: usize) -> Table {
        let row = |(index, plan): (usize, &Arc<Plan>)| {
            let standing = matrix.standing(side, index);
            let weight = if standing.weight > 0.005 { whole(standing.weight) } else { "–".to_owned() };
            let name = format!("{}. {}", plan_mark(side, index), plan.name);
            cells([
                name,
                weight,
                whole(standing.win_rate.value),
                whole(standing.worst.value),
                signed_mean(standing.mean_margin),
            ])
        };
        let rows = played.facts.plans[side].iter().enumerate().map(row).collect();
        let idle = played.idling(side).map(|idling| self.fill("idling", [("share", whole(idling.worst.value))]));
        let title = self.fill("side_plans", [("side", self.side_name(side))]);
        Self::table(
            title,
            self.heads(["plan", "weight", "plan_wins", "worst", "margin"]),
            rows,
            idle.into_iter().collect(),
        )
    }

    pub(super) fn plan_against_plan(self, played: &Simulation, matrix: &Matrix) -> Table {
        let marks = (0..matrix.plans(1)).map(|column| plan_mark(1, column));
        let row = |(row, plan): (usize, &Arc<Plan>)| {
            let cell = |column| {
                let score = matrix.cell(0, row, column);
                let ahead: Option<Color> =
                    (0..2).find(|&side| score.lead(side) > 0.1).map(|side| self.scenario.sides[side].color);
                let text = format!("{:.0}:{:.0}", score.win_rate(0).value * 100.0, score.win_rate(1).value * 100.0);
                let mixed = matrix.weight(0, row) > 0.0 && matrix.weight(1, column) > 0.0;
                Cell { tint: ahead, ..(if mixed { Text::bold(text) } else { text.into() }).into() }
            };
            // A found plan's name is long, and stands in the table above.
            let name = if plan.found { &plan.id } else { &plan.name };
            [format!("{}. {name}", plan_mark(0, row)).into()]
                .into_iter()
                .chain((0..matrix.plans(1)).map(cell))
                .collect()
        };
        let games = (0..matrix.plans(0))
            .flat_map(|row| (0..matrix.plans(1)).map(move |column| matrix.cell(0, row, column).games));
        let names =
            [("first", self.side_name(0)), ("second", self.side_name(1)), ("games", grouped(games.min().unwrap_or(0)))];
        let rows = played.facts.plans[0].iter().enumerate().map(row).collect();
        let heads = [self.side_name(0)].into_iter().chain(marks).collect();
        Self::table(self.say("versus"), heads, rows, vec![self.fill("versus_note", names)])
    }

    pub(super) fn matters(self, played: &Simulation) -> Option<Table> {
        let rows = played.effects.iter().map(|effect| {
            let (wins, (low, high)) = (effect.changes.wins[0], effect.changes.wins[0].share_interval());
            let [change, low, high] = [wins.mean(), low, high].map(|share| signed((100.0 * share).round() as i32));
            let range = self.fill("range", [("low", low), ("high", high)]);
            cells([effect.name.clone(), change, range, signed_mean(effect.changes.margin.mean())])
        });
        let (heads, note) =
            (self.heads(["switched_off", "plan_wins", "interval", "margin"]), [("side", self.side_name(0))]);
        (!played.effects.is_empty())
            .then(|| Self::table(self.say("matters"), heads, rows.collect(), vec![self.fill("matters_note", note)]))
    }

    pub(super) fn objectives(self, played: &Simulation) -> Option<Table> {
        let tally = &played.tally;
        let row = |(index, objective): (usize, &crate::model::Objective)| {
            let (contest, games) = (tally.contest(index), tally.score.games as f64);
            let [first, second] = [0, 1].map(|side| whole(tally.held_at_end(index, objective.holder, side)));
            let times = format!("{:.1}", contest.changes as f64 / games);
            cells([objective.name.clone(), whole(contest.games as f64 / games), times, first, second])
        };
        let rows: Vec<_> = self.scenario.objectives.iter().enumerate().map(row).collect();
        let heads =
            [self.heads(["objective", "changes_hands", "times"]), vec![self.side_name(0), self.side_name(1)]].concat();
        (!rows.is_empty()).then(|| Self::table(self.say("objectives"), heads, rows, self.heads(["objectives_note"])))
    }

    pub(super) fn defections(self, played: &Simulation) -> Option<Table> {
        let (schedule, mut rows) = (&self.scenario.schedule, Vec::new());
        for (index, group) in schedule.defections.iter().enumerate() {
            rows.push(cells([group.name.clone()]));
            for turn in group.rolls.from_turn..=schedule.turns {
                let (exact, seen) = (group.rolls.by_turn(turn), played.tally.gone_by(index, turn));
                rows.extend(seen.map(|seen| cells([turn.to_string(), percent_exact(exact), percent(seen)])));
                if exact >= 1.0 {
                    break;
                }
            }
        }
        (!rows.is_empty())
            .then(|| Self::table(self.say("gone_over"), self.heads(["turn", "exact", "seen"]), rows, Vec::new()))
    }

    pub(super) fn measures(self, played: &Simulation) -> Option<Table> {
        let measures = played.facts.measures.iter().enumerate().map(|(index, measure)| {
            let mean = played.tally.measure(index);
            cells([measure.name.clone(), if measure.share { percent(mean) } else { format!("{mean:.2}") }])
        });
        let counts_turns = played.facts.measures.iter().any(|measure| measure.id == Measure::LENGTH);
        let turns = (!counts_turns).then(|| cells([self.say("turns"), format!("{:.2}", played.tally.mean_turns())]));
        let rows = turns.into_iter().chain(measures);
        Some(Self::table(self.say("average"), self.heads(["figure", "mean"]), rows.collect(), Vec::new()))
    }

    pub(super) fn comparison(self, comparison: &Comparison) -> Option<Table> {
        let rows = comparison.differences.iter().map(|difference| {
            let figure = |value| if difference.side.is_some() { percent(value) } else { signed_mean(value) };
            let name = difference
                .side
                .map_or(self.say("margin"), |side| self.fill("side_wins", [("side", self.side_name(side))]));
            let real = self.say(if difference.real { "real" } else { "not_real" });
            cells([name, figure(difference.baseline), figure(difference.changed), real])
        });
        let title = self.fill("comparison", [("baseline", comparison.baseline.clone())]);
        let heads = self.heads(["figure", "before", "after", "difference"]);
        (!comparison.differences.is_empty()).then(|| Self::table(title, heads, rows.collect(), Vec::new()))
    }
}

/// The first side's plans are numbered, and the second's lettered.
fn plan_mark(side: usize, plan: usize) -> String {
    match (side, u8::try_from(plan)) {
        (1, Ok(letter @ 0..26)) => char::from(b'A' + letter).to_string(),
        _ => (plan + 1).to_string(),
    }
}
