//! The symbols that can stand for soldiers in a picture, from `templates/symbols/figures.toml`.

use std::sync::Arc;

use super::symbols::{self, Painting};
use crate::base::Color;
use crate::canvas::Frame;
use crate::draw::Studio;
use crate::model::SideId;
use crate::parts::{CounterFace, Look};

/// What one side's army looks like. Each list has the commonest symbol first.
#[derive(Clone, Debug, Default)]
pub struct Troops {
    /// Soldiers on foot; empty if the scenario's symbols are not pictures of soldiers.
    pub foot: Vec<String>,
    /// The rider at its head.
    pub leader: Option<String>,
    /// Riders.
    pub mounted: Vec<String>,
    /// Guns and catapults.
    pub engines: Vec<String>,
    /// Whether its flags hang down their poles.
    pub upright_flags: bool,
}

/// The figures that `side`'s counters carry.
pub fn troops(studio: &Studio<'_>, side: SideId) -> Troops {
    let (scenario, library) = (studio.scenario, &studio.pieces.symbols);
    let Some(tree) = scenario.sources.template_tree("symbols/figures.toml", studio.log) else {
        return Troops::default();
    };
    let Some(set) = tree.root(studio.log).get(symbols::set(studio)) else { return Troops::default() };
    let units = scenario.roster.units.iter().filter(|unit| unit.side == Some(side));
    let carried: Vec<&str> = units
        .take(200)
        .filter_map(|unit| library.path(studio, CounterFace::unit(scenario, unit, Look::Full).fields.get("symbol")?))
        .collect();
    let count = |name: &String| carried.iter().filter(|&&path| Some(path) == library.path(studio, name)).count();
    let [foot, mounted, engines] = ["foot", "mounted", "engines"].map(|key| {
        let mut names: Vec<String> = set.optional(key).unwrap_or_default();
        names.sort_by_key(|name| std::cmp::Reverse(count(name)));
        // Every army has infantry.
        names.truncate(names.iter().filter(|name| count(name) > 0).count().max(usize::from(key == "foot")));
        names
    });
    let flag = set.get("flag").and_then(|flag| flag.choice(&[("upright", true), ("flying", false)]));
    Troops { foot, leader: set.optional("leader"), mounted, engines, upright_flags: flag.unwrap_or(false) }
}

/// A symbol or crest in `ink`, with its inner lines in the colour that it stands on.
pub fn silhouette(studio: &Studio<'_>, name: &str, ink: Color, under: Color) -> Option<Arc<Frame>> {
    let (library, painting) = (&studio.pieces.symbols, Painting { ink, under, recolor: Vec::new(), finest: 0 });
    Some(library.paint(name, &library.find(studio, name, None)?, &painting))
}
