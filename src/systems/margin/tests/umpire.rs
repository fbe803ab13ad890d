//! What a person is told, against cases worked on paper.

use super::*;
use crate::play::Umpire;
use crate::systems::shared::testing::{objection, tallied};

const WOOD: &str = "......./......./...w.../......./.......";

impl Table {
    fn why(&self, unit: usize, hex: &str) -> String {
        objection(&self.game, &self.game.scenario, &self.state, unit, hex)
    }
}

#[test]
fn an_attack_shows_its_column_each_shift_and_the_count_of_the_table() {
    let mut table = Table::new(WOOD, &["r 0303 5", "r2 0304 1", "b 0403 2"], "");
    table.play("move r to 0303; move r2 to 0304; done; attack b with r; attack b with r2");
    let scene = table.game.scene(&table.game.scenario, &table.state, None);
    assert_eq!((scene.fighters, scene.targets), (vec![0, 1], vec!["0403".to_owned()]));
    let odds = scene.odds.unwrap();
    assert_eq!(odds.steps, ["6 against 2 gives 3:1.", "The defender’s terrain: shift 1 left.", "The lead is r."]);
    assert_eq!((odds.title.as_str(), tallied(&odds).as_str()), ("2:1", "– 1, EX 1, DR 2, DL 2 of 6"));
}

#[test]
fn a_move_shows_its_cost() {
    let (table, mut actions) = (Table::new(WOOD, &["r 0303 5", "b 0701 2"], ""), Vec::new());
    table.game.legal(&table.state, &mut actions);
    let offers = table.game.offers(&table.game.scenario, &table.state, &actions);
    let cost = |hex: &str| offers.iter().find(|it| it.hex.as_deref() == Some(hex)).unwrap().badge.clone().unwrap();
    assert_eq!(["0302", "0403", "0301"].map(cost), ["1", "2", "2"]);
}

#[test]
fn a_refusal_names_the_rule_that_stands_in_the_way() {
    let mut table = Table::new("./././././././.", &["r 0101 2", "r2 0105 2", "b 0103 2", "r3 0108 1 arrives=2"], "");
    assert_eq!(table.why(1, "0102"), "zone-effects: An enemy zone of control stops r2 before it reaches 0102.");
    assert_eq!(table.why(0, "0107"), "moving: r has 4 movement points, which is not enough to reach 0107.");
    assert_eq!(table.why(0, "0105"), "stacking: 0105 is occupied, and a move must end in an empty hex.");
    assert_eq!(table.why(3, ""), "arrivals: r3 cannot enter before turn 2.");
    assert_eq!(table.play("move r to 0102").why(0, ""), "activations: r has been activated already.");
    assert_eq!(
        table.play("done").why(1, "0103"),
        "activations: r2 was not activated in this turn, so it cannot attack."
    );
}
