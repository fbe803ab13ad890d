//! Counts over many games. They are all whole numbers, so the order of the games cannot matter.

use std::collections::BTreeMap;

use super::runner::Merge;
use crate::base::Hex;
use crate::check::stats::{Sample, Share, ratio};
use crate::model::SideId;
use crate::play::{Grade, Summary, slot};

/// What a draw costs each side, where a win is worth 1 and a loss −1. A player who wants to win does not give up an
/// even fight for a sure draw, and without this the search could settle on either.
pub const DRAW_COST: f64 = 0.2;

/// Who won a set of games, and by how much.
#[derive(Clone, Copy, Debug, Default)]
pub struct WinCount {
    /// How many were played.
    pub games: u64,
    /// How many each side won.
    pub wins: [u64; 2],
    /// Their final margins.
    pub margins: Sample,
}

impl WinCount {
    /// Takes in one more game.
    pub fn add(&mut self, grades: &[Grade], summary: &Summary) {
        self.games += 1;
        self.margins.add(summary.outcome.margin.into());
        if let Some(side) = winner(grades, summary) {
            self.wins[side.index()] += 1;
        }
    }

    /// The share of all games that a side won.
    pub fn win_rate(&self, side: usize) -> Share {
        Share::of(self.wins[side], self.games)
    }

    /// The share that neither won.
    pub fn draw_rate(&self) -> Share {
        Share::of(self.games - self.decided(), self.games)
    }

    /// How many had a winner.
    pub fn decided(&self) -> u64 {
        self.wins[0] + self.wins[1]
    }

    /// A side's wins less its losses, as a share of all games.
    pub fn lead(&self, side: usize) -> f64 {
        self.win_rate(side).value - self.win_rate(1 - side).value
    }
}

/// Whether a higher margin is better for a side.
pub fn wants_more(grades: &[Grade], side: usize) -> bool {
    let open_above = grades.iter().find(|grade| grade.from.is_some() && grade.to.is_none());
    open_above.and_then(|grade| grade.winner).map_or(0, SideId::index) == side
}

/// Who won a game.
pub fn winner(grades: &[Grade], summary: &Summary) -> Option<SideId> {
    grades[summary.outcome.grade?].winner
}

/// Of one game: 1 or 0 for each side's winning, and then the margin.
pub type Figures = [i64; 3];

/// Those of a game.
pub fn figures(grades: &[Grade], summary: &Summary) -> Figures {
    let won = |side| i64::from(winner(grades, summary).is_some_and(|winner| winner.index() == side));
    [won(0), won(1), summary.outcome.margin.into()]
}

/// How games differ from their twins on the same dice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Changes {
    /// In each side's wins.
    pub wins: [Sample; 2],
    pub margin: Sample,
}

impl Changes {
    /// Takes in one more pair.
    pub fn add(&mut self, before: Figures, after: Figures) {
        (0..2).for_each(|side| self.wins[side].add(after[side] - before[side]));
        self.margin.add(after[2] - before[2]);
    }

    /// Whether the change seems to help a side: with more wins or fewer losses, or else with a margin that is surely
    /// better, by `points` at least.
    pub fn favours(&self, side: usize, grades: &[Grade], points: f64) -> bool {
        let (wins, losses) = (self.wins[side].mean(), self.wins[1 - side].mean());
        let lead = wins - losses + DRAW_COST * (wins + losses);
        let is_better = self.margin.is_clear_of_zero() && (self.margin.mean() > 0.0) == wants_more(grades, side);
        lead > 0.01 || (lead >= 0.0 && is_better && self.margin.mean().abs() >= points)
    }
}

impl Merge for Changes {
    fn absorb(&mut self, later: Self) {
        (0..2).for_each(|side| self.wins[side].absorb(later.wins[side]));
        self.margin.absorb(later.margin);
    }
}

impl Merge for Option<Figures> {
    fn absorb(&mut self, later: Self) {
        *self = self.or(later);
    }
}

impl Merge for WinCount {
    fn absorb(&mut self, later: Self) {
        self.games += later.games;
        self.wins = [self.wins[0] + later.wins[0], self.wins[1] + later.wins[1]];
        self.margins.absorb(later.margins);
    }
}

impl<K: Ord + Send> Merge for BTreeMap<K, u64> {
    fn absorb(&mut self, later: Self) {
        later.into_iter().for_each(|(key, count)| *self.entry(key).or_default() += count);
    }
}

impl Merge for i64 {
    fn absorb(&mut self, later: Self) {
        *self += later;
    }
}

/// What became of one objective.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contest {
    /// Games in which it changed hands.
    pub games: u64,
    /// Times that it did.
    pub changes: u64,
    /// Games in which each side was the last to take it.
    pub last_taken: [u64; 2],
}

impl Merge for Contest {
    fn absorb(&mut self, later: Self) {
        self.games += later.games;
        self.changes += later.changes;
        self.last_taken = [0, 1].map(|side| self.last_taken[side] + later.last_taken[side]);
    }
}

