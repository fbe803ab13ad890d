//! An axis with round numbers on it.

/// The values that an axis spans, and the step between its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartAxis {
    pub low: f64,
    pub high: f64,
    step: f64,
}

impl ChartAxis {
    /// An axis over `values`, with about `ticks` numbers on it: whole ones only, if the values are.
    /// It also reaches each of `marks`.
    pub fn over(values: impl Iterator<Item = f64> + Clone, marks: &[f64], ticks: f64) -> Self {
        let whole = values.clone().all(|value| !value.is_finite() || value.fract() == 0.0);
        let values = values.chain(marks.iter().copied()).filter(|value| value.is_finite());
        let low = values.clone().reduce(f64::min).unwrap_or(0.0);
        let high = values.reduce(f64::max).filter(|&high| high > low + 1e-9).unwrap_or(low + 1.0);

        let rough = (high - low) / ticks.max(1.0);
        let power = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
        Self { low, high, step: if whole { step.max(1.0) } else { step } }
    }

    /// This axis, stretched to end on its numbers.
    pub fn rounded(self) -> Self {
        let (low, high) = ((self.low / self.step + 1e-9).floor(), (self.high / self.step - 1e-9).ceil());
        Self { low: low * self.step, high: high * self.step, ..self }
    }

    /// This axis, `by` longer at each end.
    pub fn padded(self, by: f64) -> Self {
        Self { low: self.low - by, high: self.high + by, ..self }
    }

    /// How far along it `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        if value.is_finite() { ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) } else { 0.0 }
    }

    /// Each number on it, and how that is printed.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let places = (-self.step.log10().floor()).max(0.0) as usize;
        let (first, last) =
            ((self.low / self.step - 1e-9).ceil() as i64, (self.high / self.step + 1e-9).floor() as i64);
        let tick = |index: i64| {
            let value = index as f64 * self.step;
            (value, format!("{value:.places$}").replace('-', "−"))
        };
        (first..=last).take(100).map(tick).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(values: &[f64]) -> Vec<String> {
        ChartAxis::over(values.iter().copied(), &[], 5.0).rounded().ticks().into_iter().map(|(_, text)| text).collect()
    }

    #[test]
    fn numbers_are_round_and_cover_the_values() {
        assert_eq!(numbers(&[-33.0, 58.0]), ["−40", "−20", "0", "20", "40", "60"]);
        assert_eq!(numbers(&[0.0, 0.31]), ["0.0", "0.1", "0.2", "0.3", "0.4"]);
        assert_eq!(numbers(&[1.0, 3.0]), ["1", "2", "3"]);
        assert_eq!(numbers(&[f64::NAN]), ["0", "1"]);
    }
}
