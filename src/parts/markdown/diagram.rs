//! What an author draws on a figure of the map: counters, outlines, labels and arrows.
//!
//! Each addition is `kind=item,item`, with a semicolon before it. No rule is consulted.

use super::MarkdownReader;
use super::picture::FigureFault;
use crate::base::{Color, Hex, suggest};
use crate::parts::{Arrow, ArrowKind, HexMark, MapView};

const KINDS: [&str; 6] = ["units", "outline", "labels", "move", "attack", "retreat"];

impl MarkdownReader<'_> {
    /// `view` with the `additions`. Marks take the colour of its first counter, and an arrow that of the one on it.
    pub(super) fn diagram(&self, mut view: MapView, additions: &str) -> Result<MapView, FigureFault> {
        let area = view.area;
        for addition in additions.split(';').filter(|addition| !addition.is_empty()) {
            let (kind, items) = addition.split_once('=').unwrap_or((addition, ""));
            let hexes = || items.split(',').map(|name| self.shown_hex(name, area)).collect::<Result<Vec<_>, _>>();
            let placed = || items.split(',').map(|item| self.placed(item, area)).collect::<Result<Vec<_>, _>>();
            let mark = |hex, weight, text| HexMark { hex, color: Color::BLACK, weight, text };
            let arrow = |kind| match hexes()? {
                hexes if hexes.windows(2).any(|pair| pair[0] != pair[1]) => {
                    Ok(Arrow { kind, hexes, color: Color::BLACK })
                }
                _ => Err((
                    "an arrow needs two hexes or more".to_owned(),
                    "list them from its tail to its head".to_owned(),
                )),
            };
            match kind {
                "units" => {
                    for (id, hex) in placed()? {
                        view.counters.push((hex, self.face(id)?));
                    }
                }
                "outline" => view.marks.extend(hexes()?.into_iter().map(|hex| mark(hex, None, None))),
                "labels" => {
                    view.marks.extend(placed()?.into_iter().map(|(text, hex)| mark(hex, Some(0.0), Some(text.into()))))
                }
                "move" => view.arrows.push(arrow(ArrowKind::Move)?),
                "attack" => view.arrows.push(arrow(ArrowKind::Attack)?),
                "retreat" => view.arrows.push(arrow(ArrowKind::Retreat)?),
                _ => return Err((format!("a figure cannot show `{kind}`"), suggest(kind, KINDS))),
            }
        }
        let first = view.counters.first().and_then(|(_, face)| face.color).unwrap_or(Color::BLACK);
        view.marks.iter_mut().for_each(|mark| mark.color = first);
        for arrow in &mut view.arrows {
            let mover = arrow.hexes.iter().find_map(|hex| view.counters.iter().find(|(at, _)| at == hex));
            arrow.color = mover.and_then(|(_, face)| face.color).unwrap_or(first);
        }
        Ok(view)
    }

    /// Reads `what@hex`.
    fn placed<'t>(&self, item: &'t str, area: Option<(Hex, Hex)>) -> Result<(&'t str, Hex), FigureFault> {
        let fault = || (format!("`{item}` is not placed in a hex"), format!("write `{item}@` and then the hex"));
        let (what, name) = item.rsplit_once('@').ok_or_else(fault)?;
        Ok((what, self.shown_hex(name, area)?))
    }

    /// The hex with this name, which must lie in the figure's `area`.
    fn shown_hex(&self, name: &str, area: Option<(Hex, Hex)>) -> Result<Hex, FigureFault> {
        let grid = &self.board()?.grid;
        let (first, last) = area.unwrap_or((grid.at(0), grid.at(grid.count() - 1)));
        let is_shown =
            |hex: &Hex| (first.col..=last.col).contains(&hex.col) && (first.row..=last.row).contains(&hex.row);
        grid.parse(name).filter(is_shown).ok_or_else(|| {
            let hint = format!("name a hex from `{}` to `{}`", grid.name(first), grid.name(last));
            (format!("there is no hex `{name}` in this figure"), hint)
        })
    }
}
