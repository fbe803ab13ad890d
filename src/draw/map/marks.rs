//! The marks of objectives, exits, entries and sources of supply.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{BezPath, Circle, CircleSegment, Point, Rect, Shape, Vec2};

use super::brush::{Brush, centred, facing, polygon};
use super::cache::{MapMark, Sign};
use super::curve::{Course, right};
use super::land::{HEX, Land};
use super::region;
use super::room::{Capsule, Occupancy, what};
use crate::base::{Color, Hex, Hexside, Mm, Orientation, signed};
use crate::canvas::{Family, Frame, TextStyle};
use crate::model::{Objective, Scenario, ScenarioRole, SideId};
use crate::source::TemplateContext;

/// The radius of a mark.
pub const RADIUS: f64 = 2.9;
/// The em of the figures on one.
const FIGURES: f64 = 3.3;

/// Every mark of a scenario, not yet placed.
pub fn list(scenario: &Scenario, land: &Land) -> Vec<MapMark> {
    let mark = |sign, text: String, side, hex, name: String| MapMark {
        sign,
        text,
        side,
        objective: None,
        hex,
        at: Point::ZERO,
        heading: Vec2::new(1.0, 0.0),
        name,
    };
    let mut marks = Vec::new();
    for (index, objective) in scenario.objectives.iter().enumerate() {
        let Some(middle) = land.middle_hex(&objective.hexes) else { continue };
        for (sign, text) in signs(scenario, objective) {
            // Any one hex ends the game, so each has a star.
            for &hex in if sign == Sign::SuddenDeath { &objective.hexes } else { std::slice::from_ref(&middle) } {
                let name = format!("objective `{}` ({sign:?}) at {}", objective.id, land.grid.name(hex)).to_lowercase();
                marks.push(MapMark { objective: Some(index), ..mark(sign, text.clone(), objective.holder, hex, name) });
            }
        }
    }
    for exit in &scenario.exits {
        let arrow = |&hex: &Hex| {
            mark(Sign::Exit, String::new(), Some(exit.side), hex, format!("exit `{}`", land.grid.name(hex)))
        };
        marks.extend(exit.hexes.iter().map(arrow));
    }
    for ((hex, side), text) in entries(scenario) {
        marks.push(mark(Sign::Entry, text, side, hex, format!("entry `{}`", land.grid.name(hex))));
    }
    for &(side, hex) in scenario.board.iter().flat_map(|board| &board.supply) {
        marks.push(mark(Sign::Supply, String::new(), Some(side), hex, format!("supply `{}`", land.grid.name(hex))));
    }
    marks
}

/// The text of each entry's mark. It is empty where a game's scenarios disagree on when the first units enter.
fn entries(scenario: &Scenario) -> BTreeMap<(Hex, Option<SideId>), String> {
    let text = |turns: &BTreeSet<u32>| {
        let names = TemplateContext::default().with("turn", turns.first().copied()).with("more", turns.len() > 1);
        scenario.words.fill("map.entry_turn", &names)
    };
    let mut texts: BTreeMap<_, _> = scenario.entries().iter().map(|(&place, turns)| (place, text(turns))).collect();
    if let ScenarioRole::Shared(across) = &scenario.role {
        for (&place, turns) in &across.entries {
            texts.insert(place, if across.agree_on_entry(place) { text(turns) } else { String::new() });
        }
    }
    texts
}

/// The text of an objective's disc: every value that it may have, or a sign if those would not fit.
fn points(scenario: &Scenario, worth: &[i32]) -> String {
    /// The characters that a disc holds.
    const ROOM: usize = 4;
    let each: Vec<String> = worth.iter().map(|&points| signed(points).trim_start_matches('+').to_owned()).collect();
    let all = each.join("/");
    if each.len() > 1 && all.chars().count() > ROOM { scenario.words.say("scenarios.points_differ") } else { all }
}

fn signs(scenario: &Scenario, objective: &Objective) -> Vec<(Sign, String)> {
    let mut signs = Vec::new();
    if objective.sudden_death.is_some() {
        signs.push((Sign::SuddenDeath, String::new()));
    }
    if objective.costs_activations > 0 {
        signs.push((Sign::Cost, signed(-(objective.costs_activations as i32))));
    }
    let worth = scenario.worth(objective);
    if worth != [0] || signs.is_empty() {
        signs.insert(0, (Sign::Points, points(scenario, &worth)));
    }
    signs
}

