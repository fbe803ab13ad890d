//! The combat results table, the terrain chart, and the other tables of the booklet and the play aids.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::phrases::Phrases;
use crate::base::{Color, Hexside};
use crate::model::{Board, Kind, Objective};
use crate::parts::{Align, Cell, Column, Figure, Shade, Table, Text};
use crate::systems::classic::rules::{Casualties, CrtResult, Phase, Protection, SideResult, StepPrice, Twelfths};
use crate::systems::shared::{Components, with_scenery_note};

/// The most objectives that have a row each on the score sheet of a scenario's card.
const MOST_ON_CARD: usize = 4;

fn table(phrases: Phrases<'_>, title: &str, heads: &[(&str, Align)], rows: Vec<Vec<Cell>>) -> Table {
    let columns = heads.iter().map(|&(word, align)| Column::new(phrases.say(word), align)).collect();
    Table { title: Some(phrases.say(title)), columns, rows, ..Table::default() }
}

/// The combat results table, with its key.
pub fn combat(phrases: Phrases<'_>, components: Components<'_>) -> Table {
    let crt = &phrases.game.rules.crt;
    let code = |result: &CrtResult| result.code.replace('-', if result.code.len() == 1 { "–" } else { "-" });
    let cell = |&result: &usize| Cell { shade: shade(&crt.results[result]), ..code(&crt.results[result]).into() };
    let rows = (crt.first_roll..)
        .zip(&crt.rows)
        .map(|(roll, row)| (roll.to_string().replace('-', "−"), row.iter().map(cell).collect()));
    let key = crt.results.iter().map(|result| (code(result), phrases.result(result)));
    let mut chart = components.combat_chart(crt.heads.clone(), rows.collect(), key.collect());
    (chart.title, chart.columns[0].title) =
        (Some(phrases.say("crt_title")), phrases.fill("crt_roll", json!({ "dice": crt.dice })).into());
    chart.notes.push(
        phrases
            .fill(
                "crt_note",
                json!({ "by": crt.by, "below": crt.below, "first": crt.heads[0], "last": crt.heads.last() }),
            )
            .into(),
    );
    chart
}

/// How good a result is for the attacker.
fn shade(result: &CrtResult) -> Option<Shade> {
    let harm = |it: SideResult| match it.loses {
        Casualties::All | Casualties::Match => 1.0,
        Casualties::Steps(0) => 0.3 * f64::from(it.retreats.min(1)),
        Casualties::Steps(_) => 0.62,
    };
    match (harm(result.attacker) > 0.0, harm(result.defender)) {
        (true, 0.0) => Some(Shade::Warning),
        (false, gain) if gain > 0.0 => Some(Shade::Gain(gain)),
        _ => None,
    }
}

/// What each kind of ground on the map costs each class of mover, and does for a defender.
pub fn terrain(phrases: Phrases<'_>, board: &Board) -> Table {
    let (rules, mut rows, mut heading) = (&phrases.game.rules, Vec::new(), "");
    let mut notes = Vec::new();
    let classes: Vec<usize> = (0..rules.armies.classes.len())
        .filter(|&class| rules.armies.units.iter().any(|it| it.class == class))
        .collect();
    for (key, kind, rule) in rules.ground.in_use(board) {
        let id = board.path_kinds.iter().position(|it| key == "path" && it.id == kind.id);
        let carries = id.is_some_and(|id| rules.supply.paths.contains(&id));
        let has_phase = id.is_some() && rules.sequence.iter().any(|phase| phase.path == id);
        let is_idle = !rule.has_effect() && !rule.lie.crossing && !carries && !has_phase;
        let span = (is_idle && key == "edge").then(|| idle_span(phrases, board, kind)).flatten();
        if is_idle && span.is_none() {
            continue;
        }
        let group = if key == "site" { "terrain" } else { key };
        if std::mem::replace(&mut heading, group) != group {
            rows.push(vec![phrases.say(&format!("in_{group}")).into()]);
        }
        let price = |&class: &usize| {
            let price = if kind.water { Some(&StepPrice::Closed) } else { rule.prices.get(class) };
            phrases.fill("price", json!({ "table": key, "price": price })).into()
        };
        let mut effects = json!(rule);
        let more = json!({
            "table": key, "helps": rule.helps.map(|side| phrases.side(side)), "closed": rule.lie.closed, "crossing": rule.lie.crossing,
            "one_sided": rule.lie.one_sided, "carries": carries, "has_phase": has_phase, "guns": rules.armies.has_guns(),
        });
        more.as_object().into_iter().flatten().for_each(|(name, value)| effects[name] = value.clone());
        let (span, note) = span.unzip();
        notes.extend(note.map(Text::from));
        let effects = span
            .or_else(|| Some(phrases.fill("ground_effects", effects)))
            .filter(|text| !text.is_empty() && !kind.water);
        let swatch = Cell { figure: Some(Box::new(Figure::Swatch(kind.look.clone()))), ..kind.name.as_str().into() };
        rows.push(
            [swatch]
                .into_iter()
                .chain(classes.iter().map(price))
                .chain([effects.unwrap_or_else(|| phrases.say("nothing")).into()])
                .collect(),
        );
    }
    let mut chart = table(phrases, "terrain_title", &[("ground", Align::Left), ("effects", Align::Left)], rows);
    let head = |&class: &usize| {
        phrases.fill("class_head", json!({ "class": (classes.len() > 1).then(|| &rules.armies.classes[class]) }))
    };
    chart.columns.splice(1..1, classes.iter().map(|class| Column::new(head(class), Align::Centre)));
    let protecting = rules.ground.in_use(board).into_iter().map(|(.., rule)| rule.protection);
    let protecting: Vec<Protection> = protecting.filter(|it| *it != Protection::NONE).collect();
    let multiplies = protecting.iter().any(|it| it.multiply != Twelfths::ONE);
    let facts = json!({ "adds": rules.fights.terrain_adds, "multiplies": multiplies });
    chart.notes.extend((protecting.len() > 1).then(|| phrases.fill("terrain_note", facts).into()));
    chart.notes.extend(notes);
    with_scenery_note(chart, &phrases.game.scenario, board)
}

