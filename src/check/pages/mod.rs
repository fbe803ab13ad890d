//! Reports as blocks to typeset: the booklet's page of results, the illustrated report, and a
//! recorded game turn by turn.

mod charts;
mod game;
mod tables;

pub use game::recorded_game;

use super::simulation::Simulation;
use super::stats::Share;
use super::wording::{bots, grouped, percent, signed_mean};
use super::{Finding, Report, Ruling, fairness};
use crate::base::{Level, signed};
use crate::model::Scenario;
use crate::parts::{Block, Inline, Table, Text};
use crate::play::Player;
use crate::source::TemplateContext;

/// A report, and the scenario whose words it is told in.
#[derive(Clone, Copy)]
struct Pages<'a> {
    scenario: &'a Scenario,
    report: &'a Report,
    /// Whether players read it, who need no word on bots, seeds or intervals.
    for_players: bool,
}

/// With no heading: each statement as it should be printed, and a page of results if there are any.
pub fn booklet(scenario: &Scenario, report: &Report) -> Vec<Block> {
    let pages = Pages { scenario, report, for_players: true };
    let mut blocks = pages.results();
    if let Some(played) = &report.played {
        blocks.extend(pages.decisions(played).map(Block::Table));
    }
    let statement = |ruling: &Ruling| {
        let text = ruling.correction.as_ref().unwrap_or(&ruling.text);
        Some(with_evidence(text.as_str().into(), ruling)).filter(|_| ruling.holds.is_some())
    };
    let statements: Vec<Text> = report.claims.iter().filter_map(statement).collect();
    if !statements.is_empty() {
        blocks.extend((!blocks.is_empty()).then(|| pages.heading("statements")));
        blocks.push(list(statements));
    }
    blocks
}

/// The verdict in a few plain paragraphs; none if no game was played.
pub fn in_brief(scenario: &Scenario, report: &Report) -> Vec<String> {
    report.played.iter().flat_map(|played| fairness::opening(scenario, played)).collect()
}

/// The chart of final margins, if any games were played or foreseen.
pub fn margins(scenario: &Scenario, report: &Report) -> Option<Block> {
    Pages { scenario, report, for_players: false }.histogram()
}

/// As [`booklet`], for a game's several scenarios: what holds for them all, and then each under its title.
pub fn booklet_of_several<'a>(checked: impl Iterator<Item = (&'a Scenario, &'a Report)>) -> Vec<Block> {
    let (mut first, mut tells_plans, mut blocks) = (None, false, Vec::new());
    for (scenario, report) in checked {
        let (pages, own) = (Pages { scenario, report, for_players: true }, booklet(scenario, report));
        first = first.or(report.played.as_ref().map(|played| (pages, played)));
        tells_plans |= report.played.as_ref().is_some_and(|played| pages.decisions(played).is_some());
        blocks.extend(scenario.listed().filter(|_| !own.is_empty()).map(|listed| heading(listed.title.clone())));
        // A table may float away from its heading.
        let titled = |block: Block| match (block, scenario.listed()) {
            (Block::Table(table), Some(listed)) => {
                let names = TemplateContext::default().with("table", table.title.clone()).with("title", &*listed.title);
                Block::Table(Table { title: Some(scenario.words.fill("scenarios.table_title", &names)), ..table })
            }
            (block, _) => block,
        };
        blocks.extend(own.into_iter().map(titled));
    }
    first.map(|(pages, played)| pages.preface(played, tells_plans)).into_iter().chain(blocks).collect()
}

