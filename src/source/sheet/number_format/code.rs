//! Reads a number format into its sections.

use std::cmp::Ordering;

const COLORS: [&str; 9] = ["black", "blue", "cyan", "green", "magenta", "red", "white", "yellow", "color"];

/// One of the parts between a format's semicolons.
#[derive(Default)]
pub struct FormatSection {
    pub tokens: Vec<FormatToken>,
    pub condition: Option<FormatCondition>,
    /// Whether it asks for a language other than English.
    pub is_foreign: bool,
}

/// Which numbers a section is for, as in `[>=10]`.
pub struct FormatCondition {
    signs: String,
    pub limit: f64,
}

/// The smallest part of a format that means something.
#[derive(Clone, PartialEq, Eq)]
pub enum FormatToken {
    Literal(String),
    /// `0`, `#` or `?`, which differ in what stands for a needless zero.
    Digit(char),
    /// Any other character outside quotes. Some mean something by where they stand, as `.` and `/` do.
    Sign(char),
    /// `E+`, or `E-` if it is false.
    Exponent(bool),
    General,
    /// `@`.
    Text,
    /// So many of `y`, `m`, `d`, `h` or `s`.
    Date(char, usize),
    /// The same in brackets, which counts on past a day, an hour or a minute.
    Elapsed(char, usize),
    /// `AM/PM`.
    HalfDay,
}

impl FormatSection {
    pub fn is_date(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, FormatToken::Date(..) | FormatToken::Elapsed(..)))
    }

    pub fn is_for_text(&self) -> bool {
        self.tokens.contains(&FormatToken::Text)
    }

    /// Takes in what stands in square brackets, unless that is unknown.
    fn bracket(&mut self, inside: &str) -> Option<()> {
        let lower = inside.to_ascii_lowercase();
        let first = lower.chars().next()?;
        match first {
            '<' | '>' | '=' => {
                let (signs, limit) = inside.split_at(inside.find(|c| !"<>=".contains(c))?);
                self.condition = Some(FormatCondition { signs: signs.to_owned(), limit: limit.trim().parse().ok()? });
            }
            '$' => {
                let (currency, language) = inside[1..].split_once('-').unwrap_or((&inside[1..], ""));
                self.is_foreign = !(language.is_empty() || language.ends_with("09") || language.starts_with("en"));
                self.tokens.push(FormatToken::Literal(currency.to_owned()));
            }
            'h' | 'm' | 's' if lower.chars().all(|c| c == first) => {
                self.tokens.push(FormatToken::Elapsed(first, lower.len()));
            }
            _ => return COLORS.iter().any(|color| lower.starts_with(color)).then_some(()),
        }
        Some(())
    }
}

impl FormatCondition {
    pub fn holds(&self, number: f64) -> bool {
        self.signs.contains(match number.partial_cmp(&self.limit) {
            Some(Ordering::Less) => '<',
            Some(Ordering::Greater) => '>',
            _ => '=',
        })
    }
}

impl FormatToken {
    /// What it prints where it has no meaning.
    pub fn as_written(&self) -> String {
        match self {
            Self::Literal(text) => text.clone(),
            Self::Sign(sign) | Self::Digit(sign) => sign.to_string(),
            _ => String::new(),
        }
    }
}

/// The sections of `code`; `None` if it is damaged, or asks for other numerals or another calendar.
pub fn parse(code: &str) -> Option<Vec<FormatSection>> {
    let (mut sections, mut section, mut rest) = (Vec::new(), FormatSection::default(), code);
    while let Some(first) = rest.chars().next() {
        let (after, lower) = (&rest[first.len_utf8()..], first.to_ascii_lowercase());
        let word = |word: &str| rest.split_at_checked(word.len()).filter(|(own, _)| own.eq_ignore_ascii_case(word));
        let (token, left) = match lower {
            _ if let Some((_, left)) = word("general") => (FormatToken::General, left),
            _ if let Some((_, left)) = word("am/pm") => (FormatToken::HalfDay, left),
            ';' => {
                sections.push(std::mem::take(&mut section));
                rest = after;
                continue;
            }
            '[' => {
                let (inside, left) = after.split_once(']')?;
                section.bracket(inside)?;
                rest = left;
                continue;
            }
            '"' => after.split_once('"').map(|(text, left)| (FormatToken::Literal(text.to_owned()), left))?,
            // `_` leaves room for the next character, and `*` fills the cell with it.
            '\\' | '_' | '*' => {
                let (next, left) = after.split_at(after.chars().next()?.len_utf8());
                let text = if first == '\\' { next } else { " " };
                (FormatToken::Literal(text.to_owned()), left)
            }
            '0' | '#' | '?' => (FormatToken::Digit(first), after),
            '@' => (FormatToken::Text, after),
            'e' if after.starts_with(['+', '-']) => (FormatToken::Exponent(after.starts_with('+')), &after[1..]),
            'y' | 'm' | 'd' | 'h' | 's' => {
                let left = rest.trim_start_matches(|c: char| c.eq_ignore_ascii_case(&lower));
                (FormatToken::Date(lower, rest.len() - left.len()), left)
            }
            'a' | 'b' | 'e' | 'g' => return None,
            _ => (FormatToken::Sign(first), after),
        };
        section.tokens.push(token);
        rest = left;
    }
    sections.extend((!code.is_empty()).then_some(section));
    (sections.len() <= 4).then_some(sections)
}
