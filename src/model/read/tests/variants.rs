//! `extends` and `--set`.

use crate::base::Color;
use crate::model::Scenario;
use crate::source::testing::{Files, says};

fn variant(toml: &str) -> Files {
    Files::default().with("scenario.toml", format!("extends = \"alder-ford@1\"\n{toml}"))
}

fn strengths(scenario: &Scenario) -> String {
    let each = scenario.roster.units.iter().map(|unit| format!("{}={}", unit.id, unit.strength.unwrap()));
    each.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_variant_with_no_changes_is_its_base() {
    assert_eq!(variant("").units(), Files::starter().units());
    assert_eq!(variant("").load().scenario.notes.unwrap().text, Files::starter().text("notes.md"));
}

#[test]
fn lists_of_tables_merge_by_id() {
    let files = variant(
        "without = ['claim.2', 'exit']
        [[side]]\nid = 'blue'\ncolor = '#008800'
        [[objective]]\nid = 'beacon'\nremove = true
        [[objective]]\nid = 'weston'\nhexes = ['0205']
        [[objective]]\nid = 'copse'\nhexes = ['0301']\npoints = 2
        [[map.label]]\ntext = 'Copse'\nhex = '0301'",
    );
    let project = files.load();
    let (scenario, board) = (&project.scenario, project.scenario.board.as_ref().unwrap());
    assert_eq!((scenario.sides[1].name.as_str(), scenario.sides[1].color), ("Blue Army", Color::rgb(0, 0x88, 0)));
    let objectives: Vec<_> = scenario.objectives.iter().map(|it| (it.id.as_str(), it.points, it.hexes.len())).collect();
    assert_eq!(objectives, [("weston", 20, 1), ("mill", 5, 1), ("easton", 15, 1), ("copse", 2, 1)]);
    assert_eq!([board.labels.len(), scenario.claims.len(), scenario.exits.len()], [2, 1, 0]);
    assert_eq!(project.base().unwrap().unwrap().scenario.exits.len(), 1);
}

#[test]
fn numbers_count_in_the_base_as_it_was_written() {
    let claims = ["A", "B", "C", "D"].map(|text| format!("[[claim]]\ntext = '{text}'\nholds = 'true'\n")).concat();
    let left = |toml: &str| {
        let files = Files::default().with("base.toml", format!("system = 'none'\n{claims}"));
        let claims = files.with("scenario.toml", format!("extends = 'base.toml'\n{toml}")).load().scenario.claims;
        claims.into_iter().map(|claim| claim.text.text).collect::<String>()
    };
    assert_eq!(left("without = ['claim.1', 'claim.2', 'claim.4']"), "C");
    assert_eq!(left("without = ['claim.2', 'claim.2', 'claim.3.text', 'claim.3']"), "AD");
    assert_eq!(left("without = ['claim', 'claim.1']"), "");
    assert_eq!(
        left("without = ['claim.1']\n[[claim]]\nid = '3'\ntext = 'x'\n[[claim]]\nid = '4'\nremove = true"),
        "Bx"
    );
}

#[test]
fn rows_are_changed_added_and_removed_by_id_and_the_last_variant_wins() {
    let rows = "id,side,name,strength,reduced,hex,remove\nr1,,,7,-,,\nr2,,,8,,,\nr3,,,,,,yes\nr9,red,New,2,,0101,\n";
    let middle = "extends = 'alder-ford@1'\n[unit.r1]\nstrength = 5\n[unit.b1]\nstrength = 6";
    let top = "extends = 'middle.toml'\nunits = 'units.csv'\nwithout = ['unit.r4']\n[[unit]]\nid = 'r2'\nstrength = 9";
    let files = Files::default().with("scenario.toml", top).with("middle.toml", middle).with("units.csv", rows);
    let scenario = files.load().scenario;
    assert_eq!(strengths(&scenario), "r1=7 r2=9 r5=3 r6=2 b1=6 b2=4 b3=4 b4=3 b5=3 r9=2");
    assert_eq!((scenario.roster.units[0].name.as_str(), scenario.roster.units[0].reduced), ("Ashby", None));
    let set = files.load_with(&["unit.r2.strength=3", "unit.r2.hex=0305", "unit.b1.remove=true"]).unwrap().scenario;
    assert_eq!(strengths(&set), "r1=7 r2=3 r5=3 r6=2 b2=4 b3=4 b4=3 b5=3 r9=2");
}

#[test]
fn any_item_of_a_list_may_be_given_an_id_to_change_it_by() {
    let named = Files::starter().edit("[[claim]]", "[[claim]]\nid = 'opening'");
    let scenario = named.load_with(&["claim.opening.text=Ahead."]).unwrap().scenario;
    assert_eq!(scenario.claims[0].text.text, "Ahead.");
}

#[test]
fn a_variant_replaces_a_file_by_having_one_of_its_name() {
    assert_eq!(variant("").with("notes.md", "Ours").load().scenario.notes.unwrap().text, "Ours");
    says(
        variant("").with("units.csv", "name\nOurs").load().warnings,
        &["this unit table is not read", "units = \"units.csv\""],
    );
    let replaced = variant("system = 'none'\nunits = 'units.csv'\nwithout = ['units', 'defection', 'waiting']");
    assert_eq!(replaced.with("units.csv", "name\nOurs").load().scenario.roster.units.len(), 1);
}

#[test]
fn a_faulty_variant_is_told_why() {
    says(variant("[unit.r11]\nstrength = 2").error(), &["unknown unit `r11`", "did you mean `r1`?"]);
    says(variant("[unit.r1]\nstrenght = 2").error(), &["unknown column `strenght`", "did you mean `strength`?"]);
    says(variant("[[objective]]\nid = 'mil'\nremove = true").error(), &["no objective `mil`", "did you mean `mill`?"]);
    says(variant(&"[[objective]]\nid = 'mill'\nhexes = '0101'\n".repeat(2)).error(), &["two of `objective`"]);
    says(variant("without = ['claim.3']").error(), &["`claim` has no `3`"]);
    says(Files::free("extends = 'alder-frod'").error(), &["no scenario `alder-frod`", "did you mean `alder-ford`?"]);
    says(
        Files::free("extends = 'a.toml'").with("a.toml", "extends = 'scenario.toml'").error(),
        &["extends itself", "a.toml:1"],
    );
}

#[test]
fn set_reaches_keys_by_name_id_and_number() {
    let set = [
        "victory.line=-3",
        "objective.mill.points = 10",
        "exit.1.blockable=false",
        "title=1868",
        "side.red.color=#123456",
        "terrain.woods.name=Wald",
    ];
    let scenario = Files::starter().load_with(&set).unwrap().scenario;
    assert_eq!(
        (scenario.victory.unwrap().line, scenario.objectives[1].points, scenario.exits[0].blockable),
        (Some(-3), 10, false)
    );
    assert_eq!((scenario.title.as_str(), scenario.sides[0].color), ("1868", Color::rgb(0x12, 0x34, 0x56)));
    assert!(scenario.board.unwrap().terrains.iter().any(|terrain| terrain.name == "Wald"));
    let mapped = Files::table("Who\nAshby").load_with(&["units.columns.name=Who"]).unwrap();
    assert_eq!(mapped.scenario.roster.units[0].name, "Ashby");
}

#[test]
fn a_faulty_set_is_told_why() {
    for (change, parts) in [
        ("victory.lien=3", &["unknown key `lien`", "--> --set\n", "did you mean `line`?"][..]),
        ("objective.mil.points=1", &["`objective` has no `mil`", "did you mean `mill`?"]),
        ("victory.line=high", &["must be a whole number"]),
        ("title.x=1", &["`title` is one value"]),
        ("unit.r7.strength=1", &["unknown unit `r7`"]),
        ("victory.line", &["KEY=VALUE"]),
    ] {
        says(Files::starter().load_with(&[change]).err().unwrap(), parts);
    }
}

#[test]
fn a_shorter_game_drops_inherited_captions_but_not_its_own() {
    let turns = |scenario: Scenario| scenario.schedule.labels.into_keys().collect::<Vec<_>>();
    assert_eq!(turns(variant("turns.count = 5").load().scenario), [1, 3]);
    assert_eq!(turns(Files::starter().load_with(&["turns.count=5"]).unwrap().scenario), [1, 3]);
    says(variant("turns.count = 5\nturns.labels.6 = \"Night\"").error(), &["there is no turn 6"]);
}

#[test]
fn an_id_in_the_wrong_case_is_told_the_right_one() {
    says(
        variant("[[side]]\nid = 'Blue'\ncolor = 'green'").error(),
        &["no side `Blue`", "did you mean `blue`?", ":3:6"],
    );
    says(variant("[[objective]]\nid = 'MILL'\npoints = 1").error(), &["did you mean `mill`?"]);
    says(variant("[unit.R1]\nname = 'Ashby'").error(), &["unknown unit `R1`", "did you mean `r1`?"]);
    says(variant("[terrain.Woods]\ncost = 3").load().warnings, &["adds the terrain `Woods`", "did you mean `woods`?"]);
}

#[test]
fn a_column_that_nothing_reads_is_pointed_out() {
    says(variant("[unit.r1]\nmov = 5").load().warnings, &["reads the column `mov`", "did you mean `move`?"]);
    says(Files::free("[unit.a]\nname = 'A'\nstrenght = 2").error(), &["did you mean `strength`?"]);
    let morale = variant("[unit.r1]\nmorale = 5\nback_color = 'red'");
    says(morale.load().warnings, &["reads the column `morale`"]);
    assert!(morale.with("templates/layouts/unit.toml", "item.move.text = '{{ morale }}'").load().warnings.is_empty());
}

#[test]
fn an_empty_text_empties_a_cell_and_is_never_printed_as_a_dash() {
    let files =
        variant("[unit.r1]\nbadge = ''\n[unit.x]\nname = 'X'\nside = 'red'\nstrength = 1\nhex = '0101'\nbadge = ''");
    let units = files.load().scenario.roster.units;
    assert_eq!([&units[0].columns["badge"], &units[11].columns["badge"]], ["", ""]);
}

#[test]
fn a_unit_that_was_taken_out_can_be_added_again_but_not_changed() {
    let over = |toml: &str| {
        let top = Files::default().with("scenario.toml", format!("extends = 'a.toml'\n[unit.r2]\n{toml}"));
        top.with("a.toml", "extends = 'alder-ford@1'\nwithout = ['unit.r2']")
    };
    says(over("strength = 9").error(), &["unknown unit `r2`"]);
    assert!(strengths(&over("name = 'B'\nside = 'red'\nstrength = 9\nhex = '0101'").load().scenario).ends_with("r2=9"));
}
