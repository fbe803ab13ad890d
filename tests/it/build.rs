//! `hexpress build` for a home printer.

use serde_json::json;

use crate::paper::{assert_sound, build, files, manifest, pages, png_size};
use crate::support::{Desk, Run};

/// The units of Alder Ford, all of which have their name on both sides.
const UNITS: [&str; 11] =
    ["Ashby", "Brandt", "Corvin", "Dürer", "Elgin", "Fenwick", "Garnet", "Holt", "Ijūin", "Jarvis", "Kestrel"];

#[test]
fn a_whole_kit_is_sound_listed_and_the_same_on_any_number_of_cores() {
    let desk = Desk::with("alder-ford@1");
    desk.run(["build", "mine", "--games", "0"]).exits(0);
    Run::of(desk.command().args(["build", "mine", "--games", "0", "--out", "again"]).env("RAYON_NUM_THREADS", "1"))
        .exits(0);
    let kit = files(&desk.path("output/mine"));
    assert!(kit == files(&desk.path("again")));
    assert_sound(&desk, "again");

    let manifest = manifest(&desk, "again");
    let listed = manifest["files"].as_array().unwrap();
    assert_eq!(listed.len() + 1, kit.len());
    for file in listed {
        let name = file["path"].as_str().unwrap();
        assert_eq!(file["bytes"], kit[name].len());
        assert!(!file["purpose"].as_str().unwrap().is_empty());
        if name.ends_with(".pdf") {
            assert_eq!(file["pages"], lopdf::Document::load_mem(&kit[name]).unwrap().get_pages().len(), "{name}");
        }
    }
    assert!(["map-tiles.pdf", "rules-booklet.pdf", "kit.pdf"].iter().all(|name| kit.contains_key(*name)));
    for part in ["map", "counters", "tables", "rules"] {
        let (width, height) = png_size(&kit[&format!("preview/{part}.png")]);
        assert!(kit.contains_key(&format!("{part}.pdf")) && width.max(height) == 2000, "{part}");
    }
    assert_eq!((&manifest["components"]["units"], &manifest["components"]["cards"]), (&json!(11), &json!(0)));
    desk.run(["check", "mine", "--games", "0", "--kit", "again"]).exits(0);
}

#[test]
fn poppler_finds_each_back_behind_its_own_front() {
    let desk = Desk::with("alder-ford@1");
    for backs in ["long-edge", "short-edge", "separate", "fold"] {
        build(&desk, "kit", &format!("--only counters --backs {backs}")).exits(0);
        let Some(pages) = pages(&desk.path("kit/counters.pdf")) else { return };
        assert_eq!(pages.len(), if backs == "fold" { 1 } else { 2 });
        let (front, back) = (&pages[0], &pages[pages.len() - 1]);
        for name in UNITS {
            let over = front.words.iter().filter(|word| word.text == name).min_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
            let under = back.words.iter().filter(|word| word.text == name).max_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
            let (x, y) = match backs {
                "short-edge" => (under.x, back.height - under.y),
                _ => (back.width - under.x, under.y),
            };
            // A name is centred by its ink, not by the box that poppler gives.
            assert!((x - over.x).abs() < 0.5 && (y - over.y).abs() < 0.1, "{name}, {backs}: {over:?} {under:?}");
        }
    }
}

#[test]
fn a_19_mm_hex_measures_19_mm_whole_and_tiled() {
    let desk = Desk::with("alder-ford@1");
    for paper in ["a4", "letter", "a3", "tabloid"] {
        build(&desk, "kit", &format!("--only map,map-tiles --paper {paper}")).exits(0);
        for file in ["kit/map.pdf", "kit/map-tiles.pdf"] {
            let Some(pages) = pages(&desk.path(file)) else { return };
            let (top, foot) = (pages[0].word("0501"), pages[0].word("0506"));
            assert!((foot.y - top.y - 5.0 * 19.0).abs() < 0.05, "{file} on {paper}");
        }
    }
}

#[test]
fn the_printed_thresholds_are_those_that_score_uses() {
    let desk = Desk::with("alder-ford@1");
    desk.edit("mine/scenario.toml", "line = 5", "line = 7");
    build(&desk, "kit", "--only tables").exits(0);
    let Some(pages) = pages(&desk.path("kit/tables.pdf")) else { return };
    let text = pages.iter().flat_map(|page| &page.words).map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    assert!(text.contains("+10 to +21") && text.contains("+5 to +9"), "{text}");
    // The opening margin is +10, and each point of Red's that is lost takes one off.
    let grade = |lost: &str| desk.run(["score", "mine", "--lost", lost, "--json"]).exits(0).json()["grade"].clone();
    assert_eq!(["red=0", "red=1", "blue=11", "blue=12"].map(grade), ["tactical", "draw", "tactical", "operational"]);
}

