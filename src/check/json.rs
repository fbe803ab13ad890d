//! A report as JSON. Its keys are a promise: add to them, and change none.

use serde_json::{Map, Value, json};

use super::simulation::{Evidence, Matrix, Simulation, Standing};
use super::{Forecast, Report};
use crate::model::Scenario;
use crate::parts::Table;
use crate::play::{Grade, Player};

/// The keys that follow `claims`.
pub fn details(scenario: &Scenario, report: &Report) -> Map<String, Value> {
    let mut details = Map::new();
    details.insert("simulation".to_owned(), report.played.as_ref().map(|played| simulation(scenario, played)).into());
    let optional = [
        ("forecast", report.forecast.as_ref().map(|it| forecast(scenario, it, &report.grades))),
        ("comparison", report.comparison.as_ref().map(|comparison| json!(comparison))),
        ("tables", (!report.tables.is_empty()).then(|| report.tables.iter().map(table).collect())),
    ];
    details.extend(optional.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    details
}

fn by_side<T: Into<Value>>(scenario: &Scenario, value: impl Fn(usize) -> T) -> Value {
    scenario.sides.iter().take(2).enumerate().map(|(index, side)| (side.id.clone(), value(index))).collect()
}

/// The keys of `grade`, and then those of `more`.
fn outcome(scenario: &Scenario, grade: &Grade, more: Value) -> Value {
    let winner = grade.winner.map(|side| scenario.side(side).id.as_str());
    let mut outcome = json!({ "winner": winner, "grade": grade.name, "from": grade.from, "to": grade.to });
    more.as_object().into_iter().flatten().for_each(|(key, value)| outcome[key] = value.clone());
    outcome
}

/// A bot as JSON and recorded games name it.
pub fn bot_name(player: Player) -> String {
    format!("{}{}", if player.yielding { "yielding " } else { "" }, player.skill.name())
}

fn simulation(scenario: &Scenario, played: &Simulation) -> Value {
    let (tally, facts, score) = (&played.tally, &played.facts, played.tally.score);
    let outcomes = facts.grades.iter().zip(&played.evidence).enumerate().map(|(index, (grade, evidence))| {
        let (status, bots) = match evidence {
            Evidence::Impossible => ("impossible", None),
            Evidence::Witnessed(fixture) => ("witnessed", Some(fixture.players.map(bot_name))),
            Evidence::NotSeen => ("not-seen", None),
        };
        let (games, share) = (tally.games_in(Some(index)), played.share(index));
        let more = json!({
            "games": games, "low": share.low, "high": share.high, "status": status, "witness": null, "witness_bots": bots,
        });
        outcome(scenario, grade, more)
    });
    let defections = scenario.schedule.defections.iter().enumerate().map(|(index, group)| {
        let turns = || group.rolls.from_turn..=scenario.schedule.turns;
        let seen: Value = turns().filter_map(|turn| Some((turn.to_string(), tally.gone_by(index, turn)?))).collect();
        let exact: Value = turns().map(|turn| (turn.to_string(), group.rolls.by_turn(turn))).collect();
        json!({ "id": group.id, "by_turn": seen, "exact": exact })
    });
    let objectives = scenario.objectives.iter().enumerate().map(|(index, objective)| {
        let changed = tally.contest(index).games as f64 / score.games as f64;
        let held = by_side(scenario, |side| tally.held_at_end(index, objective.holder, side));
        json!({ "id": objective.id, "changes_hands": changed, "held_at_end": held })
    });
    let mut margins = std::collections::BTreeMap::<i32, u64>::new();
    tally.results.iter().for_each(|(&(margin, _), games)| *margins.entry(margin).or_default() += games);
    let units = &scenario.roster.units;
    json!({
        "games": score.games,
        "seed": played.seed,
        "actions": tally.actions,
        "win_rate": by_side(scenario, |side| score.win_rate(side).value),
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
        "bystanders": tally.bystanders(units.len()).into_iter().map(|unit| units[unit].id.as_str()).collect::<Value>(),
        "passive": {
            "margin": played.standstill.margins.mean(),
            "win_rate": played.idling.map(|idling| by_side(scenario, |side| idling[side].score.win_rate(side).value)),
        },
        "plans": played.lineup.matrix.as_ref().map(|matrix| plans(scenario, played, matrix)),
    })
}

fn plans(scenario: &Scenario, played: &Simulation, matrix: &Matrix) -> Value {
    let plans = &played.facts.plans;
    let standing = |side: usize, standing: Standing| {
        let plan = &plans[side][standing.plan];
        json!({
            "id": plan.id,
            "name": plan.name,
            "authored": plan.authored,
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
            "plans": by_side(scenario, |side| plans[side][pair[side]].id.as_str()),
            "games": cell.games,
            "win_rate": by_side(scenario, |side| cell.win_rate(side).value),
            "mean_margin": cell.margins.mean(),
        })
    });
    let decisions = played.decisions().into_iter().map(|decision| {
        let answers: Value = decision.answers.iter().map(|&answer| standing(decision.side, answer)).collect();
        let side = &scenario.sides[decision.side].id;
        json!({ "question": decision.question, "side": side, "clear": decision.is_clear(), "answers": answers })
    });
    let of_side =
        |side| (0..matrix.plans(side)).map(|plan| standing(side, matrix.standing(side, plan))).collect::<Value>();
    json!({
        "sides": by_side(scenario, of_side),
        "versus": versus.collect::<Value>(),
        "decisions": decisions.collect::<Value>(),
    })
}

fn forecast(scenario: &Scenario, forecast: &Forecast, grades: &[Grade]) -> Value {
    let outcomes = grades.iter().map(|grade| outcome(scenario, grade, json!({ "chance": forecast.chance_of(grade) })));
    json!({
        "win_rate": by_side(scenario, |side| forecast.win_rate(grades, Some(side))),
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
