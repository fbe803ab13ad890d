//! What a `margin` kit says, made from the same [`MarginRules`] that the engine plays.
//!
//! The prose is in `templates/systems/margin`; this folder supplies its numbers and figures.

mod facts;
mod figures;
#[cfg(test)]
mod tests;

use super::bots::MarginBots;
use super::rules::MarginRules;
use crate::base::Log;
use crate::check::Report;
use crate::model::{Roster, Scenario};
use crate::parts::Contents;
use crate::systems::shared::{Booklet, Components};

/// What the booklet's numbers and figures are made from.
#[derive(Clone, Copy)]
struct MarginKit<'a> {
    components: Components<'a>,
    rules: &'a MarginRules,
}

impl<'a> std::ops::Deref for MarginKit<'a> {
    type Target = Components<'a>;

    fn deref(&self) -> &Components<'a> {
        &self.components
    }
}

/// The kit of a game that the engine plays.
pub fn contents(game: &MarginBots, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
    let rules = &game.rules;
    let components = Components { scenario, ground: &rules.ground, combat: &rules.combat, written_costs: None };
    let kit = MarginKit { components, rules };
    let (figures, example) = kit.figures(game);
    let (mut contents, names) = (components.contents(), kit.facts().with("example", example));
    let mut inserts = components.aids();
    inserts.extend(figures.into_iter().map(|(name, blocks)| (name.to_owned(), blocks)));
    let booklet = Booklet::new(scenario, report, &contents, &names, inserts, log);
    booklet.furnish_map(&mut contents);
    contents.aids = booklet.blocks("systems/margin/aids.md");
    let blurb = scenario.words.fill("margin.blurb", &names).lines().map(str::to_owned).collect();
    let (body, back) = (booklet.blocks("systems/margin/rules.md"), booklet.blocks("systems/margin/summary.md"));
    contents.book = Some(booklet.bind(body, back, blurb));
    contents
}

/// Writes each unit's movement and range, as the engine plays them, into the columns that counters print.
pub fn complete(rules: &MarginRules, roster: &mut Roster) {
    for (unit, rule) in roster.units.iter_mut().zip(&rules.units) {
        unit.columns.insert("move".to_owned(), rule.movement.to_string());
        unit.columns.insert("range".to_owned(), if rule.range > 1 { rule.range.to_string() } else { String::new() });
    }
}