/// What to say of a kind of hexside that does nothing, if it always lies on one that does something, as a bridge
/// that is only a picture lies on a river. Players would otherwise take it to cancel what is under it.
/// The first text is for its row, and the second for a note under the chart.
fn idle_span(phrases: Phrases<'_>, board: &Board, kind: &Kind) -> Option<(String, String)> {
    let (rules, mut under) = (&phrases.game.rules, BTreeSet::new());
    let own = board.edges.iter().filter(|edge| board.edge_kinds[edge.kind].id == kind.id);
    for &side in own.flat_map(|edge| &edge.sides) {
        let is_here = |other: &Hexside| *other == side || *other == board.grid.across(side);
        let acting = board.edges.iter().filter(|edge| rules.ground.edges[edge.kind].has_effect());
        let here: Vec<usize> = acting.filter(|edge| edge.sides.iter().any(is_here)).map(|edge| edge.kind).collect();
        if here.is_empty() {
            return None;
        }
        under.extend(here);
    }
    // Only a cost can be waived: no path or phase opens a closed hexside.
    let has_toll =
        under.iter().map(|&kind| &rules.ground.edges[kind]).any(|it| !it.lie.closed && !it.prices.is_empty());
    let used = rules.ground.in_use(board).into_iter();
    let paths: Vec<&str> = used.filter(|(.., rule)| rule.bridges).map(|(_, kind, _)| kind.name.as_str()).collect();
    let phases = phrases.path_phases();
    let under: Vec<&str> = under.into_iter().map(|kind| board.edge_kinds[kind].name.as_str()).collect();
    let facts = json!({ "name": kind.name, "under": under, "has_toll": has_toll, "paths": paths, "phases": phases });
    Some((phrases.fill("idle_span", facts.clone()), phrases.fill("idle_span_note", facts)))
}

/// Each side's phases.
pub fn sequence(phrases: Phrases<'_>) -> Table {
    let game = phrases.game;
    let row = |(number, phase): (u32, &Phase)| {
        let facts = json!({
            "name": phrases.phase(phase), "limit": phase.limit, "allowance": phase.allowance, "exclusive": phase.exclusive,
            "types": phase.name.as_ref().map(|_| phrases.types(&phase.types)),
        });
        let name = phrases.fill("phase_row", facts);
        let side = game.scenario.side(phase.side);
        vec![
            Text::bold(number.to_string()).into(),
            Cell { tint: Some(side.color), ..side.name.as_str().into() },
            name.into(),
        ]
    };
    let heads = [("step_head", Align::Centre), ("side_head", Align::Left), ("phase_head", Align::Left)];
    table(phrases, "sequence_title", &heads, (1..).zip(&game.rules.sequence).map(row).collect())
}

/// When each condition is in force and what it does, and likewise being out of supply.
pub fn conditions(phrases: Phrases<'_>) -> Option<Table> {
    let rules = &phrases.game.rules;
    let named = rules.conditions.iter().map(|it| (it.label(&phrases.game.scenario), phrases.occasion(it), &it.effect));
    let all = named
        .chain([(phrases.say("unsupplied"), phrases.say("unsupplied_occasion"), &rules.supply.effect)])
        .map(|(name, when, effect)| (name, when, phrases.handicap(effect)));
    let rows: Vec<Vec<Cell>> = all
        .filter(|(.., effect)| !effect.is_empty())
        .map(|(name, when, effect)| vec![Text::bold(name).into(), when.into(), effect.into()])
        .collect();
    (!rows.is_empty()).then(|| {
        table(
            phrases,
            "conditions_title",
            &[("condition_head", Align::Left), ("occasion_head", Align::Left), ("effects", Align::Left)],
            rows,
        )
    })
}