/// Everything that the check found, with its charts and maps.
pub fn illustrated(scenario: &Scenario, report: &Report) -> Vec<Block> {
    let pages = Pages { scenario, report, for_players: false };
    let mut blocks = vec![pages.heading(if report.ok() { "passed" } else { "failed" })];
    blocks.extend(in_brief(scenario, report).into_iter().map(|text| Block::Paragraph(text.replace('`', "").into())));
    if let Some(bounds) = report.bounds {
        let ends = [("opening", bounds.opening), ("low", bounds.min), ("high", bounds.max)];
        blocks.push(pages.paragraph("bounds", ends.map(|(name, margin)| (name, signed(margin)))));
    }
    // A corrected statement is shown among the others.
    let findings: Vec<&Finding> =
        report.findings.iter().filter(|it| it.level != Level::Note || it.code != "claim-false").collect();
    if !findings.is_empty() {
        let finding = |it: &Finding| {
            led(format!("{} [{}]", pages.say(&format!("level_{}", it.level)), it.code), &it.message.replace('`', ""))
        };
        blocks.push(list(findings.into_iter().map(finding).collect()));
    }
    blocks.extend(pages.results());
    blocks.extend(report.comparison.iter().filter_map(|it| pages.comparison(it)).map(Block::Table));
    blocks.extend(report.tables.iter().cloned().map(Block::Table));
    if !report.claims.is_empty() {
        blocks.extend([pages.heading("statements"), list(report.claims.iter().map(|it| pages.ruling(it)).collect())]);
    }
    if let Some(played) = &report.played {
        blocks.push(pages.heading("course"));
        blocks.extend(pages.margin_by_turn(played));
        let tables =
            [pages.matters(played), pages.objectives(played), pages.defections(played), pages.measures(played)];
        blocks.extend(tables.into_iter().flatten().map(Block::Table));
        blocks.extend(pages.heat_map(played));
        blocks.extend(pages.bystanders(played));
        if let Some(matrix) = played.choices() {
            blocks.push(pages.heading("plans"));
            blocks.extend(pages.decisions(played).map(Block::Table));
            blocks.extend([0, 1].map(|side| Block::Table(pages.standings(played, matrix, side))));
            blocks.push(Block::Wide(vec![Block::Table(pages.plan_against_plan(played, matrix))]));
        }
    }
    blocks
}

