//! The markers, tracks and boxes that the rules need.

use serde_json::json;

use super::phrases::Phrases;
use crate::base::signed;
use crate::model::SideId;
use crate::parts::{Counter, CounterFace, Track, TrackBox};
use crate::play::{Game, SIDES};
use crate::systems::classic::rules::{Count, CountKind, Judged, PhaseKind, Requirement};
use crate::systems::shared::{Components, marker};

/// A number that the players keep on the record track.
pub struct Tracked {
    /// The key of its name among the words.
    pub word: &'static str,
    pub side: SideId,
    /// About the most that it can be.
    most: i64,
}

/// Whatever adds up as the game goes on.
pub fn tracked(phrases: Phrases<'_>) -> Vec<Tracked> {
    let (game, rules, mut all) = (phrases.game, &phrases.game.rules, Vec::<Tracked>::new());
    let turns = i64::from(game.scenario.schedule.turns);
    let needs =
        rules.victory.wins.iter().flat_map(|win| &win.needs).chain(rules.conditions.iter().flat_map(|it| &it.once));
    let mut seen: Vec<(Count, usize)> = Vec::new();
    for need in needs {
        let Requirement::Between(at, least, most) = *need else { continue };
        let (count, most) = (&rules.counts[at], i64::from(if most < i32::MAX { most + 1 } else { least }));
        let word = if count.kind == CountKind::Exited { "exited" } else { "losses" };
        let same = as_kept(count);
        match seen.iter().find(|(known, _)| *known == same) {
            Some(&(_, place)) => all[place].most = most.max(all[place].most),
            None if count.is_running() => {
                seen.push((same, all.len()));
                all.push(Tracked { word, side: count.troops_of(), most });
            }
            None => {}
        }
    }
    for side in SIDES {
        let ours =
            rules.victory.awards.iter().filter(|it| {
                rules.counts[it.count].side == side && (it.each_turn || rules.counts[it.count].is_running())
            });
        // Points that follow from a number which is kept already need no marker of their own.
        let is_plain = ours.clone().all(|it| seen.iter().any(|(known, _)| *known == as_kept(&rules.counts[it.count])));
        let most = ours.filter(|_| !is_plain).map(|it| {
            i64::from(it.points.abs()) * i64::from(game.most_at_once(it.count)) * if it.each_turn { turns } else { 1 }
        });
        all.extend(most.reduce(i64::saturating_add).map(|most| Tracked { word: "points", side, most }));
        let replacements = &rules.replacements[side.index()];
        all.extend(replacements.saved.then(|| Tracked {
            word: "saved",
            side,
            most: i64::from(replacements.steps) * turns,
        }));
    }
    all
}

/// The value of each marker that keeps the margin. There are none where it is a ratio, or the points have markers.
pub fn margin_places(phrases: Phrases<'_>) -> Vec<u32> {
    let (game, victory) = (phrases.game, &phrases.game.rules.victory);
    let has_point_markers = tracked(phrases).iter().any(|it| it.word == "points");
    if victory.awards.is_empty() || victory.judged == Judged::Ratio || has_point_markers {
        return Vec::new();
    }
    // The most that the awards can add to the first side's lead, and to the second's.
    let mut leads = [0_i64; 2];
    for award in &victory.awards {
        let side = game.rules.counts[award.count].side;
        let lead = &mut leads[if award.points > 0 { side } else { side.enemy() }.index()];
        *lead = lead.saturating_add(i64::from(award.points).abs() * i64::from(game.most_at_once(award.count)));
    }
    places(leads[0].max(leads[1])).collect()
}

/// 1, 10, 100 and so on, for each digit of `most`.
fn places(most: i64) -> impl Iterator<Item = u32> {
    (0..=most.clamp(1, 9_999).ilog10()).map(|digit| 10_u32.pow(digit))
}

/// One side's kills are kept as the other's losses.
fn as_kept(count: &Count) -> Count {
    let kind = if count.kind == CountKind::Kills { CountKind::Losses } else { count.kind };
    Count { side: count.troops_of(), kind, ..count.clone() }
}

