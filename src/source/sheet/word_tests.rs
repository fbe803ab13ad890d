//! Nothing in a table is dropped without a word.

use crate::base::Level;
use crate::kit::{LoadOptions, Project};
use crate::parts::Counter;
use crate::source::testing::{Files, case, case_path, ods, says};

/// A spreadsheet loaded by itself, as `hexpress build FILE` loads it.
fn alone(name: &str) -> Project {
    Project::load(case_path(&format!("sheets/{name}")), &LoadOptions::default())
        .unwrap_or_else(|errors| panic!("{errors}"))
}

fn guessed(table: &str) -> Project {
    let desk = tempfile::tempdir().unwrap();
    std::fs::write(desk.path().join("army.csv"), table).unwrap();
    Project::load(desk.path().join("army.csv"), &LoadOptions::default()).unwrap_or_else(|errors| panic!("{errors}"))
}

/// One field of each counter's front and back.
fn faces(project: &Project, field: &str) -> Vec<[String; 2]> {
    let counters = project.scenario.roster.units.iter().map(|unit| Counter::unit(&project.scenario, unit));
    counters
        .map(|it| [it.front, it.back.unwrap()].map(|face| face.fields.get(field).cloned().unwrap_or_default()))
        .collect()
}

fn fronts(project: &Project, field: &str) -> Vec<String> {
    faces(project, field).into_iter().map(|[front, _]| front).collect()
}

fn told(project: &Project, level: Level) -> Vec<String> {
    project.warnings.iter().filter(|it| it.level() == level).map(ToString::to_string).collect()
}

#[test]
fn hidden_rows_headings_and_totals_are_noted_and_are_not_counters() {
    let check = |project: Project, names: &str, rows: &[usize]| {
        assert_eq!(fronts(&project, "name").join(" "), names);
        let noted: Vec<_> = project.warnings.iter().filter(|it| it.message().contains("left out")).collect();
        assert_eq!(noted.iter().map(|it| it.line().unwrap()).collect::<Vec<_>>(), rows, "{}", project.warnings);
    };
    check(alone("hidden-row.xlsx"), "Shown Shown2", &[3]);
    check(alone("section-rows.xlsx"), "A B C", &[2, 5]);
    check(alone("subtotals.xlsx"), "A B C", &[4, 6, 7]);
    let hidden = r#"<t:table-row t:visibility="filter"><t:table-cell><x:p>B</x:p></t:table-cell></t:table-row>"#;
    check(Files::table(ods("name\nA", hidden)).load(), "A", &[3]);
    for (table, names, rows) in [
        ("Left,,,\nA,red,4,4\nRight,,,\nB,red,4,4\nTurn,,,", "A B Turn", &[2, 4][..]),
        ("A,red,4,4\nReinforcements,,,\nB,red,4,4\nPinned,,,\nC,red,1,1", "A B Pinned C", &[3]),
        ("A,red,4,4\nB,red,3,4\nZwischensumme,,7,\nC,blue,2,2\n,,9,10", "A B C", &[4, 6]),
        ("A,red,4,4\nB,red,3,4\nTotal,red,7,\nTotal: 2 units,,,", "A B", &[4, 5]),
        ("A,red,4,4\nB,red,4,4\nNey,,8,\nTotal War,red,16,8\nSum,red,1,1", "A B Ney Total War Sum", &[]),
    ] {
        check(guessed(&format!("name,side,strength,move\n{table}")), names, rows);
    }
    check(guessed("side,name,strength\nAllies,,\nred,A,4\nSource: the club,,"), "A", &[2, 4]);
}

#[test]
fn factors_are_found_under_their_usual_headings() {
    assert_eq!(fronts(&alone("af-df-mf.csv"), "factors"), ["6-4-8"]);
    assert_eq!(fronts(&alone("value.csv"), "factors"), ["4-6-5"]);
    assert_eq!(faces(&alone("reduced-factors.csv"), "factors"), [["6-4-8", "3-2-8"]]);
    for headings in ["Att (reduced),Def (reduced),MA (reduced)", "Back AF,Back DF,Back MF", "BACK,AF,DF,MF"] {
        let blank = if headings.starts_with("BACK") { "y," } else { "" };
        let project = guessed(&format!("Unit,AF,DF,MF,{headings}\nA,6,4,8,{blank}3,2,7"));
        assert_eq!(faces(&project, "factors"), [["6-4-8", "3-2-7"]], "{headings}");
    }
    assert_eq!(faces(&guessed("Unit,Reduced CF,CF,Movement Points\nA,2,5,4"), "strength"), [["5", "2"]]);
}

#[test]
fn one_warning_lists_the_columns_that_print_nowhere() {
    let [warning] = &told(&alone("german-headings.csv"), Level::Warning)[..] else { panic!("one warning") };
    says(warning, &["`seite`, `typ`, `stärke`, `bewegung` are printed nowhere", "columns = {", "(row 1, column B)"]);
    let table = "name,CS,Morale,Notes,Empty,value\nA,4,7,mine,,3";
    says(Files::table(table).load().warnings, &["`cs`, `morale`, `notes`, `value` are printed", "strength = \"cs\""]);
    let settled = Files::free(
        "units = { file = 'u.csv', columns = { strength = 'CS', badge = '{{ value }}' }, ignore = ['Notes'] }",
    )
    .with("templates/layouts/unit.toml", "[item.move]\ntext = '{{ morale }}'");
    assert!(settled.with("u.csv", table).load().warnings.is_empty());
    says(Files::table("name,factors,move\nA,4-6,5").load().warnings, &["the column `move` is printed nowhere"]);
}

