//! A report as text: the verdict in plain words, then the findings, then the tables.

use std::ops::Range;

use super::comparison::Comparison;
use super::fairness;
use super::report::printed_order;
use super::simulation::{Evidence, Simulation, Standing};
use super::stats::Share;
use super::wording::{
    bot_name, counted, grade_title, grouped, listed, margin_range, percent, signed_mean, whole_percent,
};
use super::{Bounds, PeoplesGames, Report};
use crate::base::{Level, fill_lines, signed};
use crate::model::Scenario;
use crate::parts::{Align, Table};
use crate::play::Measure;

/// The most characters in a line of prose.
const WIDTH: usize = 100;

/// The verdict. `paint` writes the name of a level, in colour or not.
pub fn verdict(scenario: &Scenario, report: &Report, paint: impl Fn(Level) -> String) -> String {
    let bounds = report.bounds.map(|bounds| format!(": {}", describe(bounds))).unwrap_or_default();
    let heading = format!("{}{bounds}", scenario.title);
    let opening = report.played.iter().flat_map(|played| fairness::opening(scenario, played));
    let mut parts = vec![if report.played.is_some() { paragraphs(opening) } else { heading.clone() }];
    let findings = report.findings.iter().map(|finding| {
        let text = wrap(&format!("{} [{}]: {}", finding.level, finding.code, finding.message));
        text.replacen(&finding.level.to_string(), &paint(finding.level), 1)
    });
    parts.push(findings.collect::<Vec<_>>().join("\n"));
    parts.extend(report.comparison.iter().map(|comparison| compared(scenario, report, comparison)));
    if let Some(played) = &report.played {
        parts.extend([best_play(scenario, report, played), decisions(scenario, played), unused(scenario, played)]);
        let [first, second] = played.lineup.bots.map(|bot| bot.name());
        let (games, seed) = (grouped(played.tally.score.games), played.seed);
        parts.push(format!("{heading}\n{games} simulated games, {first} against {second}, seed {seed}"));
    }
    parts.push(results(scenario, report));
    parts.extend(report.people.iter().map(|people| by_people(scenario, report, people)));
    parts.extend(report.played.iter().flat_map(|played| [matters(scenario, played), averages(played)]));
    parts.extend(report.tables.iter().map(table));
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
    if bounds.min == bounds.max {
        return format!("the margin is always {}", signed(bounds.min));
    }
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
        (Some(_), _) => &["Games", "Share", "95% interval", ""],
        (None, Some(_)) => &["Chance", ""],
        (None, None) => &[""],
    };
    let mut rows = vec![["Result", "Margin"].iter().chain(head).map(|&title| title.to_owned()).collect::<Vec<_>>()];
    for index in printed_order(&report.grades) {
        let grade = &report.grades[index];
        let mut row = vec![grade_title(scenario, grade), margin_range(&scenario.words, grade.from, grade.to)];
        if let Some(played) = &report.played {
            let (games, share) = (played.tally.games_in(Some(index)), played.share(index));
            let evidence = match &played.evidence[index] {
                Evidence::Impossible => "impossible".to_owned(),
                Evidence::Witnessed(_) if games > 0 => String::new(),
                Evidence::Witnessed(game) => {
                    format!("reached in a further game, {}", game.players.each_ref().map(bot_name).join(" v "))
                }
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

/// The results of people's games, a column for each way that they were seated, with the simulated share beside them.
fn by_people(scenario: &Scenario, report: &Report, people: &PeoplesGames) -> String {
    let seatings: Vec<_> =
        PeoplesGames::SEATINGS.into_iter().filter(|&it| people.seated(it).next().is_some()).collect();
    let head = |seating: &[bool; 2]| match seating {
        [true, true] => "Two people".to_owned(),
        [_, second] => format!("Person as {}", scenario.sides[usize::from(*second)].name),
    };
    let simulated = report.played.iter().map(|_| "Simulated".to_owned());
    let mut rows = vec![["Result".to_owned()].into_iter().chain(seatings.iter().map(head)).chain(simulated).collect()];
    let has_gap = people.games.iter().any(|game| game.outcome.grade.is_none());
    for grade in printed_order(&report.grades).into_iter().map(Some).chain(has_gap.then_some(None)) {
        let title = grade.map_or("No result".to_owned(), |at| grade_title(scenario, &report.grades[at]));
        let games = seatings.iter().map(|&it| people.seated(it).filter(|game| game.outcome.grade == grade).count());
        let share = report.played.as_ref().zip(grade).map(|(played, at)| percent(played.share(at).value));
        rows.push([title].into_iter().chain(games.map(|games| games.to_string())).chain(share).collect::<Vec<_>>());
    }
    let table = (!seatings.is_empty()).then(|| columns(&rows, |column| column > 0));
    let left_out = people.left_out.iter().map(|(file, why)| wrap(&format!("Left out, {file}: {why}.")));
    [wrap(&people.summary())].into_iter().chain(table).chain(left_out).collect::<Vec<_>>().join("\n")
}

fn paragraphs(texts: impl Iterator<Item = String>) -> String {
    texts.map(|text| wrap(&text)).collect::<Vec<_>>().join("\n")
}

/// The plans that each side follows in the reported games.
fn best_play(scenario: &Scenario, report: &Report, played: &Simulation) -> String {
    let Some(matrix) = played.choices() else { return String::new() };
    let mut lines = Vec::new();
    for (side, plans) in played.facts.plans.iter().enumerate() {
        let (name, mix) = (&scenario.sides[side].name, matrix.mix(side));
        let how = if mix.len() == 1 { "this plan" } else { "to vary the plan from game to game" };
        let idle = played.idling(side).map(|it| format!(" (doing nothing wins {})", whole_percent(it.worst.value)));
        lines.push(format!("Best for {name} is {how}{}:", idle.unwrap_or_default()));
        for standing in &mix {
            let plan = &plans[standing.plan];
            let share = if mix.len() == 1 {
                String::new()
            } else {
                format!("in {} of games, ", whole_percent(standing.weight))
            };
            let file = report.plan_files.get(&(side, plan.id.clone())).map(|file| format!("; watch it in {file}"));
            lines.push(format!("- {share}{} [{}{}]", plan.name, plan.id, file.unwrap_or_default()));
        }
    }
    paragraphs(lines.into_iter())
}

fn decisions(scenario: &Scenario, played: &Simulation) -> String {
    paragraphs(played.decisions().into_iter().map(|decision| {
        let name = |answer: &Standing| format!("\"{}\"", played.facts.plans[decision.side][answer.plan].name);
        let answers =
            decision.answers.iter().map(|it| format!("{} with {}", whole_percent(it.win_rate.value), name(it)));
        let close: Vec<String> = decision.answers[..decision.leaders()].iter().map(name).collect();
        let call = match close.len() {
            1 => "The first is clearly best.".to_owned(),
            count if count < decision.answers.len() => format!("{} are too close to call.", listed(&close, usize::MAX)),
            _ => "None is clearly better than another.".to_owned(),
        };
        let (side, answers) = (&scenario.sides[decision.side].name, listed(&answers.collect::<Vec<_>>(), usize::MAX));
        format!("{} Wins for {side}: {answers}. {call}", decision.question)
    }))
}

/// The plans that never win and the units that never matter.
fn unused(scenario: &Scenario, played: &Simulation) -> String {
    /// `report.pdf` and the JSON name them all.
    const NAMED: usize = 24;
    let (units, mut lines) = (&scenario.roster.units, Vec::new());
    let idle = if played.lineup.is_best() { played.tally.bystanders(units.len()) } else { Vec::new() };
    for (side, plans) in played.facts.plans.iter().enumerate() {
        let hopeless: Vec<String> =
            played.hopeless_plans(side).iter().map(|&it| format!("\"{}\"", plans[it].name)).collect();
        let ours = idle.iter().map(|&unit| &units[unit]).filter(|unit| unit.side.is_some_and(|it| it.index() == side));
        let bystanders: Vec<String> = ours.map(|unit| unit.name.clone()).collect();
        let side = &scenario.sides[side].name;
        let heads =
            [format!("Plans of {side} that never win"), format!("Units of {side} that matter in under 1% of games")];
        let named = heads.into_iter().zip([hopeless, bystanders]).filter(|(_, names)| !names.is_empty());
        lines.extend(named.map(|(head, names)| format!("{head}: {}.", listed(&names, NAMED))));
    }
    paragraphs(lines.into_iter())
}

/// The table of what each rule matters.
fn matters(scenario: &Scenario, played: &Simulation) -> String {
    let head = [
        "With this switched off".to_owned(),
        format!("{} wins", scenario.sides[0].name),
        "95% interval".to_owned(),
        "Margin".to_owned(),
    ];
    let rows = played.effects.iter().map(|effect| {
        let (wins, (low, high)) = (effect.changes.wins[0], effect.changes.wins[0].share_interval());
        let [change, low, high] = [wins.mean(), low, high].map(|share| signed_mean(100.0 * share));
        vec![
            effect.name.clone(),
            format!("{change} points"),
            format!("{low} to {high}"),
            signed_mean(effect.changes.margin.mean()),
        ]
    });
    let rows: Vec<Vec<String>> = [head.into()].into_iter().chain(rows).collect();
    if rows.len() > 1 { columns(&rows, |column| column > 0) } else { String::new() }
}

fn averages(played: &Simulation) -> String {
    let mut rows = vec![
        vec!["In the average game".to_owned()],
        vec!["Final margin".to_owned(), signed_mean(played.tally.score.margins.mean())],
        vec!["Turns".to_owned(), format!("{:.1}", played.tally.mean_turns())],
    ];
    for (index, measure) in played.facts.measures.iter().enumerate().filter(|(_, it)| it.id != Measure::LENGTH) {
        let mean = played.tally.measure(index);
        rows.push(vec![measure.name.clone(), if measure.share { percent(mean) } else { format!("{mean:.2}") }]);
    }
    columns(&rows, |column| column > 0)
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
            difference.side.map_or("mean margin".to_owned(), |side| format!("{} wins", scenario.sides[side].name)),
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
            text += &format!(", {} not judged", ruled(None));
        }
    }
    text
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
