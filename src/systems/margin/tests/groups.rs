use super::*;

const WAITING: &str = "[[waiting]]\nid = 'w'\nname = 'W'\ngroup = 'g'\nfrom_turn = 2\nchance = 60\nstep = 40\n";

fn defection(more: &str) -> String {
    format!(
        "[[defection]]\nid = 'd'\nname = 'D'\ngroup = 'g'\nto = 'blue'\nfrom_turn = 2\nchance = 25\nstep = 15\n{more}\n"
    )
}

fn chances(table: &Table) -> Vec<(String, u32)> {
    let mut results = Vec::new();
    table.game.chances(&table.state, &mut results);
    results.into_iter().map(|(action, weight)| (table.game.write(action), weight)).collect()
}

#[test]
fn a_group_waits_until_its_roll_succeeds_at_a_rising_chance() {
    let mut table = Table::new(PLAIN, &["r 0101 4 group=g", "r2 0103 4 group=g"], WAITING);
    assert!(!table.allows("move r to 0201"));
    assert_eq!(chances(table.pass_to(2)), [("roll succeeds".into(), 60), ("roll fails".into(), 40)]);
    assert!(!table.play("roll fails").allows("move r to 0201"));
    assert_eq!(chances(table.pass_to(3)), [("roll succeeds".into(), 100)]);
    assert!(!table.allows("roll fails"));
    table.play("roll succeeds; move r to 0201; move r2 to 0203");
}

#[test]
fn one_unit_wakes_when_an_enemy_comes_next_to_it_even_across_a_river() {
    let units = ["r 0305 4", "b 0403 4 group=g", "b2 0701 4 group=g"];
    let mut table = Table::new(PLAIN, &units, &(down_column_three("river") + WAITING));
    table.play("move r to 0304; done; done");
    assert!(table.allows("move b to 0503") && !table.allows("move b2 to 0702"));
}

#[test]
fn a_unit_wakes_when_it_is_fired_on_and_a_woken_group_is_not_rolled_for() {
    let mut table = Table::new(PLAIN, &["r 0301 4 range=2", "b 0303 4 group=g"], &(EACH_RESULT.to_owned() + WAITING));
    table.play("move r to 0301; done; attack b with r; resolve; die 2; done; move b to 0304");
    assert_eq!(table.pass_to(2).state.phase, MarginPhase::Move);
}

#[test]
fn an_idle_group_takes_no_orders_until_it_goes_over_at_no_loss() {
    let mut table = Table::new(PLAIN, &["r 0303 4 group=g"], &defection("idle = true"));
    assert!(!table.allows("move r to 0304"));
    table.pass_to(2).play("roll succeeds");
    assert!(!table.allows("move r to 0304"));
    table.play("done; done; move r to 0304");
    assert_eq!(table.margin(), 0);
    assert_eq!(table.pass_to(3).state.phase, MarginPhase::Move);
}

#[test]
fn a_defectors_losses_count_only_until_it_goes_over() {
    let units = ["r 0303 4 reduced=1 group=g", "b 0302 4", "r2 0304 4"];
    let mut table = Table::new(PLAIN, &units, &(defection("") + EACH_RESULT));
    table.play("move r to 0303; done; attack b with r; resolve; die 1").pass_to(2).play("roll succeeds");
    assert_eq!((table.shows("r").as_str(), table.margin()), ("0303 1", -3));
    table.play("move r2 to 0304; done; attack r with r2; resolve; die 6");
    assert_eq!((table.shows("r").as_str(), table.margin()), ("Lost", -3));
}

#[test]
fn a_garrison_brings_its_objective_only_if_it_is_still_there() {
    let more = objective("'0303', '0304'", "red", "") + &defection("brings = ['keep']");
    let mut table = Table::new(PLAIN, &["r 0303 4 group=g", "r2 0304 4"], &more);
    assert_eq!(table.pass_to(2).play("roll succeeds").margin(), -10);
    let mut table = Table::new(PLAIN, &["r 0303 4 group=g"], &more);
    assert_eq!(table.play("move r to 0301").pass_to(2).play("roll succeeds").margin(), 10);
}

#[test]
fn a_defector_may_not_use_an_exit() {
    let exit = "[[exit]]\nside = 'blue'\nhexes = ['0101']\npoints_per_strength = 1\n";
    let mut table = Table::new(PLAIN, &["r 0101 4 group=g", "b 0102 4"], &(defection("") + exit));
    table.pass_to(2).play("roll succeeds; done; done");
    assert!(!table.allows("exit r from 0101") && table.allows("exit b from 0101"));
}
