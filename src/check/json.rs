//! A report as JSON. Its keys are a promise: add to them, and change none.

use serde_json::{Value, json};

use super::report::ScenarioIds;
use super::simulation::{Evidence, Matrix, Simulation, Standing};
use super::stats::Sample;
use super::wording::bot_name;
use super::{Forecast, Report};
use crate::parts::Table;
use crate::play::Grade;

impl serde::Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl Report {
    fn to_json(&self) -> Value {
        let mut whole = json!({
            "ok": self.ok(),
            "margin": self.bounds,
            "findings": self.findings,
            "claims": self.claims,
            "simulation": self.played.as_ref().map(|played| simulation(self, played)),
        });
        let optional = [
            ("forecast", self.forecast.as_ref().map(|it| forecast(&self.ids, it, &self.grades))),
            ("comparison", self.comparison.as_ref().map(|comparison| json!(comparison))),
            ("people", self.people.as_ref().map(|people| people.to_json(&self.ids.sides, &self.grades))),
            ("tables", (!self.tables.is_empty()).then(|| self.tables.iter().map(table).collect())),
        ];
        optional.into_iter().filter_map(|(key, value)| Some((key, value?))).for_each(|(key, value)| whole[key] = value);
        self.details.iter().for_each(|(key, value)| whole[key] = value.clone());
        whole
    }
}

fn by_side<T: Into<Value>>(ids: &ScenarioIds, value: impl Fn(usize) -> T) -> Value {
    ids.sides.iter().take(2).enumerate().map(|(index, id)| (id.clone(), value(index))).collect()
}

/// The keys of `grade`, and then those of `more`.
fn outcome(ids: &ScenarioIds, grade: &Grade, more: Value) -> Value {
    let winner = grade.winner.map(|side| &ids.sides[side.index()]);
    let mut outcome = json!({ "winner": winner, "grade": grade.name.as_str(), "from": grade.from, "to": grade.to });
    more.as_object().into_iter().flatten().for_each(|(key, value)| outcome[key] = value.clone());
    outcome
}

fn simulation(report: &Report, played: &Simulation) -> Value {
    let ids = &report.ids;
    let (tally, facts, score) = (&played.tally, &played.facts, played.tally.score);
    let outcomes = facts.grades.iter().zip(&played.evidence).enumerate().map(|(index, (grade, evidence))| {
        let (status, bots) = match evidence {
            Evidence::Impossible => ("impossible", None),
            Evidence::Witnessed(spec) => ("witnessed", Some(spec.players.each_ref().map(bot_name))),
            Evidence::NotSeen => ("not-seen", None),
        };
        let (games, share) = (tally.games_in(Some(index)), played.share(index));
        let more = json!({
            "games": games, "low": share.low, "high": share.high, "status": status,
            "witness": report.witness_files.get(&index), "witness_bots": bots,
        });
        outcome(ids, grade, more)
    });
    let defections = ids.defections.iter().enumerate().map(|(index, (id, rolls))| {
        let turns = || rolls.from_turn..=ids.turns;
        let seen: Value = turns().filter_map(|turn| Some((turn.to_string(), tally.gone_by(index, turn)?))).collect();
        let exact: Value = turns().map(|turn| (turn.to_string(), rolls.by_turn(turn))).collect();
        json!({ "id": id, "by_turn": seen, "exact": exact })
    });
    let objectives = ids.objectives.iter().enumerate().map(|(index, (id, holder))| {
        let changed = tally.contest(index).games as f64 / score.games as f64;
        let held = by_side(ids, |side| tally.held_at_end(index, *holder, side));
        json!({ "id": id, "changes_hands": changed, "held_at_end": held })
    });
    let mut margins = std::collections::BTreeMap::<i32, u64>::new();
    tally.results.iter().for_each(|(&(margin, _), games)| *margins.entry(margin).or_default() += games);
    let units = &ids.units;
    json!({
        "games": score.games,
        "seed": played.seed,
        "actions": tally.actions,
        "win_rate": by_side(ids, |side| score.win_rate(side).value),
        "outcomes": outcomes.collect::<Value>(),
        "defections": defections.collect::<Value>(),
        "bots": played.lineup.bots.map(|bot| bot.name()),
        "all_games": played.seen.games,
        "draw_rate": score.draw_rate().value,
        "no_result": tally.games_in(None),
        "mean_margin": score.margins.mean(),
        "mean_turns": tally.mean_turns(),
        "margins": margins.iter().map(|(margin, &games)| (margin.to_string(), games)).collect::<Value>(),
        "measures": facts.measures.iter().enumerate().map(|(index, it)| (it.id.clone(), tally.measure(index))).collect::<Value>(),
        "objectives": objectives.collect::<Value>(),
        "bystanders": tally.bystanders(units.len()).into_iter().map(|unit| units[unit].as_str()).collect::<Value>(),
        "passive": {
            "margin": played.standstill.margins.mean(),
            "win_rate": played.idling(0).map(|_| by_side(ids, |side| played.idling(side).map(|it| it.worst.value))),
        },
        "plans": played.lineup.matrix.as_ref().map(|matrix| plans(report, played, matrix)),
        "search": search(ids, played),
        "matters": matters(ids, played),
        "cut_for_size": played.is_cut,
    })
}