/// How much larger marks are drawn on a small figure, so that their figures can be read; `None` if they cannot be.
pub fn growth(brush: &Brush<'_>) -> Option<f64> {
    Some((brush.smallest() / (0.8 * FIGURES)).max(1.0)).filter(|&growth| growth < 2.6)
}

/// The marks in `window`, each in its hex and off the road if it can be.
pub fn place(brush: &Brush<'_>, land: &Land, window: Rect, room: &mut Occupancy) -> Vec<MapMark> {
    let Some(growth) = growth(brush) else { return Vec::new() };
    let (mut marks, radius) = (list(brush.context.scenario, land), RADIUS * growth * 1.15);
    marks.retain(|mark| window.contains(land.centre(mark.hex)));
    marks.retain_mut(|mark| {
        let centre = land.centre(mark.hex);
        // The foot of the hex, and then its corners from the lowest up.
        let angles = match land.grid.orientation {
            Orientation::Flat => [90.0, 60.0, 120.0, 0.0, 180.0, -60.0, 240.0],
            Orientation::Pointy => [90.0, 30.0, 150.0, 0.0, 180.0, -30.0, 210.0],
        };
        let ring = |far: f64| angles.map(|angle: f64| centre + Vec2::from_angle(angle.to_radians()) * far);
        let mut places: Vec<(Point, Vec2)> = Vec::new();
        if matches!(mark.sign, Sign::Exit | Sign::Entry) {
            for aside in [0.0, 1.0, -1.0] {
                for dir in land.ways_off(mark.hex) {
                    let (out, middle) = (land.step(dir), land.middle(Hexside { hex: mark.hex, dir }));
                    let at = middle + right(out) * (aside * radius) - out * (radius - 3.0);
                    places.push((at, if mark.sign == Sign::Exit { out } else { -out }));
                }
            }
        }
        let rim = places.len();
        places.extend(
            [ring(5.7), ring(7.4), ring(HEX / 2.0 + 1.1 * radius)].concat().into_iter().map(|at| (at, mark.heading)),
        );
        let cost = |&(index, (at, _)): &(usize, (Point, Vec2))| {
            let body = Capsule::disc(at, radius);
            let met =
                room.meets(&body, what::MARK) | room.meets(&Capsule::disc(at, 0.8 * radius), what::SOLID | what::FOLD);
            let weights = [
                (what::MARK | what::NAME, 2000),
                (what::FOLD, 1000),
                (what::BUILT, 7),
                (what::WALL, 2),
                (what::ROAD, 5),
                (what::WATER, 3),
            ];
            let covers: usize = weights.iter().filter(|(what, _)| met & what != 0).map(|(_, weight)| weight).sum();
            let far = if index < rim { 0 } else { [20, 23, 60][(index - rim) / angles.len()] };
            far + if index < rim && covers < 1000 { 0 } else { covers }
                + 500 * usize::from(!window.contains_rect(body.bounds()))
        };
        (mark.at, mark.heading) =
            places.into_iter().enumerate().min_by_key(cost).map_or((centre, mark.heading), |(_, place)| place);
        let body = Capsule::disc(mark.at, radius);
        let shown =
            window.contains_rect(body.bounds()) && room.is_free(&Capsule::disc(mark.at, 0.9 * radius), what::MARK);
        if shown {
            room.take(body, what::MARK);
        }
        shown
    });
    marks
}

/// The line just inside each objective's hexes.
pub fn outlines(scenario: &Scenario, land: &Land, window: Rect) -> Vec<(usize, Course)> {
    let mut outlines = Vec::new();
    for (index, objective) in scenario.objectives.iter().enumerate() {
        let spots = objective.hexes.iter().map(|&hex| Rect::from_center_size(land.centre(hex), (HEX, HEX)));
        if let Some(bounds) = spots.reduce(|all, spot| all.union(spot)).filter(|bounds| bounds.overlaps(window)) {
            let hexes: BTreeSet<&Hex> = objective.hexes.iter().collect();
            let rings = region::angular(land, &land.patch(bounds, 0), |hex| hexes.contains(&hex));
            outlines.extend(rings.iter().map(|ring| (index, ring.offset(|_, _| 0.3))));
        }
    }
    outlines
}

/// The colour of a side's marks.
pub fn color(brush: &Brush<'_>, side: Option<SideId>) -> Color {
    match side {
        None if brush.style.side_colors => brush.style.halo,
        None => Color::rgb(200, 200, 200),
        Some(side) if brush.style.side_colors => brush.context.scenario.side(side).color,
        Some(side) => brush.context.side_tone(brush.context.scenario.side(side).color).unwrap_or(Color::BLACK),
    }
}

