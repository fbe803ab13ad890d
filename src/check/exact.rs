//! What arithmetic alone can say about a victory table.

use super::wording::grade_label;
use super::{Bounds, Finding};
use crate::base::signed;
use crate::model::Scenario;
use crate::play::Grade;

impl Bounds {
    /// Whether arithmetic leaves any margin that gives `grade`.
    pub(crate) fn admit(self, grade: &Grade) -> bool {
        let (from, to) = grade.margins().into_inner();
        from.max(self.min) <= to.min(self.max)
    }
}

/// A finding for each of `grades` that lies outside the bounds.
pub fn unreachable_grades(scenario: &Scenario, grades: &[Grade], bounds: Bounds) -> Vec<Finding> {
    let line = scenario.victory.as_ref().and_then(|victory| victory.line);
    let finding = |grade: &Grade| {
        let (needs, side, limit, key) = match (grade.from, grade.to) {
            (Some(from), _) if from > bounds.max => (format!("{} or more", signed(from)), "above", bounds.max, "from"),
            (_, to) => (format!("{} or less", signed(to.unwrap_or(0))), "below", bounds.min, "to"),
        };
        let mend = match line {
            Some(line) if !(bounds.min < line && line < bounds.max) => {
                format!("put `victory.line` between {} and {}", bounds.min, bounds.max)
            }
            Some(line) => format!("set `victory.grades.{}` to {} or less", grade.name.as_str(), limit.abs_diff(line)),
            None if scenario.victory.is_some() => format!("bring its `{key}` to {limit} or nearer, or drop the band"),
            None => "lower what a win takes".to_owned(),
        };
        let (label, limit) = (grade_label(scenario, grade), signed(limit));
        let message = format!(
            "`{label}` needs a margin of {needs}, but no game can end {side} {limit}; {mend}, or put more points in play"
        );
        Finding::error("grade-unreachable", message)
    };
    grades.iter().filter(|grade| !bounds.admit(grade)).map(finding).collect()
}

/// A finding for each run of possible margins with no result, or with two. Where nothing bounds
/// the margin, only those between the table's own ends count as possible.
pub fn gaps_and_overlaps(scenario: &Scenario, bands: &[Grade], bounds: Option<Bounds>) -> Vec<Finding> {
    let ends = |band: &Grade| (i64::from(*band.margins().start()), i64::from(*band.margins().end()));
    let mut sorted: Vec<&Grade> = bands.iter().collect();
    sorted.sort_by_key(|band| ends(band));
    let (Some(first), Some(highest)) = (sorted.first(), bands.iter().map(|band| ends(band).1).max()) else {
        return Vec::new();
    };
    let (min, max) = bounds.map_or((ends(first).0, highest), |bounds| (bounds.min.into(), bounds.max.into()));
    let label = |band: &Grade| format!("`{}`", grade_label(scenario, band));
    let mut findings = Vec::new();
    // The band that reaches furthest so far.
    let mut reach: Option<&Grade> = None;
    for next in sorted.iter().copied().map(Some).chain([None]) {
        let covered = reach.map_or(min - 1, |band| ends(band).1);
        let (from, to) = next.map_or((max + 1, max + 1), ends);
        let gap = ((covered + 1).max(min), (from - 1).min(max));
        if gap.0 <= gap.1 {
            let mend = match (reach, next) {
                (Some(below), Some(_)) => format!("set `to = {}` on {}, or add a band", from - 1, label(below)),
                (Some(below), None) => format!("leave out `to` on {}, or add a band", label(below)),
                (None, _) => format!("leave out `from` on {}, or add a band", label(first)),
            };
            findings.push(Finding::error("band-gap", format!("{} has no result; {mend}", margins(gap))));
        }
        let shared = (from.max(min), covered.min(to).min(max));
        if let (Some(below), Some(above), true) = (reach, next, shared.0 <= shared.1) {
            let mend = match above.from {
                Some(from) if ends(below).0 < i64::from(from) => format!("set `to = {}` on {}", from - 1, label(below)),
                _ => format!("set `from = {}` on {}", covered + 1, label(above)),
            };
            let both = format!("{} and {}", label(below), label(above));
            findings.push(Finding::error("band-overlap", format!("{} gives both {both}; {mend}", margins(shared))));
        }
        if reach.is_none() || to > covered {
            reach = next;
        }
    }
    findings
}

fn margins((from, to): (i64, i64)) -> String {
    match (from as i32, to as i32) {
        (i32::MIN, i32::MAX) => "every margin".to_owned(),
        (i32::MIN, to) => format!("a margin of {} or less", signed(to)),
        (from, i32::MAX) => format!("a margin of {} or more", signed(from)),
        (from, to) if from == to => format!("a margin of {}", signed(from)),
        (from, to) => format!("a margin from {} to {}", signed(from), signed(to)),
    }
}
