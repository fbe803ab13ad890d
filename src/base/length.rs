//! Lengths on paper, and how authors write them.

use std::str::FromStr;

/// A length on paper. Points and pixels exist only in `export`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Mm(pub f64);

impl Mm {
    /// One inch.
    pub const INCH: Self = Self(25.4);

    /// The length of `points` typographic points.
    pub const fn pt(points: f64) -> Self {
        Self(points * Self::INCH.0 / 72.0)
    }

    /// This length in typographic points.
    pub const fn in_pt(self) -> f64 {
        self.0 * 72.0 / Self::INCH.0
    }
}

impl FromStr for Mm {
    type Err = String;

    /// Reads `19mm`, `1.9cm`, `0.5in`, `5/8in`, `1 1/4 in` or `6pt`. The error is a hint.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase().replace('−', "-");
        let units = [("mm", 1.0), ("cm", 10.0), ("in", Self::INCH.0), ("\"", Self::INCH.0), ("pt", Self::pt(1.0).0)];
        units
            .iter()
            .find_map(|&(unit, size)| Some(amount(text.strip_suffix(unit)?.trim())? * size))
            .filter(|length| length.is_finite())
            .map(Self)
            .ok_or_else(|| "write a number and its unit, such as \"19mm\", \"5/8in\" or \"0.5in\"".to_owned())
    }
}

fn amount(text: &str) -> Option<f64> {
    let Some((top, bottom)) = text.split_once('/') else {
        return text.parse().ok();
    };
    let (whole, top) = top.trim().split_once(' ').unwrap_or(("0", top));
    let part = |digits: &str| digits.trim().parse::<u32>().ok().map(f64::from);
    Some(part(whole)? + part(top)? / part(bottom)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_read_in_every_unit() {
        for (text, mm) in
            [("19mm", 19.0), ("5/8in", 15.875), ("0.5 IN", 12.7), ("1 1/4in", 31.75), ("72pt", 25.4), ("-3mm", -3.0)]
        {
            assert!((text.parse::<Mm>().unwrap().0 - mm).abs() < 1e-9, "{text}");
        }
    }

    #[test]
    fn a_length_needs_a_finite_number_and_a_unit() {
        for text in ["19", "mm", "5/0in", "infmm", "nanmm", "1/2/3in", ""] {
            assert!(text.parse::<Mm>().is_err(), "{text}");
        }
    }
}
