//! Lines as close-set points, and the noise that makes them look drawn by hand.

use kurbo::{BezPath, CubicBez, ParamCurve, Point, Vec2};

/// The points into which each span of a spline is cut.
pub const STEPS: usize = 6;

/// A repeatable stream of chances for one place. It is called millions of times on a large map,
/// so it is lighter than [`crate::base::Rng`].
pub struct Chance(u64);

impl Chance {
    /// The stream for a cell of a lattice.
    pub fn at(seed: u64, x: i64, y: i64) -> Self {
        let place = (x as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93) ^ (y as u64).wrapping_mul(0xCA5A_8263_9512_1157);
        Self(place ^ seed.wrapping_mul(0xA076_1D64_78BD_642F))
    }

    /// The stream for a point.
    pub fn near(seed: u64, point: Point) -> Self {
        Self::at(seed, (point.x * 7.0) as i64, (point.y * 7.0) as i64)
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 32)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        ((z ^ (z >> 29)).wrapping_mul(0x94D0_49BB_1331_11EB) >> 32) as f64 / 4_294_967_296.0
    }

    /// From −1 up to 1.
    pub fn signed(&mut self) -> f64 {
        2.0 * self.unit() - 1.0
    }

    /// An index into a list of `count` things.
    pub fn pick(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }
}

/// Smooth noise from −1 to 1, whose humps are about `wave` apart.
pub fn noise(seed: u64, point: Point, wave: f64) -> f64 {
    // The lattice is turned so that it lines up with nothing on the map.
    let (x, y) = ((0.8 * point.x + 0.6 * point.y) / wave, (0.8 * point.y - 0.6 * point.x) / wave);
    let (left, top) = (x.floor(), y.floor());
    let ease = |t: f64| t * t * (3.0 - 2.0 * t);
    let (across, down) = (ease(x - left), ease(y - top));
    let corner = |right: i64, low: i64| Chance::at(seed, left as i64 + right, top as i64 + low).signed();
    let row = |low| corner(0, low) * (1.0 - across) + corner(1, low) * across;
    row(0) * (1.0 - down) + row(1) * down
}

/// A smooth push of up to 1 in each of x and y.
pub fn drift(seed: u64, point: Point, wave: f64) -> Vec2 {
    Vec2::new(noise(seed, point, wave), noise(seed ^ 0x5555, point, wave))
}

/// A point to the nearest hundredth, which no eye can tell from it and a file holds in fewer digits.
pub fn snap(point: Point) -> Point {
    Point::new((point.x * 100.0).round() / 100.0, (point.y * 100.0).round() / 100.0)
}

/// A point to the nearest tenth, for what is meant to look drawn by hand.
pub fn snap_roughly(point: Point) -> Point {
    Point::new((point.x * 10.0).round() / 10.0, (point.y * 10.0).round() / 10.0)
}

/// `vector` at length 1; pointing right if it has no length.
pub fn unit(vector: Vec2) -> Vec2 {
    let length = vector.hypot2().sqrt();
    if length > 1e-9 { vector / length } else { Vec2::new(1.0, 0.0) }
}

/// To the right hand of someone walking along `heading`.
pub fn right(heading: Vec2) -> Vec2 {
    Vec2::new(-heading.y, heading.x)
}

/// A line, open or closed. A closed one has its inside on the right hand.
#[derive(Clone, Debug, Default)]
pub struct Course {
    /// In order, with no repeat of the first at the end.
    pub points: Vec<Point>,
    /// Whether it returns to its start.
    pub closed: bool,
    /// Whether its points are corners.
    pub angular: bool,
}

impl Course {
    /// An open, smooth line.
    pub fn open(points: Vec<Point>) -> Self {
        Self { points, closed: false, angular: false }
    }

    /// A curve through knots, each with its heading. It has [`STEPS`] points to a span.
    pub fn spline(knots: &[(Point, Vec2)], closed: bool) -> Self {
        let spans = if closed { knots.len() } else { knots.len().saturating_sub(1) };
        let mut points = Vec::with_capacity(spans * STEPS + 1);
        for span in 0..spans {
            let ((from, out), (to, into)) = (knots[span], knots[(span + 1) % knots.len()]);
            let arm = from.distance(to) * 0.35;
            let curve = CubicBez::new(from, from + out * arm, to - into * arm, to);
            points.extend((0..STEPS).map(|step| curve.eval(step as f64 / STEPS as f64)));
        }
        points.extend(knots.last().filter(|_| !closed).map(|knot| knot.0));
        Self { points, closed, angular: false }
    }

    /// A curve through `points`.
    pub fn through(points: Vec<Point>, closed: bool) -> Self {
        let rough = Self { points, closed, angular: false };
        let knots: Vec<_> = (0..rough.points.len()).map(|index| (rough.points[index], rough.heading(index))).collect();
        Self::spline(&knots, closed)
    }

    /// The point `step` places on from `index`, stopping at an open end.
    pub fn beside(&self, index: usize, step: isize) -> Point {
        let (count, wanted) = (self.points.len() as isize, index as isize + step);
        self.points[if self.closed { wanted.rem_euclid(count) } else { wanted.clamp(0, count - 1) } as usize]
    }

