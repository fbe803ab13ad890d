//! The map across sheets of home paper, and the diagram that shows how they join.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::pages::showing;
use super::{Document, Imposer, PrintSheet, marks, transposed};
use crate::base::{Color, Diagnostic, limits};
use crate::canvas::{Family, Frame, Pen, TextStyle};
use crate::model::Profile;
use crate::source::TemplateContext;

/// The room beside a tile for its marks and its neighbours' names.
const LABELS: f64 = 3.5;

/// How a map is cut into equal tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    /// The paper, turned as it is used.
    pub page: Size,
    pub columns: usize,
    pub rows: usize,
    map: Size,
    overlap: f64,
}

impl Tiling {
    /// The tiling that takes fewest sheets; upright where both take as many.
    pub fn new(map: Size, profile: &Profile) -> Self {
        let (overlap, margin) = (profile.map.overlap.0, profile.margin.0);
        let count = |length: f64, room: f64| (((length - overlap) / (room - overlap) - 1e-9).ceil() as usize).max(1);
        let [upright, turned] = [profile.paper.size(), transposed(profile.paper.size())].map(|page| Self {
            page,
            columns: count(map.width, page.width - 2.0 * margin),
            rows: count(map.height, page.height - 2.0 * margin - (LABELS - marks::FOOT.0)),
            map,
            overlap,
        });
        if turned.columns * turned.rows < upright.columns * upright.rows { turned } else { upright }
    }

    /// The part of the map that a tile shows.
    pub fn shown(&self, column: usize, row: usize) -> Rect {
        let step = |length: f64, count: usize| (length - self.overlap) / count as f64;
        let (across, down) = (step(self.map.width, self.columns), step(self.map.height, self.rows));
        Rect::from_origin_size(
            (across * column as f64, down * row as f64),
            (across + self.overlap, down + self.overlap),
        )
    }

    /// The part that is left when each overlap is cut down its middle.
    pub fn kept(&self, column: usize, row: usize) -> Rect {
        let (shown, cut) = (self.shown(column, row), |joins: bool| if joins { self.overlap / 2.0 } else { 0.0 });
        let (right, below) = (cut(column + 1 < self.columns), cut(row + 1 < self.rows));
        Rect::new(shown.x0 + cut(column > 0), shown.y0 + cut(row > 0), shown.x1 - right, shown.y1 - below)
    }

    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (column, row)))
    }
}

impl Imposer<'_> {
    /// How a map of this size is cut, unless that takes too many sheets.
    pub fn tiling(&self, map: Size) -> Result<Tiling, Diagnostic> {
        let tiling = Tiling::new(map, self.profile);
        let count = tiling.columns * tiling.rows;
        if count > limits::MAP_TILES {
            let message = format!("the map would take {count} sheets, and the most is {}", limits::MAP_TILES);
            return Err(Diagnostic::usage(message).with_hint("choose a larger `--paper`, or smaller hexes"));
        }
        Ok(tiling)
    }

    /// The tiles in reading order, then the diagram if there are several.
    pub fn tiles(&self, map: &Arc<Frame>) -> Result<Document, Diagnostic> {
        let tiling = self.tiling(map.size)?;
        let tiles = tiling.places().map(|(column, row)| self.tile(map, &tiling, column, row));
        let diagram = (tiling.columns * tiling.rows > 1).then(|| self.diagram(&tiling));
        Ok(Document::single_sided(tiles.chain(diagram).map(PrintSheet::new).collect()))
    }

    fn tile_words(&self, key: &str, column: usize, row: usize) -> String {
        self.words.fill(key, &TemplateContext::default().with("column", column + 1).with("row", row + 1))
    }

    fn tile(&self, map: &Arc<Frame>, tiling: &Tiling, column: usize, row: usize) -> Frame {
        let (shown, margin) = (tiling.shown(column, row), self.profile.margin.0);
        let shift = Point::new((tiling.page.width - shown.width()) / 2.0, margin) - shown.origin();
        let art = shown + shift;
        let mut page = showing(map, Affine::translate(shift), tiling.page).clipped(art);
        page.stroke(marks::crop(art, tiling.kept(column, row) + shift, LABELS), marks::pen());
        let Point { x, y } = art.center();
        let sides = [((0, -1), (x, art.y0)), ((1, 0), (art.x1, y)), ((0, 1), (x, art.y1)), ((-1, 0), (art.x0, y))];
        for ((right, down), edge) in sides {
            let column = column.checked_add_signed(right).filter(|&column| column < tiling.columns);
            let row = row.checked_add_signed(down).filter(|&row| row < tiling.rows);
            let Some((column, row)) = column.zip(row) else { continue };
            let label = self.caption(&self.tile_words("print.tile_joins", column, row), false, art.size().min_side());
            let centre = Point::from(edge) + Vec2::new(right as f64, down as f64) * (LABELS / 2.0 + 0.2);
            let turn = Affine::rotate(std::f64::consts::FRAC_PI_2 * right as f64);
            let centred = Affine::translate((-label.width / 2.0, label.cap_height / 2.0));
            page.text_under(Affine::translate(centre.to_vec2()) * turn * centred, &label);
        }
        let name = self.tile_words("print.tile", column, row);
        page.text((art.x0 + tiling.overlap / 2.0 + 2.0, art.y0 - 1.1), &self.caption(&name, true, art.width() / 3.0));
        self.foot(&mut page, &self.words.say("print.map"));
        page
    }

    fn diagram(&self, tiling: &Tiling) -> Frame {
        let mut page = Frame::new(tiling.page);
        let area = tiling.page.to_rect().inflate(-self.profile.margin.0 - 5.0, -self.profile.margin.0 - 5.0);
        let top = self.prose(&mut page, area, "print.assembly_title", &self.words.say("print.assembly")) + 5.0;
        let scale = (area.width() / tiling.map.width).min((area.y1 - top).max(10.0) / tiling.map.height).min(0.4);
        let place = Affine::translate((area.x0, top)) * Affine::scale(scale);
        let size = place.transform_rect_bbox(tiling.kept(0, 0)).size().min_side();
        let style = TextStyle::new(Family::Sans, (size / 3.5).clamp(3.0, 11.0));
        for (page_number, (column, row)) in tiling.places().enumerate() {
            let cell = place.transform_rect_bbox(tiling.kept(column, row));
            let cut = [(column > 0, (cell.x0, cell.y1)), (row > 0, (cell.x1, cell.y0))];
            page.stroke(cell, marks::pen());
            for (_, end) in cut.into_iter().filter(|(cut, _)| *cut) {
                page.stroke(kurbo::Line::new(cell.origin(), end), Pen::new(Color::BLACK, 0.7));
            }
            let sheet =
                self.words.fill("print.tile_sheet", &TemplateContext::default().with("number", page_number + 1));
            for (text, lines_down) in [(self.tile_words("print.tile", column, row), -0.3), (sheet, 1.1)] {
                let label = self.fonts.shape(&text, &style);
                page.text(cell.center() + Vec2::new(-label.width / 2.0, lines_down * style.size.0), &label);
            }
        }
        page
    }
}
