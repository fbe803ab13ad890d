//! A report as text that fits one terminal screen.

use std::ops::Range;

use super::comparison::Comparison;
use super::report::printed_order;
use super::simulation::{Evidence, Simulation};
use super::stats::Share;
use super::wording::{bot_name, grade_label, grouped, margin_range, percent, signed_mean};
use super::{Bounds, Report};
use crate::base::{Level, fill_lines, signed};
use crate::model::Scenario;
use crate::parts::{Align, Table};
use crate::play::Measure;

/// The most characters in a line of prose.
const WIDTH: usize = 100;

/// The verdict. `paint` writes the name of a level, in colour or not.
pub fn verdict(scenario: &Scenario, report: &Report, paint: impl Fn(Level) -> String) -> String {
    let bounds = report.bounds.map(|bounds| format!(": {}", describe(bounds))).unwrap_or_default();
    let mut parts = vec![format!("{}{bounds}", scenario.title)];
    if let Some(played) = &report.played {
        let [first, second] = played.lineup.bots.map(|bot| bot.name());
        let (games, seed) = (grouped(played.tally.score.games), played.seed);
        parts[0] += &format!("\n{games} simulated games, {first} against {second}, seed {seed}");
    }
    parts.push(results(scenario, report));
    parts.extend(report.played.iter().flat_map(|played| [balance(scenario, played), decisions(scenario, played)]));
    parts.extend(report.tables.iter().map(table));
    parts.extend(report.comparison.iter().map(|comparison| compared(scenario, report, comparison)));
    let findings = report.findings.iter().map(|finding| {
        let text = wrap(&format!("{} [{}]: {}", finding.level, finding.code, finding.message));
        text.replacen(&finding.level.to_string(), &paint(finding.level), 1)
    });
    parts.push(findings.collect::<Vec<_>>().join("\n"));
    parts.push(summary(report));
    parts.retain(|part| !part.is_empty());
    // An author's text must not steer the terminal; only the colours of `paint` may.
    let colours = [Level::Error, Level::Warning, Level::Note].map(&paint);
    let line = |line: &str| {
        let painted = colours.iter().find(|colour| line.starts_with(*colour)).map_or(0, String::len);
        format!("{}{}", &line[..painted], line[painted..].replace(char::is_control, " "))
    };
    parts.join("\n\n").lines().map(line).collect::<Vec<_>>().join("\n")
}

fn describe(bounds: Bounds) -> String {
    let [opening, min, max] = [bounds.opening, bounds.min, bounds.max].map(signed);
    format!("the margin opens at {opening}, and can end from {min} to {max}")
}

fn interval(share: Share) -> String {
    format!("{:.1}–{:.1}%", share.low * 100.0, share.high * 100.0)
}

fn results(scenario: &Scenario, report: &Report) -> String {
    if report.grades.is_empty() {
        return String::new();
    }
    let head: &[&str] = match (&report.played, &report.forecast) {
        (Some(_), _) => &["Games", "Share", "95% interval", "Evidence"],
        (None, Some(_)) => &["Chance", ""],
        (None, None) => &[""],
    };
    let mut rows = vec![["Result", "Margin"].iter().chain(head).map(|&title| title.to_owned()).collect::<Vec<_>>()];
    for index in printed_order(&report.grades) {
        let grade = &report.grades[index];
        let mut row = vec![grade_label(scenario, grade), margin_range(&scenario.words, grade.from, grade.to)];
        if let Some(played) = &report.played {
            let (games, share) = (played.tally.games_in(Some(index)), played.share(index));
            let evidence = match played.evidence[index] {
                Evidence::Impossible => "impossible".to_owned(),
                Evidence::Witnessed(_) if games > 0 => "witnessed".to_owned(),
                Evidence::Witnessed(game) => format!("witnessed: {}", game.players.map(bot_name).join(" v ")),
                Evidence::NotSeen => format!("not seen in {} games", grouped(played.seen.games)),
            };
            row.extend([grouped(games), percent(share.value), interval(share), evidence]);
        } else {
            row.extend(report.forecast.iter().map(|forecast| percent(forecast.chance_of(grade))));
            let possible = report.bounds.is_none_or(|bounds| bounds.admit(grade));
            row.push(if possible { String::new() } else { "impossible".to_owned() });
        }
        rows.push(row);
    }
    let mut figures = 2..rows[0].len() - 1;
    if !report.grades.iter().any(|grade| grade.is_by_margin()) {
        rows.iter_mut().for_each(|row| drop(row.remove(1)));
        figures = 1..figures.end - 1;
    }
    columns(&rows, |column| figures.contains(&column))
}

