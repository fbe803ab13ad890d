//! Whole games: the conformance suite, hidden cards, and the strength of the bots.

use super::super::engine::Cards;
use super::*;
use crate::base::Rng;
use crate::play::conformance::{can_be_clicked, conform, conforms};
use crate::play::{Bots, DynGame, MatchSpec, Player, Playout, Skill};

#[test]
fn every_battle_conforms() {
    shipped().iter().for_each(|battle| conforms(battle, 3));
    conforms(&ford(ARMIES, &[]).0, 3);
}

#[test]
fn odd_rules_conform() {
    for set in [
        &["map.orientation=flat", "side.south.across=0", "sides.banners=9"][..],
        &["dice.count=2", "dice.faces=[\"sword\", \"flag\"]", "hand.most_dragons=0", "sides.commands=1"],
        &["dice.faces=[\"sword\", \"sword\"]", "leaders.ride=9", "hand.face_down=3", "nightfall=north"],
        &[
            "troop.cavalry.move=6",
            "troop.archers.range=6",
            "troop.archers.steps=1",
            "dice.count=8",
            "hand.most_dragons=9",
            "sides.dragons=8",
        ],
    ] {
        let (battle, scenario) = ford(ARMIES, set);
        conforms(&battle, 2);
        (0..3).for_each(|seed| can_be_clicked(&battle, &scenario, seed));
    }
}

#[test]
fn the_search_bot_conforms() {
    conform(&ford(ARMIES, &["turns.count=2"]).0, &[MatchSpec::between([Skill::Search, Skill::Search], 1, 0)]);
}

/// The same game, but with other cards in `side`'s hand, and so other cards in the decks.
fn redealt(battle: &BattleBots, state: &BattleState, side: SideId, rng: &mut Rng) -> BattleState {
    let mut other = state.clone();
    other.hands[side.index()] = Cards::default();
    for pile in Pile::ALL {
        for _ in 0..state.table.hand_size[side.index()][pile as usize] {
            let mut results = Vec::new();
            other.table.phase = BattlePhase::Deal(side, pile);
            battle.chances(&other, &mut results);
            let BattleAction::Draw(_, kind) = crate::play::pick(&results, rng) else { panic!("a deal draws a card") };
            other.hands[side.index()][pile as usize][usize::from(kind)] += 1;
        }
    }
    other.table.phase = state.table.phase;
    other
}

#[test]
fn a_bot_s_choice_does_not_depend_on_the_cards_that_it_cannot_see() {
    for (skill, turns, decisions) in [(Skill::Planner, "turns.count=24", 60), (Skill::Search, "turns.count=1", 4)] {
        let battle = ford(ARMIES, &["sides.dragons=2", turns]).0;
        let (mut rng, mut differed) = (Rng::new(5, &[]), 0);
        let mut game = Playout::new(&battle, &MatchSpec::between([Skill::Planner; 2], 3, 0));
        // Twins: one sees the real game, and the other a game in which the unseen cards are dealt afresh each time.
        let twin = |side| (battle.bot(side, &Player::new(skill)), Rng::new(9, &[]));
        let mut twins = [NORTH, SOUTH].map(|side| [twin(side), twin(side)]);
        while let Some(action) = game.choose() {
            if let Node::Decide(side) = battle.node(&game.state) {
                let other = redealt(&battle, &game.state, side.enemy(), &mut rng);
                assert_eq!(battle.audit(&other), Ok(()));
                differed += usize::from(other != game.state);
                let [(real, luck), (fooled, same_luck)] = &mut twins[side.index()];
                assert_eq!(
                    real.choose(battle.view(&game.state, side), luck),
                    fooled.choose(battle.view(&other, side), same_luck)
                );
            }
            game.apply(action);
        }
        assert!(differed >= decisions, "only {differed} decisions were tried with other cards");
    }
}

fn wins(battle: &BattleBots, players: [&Player; 2], games: u64) -> [u64; 2] {
    let mut wins = [0; 2];
    for index in 0..games {
        let summary = DynGame::play(battle, &MatchSpec { seed: 11, index, players: players.map(Player::clone) });
        if let Some(side) = battle.grades()[summary.outcome.grade.unwrap()].winner {
            wins[side.index()] += 1;
        }
    }
    wins
}

#[test]
fn the_planner_beats_random_from_either_side() {
    for battle in shipped() {
        let [planner, random] = [Skill::Planner, Skill::Random].map(Player::new);
        assert!(wins(&battle, [&planner, &random], 30)[0] >= 24);
        assert!(wins(&battle, [&random, &planner], 30)[1] >= 24);
    }
}

#[test]
fn between_planners_each_side_wins_30_to_70_per_cent() {
    for battle in shipped() {
        let wins = wins(&battle, [&Player::new(Skill::Planner); 2], 150);
        assert!(wins.iter().all(|wins| (45..=105).contains(wins)), "{wins:?} of 150");
    }
}

#[test]
fn a_yielding_bot_loses() {
    let (battle, planner) = (ford(ARMIES, &[]).0, Player::new(Skill::Planner));
    let yielding = Player { yielding: true, ..planner.clone() };
    assert_eq!(wins(&battle, [&planner, &yielding], 10), [10, 0]);
    assert_eq!(wins(&battle, [&yielding, &planner], 10)[0], 0);
}
