//! What a person is told, against cases worked on paper.

use super::*;
use crate::play::{Offer, Scene, Umpire};
use crate::systems::shared::testing::{objection, tallied};

impl Table {
    fn why(&self, unit: usize, hex: &str) -> String {
        objection(&self.game, &self.game.scenario, &self.state, unit, hex)
    }

    fn scene(&self) -> Scene {
        self.game.scene(&self.game.scenario, &self.state, None)
    }

    fn offer(&self, line: &str) -> Offer {
        self.game.offers(&self.game.scenario, &self.state, &[self.game.read(line).unwrap()]).remove(0)
    }
}

#[test]
fn the_odds_of_two_dice_are_those_of_a_count_of_every_pair() {
    let rows = ["AE", "AE", "AR", "AR", "-", "DR", "DR", "EX", "DR", "DE", "DE"];
    let rules = format!(
        "combat.dice = 2\ncombat.columns = ['1:9']\ncombat.results = {rows:?}\nterrain.woods = {{ cover = 1, roll = -1 }}"
    );
    let mut table = Table::new("......./......./...w.../......./.......", &["r 0303 4", "b 0403 2"], &rules);
    let odds = table.play("done; attack 0403 with r").scene().odds.unwrap();
    assert_eq!(odds.steps[2..], ["Terrain: shift 1 left.", "Terrain: −1 to the roll."]);
    let pairs = || (1..=6_usize).flat_map(|first| (1..=6).map(move |second| rows[(first + second).saturating_sub(3)]));
    let ways = |code: &str| pairs().filter(|&result| result == code).count() as u32;
    let counted = ["AE", "AR", "-", "DR", "EX", "DE"].map(ways);
    assert_eq!(odds.results.iter().map(|it| it.ways).collect::<Vec<_>>(), counted, "{}", tallied(&odds));
    assert_eq!(odds.of, 36);
}

#[test]
fn a_move_shows_its_cost_and_warns_of_a_full_hex() {
    let road = "path.road.cost = '1/2'\n[[map.path]]\nkind = 'road'\nhexes = ['0101', '0108']";
    let table = Table::new(COLUMN, &["r 0101 2", "r2 0103 2", "b 0108 2"], road);
    assert_eq!(table.offer("move r to 0104").badge.as_deref(), Some("1½"));
    assert!(table.offer("move r to 0104").warning.is_none());
    assert_eq!(table.offer("move r to 0103").warning.unwrap().case, "stacking");
}

#[test]
fn a_refusal_names_the_rule_that_stands_in_the_way() {
    let table = Table::new(COLUMN, &["r 0101 2", "r2 0104 2", "b 0103 2"], "zoc.locked = true");
    assert_eq!(table.why(1, ""), "zone-effects: r2 is locked in an enemy zone of control.");
    assert_eq!(table.why(0, "0107"), "moving: r cannot reach 0107 with the movement points that it has (4).");
    let table = Table::new(PLAIN, &["r 0301 2 move=2", "b 0402 2"], "");
    assert_eq!(table.why(0, "0303"), "zone-effects: An enemy zone of control keeps r from reaching 0303.");
}

#[test]
fn a_duty_to_fight_is_marked_and_bars_the_way_on() {
    let mut table = Table::fighting(&["r 0303 4", "r2 0404 4", "b 0403 2"], "combat.compulsory = 'all'");
    let scene = table.scene();
    assert_eq!((scene.owed, scene.notes.iter().filter(|note| note.urgent).count()), (vec!["0403".to_owned()], 2));
    assert_eq!((scene.barred[0].0.as_str(), scene.barred[0].1.case), ("End combat", "compulsory"));
    let (label, why) = table.play("attack 0403 with r").scene().barred.remove(0);
    assert_eq!([label, why.text], ["Roll the die", "r2 must attack, and would have nobody left to attack."]);
    assert!(table.play("attack 0403 with r2").scene().barred.is_empty());
}

#[test]
fn the_log_says_why_a_unit_that_was_to_retreat_is_lost() {
    let mut table = Table::new(COLUMN, &["r 0102 4", "b 0101 2"], EACH_RESULT);
    let before = table.play("done; attack 0101 with r; resolve").state.clone();
    table.play("die 5");
    let told = table.game.report(&table.game.scenario, [&before, &table.state], table.game.read("die 5").unwrap());
    assert_eq!(told.text, "At 1:9 the die showed 5 (DR). The defenders retreat one hex. b had no route of retreat.");
}
