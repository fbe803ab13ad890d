//! What every game must do, whatever its rules. Each system's tests call [`conforms`].

use rayon::prelude::*;

use super::{DynGame, Game, MatchSpec, Node, Player, Playout, Skill, Summary, require};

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
        summaries.push(summary);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let again: Vec<Summary> = pool.install(|| {
        let play = |summary: &mut Summary, spec| {
            game.play(spec, summary);
            summary.clone()
        };
        specs.par_iter().map_init(Summary::default, play).collect()
    });
    assert!(summaries == again, "games differ when played on other threads");
}

pub(super) fn play_strictly<G: Game>(game: &G, spec: &MatchSpec) -> Result<Summary, String> {
    let mut summary = Summary::default();
    let mut playout = Playout::new(game, spec, &mut summary);
    game.audit(&playout.state).map_err(|breach| format!("at the start: {breach}"))?;
    for step in 0.. {
        offers_only_what_it_allows(game, &playout.state, step)?;
        let Some(action) = playout.choose() else { break };
        let line = game.write(action);
        let at = |breach: String| format!("action {step}, `{line}`: {breach}");
        game.allows(&playout.state, action).map_err(at)?;
        if game.read(&line) != Ok(action) {
            return Err(at(format!("{action:?} reads back as {:?}", game.read(&line))));
        }
        playout.apply(action);
        game.audit(&playout.state).map_err(at)?;
    }
    let margin = game.position(&playout.state).margin;
    drop(playout);
    let outcome = summary.outcome;
    let holds = |holds: bool, breach: &str| require(holds, || format!("{breach}: {summary:?}"));
    holds(summary.finished, "the game does not end")?;
    holds(margin == outcome.margin, "the last position has another margin")?;
    holds(summary.margins.len() == summary.turns as usize, "each turn must end once")?;
    holds(summary.margins.last() == Some(&outcome.margin), "the last turn ends with another margin")?;
    holds(summary.counts.len() <= game.measures().len(), "an unknown measure was counted")?;
    if let Some(grade) = outcome.grade {
        let grade = game.grades().get(grade).cloned().ok_or("the grade is not one of the game's")?;
        holds(grade.margins().contains(&margin), "the margin lies outside its grade")?;
    }
    Ok(summary)
}

/// Tries a sample of what is on offer, which differs from step to step.
fn offers_only_what_it_allows<G: Game>(game: &G, state: &G::State, step: usize) -> Result<(), String> {
    let mut actions = Vec::new();
    match game.node(state) {
        Node::End(_) => return Ok(()),
        Node::Decide(side) => game.legal(game.view(state, side), &mut actions),
        Node::Chance => {
            let mut results = Vec::new();
            game.chances(state, &mut results);
            if results.iter().any(|&(_, weight)| weight == 0) {
                return Err(format!("action {step}: a result of chance has no weight"));
            }
            actions.extend(results.iter().map(|&(result, _)| result));
        }
    }
    if actions.is_empty() {
        return Err(format!("action {step}: nothing can happen"));
    }
    [0, step * 7 % actions.len(), actions.len() - 1].into_iter().try_for_each(|index| {
        let refused = |why| format!("action {step}: `{}` is offered but refused: {why}", game.write(actions[index]));
        game.allows(state, actions[index]).map_err(refused)
    })
}
