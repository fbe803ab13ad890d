//! What a person is told, against cases worked on paper.

use std::collections::BTreeMap;

use super::*;
use crate::play::Umpire;
use crate::systems::shared::testing::objection;

#[test]
fn the_odds_of_a_blow_are_those_of_a_count_of_every_roll() {
    const UNITS: &str = "south cavalry 0606, south leader 0606, north archers 0706";
    let (mut drill, scenario) = (Drill::ordering(UNITS), ford(UNITS, &["side.south.across=0"]).1);
    drill.play("order 0606");
    let attack = drill.battle.read("attack 0706 inspired").unwrap();
    let odds = drill.battle.offers(&scenario, &drill.state, &[attack]).remove(0).odds.unwrap();
    assert_eq!(odds.steps, ["u0 has 4 dice.", "Its leader: +1.", "The target’s ground: −1."]);
    // Of the six faces, the second is the flag, and the fourth and the sixth hit foot. Archers have four steps.
    let mut counted = BTreeMap::<String, u32>::new();
    for roll in 0..6_u32.pow(4) {
        let faces = [1, 6, 36, 216].map(|place| roll / place % 6 + 1);
        let meaning = match (faces.iter().filter(|face| [4, 6].contains(face)).count(), faces.contains(&2)) {
            (4, _) => "Eliminated".to_owned(),
            (0, flag) => if flag { "Must retreat" } else { "No effect" }.to_owned(),
            (hits, flag) => {
                format!("{hits} hit{}{}", if hits > 1 { "s" } else { "" }, if flag { ", and must retreat" } else { "" })
            }
        };
        *counted.entry(meaning).or_default() += 1;
    }
    assert_eq!((odds.of, odds.results.into_iter().map(|it| (it.meaning, it.ways)).collect()), (1296, counted));
}

#[test]
fn a_refusal_names_the_rule_that_stands_in_the_way() {
    const UNITS: &str = "south archers 0505, south spearmen 0107, north archers 0503, north cavalry 0101";
    let (mut drill, scenario) = (Drill::new(UNITS, &[]), ford(UNITS, &["side.south.across=0"]).1);
    let why = |drill: &Drill, unit, hex| objection(&drill.battle, &scenario, &drill.state, unit, hex);
    drill.give(SOUTH, Pile::Command, "centre-stirs");
    drill.play("command centre-stirs");
    assert_eq!(why(&drill, 1, ""), "command: u1 is on your left, where you have no order to give.");
    assert_eq!(why(&drill, 0, "0905"), "move: u0 moves 2 hexes at most.");
    assert_eq!(why(&drill, 0, "0403"), "terrain: Terrain or other units stop u0 before it reaches 0403.");
    drill.play("order 0505");
    assert_eq!(why(&drill, 0, "0101"), "shooting: u0 shoots 3 hexes at most.");
}

#[test]
fn a_card_shows_the_units_that_it_orders_and_warns_if_there_are_none() {
    const UNITS: &str = "south archers 0505, south spearmen 0107, north archers 0503";
    let (mut drill, scenario) = (Drill::new(UNITS, &[]), ford(UNITS, &["side.south.across=0"]).1);
    let offers = ["left-stirs", "right-stirs"].map(|card| {
        drill.give(SOUTH, Pile::Command, card);
        let action = drill.battle.read(&format!("command {card}")).unwrap();
        drill.battle.offers(&scenario, &drill.state, &[action]).remove(0)
    });
    assert_eq!(offers.map(|it| (it.enables, it.warning.is_some())), [(vec![1], false), (vec![], true)]);
}