/// The markers besides those for the turn, objectives and waiting.
pub fn markers(phrases: Phrases<'_>) -> Vec<Counter> {
    /// As many as one front is likely to need.
    const UNSUPPLIED: usize = 12;
    let (scenario, rules, mut markers) = (&phrases.game.scenario, &phrases.game.rules, Vec::new());
    let color = |side: Option<SideId>| side.map(|side| scenario.side(side).color);
    let twice = |face: CounterFace| [face.clone(), face];
    for (at, tracked) in tracked(phrases).into_iter().enumerate() {
        let face = CounterFace::marker(
            scenario,
            &phrases.say(&format!("marker.{}", tracked.word)),
            "",
            color(Some(tracked.side)),
        );
        for place in places(tracked.most) {
            markers.push(marker(
                &format!("{}-{}-{place}", tracked.word, at + 1),
                1,
                twice(face.clone().with("value", format!("×{place}"))),
            ));
        }
    }
    for condition in rules.conditions.iter().filter(|it| !it.once.is_empty() || !it.rolls.is_empty()) {
        let face = CounterFace::marker(scenario, &condition.name, "condition", color(condition.side));
        markers.push(marker(&format!("condition-{}", crate::base::slug(&condition.id, "x")), 1, twice(face)));
    }
    let exposed = rules.armies.units.iter().filter(|unit| rules.needs_phase(unit.side, PhaseKind::Supply)).count();
    let face = CounterFace::marker(scenario, &phrases.say("unsupplied"), "pinned", None);
    markers.extend((exposed > 0).then(|| marker("unsupplied", exposed.min(UNSUPPLIED), twice(face))));
    markers
}

/// The turn track, with each turn's conditions.
pub fn turn_track(phrases: Phrases<'_>, components: Components<'_>) -> Option<Track> {
    let (mut track, game) = (components.turn_track()?, phrases.game);
    for (turn, turn_box) in (game.scenario.schedule.first_turn()..).zip(&mut track.boxes) {
        for condition in &game.rules.conditions {
            let faces = condition.rolls.get(&turn).filter(|_| !condition.turns.contains(&turn));
            if faces.is_some() || condition.turns.contains(&turn) {
                let facts = json!({ "name": condition.name, "faces": faces.map(|faces| phrases.any_of(faces.iter().copied())) });
                turn_box.conditions.push((
                    condition.side.map(|side| game.scenario.side(side).color),
                    phrases.fill("turn_condition", facts),
                ));
            }
        }
    }
    Some(track)
}

/// What the track of digits is called, after what it keeps.
pub fn track_title(phrases: Phrases<'_>) -> String {
    phrases.say(if tracked(phrases).is_empty() { "margin_track" } else { "record_track" })
}

/// The digits 0 to 9, on which a marker stands for each digit of each number that is kept.
pub fn record_track(phrases: Phrases<'_>) -> Option<Track> {
    let (game, rules) = (phrases.game, &phrases.game.rules);
    let is_kept = |need: &Requirement| matches!(*need, Requirement::Between(at, ..) if rules.counts[at].is_running());
    let watched = rules.conditions.iter().filter(|it| it.once.iter().any(is_kept)).map(|it| {
        phrases
            .fill("record_watch", json!({ "name": it.label(&game.scenario), "once": phrases.requirements(&it.once) }))
    });
    let (has_margin, has_others) = (!margin_places(phrases).is_empty(), !tracked(phrases).is_empty());
    let opening = (has_margin && !game.scenario.is_shared()).then(|| signed(game.margin(&game.start())));
    let margin = has_margin.then(|| phrases.fill("margin_track_note", json!({ "opening": opening })));
    let note: Vec<String> = [phrases.say("record_note")].into_iter().chain(margin).chain(watched).collect();
    (has_margin || has_others).then(|| Track {
        title: track_title(phrases),
        boxes: (0..10).map(|digit| TrackBox { label: digit.to_string(), ..TrackBox::default() }).collect(),
        per_row: Some(10),
        note: Some(note.join(" ")),
    })
}

/// The map's key: a word beside each site that has a rule.
pub fn key_notes(phrases: Phrases<'_>) -> Vec<(String, String)> {
    let (game, note) = (phrases.game, phrases.say("site_rule"));
    let kinds = game.scenario.board.iter().flat_map(|board| &board.site_kinds).zip(&game.rules.ground.sites);
    kinds.filter(|(_, rule)| rule.has_effect()).map(|(kind, _)| (kind.id.clone(), note.clone())).collect()
}
