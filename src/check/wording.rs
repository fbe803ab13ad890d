//! Grades, ranges and shares as they are written.

use crate::base::signed;
use crate::model::{Scenario, Words};
use crate::play::{Grade, Player};
use crate::source::TemplateContext;

/// A result as the kit prints it, such as "Red Army tactical victory".
pub fn grade_title(scenario: &Scenario, grade: &Grade) -> String {
    let names = TemplateContext::default().with("grade", grade.name.as_str());
    match grade.winner {
        Some(side) => {
            scenario.words.fill("check.grade_win", &names.with("side", scenario.side(side).adjective.as_str()))
        }
        None => scenario.words.fill("check.grade_draw", &names),
    }
}

/// A result as the scenario's file spells it, such as "red tactical".
pub fn grade_label(scenario: &Scenario, grade: &Grade) -> String {
    let name = grade.name.as_str();
    grade.winner.map_or_else(|| name.to_owned(), |side| format!("{} {name}", scenario.side(side).id))
}

/// A range of margins as the kit prints it, such as "+41 to +121".
pub fn margin_range(words: &Words, from: Option<i32>, to: Option<i32>) -> String {
    let key = match (from, to) {
        (Some(from), Some(to)) if from == to => return signed(from),
        (Some(_), Some(_)) => "check.range",
        (Some(_), None) => "check.range_from",
        (None, Some(_)) => "check.range_to",
        (None, None) => "check.range_any",
    };
    let end = |margin: Option<i32>| margin.map(signed).unwrap_or_default();
    words.fill(key, &TemplateContext::default().with("low", end(from)).with("high", end(to)))
}

/// A share from 0 to 1 as a percentage to one decimal. Only none and all are written as 0 and 100.
pub fn percent(share: f64) -> String {
    match share {
        _ if share > 0.0 && share < 0.0005 => "<0.1%".to_owned(),
        _ if share > 0.9995 && share < 1.0 - 1e-12 => ">99.9%".to_owned(),
        _ => format!("{:.1}%", share * 100.0 + 1e-9),
    }
}

/// A share from 0 to 1 as a whole percentage. Only none and all are written as 0 and 100.
pub fn whole_percent(share: f64) -> String {
    match share {
        _ if share > 0.0 && share < 0.005 => "<1%".to_owned(),
        _ if (0.995..1.0 - 1e-12).contains(&share) => ">99%".to_owned(),
        _ => format!("{:.0}%", share * 100.0 + 1e-9),
    }
}

/// Names in a sentence: "a", "a and b", "a, b and c". Past the first `most` they are only counted.
pub fn listed(names: &[impl AsRef<str>], most: usize) -> String {
    let mut shown: Vec<String> = names.iter().take(most).map(|name| name.as_ref().to_owned()).collect();
    shown.extend((names.len() > most).then(|| format!("{} more", names.len() - most)));
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// "1 hex" or "2 hexes".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// An exact chance as a percentage, with up to two decimals.
pub fn percent_exact(share: f64) -> String {
    let digits = format!("{:.2}", share * 100.0 + 1e-9);
    format!("{}%", digits.trim_end_matches('0').trim_end_matches('.'))
}

/// A mean with its sign, to one decimal.
pub fn signed_mean(value: f64) -> String {
    match format!("{:.1}", value.abs()) {
        zero if zero == "0.0" => zero,
        size => format!("{}{size}", if value < 0.0 { '−' } else { '+' }),
    }
}

/// A figure for JSON and templates, in which a whole number prints without a decimal point.
pub fn figure(value: f64) -> serde_json::Value {
    /// Up to here every whole number is exact.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    if value.fract() == 0.0 && value.abs() <= EXACT { (value as i64).into() } else { value.into() }
}

/// A count with a comma between its thousands.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// The bots of one game, such as "planner against yielding planner".
pub fn bots(words: &Words, players: &[Player; 2]) -> String {
    let [first, second] = players.each_ref().map(|player| {
        let name = words.say(&format!("check.bot_{}", player.skill_in_play().name()));
        if player.yielding {
            words.fill("check.bot_yielding", &TemplateContext::default().with("bot", name))
        } else {
            name
        }
    });
    words.fill("check.bots", &TemplateContext::default().with("first", first).with("second", second))
}

/// A bot as JSON and recorded games name it.
pub fn bot_name(player: &Player) -> String {
    format!("{}{}", if player.yielding { "yielding " } else { "" }, player.skill_in_play().name())
}
