//! Tables: column widths from their contents, and a slug for each row.

use std::sync::Arc;

use kurbo::Rect;

use super::paragraph::{Flush, Paragraph};
use super::setter::{CLOSE, Setter, across, down};
use super::slug::{GalleyRoom, Join, Slug};
use super::stack::append;
use super::{figure, heading};
use crate::base::Color;
use crate::canvas::{Frame, Pen, TextStyle};
use crate::model::theme::PageManner;
use crate::parts::{Align, Cell, Table};
use crate::source::TemplateContext;

/// The size of a table's type, against running text.
const TYPE: f64 = 0.86;
/// A crowded table tries these sizes before it is divided.
const SIZES: [f64; 3] = [1.0, 0.9, 0.8];
/// The width and height of a cell that is written in.
const WRITING: (f64, f64) = (13.0, 7.5);
/// A cell no wider than this is kept on one line if there is room.
const SHORT: f64 = 24.0;
/// A table goes across the page if it would be this many times taller in a column.
const CRAMPED: f64 = 1.75;
/// A table of no more short rows than this is never broken.
const WHOLE: usize = 12;
/// Between a cell's picture and its words.
const BESIDE: f64 = 1.6;

/// One cell, measured.
struct MeasuredCell<'a> {
    words: Paragraph<'a>,
    picture: Option<Frame>,
    tint: Option<Color>,
}

impl MeasuredCell<'_> {
    /// The room that the picture takes before the words.
    fn lead(&self) -> f64 {
        let gap = if self.words.natural() > 0.0 { BESIDE } else { 0.0 };
        self.picture.as_ref().map_or(0.0, |picture| picture.size.width + gap)
    }
}

/// The widths that a column could have.
#[derive(Clone, Copy, Debug, Default)]
struct Wants {
    /// No word is cut.
    least: f64,
    /// Short cells have one line, and long ones a few.
    easy: f64,
    /// Every cell has one line.
    most: f64,
}

/// A table, measured at one size.
struct MeasuredTable<'a> {
    setter: Setter<'a>,
    table: &'a Table,
    head: Vec<MeasuredCell<'a>>,
    rows: Vec<Vec<MeasuredCell<'a>>>,
    wants: Vec<Wants>,
    /// Whether each column is there to be written in.
    blank: Vec<bool>,
    pad: f64,
    /// Whether it is mostly Hebrew or Arabic, and has its first column at the right.
    leftward: bool,
}

/// Whether a table cannot stand in a column, or would be so cramped there that it took more paper.
pub fn is_wide(setter: Setter<'_>, table: &Table, measure: GalleyRoom) -> bool {
    let grid = SIZES[..2]
        .iter()
        .map(|&size| MeasuredTable::new(setter.scaled(size), table))
        .find(|grid| grid.fits(measure.column));
    grid.is_none_or(|grid| grid.height(measure.column) > CRAMPED * grid.height(measure.full))
}

/// A table `width` wide. One with too many columns is divided, and each part repeats the first.
pub fn set(setter: Setter<'_>, table: &Table, width: f64) -> Vec<Slug> {
    let grid = SIZES.iter().map(|&size| MeasuredTable::new(setter.scaled(size), table)).find(|grid| grid.fits(width));
    let grid = grid.unwrap_or_else(|| MeasuredTable::new(setter.scaled(SIZES[1]), table));
    let mut parts: Vec<Vec<usize>> = Vec::new();
    for column in 0..grid.wants.len() {
        let least = |part: &[usize]| part.iter().chain([&column]).map(|&column| grid.wants[column].least).sum::<f64>();
        match parts.last_mut() {
            Some(part) if part.len() < 2 || least(part) <= width => part.push(column),
            Some(_) => parts.push(vec![0, column]),
            None => parts.push(vec![0]),
        }
    }
    let mut slugs = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let start = slugs.len();
        slugs.extend(grid.slugs(setter, part, width, index > 0));
        (slugs[start].join, slugs[start].before) = (Join::Reluctant, 3.0);
    }
    for (index, note) in table.notes.iter().enumerate() {
        let frame = heading::note(setter, note, width, if index == 0 { 1.2 } else { 0.4 });
        slugs.push(Slug::new(frame, if index < 3 { Join::Never } else { Join::Reluctant }));
    }
    slugs
}

