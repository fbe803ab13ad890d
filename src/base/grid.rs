//! Hex geometry: neighbours, distances, straight lines and centres.
//!
//! Columns and rows count from 0 at the top left. What a hex is called belongs to [`Numbering`].

use kurbo::{Point, Size, Vec2};

use super::{Dir, Hex, Hexside, Numbering};

/// The distance between lines of hexes, in hex widths: √3 / 2.
const PITCH: f64 = 0.866_025_403_784_438_6;
/// From a centre to a corner, in hex widths: 1 / √3.
const RADIUS: f64 = 0.577_350_269_189_625_8;

/// Which way up the hexes stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// Straight columns.
    #[default]
    Flat,
    /// Straight rows.
    Pointy,
}

/// Which columns sit lower (or rows further right), counting from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stagger {
    /// The second, the fourth and so on.
    #[default]
    Even,
    /// The first, the third and so on.
    Odd,
}

/// A rectangle of hexes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// How many columns.
    pub cols: i32,
    /// How many rows.
    pub rows: i32,
    /// Which way up the hexes stand.
    pub orientation: Orientation,
    /// Which lines are shifted.
    pub stagger: Stagger,
    /// What the hexes are called.
    pub numbering: Numbering,
}

impl Grid {
    /// How many hexes the rectangle holds.
    pub fn count(&self) -> usize {
        (self.cols * self.rows) as usize
    }

