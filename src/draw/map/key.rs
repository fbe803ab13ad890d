//! The key: each kind of ground and each mark that the map really shows.

use std::collections::BTreeSet;

use kurbo::{Point, Vec2};

use super::border::heading;
use super::brush::Brush;
use super::cache::{MapMark, Sign};
use super::land::{Land, PlacedStamp};
use super::swatch::{self, SwatchClass};
use super::{looks, marks, zones};
use crate::canvas::{Frame, Line};
use crate::model::theme::map::{GlyphStamp, MapLettering};
use crate::model::{Board, Kind, TintedZone};
use crate::parts::MapPart;
use crate::source::TemplateContext;

/// A picture, what it is, and a few words about it.
struct KeyEntry {
    picture: Frame,
    name: String,
    note: Option<String>,
}

/// The key's entries.
pub struct MapKey {
    entries: Vec<KeyEntry>,
    /// The width of a hex in it.
    hex: f64,
}

impl MapKey {
    /// The key of a board, with hexes `hex` wide.
    pub fn new(brush: &Brush<'_>, board: &Board, land: &Land, part: &MapPart, hex: f64) -> Self {
        let (context, mut entries) = (brush.context, Vec::new());
        let painted = |kind: &Kind| {
            looks::position(&brush.style.paths, &kind.look)
                .is_none_or(|index| !brush.style.paths[index].1.strokes.is_empty())
        };
        let used: [(SwatchClass, &[Kind], BTreeSet<usize>); 4] = [
            (SwatchClass::Terrain, &board.terrains, board.cells.iter().flatten().copied().collect()),
            (
                SwatchClass::Path,
                &board.path_kinds,
                board.paths.iter().map(|path| path.kind).filter(|&kind| painted(&board.path_kinds[kind])).collect(),
            ),
            (SwatchClass::Edge, &board.edge_kinds, board.edges.iter().map(|edge| edge.kind).collect()),
            (SwatchClass::Site, &board.site_kinds, board.sites.iter().map(|site| site.kind).collect()),
        ];
        // The theme's swatches would not match an author's painting.
        for (class, kinds, indices) in used.into_iter().filter(|_| board.painting.is_none()) {
            for kind in indices.into_iter().map(|index| &kinds[index]) {
                let note = part.key_notes.iter().find(|(id, _)| *id == kind.id).map(|(_, note)| note.clone());
                let note = note.or_else(|| part.site_note.clone().filter(|_| class == SwatchClass::Site));
                entries.push(KeyEntry {
                    picture: swatch::draw(context, Some(land), class, &kind.look, hex),
                    name: kind.name.clone(),
                    note,
                });
            }
        }
        let zone = |zone: &TintedZone| KeyEntry {
            picture: zones::swatch(brush, zone, hex),
            name: zone.name.clone(),
            note: None,
        };
        entries.extend(board.zones.iter().map(zone));
        let (words, middle) = (&context.scenario.words, Point::new(hex / 2.0, hex / 2.0));
        if !part.flow.is_empty() {
            let (mut picture, stamp) = (Frame::new((hex, hex)), GlyphStamp { size: hex, ..brush.style.flow.clone() });
            brush.stamp(&mut picture, &PlacedStamp { stamp, at: middle, heading: Vec2::new(1.0, 0.0) });
            entries.push(KeyEntry { picture, name: words.say("map.flow"), note: None });
        }
        let mut marks = marks::list(context.scenario, land);
        let scenario = context.scenario;
        // A mark whose figures differ from scenario to scenario has an entry of its own.
        let differs = |mark: &MapMark| match mark.sign {
            Sign::Points => mark.objective.is_some_and(|index| scenario.worth(&scenario.objectives[index]).len() > 1),
            sign => sign == Sign::Entry && mark.text.is_empty(),
        };
        let kind = |mark: &MapMark| {
            (mark.sign, differs(mark), mark.side.filter(|_| mark.sign != Sign::Points || !differs(mark)))
        };
        marks.sort_by_key(kind);
        marks.dedup_by_key(|mark| kind(mark));
        for mark in marks {
            let (key, side) = match mark.sign {
                Sign::Points => ("objective", mark.side),
                Sign::Cost => ("cost", mark.side),
                Sign::SuddenDeath => {
                    ("sudden_death", mark.objective.and_then(|index| scenario.objectives[index].sudden_death))
                }
                Sign::Exit => ("exit", mark.side),
                Sign::Entry => ("entry", mark.side),
                Sign::Supply => ("supply", mark.side),
            };
            let names = TemplateContext::default().with("side", side.map_or("", |side| &scenario.side(side).name));
            let mut picture = Frame::new((hex, hex));
            marks::paint(
                &mut picture,
                brush,
                &MapMark { at: middle, name: format!("key to {}", mark.name), ..mark.clone() },
                mark.side,
                (hex / 9.0).min(1.15),
            );
            let is_each_ones = mark.sign == Sign::Points && side.is_none() && scenario.is_shared();
            let note = if is_each_ones { "scenarios.objective_note".to_owned() } else { format!("map.{key}_note") };
            let (name, note) = if differs(&mark) {
                (format!("scenarios.own_{key}"), format!("scenarios.own_{key}_note"))
            } else {
                (format!("map.{key}"), note)
            };
            let note = Some(words.fill(&note, &names)).filter(|note| !note.is_empty());
            entries.push(KeyEntry { picture, name: words.fill(&name, &names), note });
        }
        Self { entries, hex }
    }

