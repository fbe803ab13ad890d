use super::*;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::conformance::{can_be_clicked, conforms};
use crate::play::{Bots, DynGame, MatchSpec, Player, Playout, Skill};
use crate::systems::margin::engine::{MarginAction, Reach};

/// A battle that is the same from either side, with no plans.
fn mirror() -> MarginBots {
    let grid = "..w......./.....m..../...w....../......w.../....m...../.......w..";
    let place = |side: char, col: u32, row: u32| {
        if side == 'r' { format!("{col:02}{row:02}") } else { format!("{:02}{:02}", 11 - col, 7 - row) }
    };
    let (mut units, mut more) = (Vec::new(), String::new());
    for (side, holder) in [('r', "red"), ('b', "blue")] {
        let force = [(3, 2, "4 reduced=2"), (3, 4, "4 reduced=2"), (2, 6, "3 move=6"), (2, 3, "3 range=2")];
        units.extend(force.map(|(col, row, rest)| format!("{side}{row} {} {rest}", place(side, col, row))));
        for (col, row) in [(2, 1), (3, 5)] {
            more += &objective(&format!("'{}'", place(side, col, row)), holder, "")
                .replace("keep", &format!("{side}{row}"));
        }
    }
    try_game(grid, &units.iter().map(String::as_str).collect::<Vec<_>>(), &more).unwrap()
}

/// How many of `games` games `skill` wins against `other`, as red and as blue.
fn wins(game: &MarginBots, skill: Skill, other: Skill, games: u64) -> [u64; 2] {
    let grades = game.grades();
    [(0, [skill, other]), (1, [other, skill])].map(|(side, skills)| {
        let winner = |index| grades[game.play(&MatchSpec::between(skills, 1, index)).outcome.grade.unwrap()].winner;
        (0..games).filter(|&index| winner(index) == Some(SideId(side))).count() as u64
    })
}

#[test]
fn every_built_in_game_conforms() {
    built_in().for_each(|game| conforms(&game, 1));
}

#[test]
fn every_plan_and_the_search_play_legally() {
    for game in built_in() {
        let plans = game.facts().plans;
        for index in 0..plans[0].len().max(plans[1].len()) {
            let players = plans.each_ref().map(|plans| Player::following(&plans[index % plans.len()]));
            game.play_strictly(&MatchSpec { seed: 3, index: index as u64, players }).unwrap();
        }
    }
    let small = try_game(PLAIN, &["r 0101 4", "r2 0103 4", "b 0505 3"], &objective("'0404'", "blue", "")).unwrap();
    small.play_strictly(&MatchSpec::between([Skill::Search, Skill::Planner], 1, 0)).unwrap();
}

