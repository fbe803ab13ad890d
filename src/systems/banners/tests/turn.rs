//! Cards, orders, movement and the end of the day.

use super::*;

const LINE: &str = "south spearmen 0107, south spearmen 0207, south spearmen 0307, south cavalry 0507, \
    south archers 0907, north archers 0101, north archers 0901";

/// South has played this command card, and then this dragon card.
fn having_played(units: &str, command: &str, dragon: Option<&str>) -> Drill {
    let mut drill = Drill::new(units, &["sides.tokens=3"]);
    drill.give(SOUTH, Pile::Command, command);
    dragon.iter().for_each(|id| drill.give(SOUTH, Pile::Dragon, id));
    drill.play(&format!("command {command}"));
    dragon.iter().for_each(|id| drill.play(&format!("dragon {id}")));
    drill
}

#[test]
fn a_section_card_orders_so_many_units_of_that_section_once_each() {
    let mut drill = having_played(LINE, "left-stirs", None);
    assert!(!drill.allows("order 0507") && !drill.allows("order 0907"));
    drill.play("move 0307 0407");
    assert!(!drill.allows("order 0407"));
    drill.play("order 0107");
    assert_eq!(drill.phase(), BattlePhase::Reward, "both orders are spent");
}

#[test]
fn left_is_each_player_s_own() {
    let mut drill = Drill::new(LINE, &[]);
    drill.give(NORTH, Pile::Command, "left-stirs");
    drill.play("command all; pass; take tokens; command left-stirs");
    assert!(drill.allows("order 0901") && !drill.allows("order 0101"));
}

#[test]
fn a_card_for_one_kind_orders_no_other_and_any_card_face_down_orders_one() {
    let drill = having_played(LINE, "loose-the-reins", None);
    assert!(drill.allows("move 0507 0605") && drill.allows("move 0507 0205") && !drill.allows("order 0907"));
    let mut drill = Drill::new(LINE, &[]);
    drill.give(SOUTH, Pile::Command, "loose-the-reins");
    drill.play("command loose-the-reins face down");
    assert!(!drill.allows("move 0507 0205"), "its text is ignored");
    drill.play("order 0907");
    assert_eq!(drill.phase(), BattlePhase::Reward);
}

#[test]
fn a_move_is_stopped_by_woods_and_barred_by_units_and_mountains() {
    let drill = Drill::ordering(
        "south spearmen 0606, south spearmen 0107, south archers 0106, south archers 0207, south cavalry 0907, north archers 0101",
    );
    assert!(drill.allows("move 0606 0706") && !drill.allows("move 0606 0806"));
    assert!(!drill.allows("move 0107 0206") && !drill.allows("move 0907 0906"));
}

#[test]
fn a_dragon_card_must_be_paid_for() {
    let mut drill = Drill::new(LINE, &[]);
    drill.give(SOUTH, Pile::Dragon, "second-wind");
    drill.give(SOUTH, Pile::Dragon, "ill-omen");
    drill.play("command all");
    assert!(!drill.allows("dragon second-wind") && !drill.allows("dragon knives"));
    drill.play("dragon ill-omen");
    assert_eq!((drill.state.table.tokens, drill.phase()), ([0, 3], BattlePhase::Order));
}

#[test]
fn an_extra_order_may_go_to_any_unit() {
    let mut drill = having_played(LINE, "left-stirs", Some("race-for-first"));
    drill.play("order 0107; order 0907");
    assert!(drill.allows("order 0207") && !drill.allows("order 0507"));
}

#[test]
fn only_a_unit_clear_of_the_enemy_rallies() {
    let mut drill = having_played(
        "south spearmen 0107, south spearmen 0507, south cavalry 0907, north archers 0607",
        "all",
        Some("second-wind"),
    );
    drill.state.table.steps[..2].fill(2);
    drill.play("order 0107; order 0907; order 0507");
    assert_eq!(drill.state.table.steps[..3], [3, 2, 5]);
}

#[test]
fn a_shield_and_a_riposte_last_through_the_enemy_s_turn_and_no_longer() {
    let mut drill = having_played("south spearmen 0505, north archers 0503", "all", Some("sleeves-to-the-wind"));
    drill.play("pass; take tokens; command all; order 0503; attack 0505");
    assert_eq!(drill.dice(), 1);
    drill.play("roll hits 0 flags 0 tokens 0; pass; take tokens; command all; pass; take tokens");
    drill.play("command all; order 0503; attack 0505");
    assert_eq!(drill.dice(), 2);

    let mut drill = having_played("south spearmen 0505, north archers 0405", "all", Some("not-one-step"));
    drill.play("pass; take tokens; command all; order 0405; attack 0505; roll hits 0 flags 1 tokens 0");
    assert_eq!((drill.hex(0), drill.dice()), ("0505".to_owned(), 3));
}

#[test]
fn a_card_is_drawn_from_those_unseen_and_a_spent_deck_is_shuffled() {
    let battle = ford(LINE, &["sides.commands=12", "turns.count=60"]).0;
    let (mut state, size) = (battle.start(), battle.rules.deck_size(Pile::Command));
    let mut left = Vec::new();
    while left.len() < 70 {
        let (mut results, mut actions) = (Vec::new(), Vec::new());
        battle.chances(&state, &mut results);
        battle.legal(battle.view(&state, state.table.active), &mut actions);
        left.extend((!results.is_empty()).then(|| results.iter().map(|(_, ways)| ways).sum::<u32>()));
        battle.apply(&mut state, results.first().map_or_else(|| actions[0], |result| result.0), &mut ());
    }
    // After the shuffle, the hands hold 24 cards less the one just played.
    let expected: Vec<u32> = (1..=size).rev().chain((1..=size - 23).rev()).take(70).collect();
    assert_eq!(left, expected);
}

#[test]
fn night_is_a_draw_unless_it_is_given_to_a_side() {
    for (set, winner) in [(&["turns.count=2"][..], None), (&["turns.count=2", "nightfall=north"], Some(NORTH))] {
        let mut drill = Drill::new(LINE, set);
        for _ in 0..4 {
            drill.play("command all; pass; take tokens");
        }
        assert!(matches!(drill.phase(), BattlePhase::Over(_)));
        assert_eq!((drill.winner(), drill.state.table.tokens), (winner, [4, 4]));
    }
}

#[test]
fn a_line_that_is_no_action_says_why() {
    let battle = ford(LINE, &[]).0;
    for (line, why) in [
        ("move 0101 2020", "no hex `2020`"),
        ("command nope", "no command card `nope`"),
        ("roll hits x flags 0 tokens 0", "`x`"),
        ("", "not an action"),
    ] {
        assert!(battle.read(line).unwrap_err().contains(why), "{line}");
    }
}
