//! Shares and means with their uncertainty. Every interval is at 95%.

/// Standard errors either side of an estimate in a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

/// A share of games, and Wilson's interval for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    /// From 0 to 1.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Share {
    /// `count` out of `games`.
    pub fn of(count: u64, games: u64) -> Self {
        Self::estimated(ratio(count as f64, games), games as f64)
    }

    /// `value`, known as well as if it came from this many games.
    pub fn estimated(value: f64, games: f64) -> Self {
        if games <= 0.0 {
            return Self { value, low: 0.0, high: 1.0 };
        }
        let pull = Z * Z / games;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let half = Z * ((value * (1.0 - value)).max(0.0) / games + pull / (4.0 * games)).sqrt() / (1.0 + pull);
        let low = if value <= 0.0 { 0.0 } else { centre - half };
        Self { value, low, high: if value >= 1.0 { 1.0 } else { centre + half } }
    }

    /// Whether this share is above `other` by more than chance explains (Newcombe's test).
    pub fn exceeds(self, other: Self) -> bool {
        self.value - other.value > (self.value - self.low).hypot(other.high - other.value)
    }
}

/// `sum / count`, and 0 where there is nothing to count.
pub fn ratio(sum: f64, count: u64) -> f64 {
    if count == 0 { 0.0 } else { sum / count as f64 }
}

/// Whole numbers, summed so that the order in which they come cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Sample {
    /// Takes in one more.
    pub fn add(&mut self, value: i64) {
        self.absorb(Self { count: 1, sum: value.into(), squares: i128::from(value).pow(2) });
    }

    /// Takes in all of `other`.
    pub fn absorb(&mut self, other: Self) {
        *self =
            Self { count: self.count + other.count, sum: self.sum + other.sum, squares: self.squares + other.squares };
    }

    /// Their mean.
    pub fn mean(self) -> f64 {
        ratio(self.sum as f64, self.count)
    }

    /// The ends of the interval for a mean that lies between −1 and 1, such as a change in a share of games.
    pub fn share_interval(self) -> (f64, f64) {
        // Where every pair has come out alike, a change may still be too rare to have been seen.
        let reach = self.half_width().unwrap_or(2.0).max(3.0 / self.count.max(1) as f64);
        ((self.mean() - reach).max(-1.0), (self.mean() + reach).min(1.0))
    }

    /// Whether the mean is further from 0 than chance explains.
    pub fn is_clear_of_zero(self) -> bool {
        self.half_width().is_some_and(|half_width| self.mean().abs() > half_width)
    }

    /// Half the width of the mean's interval, by Student's t; `None` with fewer than two values.
    pub fn half_width(self) -> Option<f64> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)? as f64;
        let variance = (self.squares as f64 - self.sum as f64 * self.mean()).max(0.0) / freedom;
        // The first terms of Fisher's expansion: within 1% from five values up.
        let t = Z
            + (Z.powi(3) + Z) / (4.0 * freedom)
            + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * freedom * freedom);
        Some(t * (variance / self.count as f64).sqrt())
    }
}

/// The least value at or below which lies `share` of the weight. `weights` is sorted by value.
pub fn quantile(weights: &[(i32, f64)], share: f64) -> Option<i32> {
    let mut wanted = share * weights.iter().map(|(_, weight)| weight).sum::<f64>();
    let reached = weights.iter().find(|(_, weight)| {
        wanted -= weight;
        wanted <= 0.0
    });
    Some(reached.or(weights.last())?.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    #[test]
    fn wilson_intervals_are_those_of_the_formula_worked_on_paper() {
        for (count, games, low, high) in [(612, 2000, 0.2862, 0.3266), (0, 20, 0.0, 0.1611), (20, 20, 0.8389, 1.0)] {
            let share = Share::of(count, games);
            assert!((share.low - low).abs() < 1e-4 && (share.high - high).abs() < 1e-4, "{share:?}");
        }
    }

    #[test]
    fn intervals_hold_the_truth_nineteen_times_in_twenty() {
        let mut rng = Rng::new(5, &[]);
        let (mut shares, mut means) = (0, 0);
        for _ in 0..2000 {
            let mut sample = Sample::default();
            let rolls: Vec<u32> = (0..60).map(|_| rng.below(6)).collect();
            rolls.iter().for_each(|&roll| sample.add(roll.into()));
            let share = Share::of(rolls.iter().filter(|&&roll| roll < 2).count() as u64, 60);
            shares += u32::from((share.low..share.high).contains(&(1.0 / 3.0)));
            means += u32::from((sample.mean() - 2.5).abs() <= sample.half_width().unwrap());
        }
        assert!((1860..1950).contains(&shares) && (1860..1940).contains(&means), "{shares} {means}");
    }
}
