//! Whether a built kit still prints the scenario's thresholds and chances.
//!
//! A table is found by its column heads. Each row must then follow the row before it, or the
//! heads again where the table breaks. Spaces, hyphens and case are left to the typesetter.

use super::Finding;
use super::printed::{defection_table, roll_heads, victory_table, waking_table};
use crate::model::Scenario;
use crate::parts::{Cell, Table};

/// The text of one PDF.
struct PdfWords<'a> {
    words: Vec<&'a str>,
    /// All the words, squeezed together.
    text: String,
    /// Where in `text` each word starts, and where the last one ends.
    starts: Vec<usize>,
}

impl<'a> PdfWords<'a> {
    fn new(text: &'a str) -> Self {
        let mut printed = Self { words: text.split_whitespace().collect(), text: String::new(), starts: vec![0] };
        for word in &printed.words {
            printed.text += &squeeze(word);
            printed.starts.push(printed.text.len());
        }
        printed
    }

    /// The words after the first place where `squeezed` stands as whole words.
    fn after(&self, squeezed: &str) -> Option<&[&'a str]> {
        let word_at = |offset: usize| self.starts.binary_search(&offset).ok();
        let mut places = self.text.match_indices(squeezed).map(|(start, _)| start);
        places.find_map(|start| word_at(start).and(word_at(start + squeezed.len()))).map(|word| &self.words[word..])
    }

    /// How this text's version of `table` first differs from it; `head` is known to be in the text.
    fn difference(&self, table: &Table, head: &str) -> Option<String> {
        let (mut previous, mut heading) = (head.to_owned(), String::new());
        // Where the table has not broken yet, all its rows so far show which of several alike is meant.
        let mut so_far = head.to_owned();
        for row in &table.rows {
            let (wanted, squeezed) = (spaced(row), squeeze(&spaced(row)));
            let follows = |before: &str| self.after(&format!("{before}{squeezed}")).is_some();
            if follows(&so_far) {
                so_far += &squeezed;
            } else if follows(head) && self.after(&so_far).is_some_and(|next| !looks_like(next, row)) {
                so_far = format!("{head}{squeezed}");
            } else {
                let next = self.after(&so_far).or(self.after(&previous)).unwrap_or_default();
                let found = next[..wanted.split_whitespace().count().min(next.len())].join(" ");
                return Some(format!("prints \"{found}\" where the scenario has \"{wanted}\"{heading}"));
            }
            if row.len() == 1 {
                heading = format!(" under \"{wanted}\"");
            }
            previous = squeezed;
        }
        // Rows that the scenario no longer has stand between its last row and the table's note.
        let note = table.notes.first().map(|note| squeeze(&note.plain()))?;
        let rest = squeeze(&self.after(&so_far)?.iter().take(60).copied().collect::<String>());
        rest.split_once(&note)?.0.contains('%').then(|| "has more rows than the scenario".to_owned())
    }
}

/// Whether `words` begin as `row` does, so that they are its stale version and not a page's furniture.
fn looks_like(words: &[&str], row: &[Cell]) -> bool {
    let lead: String = row.iter().take(2).map(|cell| squeeze(&cell.text.plain())).collect();
    squeeze(&words.iter().take(lead.len()).copied().collect::<String>()).starts_with(&lead)
}

fn squeeze(text: &str) -> String {
    let kept = text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '-' | '\u{ad}' | '\u{2010}'));
    kept.flat_map(char::to_lowercase).collect()
}

fn spaced(row: &[Cell]) -> String {
    row.iter().map(|cell| cell.text.plain()).collect::<Vec<_>>().join(" ")
}

/// A finding for each table that `files`, as pairs of a name and its text, print otherwise than
/// the scenario has it, or not at all.
pub fn stale_tables(scenario: &Scenario, files: &[(String, String)]) -> Vec<Finding> {
    let files: Vec<(&str, PdfWords<'_>)> =
        files.iter().map(|(name, text)| (name.as_str(), PdfWords::new(text))).collect();
    let victory_head = ["check.result", "check.final_margin"].map(|key| scenario.words.say(key)).concat();
    let tables = [
        ("victory", victory_head, victory_table(scenario)),
        ("defection", roll_heads(scenario, "defection").concat(), defection_table(scenario)),
        ("waking", roll_heads(scenario, "waking").concat(), waking_table(scenario)),
    ];
    let mut findings = Vec::new();
    for (kind, head, table) in tables {
        let head = squeeze(&head);
        let printing: Vec<_> = files.iter().filter(|(_, printed)| printed.after(&head).is_some()).collect();
        let mut faults: Vec<(Vec<&str>, String)> = Vec::new();
        for (name, printed) in &printing {
            let fault = match &table {
                Some(table) => printed.difference(table, &head),
                None => Some("is one that the scenario no longer has".to_owned()),
            };
            match faults.iter_mut().find(|(_, known)| Some(known) == fault.as_ref()) {
                Some((names, _)) => names.push(name),
                None => faults.extend(fault.map(|fault| (vec![*name], fault))),
            }
        }
        let mut messages: Vec<String> =
            faults.iter().map(|(names, fault)| format!("the {kind} table in {} {fault}", names.join(", "))).collect();
        if table.is_some() && printing.is_empty() {
            messages.push(format!("the kit does not print the scenario's {kind} table"));
        }
        let stale = |message| Finding::error("kit-stale", format!("{message}; run `hexpress build` again"));
        findings.extend(messages.into_iter().map(stale));
    }
    findings
}
