//! Rows under the header that are not pieces: hidden and struck-out rows, section headings and totals.
//!
//! Each is left out with a note that says how to keep it.

use std::collections::BTreeMap;

use super::cells::{CellKind, CellLoss, NumberedRow, RawCell, RawRow, RawSheet};
use super::options::SheetOptions;
use crate::base::{Diagnostic, Level, Log};

/// What spreadsheets and their users call a total, in lower case.
const TOTAL_WORDS: &str = "total totals subtotal subtotals sum summe zwischensumme gesamt gesamtsumme ergebnis \
    gesamtergebnis totale subtotale totaal subtotaal totalt summa suma soma somme razem celkem összesen yhteensä toplam \
    итого итог всего разом σύνολο 合計 小計 総計 合计 小计 总计";
/// Words by which a row that has only a name is known for a heading.
const SECTION_WORDS: &str = "corps army division brigade wing reserve reserves reinforcements forces korps armee armée";
/// The fewest cells in a row that is plainly a unit.
const FULL: usize = 3;

/// Takes those rows out of `lines`. `names` are the headings, by column.
pub fn leave_out(
    sheet: &RawSheet,
    names: &BTreeMap<usize, String>,
    options: &SheetOptions<'_>,
    lines: &mut Vec<NumberedRow<'_>>,
    log: &Log,
) {
    let note = |&(row, line): &NumberedRow<'_>, message: &str, hint: &str| {
        let span = sheet.span(row, line.cells.keys().next().copied().unwrap_or(1));
        log.push(Diagnostic::error(&span, message).with_level(Level::Note).with_hint(hint));
    };
    let column = |name: &String| names.iter().find(|(_, other)| *other == name).map(|(&column, _)| column);
    let naming = options.naming.iter().find_map(column);
    lines.retain(|numbered @ (_, line)| {
        let is_struck = |cell: &RawCell| cell.loss == Some(CellLoss::AllStruck);
        if line.is_hidden {
            note(numbered, "this hidden row is left out", "show it, or clear the sheet's filter, to have it read");
        } else if line.cells.values().all(is_struck) || naming.and_then(|at| line.cells.get(&at)).is_some_and(is_struck)
        {
            note(numbered, "this struck-out row is left out", "take the line off its text to have it read");
        } else {
            return true;
        }
        false
    });
    let outline = TableOutline { names, naming, standalone: options.kind.standalone, has_sections: heads(lines, 0) };
    let (mut sums, mut kept) = (RunningSums::default(), Vec::<NumberedRow<'_>>::new());
    for (place, numbered @ &(_, line)) in lines.iter().enumerate() {
        if sums.is_total(line, kept.last().map(|&(_, above)| above), place + 1 == lines.len()) {
            note(
                numbered,
                "this row of totals is left out",
                "if it is a unit, fill in its other columns, or rename it",
            );
        } else if outline.is_heading(line, heads(lines, place), place + 1 == lines.len()) {
            let hint = "if it is a piece, unmerge it, and fill in another of its cells, such as a `count` of 1";
            note(numbered, "this row is taken for a heading or a remark, and left out", hint);
        } else {
            sums.add(line);
            kept.push(*numbered);
            continue;
        }
        sums.section.clear();
    }
    *lines = kept;
}

/// Whether the row at `place` has one cell, and a full row follows it or the one-cell row after it.
fn heads(lines: &[NumberedRow<'_>], place: usize) -> bool {
    let width = |place: usize| lines.get(place).map_or(0, |(_, line)| line.cells.len());
    width(place) == 1 && (width(place + 1) >= FULL || (width(place + 1) == 1 && width(place + 2) >= FULL))
}

/// What is known of a table as a whole, to tell its headings by.
struct TableOutline<'a> {
    names: &'a BTreeMap<usize, String>,
    /// The column that names its rows.
    naming: Option<usize>,
    standalone: &'a [&'a str],
    /// Whether it starts with a heading, so that others like it are headings too.
    has_sections: bool,
}