/// Everything that a report says of the games behind its shares.
#[derive(Clone, Debug, Default)]
pub struct GameCounts {
    /// Who won.
    pub score: WinCount,
    /// The decisions that the bots made.
    pub actions: u64,
    /// Games by their final margin and grade.
    pub results: BTreeMap<(i32, Option<usize>), u64>,
    /// Games by their last turn.
    pub lengths: BTreeMap<u32, u64>,
    /// The turns that were played, in all.
    turns: u64,
    /// For each turn, games by the margin at its end.
    pub by_turn: Vec<BTreeMap<i32, u64>>,
    /// Fights by their hex.
    pub fights: BTreeMap<Hex, u64>,
    objectives: Vec<Contest>,
    mattered: Vec<u64>,
    /// Games by group, the turn on which it went over, and the last turn.
    defections: BTreeMap<(usize, u32, u32), u64>,
    counts: Vec<i64>,
}

impl GameCounts {
    /// Takes in one more game.
    pub fn add(&mut self, grades: &[Grade], summary: &Summary) {
        self.score.add(grades, summary);
        self.actions += u64::from(summary.actions);
        *self.results.entry((summary.outcome.margin, summary.outcome.grade)).or_default() += 1;
        *self.lengths.entry(summary.turns).or_default() += 1;
        self.turns += u64::from(summary.turns + 1 - summary.first_turn);
        for (turn, &margin) in summary.margins.iter().enumerate() {
            *slot(&mut self.by_turn, turn).entry(margin).or_default() += 1;
        }
        summary.fights.iter().for_each(|&hex| *self.fights.entry(hex).or_default() += 1);
        for (at, &(objective, side)) in summary.captures.iter().enumerate() {
            let contest = slot(&mut self.objectives, objective);
            contest.changes += 1;
            if summary.captures[at + 1..].iter().all(|&(later, _)| later != objective) {
                contest.games += 1;
                contest.last_taken[side.index()] += 1;
            }
        }
        for (unit, &mattered) in summary.mattered.iter().enumerate() {
            *slot(&mut self.mattered, unit) += u64::from(mattered);
        }
        for &(group, turn) in &summary.defections {
            *self.defections.entry((group, turn, summary.turns)).or_default() += 1;
        }
        for (measure, count) in summary.counts.iter().enumerate() {
            *slot(&mut self.counts, measure) += count;
        }
    }

    /// How many games ended in this grade; `None` counts those with no result.
    pub fn games_in(&self, grade: Option<usize>) -> u64 {
        self.results.iter().filter(|((_, ended), _)| *ended == grade).map(|(_, games)| games).sum()
    }

    /// The mean of one of the game's measures.
    pub fn measure(&self, measure: usize) -> f64 {
        ratio(self.counts.get(measure).map_or(0.0, |&total| total as f64), self.score.games)
    }

    /// The mean number of turns.
    pub fn mean_turns(&self) -> f64 {
        ratio(self.turns as f64, self.score.games)
    }

    /// What became of an objective.
    pub fn contest(&self, objective: usize) -> Contest {
        self.objectives.get(objective).copied().unwrap_or_default()
    }

    /// The share of games that ended with an objective in a side's hands.
    pub fn held_at_end(&self, objective: usize, opening_holder: Option<SideId>, side: usize) -> f64 {
        let (contest, games) = (self.contest(objective), self.score.games);
        let kept = if opening_holder.is_some_and(|holder| holder.index() == side) { games - contest.games } else { 0 };
        ratio((kept + contest.last_taken[side]) as f64, games)
    }

    /// The share of the games that reached `turn` in which a group had gone over by then.
    pub fn gone_by(&self, group: usize, turn: u32) -> Option<f64> {
        let reached: u64 = self.lengths.range(turn..).map(|(_, games)| games).sum();
        let by_then = self.defections.range((group, 0, 0)..=(group, turn, u32::MAX));
        let gone: u64 = by_then.filter(|((.., last), _)| *last >= turn).map(|(_, games)| games).sum();
        (reached > 0).then(|| ratio(gone as f64, reached))
    }

    /// Each of `units` units that mattered in fewer than one game in a hundred.
    pub fn bystanders(&self, units: usize) -> Vec<usize> {
        let games = |unit: usize| self.mattered.get(unit).copied().unwrap_or(0);
        (0..units).filter(|&unit| games(unit) * 100 < self.score.games).collect()
    }
}

impl Merge for GameCounts {
    fn absorb(&mut self, later: Self) {
        let Self { score, actions, results, lengths, turns, by_turn, fights, objectives, mattered, defections, counts } =
            later;
        self.score.absorb(score);
        self.actions += actions;
        self.results.absorb(results);
        self.lengths.absorb(lengths);
        self.turns += turns;
        self.by_turn.absorb(by_turn);
        self.fights.absorb(fights);
        self.objectives.absorb(objectives);
        self.mattered.absorb(mattered);
        self.defections.absorb(defections);
        self.counts.absorb(counts);
    }
}
