//! Guesses which of an author's columns are which of ours, by their headings.

use std::collections::BTreeSet;

use super::{Sheet, TableKind};
use crate::base::{Diagnostic, Level, Log};

/// Our columns that hold figures. A column of words, such as `yes` under `Back`, is none of these.
const FIGURES: [&str; 7] = ["strength", "reduced", "move", "range", "count", "attack", "defence"];
/// Our columns whose backs are guessed, each with our name for its back.
const BACKS: [(&str, &str); 6] = [
    ("strength", "reduced"),
    ("attack", "back_attack"),
    ("defence", "back_defence"),
    ("move", "back_move"),
    ("range", "back_range"),
    ("factors", "back_factors"),
];
/// The headings of columns that are an author's remarks, and name no piece that has something else to show.
const REMARKS: [&str; 7] = ["note", "notes", "comment", "comments", "remarks", "description", "source"];
/// What a heading has before or after it, when it is for the back.
const BACK_WORDS: [&str; 8] = ["reduced", "back", "flipped", "flip", "reverse", "rear", "red", "r"];

/// Our name for a column, and the table's.
pub type ColumnGuess = (String, String);

impl Sheet {
    /// Each of our columns that this table lacks, with the one of its own that may be it. One that `is_taken` is none.
    pub(super) fn guesses(&self, kind: &TableKind<'_>, is_taken: &dyn Fn(&str) -> bool) -> Vec<ColumnGuess> {
        let mut guesses: Vec<ColumnGuess> = Vec::new();
        let fronts = kind.synonyms.iter().map(|&(ours, _)| (ours, kind.headings_for(ours).map(letters).collect()));
        let backs = BACKS.into_iter().filter(|(front, _)| kind.takes(front)).map(|(front, back)| {
            let turned = |name: String| BACK_WORDS.map(|word| [format!("{word}{name}"), format!("{name}{word}")]);
            (back, kind.headings_for(front).map(letters).flat_map(turned).flatten().collect::<Vec<_>>())
        });
        for (ours, headings) in backs.chain(fronts) {
            let has = |name: &str| self.has(name) || guesses.iter().any(|(ours, _)| ours == name);
            let fits = |column: &&String| {
                let mut cells = self.rows.iter().filter_map(|row| row.text(column)).peekable();
                let has_figures = cells.peek().is_none() || cells.any(|text| text.contains(char::is_numeric));
                // A marker prints its `value`, and beside other factors a value is more likely a cost in points.
                let is_own_value = *column == "value" && ["layout", "attack", "factors"].into_iter().any(has);
                (has_figures || !(FIGURES.contains(&ours) || ours.starts_with("back_")))
                    && !is_own_value
                    && !is_taken(column)
                    && guesses.iter().all(|(_, theirs)| theirs != *column)
            };
            let headed = |heading: &String| self.columns.iter().find(|column| letters(column) == *heading);
            let found = headings.iter().filter_map(headed).find(fits).filter(|_| !has(ours));
            guesses.extend(found.map(|theirs| (ours.to_owned(), theirs.clone())));
        }
        let has = |name: &str| self.has(name) || guesses.iter().any(|(ours, _)| ours == name);
        if !has(kind.naming) && !kind.standalone.is_empty() {
            let is_spare = |column: &&String| {
                (*column == "id" || !kind.takes(column))
                    && !is_taken(column)
                    && guesses.iter().all(|(_, theirs)| theirs != *column)
            };
            let shows_something = kind.standalone.iter().copied().any(has);
            let name = self.likely_name(self.columns.iter().filter(is_spare), shows_something);
            guesses.extend(name.map(|theirs| (kind.naming.to_owned(), theirs.clone())));
        }
        guesses.sort_by_key(|(_, theirs)| self.columns.iter().position(|column| column == theirs));
        guesses
    }

    /// Which of `columns` names the rows: the full one with the most different words. If the pieces show something
    /// without a name, it must be filled in most rows, and with words unless it is the `id`.
    fn likely_name<'c>(&self, columns: impl Iterator<Item = &'c String>, is_optional: bool) -> Option<&'c String> {
        let merit = |column: &'c String| {
            let cells = || self.rows.iter().filter_map(|row| row.get(column));
            let words = cells().filter(|cell| column == "id" || cell.whole().is_none()).map(|cell| &cell.text);
            let (words, filled) = (words.collect::<BTreeSet<_>>().len(), cells().count());
            let is_fit =
                !is_optional || (words > 0 && 2 * filled > self.rows.len() && !REMARKS.contains(&column.as_str()));
            is_fit.then_some(((words > 0, filled == self.rows.len(), words, column != "id"), column))
        };
        let merits: Vec<_> = columns.filter_map(merit).collect();
        merits.into_iter().rev().max_by_key(|(merit, _)| *merit).map(|(_, column)| column)
    }

    /// Tells the author of the `guesses`, if there are any.
    pub(super) fn note_guesses(&self, guesses: &[ColumnGuess], log: &Log) {
        let Some((_, first)) = guesses.first() else { return };
        let told: Vec<String> = guesses.iter().map(|(ours, theirs)| format!("`{theirs}` as `{ours}`")).collect();
        let note = Diagnostic::error(self.heading(first), format!("reading {}", told.join(", ")));
        let hint = "to choose otherwise, change the headings, or give the table's `columns` in a scenario";
        log.push(note.with_level(Level::Note).with_hint(hint));
    }
}

/// A heading without its spaces and signs, so that `Unit Type`, `UnitType` and `unit-type>` are alike.
fn letters(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).collect()
}
