//! Bots that see the obvious and obey their plans, and the plans that a search makes.

use super::*;
use crate::model::SideId;
use crate::play::conformance::varied;
use crate::play::{DynGame, MatchSpec, PlanSpace, Player, Skill, Switches};
use crate::systems::margin::bots::lockouts;
use crate::systems::shared::scheme::Scheme;

fn plan(goals: &str) -> String {
    format!("[[plan]]\nside = 'red'\nid = 'p'\ngoal = [{goals}]\n")
}

/// Red's lines in a game against a blue that does nothing. Red follows its last written plan, if it has one.
fn red_plays(grid: &str, units: &[&str], more: &str, skill: Skill) -> Vec<String> {
    let game = try_game(grid, units, more).unwrap_or_else(|errors| panic!("{errors}"));
    let plan = game.facts().plans[0].iter().rfind(|plan| plan.authored).cloned();
    let players = [Player { plan, ..Player::new(skill) }, Player::new(Skill::Passive)];
    game.record(&MatchSpec { seed: 1, index: 0, players }).into_iter().filter(|line| line != "done").collect()
}

fn planner(units: &[&str], more: &str) -> Vec<String> {
    red_plays(PLAIN, units, more, Skill::Planner)
}

#[test]
fn a_unit_told_to_hold_passes_up_an_objective_and_an_easy_kill() {
    let (units, bait) = (["r 0101 6 reduced=3", "b 0504 1 move=0"], objective("'0104'", "blue", ""));
    assert!(planner(&units, &bait).len() > 1);
    for (goal, skill) in [
        ("{ hold = ['0302'] }", Skill::Planner),
        ("{ via = ['0302'] }", Skill::Planner),
        ("{ hold = ['0302'] }", Skill::Search),
    ] {
        assert_eq!(red_plays(PLAIN, &units, &(plan(goal) + &bait), skill), ["move r to 0302"], "{goal}");
    }
}

#[test]
fn each_hex_to_hold_takes_the_nearest_unit_and_no_more() {
    let mut lines = planner(&["r 0101 4", "r2 0105 4", "r3 0701 4"], &plan("{ hold = ['0304', '0301'] }"));
    lines.sort();
    assert_eq!(lines, ["move r to 0301", "move r2 to 0304"]);
}

#[test]
fn a_unit_stays_or_keeps_the_peace_for_as_long_as_it_is_told() {
    let (units, bait) = (["r 0101 6", "b 0303 1 move=0"], objective("'0103'", "blue", ""));
    assert_eq!(planner(&units, &(plan("{ stay = true }") + &bait)), [""; 0]);
    assert_eq!(planner(&units, &(plan("{ objectives = ['keep'], attack = false }") + &bait)), ["move r to 0103"]);
    assert_eq!(planner(&units[..1], &(plan("{ stay = true, until_turn = 2 }") + &bait)), ["move r to 0103"]);
    assert_eq!(planner(&["r 0101 6 arrives=1"], &plan("{ stay = true }")), [""; 0]);
}

#[test]
fn scarce_activations_go_to_those_who_can_get_off_the_map() {
    // Of nine activations, the three near units need two each and the one beyond needs three. The rest are too far.
    let exit = "[[exit]]\nside = 'red'\nhexes = ['0101', '0102', '0103', '0104', '0105']\npoints_per_strength = 1\n";
    let units = [
        "r 0401 3 move=2",
        "r2 0403 3 move=2",
        "r3 0405 3 move=2",
        "r4 0602 4 move=2",
        "r5 0604 2 move=2",
        "r6 0705 9 move=2",
    ];
    let lines = planner(&units, &(plan("{ exit = true }") + exit));
    assert_eq!(lines.iter().filter(|line| line.starts_with("exit")).count(), 4, "{lines:?}");
    assert!(!lines.iter().any(|line| line.contains("r5") || line.contains("r6")), "{lines:?}");
}

#[test]
fn the_planner_goes_round_what_it_cannot_beat() {
    let ford = "[[map.edge]]\nkind = 'ford'\nbetween = ['0305', '0405']\n";
    let bridge = "[[map.edge]]\nkind = 'bridge'\nbetween = ['0301', '0401']\n";
    let more = [&down_column_three("river"), bridge, ford, &objective("'0601'", "blue", "")].concat();
    let lines = planner(&["r 0201 2 move=5", "b 0401 9 move=0"], &more);
    assert_eq!(lines.last().map(String::as_str), Some("move r to 0601"), "{lines:?}");
}

#[test]
fn the_planner_holds_a_bridge_that_carries_no_points() {
    let more = [down_column_three("river"), crossing("bridge"), objective("'0101', '0105'", "red", "")].concat();
    assert_eq!(planner(&["r 0102 4", "b 0702 1", "b2 0704 1"], &more)[0], "move r to 0303");
}

#[test]
fn the_planner_stays_in_a_fort_that_wins_and_fills_a_hex_that_would_lose() {
    let village = objective("'0403'", "blue", "").replace("keep", "village").replace("10", "6");
    let lines = red_plays(
        "c....../......./......./......./.......",
        &["r 0101 6", "b 0505 2 move=6"],
        &(objective("'0101'", "red", "") + &village),
        Skill::Planner,
    );
    assert_eq!(lines, [""; 0]);
    let keep = objective("'0101'", "red", "sudden_death = 'blue'");
    assert_eq!(planner(&["r 0302 6", "b 0705 2 move=9"], &(keep + &village)), ["move r to 0101"]);
}