/// Whether a darker side prints as nearly the same grey as this one.
fn is_mistakable(brush: &Brush<'_>, side: SideId) -> bool {
    let (context, own) = (brush.context, side.index());
    let (sides, darker) =
        (&context.scenario.sides, |other: usize| context.darker_sides(other) < context.darker_sides(own));
    (0..sides.len()).any(|other| darker(other) && sides[other].color.contrast(sides[own].color) < 1.6)
}

/// Paints the line round an objective.
pub fn paint_outline(frame: &mut Frame, brush: &Brush<'_>, outline: &Course, holder: Option<SideId>) {
    let (style, path) = (brush.style, outline.path());
    if holder.is_some() && style.side_colors {
        // A pale colour needs an edge to stand out from the ground.
        let color = color(brush, holder);
        frame.stroke(&path, brush.pen(color.mix(style.ink, 0.75), 0.68));
        frame.stroke(path, brush.pen(color, 0.38));
    } else {
        frame.stroke(path, brush.pen(style.ink, 0.35));
    }
}

/// Paints a mark in a side's colour, `growth` times its usual size.
pub fn paint(frame: &mut Frame, brush: &Brush<'_>, mark: &MapMark, side: Option<SideId>, growth: f64) {
    let (own, radius, mut drawn) = (color(brush, side), RADIUS * growth, Frame::default());
    let hollow =
        brush.style.side_colors && !mark.text.is_empty() && side.is_some_and(|side| is_mistakable(brush, side));
    let (fill, rim) = if hollow {
        (Color::WHITE, brush.pen(own, 0.55 * growth))
    } else {
        (own, brush.pen(brush.style.ink, 0.18 * growth))
    };
    let spoke = |turns: f64, far: f64| (Vec2::from_angle((turns - 0.25) * std::f64::consts::TAU) * far).to_point();
    let (shape, room): (BezPath, f64) = match mark.sign {
        Sign::Points => (Circle::new(Point::ZERO, 1.0).to_path(0.001), 1.45),
        Sign::Supply => (Circle::new(Point::ZERO, 0.8).to_path(0.001), 0.0),
        Sign::Cost => (polygon((0..4).map(|corner| spoke(f64::from(corner) / 4.0, 1.12))), 1.15),
        Sign::SuddenDeath => {
            (polygon((0..10).map(|corner| spoke(f64::from(corner) / 10.0, [1.12, 0.52][corner as usize % 2]))), 0.0)
        }
        Sign::Exit => (
            polygon([
                (-0.9, -0.36),
                (0.05, -0.36),
                (0.05, -0.85),
                (1.1, 0.0),
                (0.05, 0.85),
                (0.05, 0.36),
                (-0.9, 0.36),
            ]),
            0.0,
        ),
        Sign::Entry => (
            polygon([(-0.9, -0.72), (0.3, -0.72), (0.3, -1.08), (1.45, 0.0), (0.3, 1.08), (0.3, 0.72), (-0.9, 0.72)]),
            1.3,
        ),
    };
    let shape = facing(mark.at, mark.heading) * kurbo::Affine::scale(radius) * shape;
    drawn.stroke(&shape, brush.pen(brush.style.halo, 0.8 * growth));
    drawn.paint(&shape, Some(fill), Some(rim));
    if mark.sign == Sign::Supply {
        let upper = CircleSegment::new(mark.at, 0.8 * radius, 0.0, std::f64::consts::PI, std::f64::consts::PI);
        drawn.paint(upper, Some(Color::WHITE), Some(brush.pen(brush.style.ink, 0.18 * growth)));
    }
    if mark.sign == Sign::Points && !hollow {
        drawn.stroke(Circle::new(mark.at, 0.86 * radius), brush.pen(fill.mix(fill.ink(), 0.7), 0.12 * growth));
    }
    if !mark.text.is_empty() {
        let style = |size: f64| TextStyle {
            bold: true,
            size: Mm(size),
            color: if hollow { super::numbers::readable(own, [fill].into_iter()) } else { fill.ink() },
            ..TextStyle::new(Family::Sans, 0.0)
        };
        let full = brush.context.fonts.shape(&mark.text, &style(FIGURES * growth));
        let size = (FIGURES * growth * (room * radius / full.width).min(1.0)).max(brush.smallest());
        centred(&mut drawn, mark.at, &brush.context.fonts.shape(&mark.text, &style(size)));
    }
    frame.items.extend(drawn.named(&mark.name).items);
}