    /// The way it runs at a point.
    pub fn heading(&self, index: usize) -> Vec2 {
        unit(self.beside(index, 1) - self.beside(index, -1))
    }

    /// This line with every point moved.
    pub fn moved(&self, mut to: impl FnMut(usize, Point) -> Point) -> Self {
        let points = self.points.iter().enumerate().map(|(index, &point)| to(index, point)).collect();
        Self { points, closed: self.closed, angular: self.angular }
    }

    /// This line with each point drawn `share` of the way to between its neighbours.
    pub fn relaxed(&self, share: f64) -> Self {
        self.moved(|index, point| {
            let end = !self.closed && (index == 0 || index + 1 == self.points.len());
            if end { point } else { point.lerp(self.beside(index, -1).midpoint(self.beside(index, 1)), share) }
        })
    }

    /// This line moved to its right hand.
    pub fn offset(&self, by: impl Fn(usize, Point) -> f64) -> Self {
        self.moved(|index, point| {
            let heading = self.heading(index);
            let onward = self.beside(index, 1) - point;
            let mitre = if self.angular && onward.hypot2() > 0.0 { heading.dot(unit(onward)).max(0.5) } else { 1.0 };
            point + right(heading) * (by(index, point) / mitre)
        })
    }

    /// Its stretches whose points pass a test.
    pub fn stretches(&self, keep: impl Fn(Point) -> bool) -> Vec<Self> {
        if self.points.iter().all(|&point| keep(point)) {
            return vec![self.clone()];
        }
        let looped = [&self.points[..], &self.points[..usize::from(self.closed)]].concat();
        let runs = looped.split(|&point| !keep(point)).filter(|run| run.len() > 1);
        runs.map(|run| Self { points: run.to_vec(), closed: false, angular: self.angular }).collect()
    }

    /// This line without the points that lie within `tolerance` of straight on.
    pub fn thinned(&self, tolerance: f64) -> Self {
        let (mut points, mut anchor) = (Vec::new(), 0);
        for (index, &point) in self.points.iter().enumerate() {
            let (from, to) = (self.points[anchor], self.beside(index, 1));
            let heading = unit(to - from);
            let strays = self.points[anchor..=index].iter().any(|&at| (at - from).cross(heading).abs() > tolerance);
            if strays || index == 0 || index + 1 == self.points.len() || index - anchor > STEPS {
                points.push(point);
                anchor = index;
            }
        }
        Self { points, ..*self }
    }

    /// Each straight piece.
    pub fn segments(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        let count = self.points.len().saturating_sub(usize::from(!self.closed));
        (0..count).map(|index| (self.points[index], self.beside(index, 1)))
    }

    /// Places `every` apart along it, each with its heading.
    pub fn stations(&self, every: f64) -> Vec<(Point, Vec2)> {
        let (mut stations, mut ahead) = (Vec::new(), every / 2.0);
        for (index, (from, to)) in self.segments().enumerate() {
            let length = from.distance(to);
            let (first, last) = match self.angular {
                true => (to - from, to - from),
                false => (self.heading(index), self.heading((index + 1) % self.points.len())),
            };
            while ahead < length {
                stations.push((from.lerp(to, ahead / length), unit(first.lerp(last, ahead / length))));
                ahead += every;
            }
            ahead -= length;
        }
        stations
    }

    /// Adds it to `path` as straight pieces.
    pub fn trace_straight(&self, path: &mut BezPath) {
        let Some((&first, rest)) = self.points.split_first() else { return };
        path.move_to(snap(first));
        rest.iter().for_each(|&point| path.line_to(snap(point)));
        if self.closed {
            path.close_path();
        }
    }

    /// Adds it to `path`, with one curve for every few points.
    pub fn trace(&self, path: &mut BezPath) {
        if self.angular || self.points.len() < 3 {
            return self.trace_straight(path);
        }
        let (count, stride) = (self.points.len(), STEPS / 2);
        let last = if self.closed { count } else { count - 1 };
        path.move_to(snap(self.points[0]));
        for from in (0..last).step_by(stride) {
            let to = (from + stride).min(last) % count;
            let (start, end) = (self.points[from], self.points[to]);
            let arm = start.distance(end) / 3.0;
            path.curve_to(snap(start + self.heading(from) * arm), snap(end - self.heading(to) * arm), snap(end));
        }
        if self.closed {
            path.close_path();
        }
    }

    /// It alone as a path.
    pub fn path(&self) -> BezPath {
        let mut path = BezPath::new();
        self.trace(&mut path);
        path
    }

    /// The outline of a band along it, of a width that varies.
    pub fn band(&self, width: impl Fn(usize) -> f64) -> Self {
        let mut points = self.offset(|index, _| -width(index) / 2.0).points;
        points.extend(self.offset(|index, _| width(index) / 2.0).points.into_iter().rev());
        Self { points, closed: true, angular: true }
    }
}
