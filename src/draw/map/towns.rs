//! Tells whether a name would be taken for that of another settlement.

use std::collections::BTreeSet;

use kurbo::{Point, Rect};

use super::land::{HEX, Land};
use crate::base::Hex;
use crate::model::Board;

/// No name strays further than this from its place.
const REACH: f64 = 6.0 * HEX;
/// Another settlement must be this many times as far from a name as its own is.
const CLEARLY: f64 = 1.25;

/// The middles of the built-up hexes round a named place.
pub struct NearbyTowns {
    /// Those of the place itself; none if it is no settlement.
    own: Vec<Point>,
    others: Vec<Point>,
}

impl NearbyTowns {
    /// Those round the place in `hex`.
    pub fn round(land: &Land, board: Option<&Board>, hex: Hex) -> Self {
        // A village has houses but no street plan.
        let is_village =
            |hex: Hex| board.and_then(|board| board.terrain(hex)).is_some_and(|kind| kind.look == "village");
        let near = land.patch(Rect::from_center_size(land.centre(hex), (2.0 * REACH, 2.0 * REACH)), 0).hexes();
        let mut others: BTreeSet<Hex> =
            near.filter(|&hex| land.is_playable(hex) && (land.plans.contains_key(&hex) || is_village(hex))).collect();
        let (mut own, mut open) = (Vec::new(), vec![hex]);
        while let Some(next) = open.pop() {
            if others.remove(&next) {
                own.push(land.centre(next));
                open.extend(land.neighbours(next));
            }
        }
        Self { own, others: others.into_iter().map(|other| land.centre(other)).collect() }
    }

    /// Whether a name through these points lies on another settlement, or about as near to one as to its own.
    pub fn is_misleading(&self, spine: impl Iterator<Item = Point> + Clone) -> bool {
        let gap = |towns: &[Point]| {
            spine.clone().flat_map(|at| towns.iter().map(move |town| town.distance(at))).reduce(f64::min)
        };
        gap(&self.others).is_some_and(|other| other < gap(&self.own).map_or(0.0, |own| CLEARLY * own).max(0.5 * HEX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_misleads_on_or_beside_another_settlement() {
        let at = |hexes: f64| Point::new(hexes * HEX, 0.0);
        let misleads = |own: Vec<Point>, ends: [f64; 2]| {
            NearbyTowns { own, others: vec![at(2.0)] }.is_misleading(ends.into_iter().map(at))
        };
        let spots = [[-1.5, -0.5], [0.4, 1.0], [0.6, 1.4], [1.2, 2.1]];
        assert_eq!(spots.map(|ends| misleads(vec![at(0.0)], ends)), [false, false, true, true]);
        assert_eq!(spots.map(|ends| misleads(Vec::new(), ends)), [false, false, false, true]);
    }
}
