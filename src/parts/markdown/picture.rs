//! What an image names: a file, counters, part of the map, a terrain, or blocks made in code.

use super::{MarkdownReader, locate};
use crate::base::{Diagnostic, Hex, suggest};
use crate::model::Board;
use crate::parts::{Block, Counter, CounterFace, Figure, MapView, Text};

/// How many hexes are shown on each side of a single one.
const SURROUND: i32 = 2;

impl MarkdownReader<'_> {
    /// The blocks that `![caption](target)` stands for.
    pub(super) fn picture(&self, target: &str, caption: Text) -> Vec<Block> {
        let Some(name) = target.strip_prefix("part:") else {
            return self.figure(target).map(|figure| Block::Figure(figure, caption)).into_iter().collect();
        };
        let Some(mut blocks) = self.inserts.get(name).cloned() else {
            self.error(target, format!("unknown part `{name}`"), suggest(name, self.inserts.keys()));
            return Vec::new();
        };
        let only = match blocks.as_mut_slice() {
            [Block::Wide(inside)] => inside.as_mut_slice(),
            all => all,
        };
        match only {
            _ if caption.is_blank() => {}
            [Block::Figure(_, own)] => *own = caption,
            [Block::Table(table)] => table.title = Some(caption.plain()),
            [] => {}
            _ => blocks.push(Block::Paragraph(caption)),
        }
        blocks
    }

    pub(super) fn figure(&self, target: &str) -> Option<Figure> {
        const KINDS: [&str; 6] = ["counter", "map", "setup", "terrain", "symbol", "part"];
        let figure = match target.split_once(':') {
            None => Ok(Figure::Art(target.replace("%20", " "), locate(self.source, target))),
            Some(("symbol", name)) => Ok(Figure::Art(name.to_owned(), locate(self.source, target))),
            Some(("counter", ids)) => {
                let ids: Vec<&str> = ids.split(',').map(str::trim).filter(|id| !self.was_removed(id, target)).collect();
                ids.first()?;
                let faces = ids.into_iter().map(|id| Ok((self.face(id)?, String::new())));
                faces.collect::<Result<_, _>>().map(Figure::Counters)
            }
            Some((kind @ ("map" | "setup"), written)) => {
                let (hexes, additions) = written.split_once(';').unwrap_or((written, ""));
                let view = self.area(hexes).map(|area| match kind {
                    "map" => MapView { area, ..MapView::default() },
                    _ => MapView::opening(self.scenario, area),
                });
                view.and_then(|view| self.diagram(view, additions)).map(Figure::Map)
            }
            Some(("terrain", id)) => self.swatch(id),
            Some(("part", _)) => Err(("a part cannot stand in a table".into(), "put it on a line of its own".into())),
            Some(("http" | "https" | "data" | "file", _)) => Err((
                "a picture must be a file in the scenario's folder".into(),
                "save it there and name it, as in `![caption](art/picture.png)`".into(),
            )),
            Some((kind, _)) => Err((format!("unknown kind of figure `{kind}`"), suggest(kind, KINDS))),
        };
        figure.map_err(|(message, hint)| self.error(target, message, hint)).ok()
    }

    /// Whether a base's notes show a unit that this variant lacks, which is then left out with a warning.
    fn was_removed(&self, written: &str, target: &str) -> bool {
        let (scenario, id) = (self.scenario, written.trim_end_matches("/back"));
        let removed = scenario.inherits_notes && scenario.roster.units.iter().all(|unit| unit.id != id);
        if removed {
            let message = format!("this variant has no unit `{id}`, so the figure leaves it out");
            let warning = Diagnostic::warning(&locate(self.source, target), message);
            self.log.push(warning.with_hint("if the words must change too, give the variant `notes` of its own"));
        }
        removed
    }

    pub(super) fn face(&self, written: &str) -> Result<CounterFace, FigureFault> {
        let units = &self.scenario.roster.units;
        let (id, back) = written.strip_suffix("/back").map_or((written, false), |id| (id, true));
        let unknown = || (format!("unknown unit `{id}`"), suggest(id, units.iter().map(|unit| &unit.id)));
        let counter = Counter::unit(self.scenario, units.iter().find(|unit| unit.id == id).ok_or_else(unknown)?);
        let face = if back { counter.back } else { Some(counter.front) };
        face.ok_or_else(|| (format!("unit `{id}` has no back"), "leave out `/back`".to_owned()))
    }

    pub(super) fn board(&self) -> Result<&Board, FigureFault> {
        self.scenario.board.as_ref().ok_or(("this scenario has no map to show".into(), "add a `[map]`".into()))
    }

    /// Reads nothing as the whole map, one hex as its surroundings, and two as opposite corners.
    fn area(&self, written: &str) -> Result<Option<(Hex, Hex)>, FigureFault> {
        let grid = &self.board()?.grid;
        if written.is_empty() {
            return Ok(None);
        }
        let (first, last) = (grid.at(0), grid.at(grid.count() - 1));
        let hex = |name: &str| grid.parse(name).filter(|&hex| grid.index(hex).is_some());
        // A hex's own name may hold a hyphen, so each one is tried as the divider.
        let corners = written.match_indices('-').find_map(|(at, _)| hex(&written[..at]).zip(hex(&written[at + 1..])));
        let (a, b, margin) = match (hex(written), corners) {
            (Some(centre), _) => (centre, centre, SURROUND),
            (None, Some((a, b))) => (a, b, 0),
            (None, None) => {
                let wrong = written.split('-').find(|name| hex(name).is_none()).unwrap_or(written);
                let hint = format!("name a hex or two corners, from `{}` to `{}`", grid.name(first), grid.name(last));
                return Err((format!("there is no hex `{wrong}` on this map"), hint));
            }
        };
        let corner = |pick: fn(i32, i32) -> i32, shift: i32| Hex {
            col: (pick(a.col, b.col) + shift).clamp(first.col, last.col),
            row: (pick(a.row, b.row) + shift).clamp(first.row, last.row),
        };
        Ok(Some((corner(i32::min, -margin), corner(i32::max, margin))))
    }

    fn swatch(&self, id: &str) -> Result<Figure, FigureFault> {
        let board = self.board()?;
        let kinds = || [&board.terrains, &board.path_kinds, &board.edge_kinds, &board.site_kinds].into_iter().flatten();
        let unknown = || (format!("unknown terrain `{id}`"), suggest(id, kinds().map(|kind| &kind.id)));
        Ok(Figure::Swatch(kinds().find(|kind| kind.id == id).ok_or_else(unknown)?.look.clone()))
    }
}

/// A message and its hint.
pub(super) type FigureFault = (String, String);
