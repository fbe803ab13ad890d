//! What every game must do, whatever its rules. Each system's tests call [`conforms`].

use super::{DynGame, MatchSpec, Node, Plan, Player, SIDES, Skill};
use crate::base::Rng;
use crate::model::{Scenario, SideId};

/// Plays `games` games between each of several pairs of bots, and panics at the first breach:
/// an illegal move, a broken invariant, a game that does not end, a line that does not read back,
/// a replay that differs, or a result that depends on the thread it was played on.
#[track_caller]
pub fn conforms(game: &dyn DynGame, games: u64) {
    use Skill::{Passive, Planner, Random};
    let plans = game.facts().plans;
    assert!(plans.iter().all(|plans| plans.len() > 1 && plans[plans.len() - 1].orders.is_none()), "{plans:?}");
    let mut specs = vec![MatchSpec::between([Passive, Passive], 7, 0)];
    for index in 0..games {
        for skills in [[Random, Random], [Planner, Random], [Random, Planner], [Planner, Planner]] {
            let player = |side: usize| Player {
                skill: skills[side],
                plan: Some(plans[side][(index as usize + side) % plans[side].len()].clone()),
                yielding: index % 4 == 1 + side as u64,
            };
            specs.push(MatchSpec { seed: 7, index, players: [player(0), player(1)] });
        }
    }
    specs.extend((0..games).map(|index| MatchSpec {
        seed: 8,
        index,
        players: SIDES.map(|side| varied(game, side, index)),
    }));
    conform(game, &specs);
    for switch in game.switches() {
        let played = (switch.off)().play_strictly(&specs[specs.len() - 1]);
        played.unwrap_or_else(|breach| panic!("{breach}\nwithout `{}`", switch.id));
    }
}

/// A planner under orders drawn at random from the game's plan space.
pub fn varied(game: &dyn DynGame, side: SideId, seed: u64) -> Player {
    let (suggested, mut rng) = (game.suggest(side), Rng::new(seed, &[side.0.into()]));
    let mut orders = rng.choose(&suggested).clone();
    for _ in 0..8 {
        orders = game.vary(side, &orders, rng.choose(&suggested), &mut rng);
    }
    assert!(game.can_follow(side, &orders) && !game.tell(side, &orders).is_empty(), "{}", game.to_toml(&orders));
    Player::following(&Plan { orders: Some(orders), ..Plan::default() }.into())
}

/// The same checks for the given games.
#[track_caller]
pub fn conform(game: &dyn DynGame, specs: &[MatchSpec]) {
    let mut summaries = Vec::new();
    for spec in specs {
        let summary = game.play_strictly(spec).unwrap_or_else(|breach| panic!("{breach}\nin {spec:?}"));
        let lines = game.record(spec);
        let replay = game.replay(&lines).unwrap_or_else(|foul| panic!("{foul:?}\nin {spec:?}"));
        assert_eq!(replay.outcome, summary.outcome, "the replay ends otherwise in {spec:?}");
        assert_eq!(replay.turns.last().map(|turn| turn.turn), Some(summary.turns), "{spec:?}");
        can_be_taken_over(game, spec, &lines);
        summaries.push(summary);
    }
    let again = std::thread::scope(|scope| {
        scope.spawn(|| specs.iter().map(|spec| game.play(spec)).collect::<Vec<_>>()).join().unwrap()
    });
    assert!(summaries == again, "games differ when played on other threads");
}

/// A session offers each line of a game, and lets the bots go on legally from wherever it stands, whether or not they
/// have followed the game so far.
fn can_be_taken_over(game: &dyn DynGame, spec: &MatchSpec, lines: &[String]) {
    let (mut session, kept) = (game.session(spec), (spec.index as usize * 7 + lines.len() / 3) % lines.len());
    for line in &lines[..kept] {
        if spec.index.is_multiple_of(2) { session.recall(line) } else { session.apply(line) }.unwrap();
    }
    assert!(session.legal().contains(&lines[kept]), "`{}` is not offered in {spec:?}", lines[kept]);
    assert!(session.apply("no such move").is_err());
    let whole: Vec<String> = lines[..kept].iter().cloned().chain(std::iter::from_fn(|| session.bot_move())).collect();
    game.replay(&whole).unwrap_or_else(|foul| panic!("{foul:?} after taking over at line {kept} of {spec:?}"));
}

/// Plays a game by its offers, taken at random. There is always one, the rules allow it, and its odds add up; and
/// whatever unit and hex are asked about, the umpire has an answer or none, and does not panic.
#[track_caller]
pub fn can_be_clicked(game: &dyn DynGame, scenario: &Scenario, seed: u64) {
    let (mut session, mut rng) = (game.session(&MatchSpec::between([Skill::Passive; 2], 0, 0)), Rng::new(seed, &[]));
    let hexes: Vec<_> = scenario.board.iter().flat_map(|board| board.grid.hexes()).map(Some).collect();
    loop {
        let line = match session.node() {
            Node::End(_) => return,
            Node::Chance => rng.choose(&session.legal()).clone(),
            Node::Decide(side) => {
                let (scene, offers) = (session.scene(scenario, Some(side)), session.offers(scenario));
                assert!(!offers.is_empty() && !scene.prompt.is_empty(), "a dead end with seed {seed}: {scene:?}");
                for odds in offers.iter().filter_map(|offer| offer.odds.as_ref()).chain(&scene.odds) {
                    assert_eq!(odds.results.iter().map(|row| row.ways).sum::<u32>(), odds.of, "{odds:?}");
                }
                let unit = rng.below(scenario.roster.units.len() as u32) as usize;
                for hex in [None, *rng.choose(&hexes)] {
                    let objection = session.objection(scenario, unit, hex);
                    assert!(objection.as_ref().is_none_or(|it| it.text.ends_with('.')), "{objection:?}");
                }
                rng.choose(&offers).line.clone()
            }
        };
        let played = session.report(scenario, &line).and_then(|_| session.apply(&line));
        played.unwrap_or_else(|why| panic!("`{line}` is offered with seed {seed}, but {why}"));
    }
}
