//! The first lines of a report: whether the game is fair, whom it favours, how sure that is, and what to change.

use super::simulation::Simulation;
use super::stats::{Share, quantile};
use super::wording::{grouped, whole_percent};
use crate::base::signed;
use crate::model::Scenario;

/// A side that wins less of the decided games than this has too little chance.
pub const FAIR_SHARE: f64 = 0.3;
/// With less than this it has a poor chance.
const GOOD_SHARE: f64 = 0.35;
/// With this much it has as good a chance as the enemy.
pub const EVEN_SHARE: f64 = 0.45;

/// What would make a game that is mostly drawn a contest.
pub const AGAINST_DRAWS: &str =
    "give one side a reason to attack, such as losing a game that nobody wins, or narrow the draw";

/// Whether most of the reported games had no winner.
pub fn is_mostly_drawn(played: &Simulation) -> bool {
    played.tally.score.draw_rate().value > 0.5
}

/// A paragraph for each of those questions that the games can answer.
pub fn opening(scenario: &Scenario, played: &Simulation) -> Vec<String> {
    let score = played.tally.score;
    let (stronger, weaker) = if score.wins[0] >= score.wins[1] { (0, 1) } else { (1, 0) };
    let [ahead, behind] = [stronger, weaker].map(|side| scenario.sides[side].name.as_str());
    let [more, fewer] = [stronger, weaker].map(|side| whole_percent(score.win_rate(side).value));
    let drawn = Some(score.draw_rate().value).filter(|&share| share > 0.0);
    let drawn = drawn.map(|share| format!("; {} are drawn", whole_percent(share))).unwrap_or_default();
    let shares = format!("Simulated games go {more} to {ahead} and {fewer} to {behind}{drawn}.");
    let (title, chance) = (&scenario.title, Share::of(score.wins[weaker], score.decided()));
    if !played.lineup.is_best() {
        return vec![format!(
            "{title}, {}: {shares} This is an experiment, and no verdict on balance.",
            experiment(played)
        )];
    }
    let judgement = match chance.value {
        _ if is_mostly_drawn(played) => "is seldom won by either side, when both play their best".to_owned(),
        _ if chance.low < FAIR_SHARE && chance.high > 0.5 => {
            "may or may not be fair: too few games were decided to say".to_owned()
        }
        EVEN_SHARE.. => "is fair, and favours neither side".to_owned(),
        GOOD_SHARE.. => format!("is fair, though it leans to {ahead}"),
        FAIR_SHARE.. => format!("is barely fair: it favours {ahead}"),
        _ => format!("is not fair: it favours {ahead}"),
    };
    // A stronger side that may be stronger still is no reason to wait.
    let is_in_doubt = played.unsteady_gain(weaker).is_some()
        || played.unsteady_bots().is_some()
        || (played.is_unsteady() && chance.value >= FAIR_SHARE);
    let change = match chance.value {
        _ if is_mostly_drawn(played) => AGAINST_DRAWS.to_owned(),
        _ if is_in_doubt => "nothing yet; first see the warning on the unsteady verdict".to_owned(),
        GOOD_SHARE.. => "nothing, as far as balance goes".to_owned(),
        _ => remedy(scenario, played, weaker),
    };
    vec![
        format!("{title} {judgement}. {shares}"),
        format!("How sure: {}", sureness(scenario, played, stronger).join(" ")),
        format!("What to change: {change}."),
    ]
}

/// What would give the weaker side a better chance.
pub fn remedy(scenario: &Scenario, played: &Simulation, weaker: usize) -> String {
    let margins: Vec<(i32, f64)> = played.tally.results.iter().map(|(&(margin, _), &n)| (margin, n as f64)).collect();
    let by_margin = played.facts.grades.iter().enumerate().filter(|(_, grade)| grade.is_by_margin());
    let by_margin: u64 = by_margin.map(|(index, _)| played.tally.games_in(Some(index))).sum();
    let strengthen = format!("strengthen {}", scenario.sides[weaker].name);
    match (&scenario.victory, quantile(&margins, 0.5)) {
        (Some(victory), _) if victory.bands.len() == 1 => strengthen,
        (Some(_), _) if 2 * by_margin < played.tally.score.games => {
            format!("make sudden death harder, or {strengthen}")
        }
        (Some(victory), Some(middle)) if victory.line != Some(middle) => format!(
            "move the line towards {}, the middle result (`hexpress calibrate` proposes one), or {strengthen}",
            signed(middle)
        ),
        _ => strengthen,
    }
}

fn experiment(played: &Simulation) -> String {
    let player = |side: usize| match played.lineup.pairing {
        Some(pairing) => format!("\"{}\"", played.facts.plans[side][pairing[side]].name),
        None => format!("a {} bot", played.lineup.bots[side].name()),
    };
    format!("{} against {}", player(0), player(1))
}

fn sureness(scenario: &Scenario, played: &Simulation, side: usize) -> Vec<String> {
    let (score, name) = (played.tally.score, |side: usize| scenario.sides[side].name.as_str());
    let range = |share: Share| format!("{} to {}", whole_percent(share.low), whole_percent(share.high));
    let mut sentences =
        vec![format!("{} games put {} at {}.", grouped(score.games), name(side), range(score.win_rate(side)))];
    sentences.extend(
        played.is_cut.then(|| {
            "The game is so large that fewer games were played than usual, so every range is wide.".to_owned()
        }),
    );
    let Some(search) = &played.lineup.search else {
        sentences.push("No better plans were searched for, so a sharp player may overturn this.".to_owned());
        return sentences;
    };
    let gained = |side: usize| match (100.0 * search.gains[side].mean()).round() {
        ..=0.0 => format!("nothing for {}", name(side)),
        points => format!("{points} point{} for {}", if points == 1.0 { "" } else { "s" }, name(side)),
    };
    let games = grouped(search.games);
    sentences.push(format!("A search of {games} games for better plans last gained {} and {}.", gained(0), gained(1)));
    sentences.extend(played.confirmation.map(|stronger| {
        format!(
            "Between stronger bots {} won {} of {} games.",
            name(side),
            whole_percent(stronger.win_rate(side).value),
            stronger.games
        )
    }));
    sentences.push(
        match played.is_unsteady() {
            true => "The verdict is unsteady.",
            false if search.gains.iter().any(|gain| gain.share_interval().1 > 0.25) => {
                "That is too few to show that the verdict is steady."
            }
            false => "The verdict is steady.",
        }
        .to_owned(),
    );
    sentences
}
