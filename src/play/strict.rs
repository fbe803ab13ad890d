//! One game played with every check that can be made after each action.

use super::{Bots, Game, MatchSpec, Node, Playout, Summary, require};

/// The error is the first breach.
pub fn play_strictly(bots: &impl Bots, spec: &MatchSpec) -> Result<Summary, String> {
    let (game, mut playout) = (bots.game(), Playout::new(bots, spec));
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
    let summary = playout.summary;
    let outcome = summary.outcome;
    let holds = |holds: bool, breach: &str| require(holds, || format!("{breach}: {summary:?}"));
    holds(summary.finished, "the game does not end")?;
    holds(margin == outcome.margin, "the last position has another margin")?;
    holds(summary.margins.len() as u32 == summary.turns + 1 - summary.first_turn, "each turn must end once")?;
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
