//! A line and grades that suit how games really end.
//!
//! The line goes where it splits the games evenly. The grades keep their names, and go where most
//! games reach the first and about one in fourteen the last.

use super::simulation::Simulation;
use super::{Bounds, CheckOptions, Subject};
use crate::base::{Diagnostic, limits};
use crate::model::{Scenario, VictoryScale};
use crate::play::Grade;

/// The share of games that should reach the lowest grade, and the highest.
const REACHED: (f64, f64) = (0.85, 0.07);
/// The highest grade is not rare if more games than this reach it.
pub const RARE: f64 = 0.15;

/// A victory table's `line` and `grades`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// The margin that grades are measured from.
    pub line: i32,
    /// Each grade's name and its distance beyond the line, nearest first.
    pub grades: Vec<(String, i32)>,
}

/// How games end, as shares that sum to 1.
pub struct Spread {
    /// Games that their margin decides, from the lowest up.
    margins: Vec<(i32, f64)>,
    /// Games that each side wins whatever the margin.
    sudden: [f64; 2],
}

impl Spread {
    /// From the reported games, or else from the author's forecast.
    pub fn measure(scenario: &Scenario, subject: &Subject<'_>, options: &CheckOptions) -> Result<Self, Diagnostic> {
        let (Some(game), true) = (subject.game, options.games > 0) else {
            let exact = subject.forecast.map(|it| Self { margins: it.margins().collect(), sudden: [0.0; 2] });
            return exact.ok_or_else(|| {
                let hint = match subject.game {
                    Some(_) => "let `--games` be more than 0",
                    None => "bots cannot play it, so give each objective a `chance` and each side its `losses`",
                };
                Diagnostic::usage(format!("there is no telling how games of {} end", scenario.title)).with_hint(hint)
            });
        };
        let (tally, grades) = (options.pool()?.run(|| Simulation::reported_games(game, options)), game.facts().grades);
        let mut spread = Self { margins: Vec::new(), sudden: [0.0; 2] };
        for (&(margin, grade), &games) in &tally.results {
            let share = games as f64 / tally.score.games as f64;
            match grade.map(|grade| &grades[grade]) {
                Some(Grade { winner: Some(side), from: None, to: None, .. }) => spread.sudden[side.index()] += share,
                _ => spread.margins.push((margin, share)),
            }
        }
        Ok(spread)
    }

    /// The share of games in each of the scenario's grades.
    pub fn shares(&self, scenario: &Scenario, subject: &Subject<'_>) -> Vec<(Grade, f64)> {
        let share = |grade: &Grade| match grade.winner {
            // Games that bots win in a band with no ends were counted as sudden; a forecast has none such.
            Some(side) if !grade.is_by_margin() && subject.game.is_some() => self.sudden[side.index()],
            _ => self.share(|margin| grade.margins().contains(&margin)),
        };
        let grades = subject.facts(scenario).grades;
        super::report::printed_order(&grades)
            .into_iter()
            .map(|index| (grades[index].clone(), share(&grades[index])))
            .collect()
    }

    fn share(&self, counts: impl Fn(i32) -> bool) -> f64 {
        self.margins.iter().filter(|&&(margin, _)| counts(margin)).fold(0.0, |sum, (_, share)| sum + share)
    }
}

/// The victory table and the bounds of a scenario that can be calibrated.
pub fn calibrated_parts<'a>(
    scenario: &'a Scenario,
    subject: &Subject<'_>,
) -> Result<(&'a VictoryScale, Bounds), Diagnostic> {
    scenario.victory.as_ref().zip(subject.bounds).ok_or_else(|| {
        Diagnostic::usage(format!("{} has no victory table to calibrate", scenario.title))
            .with_hint("a game decided by a margin has `[victory]` with a `line` and `grades`")
    })
}

/// A table that suits games which end as in `spread`.
pub fn propose(victory: &VictoryScale, bounds: Bounds, spread: &Spread) -> Result<Proposal, Diagnostic> {
    let names = grade_names(victory);
    let room = names.len() as i32;
    let (lowest, highest) = ((bounds.min + room).max(-limits::POINTS), (bounds.max - room).min(limits::POINTS));
    if spread.margins.is_empty() || lowest > highest {
        return Err(Diagnostic::usage("the margin decides too little for a line to be drawn")
            .with_hint("put more points in play, use fewer grades, or make sudden death harder"));
    }
    let head_start = spread.sudden[victory.side.index()] - spread.sudden[victory.side.enemy().index()];
    let line = even_line(spread, head_start).clamp(lowest, highest);

    let furthest = (bounds.max - line).min(line - bounds.min).min(limits::POINTS);
    // A grade that starts next to the line is there to make draws rare, so it stays.
    let pinned = names.len() > 1 && names[0].1;
    let starts = distances(spread, line, furthest, room, pinned);
    Ok(Proposal { line, grades: names.into_iter().map(|(name, _)| name).zip(starts).collect() })
}

