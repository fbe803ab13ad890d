//! Simulation of a toy game, against answers worked on paper.

use super::evidence::{Evidence, Simulation};
use super::paired::paired;
use crate::check::{Bounds, CheckOptions, Effort};
use crate::model::SideId;
use crate::play::toy::Toy;
use crate::play::{DynGame, Grade, Skill};

fn run(toy: &Toy, games: u32) -> Simulation {
    run_with(toy, games, Effort::Standard)
}

fn run_with(toy: &Toy, games: u32, effort: Effort) -> Simulation {
    Simulation::run(toy, None, &CheckOptions { games, effort, ..CheckOptions::default() }, &|| true)
}

#[test]
fn stone_paper_scissors_is_played_in_thirds_and_is_even() {
    let played = run_with(&Toy::new(&[&[0, -2, 2], &[2, 0, -2], &[-2, 2, 0]]), 2000, Effort::Quick);
    let matrix = played.choices().unwrap();
    for (side, plan) in [0, 1].into_iter().flat_map(|side| (0..3).map(move |plan| (side, plan))) {
        // Doing nothing shows the first hand too.
        let weight = matrix.weight(side, plan) + if plan == 0 { matrix.weight(side, 3) } else { 0.0 };
        assert!((weight - 1.0 / 3.0).abs() < 0.05, "{matrix:?}");
        assert_eq!(matrix.standing(side, plan).best_reply, (plan + 1) % 3);
    }
    // A third are won outright. In another third three dice decide, and 10 of their 27 throws win.
    let rate = played.tally.score.win_rate(0);
    assert!((rate.value - (1.0 + 10.0 / 27.0) / 3.0).abs() < 0.04, "{rate:?}");
    assert!(matrix.dominant(0).is_none() && matrix.dominant(1).is_none());
    assert_eq!(played.tally.actions, 2000 * 6);
    assert_eq!(played.tally.measure(0), 3.0);
}

#[test]
fn a_plan_that_beats_every_reply_is_found_and_answers_its_decision() {
    let played = run(&Toy::new(&[&[0, 0], &[-2, -2], &[2, 2]]), 200);
    let matrix = played.choices().unwrap();
    assert_eq!(matrix.dominant(0).map(|standing| standing.plan), Some(2));
    assert_eq!(matrix.weight(0, 2), 1.0);
    let decision = &played.decisions()[0];
    assert!(decision.is_clear() && decision.answers[0].plan == 2 && decision.answers[1].win_rate.value == 0.0);
}

#[test]
fn doing_nothing_is_met_with_the_best_reply() {
    let played = run(&Toy::new(&[&[2, -2], &[2, 2]]), 200);
    let [first, second] = [0, 1].map(|side| played.idling(side).unwrap());
    assert_eq!((first.best_reply, first.worst.value, second.worst.value), (1, 0.0, 0.0));
}

#[test]
fn simulated_defections_match_the_exact_chances() {
    let tally = run_with(&Toy::new(&[&[0]]), 5000, Effort::Quick).tally;
    assert_eq!(tally.gone_by(0, 1), Some(0.0));
    assert!((tally.gone_by(0, 2).unwrap() - 0.3).abs() < 0.02 && (tally.gone_by(0, 3).unwrap() - 0.51).abs() < 0.02);
    assert_eq!(tally.gone_by(0, 4), None);
}

#[test]
fn only_arithmetic_calls_a_grade_impossible() {
    let mut toy = Toy::new(&[&[0, 9]]);
    let grade = |from, to| Grade { winner: Some(SideId(0)), name: "big".into(), from: Some(from), to: Some(to) };
    // Only a mix of the second side's hands, which no plan gives, ends between 6 and 12.
    toy.grades = vec![grade(-3, 3), grade(6, 12), grade(4, 5), grade(31, 40)];
    let bounds = Bounds { opening: 0, min: -3, max: 30 };
    let played = Simulation::run(&toy, Some(bounds), &CheckOptions { games: 200, ..CheckOptions::default() }, &|| true);
    let Evidence::Witnessed(hunted) = &played.evidence[1] else { panic!("{:?}", played.evidence) };
    assert_eq!(hunted.players.each_ref().map(|player| player.skill), [Skill::Planner, Skill::Random]);
    assert_eq!(toy.replay(&toy.record(hunted)).unwrap().outcome.grade, Some(1));
    assert!(matches!(played.evidence[2..], [Evidence::NotSeen, Evidence::Impossible]));
}

