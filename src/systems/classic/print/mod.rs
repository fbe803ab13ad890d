//! What a `classic` kit says, made from the same rules that the engine plays.
//!
//! The prose is in `templates/systems/classic`; this folder supplies its numbers, charts and figures.

mod charts;
mod facts;
mod figures;
mod phrases;
mod pieces;

use serde_json::{Value, json};

pub use self::phrases::Phrases;

use self::figures::{Glimpses, Illustrator};
use super::bots::ClassicBots;
use super::engine::Classic;
use crate::base::Log;
use crate::check::Report;
use crate::model::{Board, Roster, Scenario};
use crate::parts::{Block, Contents, CounterKind, Inserts, ScenarioPages, ScenarioSet};
use crate::source::TemplateContext;
use crate::systems::shared::hex::GroundRules;
use crate::systems::shared::{Booklet, CombatTable, Components, WrittenCosts, starting_forces};

/// How a game is won, which the rules print, or else each scenario.
const WINNING: &str = "systems/classic/winning.md";

/// The kit: of a whole game, or of what several `scenarios` share.
pub fn contents(
    bots: &ClassicBots,
    scenario: &Scenario,
    report: &Report,
    scenarios: &ScenarioSet,
    log: &Log,
) -> Contents {
    let Some((mut contents, mut inserts, game)) = illustrated(bots, scenario, |it| components(it, scenarios)) else {
        return Contents::default();
    };
    let names = scenarios.examples.0.clone().with("game", game).with("scenario_count", contents.set_ups.len());
    inserts.extend(scenarios.examples.1.clone());
    let booklet = Booklet::with_scenarios(scenario, report, &contents, &names, inserts, scenarios, log);
    let booklet = booklet.with_part("winning", WINNING);
    booklet.furnish_map(&mut contents);
    contents.aids = booklet.blocks("systems/classic/aids.md");
    let blurb = if scenario.is_shared() { "scenarios.blurb" } else { "margin.blurb" };
    let blurb = scenario.words.fill(blurb, &names).lines().map(str::to_owned).collect();
    let (body, back) = (booklet.blocks("systems/classic/rules.md"), booklet.blocks("systems/classic/summary.md"));
    contents.book = Some(booklet.bind(body, back, blurb));
    contents
}

/// The card and the section of one of several scenarios.
pub fn pages(bots: &ClassicBots, scenario: &Scenario, report: &Report, log: &Log) -> ScenarioPages {
    let Some((contents, mut inserts, game)) = illustrated(bots, scenario, |it| components(it, &ScenarioSet::default()))
    else {
        return ScenarioPages::default();
    };
    let area = |id: &str| bots.rules.areas.iter().find(|area| area.id == id).map_or(id, |area| &area.name).to_owned();
    inserts.insert("forces".to_owned(), starting_forces(scenario, &area));
    let names = TemplateContext::default().with("game", game.clone());
    Booklet::new(scenario, report, &contents, &names, inserts, log)
        .with_part("winning", WINNING)
        .scenario_pages("classic", contents, game)
}

/// The figures of a move, a zone and an attack, from a simulated game, with the facts of that attack.
pub fn examples(bots: &ClassicBots, scenario: &Scenario) -> (TemplateContext, Inserts) {
    let made = illustrated(bots, scenario, |illustrator| {
        let glimpses = Glimpses::find(bots);
        let (figure, example) = illustrator.example(&glimpses).unzip();
        let figures =
            [("move", illustrator.march(&glimpses)), ("zone", illustrator.zone(&glimpses)), ("example", figure)];
        (TemplateContext::default().with("example", example), by_name(figures).collect())
    });
    made.unwrap_or_default()
}

