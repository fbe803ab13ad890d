//! Gathers the names that a map carries, with the author's overrides applied.

use std::collections::{HashMap, HashSet};

use kurbo::{Point, Vec2};

use super::brush::Brush;
use super::cache::CaptionScene;
use super::land::{HEX, Land, Way};
use crate::base::Span;
use crate::model::theme::map::{MapLettering, WayForm};
use crate::model::{Board, Label, LabelStyle};

/// Where a name belongs.
#[derive(Clone, Debug)]
pub enum Aim<'a> {
    /// Centred exactly here.
    Pinned(Point),
    /// As near here as there is room.
    Near(Point),
    /// Beside one of these stretches, near a point if one is given.
    Along(Vec<&'a Way>, Option<Point>),
}

/// A name to be placed.
#[derive(Clone, Debug)]
pub struct Name<'a> {
    /// The name.
    pub text: &'a str,
    /// It in a second script.
    pub native: Option<&'a str>,
    /// How it is set.
    pub lettering: MapLettering,
    /// Where it belongs.
    pub aim: Aim<'a>,
    /// Radians clockwise.
    pub angle: f64,
    /// Where it was written.
    pub span: Option<&'a Span>,
    /// Lower ranks choose their places first.
    rank: u8,
}

impl<'a> Name<'a> {
    /// Whether it names an objective or a large place.
    pub fn is_chief(&self) -> bool {
        (1..=2).contains(&self.rank)
    }

    fn new(text: &'a str, lettering: MapLettering, aim: Aim<'a>, rank: u8) -> Self {
        Self { text, native: None, lettering, aim, angle: 0.0, span: None, rank }
    }
}

/// The names of what lies in a scene, in the order in which they choose their places.
pub fn gather<'a>(brush: &Brush<'a>, land: &'a Land, scene: &'a CaptionScene) -> Vec<Name<'a>> {
    let (scenario, text, window) = (brush.context.scenario, &brush.style.text, scene.window);
    let Some(board) = &scenario.board else { return Vec::new() };
    let mut names: Vec<Name<'a>> = Vec::new();
    let richest = scenario.objectives.iter().map(|objective| objective.points).max().unwrap_or(0);
    for objective in &scenario.objectives {
        let Some(hex) = land.middle_hex(&objective.hexes) else { continue };
        let major = objective.sudden_death.is_some() || objective.points > 0 && objective.points * 4 >= richest * 3;
        let aim = Aim::Near(land.centre(hex));
        let name =
            Name::new(&objective.name, if major { text.major } else { text.place }, aim, if major { 1 } else { 2 });
        names.push(Name { native: objective.native.as_deref(), span: Some(&objective.span), ..name });
    }
    let mut stretches: HashMap<&str, usize> = HashMap::new();
    for way in &scene.ways {
        let Some(called) = way.name.as_deref() else { continue };
        let wet = matches!(way.look.form, WayForm::Water(..)) || way.look.strokes.is_empty();
        let (lettering, rank) = if wet { (text.water, 4) } else { (text.road, 6) };
        let index = *stretches.entry(called).or_insert(names.len());
        match names.get_mut(index) {
            Some(Name { aim: Aim::Along(ways, _), .. }) => ways.push(way),
            _ => names.push(Name::new(called, lettering, Aim::Along(vec![way], None), rank)),
        }
    }
    for (called, at) in &land.named_crossings {
        names.push(Name::new(called, text.road, Aim::Near(*at), 3));
    }
    for exit in &scenario.exits {
        if let (Some(called), Some(hex)) = (&exit.name, land.middle_hex(&exit.hexes)) {
            names.push(Name { span: Some(&exit.span), ..Name::new(called, text.road, Aim::Near(land.centre(hex)), 3) });
        }
    }
    for (hex, called) in &scene.sections {
        let (centre, bounds) = (land.centre(*hex), land.bounds().inset(-2.0));
        let rim = [(centre.x, bounds.y0), (centre.x, bounds.y1), (bounds.x0, centre.y), (bounds.x1, centre.y)]
            .map(Point::from);
        let at = rim.into_iter().min_by_key(|at| (at.distance(centre) / HEX) as i64).unwrap_or(centre);
        // Each faces the player who sits at that edge.
        let angle = (at - centre).atan2() - std::f64::consts::FRAC_PI_2;
        let lettering = MapLettering { size: text.road.size, color: brush.style.accent, ..text.heading };
        names.push(Name { angle, ..Name::new(called, lettering, Aim::Near(at), 1) });
    }
    let first: HashMap<&str, &Name<'a>> = names.iter().rev().map(|name| (name.text, name)).collect();
    let shown = board.labels.iter().filter(|label| !label.hidden);
    let own: Vec<_> =
        shown.map(|label| overridden(brush, land, board, label, first.get(label.text.as_str()).copied())).collect();
    let replaced: HashSet<&str> = board.labels.iter().map(|label| label.text.as_str()).collect();
    names.retain(|name| !replaced.contains(name.text));
    names.extend(own);
    names.retain(|name| match name.aim {
        Aim::Pinned(at) | Aim::Near(at) => window.contains(at) && !name.text.trim().is_empty(),
        Aim::Along(..) => !name.text.trim().is_empty(),
    });
    names.sort_by_key(|name| name.rank);
    names
}

/// An author's label, which keeps what it does not change of the name that it replaces.
fn overridden<'a>(
    brush: &Brush<'_>,
    land: &Land,
    board: &Board,
    label: &'a Label,
    replaced: Option<&Name<'a>>,
) -> Name<'a> {
    let (text, centre) = (&brush.style.text, land.centre(label.hex));
    let (mut lettering, rank) = match (label.style, replaced) {
        (LabelStyle::Place, Some(name)) => (name.lettering, name.rank),
        (LabelStyle::Place, None) => (text.place, 3),
        (LabelStyle::Major, _) => (text.major, 1),
        (LabelStyle::Water, _) => (text.water, 4),
        (LabelStyle::Region, _) => (text.region, 5),
    };
    // The author's lengths are on the printed sheet.
    let unit = HEX / board.hex.0;
    lettering.size = label.size.map_or(lettering.size, |size| size.0 * unit);
    let (aim, rank) = match (label.offset, replaced.map(|name| &name.aim)) {
        (Some((right, down)), _) => (Aim::Pinned(centre + Vec2::new(right.0, down.0) * unit), 0),
        (None, Some(Aim::Along(ways, _))) if label.angle.is_none() => (Aim::Along(ways.clone(), Some(centre)), rank),
        _ => (Aim::Near(centre), rank),
    };
    Name {
        native: label.native.as_deref().or(replaced.and_then(|name| name.native)),
        angle: label.angle.unwrap_or(0.0).to_radians(),
        span: Some(&label.span),
        ..Name::new(&label.text, lettering, aim, rank)
    }
}
