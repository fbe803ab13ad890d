//! What a publisher adds to a game: a box, a cover, credits and rules of their own.

use kurbo::{Point, Rect};

use crate::paper::{assert_sound, build, manifest, pages};
use crate::support::Desk;

const GAME: &str = r#"
system = "none"
title = "Salt Road"
notes = "rules.md"
units = "units.csv"
turns = { count = 4 }
map = { grid = ". . . .\n. w . .\n. . . .", legend = { "." = "clear", w = "woods" } }
"#;
const UNITS: &str = "side,name,strength,hex,arrives\nred,Ames,3,0101,\nblue,Boyd,2,0403,\nblue,Cole,2,0402,2\n";
const SQUARE: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0H9V9H0Z' fill='#c01020'/></svg>";

/// A small game with `more` at the end of its top table.
pub fn game(more: &str) -> Desk {
    let desk = Desk::new();
    desk.write("mine/scenario.toml", format!("{GAME}{more}"));
    desk.write("mine/units.csv", UNITS);
    desk.write("mine/rules.md", "# Moving\n\n## Roads\n\nSee [](#mud).\n\n### Mud\n\nHalt.\n\n### Snow\n\nSlide.\n");
    desk.write("mine/red.svg", SQUARE);
    desk
}

/// The words of each page of a file of the kit.
pub fn words(desk: &Desk, file: &str) -> Option<Vec<String>> {
    let join =
        |page: crate::paper::Page| page.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    Some(pages(&desk.path("kit").join(file))?.into_iter().map(join).collect())
}

/// Every point of each page's die, in millimetres, as the file's own operators give them.
fn dies(desk: &Desk) -> Vec<Vec<Point>> {
    let file = lopdf::Document::load(desk.path("kit/box-die.pdf")).unwrap();
    let page = |id| {
        let (mut places, mut place, mut points) = (Vec::new(), kurbo::Affine::scale(25.4 / 72.0), Vec::new());
        let mut is_die = false;
        for step in file.get_and_decode_page_content(id).unwrap().operations {
            let numbers: Vec<f64> = step.operands.iter().filter_map(|it| it.as_float().ok()).map(f64::from).collect();
            match step.operator.as_str() {
                "q" => places.push(place),
                "Q" => place = places.pop().unwrap(),
                "cm" => place *= kurbo::Affine::new(numbers.try_into().unwrap()),
                "CS" => is_die = true,
                "m" | "l" if is_die => points.push(place * Point::new(numbers[0], numbers[1])),
                _ => {}
            }
        }
        points
    };
    file.get_pages().into_values().map(page).collect()
}

/// From each crease to the next, across a die and down it. A crease is where many dashes end on one line.
fn panels(die: &[Point]) -> [Vec<f64>; 2] {
    [|at: &Point| at.x, |at: &Point| at.y].map(|along| {
        let mut places: Vec<f64> = die.iter().map(along).collect();
        places.sort_by(f64::total_cmp);
        let lines = places.chunk_by(|a, b| b - a < 0.01).filter(|line| line.len() > 30).map(|line| line[0]);
        lines.collect::<Vec<_>>().windows(2).map(|pair| pair[1] - pair[0]).collect()
    })
}

#[test]
fn a_boxs_panels_measure_what_was_asked() {
    let desk = game("box = { size = ['9in', '305mm', '1.5in'], board = '1.5mm' }");
    let told = build(&desk, "kit", "--profile press --only box,specification --paper letter").exits(0).stderr;
    assert!(!told.contains("warning"), "{told}");
    assert_sound(&desk, "kit");
    let (dies, asked) = (dies(&desk), [[228.6, 305.0, 38.1], [224.6, 301.0, 36.6]]);
    assert_eq!(dies.len(), 2);
    for (die, [width, height, depth]) in dies.iter().zip(asked) {
        let (found, wanted) = (panels(die).concat(), [depth, width, depth, depth, height, depth]);
        assert!(found.len() == 6 && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.1), "{found:?}");
        let whole = die.iter().fold(Rect::from_points(die[0], die[0]), |all, &at| all.union_pt(at));
        assert!((whole.width() - width - 2.0 * (depth + 1.5 + 15.0)).abs() < 0.1, "{whole}");
    }
    let Some(specification) = words(&desk, "specification.pdf") else { return };
    assert!(specification[0].contains("228.6 × 305 × 38.1"), "{specification:?}");
}

#[test]
fn a_box_is_made_only_for_a_scenario_that_has_one_or_when_asked_for() {
    let desk = game("");
    build(&desk, "kit", "--profile press").exits(0);
    assert!(!desk.path("kit/box.pdf").exists());
    build(&desk, "kit", "--only box").exits(0);
    assert!(desk.path("kit/box.pdf").exists());
    let desk = game("box = { size = ['6in', '9in', '1in'] }");
    let told = build(&desk, "kit", "--profile press").exits(0).stderr;
    assert!(desk.path("kit/box.pdf").exists() && told.contains("a page, at 210 × 297 mm, does not go into"), "{told}");
}

