//! The names that a check adds to a scenario's own, for claims, notes and templates.

use serde_json::{Value, json};

use super::simulation::{Simulation, WinCount};
use super::{Subject, band_grades, wording};
use crate::model::Scenario;
use crate::play::{Facts, Grade};
use crate::source::TemplateContext;

/// Every name, and which of them have no value for want of games.
pub struct Known {
    /// A figure that is not known is null.
    pub names: TemplateContext,
    /// The same, with a stand-in number for each figure that is not known.
    pub rehearsal: TemplateContext,
    /// The top-level names whose figures are not known.
    pub missing: Vec<&'static str>,
}

impl Known {
    /// The scenario's names, the system's, and those of play.
    pub fn new(scenario: &Scenario, subject: &Subject<'_>, facts: &Facts, played: Option<&Simulation>) -> Self {
        let mut names = scenario.names().with("simulated", played.is_some()).with("bands", bands(scenario));
        if let Some(bounds) = subject.bounds {
            names = names.with("min_margin", bounds.min).with("max_margin", bounds.max);
        }
        names.extend(&subject.names);
        let mut known = Self { rehearsal: names.clone(), names, missing: Vec::new() };
        let sides: Vec<&str> = scenario.sides.iter().take(2).map(|side| side.id.as_str()).collect();
        known.name_results(&sides, subject, &facts.grades, played);
        for (index, measure) in facts.measures.iter().enumerate() {
            let path: Vec<&str> = measure.id.split('.').collect();
            known.set("measure", &path, played.map(|played| played.tally.measure(index)));
        }
        if subject.game.is_some() {
            known.name_idling(&sides, played);
            known.name_plans(&sides, facts, played);
        }
        known
    }

    fn set(&mut self, name: &'static str, path: &[&str], figure: Option<f64>) {
        let nested = |value: Value| path.iter().rev().fold(value, |value, &key| json!({ key: value }));
        self.names.set(name, nested(figure.map_or(Value::Null, wording::figure)));
        self.rehearsal.set(name, nested(wording::figure(figure.unwrap_or(0.5))));
        if figure.is_none() && !self.missing.contains(&name) {
            self.missing.push(name);
        }
    }

    /// From the reported games, or else from the author's forecast.
    fn name_results(&mut self, sides: &[&str], subject: &Subject<'_>, grades: &[Grade], played: Option<&Simulation>) {
        let (score, forecast) = (played.map(|played| played.tally.score), subject.forecast);
        let foreseen = |side| forecast.map(|forecast| forecast.win_rate(grades, side));
        for (side, id) in sides.iter().enumerate() {
            self.set("win_rate", &[id], score.map(|score| score.win_rate(side).value).or(foreseen(Some(side))));
        }
        self.set("draw_rate", &[], score.map(|score| score.draw_rate().value).or(foreseen(None)));
        self.set("mean_margin", &[], score.map(|score| score.margins.mean()).or(forecast.map(|it| it.mean())));
        self.set("mean_turns", &[], played.map(|played| played.tally.mean_turns()));
        self.set("games", &[], score.map(|score| score.games as f64));
        for grade in grades {
            let alike = grades.iter().enumerate().filter(|(_, it)| it.winner == grade.winner && it.name == grade.name);
            let share =
                |(index, grade)| played.map(|it| it.share(index).value).or(forecast.map(|it| it.chance_of(grade)));
            let winner = grade.winner.and_then(|side| sides.get(side.index()).copied());
            let path: Vec<&str> = winner.into_iter().chain([grade.name.as_str()]).collect();
            self.set("grade_rate", &path, alike.map(share).sum());
        }
    }

    fn name_idling(&mut self, sides: &[&str], played: Option<&Simulation>) {
        let standstill = played.map(|played| played.standstill);
        self.set("passive", &["margin"], standstill.map(|score| score.margins.mean()));
        for (side, id) in sides.iter().enumerate() {
            self.set("passive", &["win_rate", id], standstill.map(|score| score.win_rate(side).value));
            let idling = played.and_then(|played| played.idling(side));
            self.set("passive_win_rate", &[id], idling.map(|idling| idling.worst.value));
        }
    }

    fn name_plans(&mut self, sides: &[&str], facts: &Facts, played: Option<&Simulation>) {
        let matrix = played.and_then(|played| played.lineup.matrix.as_ref());
        for (side, (id, plans)) in sides.iter().zip(&facts.plans).enumerate() {
            for (index, plan) in plans.iter().enumerate() {
                let standing = matrix.map(|matrix| matrix.standing(side, index));
                for (key, figure) in [
                    ("win_rate", standing.map(|it| it.win_rate.value)),
                    ("worst", standing.map(|it| it.worst.value)),
                    ("mean_margin", standing.map(|it| it.mean_margin)),
                    ("weight", standing.map(|it| it.weight)),
                ] {
                    self.set("plan", &[id, &plan.id, key], figure);
                }
            }
        }
        for (row, first) in facts.plans[0].iter().enumerate() {
            for (column, second) in facts.plans[1].iter().enumerate() {
                let cell: Option<&WinCount> = matrix.map(|matrix| matrix.cell(0, row, column));
                self.set("versus", &[&first.id, &second.id, "mean_margin"], cell.map(|cell| cell.margins.mean()));
                for (side, id) in sides.iter().enumerate() {
                    let wins = cell.map(|cell| cell.win_rate(side).value);
                    self.set("versus", &[&first.id, &second.id, "win_rate", id], wins);
                }
            }
        }
    }
}

/// The victory table from the lowest margin up, which `grade(margin)` looks in.
fn bands(scenario: &Scenario) -> Vec<Value> {
    let band = |(rank, band): (usize, Grade)| {
        let winner = band.winner.map(|side| scenario.side(side).id.as_str());
        json!({ "name": band.name.as_str(), "winner": winner, "rank": rank, "from": band.from, "to": band.to })
    };
    band_grades(scenario).into_iter().enumerate().map(band).collect()
}
