//! What stands where, so that trees keep off roads and names keep off each other.

use kurbo::{Point, Rect, Vec2};

use super::curve::Course;

/// What takes up room, as a bit of a mask.
pub mod what {
    /// A road, or its bank.
    pub const ROAD: u16 = 1;
    /// A river.
    pub const WATER: u16 = 2;
    /// A bridge or a landmark.
    pub const BUILT: u16 = 4;
    /// The mark of an objective, an exit or an entry, or an arrow.
    pub const MARK: u16 = 8;
    /// A name.
    pub const NAME: u16 = 16;
    /// A hex number.
    pub const NUMBER: u16 = 32;
    /// A house.
    pub const ROOF: u16 = 64;
    /// The heart of a town or an objective, or the edge of the board: better left in view.
    pub const SIGHT: u16 = 128;
    /// The foot of a tree or a tuft.
    pub const GROWTH: u16 = 256;
    /// A wall, a palisade, or the line between two sections.
    pub const WALL: u16 = 512;
    /// The line round an objective.
    pub const FRAME: u16 = 1024;
    /// Where a counter will stand: in a town, on an objective, or in its set-up hex.
    pub const COUNTER: u16 = 2048;
    /// A fold of the sheet, or the seam between two.
    pub const FOLD: u16 = 4096;
    /// Where a counter is sure to stand, because some scenario sets it up there.
    pub const SET_UP: u16 = 8192;
    /// All that a tree keeps well off.
    pub const SOLID: u16 = !SIGHT & !GROWTH & !COUNTER & !SET_UP & !FOLD;
}

/// Everything within `radius` of a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// One end.
    pub from: Point,
    /// The other.
    pub to: Point,
    /// Half its thickness.
    pub radius: f64,
}

impl Capsule {
    /// A disc.
    pub fn disc(centre: Point, radius: f64) -> Self {
        Self { from: centre, to: centre, radius }
    }

    /// One that reaches `half` either way from `centre`.
    pub fn about(centre: Point, half: Vec2, radius: f64) -> Self {
        Self { from: centre - half, to: centre + half, radius }
    }

    /// The box round it.
    pub fn bounds(&self) -> Rect {
        Rect::from_points(self.from, self.to).inflate(self.radius, self.radius)
    }

    /// Whether `point` lies inside it.
    pub fn holds(&self, point: Point) -> bool {
        self.gap2(point) < self.radius * self.radius
    }

    fn touches(&self, other: &Self) -> bool {
        let reach = (self.radius + other.radius).powi(2);
        let straddles =
            |a: &Self, b: &Self| (a.to - a.from).cross(b.from - a.from) * (a.to - a.from).cross(b.to - a.from) < 0.0;
        other.gap2(self.from) < reach
            || self.from != self.to
                && (other.gap2(self.to) < reach
                    || self.gap2(other.from) < reach
                    || self.gap2(other.to) < reach
                    || straddles(self, other) && straddles(other, self))
    }

    /// The square of the distance from its middle line to `point`.
    fn gap2(&self, point: Point) -> f64 {
        let (along, out) = (self.to - self.from, point - self.from);
        let share = (out.dot(along) / along.hypot2().max(1e-12)).clamp(0.0, 1.0);
        (out - along * share).hypot2()
    }
}

/// Capsules, filed by where they lie.
#[derive(Clone)]
pub struct Occupancy {
    area: Rect,
    columns: usize,
    cells: Vec<Vec<u32>>,
    /// Each with the box round it, which rules most of them out at a glance.
    taken: Vec<(Capsule, u16, Rect)>,
}

impl Occupancy {
    const CELL: f64 = 8.0;

    /// An empty room. What lies outside `area` is filed at its edge.
    pub fn new(area: Rect) -> Self {
        let [columns, rows] = [area.width(), area.height()].map(|side| (side / Self::CELL) as usize + 1);
        Self { area, columns, cells: vec![Vec::new(); columns * rows], taken: Vec::new() }
    }

    /// Notes that something stands here, and returns its ticket.
    pub fn take(&mut self, capsule: Capsule, what: u16) -> usize {
        for cell in self.cells_under(&capsule) {
            self.cells[cell].push(self.taken.len() as u32);
        }
        self.taken.push((capsule, what, capsule.bounds()));
        self.taken.len() - 1
    }

    /// Notes that something runs along a line.
    pub fn take_line(&mut self, course: &Course, radius: impl Fn(usize) -> f64, what: u16) {
        let stride = if course.angular { 1 } else { 2 };
        for index in (0..course.points.len()).step_by(stride) {
            let (from, to) = (course.points[index], course.beside(index, stride as isize));
            self.take(Capsule { from, to, radius: radius(index) }, what);
        }
    }

    /// Frees the room that a ticket holds.
    pub fn release(&mut self, ticket: usize) {
        self.taken[ticket].1 = 0;
    }

    /// Which of the things in `mask` touch `capsule`.
    pub fn meets(&self, capsule: &Capsule, mask: u16) -> u16 {
        let (bounds, mut met) = (capsule.bounds(), 0);
        for cell in self.cells_under(capsule) {
            for &ticket in &self.cells[cell] {
                let (other, what, near) = &self.taken[ticket as usize];
                if what & mask & !met != 0 && bounds.overlaps(*near) && capsule.touches(other) {
                    met |= what;
                }
            }
        }
        met
    }

    /// Whether none of the things in `mask` touches `capsule`.
    pub fn is_free(&self, capsule: &Capsule, mask: u16) -> bool {
        self.meets(capsule, mask) == 0
    }

    fn cells_under(&self, capsule: &Capsule) -> impl Iterator<Item = usize> + use<> {
        let (bounds, columns) = (capsule.bounds(), self.columns);
        let cell = |at: f64, count: usize| ((at / Self::CELL) as usize).min(count - 1);
        let [left, right] = [bounds.x0, bounds.x1].map(|x| cell(x - self.area.x0, columns));
        let [top, bottom] = [bounds.y0, bounds.y1].map(|y| cell(y - self.area.y0, self.cells.len() / columns));
        (top..bottom + 1).flat_map(move |row| row * columns + left..row * columns + right + 1)
    }
}
