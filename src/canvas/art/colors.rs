//! Today's CSS colours, in the older forms that the SVG parser knows.

use color::{DynamicColor, HueDirection, Srgb};

use super::css::divided;

/// The properties whose value is a colour or a paint.
pub const PROPERTIES: [&str; 7] =
    ["fill", "stroke", "color", "background-color", "stop-color", "flood-color", "lighting-color"];
/// The most functions inside one another.
const DEEPEST: usize = 8;

/// `value` as the parser knows it; `None` if it is no colour.
pub fn plain(value: &str) -> Option<String> {
    resolve(value, 0)
}

fn resolve(value: &str, depth: usize) -> Option<String> {
    let (value, lower) = (value.trim(), value.trim().to_ascii_lowercase());
    let inner = |value: &str| (depth < DEEPEST).then(|| resolve(value, depth + 1))?;
    let keyword = ["none", "inherit", "currentColor"].into_iter().find(|word| word.eq_ignore_ascii_case(value));
    if let Some(keyword) = keyword.or((lower == "unset").then_some("inherit")) {
        return Some(keyword.to_owned());
    }
    // The parser reads `rgb(9 9 9 / 50%)` wrongly or not at all.
    if svgtypes::Paint::from_str(value).is_ok() && (!value.contains('/') || lower.starts_with("url(")) {
        return Some(value.to_owned());
    }
    match words(value, ' ')[..] {
        [link, ref rest @ ..] if lower.starts_with("url(") => {
            Some(format!("{link} {}", inner(&rest.join(" ")).unwrap_or_default()))
        }
        // A colour in a profile or in inks follows the same colour in sRGB.
        [srgb, other] if ["icc-", "device-", "cie"].iter().any(|kind| other.starts_with(kind)) => inner(srgb),
        _ => match lower.strip_suffix(')').and_then(|call| call.split_once('(')) {
            Some(("light-dark", colors)) => inner(words(colors, ',').first()?),
            Some(("color-mix", colors)) => mix(&words(colors, ','), &inner).map(hex),
            _ => color::parse_color(&lower).ok().map(hex),
        },
    }
}

/// The colour that `color-mix(in SPACE, A 30%, B)` gives.
fn mix(arguments: &[&str], resolve: &dyn Fn(&str) -> Option<String>) -> Option<DynamicColor> {
    let [space, first, second] = arguments else { return None };
    let space = space.strip_prefix("in ")?.trim().parse().ok()?;
    let part = |text: &str| {
        let (shares, color): (Vec<&str>, Vec<&str>) =
            words(text, ' ').into_iter().partition(|word| word.ends_with('%'));
        let share = shares.first().and_then(|share| share.trim_end_matches('%').parse::<f32>().ok());
        Some((color::parse_color(&resolve(color.first()?)?).ok()?, share))
    };
    let ((first, a), (second, b)) = (part(first)?, part(second)?);
    let a = a.unwrap_or(100.0 - b.unwrap_or(50.0));
    let b = b.unwrap_or(100.0 - a);
    let mixed = first.interpolate(second, space, HueDirection::Shorter).eval(b / (a + b));
    Some(mixed.multiply_alpha(((a + b) / 100.0).min(1.0)))
}

fn words(text: &str, mark: char) -> Vec<&str> {
    divided(text, mark).into_iter().map(|range| text[range].trim()).filter(|word| !word.is_empty()).collect()
}

fn hex(color: DynamicColor) -> String {
    format!("{:x}", color.to_alpha_color::<Srgb>().to_rgba8())
}
