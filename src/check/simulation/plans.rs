//! Every plan against every plan, and each side's best mix of them.

use super::equilibrium;
use super::runner::{Merge, Runner, SimulationStage};
use super::tally::WinCount;
use crate::base::Rng;
use crate::check::stats::Share;
use crate::play::{Plan, Player, Skill, pick, slot};

/// What a mix's weights are parts of.
const WHOLE: f64 = 1000.0;

/// The result of each pairing of plans, between `planner` bots.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// By the first side's plan, then the second's.
    cells: Vec<Vec<WinCount>>,
    /// Each side's best mix: the plans that it uses, with their weights.
    mixes: [Vec<(usize, u32)>; 2],
}

/// How one plan fares.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// An index into its side's plans.
    pub plan: usize,
    /// Its share of its side's best mix.
    pub weight: f64,
    /// The games it wins against the enemy's best mix.
    pub win_rate: Share,
    /// Its mean margin in those games.
    pub mean_margin: f64,
    /// The enemy's plan against which it wins least.
    pub best_reply: usize,
    /// The games it wins against that.
    pub worst: Share,
}

/// An author's question, and how the plans that answer it fare.
#[derive(Clone, Debug)]
pub struct Decision {
    /// As the author put it.
    pub question: String,
    pub side: usize,
    /// At least two, best first.
    pub answers: Vec<Standing>,
}

impl Decision {
    /// Whether the best answer is ahead of the next by more than chance explains.
    pub fn is_clear(&self) -> bool {
        self.answers[0].win_rate.exceeds(self.answers[1].win_rate)
    }
}

