//! Every plan against every plan, and each side's best mix of them.

use std::sync::Arc;

use super::equilibrium;
use super::runner::{Merge, Runner, SimulationStage};
use super::tally::{DRAW_COST, WinCount, wants_more};
use crate::base::Rng;
use crate::check::stats::Share;
use crate::play::{Grade, Plan, Player, pick, slot};

/// What a mix's weights are parts of.
const WHOLE: f64 = 1000.0;
/// A plan with less weight than this is in a mix by the luck of the sample, and is left out.
const SLIGHT: f64 = 0.03;

/// The result of each pairing of plans, between `planner` bots.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// By the first side's plan, then the second's.
    cells: Vec<Vec<WinCount>>,
    /// Each side's best mix: the plans that it uses, with their weights.
    mixes: [Vec<(usize, u32)>; 2],
    /// The mixes as the reported games drew them, once those stand in the cells.
    drawn: Option<[Vec<(usize, u32)>; 2]>,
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
        self.leaders() == 1
    }

    /// How many of the answers, from the best down, are too close to it to tell apart.
    pub fn leaders(&self) -> usize {
        self.answers.iter().take_while(|answer| !self.answers[0].win_rate.exceeds(answer.win_rate)).count()
    }
}

impl Matrix {
    /// Plays every pairing on the same dice, and then more of those that bear on the best mixes.
    pub fn play(runner: &mut Runner<'_>) -> Self {
        let [rows, columns] = [0, 1].map(|side| runner.facts.plans[side].len());
        let cells = vec![vec![WinCount::default(); columns]; rows];
        let mut matrix = Self { cells, mixes: [vec![(0, 1)], vec![(0, 1)]], drawn: None };
        let (unit, all) = (runner.budget.unit, matrix.pairings(|_| true));
        matrix.top_up(runner, &all, (5 * unit / 4 / all.len() as u64).min(unit / 8));
        matrix.look_closer(runner, unit);
        matrix
    }

    /// Adds a plan to a side's, and plays it against each of the enemy's. It takes about twice `budget` games.
    pub fn add(&mut self, runner: &mut Runner<'_>, side: usize, plan: Plan, budget: u64) {
        let (index, replies) = (self.plans(side), self.plans(1 - side));
        runner.facts.plans[side].push(Arc::new(plan));
        match side {
            0 => self.cells.push(vec![WinCount::default(); replies]),
            _ => self.cells.iter_mut().for_each(|row| row.push(WinCount::default())),
        }
        self.top_up(runner, &self.pairings(|pair| pair[side] == index), budget / replies as u64);
        self.look_closer(runner, budget);
    }

    /// Takes out each plan that is not `kept`, which must be in no mix.
    pub fn retain(&mut self, plans: &mut [Vec<Arc<Plan>>; 2], kept: impl Fn(&Self, usize, usize) -> bool) {
        let [rows, columns]: [Vec<usize>; 2] =
            [0, 1].map(|side| (0..self.plans(side)).filter(|&plan| kept(self, side, plan)).collect());
        self.cells = rows.iter().map(|&row| columns.iter().map(|&column| self.cells[row][column]).collect()).collect();
        for (side, places) in [rows, columns].into_iter().enumerate() {
            plans[side] = places.iter().map(|&plan| Arc::clone(&plans[side][plan])).collect();
            self.mixes[side].iter_mut().for_each(|(plan, _)| *plan = places.partition_point(|place| place < plan));
        }
    }

    /// Spends about `budget` games where the best mixes are decided: on their own plans, and on those that come
    /// near. A mix chosen by luck then gives way to another, so it looks again.
    pub fn look_closer(&mut self, runner: &mut Runner<'_>, budget: u64) {
        const LOOKS: u64 = 3;
        for _ in 0..LOOKS {
            let contenders = [0, 1].map(|side| {
                let standings: Vec<Share> = (0..self.plans(side)).map(|it| self.standing(side, it).win_rate).collect();
                let best = standings.iter().fold(0.0, |best, it| it.value.max(best));
                standings.iter().map(|it| it.high >= best).collect::<Vec<bool>>()
            });
            let is_mixed = |side: usize, plan: usize| self.weight(side, plan) > 0.0;
            let bears = |side: usize, pair: [usize; 2]| {
                is_mixed(side, pair[side])
                    && (is_mixed(1 - side, pair[1 - side]) || contenders[1 - side][pair[1 - side]])
            };
            let close = self.pairings(|pair| bears(0, pair) || bears(1, pair));
            // The cells with the fewest games are filled first.
            let needed = |level: u64| {
                close.iter().map(|&[row, column]| level.saturating_sub(self.cells[row][column].games)).sum::<u64>()
            };
            let level =
                (0..=budget).step_by(1 + budget as usize / 256).take_while(|&it| needed(it) <= budget / LOOKS).last();
            self.top_up(runner, &close, level.unwrap_or(0));
        }
    }

