//! `new`, `import`, variants, and a spreadsheet by itself.

use crate::support::{Desk, repository};

#[test]
fn new_copies_each_built_in_scenario_exactly() {
    let desk = Desk::new();
    for entry in std::fs::read_dir(repository().join("scenarios")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let folder = format!("my {name}");
        for file in desk.run(["new", &folder, "--from", &name]).exits(0).stdout.lines() {
            // An older edition holds only the files that differ.
            let homes = [entry.path(), entry.path().with_file_name(name.split('@').next().unwrap())];
            let shipped = homes.map(|home| home.join(&file[folder.len() + 1..])).into_iter().find(|it| it.exists());
            let shipped = shipped.unwrap();
            assert_eq!(std::fs::read(desk.path(file)).unwrap(), std::fs::read(shipped).unwrap());
        }
        desk.run(["check", &folder, "--games", "0"]).exits(0);
    }
}

#[test]
fn new_and_import_overwrite_nothing() {
    let desk = Desk::new();
    desk.write("mine/units.csv", "name\nMine");
    assert!(desk.run(["new", "mine"]).exits(2).stderr.contains("units.csv"));
    assert!(!desk.path("mine/scenario.toml").exists());
    desk.run(["import", "mine/units.csv", "--out", "mine"]).exits(0);
    desk.edit("mine/scenario.toml", "\"Units\"", "\"Ours\"");
    desk.run(["import", "mine/units.csv", "--out", "mine"]).exits(2);
    assert!(desk.read("mine/scenario.toml").contains("Ours") && desk.read("mine/units.csv") == "name\nMine");
}

#[test]
fn importing_what_is_no_table_writes_nothing() {
    let desk = Desk::new();
    desk.write("army.xlsx", b"PK\x03\x04 and no more");
    assert!(desk.run(["import", "army.xlsx", "--out", "army"]).exits(2).stderr.contains("not a workbook"));
    assert!(!desk.path("army").exists());
}

#[test]
fn an_imported_map_builds() {
    let desk = Desk::new();
    desk.write("valley.txt", "0101 forest \"Old Wood\"\n0102 hill\n0201 lake\n0202 village\n0101-0202 road");
    desk.run(["import", "valley.txt", "--out", "valley"]).exits(0);
    desk.run(["build", "valley", "--only", "map"]).exits(0);
    assert!(desk.path("output/valley/map.pdf").is_file());
}

#[test]
fn guessed_headings_print_the_right_factors_on_both_faces() {
    for (table, front, back) in [
        ("name,attack,defence,move,back_attack,back_defence\nA,4,5,6,2,3", "4-5-6", "2-3-6"),
        ("name,Att,Def,MA,Back Att,Back MA\nA,4,5,6,2,1", "4-5-6", "2-5-1"),
        ("name,SP,Att,Def,MA,Back\nA,9,4,5,6,2", "4-5-6", "2-5-6"),
        ("unit>,name>,attack,defend,move>,BACK,back_attack,back_defend\n,A,3,4,5,y,1,2", "3-4-5", "1-2-5"),
    ] {
        let desk = Desk::new();
        desk.write("army.csv", table);
        desk.run(["export", "army.csv", "--to", "svg", "--out", "art"]).exits(0);
        for (face, factors) in [("front", front), ("back", back)] {
            assert!(desk.read(&format!("art/counters/a-{face}.svg")).contains(factors), "{face} of {table}");
        }
    }
}

#[test]
fn one_side_of_a_spreadsheet_can_be_recoloured() {
    let desk = Desk::new();
    desk.write("army.csv", "Army,Name,Type\nJacobite,Atholl,Highlanders\nKing George,Cobham,Dragoons");
    let export = |scenario: &str, more: &[&str]| {
        desk.run([&["export", scenario, "--to", "svg", "--out", "art"], more].concat()).exits(0);
        ["atholl", "cobham"].map(|unit| desk.read(&format!("art/counters/{unit}-front.svg")).contains("#123456"))
    };
    assert_eq!(export("army.csv", &["--set", "side.king-george.color=#123456"]), [false, true]);
    desk.run(["import", "army.csv", "--out", "army"]).exits(0);
    let scenario = |id: &str| {
        let units = "units = { file = 'army.csv', columns.side = 'army' }";
        desk.write("army/scenario.toml", format!("system = 'none'\n{units}\n[[side]]\nid = '{id}'\ncolor = '#123456'"));
    };
    scenario("jacobite");
    assert_eq!(export("army", &[]), [true, false]);
    scenario("jacobit");
    assert!(desk.run(["build", "army"]).exits(2).stderr.contains("unknown side `Jacobite`"));
}

#[test]
fn the_note_on_a_guess_points_at_its_heading() {
    let desk = Desk::new();
    desk.write("army.csv", "card;title\n;Ashby");
    assert!(desk.run(["import", "army.csv", "--out", "army"]).exits(0).stderr.contains("(row 1, column B)"));
}

