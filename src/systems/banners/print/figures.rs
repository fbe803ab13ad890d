//! The booklet's figures. Each marks what the engine allows in the position shown.

use super::{BattleKit, named};
use crate::base::{Color, Hex};
use crate::parts::{Arrow, ArrowKind, Figure, HexMark, MapView, Repeated, Text};
use crate::systems::banners::engine::OpenState;
use crate::systems::banners::rules::{BoardHex, HexSet, NONE};

pub(super) const MOVE: Color = Color::rgb(0x1d, 0x4f, 0x91);
pub(super) const ATTACK: Color = Color::rgb(0x1f, 0x1b, 0x18);
pub(super) const RETREAT: Color = Color::rgb(0x7b, 0x2d, 0x8b);

/// A picture and its caption.
type CaptionedMap = (Figure, Text);

impl BattleKit<'_> {
    /// The whole board, set up.
    pub(super) fn opening(self) -> MapView {
        MapView { repeats: Repeated::Stacks, ..self.scene(&OpenState::new(self.rules), None) }
    }

    /// A position: all of it, or the rectangle that holds `cells`.
    pub(super) fn scene(self, table: &OpenState, cells: Option<HexSet>) -> MapView {
        let field = &self.rules.field;
        let area = cells.and_then(|cells| {
            let corners = |(low, high): (Hex, Hex), (hex, _): (Hex, Hex)| {
                (
                    Hex { col: low.col.min(hex.col), row: low.row.min(hex.row) },
                    Hex { col: high.col.max(hex.col), row: high.row.max(hex.row) },
                )
            };
            cells.into_iter().map(|cell| (field.hex(cell), field.hex(cell))).reduce(corners)
        });
        let shown = |hex: Hex| {
            area.is_none_or(|(low, high)| {
                (low.col..=high.col).contains(&hex.col) && (low.row..=high.row).contains(&hex.row)
            })
        };
        let mut pieces: Vec<usize> = (0..self.rules.pieces.len()).filter(|&piece| table.cell[piece] != NONE).collect();
        pieces.sort_by_key(|&piece| !self.rules.pieces[piece].is_leader());
        let counters =
            pieces.into_iter().map(|piece| (field.hex(table.cell[piece]), self.face(piece, Some(table.steps[piece]))));
        let counters = counters.filter(|&(hex, _)| shown(hex)).collect();
        MapView { area, counters, part: Some(Box::new(self.map())), ..MapView::default() }
    }

    /// These hexes and all within `hexes` of them.
    pub(super) fn round(self, cells: HexSet, hexes: u8) -> HexSet {
        self.rules.field.spread(cells, hexes, self.rules.field.cells().collect(), HexSet::default())
    }

    pub(super) fn arrow(self, kind: ArrowKind, cells: &[BoardHex]) -> Arrow {
        let color = match kind {
            ArrowKind::Move => MOVE,
            ArrowKind::Attack => ATTACK,
            ArrowKind::Retreat => RETREAT,
        };
        Arrow { kind, hexes: cells.iter().map(|&cell| self.rules.field.hex(cell)).collect(), color }
    }

    fn marks(self, cells: HexSet, color: Color) -> Vec<HexMark> {
        cells
            .into_iter()
            .map(|cell| HexMark { hex: self.rules.field.hex(cell), color, weight: None, text: None })
            .collect()
    }

    /// Every unit, those of the side that moves first before the others.
    fn units(self) -> impl Iterator<Item = usize> {
        self.sides()
            .into_iter()
            .flat_map(move |side| self.rules.army(side))
            .filter(|(_, piece)| !piece.is_leader())
            .map(|(unit, _)| unit)
    }

    fn caption(self, key: &str, table: &OpenState, unit: usize) -> Text {
        let stats = &self.rules.pieces[unit].stats;
        let names = named("unit", self.piece_name(unit)).with("hex", self.rules.field.name(table.cell[unit]));
        self.fill(key, &names.with("move", stats.movement).with("range", stats.range)).into()
    }

    pub(super) fn counter_key(self) -> Option<CaptionedMap> {
        let unit = self.units().min_by_key(|&unit| self.rules.pieces[unit].stats.shot == 0)?;
        let face = self.face(unit, None);
        let fields = ["name", "steps", "symbol", "setup", "close", "shot", "move"].into_iter();
        let words = fields.filter(|field| face.fields.get(*field).is_some_and(|text| !text.is_empty()));
        let words = words.map(|field| (field.to_owned(), self.say(&format!("key_{field}")))).collect();
        Some((Figure::CounterKey(Box::new(face), words), Text::default()))
    }

    pub(super) fn steps_figure(self) -> Option<CaptionedMap> {
        let unit = self.units().max_by_key(|&unit| self.rules.pieces[unit].stats.steps)?;
        let (steps, reduced) = (self.rules.pieces[unit].stats.steps, self.rules.pieces[unit].reduced);
        let side = |key, steps: u8| (self.face(unit, Some(steps)), self.fill(key, &named("steps", steps)));
        let names = named("unit", self.piece_name(unit)).with("steps", steps).with("reduced", reduced);
        let faces = vec![
            side("figure_front", steps),
            side("figure_back", reduced),
            (self.loss_marker(), self.say("figure_loss")),
        ];
        (reduced > 0).then(|| (Figure::Counters(faces), self.fill("figure_steps", &names).into()))
    }

    pub(super) fn markers_figure(self) -> CaptionedMap {
        let leader = self
            .rules
            .pieces
            .iter()
            .position(|piece| piece.is_leader())
            .map(|leader| (self.face(leader, None), "figure_leader"));
        let others = [
            (self.banner(self.rules.first), "marker_banner"),
            (self.token("honour"), "figure_token"),
            (self.turn_marker(), "marker_turn"),
        ];
        (
            Figure::Counters(leader.into_iter().chain(others).map(|(face, key)| (face, self.say(key))).collect()),
            Text::default(),
        )
    }

    /// The slow unit whose opening move meets the most ground that stops it.
    pub(super) fn move_figure(self) -> Option<CaptionedMap> {
        let table = OpenState::new(self.rules);
        let reach = |unit: usize| self.battle.reach(&table, unit) - HexSet::only(table.cell[unit]);
        let interest = |&unit: &usize| {
            (
                self.rules.pieces[unit].stats.movement <= 2,
                (reach(unit) & self.rules.field.stop).len().min(3),
                reach(unit).len(),
            )
        };
        let unit = self.units().max_by_key(interest)?;
        let area = self.round(HexSet::only(table.cell[unit]), self.rules.pieces[unit].stats.movement.max(2));
        let view = MapView { marks: self.marks(reach(unit), MOVE), ..self.scene(&table, Some(area)) };
        Some((Figure::Map(view), self.caption("figure_move", &table, unit)))
    }

    /// The bows with the longest range, and among those the ones with the most ground hidden from them.
    pub(super) fn shot_figure(self) -> Option<CaptionedMap> {
        let (table, field) = (OpenState::new(self.rules), &self.rules.field);
        let range = |unit: usize| self.rules.pieces[unit].stats.range;
        let (area, seen) = (
            |unit| self.round(HexSet::only(table.cell[unit]), range(unit)),
            |unit| field.in_sight(table.cell[unit], range(unit)),
        );
        let bows = self.units().filter(|&unit| range(unit) > 0 && !field.at(table.cell[unit]).no_bows);
        let unit = bows.max_by_key(|&unit| (range(unit), (area(unit) - seen(unit)).len()))?;
        let view = MapView { marks: self.marks(seen(unit), MOVE), ..self.scene(&table, Some(area(unit))) };
        Some((Figure::Map(view), self.caption("figure_shot", &table, unit)))
    }

    pub(super) fn retreat_figure(self) -> Option<CaptionedMap> {
        let table = OpenState::new(self.rules);
        let unit = self
            .units()
            .find(|&unit| self.battle.retreats(&table, unit).len() > 1 && table.leader_of(unit).is_none())?;
        let (from, ways) = (table.cell[unit], self.battle.retreats(&table, unit));
        let arrows = ways.into_iter().map(|to| self.arrow(ArrowKind::Retreat, &[from, to])).collect();
        let beside = self
            .round(HexSet::only(from), 2)
            .into_iter()
            .filter(|&cell| (self.rules.field.hex(cell).row - self.rules.field.hex(from).row).abs() < 2);
        Some((
            Figure::Map(MapView { arrows, ..self.scene(&table, Some(beside.collect())) }),
            self.caption("figure_retreat", &table, unit),
        ))
    }

    /// A file of units in the last hexes of the river.
    pub(super) fn flood_figure(self) -> Option<CaptionedMap> {
        let (mut table, side) = (OpenState::new(self.rules), self.rules.first);
        let current = &self.rules.river.current;
        let upstream = |&cell: &BoardHex| current.iter().find(|&&(_, to)| to == cell).map(|&(from, _)| from);
        let file = std::iter::successors(current.first().map(|&(mouth, _)| mouth), upstream)
            .take_while(|&cell| !table.occupied().has(cell));
        let units = self.units().filter(|&unit| self.battle.side_of(unit) == side && table.leader_of(unit).is_none());
        let file: Vec<(BoardHex, usize)> = file.zip(units).take(3).collect();
        let (mut arrows, mut names) = (Vec::new(), Vec::new());
        for &(cell, unit) in &file {
            table.shift(unit, side, cell);
            let mut arrow = self.arrow(ArrowKind::Move, &[cell]);
            arrow.hexes.push(self.downstream(cell));
            arrows.push(arrow);
            names.push(self.piece_name(unit));
        }
        let view =
            MapView { arrows, ..self.scene(&table, Some(self.round(file.iter().map(|&(cell, _)| cell).collect(), 1))) };
        (self.rules.river.flood && file.len() > 1)
            .then(|| (Figure::Map(view), self.fill("figure_flood", &named("units", names)).into()))
    }
}
