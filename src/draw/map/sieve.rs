//! Where names already stand, as one bit to each small square.
//!
//! On a crowded map a name tries thousands of places. Nearly all are ruled out here, far faster than by measuring.

use kurbo::{Point, Rect};

use super::room::Capsule;

/// The points through which no further name can run.
pub struct NameSieve {
    area: Rect,
    columns: usize,
    rows: usize,
    /// Half the thickness of the thinnest name.
    thinnest: f64,
    bits: Vec<u64>,
}

impl NameSieve {
    const SQUARE: f64 = 0.5;

    /// An empty one for `area`, for capsules whose radius is `thinnest` or more.
    pub fn new(area: Rect, thinnest: f64) -> Self {
        let [columns, rows] = [area.width(), area.height()].map(|side| (side / Self::SQUARE) as usize + 1);
        Self { area, columns, rows, thinnest, bits: vec![0; (columns * rows).div_ceil(64)] }
    }

    /// Notes each square from every point of which the thinnest name would touch `body`.
    pub fn take(&mut self, body: Capsule) {
        let sure = Capsule { radius: body.radius + self.thinnest - 0.71 * Self::SQUARE, ..body };
        let squares = (sure.bounds() - self.area.origin().to_vec2()).scale_from_origin(1.0 / Self::SQUARE);
        for row in squares.y0 as usize..self.rows.min(squares.y1 as usize + 1) {
            let y = self.area.y0 + (row as f64 + 0.5) * Self::SQUARE;
            let is_inside =
                |&column: &usize| sure.holds(Point::new(self.area.x0 + (column as f64 + 0.5) * Self::SQUARE, y));
            // A capsule has no dents, so it holds all between the first square of a row and the last.
            let mut columns = squares.x0 as usize..self.columns.min(squares.x1 as usize + 1);
            let Some(first) = columns.find(is_inside) else { continue };
            let last = columns.rfind(is_inside).unwrap_or(first);
            for square in row * self.columns + first..row * self.columns + last + 1 {
                self.bits[square / 64] |= 1 << (square % 64);
            }
        }
    }

    /// Whether a name through `point` is sure to touch another, or to leave the area.
    pub fn stops(&self, point: Point) -> bool {
        let (x, y) = ((point.x - self.area.x0) / Self::SQUARE, (point.y - self.area.y0) / Self::SQUARE);
        let (column, row) = (x as usize, y as usize);
        if x < 0.0 || y < 0.0 || column >= self.columns || row >= self.rows {
            return true;
        }
        let square = row * self.columns + column;
        self.bits[square / 64] >> (square % 64) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Vec2;

    use super::*;
    use crate::base::Rng;
    use crate::draw::map::room::{Occupancy, what};

    #[test]
    fn it_stops_most_places_that_are_taken_and_none_that_is_free() {
        let (area, mut rng) = (Rect::new(-7.0, 3.0, 93.0, 63.0), Rng::new(1, &[]));
        let (mut sieve, mut room) = (NameSieve::new(area, 1.1), Occupancy::new(area));
        let point = |rng: &mut Rng| Point::new(rng.between(area.x0, area.x1), rng.between(area.y0, area.y1));
        for _ in 0..60 {
            let (centre, heading) = (point(&mut rng), Vec2::from_angle(rng.between(0.0, 7.0)));
            let body = Capsule::about(centre, heading * rng.between(0.0, 5.0), rng.between(1.1, 3.0));
            sieve.take(body);
            room.take(body, what::NAME);
        }
        let (mut taken, mut stopped) = (0, 0);
        for _ in 0..20_000 {
            let at = point(&mut rng);
            let is_free = room.is_free(&Capsule::disc(at, 1.1), what::NAME);
            assert!(!(is_free && sieve.stops(at)), "{at}");
            (taken, stopped) = (taken + u32::from(!is_free), stopped + u32::from(sieve.stops(at)));
        }
        assert!(taken > 5_000 && 10 * stopped > 8 * taken, "{stopped} of {taken}");
    }
}
