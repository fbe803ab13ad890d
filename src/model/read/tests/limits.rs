//! Each input loads at its limit, and one past it is refused with the limit and the file's name.

use crate::base::limits::*;
use crate::model::Profile;
use crate::source::Sources;
use crate::source::testing::{Files, at_and_past, holds_up_to, numbered, says};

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
    holds_up_to(ZONES, |count| map(1, 1, &"[[map.zone]]\nname = 'A'\ncolor = 'red'\nhexes = '0101'\n".repeat(count)));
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
    holds_up_to(TURNS, |turns| Files::free(&format!("turns.count = {turns}")));
    holds_up_to(POINTS, |points| Files::starter().edit("points = 20", &format!("points = {points}")));
    holds_up_to(POINTS, |strength| Files::table(format!("name,strength\nA,{strength}")));
    holds_up_to(EXIT_POINTS, |points| Files::starter().edit("per_strength = 1", &format!("per_strength = {points}")));
    holds_up_to(TOTAL_STRENGTH, |total| {
        Files::table(format!("name,strength,count\nA,1000,{}\nB,{},1", total / 1000, total % 1000))
    });
}

#[test]
fn lists() {
    holds_up_to(SIDES, |count| Files::free(&numbered(count, |id| format!("[[side]]\nid = 's{id}'\n"))));
    holds_up_to(SIDES, |count| Files::table(format!("name,side\n{}", numbered(count, |id| format!("A,s{id}\n")))));
    holds_up_to(ITEMS, |count| Files::free(&numbered(count, |id| format!("[[objective]]\nid = 'o{id}'\n"))));
    for list in ["[[contingent]]\nid = 'ID'\n", "[[claim]]\ntext = 'ID'\nholds = 'true'\n", "[[exit]]\nside = 'a'\n"] {
        let each = |id: usize| list.replace("ID", &id.to_string());
        holds_up_to(ITEMS, |count| Files::free(&format!("side.id = 'a'\n{}", numbered(count, each))));
    }
    holds_up_to(CREDITS, |count| Files::free(&format!("credits = [{}]", "'A',".repeat(count))));
    holds_up_to(OWN_AIDS, |count| Files::free(&numbered(count, |id| format!("[[holding_box]]\nid = 'b{id}'\n"))));
    let chart = |columns: usize, rows: usize| {
        Files::free(&format!(
            "[[chart]]\nid = 'c'\ncolumns = '{}'\nrows = [{}]",
            "a ".repeat(columns),
            "'x',".repeat(rows)
        ))
    };
    holds_up_to(CHART_ROWS, |rows| chart(1, rows));
    holds_up_to(CHART_COLUMNS, |columns| chart(columns, 1));
    holds_up_to(TRACK_BOXES, |count| Files::free(&format!("[[track]]\nid = 't'\nfrom = 1\nto = {count}")));
    holds_up_to(MAP_SHEETS, |count| map(1, 1, &format!("sheet = 'a4'\nsheets = {count}")));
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
    holds_up_to(CELL_CHARS, |length| {
        let units = format!("units = {{ file = 'u.csv', columns.note = '{{{{ name * {length} }}}}' }}");
        Files::free(&units).with("u.csv", "name\nA")
    });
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
    let [at, past] = at_and_past(NESTING, nested);
    says(at, &["unknown key `x`"]);
    says(past, &["nested too deeply", "scenario.toml:2"]);
    says(nested(100_000), &["scenario.toml:2"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let flood = |count| Files::free(&numbered(count, |key| format!("k{key} = 1\n"))).load_with(&[]).err().unwrap();
    let [at, past] = at_and_past(DIAGNOSTICS, flood);
    assert_eq!([at.iter().count(), past.iter().count()], [DIAGNOSTICS, DIAGNOSTICS + 1]);
    says(past.iter().last().unwrap(), &["1 more are not shown"]);
}

#[test]
fn decks() {
    holds_up_to(CARDS, |count| {
        Files::free(&numbered(2, |id| format!("[[deck]]\nid = 'd{id}'\ncards = '{id}.csv'\n")))
            .with("0.csv", "title\nA")
            .with("1.csv", format!("title,count\nB,{}", count - 1))
    });
}

#[test]
fn profiles() {
    let refusal = holds_up_to(PROFILE_BASES, |steps| {
        let link = |at| if at < steps { format!("extends = '{}'", at + 1) } else { String::new() };
        let files: Vec<_> = (0..=steps).map(|at| (format!("templates/profiles/{at}.toml"), link(at))).collect();
        Profile::load("0", &Sources::in_memory("test", files.iter().map(|(name, text)| (name.as_str(), text))))
    });
    says(refusal, &["templates/profiles/8.toml:1"]);
}
