//! A number under a format: with so many decimals, as a fraction, or with an exponent.

use super::code::FormatToken::{self, Digit, Exponent, General, Sign};

/// The digits that spreadsheets keep of a number, which hides what binary fractions add.
const KEPT: usize = 15;

/// `number` as `tokens` show it. One that shows as zero has no sign.
pub fn show(tokens: &[FormatToken], number: f64) -> Option<String> {
    let size = number.abs();
    let stroke = tokens.windows(2).position(|pair| matches!(pair, [Digit(_), Sign('/')]));
    let exponent = tokens.iter().position(|token| matches!(token, Exponent(_)));
    let (text, is_zero) = match (stroke, exponent) {
        _ if !tokens.iter().any(is_digit) => {
            let shown = |token: &FormatToken| if *token == General { general(size) } else { token.as_written() };
            (tokens.iter().map(shown).collect(), !tokens.contains(&General))
        }
        _ if tokens.contains(&General) => return None,
        (Some(before), _) => fraction(&tokens[..=before], &tokens[before + 2..], size)?,
        (None, Some(at)) => scientific(&tokens[..at], tokens[at] == Exponent(true), &tokens[at + 1..], size),
        (None, None) => decimal(tokens, size, 0),
    };
    Some(if number < 0.0 && !is_zero { format!("-{text}") } else { text })
}

/// A number with no format.
pub fn general(number: f64) -> String {
    let rounded: f64 = format!("{number:.0$e}", KEPT - 1).parse().unwrap_or(number);
    match rounded == 0.0 || (1e-15..1e16).contains(&rounded.abs()) {
        // Adding zero takes the sign off a negative zero.
        true => (rounded + 0.0).to_string(),
        false => format!("{rounded:E}"),
    }
}

fn is_digit(token: &FormatToken) -> bool {
    matches!(token, Digit(_))
}

fn places(tokens: &[FormatToken]) -> usize {
    tokens.iter().filter(|token| is_digit(token)).count()
}

/// What stands before the decimal point, and what stands after it if there is one.
fn halves(tokens: &[FormatToken]) -> (&[FormatToken], Option<&[FormatToken]>) {
    let point = tokens.iter().position(|token| *token == Sign('.'));
    point.map_or((tokens, None), |point| (&tokens[..point], Some(&tokens[point + 1..])))
}

/// The digits of `size`, and the power of ten of the first.
fn significant(size: f64) -> (u64, i32) {
    let text = format!("{size:.0$e}", KEPT - 1).replace('.', "");
    let (digits, power) = text.split_once('e').unwrap_or_default();
    (digits.parse().unwrap_or(0), power.parse().unwrap_or(0))
}

/// `size` times ten to the `shift`, rounded to a whole number with halves going up. Zero has no digits.
fn rounded(size: f64, shift: i32) -> String {
    let (digits, power) = significant(size);
    let zeros = power + shift + 1 - KEPT as i32;
    let text = match 10_u64.checked_pow(zeros.unsigned_abs()) {
        _ if zeros >= 0 => format!("{digits}{}", "0".repeat(zeros as usize)),
        Some(unit) => ((digits + unit / 2) / unit).to_string(),
        None => String::new(),
    };
    text.trim_start_matches('0').to_owned()
}

/// `size` times ten to the `shift`, and whether that shows as zero.
fn decimal(tokens: &[FormatToken], size: f64, mut shift: i32) -> (String, bool) {
    // A comma between digits groups thousands, and one after them divides by a thousand.
    let (mut kept, mut is_grouped) = (Vec::new(), false);
    for (place, token) in tokens.iter().enumerate() {
        match token {
            Sign(',') if kept.last().is_some_and(is_digit) => match tokens.get(place + 1) {
                Some(Digit(_)) => is_grouped = true,
                _ => shift -= 3,
            },
            _ => kept.push(token.clone()),
        }
    }
    shift += if kept.contains(&Sign('%')) { 2 } else { 0 };
    let (before, after) = halves(&kept);
    let decimals = places(after.unwrap_or_default());
    let digits = rounded(size, shift + decimals as i32);
    let padded = format!("{digits:0>decimals$}");
    let (whole, part) = padded.split_at(padded.len() - decimals);
    let mut text = whole_number(before, whole, is_grouped);
    if let Some(after) = after {
        let mut part = part.trim_end_matches('0').chars();
        let has_point = !part.as_str().is_empty() || after.iter().any(|it| matches!(it, Digit('0' | '?')));
        text.extend(has_point.then_some('.'));
        for token in after {
            match token {
                Digit(mark) => text.extend(part.next().or(filler(*mark))),
                other => text.push_str(&other.as_written()),
            }
        }
    }
    (text, digits.is_empty())
}

