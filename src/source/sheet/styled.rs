//! A cell's styled text as plain text that says the same: raised and lowered characters become Unicode's, and what is
//! struck out is left out.

use super::cells::{CellLoss, RawCell};

/// The characters that the bundled fonts have in a raised form, and those forms.
const RAISED: [&str; 2] = ["0123456789+-−=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"];
const LOWERED: [&str; 2] = ["0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"];

/// Where text stands on its line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TextHeight {
    #[default]
    Level,
    Raised,
    Lowered,
}

/// What of a font changes the meaning of a text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RunStyle {
    pub is_struck: bool,
    pub baseline: TextHeight,
}

/// The cell that shows `runs` one after another.
pub fn cell<'r>(runs: impl IntoIterator<Item = (&'r str, RunStyle)>) -> RawCell {
    let (mut cell, mut struck) = (RawCell::default(), String::new());
    for (text, style) in runs {
        if style.is_struck {
            struck.push_str(text);
            continue;
        }
        match shifted(text, style.baseline) {
            Some(text) => cell.text.push_str(&text),
            None => {
                cell.text.push_str(text);
                cell.loss = Some(CellLoss::Baseline);
            }
        }
    }
    match (struck.trim().is_empty(), cell.text.trim().is_empty()) {
        (true, _) => cell,
        (false, true) => RawCell { loss: Some(CellLoss::AllStruck), ..RawCell::text(struck) },
        (false, false) => RawCell { loss: cell.loss.or(Some(CellLoss::SomeStruck)), ..cell },
    }
}

/// `None` if a letter or digit has no such form. A sign such as `*` or `†` reads the same wherever it stands.
fn shifted(text: &str, baseline: TextHeight) -> Option<String> {
    let [level, forms] = match baseline {
        TextHeight::Level => return Some(text.to_owned()),
        TextHeight::Raised => RAISED,
        TextHeight::Lowered => LOWERED,
    };
    let form = |c: char| level.chars().zip(forms.chars()).find(|&(plain, form)| c == plain || c == form);
    text.chars().map(|c| form(c).map(|(_, form)| form).or((!c.is_alphanumeric()).then_some(c))).collect()
}