    /// Every hex, row by row: the order of [`Self::index`].
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Hex { col, row }))
    }

    /// A hex's place in a flat array; `None` outside the rectangle.
    pub fn index(&self, hex: Hex) -> Option<usize> {
        let inside = (0..self.cols).contains(&hex.col) && (0..self.rows).contains(&hex.row);
        inside.then(|| (hex.row * self.cols + hex.col) as usize)
    }

    /// The hex at a place in a flat array.
    pub fn at(&self, index: usize) -> Hex {
        Hex { col: index as i32 % self.cols, row: index as i32 / self.cols }
    }

    /// The name printed in a hex.
    pub fn name(&self, hex: Hex) -> String {
        self.numbering.name(self.slanted(self.numbering.counted(hex, (self.cols, self.rows)), 1), self.digits())
    }

    /// The hex with this name, which may lie outside the rectangle.
    pub fn parse(&self, name: &str) -> Option<Hex> {
        let counted = self.slanted(self.numbering.parse(name, self.digits())?, -1);
        Some(self.numbering.counted(counted, (self.cols, self.rows)))
    }

    /// The digits in each half of a name that is all digits.
    pub fn digits(&self) -> usize {
        let last = self.slanted(Hex { col: self.cols - 1, row: self.rows - 1 }, 1);
        self.numbering.digits((last.col + 1, last.row + 1))
    }

    /// Under oblique numbering, the numbers along a line of hexes gain one for every two lines. This is 1 if the second
    /// line counted has the first gain, and 0 if the third has.
    pub fn slant(&self) -> Option<i32> {
        let (lines, _) = self.swap(self.cols, self.rows);
        let (lines_backwards, along_backwards) = self.swap(self.numbering.from_right, self.numbering.from_bottom);
        let is_shifted = (if lines_backwards { lines - 1 } else { 0 } + self.parity()) % 2 == 1;
        self.numbering.oblique.then_some(i32::from(is_shifted == along_backwards))
    }

    /// A hex that is counted from the numbering's corner, with the gain of its line added `times` over.
    fn slanted(&self, counted: Hex, times: i32) -> Hex {
        let (line, along) = self.swap(counted.col, counted.row);
        let (col, row) = self.swap(line, along + self.slant().map_or(0, |slant| times * (line + slant).div_euclid(2)));
        Hex { col, row }
    }

    /// The next hex in a direction.
    pub fn neighbour(&self, hex: Hex, dir: Dir) -> Hex {
        let steps = match self.orientation {
            Orientation::Flat => [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)],
            Orientation::Pointy => [(-1, 1), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0)],
        };
        let ((line, along), step) = (self.axial(hex), steps[dir.index()]);
        self.offset(line + step.0, along + step.1)
    }

    /// The direction from `from` to `to`, if they are neighbours.
    pub fn direction(&self, from: Hex, to: Hex) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self.neighbour(from, dir) == to)
    }

    /// The same hexside, seen from its other hex.
    pub fn across(&self, side: Hexside) -> Hexside {
        Hexside { hex: self.neighbour(side.hex, side.dir), dir: side.dir.opposite() }
    }

    /// The fewest steps from one hex to another.
    pub fn distance(&self, from: Hex, to: Hex) -> u32 {
        let (a, b) = (self.axial(from), self.axial(to));
        let (line, along) = (b.0 - a.0, b.1 - a.1);
        (line.unsigned_abs() + along.unsigned_abs() + (line + along).unsigned_abs()) / 2
    }

    /// The straightest chain of neighbours from `from` to `to`, both included.
    ///
    /// Where two hexes are equally near the line it takes the one in the row or column of its
    /// ends, so a line between two hexes of one row stays in that row.
    pub fn line(&self, from: Hex, to: Hex) -> Vec<Hex> {
        let (start, end) = (self.centre(from), self.centre(to));
        let stray = |hex: Hex| ((self.centre(hex) - start).cross(end - start).abs() * 1e6).round() as i64;
        let aside = |hex: Hex| (hex.col - to.col).abs().min((hex.row - to.row).abs());
        std::iter::successors(Some(from), |&here| {
            let next = Dir::ALL.into_iter().map(|dir| self.neighbour(here, dir));
            next.filter(|&hex| self.distance(hex, to) < self.distance(here, to))
                .min_by_key(|&hex| (self.index(hex).is_none(), stray(hex), aside(hex)))
        })
        .collect()
    }

    /// A hex's centre, in hex widths (flat side to flat side) from the grid's top left corner.
    pub fn centre(&self, hex: Hex) -> Point {
        let (line, along) = self.swap(hex.col, hex.row);
        let shift = if (line + self.parity()).rem_euclid(2) == 1 { 1.0 } else { 0.5 };
        self.swap(RADIUS + f64::from(line) * PITCH, f64::from(along) + shift).into()
    }

    /// The two ends of a hexside, clockwise round its hex, in the units of [`Self::centre`].
    pub fn ends(&self, side: Hexside) -> [Point; 2] {
        let first = match self.orientation {
            Orientation::Flat => -120.0,
            Orientation::Pointy => -90.0,
        };
        [0.0, 60.0].map(|turn: f64| {
            let angle = first + 60.0 * side.dir.index() as f64 + turn;
            self.centre(side.hex) + Vec2::from_angle(angle.to_radians()) * RADIUS
        })
    }

    /// The size of the whole grid, in hex widths.
    pub fn size(&self) -> Size {
        let (lines, along) = self.swap(self.cols, self.rows);
        let shift = if lines > 1 || self.stagger == Stagger::Odd { 0.5 } else { 0.0 };
        self.swap(2.0 * RADIUS + f64::from(lines - 1) * PITCH, f64::from(along) + shift).into()
    }

    /// A pointy grid is a flat one with columns and rows exchanged.
    fn swap<T>(&self, a: T, b: T) -> (T, T) {
        match self.orientation {
            Orientation::Flat => (a, b),
            Orientation::Pointy => (b, a),
        }
    }

    fn parity(&self) -> i32 {
        i32::from(self.stagger == Stagger::Odd)
    }

    fn axial(&self, hex: Hex) -> (i32, i32) {
        let (line, along) = self.swap(hex.col, hex.row);
        (line, along - (line + self.parity()).div_euclid(2))
    }

    fn offset(&self, line: i32, along: i32) -> Hex {
        let (col, row) = self.swap(line, along + (line + self.parity()).div_euclid(2));
        Hex { col, row }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grids() -> Vec<Grid> {
        let mut grids = Vec::new();
        for orientation in [Orientation::Flat, Orientation::Pointy] {
            for stagger in [Stagger::Even, Stagger::Odd] {
                grids.push(Grid { cols: 7, rows: 6, orientation, stagger, ..Grid::default() });
            }
        }
        grids
    }

    #[test]
    fn hexes_of_one_oblique_number_lie_on_a_straight_line() {
        for (grid, corner) in grids().into_iter().flat_map(|grid| (0..4).map(move |corner| (grid.clone(), corner))) {
            let (from_right, from_bottom) = (corner % 2 == 1, corner > 1);
            let grid = Grid {
                numbering: Numbering { oblique: true, from_right, from_bottom, ..Numbering::default() },
                ..grid
            };
            let half = if grid.orientation == Orientation::Flat { 2..4 } else { 0..2 };
            let named = |hex: &Hex| grid.name(*hex)[half.clone()] == *"05";
            let line: Vec<_> = grid.hexes().filter(named).map(|hex| grid.centre(hex)).collect();
            assert!(
                line.len() > 3 && line.iter().all(|at| (*at - line[0]).cross(line[1] - line[0]).abs() < 1e-9),
                "{grid:?}"
            );
            assert!(grid.hexes().all(|hex| grid.parse(&grid.name(hex)) == Some(hex)));
            assert!(grid.hexes().any(|hex| grid.name(hex) == "0101"));
        }
    }

    #[test]
    fn doubled_letters_run_from_z_to_aa_and_bb() {
        let grid = Grid {
            cols: 54,
            rows: 1,
            numbering: Numbering { doubled: true, .."A01".parse().unwrap() },
            ..Grid::default()
        };
        assert_eq!(
            [25, 26, 27, 51, 53].map(|col| grid.name(Hex { col, row: 0 })),
            ["Z01", "AA01", "BB01", "ZZ01", "BBB01"]
        );
        assert!(grid.hexes().all(|hex| grid.parse(&grid.name(hex).to_lowercase()) == Some(hex)));
        assert_eq!([grid.parse("AB01"), grid.parse("é1"), grid.parse("")], [None; 3]);
    }

    #[test]
    fn neighbours_are_one_width_apart_and_share_a_hexside() {
        for grid in grids() {
            for (hex, dir) in grid.hexes().flat_map(|hex| Dir::ALL.map(|dir| (hex, dir))) {
                let (side, next) = (Hexside { hex, dir }, grid.neighbour(hex, dir));
                assert!((grid.centre(hex).distance(grid.centre(next)) - 1.0).abs() < 1e-9);
                let (ours, theirs) = (grid.ends(side), grid.ends(grid.across(side)));
                assert!(ours[0].distance(theirs[1]) < 1e-9 && ours[1].distance(theirs[0]) < 1e-9);
            }
        }
    }

    #[test]
    fn a_line_is_a_shortest_chain_that_stays_on_the_grid() {
        for grid in grids() {
            for (from, to) in grid.hexes().flat_map(|from| grid.hexes().map(move |to| (from, to))) {
                let line = grid.line(from, to);
                assert_eq!(line.len() as u32, grid.distance(from, to) + 1);
                assert!(line.windows(2).all(|pair| grid.direction(pair[0], pair[1]).is_some()));
                assert!(line.iter().all(|&hex| grid.index(hex).is_some()));
                if from.row == to.row {
                    assert!(line.iter().all(|hex| hex.row == from.row), "{line:?}");
                }
            }
        }
    }

    #[test]
    fn even_columns_sit_lower() {
        let grid = &grids()[0];
        let (first, second) = (grid.parse("0101").unwrap(), grid.parse("0201").unwrap());
        assert_eq!(grid.centre(second).y - grid.centre(first).y, 0.5);
    }
}
