use super::*;
use crate::base::limits;

#[test]
fn a_scenario_changes_and_adds_to_the_tables() {
    let more = "[terrain.woods]\ncost = 3\n[troop.runner]\nname = 'Runner'\nlook = 'infantry'\nmove = 5\n";
    let table = Table::new("./w/././.", &["r 0101 4 type=runner"], more);
    assert_eq!(table.reaches("r", "0104 0105"), "0104");
}

#[test]
fn faults_are_reported_with_a_line_and_a_hint() {
    let plan = "[[plan]]\nside = 'red'\nid = 'p'\n";
    let cases = [
        ("r 0101 4", "[combat]\ncolumns = ['1:1', '2:2']".to_owned(), "`2:2` is no better"),
        ("r 0101 4", "[combat]\ncolumns = ['1:0']".to_owned(), "`1:0` is not a ratio"),
        ("r 0101 4", "[combat]\nresults = ['AL', 'DR']".to_owned(), "this row has 1 results"),
        ("r 0101 4", "[combat]\ncolumns = ['1:1']\nresults = ['XX', 'DR']".to_owned(), "unknown result `XX`"),
        ("r 0101 4", "[terrain.woods]\ncost = 0".to_owned(), "`cost` cannot be 0"),
        ("r 0101 4", "[edge.river]\none_sided = true".to_owned(), "closed from one side"),
        ("r 0101 4", format!("{plan}{plan}"), "already has a plan `p`"),
        ("r 0101 4", format!("{plan}goal = [{{ share = 50 }}]"), "leads nowhere"),
        ("r 0101 4", format!("{plan}goal = [{{ exit = true }}]"), "has none"),
        ("r 0101 4", format!("{plan}goal = [{{ objectives = ['x'] }}]"), "unknown objective `x`"),
        ("r 0101 4", format!("{plan}goal = [{{ via = ['0102'], units = ['x'] }}]"), "unknown unit of this side"),
        ("r 0101 4", format!("{plan}goal = [{{ via = {:?} }}]", ["0102"; limits::WAYPOINTS + 1]), "of `via`"),
        ("r 0101 4 move=61", String::new(), "too great a `move`"),
        ("r 0101 4;r2 0101 4", String::new(), "`r` and `r2` both set up in 0101"),
        ("r 0101 4;b 0101 4", String::new(), "`r` and `b` both set up in 0101"),
        ("r  4 arrives=2", String::new(), "no hex to enter by"),
        ("r 0101 4", objective("'0101'", "blue", "sudden_death = 'red'"), "where it wins at once"),
        ("r 0101 4", objective("'0202'", "", "costs_activations = 1").replace("holder = ''", ""), "from anybody"),
    ];
    for (units, more, message) in cases {
        let errors = try_game(PLAIN, &units.split(';').collect::<Vec<_>>(), &more)
            .err()
            .unwrap_or_else(|| panic!("`{more}` loads"));
        let found = errors.iter().find(|error| error.message().contains(message));
        assert!(found.is_some_and(|error| error.line().is_some() && error.hint().is_some()), "{message}: {errors}");
    }
}

#[test]
fn a_recorded_line_that_names_nothing_is_refused() {
    let table = Table::new(PLAIN, &["r 0101 4"], "");
    for line in ["", "move x to 0101", "move r to 0909", "move r", "exit r from 0101", "attack r", "die many", "fly"] {
        assert!(table.game.read(line).is_err(), "{line}");
    }
}

#[test]
fn arrivals_may_share_a_hex_with_each_other_and_with_a_unit_on_the_map() {
    let table = Table::new(PLAIN, &["r 0101 4", "r2 0101 4 arrives=1", "r3 0101 4 arrives=1"], "");
    assert_eq!(table.reaches("r2", "0101 0102"), "0102");
}
