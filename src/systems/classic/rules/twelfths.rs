//! Numbers in halves, thirds and quarters, as costs and multipliers are.

use std::fmt;

use crate::source::Entry;

/// A number of twelfths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Twelfths(pub u32);

impl Twelfths {
    /// The number 1.
    pub const ONE: Self = Self(12);

    /// Reads `2`, `0.5`, `"1/3"` or `"1 1/2"`, from 0 to `most`.
    pub fn read(entry: Entry<'_>, most: u32) -> Option<Self> {
        let text = entry.shown()?;
        let twelfths = parse(&text).map(|number| 12.0 * number);
        let exact = twelfths.filter(|it| (it - it.round()).abs() < 0.05 && (0.0..=f64::from(12 * most)).contains(it));
        exact.map(|it| Self(it.round() as u32)).or_else(|| {
            let hint = format!("choose from 0 to {most}, in halves, thirds or quarters, as in 2, 0.5 or \"1/3\"");
            entry.reject(format!("`{}` cannot be `{text}`", entry.key()), hint)
        })
    }
}

fn parse(text: &str) -> Option<f64> {
    let text = text.replace('½', " 1/2").replace('⅓', " 1/3").replace('¼', " 1/4").replace('¾', " 3/4");
    let part = |part: &str| match part.split_once('/') {
        Some((top, bottom)) => Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?),
        None => part.parse().ok(),
    };
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [only] => part(only),
        [whole, fraction] if fraction.contains('/') => Some(f64::from(whole.parse::<u32>().ok()?) + part(fraction)?),
        _ => None,
    }
}

/// The greatest number that divides both.
pub fn common_factor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_factor(b, a % b) }
}

impl fmt::Display for Twelfths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, rest) = (self.0 / 12, self.0 % 12);
        let factor = common_factor(12, rest);
        let part = match rest {
            0 => return write!(f, "{whole}"),
            3 => "¼".to_owned(),
            6 => "½".to_owned(),
            9 => "¾".to_owned(),
            _ => format!("{}{}/{}", if whole > 0 { "\u{a0}" } else { "" }, rest / factor, 12 / factor),
        };
        if whole > 0 { write!(f, "{whole}{part}") } else { f.write_str(&part) }
    }
}

impl serde::Serialize for Twelfths {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