#[test]
fn twins_differ_only_by_the_change() {
    let (baseline, variant) = (Toy::new(&[&[0]]), Toy::new(&[&[1]]));
    let options = CheckOptions { games: 100, ..CheckOptions::default() };
    let pairs = paired(&baseline, &variant, &run(&variant, 100), &options);
    let margins = pairs.gains[2].own_plans;
    assert_eq!((margins.mean(), margins.half_width(), pairs.gains[2].is_real()), (3.0, Some(0.0), true));
    assert_eq!(pairs.baseline.wins, run(&baseline, 100).tally.score.wins);
}

#[test]
fn a_difference_that_comes_only_from_the_choice_of_plans_is_not_real() {
    let toy = Toy::new(&[&[0], &[2]]);
    let mut unlucky = run(&toy, 100);
    unlucky.lineup.matrix = None;
    let gain = paired(&toy, &toy, &unlucky, &CheckOptions { games: 100, ..CheckOptions::default() }).gains[2];
    assert_eq!((gain.own_plans.mean(), gain.is_real()), (-6.0, false));
}

#[test]
fn any_number_of_threads_gives_the_same_evidence() {
    let toy = Toy::new(&[&[0, -1, 1], &[1, 0, -2]]);
    let on = |threads| crate::base::parallel::Pool::new(Some(threads)).unwrap().run(|| run(&toy, 300));
    assert_eq!(format!("{:?}", on(1)), format!("{:?}", on(5)));
}

/// The first side's second hand beats the second side's first, and loses to its second. No plan shows either.
fn hidden_hands() -> Toy {
    Toy { unplanned: [1, 1], ..Toy::new(&[&[-2, 2], &[2, -2]]) }
}

#[test]
fn the_search_finds_each_sides_unplanned_reply_and_the_even_mix_of_them() {
    assert_eq!(run_with(&hidden_hands(), 200, Effort::Quick).tally.score.wins, [0, 200]);
    let played = run(&hidden_hands(), 400);
    let (search, matrix) = (played.lineup.search.as_ref().unwrap(), played.choices().unwrap());
    for side in 0..2 {
        let found = played.facts.plans[side].last().unwrap();
        assert!(found.found && !found.authored && found.name == "Show hand 1", "{found:?}");
        assert!((matrix.weight(side, 2) - 0.5).abs() < 0.01 && search.gains[side].mean().abs() < 0.08, "{search:?}");
    }
    assert!((played.tally.score.win_rate(0).value - 0.5).abs() < 0.07 && !played.is_unsteady());
    assert_eq!(search.examples.iter().map(|(_, plan, _)| plan.id.as_str()).collect::<Vec<_>>(), ["found", "found-2"]);
}

#[test]
fn a_search_that_ends_while_replies_still_gain_is_unsteady() {
    let played = run(&hidden_hands(), 4);
    assert!(played.unsteady_gain(0) == Some(1.0) && played.is_unsteady(), "{:?}", played.lineup.search);
}

#[test]
fn stronger_bots_that_move_the_verdict_make_it_unsteady() {
    // Plans settle on the first hands, and `search` plays the second, which loses to everything.
    let toy = Toy { unplanned: [1, 0], ..Toy::new(&[&[2], &[-2]]) };
    assert!(!run(&toy, 64).is_unsteady());
    let played = run_with(&toy, 64, Effort::Deep);
    assert_eq!(played.unsteady_bots().map(|(side, share)| (side, share.value)), Some((0, 0.0)));
}

#[test]
fn a_rule_matters_by_exactly_what_it_changes() {
    let effects = run(&Toy::new(&[&[2]]), 400).effects;
    let [table, group] = [0, 1].map(|at| &effects[at]);
    // Without the table, 10 throws in 27 win where all did, and the margin falls by 2 on each of three turns.
    let change = table.changes.wins[0];
    assert!(table.id == "table" && (change.mean() + 17.0 / 27.0).abs() < 0.08 && table.changes.margin.mean() == -6.0);
    assert!(!table.is_idle() && group.is_idle());
    assert!(!run(&Toy::new(&[&[2]]), 10).effects[1].is_idle(), "so few games cannot show that a rule is idle");
}

#[test]
fn one_pairing_has_one_figure() {
    let played = run(&Toy::new(&[&[0], &[1]]), 300);
    let (matrix, reported) = (played.choices().unwrap(), played.tally.score.win_rate(0).value);
    assert!(0.5 < reported && reported < 1.0 && (matrix.standing(0, 1).win_rate.value - reported).abs() < 1e-12);
    assert_eq!(matrix.cell(0, 1, matrix.mix(1)[0].plan).win_rate(0).value, reported);
}

#[test]
fn a_plan_that_wins_no_game_is_named() {
    let played = run_with(&Toy::new(&[&[0, 0], &[-2, -2]]), 1000, Effort::Quick);
    assert_eq!([0, 1].map(|side| played.hopeless_plans(side)), [vec![1], vec![]]);
}
