//! What every game must do, whatever its rules. Each system's tests call [`conforms`].

use super::{DynGame, MatchSpec, Player, Skill};

/// Plays `games` games between each of several pairs of bots, and panics at the first breach:
/// an illegal move, a broken invariant, a game that does not end, a line that does not read back,
/// a replay that differs, or a result that depends on the thread it was played on.
#[track_caller]
pub fn conforms(game: &dyn DynGame, games: u64) {
    use Skill::{Passive, Planner, Random};
    let plans = game.facts().plans;
    assert!(plans.iter().all(|plans| !plans.is_empty()), "each side needs a plan");
    let mut specs = vec![MatchSpec::between([Passive, Passive], 7, 0)];
    for index in 0..games {
        for skills in [[Random, Random], [Planner, Random], [Random, Planner], [Planner, Planner]] {
            let player = |side: usize| Player {
                skill: skills[side],
                plan: (index as usize + side) % plans[side].len(),
                yielding: index % 4 == 1 + side as u64,
            };
            specs.push(MatchSpec { seed: 7, index, players: [player(0), player(1)] });
        }
    }
    conform(game, &specs);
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

/// A session offers each line of a game, comes back to the same position when they are taken back, and lets the bots
/// go on legally from wherever it then stands.
fn can_be_taken_over(game: &dyn DynGame, spec: &MatchSpec, lines: &[String]) {
    let (mut session, kept) = (game.session(spec), (spec.index as usize * 7 + lines.len() / 3) % lines.len());
    lines[..kept].iter().for_each(|line| drop(session.apply(line).unwrap()));
    let there = session.view();
    assert!(session.legal().contains(&lines[kept]), "`{}` is not offered in {spec:?}", lines[kept]);
    assert!(session.apply("no such move").is_err());
    lines[kept..].iter().for_each(|line| drop(session.apply(line).unwrap()));
    session.undo(lines.len() - kept);
    assert_eq!(session.view(), there, "{spec:?}");
    let whole: Vec<String> = lines[..kept].iter().cloned().chain(std::iter::from_fn(|| session.bot_move())).collect();
    game.replay(&whole).unwrap_or_else(|foul| panic!("{foul:?} after taking over at line {kept} of {spec:?}"));
}