#[test]
fn games_drawn_at_random_conform() {
    for seed in 0..25 {
        let mut rng = Rng::new(seed, &[]);
        let mut pick = |options: &[&'static str]| options[rng.below(options.len() as u32) as usize];
        // The first and last rows are kept dry for the units.
        let middle: String = (0..21)
            .map(|at| [pick(&[".", ".", "w", "p", "m", "c", "~"]), ["", "/"][usize::from(at % 7 == 6)]].concat())
            .collect();
        let middle: String =
            middle.char_indices().map(|(at, it)| if it == '~' && matches!(at % 8, 2 | 3) { '.' } else { it }).collect();
        let traits =
            ["move=0 range=3", "move=1", "move=9", "reduced=1", "range=2 reduced=1", "arrives=2", "arrives=2 move=0"];
        let unit = |at: u32| {
            format!(
                "{}{at} {:02}{} {} {}",
                ["r", "b"][at as usize % 2],
                at / 2 + 1,
                ["01", "05"][at as usize % 2],
                pick(&["2", "3", "7", "200"]),
                pick(&traits)
            )
        };
        let mut units: Vec<String> = (0..12).map(unit).collect();
        units.extend(["r-turncoat 0701 3 group=g".to_owned(), "b-sleeper 0705 0 group=h".to_owned()]);
        let more = [
            path(pick(&["road", "embankment"])),
            down_column_three(pick(&["river", "canal", "stream"])),
            crossing(pick(&["bridge", "ford"])),
            objective(
                "'0303', '0402'",
                "blue",
                pick(&["", "burns = true", "sudden_death = 'red'", "costs_activations = 9"]),
            ),
            format!(
                "[[exit]]\nside = '{}'\nhexes = ['0101']\npoints_per_strength = 2\nblockable = true\n",
                pick(&["red", "blue"])
            ),
            format!(
                "[[defection]]\nid = 'g'\nname = 'G'\ngroup = 'g'\nto = 'blue'\nfrom_turn = 1\nchance = 50\nstep = 0\nidle = {}\n",
                pick(&["true", "false"])
            ),
            "[[waiting]]\nid = 'h'\nname = 'H'\ngroup = 'h'\nfrom_turn = 1\nchance = 30\nstep = 30\n".to_owned(),
        ];
        let units: Vec<&str> = units.iter().map(String::as_str).collect();
        let game = try_game(&format!("......./{middle}......."), &units, &more.concat());
        let game = game.unwrap_or_else(|errors| panic!("{errors}"));
        conforms(&game, 3);
        can_be_clicked(&game, &game.scenario, seed);
    }
}

#[test]
fn a_remembered_move_is_the_one_that_a_search_finds() {
    let (mut remembered, mut searched) = (0, 0);
    for game in built_in() {
        let mut reach = Reach::default();
        let mut playout = Playout::new(&game, &MatchSpec::between([Skill::Planner; 2], 5, 0));
        while let Some(action) = playout.choose() {
            playout.apply(action);
            let state = &playout.state;
            for (unit, _) in state.roll_call().filter(|_| action == MarginAction::Done) {
                let Some(cells) = game.tables().reaches.unhindered(&game, state, unit) else {
                    searched += 1;
                    continue;
                };
                game.find_reach(state, unit, &mut reach);
                assert_eq!(cells, reach.cells(), "`{}` on turn {}", game.id(unit), state.turn);
                remembered += 1;
            }
        }
    }
    assert!(remembered > 100 && searched > 100, "{remembered} and {searched}");
}

#[test]
fn an_army_of_several_squads_plays_legally() {
    let unit = |at: usize| format!("{}{at} {:02}{:02} 3", if at < 150 { 'r' } else { 'b' }, at % 30 + 1, at / 30 + 1);
    let units: Vec<String> = (0..300).map(unit).collect();
    let grid = vec![".".repeat(30); 10].join("/");
    let mut game = try_game(&grid, &units.iter().map(String::as_str).collect::<Vec<_>>(), "").unwrap();
    game.game.scenario.sides.iter_mut().for_each(|side| side.activations.clear());
    let summary = game.play_strictly(&MatchSpec::between([Skill::Planner; 2], 1, 0)).unwrap();
    assert!(!summary.fights.is_empty());
}

#[test]
fn the_planner_beats_passive_and_random_from_either_side() {
    let game = mirror();
    for other in [Skill::Passive, Skill::Random] {
        let won = wins(&game, Skill::Planner, other, 60);
        assert!(won.iter().all(|&won| won >= 54), "{won:?} of 60 against {other:?}");
    }
}

#[test]
fn the_planner_runs_for_an_exit_and_races_to_close_one() {
    let exit = "[[exit]]\nside = 'red'\nhexes = ['0101', '0102']\npoints_per_strength = 3\nblockable = true\n";
    let margin = |blue: &str, skills| {
        let game = try_game(PLAIN, &["r 0103 4", blue], exit).unwrap();
        game.play(&MatchSpec::between(skills, 1, 0)).outcome.margin
    };
    assert_eq!(margin("b 0705 9 move=1", [Skill::Planner; 2]), 12);
    let mut table = Table::new(PLAIN, &["r 0103 4", "b 0705 4 move=3"], exit);
    table.play("exit r from 0102");
    let (mut bot, mut rng) = (table.game.bot(SideId(1), &Player::new(Skill::Planner)), Rng::new(1, &[]));
    while !matches!(table.state.phase, MarginPhase::Over(_)) {
        let action = if table.state.side == SideId(1) {
            bot.choose(&table.state, &mut rng)
        } else {
            table.game.read("done").unwrap()
        };
        table.game.apply(&mut table.state, action, &mut ());
    }
    assert_eq!(table.margin(), -4);
}

#[test]
fn a_plan_sends_its_share_where_it_says() {
    let plan = "[[plan]]\nside = 'red'\nid = 'p'\ngoal = [{ via = ['0705'], share = 50, from_turn = 2 }]\n";
    let game = try_game(PLAIN, &["r 0101 4", "r2 0301 4"], plan).unwrap();
    let players = [Player::following(&game.facts().plans[0][1]), Player::new(Skill::Passive)];
    let lines = game.record(&MatchSpec { seed: 1, index: 0, players });
    let moves: Vec<&String> = lines.iter().filter(|line| line.starts_with("move")).collect();
    assert_eq!((lines[0].as_str(), moves.len(), moves[1].as_str()), ("done", 2, "move r2 to 0705"));
}

#[test]
fn a_yielding_bot_loses_by_more_than_a_passive_one() {
    let game = mirror();
    let total = |blue: Player| -> i32 {
        let players = [Player::new(Skill::Planner), blue];
        (0..30).map(|index| game.play(&MatchSpec { seed: 1, index, players: players.clone() }).outcome.margin).sum()
    };
    assert!(total(Player { yielding: true, ..Player::new(Skill::Planner) }) > total(Player::new(Skill::Passive)));
}

#[test]
fn every_built_in_game_has_a_worked_example_that_adds_up() {
    for game in built_in() {
        let example = game.example().unwrap_or_else(|| panic!("{} has none", game.scenario.title));
        for (unit, _, route) in example.moves.iter().filter(|(_, _, route)| route.len() > 1) {
            let spent: u32 = route.iter().map(|stride| stride.terrain + stride.hexside).sum();
            assert!(spent <= game.rules.units[*unit].movement);
        }
    }
}