#[test]
fn a_variant_is_told_how_to_mend_what_it_inherits() {
    let desk = Desk::new();
    let check = |toml: &str, status: i32| {
        desk.write("club/scenario.toml", format!("extends = 'guandu'\n{toml}"));
        let run = desk.run(["check", "club", "--games", "0"]).exits(status);
        run.stdout + &run.stderr
    };
    assert!(check("without = ['unit.gao-lan']", 1).contains("`without = [\"claim.armies\"]`"));
    let said = check("without = ['unit.gao-lan']\n[[claim]]\nid = 'armies'\ncorrection = 'One fewer.'", 0);
    assert!(said.contains("warning: this variant has no unit `gao-lan`"), "{said}");
    assert!(check("without = ['objective.mound-5']", 2).contains("what this variant changes or takes out"));
    desk.write("club/notes.md", "![](counter:nobody)");
    assert!(check("", 2).contains("error: unknown unit `nobody`"));
}

#[test]
fn a_copy_that_cannot_load_by_itself_says_why() {
    let desk = Desk::with("alder-ford@1");
    desk.write("variant/scenario.toml", "extends = '../mine'");
    let said = desk.run(["new", "deep/copy", "--from", "variant"]).exits(0).stderr;
    assert!(said.contains("warning: `../mine` lies outside") && said.contains("only its own folder"), "{said}");
    assert!(!desk.run(["new", "whole", "--from", "mine"]).exits(0).stderr.contains("warning"));
}

#[test]
fn templates_are_listed_and_copied_to_edit() {
    let desk = Desk::with("alder-ford@1");
    assert!(desk.run(["templates"]).exits(0).stdout.lines().any(|line| line == "words/map.toml"));
    assert!(desk.run(["templates", "words"]).exits(0).stdout.lines().all(|line| line.starts_with("words/")));
    assert!(desk.run(["templates", "word"]).exits(2).stderr.contains("did you mean `words`"));
    desk.run(["templates", "../scenarios", "--out", "mine"]).exits(2);
    desk.run(["templates", "words/map.toml", "themes/classic/", "--out", "mine"]).exits(0);
    let shipped = std::fs::read_to_string(repository().join("templates/words/map.toml")).unwrap();
    assert_eq!(desk.read("mine/templates/words/map.toml"), shipped);
    desk.edit("mine/templates/words/map.toml", "key = \"Key\"", "key = \"Legende\"");
    desk.run(["templates", "words", "--out", "mine"]).exits(2);
    std::fs::rename(desk.path("mine/templates/themes/classic"), desk.path("mine/templates/themes/club")).unwrap();
    desk.run(["export", "mine", "--theme", "club", "--to", "svg", "--out", "art"]).exits(0);
    assert!(desk.read("art/map.svg").to_lowercase().contains("legende"));
}

#[test]
fn a_spreadsheet_alone_gives_the_same_counters_however_it_was_saved() {
    let desk = Desk::new();
    desk.write("a/army.csv", "Side,Name,Factors\nRed,Lü Kuang,4-6-5\n");
    desk.write("b/army.csv", b"Our army;;\r\n\r\nARMY;Unit;Values\r\nRed;L\xfc Kuang;4-6-5\r\n");
    let counters = |folder: &str| {
        desk.run(["build", &format!("{folder}/army.csv"), "--only", "counters", "--out", &format!("{folder}-kit")])
            .exits(0);
        std::fs::read(desk.path(&format!("{folder}-kit/counters.pdf"))).unwrap()
    };
    assert!(counters("a") == counters("b"));
}

#[test]
fn a_variant_and_a_set_change_the_score_alike() {
    let desk = Desk::with("alder-ford@1");
    desk.write("variant/scenario.toml", "extends = \"../mine\"\n[[objective]]\nid = \"mill\"\npoints = 25");
    assert!(desk.run(["score", "variant"]).exits(2).stderr.contains("--allow-read"));
    let variant = desk.run(["score", "variant", "--allow-read", "mine", "--json"]).exits(0).json();
    let set = desk.run(["score", "mine", "--set", "objective.mill.points=25", "--json"]).exits(0).json();
    assert_eq!([&variant["margin"], &set["margin"]], [30, 30]);
}

#[test]
fn the_manuals_example_scenarios_load() {
    let desk = Desk::new();
    desk.write("army.csv", "Einheit,Angriff,Abwehr\nJäger,4,6");
    let mut loaded = 0;
    for page in ["scenario", "spreadsheets"] {
        let text = std::fs::read_to_string(repository().join(format!("docs/{page}.md"))).unwrap();
        for example in text.split("```toml\n").skip(1) {
            desk.write("scenario.toml", example.split("```").next().unwrap());
            desk.run(["check", ".", "--games", "0"]).exits(0);
            loaded += 1;
        }
    }
    assert_eq!(loaded, 4);
}