fn search(ids: &ScenarioIds, played: &Simulation) -> Value {
    let search = played.lineup.search.as_ref();
    let of_gains = |figure: fn(Sample) -> f64| search.map(|search| by_side(ids, |side| figure(search.gains[side])));
    let confirmation = played
        .confirmation
        .map(|score| json!({ "games": score.games, "win_rate": by_side(ids, |side| score.win_rate(side).value) }));
    json!({
        "effort": played.effort.name(),
        "games": search.map_or(0, |search| search.games),
        "gain": of_gains(Sample::mean),
        "low": of_gains(|gain| gain.share_interval().0),
        "high": of_gains(|gain| gain.share_interval().1),
        "steady": search.map(|_| !played.is_unsteady()),
        "confirmation": confirmation,
    })
}

fn matters(ids: &ScenarioIds, played: &Simulation) -> Value {
    let rows = played.effects.iter().map(|effect| {
        let (wins, (low, high)) = (effect.changes.wins[0], effect.changes.wins[0].share_interval());
        json!({
            "rule": effect.id, "name": effect.name, "side": ids.sides[0],
            "difference": wins.mean(), "low": low, "high": high, "margin": effect.changes.margin.mean(),
        })
    });
    rows.collect()
}

fn plans(report: &Report, played: &Simulation, matrix: &Matrix) -> Value {
    let (ids, plans) = (&report.ids, &played.facts.plans);
    let standing = |side: usize, standing: Standing| {
        let plan = &plans[side][standing.plan];
        json!({
            "id": plan.id,
            "name": plan.name,
            "authored": plan.authored,
            "found": plan.found,
            "record": report.plan_files.get(&(side, plan.id.clone())),
            "weight": standing.weight,
            "win_rate": standing.win_rate.value,
            "low": standing.win_rate.low,
            "high": standing.win_rate.high,
            "mean_margin": standing.mean_margin,
            "best_reply": plans[1 - side][standing.best_reply].id,
            "worst": standing.worst.value,
        })
    };
    let pairings = (0..matrix.plans(0)).flat_map(|row| (0..matrix.plans(1)).map(move |column| [row, column]));
    let versus = pairings.map(|pair| {
        let cell = matrix.cell(0, pair[0], pair[1]);
        json!({
            "plans": by_side(ids, |side| plans[side][pair[side]].id.as_str()),
            "games": cell.games,
            "win_rate": by_side(ids, |side| cell.win_rate(side).value),
            "mean_margin": cell.margins.mean(),
        })
    });
    let decisions = played.decisions().into_iter().map(|decision| {
        let answers: Value = decision.answers.iter().map(|&answer| standing(decision.side, answer)).collect();
        let side = &ids.sides[decision.side];
        json!({ "question": decision.question, "side": side, "clear": decision.is_clear(), "leaders": decision.leaders(), "answers": answers })
    });
    let of_side =
        |side| (0..matrix.plans(side)).map(|plan| standing(side, matrix.standing(side, plan))).collect::<Value>();
    json!({
        "sides": by_side(ids, of_side),
        "versus": versus.collect::<Value>(),
        "decisions": decisions.collect::<Value>(),
    })
}

fn forecast(ids: &ScenarioIds, forecast: &Forecast, grades: &[Grade]) -> Value {
    let outcomes = grades.iter().map(|grade| outcome(ids, grade, json!({ "chance": forecast.chance_of(grade) })));
    json!({
        "win_rate": by_side(ids, |side| forecast.win_rate(grades, Some(side))),
        "mean_margin": forecast.mean(),
        "outcomes": outcomes.collect::<Value>(),
    })
}

fn table(table: &Table) -> Value {
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| cell.text.plain()).collect::<Value>());
    json!({
        "title": table.title,
        "columns": table.columns.iter().map(|column| column.title.plain()).collect::<Value>(),
        "rows": rows.collect::<Value>(),
    })
}
