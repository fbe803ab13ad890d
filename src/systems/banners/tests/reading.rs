//! Faulty scenarios, and what arithmetic says of sound ones.

use super::super::facts;
use super::*;
use crate::kit::Project;

/// The only error in this scenario, which must have a line and a hint.
#[track_caller]
fn fault(toml: &str, csv: &str) -> String {
    let errors = Project::inline(&[("scenario.toml", toml), ("units.csv", csv)]).expect_err("an error");
    let only_errors = errors.iter().filter(|fault| fault.level() == crate::base::Level::Error);
    let [error] = only_errors.collect::<Vec<_>>()[..] else { panic!("more than one error:\n{errors}") };
    assert!(error.line().is_some() && error.hint().is_some(), "{error}");
    error.to_string()
}

#[test]
fn each_fault_in_the_rules_has_one_error_with_its_line_and_a_hint() {
    let path = "hexes = [\"0904\", \"0104\"]";
    let another = |hexes: &str| format!("{path}\n[[map.path]]\nkind = \"current\"\nhexes = [{hexes}]");
    for (old, new, says) in [
        ("first = \"south\"", "first = \"sooth\"", "did you mean `south`"),
        ("across = 2", "acros = 2", "did you mean `across`"),
        ("across = 2", "tokens = 30", "`tokens` cannot be 30"),
        ("across = 2", "activations = 2", "command cards give the orders"),
        ("first = \"south\"", "flank = 5", "`flank` cannot be 5"),
        ("anywhere = 9", "", "`all` does nothing"),
        ("anywhere = 9", "anywhere = 9\nonly = \"horse\"", "unknown only `horse`"),
        ("cost = 1", "cost = 9", "nobody can pay for `knives`"),
        ("stakes = true", "stakes = false", "helps against stakes, and there are none"),
        ("stakes = true", "face = \"spoon\"\nstakes = true", "unknown face `spoon`"),
        ("dragons = 0", "dragons = 9\n[hand]\nmost_dragons = 9", "the sides are dealt 18"),
        ("[sides]", "[dice]\nfaces = [\"sword\"]\n[sides]", "a die cannot have 1 faces"),
        ("[sides]", "[face.flag]\nclose = \"foot\"\n[sides]", "a face that hits can have no other effect"),
        ("[sides]", "[leaders]\nfall_hurt = 3\n[sides]", "`fall_hurt` cannot be 3"),
        (
            "[sides]",
            "[[exit]]\nside = \"north\"\nhexes = [\"0101\"]\npoints_per_strength = 1\n[sides]",
            "`exit` has no meaning",
        ),
        (path, "hexes = [\"0804\", \"0104\"]", "no current in 0904"),
        (path, "hexes = [\"0904\", \"0304\"]", "stops in 0304"),
        (path, "hexes = [\"0904\", \"0104\", \"0103\"]", "0103, which is not river"),
        (path, &another("\"0504\", \"0604\""), "flows two ways from 0504"),
        (path, &another("\"0104\", \"0204\""), "runs in a circle"),
    ] {
        assert!(FORD.contains(old));
        let error = fault(&FORD.replacen(old, new, 1), &unit_table(ARMIES));
        assert!(error.contains(says), "{error}");
    }
    let same_edge = FORD.replace("color = ", "home = \"top\"\ncolor = ");
    assert!(fault(&same_edge, &unit_table(ARMIES)).contains("same edge"));
    let gap = FORD.replace(" ~ ~ ~ ~ ~ ~ ~ ~ ~", " ~ ~ ~ ~ ~ ~ ~ ~ .").replace("0904", "0804");
    assert!(fault(&gap, &unit_table(ARMIES)).contains("none parts the two edges"));
}

#[test]
fn each_fault_in_the_unit_table_has_one_error_with_its_row_and_a_hint() {
    for (row, says) in [
        ("x,south,cavalry,0101,,", "both set up in 0101"),
        ("x,south,leader,0101,,", "is alone in 0101"),
        ("x,south,cavalry,0906,,", "which no unit may enter"),
        ("x,south,artillery,0505,,", "`artillery` has no values"),
        ("x,south,cavalry,,,", "has no hex"),
        ("x,south,cavalry,0505,9,", "`strength` cannot be 9"),
        ("x,south,cavalry,0505,,3", "can have no `range`"),
        ("x,south,leader,0107,2,", "can have no `strength`"),
    ] {
        let csv = format!("name,side,type,hex,strength,range\nn,north,archers,0101,,\ns,south,archers,0107,,\n{row}\n");
        let error = fault(FORD, &csv);
        assert!(error.contains(says) && error.contains("units.csv:4"), "{error}");
    }
}

#[test]
fn a_column_for_dice_is_refused_and_not_ignored() {
    let csv = "name,side,type,hex,close\nn,north,archers,0101,\ns,south,archers,0107,4\n";
    assert!(fault(FORD, csv).contains("cannot set its own `close`"));
}

#[test]
fn a_row_changes_its_own_unit() {
    let csv =
        "name,side,type,hex,strength,reduced,move,range\nn,north,archers,0101,6,2,1,4\ns,south,archers,0107,,,,\n";
    let pieces = load(sources(FORD, csv), &[]).unwrap().0.battle.rules.pieces;
    let figures =
        |at: usize| [pieces[at].stats.steps, pieces[at].reduced, pieces[at].stats.movement, pieces[at].stats.range];
    assert_eq!([figures(0), figures(1)], [[6, 2, 1, 4], [4, 2, 2, 3]]);
}

#[test]
fn boards_and_armies_past_their_limits_are_refused() {
    let wide = FORD.replace(". . . . . . . . .\n\"\"\"", &format!("{}\"\"\"", ". . . . . . . . .\n".repeat(23)));
    assert!(fault(&wide, &unit_table(ARMIES)).contains("261 hexes"));
    assert!(fault(FORD, &unit_table(&["north archers 0101"; 65].join(","))).contains("65 pieces"));
}

#[test]
fn a_victory_that_the_armies_cannot_give_is_an_error() {
    let (battle, scenario) = ford(ARMIES, &[]);
    assert_eq!(facts::findings(&battle.rules, &scenario), []);
    // South may take all 7 of North's pieces while it waits to cross. North stops at 5, or 6 by the flood.
    assert_eq!((facts::bounds(&battle.rules).min, facts::bounds(&battle.rules).max), (-6, 7));
    for (set, says) in
        [("sides.banners=8", "only 7 units and leaders"), ("side.south.across=8", "at most 7 can stand there")]
    {
        let (battle, scenario) = ford(ARMIES, &[set]);
        let [finding] = &facts::findings(&battle.rules, &scenario)[..] else { panic!("one finding for {set}") };
        assert!(finding.code == "grade-unreachable" && finding.message.contains(says), "{finding:?}");
    }
}