#[test]
fn an_id_that_repeats_is_a_designation() {
    let project = alone("id-is-designation.csv");
    assert_eq!(fronts(&project, "name"), ["31", "31", "7"]);
    assert_eq!(fronts(&project, "symbol"), ["inf", "inf", "cav"]);
    assert_eq!(
        (fronts(&project, "id"), told(&project, Level::Warning)),
        (["31", "31-2", "7"].map(String::from).into(), vec![])
    );
    let named = Files::table("id,name\n1,Foot\n1,Horse\n7,");
    assert_eq!([named.column("name"), named.column("designation")], [["Foot", "Horse", "7"], ["1", "1", "7"]]);
    says(named.load().warnings, &["the column `id` is printed nowhere"]);
}

#[test]
fn a_unit_needs_no_name() {
    let project = alone("nameless.csv");
    let fields = ["name", "symbol", "factors"].map(|field| fronts(&project, field).remove(1));
    assert_eq!(fields, ["", "infantry", "1-4"]);
    let project = guessed("Side,Type,Strength,Qty\nred,infantry,4,2\nblue,cavalry,2,1");
    assert_eq!(
        (fronts(&project, "name").concat(), fronts(&project, "side")),
        (String::new(), ["red", "red", "blue"].map(String::from).into())
    );
    assert_eq!(Files::table("Unit,CS\nGuards,4").column("strength"), ["4"]);
}

#[test]
fn a_deck_guesses_its_headings() {
    let deck = |table: &[u8]| {
        Files::default().with("scenario.toml", case("sheets/deck/scenario.toml")).with("c.csv", table).load()
    };
    let project = deck(&case("sheets/deck/c.csv"));
    let [(card, 3)] = &project.scenario.decks[0].cards[..] else { panic!("three of one card") };
    assert_eq!([&card.fields["title"], &card.fields["text"]], ["Rain", "Roads cost double."]);
    says(project.warnings, &["`description` as `text`, `qty` as `count`"]);
    let project = deck(b"Name,Event,Effect,Era\nRain,yes,Mud.,Late\nSun,,,");
    assert_eq!(
        project.scenario.decks[0].cards.iter().map(|(card, _)| &card.fields["title"]).collect::<Vec<_>>(),
        ["Rain", "Sun"]
    );
    says(project.warnings, &["`event`, `era` are printed nowhere"]);
}

#[test]
fn a_figure_that_the_factors_leave_no_room_for_is_named() {
    let warning = |table: &str| told(&guessed(table), Level::Warning).concat();
    says(warning("Unit,AF,DF,MF,Rng\nGuns,6,2,4,3"), &["the column `range` is printed nowhere", "with a layout"]);
    says(warning("name,strength,attack,defence\nA,9,6,2"), &["the column `strength` is printed nowhere"]);
    says(warning("name,strength,layout\nA,9,marker"), &["the column `strength` is printed nowhere"]);
    says(warning("Unit,Leader\nGuards,Ney"), &["the column `commander` is printed nowhere"]);
    assert_eq!(warning("name,strength,defence,move,reduced\nA,9,6,2,4"), "");
    assert_eq!(warning("name,strength,range,factors,value,layout\nA,4,2,,,\nB,,,4-4,,\nC,,,,3,marker"), "");
}

#[test]
fn a_failed_formula_under_a_guessed_heading_is_an_error() {
    says(Files::table("Unit,AF\nA,#REF!").error(), &["formula failed", "(row 2, column B)"]);
    let deck = Files::default().with("scenario.toml", case("sheets/deck/scenario.toml"));
    says(deck.with("c.csv", "Title,Description\nRain,#REF!").error(), &["formula failed", "(row 2, column B)"]);
    says(Files::table("name,Speed\nA,#REF!").load().warnings, &["formula failed"]);
}

#[test]
fn charts_call_a_nameless_unit_by_its_type() {
    let project = Files::table("name,type,strength\n,Light Horse,2\n,,3").load();
    let names: Vec<_> = project.scenario.roster.units.iter().map(|unit| unit.name.as_str()).collect();
    assert_eq!((names, fronts(&project, "name").concat()), (vec!["Light Horse", "unit"], String::new()));
}

#[test]
fn no_built_in_scenario_has_a_row_or_a_column_to_remark_on() {
    for name in crate::source::Sources::built_in_names() {
        let project = Project::load(&name, &LoadOptions::default()).unwrap();
        assert!(project.warnings.iter().all(|it| !it.file().unwrap_or("").ends_with(".csv")), "{}", project.warnings);
    }
}

#[test]
fn every_factor_loses_a_needless_point_and_keeps_its_leading_zeros() {
    assert_eq!(fronts(&guessed("Unit;AF;DF;MF\nA;6.0;4,00;8.00E+00\nB;６;04;8"), "factors"), ["6-4-8", "6-04-8"]);
    assert_eq!(faces(&guessed("name,strength,reduced\nA,04,02"), "strength"), [["04", "02"]]);
}

#[test]
fn a_column_of_remarks_names_no_unit() {
    let project = guessed("Type,Strength,Notes\ninfantry,4,Check this against the second edition");
    assert_eq!(fronts(&project, "name"), [""]);
    says(project.warnings, &["the column `notes` is printed nowhere"]);
}
