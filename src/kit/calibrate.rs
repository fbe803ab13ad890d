//! Proposing a victory table, trying it on fresh dice, and writing it into the scenario.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::Project;
use super::rewrite::{inline_grades, rewrite};
use crate::base::Diagnostics;
use crate::check::{CheckOptions, Proposal, RARE, Spread, calibrated_parts, propose};
use crate::play::Grade;

/// A proposed `line` and `grades`. It serialises as `hexpress calibrate --json` prints it.
#[derive(Clone, Debug)]
pub struct Calibration {
    proposal: Proposal,
    /// The share of games in each grade of the table as it stands.
    pub(crate) before: Vec<(Grade, f64)>,
    /// The same under the proposal, on fresh dice; empty where the table is written as bands.
    pub(crate) after: Vec<(Grade, f64)>,
    sides: Vec<String>,
}

impl Calibration {
    /// The margin that grades are measured from.
    pub fn line(&self) -> i32 {
        self.proposal.line
    }

    /// Each grade's name and its distance beyond the line, nearest first.
    pub fn grades(&self) -> &[(String, i32)] {
        &self.proposal.grades
    }

    /// The highest grade and its share of games under the proposal, if that is far from rare.
    pub(crate) fn common_top(&self) -> Option<(&str, f64)> {
        let [_, .., (top, _)] = self.grades() else { return None };
        let share: f64 =
            self.after.iter().filter(|(grade, _)| grade.name.as_str() == top).map(|(_, share)| share).sum();
        (share > 1.5 * RARE).then_some((top, share))
    }

    /// The two keys as they are written under `[victory]`.
    pub(crate) fn to_toml(&self) -> String {
        format!("line = {}\ngrades = {}", self.line(), inline_grades(&self.proposal))
    }
}

impl serde::Serialize for Calibration {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let outcome = |(grade, share): &(Grade, f64)| {
            let winner = grade.winner.map(|side| &self.sides[side.index()]);
            json!({ "winner": winner, "grade": grade.name.as_str(), "from": grade.from, "to": grade.to, "share": share })
        };
        let [before, after] = [&self.before, &self.after].map(|shares| shares.iter().map(outcome).collect::<Value>());
        let grades: Value = self.grades().iter().cloned().collect();
        json!({ "line": self.line(), "grades": grades, "before": before, "after": after }).serialize(serializer)
    }
}

impl Project {
    /// Proposes a line that splits games evenly, and grades that each come up.
    ///
    /// Bots play to the line, so a proposal is tried on fresh dice and mended if it proves uneven.
    pub fn calibrate(&self, options: &CheckOptions) -> Result<Calibration, Diagnostics> {
        const TRIALS: u64 = 3;
        /// The most that one side's share of games may exceed the other's without another trial.
        const EVEN: f64 = 0.1;
        let subject = self.subject();
        let (victory, bounds) = calibrated_parts(&self.scenario, &subject)?;
        let mut spread = Spread::measure(&self.scenario, &subject, options)?;
        let before = spread.shares(&self.scenario, &subject);
        let sides = self.scenario.sides.iter().map(|side| side.id.clone()).collect();
        let mut best = Calibration { proposal: propose(victory, bounds, &spread)?, before, after: Vec::new(), sides };
        let mut least_lead = f64::INFINITY;
        for trial in (1..=TRIALS).filter(|_| victory.line.is_some()) {
            let proposal = propose(victory, bounds, &spread)?;
            let changed = self.with_changes([self.options.set.clone(), settings(&proposal)].concat())?;
            let fresh = CheckOptions { seed: options.seed.wrapping_add(trial), ..options.clone() };
            spread = Spread::measure(&changed.scenario, &changed.subject(), &fresh)?;
            let after = spread.shares(&changed.scenario, &changed.subject());
            let toward = |grade: &Grade| grade.winner.map_or(0.0, |side| if side == victory.side { 1.0 } else { -1.0 });
            let lead = after.iter().map(|(grade, share)| toward(grade) * share).sum::<f64>().abs();
            if lead < least_lead {
                (least_lead, best.proposal, best.after) = (lead, proposal, after);
            }
            if lead <= EVEN {
                break;
            }
        }
        Ok(best)
    }

    /// Writes a proposal into the scenario's own file, keeping its comments and layout. The file
    /// is replaced in one step, and only once the new text is seen to load. Returns its path.
    ///
    /// A project loaded with `set` changes is refused, since the proposal is for another game than the file holds.
    #[cfg(feature = "cli")]
    pub fn apply_calibration(&self, calibration: &Calibration) -> Result<PathBuf, Diagnostics> {
        let by_hand = "copy the proposal into `[victory]`";
        self.change_own_file(by_hand, |text| rewrite(text, self.scenario_id(), &calibration.proposal))
    }
}

/// A proposal as `--set` would give it.
fn settings(proposal: &Proposal) -> Vec<String> {
    vec![format!("victory.line={}", proposal.line), format!("victory.grades={}", inline_grades(proposal))]
}