fn balance(scenario: &Scenario, played: &Simulation) -> String {
    let score = played.tally.score;
    let side = |side: usize| {
        let (id, wins) = (&scenario.sides[side].id, score.win_rate(side));
        let mut line = format!("{id} wins {} ({})", percent(wins.value), interval(wins));
        if let Some(idling) = played.idling {
            line += &format!(", and {} by doing nothing", percent(idling[side].score.win_rate(side).value));
        }
        if let Some(matrix) = played.choices() {
            let plans = &played.facts.plans[side];
            let mix = matrix.mix(side).into_iter().map(|it| format!("{} {:.0}%", plans[it.plan].id, it.weight * 100.0));
            line += &format!("; best mix: {}", mix.collect::<Vec<_>>().join(", "));
        }
        wrap(&line)
    };
    let (drawn, mean) = (percent(score.draw_rate().value), signed_mean(score.margins.mean()));
    let mut rest = format!("{drawn} drawn; mean margin {mean}; {:.1} turns", played.tally.mean_turns());
    match played.tally.bystanders(scenario.roster.units.len()).len() {
        0 => {}
        count => rest += &format!("; {} in under 1% of games", counted(count, "unit matters", "units matter")),
    }
    let measures = played.facts.measures.iter().enumerate().filter(|(_, measure)| measure.id != Measure::LENGTH).map(
        |(index, measure)| {
            let mean = played.tally.measure(index);
            format!("{}={}", measure.id, if measure.share { percent(mean) } else { format!("{mean:.2}") })
        },
    );
    let measures = measures.collect::<Vec<_>>().join(", ");
    let averages = (!measures.is_empty()).then(|| wrap(&format!("an average game: {measures}")));
    [side(0), side(1), rest].into_iter().chain(averages).collect::<Vec<_>>().join("\n")
}

fn decisions(scenario: &Scenario, played: &Simulation) -> String {
    let lines = played.decisions().into_iter().map(|decision| {
        let plans = &played.facts.plans[decision.side];
        let answers =
            decision.answers.iter().map(|it| format!("{} {:.0}%", plans[it.plan].id, it.win_rate.value * 100.0));
        let (side, answers) = (&scenario.sides[decision.side].id, answers.collect::<Vec<_>>().join(", "));
        let doubt = if decision.is_clear() { "" } else { " (too close to call)" };
        wrap(&format!("{} Wins for {side}: {answers}{doubt}", decision.question))
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn compared(scenario: &Scenario, report: &Report, comparison: &Comparison) -> String {
    let mut text = format!("Against the baseline, {}", comparison.baseline);
    if comparison.games > 0 {
        text += &format!(", in {} pairs of games on the same dice", grouped(comparison.games));
    }
    match comparison.margin.filter(|&before| Some(before) != report.bounds) {
        Some(before) => text += &format!(":\nthere {}", describe(before)),
        None if comparison.differences.is_empty() => text += ": the same bounds",
        None => text += ":",
    }
    let rows = comparison.differences.iter().map(|difference| {
        let scale = if difference.side.is_some() { 100.0 } else { 1.0 };
        let figure = |value| if difference.side.is_some() { percent(value) } else { signed_mean(value) };
        let [gain, low, high] = [difference.changed - difference.baseline, difference.low, difference.high]
            .map(|value| signed_mean(value * scale));
        vec![
            difference.side.map_or("mean margin".to_owned(), |side| format!("{} wins", scenario.sides[side].id)),
            format!("{} → {}", figure(difference.baseline), figure(difference.changed)),
            format!("{gain} ({low} to {high})"),
            match difference.real {
                true => "a real difference",
                false if difference.low * difference.high > 0.0 => "may be only the choice of plans",
                false => "no real difference shown",
            }
            .to_owned(),
        ]
    });
    format!("{text}\n{}", columns(&rows.collect::<Vec<_>>(), |_| false)).trim_end().to_owned()
}

fn summary(report: &Report) -> String {
    let levels = |level| report.findings.iter().filter(|finding| finding.level == level).count();
    let errors = counted(levels(Level::Error), "error", "errors");
    let warnings = counted(levels(Level::Warning), "warning", "warnings");
    let mut text = format!("{}: {errors}, {warnings}", if report.ok() { "ok" } else { "failed" });
    if !report.claims.is_empty() {
        let ruled = |holds| report.claims.iter().filter(|claim| claim.holds == holds).count();
        text += &format!("; {} of {} true", ruled(Some(true)), counted(report.claims.len(), "claim", "claims"));
        if ruled(None) > 0 {
            text += &format!(", {} not judged without the best bots' games", ruled(None));
        }
    }
    text
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn table(table: &Table) -> String {
    let head = table.columns.iter().map(|column| column.title.plain()).collect();
    let body = table.rows.iter().map(|row| row.iter().map(|cell| cell.text.plain()).collect());
    let rows: Vec<Vec<String>> = [head].into_iter().chain(body).collect();
    let text = columns(&rows, |column| table.columns.get(column).is_some_and(|column| column.align != Align::Left));
    table.title.iter().cloned().chain([text]).collect::<Vec<_>>().join("\n")
}

/// Rows of cells in aligned columns. A row of one cell runs across them all.
pub fn columns(rows: &[Vec<String>], to_the_right: impl Fn(usize) -> bool) -> String {
    let widest = |column: usize| {
        let cells = rows.iter().filter(|row| row.len() > 1).filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if to_the_right(column) { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Prose broken between words, with every line after the first indented.
fn wrap(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let fits = |line: Range<usize>| 4 * line.start.min(1) + words[line].join(" ").chars().count() <= WIDTH;
    fill_lines(words.len(), &fits).into_iter().map(|line| words[line].join(" ")).collect::<Vec<_>>().join("\n    ")
}
