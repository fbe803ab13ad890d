//! Each input loads at its limit, and one past it is refused with the limit and the file's name.

use crate::base::limits::*;
use crate::source::testing::{Files, says};

#[track_caller]
fn holds_up_to(limit: usize, make: impl Fn(usize) -> Files) {
    make(limit).load();
    let error = make(limit + 1).errors().remove(0);
    assert!(error.file().is_some(), "{error}");
    says(
        error.hint().unwrap(),
        &[&if limit >= 1 << 22 && error.hint().unwrap().contains("MiB") { limit >> 20 } else { limit }.to_string()],
    );
}

fn numbered(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

fn map(cols: usize, rows: usize, more: &str) -> Files {
    Files::free(&format!(
        "[map]\nlegend = {{ x = 'clear' }}\ngrid = '''\n{}'''\n{more}",
        format!("{}\n", "x".repeat(cols)).repeat(rows)
    ))
}

#[test]
fn maps() {
    holds_up_to(MAP_SIDE, |side| map(side, MAP_SIDE, ""));
    holds_up_to(MAP_SIDE, |side| map(1, side, ""));
    holds_up_to(MAP_FEATURES, |count| map(1, 1, &"[[map.site]]\nkind = 'mound'\nhex = '0101'\n".repeat(count)));
    holds_up_to(MAP_FEATURES, |count| {
        map(1, 1, &format!("[[map.site]]\nkind = 'mound'\nhexes = [{}]", "'0101',".repeat(count)))
    });
    holds_up_to(MAP_STEPS, |steps| {
        // Up and down a column of 100 hexes, and then part of the way.
        let (laps, rest) = ((steps - 1) / 198, (steps - 1) % 198);
        let tail =
            if rest > 99 { format!("'001100', '001{:03}'", 199 - rest) } else { format!("'001{:03}'", rest + 1) };
        map(
            1,
            100,
            &format!("[[map.path]]\nkind = 'road'\nhexes = ['001001', {}{tail}]", "'001100', '001001', ".repeat(laps)),
        )
    });
}

#[test]
fn numbers() {
    holds_up_to(TURNS as usize, |turns| Files::free(&format!("turns.count = {turns}")));
    holds_up_to(POINTS as usize, |points| Files::starter().edit("points = 20", &format!("points = {points}")));
    holds_up_to(POINTS as usize, |strength| Files::table(format!("name,strength\nA,{strength}")));
    holds_up_to(EXIT_POINTS as usize, |points| {
        Files::starter().edit("per_strength = 1", &format!("per_strength = {points}"))
    });
    holds_up_to(TOTAL_STRENGTH as usize, |total| {
        Files::table(format!("name,strength,count\nA,1000,{}\nB,{},1", total / 1000, total % 1000))
    });
}

#[test]
fn lists() {
    holds_up_to(SIDES, |count| Files::free(&numbered(count, |id| format!("[[side]]\nid = 's{id}'\n"))));
    holds_up_to(SIDES, |count| Files::table(format!("name,side\n{}", numbered(count, |id| format!("A,s{id}\n")))));
    holds_up_to(ITEMS, |count| Files::free(&numbered(count, |id| format!("[[objective]]\nid = 'o{id}'\n"))));
    holds_up_to(SHEETS, |count| {
        Files::table("name\nA")
            .with("scenario.toml", format!("system = 'none'\nunits = [{}]", "'units.csv',".repeat(count)))
    });
    holds_up_to(EXTENDS, |steps| {
        let links = (1..steps).fold(Files::free("extends = '1.toml'"), |files, at| {
            files.with(&format!("{at}.toml"), format!("extends = '{}.toml'", at + 1))
        });
        links.with(&format!("{steps}.toml"), "")
    });
}

#[test]
fn unit_tables() {
    holds_up_to(COUNTERS, |count| Files::table(format!("name,count\nA,{}\nB,1", count - 1)));
    holds_up_to(SHEET_ROWS, |rows| Files::table(format!("name{}A", "\n".repeat(rows - 1))));
    holds_up_to(SHEET_COLUMNS, |columns| {
        Files::table(format!("name{}\nA", numbered(columns - 1, |at| format!(",c{at}"))))
    });
    holds_up_to(CELL_CHARS, |length| Files::table(format!("name,note\nA,{}", "é".repeat(length))));
    // Each counter has 100 cells with its id, so one more counter is past the limit.
    let wide = |count: usize| Files::table(format!("name,count{}\nA,{count}", numbered(97, |at| format!(",c{at}"))));
    holds_up_to(SHEET_CELLS, |cells| wide(cells.div_ceil(100)));
    // Each has 2,048 bytes with its id and its count.
    holds_up_to(SHEET_BYTES, |bytes| {
        Files::table(format!("id,name,count,note\na,{},{},{}", "A".repeat(43), bytes.div_ceil(2048), "x".repeat(2000)))
    });
}

#[test]
fn text_files() {
    holds_up_to(TEXT_BYTES, |bytes| Files::free(&format!("#{}", "x".repeat(bytes - "system = \"none\"\n#".len()))));
    holds_up_to(PRINTED_CHARS, |length| Files::free(&format!("title = '{}'", "x".repeat(length))));
    let nested =
        |depth: usize| Files::free(&format!("x = {}{}", "[".repeat(depth), "]".repeat(depth))).errors().remove(0);
    says(nested(NESTING), &["unknown key `x`"]);
    says(nested(NESTING + 1), &["nested too deeply", "scenario.toml:2"]);
    says(nested(100_000), &["scenario.toml:2"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let errors = Files::free(&numbered(DIAGNOSTICS + 7, |key| format!("k{key} = 1\n"))).load_with(&[]).err().unwrap();
    assert_eq!(errors.iter().count(), DIAGNOSTICS + 1);
    says(errors.iter().last().unwrap(), &["7 more are not shown"]);
}

#[test]
fn every_limit_is_in_the_manual_with_its_value() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/limits.md")).unwrap();
    let number = |text: &str| text.replace(['_', ','], "").trim().parse::<u64>().ok();
    let mut wrong = Vec::new();
    let constants: Vec<_> =
        include_str!("../../../base/limits.rs").lines().filter_map(|line| line.strip_prefix("pub const ")).collect();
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