/// What stands for a zero that is not needed.
fn filler(mark: char) -> Option<char> {
    match mark {
        '0' => Some('0'),
        '?' => Some(' '),
        _ => None,
    }
}

/// Fills the places of `tokens` with `digits`, from the right. The first place takes all that are left.
fn whole_number(tokens: &[FormatToken], digits: &str, is_grouped: bool) -> String {
    let (mut digits, mut backwards, mut written) = (digits.chars().rev(), Vec::new(), 0);
    let first = tokens.iter().position(is_digit);
    if first.is_none() {
        backwards.extend(digits.by_ref());
    }
    for (place, token) in tokens.iter().enumerate().rev() {
        let Digit(mark) = token else {
            backwards.extend(token.as_written().chars().rev());
            continue;
        };
        let own = digits.next().or(filler(*mark));
        for digit in own.into_iter().chain(digits.by_ref().take(if first == Some(place) { usize::MAX } else { 0 })) {
            backwards.extend((is_grouped && written > 0 && written % 3 == 0 && digit != ' ').then_some(','));
            backwards.push(digit);
            written += 1;
        }
    }
    backwards.into_iter().rev().collect()
}

/// With several places before the point, the exponent is a multiple of their number.
fn scientific(before: &[FormatToken], has_plus: bool, after: &[FormatToken], size: f64) -> (String, bool) {
    let step = places(halves(before).0).max(1) as i32;
    let mut power = significant(size).1.div_euclid(step) * step;
    // Rounding may carry into one more place.
    if rounded(size, places(before) as i32 - step - power).len() > places(before) {
        power += step;
    }
    let sign = match power < 0 {
        true => "-",
        false if has_plus => "+",
        false => "",
    };
    let (text, is_zero) = decimal(before, size, -power);
    (format!("{text}E{sign}{}", whole_number(after, &power.abs().to_string(), false)), is_zero)
}

/// `before` and `after` are the tokens on each side of the stroke.
fn fraction(before: &[FormatToken], after: &[FormatToken], size: f64) -> Option<(String, bool)> {
    let (lead, top) = before.split_at(before.iter().rposition(|token| !is_digit(token)).map_or(0, |last| last + 1));
    let (bottom, tail) = after.split_at(after.iter().take_while(|it| matches!(it, Digit(_) | Sign('1'..='9'))).count());
    if !(1..=6).contains(&bottom.len()) || size >= 1e9 {
        return None;
    }
    let written = |tokens: &[FormatToken]| tokens.iter().map(FormatToken::as_written).collect::<String>();
    let (over, under) = match written(bottom).parse::<u64>() {
        Ok(under) if under > 0 => ((size * under as f64 - 0.5).ceil() as u64, under),
        _ => nearest_fraction(size, 10_u64.pow(bottom.len() as u32) - 1),
    };
    let part = |over: u64| format!("{}/{under}", whole_number(top, &over.to_string(), false));
    let text = match lead.iter().rposition(is_digit) {
        None => written(lead) + &part(over),
        Some(last) => {
            let whole = decimal(&lead[..=last], (over / under) as f64, 0).0;
            match over % under {
                0 if over == 0 => whole_number(&lead[..=last], "0", false) + " ",
                0 => whole + " ",
                left => whole + &written(&lead[last + 1..]) + &part(left),
            }
        }
    };
    Some((text + &written(tail), over == 0))
}

/// The fraction nearest to `size` whose denominator is no more than `most`, by continued fractions.
fn nearest_fraction(size: f64, most: u64) -> (u64, u64) {
    let (mut earlier, mut best, mut left) = ((1, 0), (size as u64, 1), size.fract());
    let error = |(over, under): (u64, u64)| (over as f64 / under as f64 - size).abs();
    while left > 1e-12 {
        let (wanted, allowed) = (left.recip() as u64, (most - earlier.1) / best.1);
        let times = wanted.min(allowed);
        let next = (earlier.0 + times * best.0, earlier.1 + times * best.1);
        if wanted > allowed {
            return if times > 0 && error(next) < error(best) { next } else { best };
        }
        (earlier, best, left) = (best, next, left.recip().fract());
    }
    best
}
