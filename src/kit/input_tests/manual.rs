//! Every limit has a row in the manual, and a test at its edge.

use std::path::Path;

/// Each line of a `limits.rs` from a constant's name on.
fn constants() -> impl Iterator<Item = &'static str> {
    let files = [include_str!("../../base/limits.rs"), include_str!("../../systems/banners/limits.rs")];
    files.into_iter().flat_map(str::lines).filter_map(|line| line.strip_prefix("pub const "))
}

/// The text of every file under `path`, without its spaces.
fn code(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap_or_default().split_whitespace().collect(),
    }
}

#[test]
fn every_limit_is_tested_at_it_and_one_past() {
    let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let calls = ["holds_up_to(", "at_and_past("].into_iter().flat_map(|helper| code.split(helper).skip(1));
    let tested: Vec<&str> = calls.filter_map(|call| call.split(',').next()?.rsplit("::").next()).collect();
    let untested: Vec<&str> =
        constants().filter_map(|line| line.split(':').next()).filter(|name| !tested.contains(name)).collect();
    assert!(untested.is_empty(), "pass each to `holds_up_to` or `at_and_past` in a test: {untested:?}");
}

#[test]
fn every_limit_is_in_the_manual_with_its_value() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/limits.md")).unwrap();
    let number = |text: &str| text.replace(['_', ','], "").trim().parse::<u64>().ok();
    let mut wrong = Vec::new();
    let constants: Vec<_> = constants().collect();
    for constant in &constants {
        let (name, value) = (constant.split(':').next().unwrap(), constant.split(['=', ';']).nth(1).unwrap());
        let value = value
            .split_once("<<")
            .map_or_else(|| number(value), |(count, shift)| Some(number(count)? << number(shift)?));
        let row = manual.lines().find(|row| row.ends_with(&format!("| `{name}` |")));
        let told = row.and_then(|row| row.split('|').nth(2)).map(str::trim);
        let told = told.and_then(|cell| {
            cell.strip_suffix(" MiB").map_or_else(|| number(cell), |count| Some(number(count)? << 20))
        });
        if told.is_none() || told != value {
            wrong.push(*constant);
        }
    }
    assert!(wrong.is_empty(), "give each a row in docs/limits.md: {wrong:#?}");
    assert_eq!(
        manual.lines().filter(|row| row.starts_with('|') && row.ends_with("` |") && !row.contains("limits.rs")).count(),
        constants.len()
    );
}