impl Matrix {
    /// Plays every pairing on the same dice, and then more of those that bear on the best mixes.
    pub fn play(runner: &mut Runner<'_>) -> Self {
        let [rows, columns] = [0, 1].map(|side| runner.facts.plans[side].len());
        let cells = vec![vec![WinCount::default(); columns]; rows];
        let mut matrix = Self { cells, mixes: [vec![(0, 1)], vec![(0, 1)]] };
        let all: Vec<[usize; 2]> = (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column])).collect();
        matrix.extend(runner, SimulationStage::Plans, &all, 2 * runner.effort);
        let mixed = |pair: &[usize; 2]| (0..2).any(|side| matrix.weight(side, pair[side]) > 0.0);
        let close: Vec<[usize; 2]> = all.into_iter().filter(mixed).collect();
        matrix.extend(runner, SimulationStage::CloserLook, &close, 3 * runner.effort / 2);
        matrix
    }

    fn extend(&mut self, runner: &mut Runner<'_>, stage: SimulationStage, pairs: &[[usize; 2]], budget: u64) {
        let each = (budget / pairs.len() as u64).min(runner.effort / 8).max(2);
        let grades = runner.facts.grades.clone();
        let planner = |plan| Player { plan, ..Player::new(Skill::Planner) };
        let scores: Vec<WinCount> = runner.play(
            stage,
            each * pairs.len() as u64,
            |place| (place % each, pairs[(place / each) as usize].map(planner)),
            |scores: &mut Vec<WinCount>, place, summary| slot(scores, (place / each) as usize).add(&grades, summary),
        );
        pairs.iter().zip(scores).for_each(|(&[row, column], score)| self.cells[row][column].absorb(score));
        // Where wins cannot tell plans apart, as in a hopeless battle, margins do.
        let open_above = grades.iter().find(|grade| grade.from.is_some() && grade.to.is_none());
        let first_wants_more = open_above.and_then(|grade| grade.winner).is_none_or(|side| side.index() == 0);
        let widest = self.cells.iter().flatten().map(|cell| cell.margins.mean().abs()).fold(1.0, f64::max);
        let scale = if first_wants_more { 0.001 } else { -0.001 } / widest;
        let payoff = |cell: &WinCount| cell.lead(0) + scale * cell.margins.mean();
        let payoffs: Vec<Vec<f64>> = self.cells.iter().map(|row| row.iter().map(payoff).collect()).collect();
        self.mixes = equilibrium::solve(&payoffs).map(|weights| {
            let parts = weights.iter().map(|weight| (weight * WHOLE).round() as u32);
            parts.enumerate().filter(|&(_, parts)| parts > 0).collect()
        });
    }

    /// The games between one of a side's plans and one of the enemy's.
    pub fn cell(&self, side: usize, plan: usize, reply: usize) -> &WinCount {
        if side == 0 { &self.cells[plan][reply] } else { &self.cells[reply][plan] }
    }

    /// How many plans a side has.
    pub fn plans(&self, side: usize) -> usize {
        if side == 0 { self.cells.len() } else { self.cells[0].len() }
    }

    /// A plan's share of its side's best mix.
    pub fn weight(&self, side: usize, plan: usize) -> f64 {
        let mix = &self.mixes[side];
        let parts = mix.iter().find(|&&(used, _)| used == plan).map_or(0, |&(_, parts)| parts);
        f64::from(parts) / f64::from(mix.iter().map(|&(_, parts)| parts).sum::<u32>())
    }

    /// The plans of a side's best mix, most used first, without those that round to 0%.
    pub fn mix(&self, side: usize) -> Vec<Standing> {
        let mut mix: Vec<Standing> = self.mixes[side].iter().map(|&(plan, _)| self.standing(side, plan)).collect();
        mix.retain(|standing| standing.weight > 0.005);
        mix.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        mix
    }

    /// A plan drawn from a side's best mix.
    pub fn draw(&self, side: usize, rng: &mut Rng) -> usize {
        pick(&self.mixes[side], rng)
    }

    /// How one of a side's plans fares.
    pub fn standing(&self, side: usize, plan: usize) -> Standing {
        let replies = 0..self.plans(1 - side);
        let over_mix = |figure: &dyn Fn(&WinCount, f64) -> f64| -> f64 {
            replies.clone().map(|reply| figure(self.cell(side, plan, reply), self.weight(1 - side, reply))).sum()
        };
        let wins = over_mix(&|cell, weight| weight * cell.win_rate(side).value).min(1.0);
        let games = 1.0 / over_mix(&|cell, weight| weight * weight / cell.games as f64);
        let against = |reply: usize| self.cell(side, plan, reply).win_rate(side);
        let best_reply = replies.clone().min_by(|&a, &b| against(a).value.total_cmp(&against(b).value)).unwrap_or(0);
        Standing {
            plan,
            weight: self.weight(side, plan),
            win_rate: Share::estimated(wins, games),
            mean_margin: over_mix(&|cell, weight| weight * cell.margins.mean()),
            best_reply,
            worst: against(best_reply),
        }
    }

    /// The plan that makes a side's choice a false one: it surely wins most games against every reply,
    /// and against the enemy's best mix it surely wins more than each of the side's other plans.
    pub fn dominant(&self, side: usize) -> Option<Standing> {
        let standings: Vec<Standing> = (0..self.plans(side)).map(|plan| self.standing(side, plan)).collect();
        let best = *standings.iter().max_by(|a, b| a.win_rate.value.total_cmp(&b.win_rate.value))?;
        let sure = (0..self.plans(1 - side)).all(|reply| self.cell(side, best.plan, reply).win_rate(side).low > 0.5);
        let alone = standings.iter().all(|other| other.plan == best.plan || best.win_rate.exceeds(other.win_rate));
        // A side with one plan has no choice to spoil.
        (sure && alone && standings.len() > 1).then_some(best)
    }

    /// Each question that plans answer. A lone answer is set against the bot's own judgement.
    pub fn decisions(&self, plans: &[Vec<Plan>; 2]) -> Vec<Decision> {
        let mut decisions: Vec<Decision> = Vec::new();
        for (side, plans) in plans.iter().enumerate() {
            for question in plans.iter().filter_map(|plan| plan.decision.as_ref()) {
                if decisions.iter().any(|decision| decision.side == side && decision.question == *question) {
                    continue;
                }
                let answers_it = |&plan: &usize| plans[plan].decision.as_ref() == Some(question);
                let mut answers: Vec<usize> = (0..plans.len()).filter(answers_it).collect();
                if answers.len() == 1 && answers != [0] {
                    answers.push(0);
                }
                let mut answers: Vec<Standing> = answers.into_iter().map(|plan| self.standing(side, plan)).collect();
                answers.sort_by(|a, b| b.win_rate.value.total_cmp(&a.win_rate.value));
                if answers.len() > 1 {
                    decisions.push(Decision { question: question.clone(), side, answers });
                }
            }
        }
        decisions
    }
}
