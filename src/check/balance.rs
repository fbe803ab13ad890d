//! What simulated play says is wrong with a game, and what to change.

use super::Finding;
use super::simulation::{Evidence, Simulation};
use super::stats::{Share, quantile};
use super::wording::{grade_label, grouped, percent};
use crate::base::{limits, signed};
use crate::model::Scenario;
use crate::play::Grade;

/// A side that wins less of the decided games than this has too little chance.
const FAIR_SHARE: f64 = 0.3;

/// Every finding that comes from play.
pub fn findings(scenario: &Scenario, played: &Simulation) -> Vec<Finding> {
    let mut findings = Vec::new();
    if played.lineup.is_best() {
        for side in 0..2 {
            let found = [one_sided, passive_win, dominant_plan].map(|check| check(scenario, played, side));
            findings.extend(found.into_iter().flatten());
        }
    }
    let grades = played.facts.grades.iter().zip(&played.evidence);
    let unseen = grades.filter(|(_, evidence)| **evidence == Evidence::NotSeen);
    findings.extend(unseen.map(|(grade, _)| grade_unseen(scenario, played, grade)));
    if played.seen.unfinished > 0 {
        let (games, limit) = (played.seen.unfinished, grouped(limits::GAME_ACTIONS.into()));
        let message = format!("{games} games were cut off after {limit} actions and count as draws; shorten the game");
        findings.push(Finding::warning("game-unfinished", message));
    }
    findings
}

fn one_sided(scenario: &Scenario, played: &Simulation, side: usize) -> Option<Finding> {
    let score = &played.tally.score;
    let share = Share::of(score.wins[side], score.decided());
    if score.decided() == 0 || share.value >= FAIR_SHARE {
        return None;
    }
    let margins: Vec<(i32, f64)> = played.tally.results.iter().map(|(&(margin, _), &n)| (margin, n as f64)).collect();
    let mend = match (&scenario.victory, quantile(&margins, 0.5)) {
        (Some(victory), Some(middle)) if victory.line != Some(middle) => {
            format!(
                "move the line towards {}, the middle result (`hexpress calibrate` proposes one), or ",
                signed(middle)
            )
        }
        _ => String::new(),
    };
    let message = format!(
        "`{}` wins {} of {} decided games ({} to {}); {mend}strengthen that side",
        scenario.sides[side].id,
        percent(share.value),
        grouped(score.decided()),
        percent(share.low),
        percent(share.high),
    );
    Some(Finding::warning("one-sided", message))
}

fn passive_win(scenario: &Scenario, played: &Simulation, side: usize) -> Option<Finding> {
    let idling = played.idling?[side];
    let share = idling.score.win_rate(side).value;
    let message = format!(
        "`{}` wins {} of {} games by doing nothing, even against the best reply, `{}`; move the line so that it \
         must act, or put its objectives within the enemy's reach",
        scenario.sides[side].id,
        percent(share),
        idling.score.games,
        played.facts.plans[1 - side][idling.reply].id,
    );
    (share > 0.5).then(|| Finding::warning("passive-win", message))
}

fn dominant_plan(scenario: &Scenario, played: &Simulation, side: usize) -> Option<Finding> {
    let standing = played.lineup.matrix.as_ref()?.dominant(side)?;
    let message = format!(
        "the plan `{}` of `{}` beats every reply and outdoes that side's other plans, winning {} ({} to {}) in trials \
         against the enemy's best reply, `{}`; lower what it earns, or give `{}` the means to answer it",
        played.facts.plans[side][standing.plan].id,
        scenario.sides[side].id,
        percent(standing.worst.value),
        percent(standing.worst.low),
        percent(standing.worst.high),
        played.facts.plans[1 - side][standing.best_reply].id,
        scenario.sides[1 - side].id,
    );
    Some(Finding::warning("dominant-plan", message))
}

fn grade_unseen(scenario: &Scenario, played: &Simulation, grade: &Grade) -> Finding {
    let (lowest, highest) = played.seen.extremes.unwrap_or_default();
    let line = scenario.victory.as_ref().and_then(|victory| victory.line);
    let bring_in = |reached: i32, key: &str| match line {
        Some(line) if (reached > line) == (key == "from") && reached != line && grade.winner.is_some() => {
            format!("set `victory.grades.{}` to {} or less", grade.name.as_str(), reached.abs_diff(line))
        }
        Some(_) => "move `victory.line` that way".to_owned(),
        None => format!("bring its `{key}` to {reached} or nearer"),
    };
    let mend = match (grade.from, grade.to) {
        _ if !played.lineup.is_best() => "leave out `--bots` to hunt for it".to_owned(),
        _ if scenario.victory.is_none() => "make it easier to reach".to_owned(),
        (Some(from), _) if from > highest => {
            format!("the highest margin was {}, so {}", signed(highest), bring_in(highest, "from"))
        }
        (_, Some(to)) if to < lowest => {
            format!("the lowest margin was {}, so {}", signed(lowest), bring_in(lowest, "to"))
        }
        (None, None) => "make it easier to reach, or write a `[[plan]]` that goes for it".to_owned(),
        _ => "games end on both sides of it, so widen it or play more".to_owned(),
    };
    let (label, games) = (grade_label(scenario, grade), grouped(played.seen.games));
    Finding::warning("grade-unseen", format!("`{label}` is within the bounds, but not seen in {games} games; {mend}"))
}
