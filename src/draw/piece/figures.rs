//! The symbols that can stand for soldiers in a picture, from `templates/symbols/figures.toml`.

use std::sync::Arc;

use super::cache::Painting;
use super::symbols;
use crate::base::Color;
use crate::canvas::Frame;
use crate::draw::DrawContext;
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
pub fn troops(context: &DrawContext<'_>, side: SideId) -> Troops {
    let (scenario, library) = (context.scenario, &context.pieces.symbols);
    let Some(tree) = scenario.sources.template_tree("symbols/figures.toml", context.log) else {
        return Troops::default();
    };
    let Some(set) = tree.root(context.log).get(symbols::set(context)) else { return Troops::default() };
    let units = scenario.roster.units.iter().filter(|unit| unit.side == Some(side));
    let carried: Vec<&str> = units
        .take(200)
        .filter_map(|unit| library.path(context, CounterFace::unit(scenario, unit, Look::Full).fields.get("symbol")?))
        .collect();
    let count = |name: &String| carried.iter().filter(|&&path| Some(path) == library.path(context, name)).count();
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
pub fn silhouette(context: &DrawContext<'_>, name: &str, ink: Color, under: Color) -> Option<Arc<Frame>> {
    let (library, painting) = (&context.pieces.symbols, Painting { ink, under, recolor: Vec::new(), finest: 0 });
    Some(library.paint(name, &library.find(context, name, None)?, &painting))
}
