//! Each fault gives one error, at its place, with a hint.

use crate::base::Level;
use crate::source::testing::{Files, says};

/// What to replace in the starter and with what; then the text that the error underlines, and parts of its message and hint.
const FAULTS: &[(&str, &str, &str, &[&str])] = &[
    (
        "subtitle =",
        "subtitel =",
        "subtitel",
        &["unknown key `subtitel`", "scenario.toml:3:1", "did you mean `subtitle`?"],
    ),
    ("count = 6", "cuont = 6", "cuont", &["unknown key `cuont`", "did you mean `count`?"]),
    ("system = \"margin\"", "system = \"Margin\"", "\"Margin\"", &["unknown system", "did you mean `margin`?"]),
    ("format = 1", "format = 2\nfuture = 1", "2", &["format 2", "a later one"]),
    (
        ". w w . . . . h . .",
        ". w w . . . . h .",
        ". w w . . . . h .",
        &["row 2 of the grid has 9 hexes, but the others have 10", ":33:1"],
    ),
    (". . w w . . . h h .", ". . w w . . . h h . .", ". . w w . . . h h . .", &["row 1 of the grid has 11"]),
    (". . h . . m m", ". . h . . q m", "q", &["`q` is not in the legend", ":37:11", "add it to `legend`"]),
    ("w = \"woods\"", "w = \"wods\"", "\"wods\"", &["unknown terrain `wods`", "did you mean `woods`?"]),
    ("[\"0204\"]", "[\"0219\"]", "\"0219\"", &["hex `0219` is off the map", "to `1008`"]),
    ("[\"0204\"]", "[\"204\"]", "\"204\"", &["not the name of a hex", "`0101`"]),
    ("[\"0204\"]", "[0204]", "0", &["cannot start with a zero", "put it in quotes"]),
    ("[\"0504\", \"0604\"]", "[\"0504\", \"0704\"]", "[\"0504\", \"0704\"]", &["not neighbours", "`0604`"]),
    ("kind = \"road\"", "kind = \"raod\"", "\"raod\"", &["unknown kind of path", "did you mean `road`?"]),
    ("on = \"left\"", "on = \"east\"", "\"east\"", &["`left`", "`right`"]),
    ("holder = \"red\"", "holder = \"rde\"", "\"rde\"", &["unknown side `rde`", "did you mean `red`?"]),
    (
        "id = \"easton\"",
        "id = \"weston\"",
        "\"weston\"",
        &["two of `objective` have the id `weston`", "the other is at scenario.toml:"],
    ),
    ("group = \"levy\"", "group = \"levvy\"", "\"levvy\"", &["unknown group `levvy`", "did you mean `levy`?"]),
    ("to = \"blue\"", "to = \"red\"", "\"red\"", &["`Fenwick` is on the side that its group would join"]),
    ("[\"mill\"]", "[\"mil\"]", "\"mil\"", &["unknown objective", "did you mean `mill`?"]),
    ("from_turn = 3", "from_turn = 7", "7", &["there is no turn 7", "from 1 to 6"]),
    ("chance = 25", "chance = 125", "125", &["from 0 to 100"]),
    ("{ 1 = 3, 3 = 4 }", "{ 2 = 3 }", "{ 2 = 3 }", &["nothing of turn 1"]),
    ("\"#b5332e\"", "\"#b5332\"", "\"#b5332\"", &["not a colour"]),
    ("\"#b5332e\"", "#b5332e", "#", &["`#` starts a comment"]),
    ("\"19mm\"", "19", "19", &["must be a length", "\"19mm\""]),
    ("operational = 15", "operational = 3", "3", &["both start at 3"]),
    ("== 10\"", "=== 10\"", "=", &["syntax error"]),
    ("\"Crow Hill\"", "\"Crow 🐦 Hill\"", "🐦", &["no font has `🐦` (U+1F426)", "`fonts`"]),
    ("\"Alder Ford\"", "“Alder Ford”", "“", &["curly quote", ":2:9"]),
    ("title = ", "title\u{a0}= ", " ", &["no-break space"]),
    ("\"units.csv\"", "\"data\\units.csv\"", "\\", &["backslash", "with `/`"]),
    ("\"units.csv\"", "\"unit.csv\"", "\"unit.csv\"", &["there is no file `unit.csv`", "did you mean `units.csv`?"]),
    ("\"notes.md\"", "\"../notes.md\"", "\"../notes.md\"", &["outside the scenario's folder", "--allow-read"]),
    ("Two small", "Two 🐦", "🐦", &["notes.md:3:5"]),
    ("{{ victory.line }}", "{{ victory.line }", "}", &["notes.md:4:", "syntax error"]),
    ("r2,red", "r2,rde", "rde", &["unknown side `rde`", "units.csv:3 (row 3, column B)", "did you mean `red`?"]),
    ("r2,red", "r1,red", "r1", &["two units have the id `r1`", "(row 3, column A)", "(row 2, column A)"]),
    ("Brandt,infantry", "Brandt,infantri", "infantri", &["unknown type", "did you mean `infantry`?"]),
    ("Brandt,infantry,4", "Brandt,infantry,4-6-5", "4-6-5", &["`strength` cannot be `4-6-5`", "whole number"]),
    ("Brandt,infantry,4,2,4", "Brandt,infantry,4,2,fast", "fast", &["`move` cannot be `fast`"]),
    ("0304,,", "0304,,levi", "levi", &["unknown group `levi`", "did you mean `levy`?"]),
    ("0304,", "0309,", "0309", &["off the map", "(row 3, column I)"]),
    ("0104,2", "0104,9", "9", &["there is no turn 9"]),
    ("Brandt", "Brandt 🐦", "🐦", &["no font has", "(row 3, column C)"]),
];