    /// The key under its heading, in columns that fill `width`, and `height` if that is enough.
    pub fn frame(&self, brush: &Brush<'_>, width: f64, height: f64) -> Frame {
        let mut frame = Frame::new((width, 0.0));
        if self.entries.is_empty() {
            return frame;
        }
        let top = heading(&mut frame, brush, &brush.context.scenario.words.say("map.key"), width);
        let note = MapLettering {
            size: brush.style.text.note.size * (self.hex / 10.0).clamp(0.84, 1.1),
            ..brush.style.text.note
        };
        let name = MapLettering { bold: true, italic: false, size: 1.08 * note.size, ..note };
        let (indent, leading) = (1.16 * self.hex + 1.6, 1.2 * note.size);
        let noted = self.entries.iter().filter(|entry| entry.note.is_some()).count() * 2 > self.entries.len();
        let columns = ((width / (indent + note.size * if noted { 11.0 } else { 9.5 })) as usize).max(1);
        let roomy = (((height - top) / (1.25 * self.hex)) as usize).min(self.entries.len().div_ceil(3));
        let rows = self.entries.len().div_ceil(columns).max(roomy);
        let rows = self.entries.len().div_ceil(self.entries.len().div_ceil(rows));
        let pitch = (width / self.entries.len().div_ceil(rows) as f64).min(indent + 30.0 * note.size);
        let lines = |entry: &KeyEntry| -> Vec<Line> {
            let mut lines = brush.wrap(&entry.name, &name, pitch - indent - 1.5);
            lines.extend(entry.note.iter().flat_map(|text| brush.wrap(text, &note, pitch - indent - 1.5)));
            lines
        };
        let texts: Vec<Vec<Line>> = self.entries.iter().map(lines).collect();
        let cells = |row: usize| self.entries.iter().zip(&texts).skip(row).step_by(rows);
        let tall =
            |(entry, lines): (&KeyEntry, &Vec<Line>)| entry.picture.size.height.max(leading * lines.len() as f64);
        let heights: Vec<f64> = (0..rows).map(|row| cells(row).map(tall).fold(0.0, f64::max)).collect();
        let spare = (height - top - heights.iter().sum::<f64>()) / (rows.max(2) - 1) as f64;
        let (mut y, between) = (top, spare.clamp(0.13 * self.hex, 0.6 * self.hex));
        for (row, height) in heights.into_iter().enumerate() {
            for (column, (entry, lines)) in cells(row).enumerate() {
                let (left, size) = (pitch * column as f64, entry.picture.size);
                frame.place(
                    (left + (1.16 * self.hex - size.width) / 2.0, y + (height - size.height) / 2.0),
                    entry.picture.clone(),
                );
                let first = y + (height - leading * lines.len() as f64) / 2.0 + 0.78 * leading;
                lines
                    .iter()
                    .enumerate()
                    .for_each(|(index, line)| frame.text((left + indent, first + leading * index as f64), line));
            }
            y += height + between;
        }
        frame.size.height = y - between;
        frame.named("map key")
    }
}