/// What `make` makes of a scenario that has a map.
fn illustrated<T>(bots: &ClassicBots, scenario: &Scenario, make: impl FnOnce(Illustrator<'_>) -> T) -> Option<T> {
    // The shared components are given no rules, and the charts that they would make from them are made here.
    let (ground, combat, costs) = (GroundRules::default(), CombatTable::default(), WrittenCosts::new());
    let components = Components { scenario, ground: &ground, combat: &combat, written_costs: Some(&costs) };
    Some(make(Illustrator { bots, phrases: Phrases::new(bots), components, board: scenario.board.as_ref()? }))
}

fn by_name(
    blocks: impl IntoIterator<Item = (&'static str, Option<Block>)>,
) -> impl Iterator<Item = (String, Vec<Block>)> {
    blocks.into_iter().map(|(name, block)| (name.to_owned(), block.into_iter().collect()))
}

/// The map, the counters and the dice; the parts that Markdown may print; and the facts of the rules.
fn components(illustrator: Illustrator<'_>, scenarios: &ScenarioSet) -> (Contents, Inserts, Value) {
    let Illustrator { bots, phrases, components, board } = illustrator;
    let (mut contents, mut inserts, rules) = (components.contents(), components.aids(), &bots.rules);
    // The shared margin markers count by other rules, so `pieces` makes those.
    let is_marked = |id: &str| {
        !(id.starts_with("marker-margin") || (rules.victory.by_standing && id.starts_with("marker-control")))
    };
    contents.counters.retain(|counter| !counter.is_for_the_rules || is_marked(&counter.id));
    let units = components.scenario.roster.units.iter().zip(&rules.armies.units);
    for (counter, (_, rule)) in contents.counters.iter_mut().zip(units) {
        counter.is_flipped = rule.starts_lost > 0 && rule.steps > 1;
    }
    contents.counters.extend(components.margin_markers(pieces::margin_places(phrases)));
    contents.counters.extend(pieces::markers(phrases));
    let weather = rules.conditions.iter().any(|it| !it.rolls.is_empty()).then_some((rules.weather_die, 1));
    for (faces, count) in weather.into_iter().chain([(rules.crt.faces, rules.crt.dice)]) {
        contents.dice.retain(|die| die.0 != faces);
        contents.dice.push((faces, count));
    }
    let tracks =
        [("turn-track", pieces::turn_track(phrases, components)), ("record-track", pieces::record_track(phrases))];
    if let Some(map) = &mut contents.map {
        map.tracks = tracks.iter().filter_map(|(_, track)| track.clone()).collect();
        (map.key_notes, map.site_note) = (pieces::key_notes(phrases), Some(components.say("site_note")));
    }
    if components.scenario.is_shared() {
        contents.take_in(scenarios);
    }
    let markers: Vec<_> =
        contents.counters.iter().filter(|counter| counter.kind == CounterKind::Marker).cloned().collect();
    let figures = [
        ("counter-key", illustrator.counter_key()),
        ("faces", illustrator.faces()),
        ("markers", Some(illustrator.markers(&markers))),
    ];
    inserts.remove("margin-track");
    inserts.extend(by_name(tracks.map(|(name, track)| (name, track.map(Block::Track)))));
    inserts.extend(by_name(tables(phrases, components, board)).chain(by_name(figures)));
    let mut game = facts::facts(phrases, board);
    let kept = pieces::tracked(phrases)
        .into_iter()
        .map(|it| phrases.fill(&format!("tracked.{}", it.word), json!({ "side": phrases.side(it.side) })));
    game["tracked"] = phrases.all_of(kept).into();
    game["keeps_margin"] = (!pieces::margin_places(phrases).is_empty()).into();
    game["track"] = pieces::track_title(phrases).into();
    (contents, inserts, game)
}

fn tables(phrases: Phrases<'_>, components: Components<'_>, board: &Board) -> [(&'static str, Option<Block>); 7] {
    let tables = [
        ("combat", Some(charts::combat(phrases, components))),
        ("terrain", Some(charts::terrain(phrases, board))),
        ("sequence", Some(charts::sequence(phrases))),
        ("conditions", charts::conditions(phrases)),
        ("special-set-up", charts::special_set_up(phrases)),
        ("score-sheet", charts::score_sheet(phrases)),
        ("victory", charts::victory(phrases)),
    ];
    tables.map(|(name, table)| (name, table.map(Block::Table)))
}

/// Writes each unit's movement and range, as the engine plays them, into the columns that counters print.
pub fn complete(game: &Classic, roster: &mut Roster) {
    for (unit, rule) in roster.units.iter_mut().zip(&game.rules.armies.units) {
        unit.columns.insert("move".to_owned(), rule.movement[0].to_string());
        unit.columns.insert("range".to_owned(), if rule.range > 1 { rule.range.to_string() } else { String::new() });
        // A unit that starts reduced is looked for on its back.
        if let Some(hex) =
            unit.hex.filter(|_| rule.starts_lost > 0 && unit.arrives.is_none() && game.scenario.is_alone())
        {
            unit.columns.entry("back_setup".to_owned()).or_insert_with(|| game.theatre.map.grid.name(hex));
        }
    }
}
