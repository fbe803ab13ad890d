//! The results that follow from an author's own guesses, for a game that bots cannot play.
//!
//! Each objective may carry a `chance` that the side the margin is counted for holds it at the end,
//! and each side `losses = [low, high]`, with every value between as likely. All are independent.

use crate::base::{Percent, limits};
use crate::model::{Scenario, SideId};
use crate::play::Grade;
use crate::source::Entry;

/// The exact chance of each final margin.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// The margin that `chances` starts from.
    lowest: i32,
    chances: Vec<f64>,
}

impl Forecast {
    /// Reads `chance` on each `[[objective]]` and `losses` on each `[[side]]`; `None` if there are none.
    pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Self> {
        /// The widest spread of margins that is worked out.
        const WIDEST: usize = 200_000;
        let named = |entry: Entry<'_>, id: &str| entry.get("id").is_some_and(|e| e.is_text() && e.text() == Some(id));
        let (objectives, sides) = (root.list("objective"), root.list("side"));
        let chances: Vec<Option<Percent>> = objectives.iter().map(|entry| entry.optional("chance")).collect();
        let losses: Vec<Option<(i32, i32)>> = sides.iter().map(|entry| read_losses(entry.get("losses")?)).collect();
        let given = objectives.iter().find_map(|e| e.get("chance")).or(sides.iter().find_map(|e| e.get("losses")))?;
        let Some(victory) = &scenario.victory else {
            return given.reject(format!("`{}` needs a victory table", given.key()), "add `[victory]`, or remove it");
        };
        if scenario.sides.len() > 2 {
            let message =
                format!("`{}` needs a margin between two sides, but there are {}", given.key(), scenario.sides.len());
            return given.reject(message, "remove each `chance` and `losses`, or keep to two sides");
        }
        let sign = |side: SideId| if side == victory.side { 1 } else { -1 };
        let mut forecast = Self { lowest: 0, chances: vec![1.0] };
        for (place, objective) in scenario.objectives.iter().enumerate() {
            // The two lists are in step unless a faulty objective was left out, or ids were made from names.
            let index = objectives.iter().position(|entry| named(*entry, &objective.id)).unwrap_or(place);
            match chances.get(index).copied().flatten() {
                Some(chance) => forecast.add_either(objective.points, f64::from(chance.get()) / 100.0),
                None => forecast.lowest += objective.holder.map_or(0, sign) * objective.points,
            }
            if forecast.chances.len() > WIDEST {
                return given.reject("too many points are left to chance", "give fewer objectives a `chance`");
            }
        }
        for (side, losses) in losses.into_iter().enumerate() {
            match (losses, sign(SideId(side as u8))) {
                (Some((low, high)), 1) => forecast.add_range(-high, -low),
                (Some((low, high)), _) => forecast.add_range(low, high),
                (None, _) => {}
            }
        }
        Some(forecast)
    }

    /// Adds `points` with this chance, and otherwise takes them away.
    fn add_either(&mut self, points: i32, chance: f64) {
        let size = points as usize;
        let mut next = vec![0.0; self.chances.len() + 2 * size];
        for (index, before) in self.chances.iter().enumerate() {
            next[index] += before * (1.0 - chance);
            next[index + 2 * size] += before * chance;
        }
        *self = Self { lowest: self.lowest - points, chances: next };
    }

    /// Adds any number from `low` to `high`, each as likely.
    fn add_range(&mut self, low: i32, high: i32) {
        let width = (high - low) as usize + 1;
        let mut below = vec![0.0];
        for chance in &self.chances {
            below.push(below[below.len() - 1] + chance);
        }
        let count = self.chances.len();
        let window = |end: usize| (below[end.min(count)] - below[end.saturating_sub(width)]) / width as f64;
        *self = Self { lowest: self.lowest + low, chances: (1..count + width).map(window).collect() };
    }

    /// Each margin that can come up, with its chance.
    pub fn margins(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.lowest..).zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    /// The chance of a margin within `grade`.
    pub fn chance_of(&self, grade: &Grade) -> f64 {
        let range = grade.margins();
        self.margins().filter(|(margin, _)| range.contains(margin)).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The chance that a side wins, or with `None` of a draw.
    pub fn win_rate(&self, grades: &[Grade], side: Option<usize>) -> f64 {
        let its_own = grades.iter().filter(|grade| grade.winner.map(SideId::index) == side);
        its_own.fold(0.0, |sum, grade| sum + self.chance_of(grade))
    }

    /// The mean margin.
    pub fn mean(&self) -> f64 {
        self.margins().map(|(margin, chance)| f64::from(margin) * chance).sum()
    }
}

fn read_losses(entry: Entry<'_>) -> Option<(i32, i32)> {
    let ends: Vec<Option<i32>> = entry.items().into_iter().map(|end| end.within(0..=limits::POINTS)).collect();
    match ends.into_iter().collect::<Option<Vec<i32>>>()?[..] {
        [low, high] if low <= high => Some((low, high)),
        [exactly] => Some((exactly, exactly)),
        _ => entry.reject("`losses` is not a range", "write the least and then the most, such as `losses = [4, 12]`"),
    }
}