impl Pages<'_> {
    fn say(self, key: &str) -> String {
        self.scenario.words.say(&format!("check.{key}"))
    }

    fn fill<const N: usize>(self, key: &str, values: [(&str, String); N]) -> String {
        fill(self.scenario, key, values)
    }

    fn paragraph<const N: usize>(self, key: &str, values: [(&str, String); N]) -> Block {
        Block::Paragraph(self.fill(key, values).into())
    }

    fn heading(self, key: &str) -> Block {
        heading(self.say(key))
    }

    fn side_name(self, side: usize) -> String {
        self.scenario.sides[side].name.clone()
    }

    /// How the figures were got, the chart of margins, and the table of grades.
    fn results(self) -> Vec<Block> {
        let introduction = match (&self.report.played, &self.report.forecast) {
            (Some(played), _) => self.simulated(played),
            (None, Some(forecast)) => self.paragraph("foreseen", [("margin", signed_mean(forecast.mean()))]),
            (None, None) => return Vec::new(),
        };
        // A booklet has no room for a chart of each of several scenarios.
        let chart = self.histogram().filter(|_| !self.for_players || self.scenario.is_alone());
        [Some(introduction), chart, Some(Block::Table(self.grades()))].into_iter().flatten().collect()
    }

    /// How the figures of each of several scenarios were got, after a warning if any of them `tells_plans`.
    fn preface(self, played: &Simulation, tells_plans: bool) -> Block {
        let games = TemplateContext::default().with("games", grouped(played.tally.score.games));
        let text = format!("{} {}", self.scenario.words.fill("scenarios.fought", &games), self.say("caution"));
        Block::Paragraph(if tells_plans { led(self.say("spoiler"), &text) } else { text.into() })
    }

    fn simulated(self, played: &Simulation) -> Block {
        let score = played.tally.score;
        let games = [
            ("games", grouped(score.games)),
            ("bots", bots(&self.scenario.words, &played.lineup.bots.map(Player::new))),
            ("seed", played.seed.to_string()),
        ];
        let shares = [
            ("first", self.side_name(0)),
            ("first_share", percent(score.win_rate(0).value)),
            ("second", self.side_name(1)),
            ("second_share", percent(score.win_rate(1).value)),
            ("drawn", percent(score.draw_rate().value)),
        ];
        let is_searched = played.lineup.search.is_some() || played.facts.plans.iter().flatten().any(|plan| plan.found);
        let searched = played.choices().map(|_| self.say(if is_searched { "searched" } else { "unsearched" }));
        let (wins, caution) = (Some(self.fill("wins", shares)), Some(self.say("caution")));
        let joined = |sentences: [Option<String>; 5]| sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if !self.for_players {
            let mixed = played.choices().map(|_| self.say("mixed"));
            return Block::Paragraph(
                joined([Some(self.fill("simulated", games)), mixed, searched, wins, caution]).into(),
            );
        }
        if !self.scenario.is_alone() {
            return Block::Paragraph(joined([wins, self.handicap(played), searched, None, None]).into());
        }
        let text = joined([Some(self.fill("fought", games)), wins, self.handicap(played), searched, caution]);
        match self.decisions(played) {
            Some(_) => Block::Paragraph(led(self.say("spoiler"), &text)),
            None => Block::Paragraph(text.into()),
        }
    }

    /// Which side the newer player should take, if one is clearly the easier.
    fn handicap(self, played: &Simulation) -> Option<String> {
        let score = played.tally.score;
        let side = usize::from(score.wins[1] > score.wins[0]);
        let share = Share::of(score.wins[side], score.decided());
        let is_easier = share.low > 0.5 && share.value > 1.0 - fairness::EVEN_SHARE;
        is_easier.then(|| self.fill("handicap", [("side", self.side_name(side))]))
    }

    fn ruling(self, ruling: &Ruling) -> Text {
        let verdict = self.say(ruling.holds.map_or("unjudged", |holds| if holds { "true" } else { "false" }));
        let corrected = ruling.correction.iter().map(|text| self.fill("corrected", [("correction", text.clone())]));
        let text: Vec<String> = [ruling.text.clone()].into_iter().chain(corrected).collect();
        with_evidence(led(verdict, &text.join(" ")), ruling)
    }

    fn bystanders(self, played: &Simulation) -> Vec<Block> {
        let units = &self.scenario.roster.units;
        let idle = played.tally.bystanders(units.len());
        let of_side = |side: usize| {
            let ours =
                idle.iter().map(|&unit| &units[unit]).filter(|unit| unit.side.is_some_and(|it| it.index() == side));
            let names: Vec<&str> = ours.map(|unit| unit.name.as_str()).collect();
            (!names.is_empty()).then(|| led(format!("{}:", self.side_name(side)), &names.join(", ")))
        };
        let mut blocks = vec![self.heading("bystanders")];
        blocks.push(self.paragraph(if idle.is_empty() { "no_bystanders" } else { "bystanders_note" }, []));
        blocks.extend((0..2).filter_map(of_side).map(Block::Paragraph));
        blocks
    }
}

fn fill<const N: usize>(scenario: &Scenario, key: &str, values: [(&str, String); N]) -> String {
    let names = values.into_iter().fold(TemplateContext::default(), |names, (name, value)| names.with(name, value));
    scenario.words.fill(&format!("check.{key}"), &names)
}

fn heading(text: String) -> Block {
    Block::Heading { level: 2, text: text.into(), id: None, numbered: false }
}

fn list(items: Vec<Text>) -> Block {
    Block::List { start: None, items: items.into_iter().map(|text| vec![Block::Paragraph(text)]).collect() }
}

/// `text` after a few words in bold.
fn led(lead: String, text: &str) -> Text {
    Text([Text::bold(lead).0, Text::from(format!(" {text}")).0].concat())
}

fn with_evidence(mut text: Text, ruling: &Ruling) -> Text {
    text.0.extend(ruling.evidence.iter().map(|it| Inline {
        text: format!(" {it}"),
        italic: true,
        ..Inline::default()
    }));
    text
}
