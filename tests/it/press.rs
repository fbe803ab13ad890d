//! `hexpress build` for a press or a vendor.

use std::path::Path;

use crate::paper::{assert_sound, build, files, manifest, pages, png_size};
use crate::support::{Desk, Run, repository, tool};

fn names_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    entries.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

fn build_every_scenario(profiles: &[String], flags: &[&str]) {
    for scenario in names_in("scenarios").into_iter().filter(|name| !name.contains('@')) {
        for profile in profiles {
            let desk = Desk::new();
            let args = ["build", &scenario, "--profile", profile, "--games", "0", "--out", "kit"];
            let told = desk.run(args.iter().chain(flags)).exits(0).stderr;
            assert!(!told.contains("text-on-fold") && !told.contains("does not go into"), "{scenario}: {told}");
            assert_sound(&desk, "kit");
        }
    }
}

/// The specification needs every component drawn, passed by preflight and imposed, but not encoded.
#[test]
fn every_shipped_scenario_passes_preflight() {
    build_every_scenario(&["press", "drivethru", "gamecrafter"].map(str::to_owned), &["--only", "specification"]);
}

#[test]
#[ignore = "slow unless optimised: cargo test --release -- --ignored"]
fn every_profile_builds_every_shipped_scenario() {
    build_every_scenario(&names_in("templates/profiles"), &[]);
}

/// The names of the plates that Ghostscript separates a file into, and the most ink on any point of it.
fn separations(desk: &Desk, pdf: &Path) -> Option<(Vec<String>, u32)> {
    let folder = desk.path("plates");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir(&folder).unwrap();
    let args = ["-q", "-sDEVICE=tiffsep", "-sCompression=none", "-dMaxStripSize=0", "-r50", "-o", "p%d.tif"];
    assert_eq!(Run::of(tool("gs")?.args(args).arg(pdf).current_dir(&folder)).exits(0).stdout, "");
    let (mut names, mut totals) = (Vec::new(), std::collections::BTreeMap::<String, Vec<u32>>::new());
    for (file, bytes) in files(&folder) {
        let Some((page, plate)) = file.strip_suffix(").tif").and_then(|stem| stem.split_once('(')) else { continue };
        names.push(plate.to_owned());
        let total = totals.entry(page.to_owned()).or_default();
        let samples = tiff_samples(&bytes);
        total.resize(samples.len(), 0);
        if plate != "Dieline" {
            total.iter_mut().zip(samples).for_each(|(total, light)| *total += u32::from(255 - light));
        }
    }
    names.sort();
    names.dedup();
    Some((names, totals.values().flatten().max().unwrap() * 100 / 255))
}

/// The one uncompressed strip of a little-endian TIFF.
fn tiff_samples(file: &[u8]) -> &[u8] {
    let number =
        |at: usize, width: usize| file[at..at + width].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    let directory = number(4, 4);
    let mut entries = (0..number(directory, 2)).map(|index| directory + 2 + 12 * index);
    let [start, length] = [273, 279].map(|tag| number(entries.find(|&at| number(at, 2) == tag).unwrap() + 8, 4));
    &file[start..start + length]
}

#[test]
fn ghostscript_finds_four_inks_under_the_limit_and_the_die_on_a_plate_of_its_own() {
    let desk = Desk::with("alder-ford");
    desk.edit("mine/scenario.toml", "#2b5c9e", "#1c0a3c");
    let process = ["Black", "Cyan", "Magenta", "Yellow"];
    let with_die = ["Black", "Cyan", "Dieline", "Magenta", "Yellow"];
    let cases = [("press", 300, &with_die[..]), ("press-x1a", 300, &process), ("drivethru", 240, &process)];
    for (profile, limit, counter_plates) in cases {
        build(&desk, profile, &format!("--profile {profile} --only map,counters,tables")).exits(0);
        assert_sound(&desk, profile);
        for (file, plates) in [("map.pdf", &process[..]), ("tables.pdf", &process), ("counters.pdf", counter_plates)] {
            let Some((found, most)) = separations(&desk, &desk.path(profile).join(file)) else { return };
            assert_eq!(found, plates, "{profile} {file}");
            assert!((100..=limit).contains(&most), "{profile} {file}: {most}%");
        }
    }
    build(&desk, "die", "--profile press-x1a --only die").exits(0);
    assert_eq!(separations(&desk, &desk.path("die/die.pdf")).unwrap().0, with_die);
}

