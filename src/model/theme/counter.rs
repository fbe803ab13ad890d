//! How counters and cards look.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::base::{Color, Span, suggest};
use crate::source::Entry;

/// The roles that every theme must colour, since layouts may use them.
const NEEDED: [&str; 9] = ["paper", "dark", "ground", "deep", "pale", "spent", "wash", "accent", "alert"];
/// The roles that come before a theme's own.
const GIVEN: [&str; 4] = ["color", "stripe", "black", "white"];

/// How counters and cards look.
#[derive(Clone, Debug)]
pub struct CounterStyle {
    /// The set of troop symbols, unless the scenario chooses one.
    pub symbols: String,
    /// The colour of a piece that has none of its own.
    pub neutral: Color,
    /// Whether every colour is printed as its grey.
    pub grey: bool,
    /// The layout that this theme draws in place of another.
    pub layouts: BTreeMap<String, String>,
    /// Each role's colour, which may use the roles before it.
    roles: Vec<(String, Tint)>,
}

/// A colour as a theme or a layout writes it: `deep`, `#b5332e`, or a mix such as `color 40% paper`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tint {
    base: Tone,
    /// The share of the way to another tone.
    towards: Option<(f64, Tone)>,
}

#[derive(Clone, Debug, PartialEq)]
enum Tone {
    Fixed(Color),
    Role(String),
}

/// The colour of every role on one piece.
#[derive(Clone, Debug)]
pub struct Palette<'a> {
    grey: bool,
    colors: Vec<(&'a str, Color)>,
}

impl CounterStyle {
    /// The sets in which a symbol is looked for, in order, where the scenario has `chosen` one or not.
    pub fn symbol_sets<'a>(&'a self, chosen: Option<&'a (String, Span)>) -> [&'a str; 4] {
        [chosen.map_or(&self.symbols, |(set, _)| set), "common", "crests", "nato"]
    }

    pub(super) fn read(root: Entry<'_>) -> Option<Self> {
        let (symbols, neutral) = (root.required("symbols"), root.required("neutral"));
        let layouts = root.get("layouts").map(Entry::entries).unwrap_or_default();
        let layouts = layouts.iter().filter_map(|entry| Some((entry.key().to_owned(), entry.read()?))).collect();
        let grey = root.optional("grey").unwrap_or(false);
        let colors = root.need("colors")?;
        let mut roles: Vec<(String, Tint)> = Vec::new();
        for entry in colors.entries() {
            let known = GIVEN.into_iter().chain(roles.iter().map(|(role, _)| role.as_str())).collect::<Vec<_>>();
            let tint = Tint::read(entry, &known);
            roles.extend(tint.map(|tint| (entry.key().to_owned(), tint)));
        }
        let complete = NEEDED.map(|role| colors.need(role).is_some()).iter().all(|&found| found);
        complete.then_some(Self { symbols: symbols?, neutral: neutral?, grey, layouts, roles })
    }

    /// The name of every role.
    pub fn roles(&self) -> impl Iterator<Item = &str> {
        GIVEN.into_iter().chain(self.roles.iter().map(|(role, _)| role.as_str()))
    }

    /// The roles' colours on a piece with this colour and stripe.
    pub fn palette(&self, color: Option<Color>, stripe: Option<Color>) -> Palette<'_> {
        let color = color.unwrap_or(self.neutral);
        let given = GIVEN.into_iter().zip([color, stripe.unwrap_or(color), Color::BLACK, Color::WHITE]);
        let mut palette = Palette { grey: self.grey, colors: Vec::new() };
        palette.colors = given.map(|(role, color)| (role, palette.printed(color))).collect();
        for (role, tint) in &self.roles {
            palette.colors.push((role, palette.mix(tint, Color::BLACK)));
        }
        palette
    }
}

impl Palette<'_> {
    /// The least contrast between text and what it stands on.
    pub const READABLE: f64 = 4.5;

    /// A role's colour.
    pub fn role(&self, role: &str) -> Color {
        self.colors.iter().rfind(|(name, _)| *name == role).map_or(Color::BLACK, |&(_, color)| color)
    }

    /// The colour of `tint` where it lies on `under`.
    pub fn mix(&self, tint: &Tint, under: Color) -> Color {
        let color = |tone: &Tone| match tone {
            Tone::Fixed(color) => self.printed(*color),
            Tone::Role(role) if role == "ink" => self.ink(under),
            Tone::Role(role) if role == "under" => under,
            Tone::Role(role) => self.role(role),
        };
        let base = color(&tint.base);
        tint.towards.as_ref().map_or(base, |(share, other)| base.mix(color(other), *share))
    }

    /// The theme's light or dark, whichever reads on `under`; pure white or black where neither does.
    pub fn ink(&self, under: Color) -> Color {
        let ink = self.role(if under.ink() == Color::BLACK { "dark" } else { "paper" });
        if ink.contrast(under) >= Self::READABLE { ink } else { under.ink() }
    }

    /// `color` as this theme prints it.
    pub fn printed(&self, color: Color) -> Color {
        if !self.grey {
            return color;
        }
        let level = match color.luminance() {
            dark @ ..=0.003_130_8 => dark * 12.92,
            light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
        };
        let level = (level * 255.0).round() as u8;
        Color::rgb(level, level, level)
    }
}

impl Tint {
    /// The colour of one role.
    pub fn role(role: &str) -> Self {
        Self { base: Tone::Role(role.to_owned()), towards: None }
    }

    /// Whether this is a mix that starts from `role`.
    pub fn starts_from(&self, role: &str) -> bool {
        matches!(&self.base, Tone::Role(base) if base == role)
    }

    /// Reads a colour that may name any of `roles`.
    pub fn read(entry: Entry<'_>, roles: &[&str]) -> Option<Self> {
        let text = entry.text()?;
        Self::parse(text, roles).map_err(|hint| entry.error(format!("`{text}` is not a colour"), hint)).ok()
    }

    /// Parses a colour that may name any of `roles`. The error is a hint.
    pub fn parse(text: &str, roles: &[&str]) -> Result<Self, String> {
        let tone = |text: &str| match text.trim() {
            role if roles.contains(&role) => Ok(Tone::Role(role.to_owned())),
            text => Color::from_str(text).map(Tone::Fixed).map_err(|hint| {
                if text.contains(['#', '(']) {
                    hint
                } else {
                    format!("{}, or write one as \"#b5332e\"", suggest(text, roles))
                }
            }),
        };
        let share = |word: &str| word.strip_suffix('%')?.parse().ok().filter(|share| (0.0..=100.0).contains(share));
        let words: Vec<&str> = text.split_whitespace().collect();
        Ok(match words.iter().enumerate().find_map(|(at, word)| Some((at, share(word)?))) {
            Some((at, percent)) => {
                let percent: f64 = percent;
                let (base, other) = (tone(&words[..at].join(" "))?, tone(&words[at + 1..].join(" "))?);
                Self { base, towards: Some((percent / 100.0, other)) }
            }
            None => Self { base: tone(text)?, towards: None },
        })
    }
}
