//! Proof-reading agrees with building, and says what would be passed over.

use crate::base::{Diagnostics, Level};
use crate::check::CheckOptions;
use crate::kit::BuildOptions;
use crate::model::Part;
use crate::source::testing::{Files, says};

const GAME: &str = "map = { grid = '. w', legend = { '.' = 'clear', w = 'woods' } }\n\
                    unit = [{ side = 'a', name = 'Guard', type = 'infantry', strength = 3 }]";

fn game(more: &str) -> Files {
    Files::free(&format!("{GAME}\n{more}"))
}

fn book(more: &str, notes: &str) -> Files {
    game(&format!("notes = 'notes.md'\n{more}")).with("notes.md", notes)
}

fn changed(files: Files, old: &str, new: &str) -> Files {
    let text = files.text("scenario.toml").replacen(old, new, 1);
    files.with("scenario.toml", text)
}

/// The errors of proof-reading, which must be those of a build.
#[track_caller]
fn judge(files: &Files) -> Vec<String> {
    let errors = |outcome: Result<(), Diagnostics>| {
        let all = outcome.err().unwrap_or_default();
        let mut errors: Vec<_> = all.iter().filter(|it| it.level() == Level::Error).map(ToString::to_string).collect();
        errors.sort();
        errors
    };
    let only = vec![Part::Map, Part::Counters, Part::Cards, Part::Tables, Part::Rules];
    let built = files.load().build_in_memory(&BuildOptions { games: 0, only, ..BuildOptions::default() });
    let proved = errors(files.load().proof_read().map(drop));
    assert_eq!(proved, errors(built.map(drop)));
    proved
}

#[test]
fn what_stops_a_build_stops_a_check_in_the_same_words() {
    let compass = "[sheet.compass]\nglyph = 'art/gone.svg'";
    for (files, said) in [
        (game("counters.symbols = '1886'"), "unknown set of symbols `1886`"),
        (game("counters.layout = 'mine'"), "there is no layout `mine`"),
        (changed(game(""), "strength", "symbol = 'gone.svg', strength"), "no file `gone.svg`"),
        (changed(game(""), "Guard", &"W".repeat(90)), "does not fit"),
        (changed(game(""), "grid", "painting = 'bad.svg', grid").with("bad.svg", "<svg"), "the picture `bad.svg`"),
        (game("").with("templates/themes/period/map.toml", compass), "no file `art/gone.svg`"),
        (game("").with("templates/profiles/home.toml", "paper = 'a9'"), "`a9` is not a paper"),
        (game("").with("templates/words/map.toml", "north = '{{ 1 + [] }}'"), "words/map.toml"),
        (book("cover = 'bad.svg'", "Text.").with("bad.svg", "<svg"), "the picture `bad.svg`"),
        (book("", "- ![](bad.png)").with("bad.png", b"\x89PNG"), "damaged PNG"),
        (book("", "See [](#nowhere)."), "nowhere"),
    ] {
        says(judge(&files).concat(), &[said]);
    }
}

#[test]
fn a_missing_picture_that_is_never_printed_stops_neither() {
    let unused = "[site.lighthouse]\nsize = '8mm'\nglyph = 'art/gone.svg'";
    assert_eq!(judge(&game("").with("templates/themes/period/map.toml", unused)), [""; 0]);
    assert_eq!(judge(&book("", "Text.")), [""; 0]);
}

#[test]
fn what_is_too_large_for_the_usual_paper_is_a_warning() {
    let files = game("").with("templates/profiles/home.toml", "map.paper = '100x100mm'");
    let project = changed(files, "grid = '. w'", "grid = '. w . . . . . . . .'").load();
    says(project.proof_read().unwrap(), &["warning: the map", "does not fit"]);
}

#[test]
fn a_template_that_nothing_reads_is_a_warning() {
    for (path, hint) in [
        ("systems/none/aid.md", "did you mean `aids.md`?"),
        ("systems/banners/rules.md", "reads `templates/systems/none/`"),
        ("layout/unit.toml", "did you mean `layouts`?"),
        ("layouts/spare.toml", "layout = \"spare\""),
        ("themes/period/counter.toml", "did you mean `counters.toml`?"),
        ("symbols/mine/tank.svg", "symbols = \"mine\""),
        ("words/print.txt", "did you mean `print.toml`?"),
        ("preview/preview.js", "cannot change"),
    ] {
        let project = game("").with(&format!("templates/{path}"), "# Mine").load();
        says(project.warnings(), &["nothing reads this file", path, hint]);
    }
    let used = game("counters = { layout = 'top', symbols = 'mine' }")
        .with("templates/layouts/top.toml", "extends = 'base'")
        .with("templates/layouts/base.toml", "item.art = { symbol = 'templates/art/{{ id }}.svg' }")
        .with("templates/art/guard.svg", "")
        .with("templates/symbols/mine/tank.svg", "")
        .with("templates/themes/classic/map.toml", "")
        .with("templates/systems/banners/aids.md", include_str!("../../../templates/systems/banners/aids.md"));
    assert_eq!(used.load().warnings().to_string(), "");
}

