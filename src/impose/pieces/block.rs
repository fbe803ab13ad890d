//! A grid of pieces of one size and shape: its cells, its bleed, its marks and its cuts.

use kurbo::{Affine, BezPath, Point, Rect, Shape, Size, Vec2};

use crate::base::Color;
use crate::draw::piece::outline;
use crate::impose::marks::{self, REACH};
use crate::impose::{quarter_turn, transposed};
use crate::parts::CounterShape;

/// Cells filled row by row; the last row may be short.
#[derive(Clone, Debug)]
pub struct PieceBlock {
    pub origin: Point,
    /// As it lies on the sheet.
    pub cell: Size,
    pub shape: CounterShape,
    /// Between cells; zero where they abut.
    pub gap: f64,
    pub columns: usize,
    /// The piece in each cell; `None` for a blank.
    pub pieces: Vec<Option<usize>>,
    /// The colour under the fronts, and under the backs.
    pub grounds: [Color; 2],
    /// Whether the pieces lie on their sides.
    pub turned: bool,
    /// Whether there is room for marks at its left, and at its right.
    pub open: [bool; 2],
}

impl PieceBlock {
    fn rows(&self) -> usize {
        self.pieces.len().div_ceil(self.columns)
    }

    /// How many cells `row` has; none past the last.
    fn row_length(&self, row: usize) -> usize {
        self.pieces.len().saturating_sub(row * self.columns).min(self.columns)
    }

    fn at(&self, column: usize, row: usize) -> Rect {
        let pitch = self.cell + Size::new(self.gap, self.gap);
        Rect::from_origin_size(self.origin + (pitch.width * column as f64, pitch.height * row as f64), self.cell)
    }

    pub fn cell(&self, index: usize) -> Rect {
        self.at(index % self.columns, index / self.columns)
    }

    pub fn bounds(&self) -> Rect {
        self.at(0, 0).union(self.at(self.row_length(0) - 1, self.rows() - 1))
    }

    /// From a face's own coordinates to the front of the sheet.
    pub fn place(&self, index: usize) -> Affine {
        let turn = if self.turned { quarter_turn(transposed(self.cell)) } else { Affine::IDENTITY };
        Affine::translate(self.cell(index).origin().to_vec2()) * turn
    }

    /// What a piece may paint: its cell, and `bleed` wherever it has no neighbour.
    pub fn reach(&self, index: usize, bleed: f64) -> BezPath {
        let cell = self.cell(index);
        if self.shape != CounterShape::Square {
            // A hexagon's size is from corner to corner, and its bleed is measured from its sides.
            let bleed = if self.shape == CounterShape::Hexagon { bleed / 30_f64.to_radians().cos() } else { bleed };
            return outline::of(self.shape, cell.inflate(bleed, bleed), 0.0);
        }
        let (column, row) = (index % self.columns, index / self.columns);
        let past = |edge: bool| if edge || self.gap > 0.0 { bleed } else { 0.0 };
        let (right, below) = (past(column + 1 == self.row_length(row)), past(column >= self.row_length(row + 1)));
        Rect::new(cell.x0 - past(column == 0), cell.y0 - past(row == 0), cell.x1 + right, cell.y1 + below).to_path(0.0)
    }

    /// The area under abutting pieces, whose colour hides the seams between them.
    pub fn ground(&self, bleed: f64) -> BezPath {
        let row = |row: usize| self.at(0, row).union(self.at(self.row_length(row) - 1, row)).inflate(bleed, bleed);
        (0..self.rows()).flat_map(|index| row(index).path_elements(0.0)).collect()
    }

    /// The marks that guide a knife or a punch, all outside the bleed.
    pub fn marks(&self, bleed: f64) -> BezPath {
        let mut path = BezPath::new();
        if self.shape != CounterShape::Square {
            (0..self.pieces.len()).for_each(|index| self.token_marks(self.cell(index), bleed, &mut path));
            return path;
        }
        let (bounds, columns) = (self.bounds(), self.row_length(0));
        let art = bounds.inflate(bleed, bleed);
        let xs: Vec<f64> = (0..=columns).map(|column| self.at(column, 0).x0).collect();
        path = marks::ticks(art, &xs, &[], REACH);
        for y in (0..=self.rows()).map(|row| self.at(0, row).y0) {
            let ends = [(art.x0, -1.0), (art.x1, 1.0)].into_iter().zip(self.open);
            ends.filter(|(_, open)| *open).for_each(|((x, out), _)| marks::tick(&mut path, (x, y), (out, 0.0), REACH));
        }
        path
    }

    /// For a disc, a cross on which to centre a punch; for a hexagon, the ends of its six cuts.
    fn token_marks(&self, cell: Rect, bleed: f64, path: &mut BezPath) {
        let (centre, radius) = (cell.center(), cell.width() / 2.0);
        let heading = |degrees: i32| Vec2::from_angle(f64::from(degrees).to_radians());
        if self.shape == CounterShape::Round {
            for out in [45, 135, 225, 315].map(heading) {
                marks::tick(path, centre + out * (radius + bleed), out, 2.0);
            }
            return;
        }
        for corner in (0..360).step_by(60) {
            for out in [corner - 60, corner + 60].map(heading) {
                marks::tick(path, centre + heading(corner) * radius + out * bleed / heading(30).x, out, 1.5);
            }
        }
    }

    /// Every cut once, with gaps of `nick` that hold the pieces in their sheet.
    pub fn cuts(&self, nick: f64) -> BezPath {
        let nicked = |path: BezPath, every: f64, first: f64| -> BezPath {
            if nick > 0.0 {
                kurbo::dash(path.into_iter(), every - first, &[every - nick, nick]).collect()
            } else {
                path
            }
        };
        if self.gap > 0.0 || self.pieces.len() == 1 {
            let round = |index: usize| {
                let path = outline::of(self.shape, self.cell(index), 0.0);
                let length = path.perimeter(1e-4);
                nicked(path, length / 3.0, length / 18.0)
            };
            return (0..self.pieces.len()).flat_map(round).collect();
        }
        let (mut level, mut upright) = (BezPath::new(), BezPath::new());
        for row in 0..=self.rows() {
            let length = self.row_length(row.saturating_sub(1));
            marks::line(&mut level, self.at(0, row).origin(), self.at(length, row).origin());
        }
        for column in 0..=self.row_length(0) {
            let depth = (0..self.rows()).filter(|&row| self.row_length(row) >= column).count();
            marks::line(&mut upright, self.at(column, 0).origin(), self.at(column, depth).origin());
        }
        let Size { width, height } = self.cell;
        nicked(level, width, width / 2.0).into_iter().chain(nicked(upright, height, height / 2.0)).collect()
    }
}
