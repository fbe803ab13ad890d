//! What a `classic` kit says, made from the same rules that the engine plays.
//!
//! The prose is in `templates/systems/classic`; this folder supplies its numbers, charts and figures.

mod charts;
mod facts;
mod figures;
mod phrases;
mod pieces;

use std::collections::BTreeSet;

pub use phrases::Phrases;

use self::figures::{Glimpses, Illustrator};
use super::bots::ClassicBots;
use super::engine::Classic;
use crate::base::Log;
use crate::check::Report;
use crate::model::{Roster, Scenario};
use crate::parts::{Block, Contents, CounterKind};
use crate::source::TemplateContext;
use crate::systems::shared::hex::GroundRules;
use crate::systems::shared::{Booklet, CombatTable, Components, WrittenCosts};

/// The kit.
pub fn contents(bots: &ClassicBots, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
    let (Some(board), phrases, rules) = (&scenario.board, Phrases::new(bots), &bots.rules) else {
        return Contents::default();
    };
    // The shared components are given no rules, and the charts that they would make from them are made here.
    let (ground, combat, costs) = (GroundRules::default(), CombatTable::default(), WrittenCosts::new());
    let components = Components { scenario, ground: &ground, combat: &combat, written_costs: Some(&costs) };
    let (mut contents, mut inserts) = (components.contents(), components.aids());
    let is_marked = |id: &str| {
        !(id.starts_with("marker-margin") || (rules.victory.by_standing && id.starts_with("marker-control")))
    };
    contents.counters.retain(|counter| counter.kind != CounterKind::Marker || is_marked(&counter.id));
    let units = scenario.roster.units.iter().zip(&rules.armies.units);
    let reduced: BTreeSet<&String> =
        units.filter(|(_, it)| it.starts_lost > 0 && it.steps > 1).map(|(unit, _)| &unit.id).collect();
    contents.counters.iter_mut().for_each(|counter| counter.is_flipped = reduced.contains(&counter.id));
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
    let (illustrator, glimpses) = (Illustrator { bots, phrases, components, board }, Glimpses::find(bots));
    let markers: Vec<_> =
        contents.counters.iter().filter(|counter| counter.kind == CounterKind::Marker).cloned().collect();
    let (example_figure, example) = illustrator.example(&glimpses).unzip();
    let tables = [
        ("combat", Some(charts::combat(phrases, components))),
        ("terrain", Some(charts::terrain(phrases, board))),
        ("sequence", Some(charts::sequence(phrases))),
        ("conditions", charts::conditions(phrases)),
        ("special-set-up", charts::special_set_up(phrases)),
        ("score-sheet", charts::score_sheet(phrases)),
        ("victory", charts::victory(phrases)),
    ];
    let figures = [
        ("counter-key", illustrator.counter_key()),
        ("faces", illustrator.faces()),
        ("markers", Some(illustrator.markers(&markers))),
        ("set-up-map", illustrator.opening()),
        ("move", illustrator.march(&glimpses)),
        ("zone", illustrator.zone(&glimpses)),
        ("example", example_figure),
    ];
    let all = (tracks.map(|(name, track)| (name, track.map(Block::Track))).into_iter())
        .chain(tables.map(|(name, table)| (name, table.map(Block::Table))))
        .chain(figures);
    inserts.remove("margin-track");
    inserts.extend(all.map(|(name, block)| (name.to_owned(), block.into_iter().collect())));
    let mut game = facts::facts(phrases, board);
    let kept = pieces::tracked(phrases)
        .into_iter()
        .map(|it| phrases.fill(&format!("tracked.{}", it.word), serde_json::json!({ "side": phrases.side(it.side) })));
    game["tracked"] = phrases.all_of(kept).into();
    let names = TemplateContext::default().with("game", game).with("example", example);
    let booklet = Booklet::new(scenario, report, &contents, &names, inserts, log);
    booklet.furnish_map(&mut contents);
    contents.aids = booklet.blocks("systems/classic/aids.md");
    let blurb = scenario.words.fill("margin.blurb", &names).lines().map(str::to_owned).collect();
    let (body, back) = (booklet.blocks("systems/classic/rules.md"), booklet.blocks("systems/classic/summary.md"));
    contents.book = Some(booklet.bind(body, back, blurb));
    contents
}

/// Writes each unit's movement and range, as the engine plays them, into the columns that counters print.
pub fn complete(game: &Classic, roster: &mut Roster) {
    for (unit, rule) in roster.units.iter_mut().zip(&game.rules.armies.units) {
        unit.columns.insert("move".to_owned(), rule.movement[0].to_string());
        unit.columns.insert("range".to_owned(), if rule.range > 1 { rule.range.to_string() } else { String::new() });
        // A unit that starts reduced is looked for on its back.
        if let Some(hex) = unit.hex.filter(|_| rule.starts_lost > 0 && unit.arrives.is_none()) {
            unit.columns.entry("back_setup".to_owned()).or_insert_with(|| game.theatre.map.grid.name(hex));
        }
    }
}