#[test]
fn a_folio_has_its_back_beside_its_front_and_credits_go_on_the_map_too() {
    let more = "credits = ['© Lantern']\nlogo = 'red.svg'\n\
        box = { kind = 'folio', size = ['200mm', '280mm', '8mm'], text = 'In {{ turns }} turns.' }";
    let desk = game(more);
    build(&desk, "kit", "--only box,map,rules").exits(0);
    let files = manifest(&desk, "kit")["files"].clone();
    let folio = files.as_array().unwrap().iter().find(|file| file["path"] == "box.pdf").unwrap();
    assert_eq!(folio["size_mm"], serde_json::json!([408.0, 280.0]));
    let Some(folio) = words(&desk, "box.pdf") else { return };
    assert!(["In 4 turns.", "3 unit counters", "Cole"].iter().all(|said| folio[0].contains(said)), "{folio:?}");
    for file in ["box.pdf", "map.pdf", "rules.pdf"] {
        assert!(words(&desk, file).unwrap()[0].contains("© Lantern"), "{file}");
    }
}

#[test]
fn an_authors_cover_reaches_past_the_trim_with_or_without_the_title() {
    for (lettering, titled) in [("light", true), ("none", false)] {
        let desk = game(&format!("cover = {{ picture = 'red.svg', lettering = '{lettering}' }}"));
        desk.write("p.toml", "extends = 'gamecrafter'\ndpi = 72");
        build(&desk, "pictures", "--profile p.toml --only rules").exits(0);
        let page = tiny_skia::Pixmap::load_png(desk.path("pictures/rules/page-01.png")).unwrap();
        for (x, y) in [(0, 0), (page.width() - 2, page.height() - 2)] {
            let pixel = page.pixel(x, y).unwrap();
            assert_eq!([pixel.red(), pixel.green(), pixel.blue()], [0xc0, 0x10, 0x20]);
        }
        build(&desk, "kit", "--only rules").exits(0);
        let Some(rules) = words(&desk, "rules.pdf") else { return };
        assert_eq!(rules[0].contains("Salt Road"), titled);
    }
}

#[test]
fn faults_in_the_box_and_the_cover_are_told_with_their_lines() {
    let faults = [
        ("box = { size = ['9in', '12in'] }", "must be three lengths"),
        ("box = { size = ['9in', '12in', '2mm'] }", "from 15mm to 200mm"),
        ("box = { kind = 'bag', board = '2mm' }", "only a box"),
        ("box = { text = '# Heading' }", "only paragraphs and lists"),
        ("cover = { lettering = 'dark' }", "add `picture`"),
        ("cover = { picture = 'gone.png' }", "gone.png"),
        ("logo = 'gone.svg'", "gone.svg"),
        ("credits = ['', '', '', '', '', '', '', '', '']", "the limit is 8"),
    ];
    for (line, said) in faults {
        let told = game(line).run(["check", "mine", "--games", "0"]).exits(2).stderr;
        assert!(told.contains(said) && told.contains("scenario.toml:8"), "{line}: {told}");
    }
}

#[test]
fn short_rules_stay_short_and_may_number_a_third_level() {
    let desk = game("case_levels = 3");
    build(&desk, "kit", "--only rules,tables").exits(0);
    let Some(rules) = words(&desk, "rules.pdf") else { return };
    assert_eq!(rules.len(), 2);
    assert!(["See 1.1.1.", "1.1.1 Mud.", "1.1.2 Snow."].iter().all(|said| rules[1].contains(said)), "{rules:?}");
    assert!(words(&desk, "tables.pdf").unwrap()[0].contains("Enters: Cole"));
    desk.edit("mine/scenario.toml", "case_levels = 3", "");
    desk.edit("mine/rules.md", "Slide.", "![](part:record)");
    build(&desk, "kit", "--only rules").exits(0);
    let rules = words(&desk, "rules.pdf").unwrap().concat();
    assert!(rules.contains("Record of games") && !rules.contains("1.1.1"), "{rules}");
}

#[test]
fn a_few_counters_take_a_quarter_of_a_press_sheet() {
    let desk = game("");
    build(&desk, "kit", "--profile press --only counters --paper letter").exits(0);
    assert_eq!(manifest(&desk, "kit")["files"][0]["size_mm"], serde_json::json!([107.95, 139.7]));
}

#[test]
fn a_stapled_booklet_spreads_its_text_rather_than_repeat_the_map() {
    let desk = Desk::new();
    desk.run(["build", "marengo", "--only", "rules,rules-booklet", "--games", "20", "--out", "kit"]).exits(0);
    let Some(pages) = words(&desk, "rules-booklet.pdf") else { return };
    assert!(pages.len() == 8 && pages.iter().all(|page| !page.contains("The battlefield")), "{pages:?}");
    let loose = words(&desk, "rules.pdf").unwrap();
    assert!(loose.len().is_multiple_of(2), "the summary is on the back of the last leaf");
}

#[test]
fn a_map_is_folded_to_go_into_a_box_whose_size_follows_from_the_paper() {
    let desk = Desk::new();
    let args = "build marengo --games 0 --profile press --paper 7x9in --only map,box --out kit";
    let told = desk.run(args.split(' ')).exits(0).stderr;
    assert!(!told.contains("does not go into"), "{told}");
}
