//! Unit tables from their files to their counters, and faults at the places that hold them.

use crate::support::{Desk, repository};

fn case(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/cases").join(name)).unwrap()
}

/// The place of each error and warning that a build of the counters prints.
fn places(desk: &Desk, scenario: &str) -> Vec<String> {
    let run = desk.run(["build", scenario, "--only", "counters,cards"]);
    let faults = run.stderr.split("\n\n").filter(|text| text.starts_with("error") || text.starts_with("warning"));
    faults.filter_map(|fault| Some(fault.split_once("--> ")?.1.lines().next()?.to_owned())).collect()
}

#[test]
fn text_that_does_not_fit_is_one_error_at_its_cell() {
    let desk = Desk::new();
    desk.write("army.csv", case("sheets/range-span.csv"));
    assert_eq!(places(&desk, "army.csv"), ["army.csv:2 (row 2, column D)"]);
    desk.write("army.csv", "name,strength,reduced,count\nA,4,2 or else a great many more than will fit,2");
    assert_eq!(places(&desk, "army.csv"), ["army.csv:2 (row 2, column C)"]);
}

#[test]
fn an_unknown_picture_is_reported_where_it_is_named() {
    let desk = Desk::new();
    let scenario = "system = 'none'\nunits = 'units.csv'\n[[side]]\nid = 'red'\ncrest = 'plumb'\n\
        [[contingent]]\nid = 'one'\ncrest = 'ivvy'\n[troop.foot]\nsymbol = 'infantree'\n";
    desk.write("mine/scenario.toml", scenario);
    desk.write("mine/units.csv", "name,side,contingent,type,symbol\nA,red,one,foot,\nB,red,,foot,\nC,red,,,stra\n");
    desk.write("mine/templates/layouts/unit.toml", "[item.own]\nsymbol = 'roket'\nbox = [0, 0, 9, 9]\n");
    let mut places = places(&desk, "mine");
    places.sort();
    let expected = [
        "scenario.toml:10:10",
        "scenario.toml:5:9",
        "scenario.toml:8:9",
        "templates/layouts/unit.toml:2:10",
        "units.csv:4 (row 4, column E)",
    ];
    assert_eq!(places, expected.map(|place| format!("mine/{place}")));
}

#[test]
fn import_leaves_a_scenario_to_edit_whatever_is_wrong_with_the_rows() {
    for (table, fault) in [
        (case("sheets/german-errors.csv"), "#BEZUG!"),
        (case("sheets/id-is-designation.csv"), "designations"),
        (b"name,count\nAshby,many".to_vec(), "(row 2, column B)"),
        (b"name,move,Move\nA,1,2".to_vec(), "two columns"),
        (b"name,move\n\"A,1".to_vec(), "never closed"),
    ] {
        let desk = Desk::new();
        desk.write("army.csv", &table);
        let run = desk.run(["import", "army.csv", "--out", "army"]).exits(0);
        assert!(run.stderr.contains(fault) && desk.read("army/scenario.toml").contains("army.csv"), "{run:?}");
        assert_eq!(desk.read("army/army.csv").as_bytes(), table);
    }
}

#[test]
fn rows_drawn_as_markers_are_counted_as_markers() {
    let desk = Desk::new();
    let scenario =
        "system = 'none'\nnotes = 'rules.md'\n[[unit]]\nname = 'Out of Supply'\nlayout = 'marker'\ncount = 6";
    desk.write("mine/scenario.toml", scenario);
    desk.write("mine/rules.md", "# Rules\n");
    desk.run(["build", "mine", "--only", "rules", "--out", "kit"]).exits(0);
    let Some(mut reader) = crate::support::tool("pdftotext") else { return };
    let text = crate::support::Run::of(reader.arg(desk.path("kit/rules.pdf")).arg("-")).stdout;
    assert!(text.contains("6 markers") && !text.contains("unit counter"), "{text}");
}

#[test]
fn a_played_game_takes_its_sides_from_the_unit_table() {
    let desk = Desk::new();
    let scenario = "system = 'margin'\nturns.count = 3\nunits = 'units.csv'\n[map]\ngrid = '''\n. . . .\n. . . .\n. . . .\n'''\n\
        legend = { '.' = 'clear' }\n[victory]\nline = 0\ngrades = { win = 1 }";
    desk.write("mine/scenario.toml", scenario);
    desk.write("mine/units.csv", "side,name,strength,hex\nRed,A,2,0101\nBlue,B,2,0403\n");
    let project = hexpress::Project::load(desk.path("mine"), &hexpress::LoadOptions::default()).unwrap();
    let mut options = hexpress::CheckOptions::default();
    options.games = 4;
    let report = project.check(&options).unwrap();
    assert!(report.win_rate("red").is_some() && report.win_rate("blue").is_some());
    desk.write("mine/units.csv", "side,name,strength,hex\nRed,A,2,0101\nBlue,B,2,0403\nBleu,C,2,0402\n");
    assert!(desk.run(["check", "mine"]).exits(2).stderr.contains("units.csv:4"));
}

#[test]
fn a_card_s_fault_is_at_its_cell_and_a_shared_one_is_told_once() {
    let desk = Desk::new();
    desk.write(
        "deck/scenario.toml",
        "system = 'none'\n[[deck]]\nid = 'e'\ncards = 'c.csv'\nback = { symbol = 'dragn' }",
    );
    desk.write("deck/c.csv", format!("Qty,Ticks,Name\n3,,{}\n1,many,Sun", "Rain ".repeat(150)));
    let mut found = places(&desk, "deck");
    found.sort();
    assert_eq!(found, ["deck/c.csv:2 (row 2, column C)", "deck/c.csv:3 (row 3, column B)", "deck/scenario.toml:5:19"]);
    desk.write("army/scenario.toml", "system = 'none'\nunits = 'units.csv'\ncounters.layout = 'mine'");
    desk.write("army/units.csv", "name\nA\nB");
    assert_eq!(places(&desk, "army"), ["army/scenario.toml:3:19"]);
    desk.write("army/templates/layouts/mine.toml", "[item.own]\ntext = 'Far too long for it'\nbox = [0, 0, 9, 9]");
    assert_eq!(places(&desk, "army"), ["army/templates/layouts/mine.toml:2:8"]);
}

#[test]
fn a_game_of_banners_takes_its_sides_from_the_unit_table() {
    let desk = Desk::new();
    let grid = ". . . . . . . . . . . . .\n".repeat(9);
    let scenario =
        format!("system = 'banners'\nunits = 'units.csv'\n[map]\ngrid = '''\n{grid}'''\nlegend = {{ '.' = 'clear' }}");
    let row =
        |side: &str, row: u32| (1..=6).map(|col| format!("{side},,spearmen,{col:02}{row:02}\n")).collect::<String>();
    desk.write("mine/scenario.toml", scenario);
    desk.write("mine/units.csv", format!("side,name,type,hex\n{}{}", row("Red", 2), row("Blue", 8)));
    let project = hexpress::Project::load(desk.path("mine"), &hexpress::LoadOptions::default()).unwrap();
    let mut options = hexpress::CheckOptions::default();
    options.games = 2;
    assert!(project.check(&options).unwrap().win_rate("blue").is_some());
}
