//! What simulated play says is wrong with a game, and what to change.

use super::fairness::{AGAINST_DRAWS, FAIR_SHARE, is_mostly_drawn, remedy};
use super::simulation::{Evidence, Simulation};
use super::stats::Share;
use super::wording::{grade_label, grouped, listed, percent, whole_percent};
use super::{Effort, Finding};
use crate::base::{limits, signed};
use crate::model::Scenario;
use crate::play::Grade;

/// Every finding that comes from play.
pub fn findings(scenario: &Scenario, played: &Simulation) -> Vec<Finding> {
    let mut findings = Vec::new();
    if played.lineup.is_best() {
        for side in 0..2 {
            let found = [one_sided, passive_win, dominant_plan].map(|check| check(scenario, played, side));
            findings.extend(found.into_iter().flatten());
        }
        findings.extend(is_mostly_drawn(played).then(|| {
            let drawn = percent(played.tally.score.draw_rate().value);
            Finding::warning("mostly-drawn", format!("{drawn} of games are drawn; {AGAINST_DRAWS}"))
        }));
        findings.extend(unsteady(scenario, played));
        findings.extend(idle_rules(scenario, played));
    }
    let grades = played.facts.grades.iter().zip(&played.evidence);
    let unseen = grades.filter(|(_, evidence)| matches!(evidence, Evidence::NotSeen));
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
    let message = format!(
        "`{}` wins {} of {} decided games ({} to {}); {}",
        scenario.sides[side].id,
        percent(share.value),
        grouped(score.decided()),
        percent(share.low),
        percent(share.high),
        remedy(scenario, played, side),
    );
    Some(Finding::warning("one-sided", message))
}

fn passive_win(scenario: &Scenario, played: &Simulation, side: usize) -> Option<Finding> {
    let idling = played.idling(side)?;
    let message = format!(
        "`{}` wins {} of games by doing nothing, even against the best reply, `{}`; move the line so that it \
         must act, or put its objectives within the enemy's reach",
        scenario.sides[side].id,
        percent(idling.worst.value),
        played.facts.plans[1 - side][idling.best_reply].id,
    );
    (idling.worst.value > 0.5).then(|| Finding::warning("passive-win", message))
}

fn unsteady(scenario: &Scenario, played: &Simulation) -> Vec<Finding> {
    let further = if played.effort == Effort::Deep { "" } else { ", or try `--effort deep`" };
    let gains = (0..2).filter_map(|side| {
        let (id, points) = (&scenario.sides[side].id, 100.0 * played.unsteady_gain(side)?);
        Some(format!(
            "the last new plan for `{id}` still gained {points:.0} points, so a sharp player may gain more; save the \
             plans with `--write-plans` and check again{further}"
        ))
    });
    let bots = played.unsteady_bots().map(|(side, share)| {
        format!(
            "between the stronger `search` bots `{}` wins {} ({} to {}), not {}, so the balance depends on skill; \
             try the game between people before you settle the line",
            scenario.sides[side].id,
            whole_percent(share.value),
            whole_percent(share.low),
            whole_percent(share.high),
            whole_percent(played.tally.score.win_rate(side).value),
        )
    });
    gains.chain(bots).map(|message| Finding::warning("verdict-unsteady", message)).collect()
}

fn idle_rules(scenario: &Scenario, played: &Simulation) -> Vec<Finding> {
    /// With fewer games than this, a change of hands may only have been missed.
    const ENOUGH: u64 = 100;
    let rules = played.effects.iter().filter(|effect| effect.is_idle()).map(|effect| {
        format!(
            "switching off \"{}\" changes nothing that can be measured; give it more weight, or leave it out",
            effect.name
        )
    });
    let games = played.tally.score.games;
    let still = scenario
        .objectives
        .iter()
        .enumerate()
        .filter(|&(at, _)| games >= ENOUGH && played.tally.contest(at).games == 0);
    let still: Vec<&str> = still.map(|(_, objective)| objective.name.as_str()).collect();
    let objectives = (!still.is_empty()).then(|| {
        let (names, games, them) =
            (listed(&still, usize::MAX), grouped(games), if still.len() == 1 { "it" } else { "them" });
        format!("{names} never changed hands in {games} games; bring {them} within reach, or make {them} worth more")
    });
    rules.chain(objectives).map(|message| Finding::note("rule-idle", message)).collect()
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