/// The units that do not simply start front up in a hex of their own.
pub fn special_set_up(phrases: Phrases<'_>) -> Option<Table> {
    let (game, mut groups) = (phrases.game, BTreeMap::<_, Vec<&str>>::new());
    for (unit, rule) in game
        .scenario
        .roster
        .units
        .iter()
        .zip(&game.rules.armies.units)
        // A set-up card shows by its pictures which units start reduced.
        .filter(|(_, it)| it.area.is_some() || (it.starts_lost > 0 && game.scenario.is_alone()))
    {
        let arrives = unit.arrives.filter(|_| unit.hex.is_none());
        groups
            .entry((rule.side, arrives, rule.starts_in_pool(), rule.area, rule.starts_lost > 0))
            .or_default()
            .push(&unit.name);
    }
    let rows = groups.into_iter().map(|((side, arrives, is_pooled, area, is_reduced), names)| {
        let facts = json!({ "arrives": arrives, "pool": is_pooled, "area": area.map(|area| phrases.area(area)), "reduced": is_reduced });
        vec![
            Cell { tint: Some(game.scenario.side(side).color), ..names.join(", ").into() },
            phrases.fill("special_start", facts).into(),
        ]
    });
    let heads = [("units_head", Align::Left), ("start_head", Align::Left)];
    (rows.len() > 0).then(|| table(phrases, "special_title", &heads, rows.collect()))
}

/// Every way to score, with room to write it in.
pub fn score_sheet(phrases: Phrases<'_>) -> Option<Table> {
    let (scenario, rules) = (&phrases.game.scenario, &phrases.game.rules);
    let sides = [scenario.counted_for(), scenario.counted_for().enemy()];
    let scored = scenario.objectives.iter().filter(|it| it.points != 0 && !rules.victory.objectives_each_turn);
    let mut scored: Vec<&Objective> = scored.collect();
    // A card has no room for a row each, so objectives of one value share a row there.
    let is_crowded = scored.len() > MOST_ON_CARD && scenario.listed().is_some();
    if is_crowded {
        scored.sort_by_key(|it| Reverse(it.points));
    }
    let row = |alike: &[&Objective]| {
        let names: Vec<&str> = alike.iter().map(|it| it.name.as_str()).collect();
        let label = phrases.fill("score_alike", json!({ "names": names, "points": alike[0].points }));
        vec![label.into(), Cell::default(), Cell::default()]
    };
    let mut rows: Vec<Vec<Cell>> = scored.chunk_by(|a, b| is_crowded && a.points == b.points).map(row).collect();
    for award in rules.victory.awards.iter().filter(|award| !award.is_objective && !award.each_turn) {
        let label = phrases.fill("score_row", json!({ "points": award.points, "each": phrases.each(award.count) }));
        // The box of the side that cannot score this is shaded.
        let blank =
            |side| Cell { tint: (side != rules.counts[award.count].side).then_some(Color::BLACK), ..Cell::default() };
        rows.push([label.into()].into_iter().chain(sides.map(blank)).collect());
    }
    if rules.victory.awards.iter().any(|award| award.each_turn) {
        rows.push(vec![phrases.say("score_phases").into(), Cell::default(), Cell::default()]);
    }
    rows.push(vec![Text::bold(phrases.say("score_total")).into(), Cell::default(), Cell::default()]);
    let unused = Cell { tint: Some(Color::BLACK), ..Cell::default() };
    rows.push(vec![Text::bold(phrases.say("score_margin")).into(), Cell::default(), unused]);
    let mut sheet = table(phrases, "score_title", &[("score_for", Align::Left)], rows);
    sheet.columns.extend(sides.map(|side| Column::new(phrases.side(side), Align::Centre)));
    (!rules.victory.awards.is_empty()).then_some(sheet)
}

/// The victory table with a note for each win, or the wins alone where no points are scored.
pub fn victory(phrases: Phrases<'_>) -> Option<Table> {
    let (scenario, victory) = (&phrases.game.scenario, &phrases.game.rules.victory);
    let mut chart = crate::check::victory_table(scenario)?;
    let (scorer, opponent) = (phrases.side(scenario.counted_for()), phrases.side(scenario.counted_for().enemy()));
    let margin =
        phrases.fill("margin_note", json!({ "judged": victory.judged, "scorer": scorer, "opponent": opponent }));
    let wins = [false, true].into_iter().flat_map(|at_end| victory.wins.iter().filter(move |win| win.at_end == at_end));
    let wins = wins.map(|win| {
        phrases.fill(
            "win_note",
            json!({ "side": phrases.side(win.side), "at_end": win.at_end, "needs": phrases.needs(win) }),
        )
    });
    chart.notes = (!victory.awards.is_empty()).then_some(margin).into_iter().chain(wins).map(Text::from).collect();
    Some(chart)
}
