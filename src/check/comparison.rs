//! A changed scenario against its baseline.

use super::simulation::{Gain, Simulation, WinCount, paired};
use super::{Bounds, CheckOptions, Forecast, Subject, band_grades};
use crate::model::Scenario;

/// A scenario to compare with.
pub struct Baseline<'a> {
    /// Its facts.
    pub scenario: &'a Scenario,
    /// Its rules.
    pub subject: Subject<'a>,
}

/// One figure before and after a change.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Difference {
    /// Its name in claims, such as `win_rate.red`.
    pub name: String,
    /// In the baseline.
    pub baseline: f64,
    /// After the change.
    pub changed: f64,
    /// The lower end of the difference's interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Whether chance alone would seldom give so large a difference.
    pub real: bool,
    /// Whose share of wins it is; `None` for the mean margin.
    #[serde(skip)]
    pub side: Option<usize>,
}

/// What a change does.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Comparison {
    /// The baseline's short name.
    pub baseline: String,
    /// The baseline's bounds.
    pub margin: Option<Bounds>,
    /// The pairs of games played; 0 where the figures are exact, or there are none.
    pub games: u64,
    /// Each side's wins, then the mean margin.
    pub differences: Vec<Difference>,
}

impl Comparison {
    /// Compares on the same dice if both versions can be played, and exactly if both have a forecast.
    pub fn new(
        baseline: &Baseline<'_>,
        scenario: &Scenario,
        subject: &Subject<'_>,
        played: Option<&Simulation>,
        options: &CheckOptions,
    ) -> Self {
        // With no sampled `gain`, the figures are exact.
        let difference = |side: Option<usize>, baseline: f64, changed: f64, gain: Option<Gain>| {
            let (change, reach) =
                (changed - baseline, gain.and_then(|gain| gain.own_plans.half_width()).unwrap_or(0.0));
            let name = side.map_or("mean_margin".to_owned(), |side| format!("win_rate.{}", scenario.sides[side].id));
            let real = gain.map_or(change.abs() > 1e-12, |gain| gain.is_real());
            Difference { name, baseline, changed, low: change - reach, high: change + reach, real, side }
        };
        let (mut games, mut differences) = (0, Vec::new());
        if let (Some(before), Some(after), Some(played)) = (baseline.subject.game, subject.game, played) {
            let (pairs, score) = (paired(before, after, played, options), played.tally.score);
            for (side, gain) in [Some(0), Some(1), None].into_iter().zip(pairs.gains) {
                let figure = |score: WinCount| side.map_or(score.margins.mean(), |side| score.win_rate(side).value);
                differences.push(difference(side, figure(pairs.baseline), figure(score), Some(gain)));
            }
            games = score.games;
        } else if let (Some(before), Some(after)) = (baseline.subject.forecast, subject.forecast) {
            let wins = |forecast: &Forecast, scenario, side| forecast.win_rate(&band_grades(scenario), Some(side));
            for side in 0..scenario.sides.len() {
                let (before, after) = (wins(before, baseline.scenario, side), wins(after, scenario, side));
                differences.push(difference(Some(side), before, after, None));
            }
            differences.push(difference(None, before.mean(), after.mean(), None));
        }
        Self {
            baseline: baseline.scenario.sources.name().to_owned(),
            margin: baseline.subject.bounds,
            games,
            differences,
        }
    }
}