#[test]
fn the_kits_first_page_gives_the_paper_the_flip_and_the_pages_of_each_part() {
    let desk = Desk::with("alder-ford@1");
    build(&desk, "kit", "--only kit --paper letter --backs short-edge").exits(0);
    let Some(pages) = pages(&desk.path("kit/kit.pdf")) else { return };
    assert!(pages.iter().all(|page| (page.width - 215.9).abs() + (page.height - 279.4).abs() < 0.01));
    let first = &pages[0];
    assert!(["Letter", "100%", "short"].iter().all(|text| first.words.iter().any(|word| word.text == *text)));
    let row = first.word("Counters").y;
    let range = first.words.iter().find(|word| (word.y - row).abs() < 1.0 && word.text.contains('–')).unwrap();
    let start: usize = range.text.split('–').next().unwrap().parse().unwrap();
    assert!(start % 2 == 1 && pages[start - 1].word("front").y > 260.0 && pages[start - 1].word("Ashby").y < 30.0);
}

#[test]
fn only_writes_nothing_else_and_keeps_what_was_there() {
    let desk = Desk::with("alder-ford@1");
    build(&desk, "kit", "--only counters,cut").exits(0);
    build(&desk, "kit", "--only calibration").exits(0);
    let names: Vec<String> = files(&desk.path("kit")).into_keys().collect();
    assert_eq!(names, ["calibration.pdf", "counters.pdf", "cut/counters-1.svg", "manifest.json"]);
    assert_eq!(manifest(&desk, "kit")["files"].as_array().unwrap().len(), 3);
    assert!(desk.read("kit/cut/counters-1.svg").contains("width=\"210mm\""));
    assert!(build(&desk, "kit", "--only cards").exits(0).stderr.contains("this kit has no `cards`"));
}

#[test]
fn a_row_put_in_above_its_namesakes_is_all_that_is_reprinted() {
    let desk = Desk::new();
    desk.write("army.csv", "name,strength\nMilitia,2\nMilitia,3");
    desk.run(["build", "army.csv", "--only", "counters", "--out", "kit"]).exits(0);
    desk.write("army.csv", "name,strength\nMilitia,7\nMilitia,2\nMilitia,3");
    desk.run(["build", "army.csv", "--changed-since", "kit", "--out", "changed"]).exits(0);
    desk.run(["build", "army.csv", "--counters", "militia", "--out", "first"]).exits(0);
    let [changed, first] = ["changed", "first"].map(|kit| files(&desk.path(kit)).remove("counters.pdf").unwrap());
    assert!(changed == first);
}

#[test]
fn bad_options_are_refused_with_a_hint() {
    let desk = Desk::with("alder-ford@1");
    let cases = [
        ("--only countres", "did you mean `counters`"),
        ("--only die", "it makes map"),
        ("--paper a9", "choose from a4"),
        ("--profile hom", "did you mean `home`"),
        ("--profile absent.toml", "no file"),
        ("--back-offset 3", "two numbers"),
        ("--back-offset -30,0", "within 10"),
        ("--only map --map-paper 100x100mm", "never scaled"),
        ("--counters r9", "unknown counter `r9`"),
        ("--counters r9,r1,ashbey", "unknown counter `ashbey`\n  hint: did you mean `Ashby`?"),
        ("--counters r1 --only map", "a reprint is of counters"),
        ("--changed-since mine", "no kit with counters"),
        ("--profile press --icc mine/notes.md", "is not an ICC profile"),
    ];
    for (flags, said) in cases {
        let run = build(&desk, "kit", flags).exits(2);
        assert!(run.stderr.contains(said) && !desk.path("kit").exists(), "{flags}: {}", run.stderr);
    }
}

#[test]
fn a_kit_that_fails_the_exact_checks_is_written_only_by_force() {
    let desk = Desk::with("alder-ford@1");
    desk.edit("mine/scenario.toml", "opening_margin == 10", "opening_margin == 11");
    assert!(build(&desk, "kit", "--only counters").exits(1).stderr.contains("claim-false"));
    assert!(!desk.path("kit").exists());
    build(&desk, "kit", "--only counters --force").exits(0);
    assert!(desk.path("kit/counters.pdf").exists());
}

