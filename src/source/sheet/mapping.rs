//! Gives an author's own columns our names, and works out those given as templates.

use super::guess::ColumnGuess;
use super::{Row, Sheet, SheetCell, column_name};
use crate::base::{limits, suggest};
use crate::source::{Entry, Markup, Template, TemplateContext};

impl Sheet {
    /// Adds each of `guesses` as a copy of the table's own column, with its back if it has one.
    pub(super) fn copy_columns(&mut self, guesses: &[ColumnGuess]) {
        for (ours, theirs) in guesses {
            for (ours, theirs) in [(ours.clone(), theirs.clone()), (behind(ours), behind(theirs))] {
                if let Some(cells) = self.copied(&theirs).filter(|_| !self.has(&ours)) {
                    self.headings.insert(ours.clone(), self.heading(&theirs).clone());
                    self.add_column(ours, cells);
                    self.settled.insert(theirs);
                }
            }
        }
    }

    fn copied(&self, column: &str) -> Option<Vec<SheetCell>> {
        self.has(column).then(|| self.rows.iter().map(|row| row.cells[column].clone()).collect())
    }

    fn add_column(&mut self, ours: String, cells: Vec<SheetCell>) {
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.cells.insert(ours.clone(), cell);
        }
        if !self.has(&ours) {
            self.columns.push(ours);
        }
    }

    /// Adds the columns of `mapping`. Where one is made from columns that have backs, it gets a back from those.
    pub(super) fn map_columns(&mut self, mapping: &[Entry<'_>]) -> Option<()> {
        let (mut bytes, mut made, mut sound) = (0, Vec::new(), true);
        for &entry in mapping {
            let ours = column_name(entry.key());
            let Some((front, back)) = self.mapped(entry, &mut bytes) else {
                sound = false;
                continue;
            };
            // A back that the sheet or the mapping gives outright comes later, and wins.
            let back = back.filter(|_| !self.columns.contains(&behind(&ours))).map(|cells| (behind(&ours), cells));
            made.splice(0..0, back);
            made.push((ours, front));
        }
        sound.then_some(())?;
        made.into_iter().for_each(|(ours, cells)| self.add_column(ours, cells));
        self.settled
            .extend(mapping.iter().flat_map(|&entry| sources(entry)).flat_map(|theirs| [behind(&theirs), theirs]));
        Some(())
    }

    /// The cells of one column of the mapping, and of its back. `bytes` counts the text that templates have made.
    fn mapped(&self, entry: Entry<'_>, bytes: &mut usize) -> Option<(Vec<SheetCell>, Option<Vec<SheetCell>>)> {
        let template: Template = entry.read()?;
        if template.is_literal() {
            let theirs = column_name(&template.text);
            let lacking = || {
                entry.reject(format!("the table has no column `{}`", template.text), suggest(&theirs, &self.columns))
            };
            return Some((self.copied(&theirs).or_else(lacking)?, self.copied(&behind(&theirs))));
        }
        let used = template.uses().unwrap_or_default();
        let mut cell = |row: &Row, back: bool| {
            let turned = |column: &str| back.then(|| row.text(&behind(column))).flatten();
            if back && !used.iter().any(|column| turned(column).is_some()) {
                return Some(SheetCell::new("", &row.span));
            }
            let fields = row.cells.iter().map(|(column, cell)| (column.as_str(), turned(column).unwrap_or(&cell.text)));
            let text =
                entry.log().keep(template.fill(&TemplateContext::from_iter(fields), Markup::Plain))?.trim().to_owned();
            *bytes += text.len();
            let too_much =
                |limit: String| entry.reject("this column holds too much text", format!("the limit is {limit}"));
            if text.chars().count() > limits::CELL_CHARS {
                return too_much(format!("{} characters a cell", limits::CELL_CHARS));
            } else if *bytes > limits::SHEET_BYTES {
                return too_much(format!("{} MiB in all", limits::SHEET_BYTES >> 20));
            }
            let first = self.columns.iter().find(|column| used.contains(*column)).map(|column| &row.cells[column].span);
            Some(SheetCell::new(text, first.unwrap_or(&row.span)))
        };
        let mut column = |back: bool| self.rows.iter().map(|row| cell(row, back)).collect::<Option<Vec<_>>>();
        let has_back = used.iter().any(|column| self.columns.contains(&behind(column)));
        Some((column(false)?, if has_back { Some(column(true)?) } else { None }))
    }
}

/// The table's own columns that one `entry` of a mapping reads.
pub(super) fn sources(entry: Entry<'_>) -> Vec<String> {
    match entry.read::<Template>() {
        Some(template) if template.is_literal() => vec![column_name(&template.text)],
        template => template.and_then(|template| template.uses().ok()).into_iter().flatten().collect(),
    }
}

/// The column that stands for `column` on a counter's back.
fn behind(column: &str) -> String {
    format!("back_{column}")
}
