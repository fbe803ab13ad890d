//! Simulation of a toy game, against answers worked on paper.

use super::*;
use crate::model::SideId;
use crate::play::Grade;
use crate::play::toy::Toy;

fn run(toy: &Toy, games: u32) -> Simulation {
    Simulation::run(toy, None, &CheckOptions { games, ..CheckOptions::default() })
}

#[test]
fn stone_paper_scissors_is_played_in_thirds_and_is_even() {
    let played = run(&Toy::new(&[&[0, -2, 2], &[2, 0, -2], &[-2, 2, 0]]), 2000);
    let matrix = played.choices().unwrap();
    for (side, plan) in [0, 1].into_iter().flat_map(|side| (0..3).map(move |plan| (side, plan))) {
        assert!((matrix.weight(side, plan) - 1.0 / 3.0).abs() < 0.05, "{matrix:?}");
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
    let [first, second] = played.idling.unwrap();
    assert_eq!((first.reply, first.score.wins[0]), (1, 0));
    assert_eq!(second.score.wins[1], 0);
}

#[test]
fn simulated_defections_match_the_exact_chances() {
    let tally = run(&Toy::new(&[&[0]]), 5000).tally;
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
    let played = Simulation::run(&toy, Some(bounds), &CheckOptions { games: 200, ..CheckOptions::default() });
    let Evidence::Witnessed(hunted) = played.evidence[1] else { panic!("{:?}", played.evidence) };
    assert_eq!(hunted.players.map(|player| player.skill), [Skill::Planner, Skill::Random]);
    assert_eq!(toy.replay(&toy.record(&hunted)).unwrap().outcome.grade, Some(1));
    assert_eq!(played.evidence[2..], [Evidence::NotSeen, Evidence::Impossible]);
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