/// veraPDF has no profile for PDF/X. Of PDF/A's rules, only those that ask a file to call itself PDF/A may fail: its
/// identity, its own kind of output intent, and a description of the PDF/X keys in its metadata.
#[test]
fn pdfcpu_and_verapdf_pass_the_press_files() {
    let desk = Desk::with("alder-ford");
    let only_for_archives = ["6.6.4-1", "6.2.4.3-3", "6.6.2.3.1-1", "6.6.2.3.1-2"];
    let mut files = Vec::new();
    for profile in ["press", "press-x1a"] {
        build(&desk, profile, &format!("--profile {profile} --only map,counters,die,tables,rules,box")).exits(0);
        files.extend(
            ["map", "counters", "die", "tables", "rules", "box"]
                .map(|part| desk.path(&format!("{profile}/{part}.pdf"))),
        );
    }
    if let Some(mut pdfcpu) = tool("pdfcpu") {
        Run::of(pdfcpu.args(["validate", "--mode", "strict", "--conf", "disable"]).args(&files)).exits(0);
    }
    let Some(mut verapdf) = tool("verapdf") else { return };
    let said = Run::of(verapdf.args(["--format", "text", "-v", "--flavour", "2b"]).args(&files)).stdout;
    let mut failed = said.lines().filter_map(|line| line.strip_prefix("  FAIL "));
    assert!(
        said.matches(".pdf").count() == files.len() && failed.all(|rule| only_for_archives.contains(&rule)),
        "{said}"
    );
}

#[test]
fn pdf_x1a_refuses_an_icc_profile_of_version_4() {
    let (desk, mut icc) =
        (Desk::with("alder-ford"), std::fs::read(repository().join("templates/icc/FOGRA39L_coated.icc")).unwrap());
    icc[8] = 4;
    desk.write("theirs.icc", icc);
    let told = build(&desk, "kit", "--profile press-x1a --only die --icc theirs.icc").exits(2).stderr;
    assert!(told.contains("version 4") && told.contains("hint"), "{told}");
}

#[test]
fn counters_stay_put_and_the_die_is_unchanged_when_a_name_is_corrected() {
    let desk = Desk::with("alder-ford");
    build(&desk, "first", "--profile press --only counters,die").exits(0);
    desk.edit("mine/units.csv", "Ashby", "Zed Ashbourne");
    build(&desk, "second", "--profile press --only counters,die").exits(0);
    assert!(files(&desk.path("first"))["die.pdf"] == files(&desk.path("second"))["die.pdf"]);
    let Some([first, second]) =
        pages(&desk.path("first/counters.pdf")).zip(pages(&desk.path("second/counters.pdf"))).map(<[_; 2]>::from)
    else {
        return;
    };
    for name in ["Brandt", "Fenwick", "Garnet", "Kestrel"] {
        let [before, after, back] = [&first[0], &second[0], &second[1]].map(|page| page.word(name));
        assert_eq!((before.x, before.y), (after.x, after.y));
        assert!((second[1].width - back.x - after.x).hypot(back.y - after.y) < 0.5, "{name} is behind itself");
    }
}

#[test]
fn preflight_names_the_unit_at_fault_and_stops_the_build() {
    let desk = Desk::with("alder-ford");
    desk.edit("mine/scenario.toml", "#2b5c9e", "#2b5c9e cmyk(100, 90, 60, 60)");
    let run = build(&desk, "kit", "--profile press --only counters").exits(1);
    assert!(run.stderr.contains("error[ink-over-limit]") && run.stderr.contains("unit `b1`"), "{}", run.stderr);
    assert!(!run.stderr.contains("`r1`") && !desk.path("kit").exists());
    build(&desk, "kit", "--profile press --only counters --force").exits(0);
}

#[test]
fn the_date_comes_from_the_scenario_or_the_environment() {
    let desk = Desk::with("alder-ford");
    let date = || {
        let args = ["build", "mine", "--profile", "press", "--only", "die", "--out", "kit"];
        Run::of(desk.command().args(args).env("SOURCE_DATE_EPOCH", "1700000000")).exits(0);
        String::from_utf8_lossy(&files(&desk.path("kit"))["die.pdf"]).into_owned()
    };
    assert!(date().contains("D:20231114221320+00'00'"));
    desk.edit("mine/scenario.toml", "title =", "published = \"2024-02-29\"\ntitle =");
    assert!(date().contains("D:20240229000000+00'00'"));
}

#[test]
fn a_vendor_that_takes_pictures_gets_them_at_its_exact_sizes() {
    let desk = Desk::with("alder-ford");
    desk.write("mine/events.csv", "title,text,count\nRain,Fords are closed.,1\nMist,No fire.,3\n");
    desk.edit(
        "mine/scenario.toml",
        "[turns]",
        "[[deck]]\nid = 'events'\nname = 'Events'\ncards = 'events.csv'\nsize = ['63mm', '88mm']\n\n[turns]",
    );
    let run = build(&desk, "kit", "--profile gamecrafter --only counters,cards,cut,tables,rules").exits(0);
    assert!(run.stderr.contains("made at 19.1 mm") || run.stderr.contains("made at 19.0 mm"), "{}", run.stderr);
    let kit = files(&desk.path("kit"));
    let sizes = [
        ("counters/r1-front.png", (300, 300)),
        ("counters/r1-back.png", (300, 300)),
        ("punch-outs/sheet-1-back.png", (2475, 3150)),
        ("cards/events-2-front.png", (825, 1125)),
        ("cards/events-back.png", (825, 1125)),
        ("tables/page-01.png", (2550, 3300)),
        ("rules/page-01.png", (2475, 3075)),
    ];
    sizes.into_iter().for_each(|(name, size)| assert_eq!(png_size(&kit[name]), size, "{name}"));
    assert!(desk.read("kit/cut/counters-1.svg").contains("width=\"209.55mm\" height=\"266.7mm\""));
    assert_eq!(manifest(&desk, "kit")["components"]["cards"], 4);
    let listed = manifest(&desk, "kit")["files"].as_array().unwrap().clone();
    assert_eq!(listed.iter().find(|file| file["path"] == "cards/events-2-front.png").unwrap()["copies"], 3);
}