#[test]
fn every_plan_of_a_search_reads_back_as_it_was_written() {
    for (name, game) in Sources::built_in_names()
        .into_iter()
        .filter_map(|name| Some((name.clone(), load(Sources::shipped(&name)?).ok()?)))
    {
        let plans: Vec<_> =
            (0..12).map(|seed| varied(&game, SideId(seed as u8 % 2), seed / 2).orders().unwrap().clone()).collect();
        let table = |(at, orders): (usize, _)| {
            format!("[[plan]]\nside = '{}'\nid = 'p{at}'\n{}", game.scenario.sides[at % 2].id, game.to_toml(orders))
        };
        let text = format!("extends = '{name}'\n{}", plans.iter().enumerate().map(table).collect::<String>());
        let saved =
            load(Sources::in_memory("saved", [("scenario.toml", &text)])).unwrap_or_else(|errors| panic!("{errors}"));
        for (at, orders) in plans.iter().enumerate() {
            let plan = saved.rules.plans[at % 2].iter().find(|plan| plan.id == format!("p{at}")).unwrap();
            assert_eq!(plan.orders.as_ref().unwrap().read::<Scheme>(), orders.read::<Scheme>(), "{text}");
        }
    }
}

#[test]
fn a_plan_is_told_in_a_players_words() {
    let goals = "{ exit = true, from_turn = 3 }, { hold = ['0303', '0101'], units = ['r', 'r2'], until_turn = 2 }";
    let exit = "[[exit]]\nside = 'red'\nhexes = ['0105']\npoints_per_strength = 1\n";
    let more = [
        plan(goals) + "stance = 'bold'\n",
        exit.to_owned(),
        down_column_three("river"),
        crossing("bridge"),
        objective("'0101'", "red", ""),
    ];
    let game = try_game(PLAIN, &["r 0102 4", "r2 0103 4"], &more.concat()).unwrap();
    assert_eq!(
        game.tell(SideId(0), game.rules.plans[0][0].orders.as_ref().unwrap()),
        "r and r2: hold the Bridge at 0303 and Keep (0101) through turn 2. The rest: leave the map from turn 3. \
         Take losses to gain ground."
    );
}

#[test]
fn a_goal_that_contradicts_itself_is_refused() {
    for goal in ["{ stay = true, via = ['0101'] }", "{ hold = ['0101'], objectives = ['keep'] }"] {
        let errors = try_game(PLAIN, &["r 0101 4"], &(plan(goal) + &objective("'0303'", "blue", ""))).err().unwrap();
        assert!(errors.to_string().contains("both keeps its units in place and sends them on"), "{errors}");
    }
}

#[test]
fn an_arrival_is_locked_out_only_by_an_enemy_who_is_there_in_time() {
    // Red moves first, so blue has one move before turn 2. From 0201 it covers 0101 and 0102, and stands on the third.
    let found = |blue: &str| {
        let game = try_game(PLAIN, &["r 0101 4 arrives=2", blue], "[rules]\nentry_spread = 1\n").unwrap();
        lockouts(&game, SideId(0)).len()
    };
    assert_eq!(["b 0601 2 move=4", "b 0601 2 move=3"].map(found), [1, 0]);
}

#[test]
fn switching_a_rule_off_takes_it_out_of_play() {
    let exit = "[[exit]]\nside = 'red'\nhexes = ['0101']\npoints_per_strength = 3\n";
    let defection = "[[defection]]\nid = 'g'\nname = 'G'\ngroup = 'g'\nto = 'red'\nfrom_turn = 1\nchance = 100\nstep = 0\nidle = true\nbrings = ['keep']\n";
    let more = [exit, defection, &objective("'0705'", "blue", "")].concat();
    let game = try_game(PLAIN, &["r 0102 4 move=1", "b 0705 9 group=g move=0"], &more).unwrap();
    let margin = |game: &dyn DynGame| game.play(&MatchSpec::between([Skill::Planner; 2], 1, 0)).outcome.margin;
    let without: Vec<(String, i32)> =
        game.switches().into_iter().map(|it| (it.id, margin((it.off)().as_ref()))).collect();
    assert_eq!((margin(&game), without), (22, vec![("exit.1".to_owned(), 10), ("defection.g".to_owned(), 2)]));
}

#[test]
fn search_keeps_a_narrow_win_that_the_planner_gambles_for_a_wide_one() {
    // Red is one point ahead. An attack at even odds may take 100 points from blue, or lose red its unit and the game.
    let prize = |id: &str, hex: &str, points: u32, holder: &str| {
        format!(
            "[[objective]]\nid = '{id}'\nname = '{id}'\nhexes = ['{hex}']\npoints = {points}\nholder = '{holder}'\n"
        )
    };
    let prizes = prize("keep", "0504", 100, "blue") + &prize("home", "0101", 101, "red");
    let game = try_game(PLAIN, &["r 0501 4 arrives=3", "b 0504 4 move=0"], &prizes).unwrap();
    let gambles = |skill: Skill| {
        let games = (0..8).map(|index| DynGame::play(&game, &MatchSpec::between([skill, Skill::Passive], 1, index)));
        games.filter(|summary| !summary.fights.is_empty()).count()
    };
    let [planner, search] = [Skill::Planner, Skill::Search].map(gambles);
    assert!(planner == 8 && search <= 3, "{planner} and {search}");
}

#[test]
fn a_found_plan_that_no_longer_fits_is_left_out_and_a_written_one_is_an_error() {
    let misfit = plan("{ stay = true, units = ['gone'] }");
    assert!(try_game(PLAIN, &["r 0101 4", "b 0504 4"], &misfit).is_err());
    let game = try_game(PLAIN, &["r 0101 4", "b 0504 4"], &(misfit + "found = true\n")).unwrap();
    assert!(game.facts().plans[0].iter().all(|plan| !plan.authored));
}