/// Where each of `count` grades starts, nearest first, and none beyond `furthest`.
fn distances(spread: &Spread, line: i32, furthest: i32, count: i32, pinned: bool) -> Vec<i32> {
    let mut ends: Vec<(i32, f64)> =
        spread.margins.iter().map(|&(margin, share)| ((margin - line).abs(), share)).collect();
    ends.sort_by_key(|&(distance, _)| std::cmp::Reverse(distance));
    // Each distance at which games end, with the share that get at least so far.
    let (total, mut sum) = (spread.share(|_| true), 0.0);
    let reaching = ends.chunk_by(|a, b| a.0 == b.0).map(|lump| {
        sum += lump.iter().map(|(_, share)| share / total).sum::<f64>();
        (lump[0].0, sum)
    });
    let reaching: Vec<(i32, f64)> = reaching.collect();
    let reached_by = |share: f64| {
        let miss = |&&(_, reach): &&(i32, f64)| (reach - share).abs();
        reaching.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).map_or(1, |&(distance, _)| distance)
    };
    if count == 1 {
        return vec![reached_by(REACHED.0).min(furthest).max(1)];
    }
    // Both sides should have been seen to reach the highest grade, unless that makes it common.
    let by_both = (spread.margins[spread.margins.len() - 1].0 - line).min(line - spread.margins[0].0);
    let common = reaching.iter().find(|&&(_, reach)| reach > RARE).map_or(0, |&(distance, _)| distance);
    let highest = reached_by(REACHED.1).min(by_both).max(common + 1).min(furthest).max(count);
    // No grade is under half as wide as it would be if all were alike.
    let width = ((highest - 1 + 2 * count - 3) / (2 * count - 2)).max(1);
    // Where the bounds hold the highest grade in, the others draw in with it.
    let squeeze = (f64::from(highest) / f64::from(reached_by(REACHED.1).max(1))).min(1.0);
    let mut starts: Vec<i32> = Vec::new();
    for index in 0..count - 1 {
        let along = f64::from(index) / f64::from(count - 1);
        let share = REACHED.0 * (REACHED.1 / REACHED.0).powf(along * along.sqrt());
        let wanted = if pinned && index == 0 { 1 } else { (f64::from(reached_by(share)) * squeeze).round() as i32 };
        let nearest = starts.last().map_or(1, |start| start + width);
        starts.push(wanted.min(highest - width * (count - 1 - index)).max(nearest));
    }
    starts.push(highest);
    starts
}

/// The line that leaves the sides' wins most nearly equal; of several, the middle one.
fn even_line(spread: &Spread, head_start: f64) -> i32 {
    let (first, last) = (spread.margins[0].0, spread.margins[spread.margins.len() - 1].0);
    let lead = |line: i32| head_start + spread.share(|margin| margin > line) - spread.share(|margin| margin < line);
    // The lead only falls as the line rises.
    let lowest_with_lead_under = |limit: f64| {
        let (mut low, mut high) = (first, last);
        while low < high {
            let middle = low + (high - low) / 2;
            if lead(middle) < limit { high = middle } else { low = middle + 1 }
        }
        low
    };
    let (from, to) = (lowest_with_lead_under(1e-9), lowest_with_lead_under(-1e-9));
    let candidates = [from + (to - from) / 2, from, from - 1];
    candidates.into_iter().min_by(|&a, &b| lead(a).abs().total_cmp(&lead(b).abs())).unwrap_or(from)
}

/// The grades of the side with more of them, nearest first, and whether each starts next to the line.
fn grade_names(victory: &VictoryScale) -> Vec<(String, bool)> {
    let of = |side| victory.bands.iter().filter(move |band| band.winner == Some(side));
    let (ours, theirs) = (of(victory.side).collect::<Vec<_>>(), of(victory.side.enemy()).rev().collect::<Vec<_>>());
    let mut names: Vec<(String, bool)> = Vec::new();
    for band in if theirs.len() > ours.len() { theirs } else { ours } {
        if names.iter().all(|(name, _)| name != band.name.as_str()) {
            names.push((band.name.as_str().to_owned(), victory.line.is_some_and(|line| band.from == Some(line + 1))));
        }
    }
    if names.is_empty() { vec![("victory".to_owned(), false)] } else { names }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    fn evenly(margins: impl IntoIterator<Item = i32>) -> Spread {
        let mut margins: Vec<i32> = margins.into_iter().collect();
        margins.sort_unstable();
        let share = 1.0 / margins.len() as f64;
        Spread { margins: margins.into_iter().map(|margin| (margin, share)).collect(), sudden: [0.0; 2] }
    }

    #[test]
    fn the_second_of_two_grades_is_rare() {
        // Of 101 margins, 8 lie 47 or more from the line, and 86 lie 8 or more.
        assert_eq!(distances(&evenly(-50..=50), 0, 99, 2, true), [1, 47]);
        assert_eq!(distances(&evenly(-50..=50), 0, 99, 2, false), [8, 47]);
    }

    #[test]
    fn skewed_and_lumpy_margins_leave_the_highest_grade_rare() {
        let skewed = evenly((-10..0).chain((1..=10).map(|step| step * 6)));
        let lumpy = evenly([-20, -20, -20, -1, 1, 20, 20, 20]);
        for spread in [skewed, lumpy] {
            let highest = distances(&spread, 0, 99, 3, false)[2];
            assert!(spread.share(|margin| margin.abs() >= highest) <= RARE + 1e-9, "{highest}");
        }
    }

    #[test]
    fn grades_stay_apart_and_within_the_bounds() {
        let mut rng = Rng::new(3, &[]);
        for _ in 0..2000 {
            let count = 2 + rng.below(5) as i32;
            let furthest = count + rng.below(60) as i32;
            let spread = evenly((0..=rng.below(12)).map(|_| rng.below(90) as i32 - 20).collect::<Vec<_>>());
            let starts = distances(&spread, 0, furthest, count, rng.below(2) == 0);
            let highest = starts[starts.len() - 1];
            let is_wide = |pair: &[i32]| (pair[1] - pair[0]) * 2 * (count - 1) >= (highest - 1).max(1);
            assert!(starts[0] >= 1 && highest <= furthest && starts.windows(2).all(is_wide), "{starts:?}");
        }
    }
}
