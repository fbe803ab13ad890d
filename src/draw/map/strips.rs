//! Deals the parts of wide, sparse paths into upright strips, which changes nothing in the picture.
//!
//! Viewers scan each row of a path from its first part to its last, so one path that holds every
//! furrow of a large map costs as much as painting the whole sheet.

use std::collections::BTreeMap;

use kurbo::{BezPath, PathEl, Rect, Shape as _};

use crate::canvas::{Item, Shape};

/// The width of a strip.
const STRIP: f64 = 48.0;

/// `items`, and those of their groups, with each wide path divided.
pub fn divided(items: Vec<Item>) -> Vec<Item> {
    let mut all = Vec::with_capacity(items.len());
    for item in items {
        match item {
            Item::Group(mut group) => {
                group.items = divided(group.items);
                all.push(Item::Group(group));
            }
            Item::Shape(shape) if shape.path.control_box().width() < 3.0 * STRIP => all.push(Item::Shape(shape)),
            Item::Shape(shape) if shape.fill.is_some() != shape.stroke.is_some() && !shape.even_odd => {
                let Shape { path, fill, stroke, .. } = shape;
                let part = |path: BezPath| {
                    Item::Shape(Shape { path: path.into(), fill, even_odd: false, stroke: stroke.clone() })
                };
                all.extend(strips(path.unpacked(), fill.is_some()).into_iter().map(part));
            }
            other => all.push(other),
        }
    }
    all.shrink_to_fit();
    all
}

/// If the path is `filled`, each hole stays with every part whose box holds it.
fn strips(path: BezPath, filled: bool) -> Vec<BezPath> {
    let parts: Vec<&[PathEl]> = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).collect();
    let boxes: Vec<Rect> = parts.iter().map(|part| part.bounding_box()).collect();
    let mut columns: Vec<i64> = boxes.iter().map(|bounds| (bounds.center().x / STRIP).floor() as i64).collect();
    if filled {
        let areas: Vec<f64> = parts.iter().map(|part| part.area()).collect();
        let outward = areas.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        // Only a part of some size can have a hole in it.
        let large: Vec<usize> = (0..parts.len()).filter(|&part| boxes[part].size().min_side() > 0.1 * STRIP).collect();
        for hole in (0..parts.len()).filter(|&part| areas[part] * outward < 0.0) {
            for &outer in large.iter().filter(|&&outer| outer != hole && boxes[outer].contains_rect(boxes[hole])) {
                (columns[hole], columns[outer]) = (i64::MIN, i64::MIN);
            }
        }
    }
    let mut strips: BTreeMap<i64, BezPath> = BTreeMap::new();
    for (part, column) in parts.into_iter().zip(columns) {
        strips.entry(column).or_default().extend(part.iter().copied());
    }
    strips.into_values().collect()
}

#[cfg(test)]
mod tests {
    use kurbo::{Circle, Point};

    use super::*;
    use crate::base::Rng;

    #[test]
    fn divided_paths_cover_the_same_points() {
        let (mut rng, mut path) = (Rng::new(1, &[]), BezPath::new());
        for index in 0..12 {
            let centre = Point::new(70.0 * f64::from(index), 30.0);
            path.extend(Circle::new(centre, 30.0).path_elements(0.1));
            if index % 3 == 0 {
                path.extend(Circle::new(centre + (18.0, 0.0), 9.0).to_path(0.1).reverse_subpaths());
            }
        }
        let parts = strips(path.clone(), true);
        assert!(parts.len() > 6);
        for _ in 0..3000 {
            let point = Point::new(rng.between(-30.0, 800.0), rng.between(0.0, 60.0));
            assert_eq!(parts.iter().any(|part| part.contains(point)), path.contains(point), "{point}");
        }
    }
}
