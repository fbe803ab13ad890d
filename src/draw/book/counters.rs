//! Counters over their captions, in an even grid.

use kurbo::Point;

use super::figure::{GAP, beside, centred};
use super::heading;
use super::paragraph::Flush;
use super::setter::{CLOSE, Setter, append};
use super::slug::{Join, Slug};
use crate::canvas::{Anchor, Frame, Item};
use crate::draw::piece;
use crate::parts::{CounterFace, Text};

/// Counters are shown at true size, up to this.
const LARGEST: f64 = 20.0;
/// The size of a caption, against running text.
const CAPTION: f64 = 0.7;
/// The widest that a caption makes its cell, in a figure of a few counters.
const ROOMY: f64 = 28.0;

type Captioned = (CounterFace, String);

/// Counters under a heading.
pub struct Group<'a> {
    pub level: u8,
    pub name: &'a Text,
    pub id: Option<&'a str>,
    pub faces: &'a [Captioned],
}

/// The cells that counters stand in.
struct Cells<'a> {
    setter: Setter<'a>,
    scale: f64,
    width: f64,
    per_row: usize,
}

impl<'a> Cells<'a> {
    /// Cells that hold each of `faces`. A caption of up to `roomy` keeps to one line; with none, the cells fill the row.
    fn new<'f>(
        setter: Setter<'a>,
        faces: impl Iterator<Item = &'f Captioned> + Clone,
        width: f64,
        roomy: Option<f64>,
    ) -> Self {
        let largest = faces.clone().map(|(face, _)| face.size.0).fold(1.0, f64::max);
        let scale = (LARGEST.min(width) / largest).min(1.0);
        let wanted = |(_, caption): &Captioned| {
            let words = setter.phrase(&caption.as_str().into(), setter.small(CAPTION));
            words.narrowest().max(words.natural().min(roomy.unwrap_or(0.0)))
        };
        let least = faces.map(wanted).fold(largest * scale, f64::max).min(width);
        let per_row = (((width + GAP + 1e-6) / (least + GAP)) as usize).max(1);
        Self { setter, scale, width: roomy.map_or((width + GAP) / per_row as f64 - GAP, |_| least + 0.01), per_row }
    }

    fn row(&self, faces: &[Captioned]) -> Frame {
        let style = self.setter.small(CAPTION);
        let cell = |(face, caption): &Captioned| {
            let mut frame = centred(piece::cut_counter(self.setter.studio, face, self.scale), self.width);
            if !caption.trim().is_empty() {
                let words = self.setter.phrase(&caption.as_str().into(), style);
                append(&mut frame, 0.0, 0.7, words.block(self.width, Flush::Centre, style.size.0 * CLOSE * 0.95));
            }
            frame
        };
        beside(faces.iter().map(cell).collect(), GAP)
    }
}

/// Rows of counters. With `centre` they are a figure: the rows are even and centred, and captions have more room.
pub fn rows(setter: Setter<'_>, faces: &[Captioned], width: f64, centre: bool) -> Vec<Frame> {
    let roomy = centre.then(|| ((width + GAP) / faces.len() as f64 - GAP - 0.02).min(ROOMY));
    let cells = Cells::new(setter, faces.iter(), width, roomy);
    let even = faces.len().div_ceil(faces.len().div_ceil(cells.per_row).max(1)).max(1);
    let rows = faces.chunks(if centre { even } else { cells.per_row }).map(|row| cells.row(row));
    rows.map(|row| if centre { centred(row, width) } else { row }).collect()
}

/// Groups on one grid, with small ones side by side.
pub fn groups(setter: Setter<'_>, groups: &[Group<'_>], width: f64) -> Vec<Slug> {
    let cells = Cells::new(setter, groups.iter().flat_map(|group| group.faces), width, None);
    let (pitch, mut slugs, mut taken) = (cells.width + GAP, Vec::<Slug>::new(), usize::MAX);
    for group in groups {
        let name = setter.phrase(group.name, heading::lesser(setter, group.level));
        let span = group.faces.len().max(((name.natural() + GAP) / pitch).ceil() as usize).min(cells.per_row);
        let mut head = name.block(span.max(1) as f64 * pitch - GAP, Flush::Left, setter.leading());
        head.items
            .extend(group.id.map(|id| Item::Anchor(Point::ZERO, Anchor { id: setter.anchor(id), bookmark: None })));
        let mut rows = group.faces.chunks(cells.per_row).map(|row| cells.row(row));
        append(&mut head, 0.0, 0.5, rows.next().unwrap_or_default());
        match slugs.last_mut() {
            // An empty cell parts neighbours.
            Some(slug) if taken.saturating_add(1 + span) <= cells.per_row => {
                slug.frame.size.height = slug.frame.size.height.max(head.size.height);
                slug.frame.place(((taken + 1) as f64 * pitch, 0.0), head);
                taken += 1 + span;
            }
            _ => {
                slugs.push(Slug { before: 0.45 * setter.leading(), ..Slug::new(head, Join::Free) });
                taken = span;
            }
        }
        let left = rows.len();
        let join = |index: usize| if index + 1 == left { Join::Never } else { Join::Reluctant };
        slugs.extend(rows.enumerate().map(|(index, row)| Slug { before: 1.2 * GAP, ..Slug::new(row, join(index)) }));
    }
    slugs
}