/// The text above a diagnostic's carets.
fn underlined(shown: &str) -> String {
    let quoted: Vec<&str> = shown.lines().filter_map(|line| line.strip_prefix("   | ")).collect();
    let [text, marks] = quoted[..] else { return String::new() };
    let cells = text.chars().flat_map(|c| [Some(c), None].into_iter().take(if c >= '\u{2e80}' { 2 } else { 1 }));
    cells.zip(marks.chars()).filter(|&(_, mark)| mark == '^').filter_map(|(c, _)| c).collect()
}

#[test]
fn each_fault_gives_one_error_with_its_place_and_a_hint() {
    let mut wrong = Vec::new();
    for &(old, new, marked, parts) in FAULTS {
        let errors: Vec<String> = Files::starter().edit(old, new).errors().iter().map(ToString::to_string).collect();
        let shown = errors.join("\n");
        let is_marked = underlined(&shown).replace('\u{a0}', " ") == marked;
        if errors.len() != 1 || !is_marked || !parts.iter().chain(&["hint: "]).all(|part| shown.contains(part)) {
            wrong.push(format!("{new}:\n{shown}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn one_run_reports_every_fault_from_the_top_of_each_file() {
    let files = Files::starter()
        .edit("subtitle", "subtitel")
        .edit(". w w . . . . h . .", ". w w . . . . h .")
        .edit("[\"0204\"]", "[\"0219\"]")
        .edit("holder = \"blue\"", "holder = \"green\"")
        .edit("t = \"town\"", "t = \"town\", x = \"water\"")
        .edit(". . . . . . . . w w", ". . . . . . . x w w")
        .edit("Holt", "Holt 🐦");
    let errors = files.errors();
    let places: Vec<_> = errors.iter().map(|error| (error.file().unwrap(), error.line().unwrap())).collect();
    let toml = [3, 33, 66, 82].map(|line| ("scenario.toml", line));
    assert_eq!(places, [&toml[..], &[("units.csv", 9), ("units.csv", 11)]].concat(), "{errors:#?}");
    says(&errors[5], &["`Jarvis` stands in water at `0807`"]);
}

#[test]
fn a_counter_wider_than_its_hex_is_a_warning() {
    let warnings = Files::starter().edit("5/8in", "1in").load().warnings;
    assert_eq!(warnings.iter().map(|warning| warning.level()).collect::<Vec<_>>(), [Level::Warning]);
    says(warnings, &["25.4mm is wider than a hex of 19.0mm", "scenario.toml:25"]);
}

#[test]
fn every_built_in_scenario_loads_without_a_warning() {
    for name in crate::source::Sources::built_in_names() {
        let warnings = Files::shipped(&name).load().warnings;
        assert!(warnings.is_empty(), "{name}: {warnings}");
    }
}

#[test]
fn none_needs_nothing_but_a_name() {
    assert!(Files::free("").load().scenario.roster.units.is_empty());
    let scenario = Files::table("name\nAshby\nAshby\n").load().scenario;
    assert_eq!(scenario.roster.units.iter().map(|unit| unit.id.as_str()).collect::<Vec<_>>(), ["ashby", "ashby-2"]);
}

#[test]
fn none_takes_the_starter_whole_or_without_any_one_table() {
    let free = Files::starter().edit("\"margin\"", "\"none\"");
    let variant = |without: &str| {
        free.clone()
            .with("base.toml", free.text("scenario.toml"))
            .with("scenario.toml", format!("extends = \"base.toml\"\nwithout = [{without}]"))
    };
    for without in [
        "",
        "'map'",
        "'turns'",
        "'units'",
        "'victory'",
        "'counters'",
        "'side'",
        "'title'",
        "'defection', 'waiting', 'objective'",
    ] {
        assert_eq!(variant(without).load().scenario.board.is_some(), without != "'map'");
    }
}

#[test]
fn grades_become_bands_on_both_sides_of_the_line() {
    let bands = |files: Files| {
        let scale = files.load().scenario.victory.unwrap();
        scale
            .bands
            .into_iter()
            .map(|band| (band.name, band.winner.map(|side| side.0), band.from, band.to))
            .collect::<Vec<_>>()
    };
    let band = |name: &str, winner, from, to| (crate::model::GradeName::from(name), winner, from, to);
    let expected = [
        band("strategic", Some(1), None, Some(-25)),
        band("operational", Some(1), Some(-24), Some(-10)),
        band("tactical", Some(1), Some(-9), Some(2)),
        band("draw", None, Some(3), Some(7)),
        band("tactical", Some(0), Some(8), Some(19)),
        band("operational", Some(0), Some(20), Some(34)),
        band("strategic", Some(0), Some(35), None),
    ];
    assert_eq!(bands(Files::starter()), expected);
    let narrow = bands(Files::starter().edit("{ tactical", "{ narrow = 1, tactical"));
    assert_eq!(
        narrow[3..6],
        [
            band("narrow", Some(1), Some(3), Some(4)),
            band("draw", None, Some(5), Some(5)),
            band("narrow", Some(0), Some(6), Some(7))
        ]
    );
}

#[test]
fn a_scenario_may_reword_only_what_there_is() {
    let words = crate::model::Words::default();
    let key = words.any_plain_key();
    let (area, name) = key.split_once('.').unwrap();
    let reworded = |line: String| Files::free("").with(&format!("templates/words/{area}.toml"), line);
    assert_eq!(reworded(format!("{name} = 'Wort'")).load().scenario.words.say(key), "Wort");
    says(reworded(format!("{name}x = 'Wort'")).error(), &["unknown key", &format!("did you mean `{name}`?")]);
    says(reworded(format!("{name} = '{{{{ nobody }}}}'")).error(), &["unknown name `nobody`"]);
    says(Files::free("").with("templates/words/nowhere.toml", "").error(), &["no words are read from this file"]);
}

#[test]
fn a_missing_name_column_is_guessed_with_a_note() {
    let files = Files::table("Nation; UNIT ;Type\nFrance;1er;infantry\n");
    assert_eq!([files.column("name"), files.column("side")], [["1er"], ["France"]]);
    says(files.load().warnings, &["`nation` as `side`, `unit` as `name`"]);
}

#[test]
fn a_counter_within_a_hair_of_its_hex_is_no_warning() {
    assert!(Files::starter().edit("5/8in", "3/4in").load().warnings.is_empty());
}

#[test]
fn with_no_map_a_hex_is_printed_as_written() {
    let scenario = Files::table("name,hex\nAshby,0202\n").load().scenario;
    assert_eq!(crate::parts::Counter::unit(&scenario, &scenario.roster.units[0]).front.fields["setup"], "0202");
}