impl<'a> MeasuredTable<'a> {
    fn new(setter: Setter<'a>, table: &'a Table) -> Self {
        let count = table.rows.iter().map(Vec::len).fold(table.columns.len(), usize::max);
        let is_subheading = |row: &[Cell]| row.len() == 1 && count > 1;
        let reversed = setter.on(setter.style.head);
        let title = |column: &crate::parts::Column| MeasuredCell {
            words: reversed.phrase(&column.title, reversed.label(TYPE * 0.96, setter.style.ink)),
            picture: None,
            tint: None,
        };
        let row = |cells: &Vec<Cell>| -> Vec<MeasuredCell<'a>> {
            let content = |cell: &Cell| {
                let tint = setter.tint(cell.tint).or_else(|| setter.shade(cell.shade?));
                let setter = setter.on(tint.unwrap_or(setter.style.panel));
                let style = TextStyle { bold: is_subheading(cells), ..setter.small(TYPE) };
                let picture = cell.figure.as_ref().map(|figure| figure::small(setter, figure));
                MeasuredCell { words: setter.phrase(&cell.text, style), picture, tint }
            };
            cells.iter().map(content).collect()
        };
        let (head, rows): (Vec<_>, Vec<_>) =
            (table.columns.iter().map(title).collect(), table.rows.iter().map(row).collect());
        let pad = setter.em() * if count > 6 { 0.25 } else { 0.42 };
        let body = || table.rows.iter().filter(|row| !is_subheading(row));
        let is_blank =
            |column: usize| body().count() > 0 && body().all(|row| row.get(column).is_none_or(Cell::is_empty));
        let blank: Vec<bool> = (0..count).map(is_blank).collect();
        let wants = |column: usize| {
            let mut wants = Wants::default();
            for cell in rows.iter().filter(|row| row.len() > 1 || count == 1).filter_map(|row| row.get(column)) {
                let (least, most) = (cell.words.narrowest(), cell.words.natural());
                wants.least = wants.least.max(cell.lead() + least);
                wants.easy = wants.easy.max(cell.lead() + least.max(most.min(SHORT)).max((most / 3.5).min(45.0)));
                wants.most = wants.most.max(cell.lead() + most);
            }
            let (narrowest, natural) =
                head.get(column).map_or((0.0, 0.0), |cell| (cell.words.narrowest(), cell.words.natural()));
            let least = wants.least.max(narrowest).max(if blank[column] { WRITING.0 * 0.75 } else { 1.0 });
            let easy = wants.easy.max(least).max(natural / 2.2);
            let padded = |width: f64| width + 2.0 * pad + 0.05;
            Wants { least: padded(least), easy: padded(easy), most: padded(wants.most.max(natural).max(easy)) }
        };
        let wants = (0..count).map(wants).collect();
        let worded = || rows.iter().flatten().chain(&head).filter(|cell| cell.words.has_letters());
        let leftward = 2 * worded().filter(|cell| cell.words.is_leftward()).count() > worded().count();
        Self { setter, table, head, rows, wants, blank, pad, leftward }
    }

    fn fits(&self, width: f64) -> bool {
        self.wants.iter().map(|wants| wants.least).sum::<f64>() <= width
    }

    /// About how tall its rows would be at `width`.
    fn height(&self, width: f64) -> f64 {
        let (widths, leading) =
            (self.widths(&Vec::from_iter(0..self.wants.len()), width), self.setter.small(TYPE).size.0 * CLOSE);
        let cell = |(cell, width): (&MeasuredCell<'_>, &f64)| {
            let words = cell.words.line_count(width - 2.0 * self.pad - cell.lead()) as f64 * leading;
            words.max(cell.picture.as_ref().map_or(0.0, |picture| picture.size.height))
        };
        let row =
            |cells: &Vec<MeasuredCell<'_>>| cells.iter().zip(&widths).map(cell).fold(0.0, f64::max) + leading / 2.0;
        self.rows.iter().filter(|row| row.len() > 1).chain([&self.head]).map(row).sum()
    }

    /// Shares `width` among `columns`, satisfying each kind of want before the next.
    fn widths(&self, columns: &[usize], width: f64) -> Vec<f64> {
        let wants: Vec<Wants> = columns.iter().map(|&column| self.wants[column]).collect();
        // Past what they need, columns to write in grow most, and columns of figures grow towards one width.
        let centred = |column: usize| self.align(column) == Flush::Centre;
        let even = columns
            .iter()
            .filter(|&&column| centred(column))
            .map(|&column| self.wants[column].most)
            .fold(0.0, f64::max);
        let level = |&column: &usize| match self.wants[column].most {
            most if self.blank[column] => most.max(WRITING.0 * if centred(column) { 1.0 } else { 2.8 }),
            most if centred(column) => even.min(most * 2.5),
            most => most,
        };
        let steps: [Vec<f64>; 7] = [
            vec![0.0; wants.len()],
            wants.iter().map(|wants| wants.least).collect(),
            wants.iter().map(|wants| wants.easy).collect(),
            wants.iter().map(|wants| wants.most.min(1.7 * SHORT).max(wants.easy)).collect(),
            wants.iter().map(|wants| wants.most).collect(),
            columns.iter().map(level).collect(),
            columns.iter().map(|column| level(column) + (level(column) + 12.0) * width).collect(),
        ];
        let total = |step: &[f64]| step.iter().sum::<f64>();
        let next = steps.iter().position(|step| total(step) > width).unwrap_or(steps.len() - 1).max(1);
        let (low, high) = (&steps[next - 1], &steps[next]);
        let share = (width - total(low)) / (total(high) - total(low));
        low.iter().zip(high).map(|(low, high)| low + (high - low) * share).collect()
    }

    fn align(&self, column: usize) -> Flush {
        match self.table.columns.get(column).map(|column| column.align) {
            Some(Align::Centre) => Flush::Centre,
            Some(Align::Right) => Flush::Right,
            Some(Align::Left) | None => Flush::Left,
        }
    }

    /// The title and head, then each row. `titler` sets the title at its usual size.
    fn slugs(&self, titler: Setter<'_>, columns: &[usize], width: f64, continued: bool) -> Vec<Slug> {
        let mut columns = columns.to_vec();
        if self.leftward {
            columns.reverse();
        }
        let (style, widths, columns) = (self.setter.style, self.widths(&columns, width), &columns[..]);
        let heavy = Pen::new(style.ink, 0.3);
        let top = |continued: bool| {
            let again = |title: &str| {
                self.setter
                    .context
                    .scenario
                    .words
                    .fill("book.continued", &TemplateContext::default().with("title", title))
            };
            let title =
                self.table.title.as_deref().map(|title| if continued { again(title) } else { title.to_owned() });
            let mut frame = heading::caption(titler, &title.unwrap_or_default(), width);
            let y = frame.size.height;
            if self.head.iter().any(|cell| cell.words.natural() > 0.0) {
                append(&mut frame, 0.0, 0.0, self.row(&self.head, columns, &widths, style.head, 0.0));
                if style.manner == PageManner::Line {
                    let foot = frame.size.height;
                    across(&mut frame, 0.0, width, foot - 0.1, Pen::new(style.ink, 0.2));
                }
            }
            if style.manner != PageManner::Band || frame.size.height == y {
                across(&mut frame, 0.0, width, y, heavy.clone());
            }
            frame
        };
        let (again, count) = (Arc::new(top(true)), self.rows.len());
        let written_in = |row: &[Cell]| row.len() > 1 && row[1..].iter().all(Cell::is_empty);
        let shaded = self.table.rows.iter().flatten().any(|cell| cell.shade.is_some());
        let is_form = self.blank.contains(&true);
        let is_matrix = columns.iter().filter(|&&column| self.align(column) == Flush::Centre).count() >= 6;
        let mut slugs = vec![Slug::new(top(continued), Join::Free)];
        // The fewest rows that are left before a break, or carried over after one.
        let short = count <= WHOLE
            && self.rows.iter().flatten().all(|cell| cell.picture.is_none() && cell.words.natural() < width);
        let together = if short { count } else { (count / 5).clamp(2, 4) };
        let (mut stripe, mut held) = (false, true);
        for (index, cells) in self.rows.iter().enumerate() {
            let subheading = cells.len() == 1 && self.wants.len() > 1;
            let mut frame = if subheading {
                self.row(cells, &[usize::MAX], &[width], style.panel, 0.0)
            } else {
                let least = if is_form || written_in(&self.table.rows[index]) { WRITING.1 } else { 0.0 };
                let mut frame = self.row(
                    cells,
                    columns,
                    &widths,
                    if stripe && !shaded { style.stripe } else { Color::WHITE },
                    least,
                );
                let (height, mut x) = (frame.size.height, 0.0);
                for column in widths[..widths.len() - 1].iter().filter(|_| least > 0.0 || is_matrix) {
                    x += column;
                    down(&mut frame, x, 0.0, height, self.setter.hairline());
                }
                frame
            };
            let (foot, pen) =
                (frame.size.height, if index + 1 == count { heavy.clone() } else { self.setter.hairline() });
            across(&mut frame, 0.0, width, foot, pen);
            // Again at the top, since this row's tint has covered half of the rule above.
            if index > 0 {
                across(&mut frame, 0.0, width, 0.0, self.setter.hairline());
            }
            let join = if held || index < together || index + together > count { Join::Never } else { Join::Reluctant };
            slugs.push(Slug { head: Some(Arc::clone(&again)), ..Slug::new(frame, join) });
            (stripe, held) = (!stripe && !subheading, subheading);
        }
        slugs
    }

    /// One row on `ground`, at least `least` tall. A column past the last stands for a subheading's single cell.
    fn row(&self, cells: &[MeasuredCell<'_>], columns: &[usize], widths: &[f64], ground: Color, least: f64) -> Frame {
        let (leading, air) = (self.setter.small(TYPE).size.0 * CLOSE, 0.22 * self.setter.em());
        let set = |(&column, &width): (&usize, &f64)| {
            let cell = cells.get(if column == usize::MAX { 0 } else { column })?;
            let (room, flush) = ((width - 2.0 * self.pad).max(1.0), self.align(column).mirrored(self.leftward));
            let lead = cell.lead().min(if cell.words.natural() > 0.0 { room * 0.8 } else { room });
            let picture = cell
                .picture
                .clone()
                .map(|picture| if lead < cell.lead() { picture.scaled(lead / cell.lead()) } else { picture });
            let measure = if picture.is_some() { (cell.words.natural() + 0.01).min(room - lead) } else { room };
            let start = self.pad + (room - lead - measure) * flush.share();
            Some((
                cell.tint,
                picture,
                cell.words.block(measure, flush.mirrored(cell.words.is_leftward()), leading),
                start,
                lead,
            ))
        };
        let cells: Vec<_> = columns.iter().zip(widths).map(set).collect();
        let tallest = cells.iter().flatten().map(|(_, picture, words, ..)| {
            words.size.height.max(picture.as_ref().map_or(0.0, |picture| picture.size.height))
        });
        let height = (tallest.fold(leading, f64::max) + 2.0 * air).max(least) + self.setter.air;
        let (mut frame, mut x) = (Frame::new((widths.iter().sum::<f64>(), height)), 0.0);
        let area = frame.size.to_rect();
        if ground != Color::WHITE || self.setter.ground != Color::WHITE {
            frame.fill(area, ground);
        }
        for (cell, width) in cells.into_iter().zip(widths) {
            if let Some((tint, picture, words, start, lead)) = cell {
                tint.into_iter().for_each(|tint| frame.fill(Rect::new(x, 0.0, x + width, height), tint));
                picture
                    .into_iter()
                    .for_each(|picture| frame.place((x + start, (height - picture.size.height) / 2.0), picture));
                frame.place((x + start + lead, (height - words.size.height) / 2.0), words);
            }
            x += width;
        }
        frame
    }
}