    /// Where a side keeps to one plan, puts the reported games in place of the trials of their pairings, so that
    /// each has one figure. `reported` is by row and then by column.
    pub fn adopt(&mut self, reported: &[Vec<WinCount>]) {
        if self.mixes.iter().all(|mix| mix.len() > 1) {
            return;
        }
        let mut drawn = [Vec::new(), Vec::new()];
        for (row, counts) in reported.iter().enumerate() {
            for (column, count) in counts.iter().enumerate().filter(|(_, count)| count.games > 0) {
                self.cells[row][column] = *count;
                *slot(&mut drawn[0], row) += count.games as u32;
                *slot(&mut drawn[1], column) += count.games as u32;
            }
        }
        self.drawn = Some(drawn.map(|games: Vec<u32>| games.into_iter().enumerate().collect()));
    }

    fn pairings(&self, chosen: impl Fn([usize; 2]) -> bool) -> Vec<[usize; 2]> {
        let all = (0..self.plans(0)).flat_map(|row| (0..self.plans(1)).map(move |column| [row, column]));
        all.filter(|&pair| chosen(pair)).collect()
    }

    /// Plays each of `pairs` until it has `level` games, and at least one, and solves the table again. The same game
    /// of every pairing has the same dice.
    fn top_up(&mut self, runner: &mut Runner<'_>, pairs: &[[usize; 2]], level: u64) {
        let missing = |(at, &[row, column]): (usize, &[usize; 2])| {
            (self.cells[row][column].games..level.max(1)).map(move |game| (at, game))
        };
        let games: Vec<(usize, u64)> = pairs.iter().enumerate().flat_map(missing).collect();
        let (grades, plans) = (runner.facts.grades.clone(), runner.facts.plans.clone());
        let scores: Vec<WinCount> = runner.play(
            SimulationStage::Plans,
            games.len() as u64,
            |place| {
                let (at, game) = games[place as usize];
                (game, [0, 1].map(|side| Player::following(&plans[side][pairs[at][side]])))
            },
            |scores: &mut Vec<WinCount>, place, summary| slot(scores, games[place as usize].0).add(&grades, summary),
        );
        pairs.iter().zip(scores).for_each(|(&[row, column], score)| self.cells[row][column].absorb(score));
        self.solve(&grades);
    }

    fn solve(&mut self, grades: &[Grade]) {
        // Where wins cannot tell plans apart, as in a hopeless battle, margins do.
        let widest = self.cells.iter().flatten().map(|cell| cell.margins.mean().abs()).fold(1.0, f64::max);
        let scale = if wants_more(grades, 0) { 0.001 } else { -0.001 } / widest;
        // The table must cost one side what it gives the other, so each plan pays for the draws that it tends to bring.
        let [row_costs, column_costs]: [Vec<f64>; 2] = [0, 1].map(|side| {
            let replies = self.plans(1 - side);
            let draws = |plan| (0..replies).map(|reply| self.cell(side, plan, reply).draw_rate().value).sum::<f64>();
            (0..self.plans(side)).map(|plan| DRAW_COST * draws(plan) / replies as f64).collect()
        });
        let payoff = |row: usize, column: usize| {
            let cell = &self.cells[row][column];
            cell.lead(0) + scale * cell.margins.mean() - row_costs[row] + column_costs[column]
        };
        let payoffs: Vec<Vec<f64>> =
            (0..self.plans(0)).map(|row| (0..self.plans(1)).map(|column| payoff(row, column)).collect()).collect();
        self.mixes = equilibrium::solve(&payoffs).map(|weights| {
            let least = weights.iter().fold(0.0, |most, weight| weight.max(most)).min(SLIGHT);
            let used = weights.iter().enumerate().filter(|&(_, &weight)| weight >= least);
            used.map(|(plan, weight)| (plan, (weight * WHOLE).round() as u32)).collect()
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
        let mix = &self.drawn.as_ref().unwrap_or(&self.mixes)[side];
        let parts = mix.iter().find(|&&(used, _)| used == plan).map_or(0, |&(_, parts)| parts);
        f64::from(parts) / f64::from(mix.iter().map(|&(_, parts)| parts).sum::<u32>())
    }

    /// The plans of a side's best mix, most used first.
    pub fn mix(&self, side: usize) -> Vec<Standing> {
        let mut mix: Vec<Standing> = self.mixes[side].iter().map(|&(plan, _)| self.standing(side, plan)).collect();
        mix.retain(|standing| standing.weight > 0.0);
        mix.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        mix
    }

    /// A plan from each side's best mix, for the game with this index.
    pub fn draw(&self, seed: u64, index: u64) -> [usize; 2] {
        /// After the streams of the two bots and the dice.
        const PLAN_STREAM: u64 = 3;
        let mut rng = Rng::new(seed, &[index, PLAN_STREAM]);
        [0, 1].map(|side| pick(&self.mixes[side], &mut rng))
    }

    /// A side doing nothing against the enemy's best reply to that.
    pub fn idling(&self, plans: &[Vec<Arc<Plan>>; 2], side: usize) -> Standing {
        self.standing(side, plans[side].iter().position(|plan| plan.orders.is_none()).unwrap_or(0))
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
        // A side with one plan besides doing nothing has no choice to spoil.
        (sure && alone && standings.len() > 2).then_some(best)
    }

    /// Each question that plans answer. A lone answer is set against the bot's own judgement.
    pub fn decisions(&self, plans: &[Vec<Arc<Plan>>; 2]) -> Vec<Decision> {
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