impl TableOutline<'_> {
    /// A marker may have nothing but a name, so such a row is a heading only if something else says so.
    fn is_heading(&self, line: &RawRow, heads_rows: bool, is_last: bool) -> bool {
        let Some((&column, cell)) = line.cells.first_key_value().filter(|_| line.cells.len() == 1) else {
            return false;
        };
        let Some(name) = self.names.get(&column).filter(|_| self.names.len() > 1) else { return false };
        if cell.is_merged_across || self.standalone.is_empty() {
            return cell.is_merged_across;
        }
        let is_first = self.names.keys().next() == Some(&column);
        if self.naming.map_or(is_first, |naming| naming == column) {
            let is_marked = cell.text.ends_with(':') || cell.text.starts_with(['-', '=', '*', '#', '—']);
            return heads_rows && (self.has_sections || is_marked || says(&cell.text, SECTION_WORDS));
        }
        let shows_something = name == "id" || self.standalone.contains(&name.as_str());
        (is_first && heads_rows) || ((is_first || is_last) && !shows_something)
    }
}

/// The sum of each column of figures, with how many rows went into it.
#[derive(Default)]
struct RunningSums {
    /// Since the last heading or total.
    section: BTreeMap<usize, (f64, usize)>,
    all: BTreeMap<usize, (f64, usize)>,
}

impl RunningSums {
    fn add(&mut self, line: &RawRow) {
        for (&column, number) in line.cells.iter().filter_map(|(column, cell)| Some((column, figure(cell)?))) {
            for sums in [&mut self.section, &mut self.all] {
                let (sum, rows) = sums.entry(column).or_default();
                (*sum, *rows) = (*sum + number, *rows + 1);
            }
        }
    }

    /// A unit may be called `Total` or be as strong as those above it together, so no one sign is enough.
    fn is_total(&self, line: &RawRow, above: Option<&RawRow>, is_last: bool) -> bool {
        let Some(above) = above else { return false };
        let (figures, words): (Vec<_>, Vec<_>) = line.cells.iter().partition(|(_, cell)| figure(cell).is_some());
        let adds_up = |&(column, cell): &(&usize, &RawCell)| {
            let mut sums = [&self.section, &self.all].into_iter().filter_map(|sums| sums.get(column));
            sums.any(|&(sum, rows)| rows > 1 && figure(cell).is_some_and(|number| (number - sum).abs() < 1e-6))
        };
        let has_formula = figures.iter().any(|(_, cell)| cell.is_sum);
        let lacks = |wanted: fn(&RawCell) -> bool| {
            above.cells.iter().any(|(column, cell)| wanted(cell) && !line.cells.contains_key(column))
        };
        let lacks_words = lacks(|cell| figure(cell).is_none());
        let Some((_, label)) = words.iter().find(|(_, cell)| says(&cell.text, TOTAL_WORDS)) else {
            let all_add_up = !figures.is_empty() && figures.iter().all(adds_up);
            return all_add_up && lacks_words && (words.is_empty() || (words.len() == 1 && has_formula));
        };
        let is_bare = label.text.split_whitespace().count() == 1 || label.text.eq_ignore_ascii_case("grand total");
        match words.len() {
            _ if figures.is_empty() => words.len() == 1 && label.text.contains(':') && above.cells.len() > 1,
            1 => has_formula || lacks_words || figures.iter().any(adds_up) || (is_bare && (is_last || lacks(|_| true))),
            2 => lacks(|_| true) && (has_formula || figures.iter().any(adds_up)),
            _ => false,
        }
    }
}

/// A cell as a number. A formula that has no result counts as 0.
fn figure(cell: &RawCell) -> Option<f64> {
    let is_figure = || cell.text.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    let written = || is_figure().then(|| cell.text.replace(',', ".").parse().unwrap_or(0.0));
    cell.number.or_else(written).or(matches!(cell.kind, CellKind::Uncalculated | CellKind::Failed).then_some(0.0))
}

/// Whether `text` has one of the `words`, which spaces part.
fn says(text: &str, words: &str) -> bool {
    let text = text.to_lowercase();
    text.split(|c: char| !c.is_alphabetic()).any(|own| words.split(' ').any(|word| word == own))
}