#[test]
fn flags_override_a_profile_in_a_file() {
    let desk = Desk::with("alder-ford@1");
    desk.write("printer.toml", "paper = 'letter'\nback_offset = ['-3mm', '1mm']");
    build(&desk, "file", "--only counters --profile printer.toml").exits(0);
    build(&desk, "flags", "--only counters --paper letter --back-offset -3,1").exits(0);
    build(&desk, "both", "--only counters --profile printer.toml --back-offset 0,0").exits(0);
    build(&desk, "plain", "--only counters --paper letter").exits(0);
    let [file, flags, both, plain] =
        ["file", "flags", "both", "plain"].map(|kit| files(&desk.path(kit)).remove("counters.pdf"));
    assert!(file == flags && both == plain && file != plain);
}

#[test]
fn a_reprint_holds_only_the_chosen_or_changed_counters() {
    let desk = Desk::with("alder-ford@1");
    let printed = |kit: &str| {
        let text = lopdf::Document::load(desk.path(kit).join("counters.pdf")).unwrap().extract_text(&[1]).unwrap();
        UNITS.into_iter().filter(|name| text.contains(name)).collect::<Vec<_>>()
    };
    build(&desk, "kit", "--only counters").exits(0);
    assert!(build(&desk, "errata", "--changed-since kit").exits(0).stderr.contains("no counter has changed"));
    desk.edit("mine/units.csv", "Holt,infantry,4,2", "Holt,infantry,4,1");
    build(&desk, "errata", "--changed-since kit").exits(0);
    build(&desk, "spares", "--counters r1,b4").exits(0);
    assert_eq!([printed("errata"), printed("spares")], [vec!["Holt"], vec!["Ashby", "Jarvis"]]);
    assert!(build(&desk, "errata", "--changed-since errata").exits(0).stderr.contains("no counter has changed"));
}

#[test]
fn a_reprint_never_replaces_the_full_sheets() {
    let desk = Desk::with("alder-ford@1");
    desk.run(["build", "mine", "--only", "counters,cut"]).exits(0);
    let before = files(&desk.path("output/mine"));
    for flags in [&["--counters", "r1"][..], &["--counters", "b4", "--only", "counters,cut", "--out", "output/mine"]] {
        assert!(desk.run(["build", "mine"].iter().chain(flags)).exits(0).stdout.contains("reprint"));
        let (reprint, kit): (Vec<_>, _) =
            files(&desk.path("output/mine")).into_iter().partition(|(name, _)| name.starts_with("reprint/"));
        assert!(kit == Vec::from_iter(before.clone()) && reprint[0].0 == "reprint/counters.pdf");
    }
}

#[test]
fn a_claim_that_play_proves_false_is_a_warning() {
    let desk = Desk::with("alder-ford@1");
    desk.edit("mine/scenario.toml", "opening_margin == 10", "win_rate.red > 1");
    let run = desk.run(["build", "mine", "--only", "specification", "--games", "2"]).exits(0);
    assert!(run.stderr.contains("warning[claim-false]"), "{}", run.stderr);
}

#[test]
fn a_failed_build_or_a_file_in_the_way_leaves_the_folder_as_it_was() {
    let desk = Desk::with("alder-ford@1");
    build(&desk, "kit", "--only counters").exits(0);
    desk.write("kit/calibration.pdf", "my own");
    let before = files(&desk.path("kit"));
    let run = build(&desk, "kit", "--only counters,calibration --paper letter").exits(2);
    assert!(run.stderr.contains("calibration.pdf` was not written by hexpress"), "{}", run.stderr);
    desk.edit("mine/units.csv", "Ashby", &"W".repeat(90));
    build(&desk, "kit", "--only counters").exits(2);
    assert!(before == files(&desk.path("kit")));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_previous_kit_whole() {
    let desk = Desk::with("alder-ford@1");
    build(&desk, "kit", "--only counters,map").exits(0);
    let before = files(&desk.path("kit"));
    // A limit on the size of a file fails a write just as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 100; exec \"$0\" build mine --out kit --only counters,map --paper letter";
    let mut shell = std::process::Command::new("sh");
    let run = Run::of(shell.args(["-c", script, env!("CARGO_BIN_EXE_hexpress")]).current_dir(desk.path(""))).exits(2);
    assert!(run.stderr.contains("cannot write") && before == files(&desk.path("kit")), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_quietly_and_leaves_the_previous_kit_whole() {
    use std::process::{Command, Stdio};
    let desk = Desk::with("alder-ford@1");
    build(&desk, "kit", "--only counters").exits(0);
    let before = files(&desk.path("kit"));
    let args = ["build", "mine", "--out", "kit", "--games", "100000"];
    let mut child = desk.command().args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while std::fs::read_dir(desk.path("kit")).unwrap().count() == before.len() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Run::of(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).exits(0);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stdout.len(), ended.stderr.len()), (Some(130), 0, 0));
    assert!(before == files(&desk.path("kit")));
}
