//! Text for the scenarios that hexpress writes itself.

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    // JSON's escapes are all TOML's too, and unlike TOML's own writers it keeps to one line and one kind of quote.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// A title for a scenario made from `file`: `river_crossing.tmx` gives `River crossing`.
pub fn title_for(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem).replace('_', " ");
    let mut letters = stem.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The first lines of a scenario that brings no rules.
pub fn scenario_head(title: &str) -> String {
    include_str!("../../templates/blank.toml").replace("TITLE", &quoted(title))
}