#[test]
fn factors_that_are_not_played_are_a_warning_and_are_not_printed() {
    let front = |columns: &str| {
        let project =
            Files::default().with("scenario.toml", format!("extends = 'alder-ford@1'\n[unit.r1]\n{columns}")).load();
        let report = project.check(&CheckOptions::exact()).unwrap();
        let found = report.findings().iter().find(|finding| finding.code == "factors-unplayed").cloned();
        let fields = project.contents(&report, &Default::default()).counters[0].front.fields.clone();
        (found, ["strength", "factors"].map(|field| fields.get(field).cloned().unwrap_or_default()))
    };
    for columns in ["attack = 9\ndefence = 7", "factors = '9-7-4'", "back_move = 9", "steps = 4"] {
        let (found, printed) = front(&format!("{columns}\nstrength = 1\nreduced = ''"));
        let found = found.expect(columns);
        says(&found.message, &["are not played", "scenario.toml:3"]);
        assert_eq!((found.level, printed), (Level::Warning, ["1", ""].map(String::from)));
    }
    let (found, printed) = front("attack = 1\ndefence = 1\nmove = 4\nstrength = 1\nreduced = ''");
    assert_eq!((found, &*printed[1]), (None, "1-1-4"));
}

#[test]
fn an_unknown_result_lists_the_known_ones() {
    let toml = "extends = 'alder-ford@1'\n[combat]\ncolumns = ['1:1']\nresults = ['AE', 'DR']";
    let error = Files::default().with("scenario.toml", toml).error();
    says(error, &["unknown result `AE`", "`AL`, `-`, `EX`, `DR`, `DL`, `DE`"]);
}

#[test]
fn a_variants_bands_replace_a_line_with_grades_and_the_other_way_round() {
    let banded = "extends = 'alder-ford@1'\n\
                  victory.band = [{ name = 'win', winner = 'red', from = 1 }, { name = 'loss', winner = 'blue', to = 0 }]";
    let files = Files::default().with("scenario.toml", banded);
    let ends = |files: &Files| {
        let project = files.load();
        project.proof_read().unwrap();
        project.scenario.victory.unwrap().bands.iter().map(|band| (band.from, band.to)).collect::<Vec<_>>()
    };
    assert_eq!(ends(&files), [(None, Some(0)), (Some(1), None)]);
    let lined = "extends = 'banded.toml'\nvictory = { line = 4, grades = { win = 2 } }";
    let files = files.with("banded.toml", banded).with("scenario.toml", lined);
    assert_eq!(ends(&files), [(None, Some(2)), (Some(3), Some(5)), (Some(6), None)]);
}

#[test]
fn a_unit_size_that_a_press_has_no_room_for_is_a_warning() {
    let unit =
        "[[unit]]\nside = 'a'\nname = 'Großdeutschland'\ntype = 'mechanised'\nechelon = 'III'\nfactors = '3-3-8'";
    let warnings = |size: &str| {
        let options =
            BuildOptions { profile: Some("press".to_owned()), only: vec![Part::Counters], ..Default::default() };
        let project = Files::free(&format!("theme = 'classic'\ncounters.size = '{size}'\n{unit}")).load();
        project.build_in_memory(&options).unwrap().0.warnings.to_string()
    };
    says(warnings("1/2in"), &["warning: there is no room for `echelon`", "scenario.toml:4"]);
    assert!(!warnings("1in").contains("no room"));
}

#[test]
fn counters_to_reprint_are_found_by_name_and_every_unknown_one_is_reported() {
    let project = Files::table("name,count\nOld Guard,2\n\"Smith, Jr\",1\nLevy,1\nScouts,1").load();
    let reprint = |asked: &str| {
        let options = BuildOptions { counters: asked.split(',').map(str::to_owned).collect(), ..Default::default() };
        let manifest: serde_json::Value =
            serde_json::from_slice(&project.build_in_memory(&options)?.1["manifest.json"]).unwrap();
        let ids = manifest["counters"].as_array().unwrap().iter().map(|counter| counter["id"].as_str().unwrap());
        Ok::<_, Diagnostics>(ids.collect::<Vec<_>>().join(" "))
    };
    assert_eq!(reprint("old guard, Smith, Jr,levy").unwrap(), "old-guard old-guard-2 smith-jr levy");
    assert_eq!(reprint("old-guard").unwrap(), "old-guard");
    says(reprint("Scuots,levy,Nobody").unwrap_err(), &["counter `Scuots`", "did you mean", "counter `Nobody`"]);
}