#[test]
fn a_vendors_outlines_leave_no_font_and_its_own_icc_profile_ends_the_warning() {
    let desk = Desk::with("alder-ford");
    assert!(build(&desk, "kit", "--profile drivethru --only counters").exits(0).stderr.contains("SWOP"));
    assert!(!String::from_utf8_lossy(&files(&desk.path("kit"))["counters.pdf"]).contains("/Font"));
    desk.write("theirs.icc", std::fs::read(repository().join("templates/icc/FOGRA39L_coated.icc")).unwrap());
    assert!(
        !build(&desk, "kit", "--profile drivethru --only counters --icc theirs.icc").exits(0).stderr.contains("SWOP")
    );
}

#[test]
fn the_specification_is_one_page_with_every_component() {
    let desk = Desk::with("alder-ford");
    build(&desk, "kit", "--profile press --only specification").exits(0);
    let Some(pages) = pages(&desk.path("kit/specification.pdf")) else { return };
    let [page] = &pages[..] else { panic!("one page") };
    let row = |word: &str| -> Vec<&str> {
        page.words
            .iter()
            .filter(|other| (other.y - page.word(word).y).abs() < 1.0)
            .map(|word| word.text.as_str())
            .collect()
    };
    let counters = manifest(&desk, "kit")["components"]["counters"].to_string();
    assert!(["15.9", &counters, "4/4"].iter().all(|fact| row("Square").contains(fact)), "{:?}", row("Square"));
    assert!(row("Pack").contains(&"dice:") && page.words.iter().all(|word| word.text != "Dice,"));
    assert!(row("Map").contains(&"4/0") && row("Rules").contains(&"saddle-stitched"));
    let text = Vec::from_iter(page.words.iter().map(|word| word.text.as_str())).join(" ");
    assert!(text.contains("1.5 mm grey board") && text.contains("blank"), "{text}");
}

#[test]
fn a_press_map_is_trimmed_to_the_profiles_paper() {
    let desk = Desk::new();
    desk.write("mine/scenario.toml", "system = 'none'\nmap = { grid = '. . . .', legend = { '.' = 'clear' } }");
    desk.write("p.toml", "extends = 'press'\nbacks = 'fold'\n[map]\npaper = 'a2'");
    let told = build(&desk, "kit", "--profile p.toml --only map").exits(0).stderr;
    assert!(told.contains("`backs` does nothing"), "{told}");
    let Some(mut poppler) = tool("pdfinfo") else { return };
    let info = Run::of(poppler.arg("-box").arg(desk.path("kit/map.pdf"))).exits(0).stdout;
    let trim = info.lines().find_map(|line| line.strip_prefix("TrimBox:")).unwrap();
    let trim: Vec<f64> = trim.split_whitespace().map(|points| points.parse::<f64>().unwrap() * 25.4 / 72.0).collect();
    let mut sides = [trim[2] - trim[0], trim[3] - trim[1]].map(|side| side.round() as u32);
    sides.sort_unstable();
    assert_eq!(sides, [420, 594]);
}

#[test]
fn a_binder_gets_pages_with_no_bleed_at_the_gutter_and_a_cover_by_itself() {
    let desk = Desk::with("alder-ford");
    build(&desk, "kit", "--profile drivethru --only rules").exits(0);
    let boxes = |file: &str, page: &str| {
        let said = Run::of(tool("pdfinfo")?.args(["-box", "-f", page, "-l", page]).arg(desk.path(file))).stdout;
        let numbers = |name: &str| said.lines().find_map(|line| line.split_once(name)).unwrap().1.split_whitespace();
        Some(["MediaBox:", "TrimBox:"].map(|name| numbers(name).map(|it| it.parse().unwrap()).collect::<Vec<f64>>()))
    };
    // A letter page is 612 by 792 points, and the bleed is 9.
    let Some(first) = boxes("kit/rules.pdf", "1") else { return };
    assert_eq!(first, [[0.0, 0.0, 621.0, 810.0], [0.0, 9.0, 612.0, 801.0]]);
    assert_eq!(boxes("kit/rules.pdf", "2").unwrap(), [[0.0, 0.0, 621.0, 810.0], [9.0, 9.0, 621.0, 801.0]]);
    assert_eq!(boxes("kit/rules-cover.pdf", "1").unwrap(), [[0.0, 0.0, 1242.0, 810.0], [9.0, 9.0, 1233.0, 801.0]]);
}
