//! The tables that print a scenario's thresholds and chances.
//!
//! Kits print these, and `check --kit` looks for the same rows in a built PDF.

use super::wording::{grade_title, margin_range, percent_exact};
use crate::model::{Rolls, Scenario};
use crate::parts::{Align, Cell, Column, Table, Text};
use crate::play::Grade;
use crate::source::TemplateContext;

/// The victory table's bands as grades, from the lowest margin up.
pub fn band_grades(scenario: &Scenario) -> Vec<Grade> {
    let bands = scenario.victory.iter().flat_map(|victory| &victory.bands);
    bands.map(|band| Grade { winner: band.winner, name: band.name.clone(), from: band.from, to: band.to }).collect()
}

/// Each result beside its plain range of margins, from the highest down.
pub fn victory_table(scenario: &Scenario) -> Option<Table> {
    let (victory, words) = (scenario.victory.as_ref()?, &scenario.words);
    let row = |grade: &Grade| {
        let tint = grade.winner.map(|side| scenario.side(side).color);
        let range = Text::bold(margin_range(words, grade.from, grade.to));
        vec![Cell { tint, ..grade_title(scenario, grade).into() }, Cell { tint, ..range.into() }]
    };
    let side = TemplateContext::default().with("side", scenario.side(victory.side).adjective.as_str());
    let sudden = scenario.objectives.iter().filter_map(|objective| {
        let names = TemplateContext::default().with("side", scenario.side(objective.sudden_death?).name.as_str());
        Some(words.fill("check.victory_sudden_death", &names.with("place", objective.name.as_str())))
    });
    Some(Table {
        title: Some(words.say("check.victory_title")),
        columns: vec![
            Column::new(words.say("check.result"), Align::Left),
            Column::new(words.say("check.final_margin"), Align::Centre),
        ],
        rows: band_grades(scenario).iter().rev().map(row).collect(),
        notes: [words.fill("check.victory_note", &side)].into_iter().chain(sudden).map(Text::from).collect(),
    })
}

/// For each group that may change sides, turn by turn: the die, the numbers that succeed, the
/// chance, and the chance so far.
pub fn defection_table(scenario: &Scenario) -> Option<Table> {
    let groups = scenario.schedule.defections.iter().map(|group| {
        let names = TemplateContext::default().with("name", group.name.as_str());
        let heading = names.with("side", scenario.side(group.to).name.as_str());
        (scenario.words.fill("check.defection_group", &heading), group.rolls)
    });
    roll_table(scenario, "defection", groups.collect())
}

/// The same for each group that stands still until it wakes.
pub fn waking_table(scenario: &Scenario) -> Option<Table> {
    let groups = scenario.schedule.waiting.iter().map(|group| (group.name.clone(), group.rolls));
    roll_table(scenario, "waking", groups.collect())
}

/// The column heads of the `defection` or the `waking` table.
pub(super) fn roll_heads(scenario: &Scenario, kind: &str) -> [String; 5] {
    ["turn", "die", &format!("{kind}_on"), "chance", "so_far"].map(|key| scenario.words.say(&format!("check.{key}")))
}

fn roll_table(scenario: &Scenario, kind: &str, groups: Vec<(String, Rolls)>) -> Option<Table> {
    if groups.is_empty() {
        return None;
    }
    let words = &scenario.words;
    let say = |key: &str| words.say(&format!("check.{key}"));
    let mut notes = vec![say(&format!("{kind}_note"))];
    for faces in [10, 100] {
        if groups.iter().any(|(_, rolls)| rolls.die() == faces) {
            notes.push(say(&format!("d{faces}_note")));
        }
    }
    let mut rows = Vec::new();
    for (heading, rolls) in groups {
        rows.push(vec![heading.into()]);
        rows.extend(roll_rows(scenario, rolls));
    }
    Some(Table {
        title: Some(say(&format!("{kind}_title"))),
        columns: roll_heads(scenario, kind).map(|head| Column::new(head, Align::Centre)).into(),
        rows,
        notes: notes.into_iter().map(Text::from).collect(),
    })
}

/// One row for each turn, up to the last or to the first on which the roll cannot fail.
fn roll_rows(scenario: &Scenario, rolls: Rolls) -> Vec<Vec<Cell>> {
    /// How many turns are shown for a game with no last turn.
    const OPEN_ENDED: u32 = 10;
    let (words, faces) = (&scenario.words, rolls.die());
    let last = if scenario.schedule.turns == 0 { rolls.from_turn + OPEN_ENDED - 1 } else { scenario.schedule.turns };
    let mut rows = Vec::new();
    for (turn, chance) in (1..=last).filter_map(|turn| Some((turn, rolls.chance_on(turn)?.get()))) {
        let succeeds = match chance * faces / 100 {
            0 => words.say("check.no_roll"),
            1 => "1".to_owned(),
            highest => format!("1–{highest}"),
        };
        let so_far = rolls.by_turn(turn).min(if chance == 100 { 1.0 } else { 0.9999 });
        rows.push(vec![
            turn.to_string().into(),
            words.fill("check.die_name", &TemplateContext::default().with("faces", faces)).into(),
            Text::bold(succeeds).into(),
            format!("{chance}%").into(),
            percent_exact(so_far).into(),
        ]);
        if chance == 100 {
            break;
        }
    }
    rows
}
