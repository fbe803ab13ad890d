//! The tournament and the tuner. They take minutes, so they run only when asked for: see docs/benchmarks.md.

use std::sync::Arc;

use super::ClassicBots;
use super::planner::ClassicPlanner;
use super::search::ClassicSearch;
use super::weights::Tastes;
use crate::model::SideId;
use crate::play::Bot;
use crate::play::contest::{Tunable, paired_share, tune};
use crate::systems::classic::engine::Classic;
use crate::systems::classic::tests::built_in;

impl Tunable for ClassicBots {
    type Leanings = Tastes;

    fn seat(&self, side: SideId, contender: Option<Tastes>) -> Box<dyn Bot<Classic> + '_> {
        match contender {
            Some(tastes) => Box::new(ClassicPlanner::new(self, side, Arc::default(), tastes)),
            None => Box::new(ClassicSearch::new(self, side, Arc::default())),
        }
    }

    fn tuned(tastes: &mut Tastes) -> Vec<&mut f32> {
        let Tastes {
            thrift,
            danger,
            exposure,
            pull,
            leash,
            hunt,
            capture,
            garrison,
            lane,
            line,
            ground,
            supply,
            threat,
            eagerness,
            soak,
            advance,
            urgency,
            nerve,
            crowd,
            flight,
            economy,
            sting,
            ringed,
            raid,
            sentry,
            duty,
            spread,
            blunder,
            last_strength,
            is_ambitious: _,
            is_hasty: _,
            is_yielding: _,
        } = tastes;
        vec![
            thrift,
            danger,
            exposure,
            pull,
            leash,
            hunt,
            capture,
            garrison,
            lane,
            line,
            ground,
            supply,
            threat,
            eagerness,
            soak,
            advance,
            urgency,
            nerve,
            crowd,
            flight,
            economy,
            sting,
            ringed,
            raid,
            sentry,
            duty,
            spread,
            blunder,
            last_strength,
        ]
    }

    fn scorer(&self) -> SideId {
        self.scenario.counted_for()
    }
}

#[test]
#[ignore = "it takes minutes"]
fn tournament() {
    for game in built_in() {
        let share = paired_share(&game, [None, Some(Tastes::USUAL)], 77, 40);
        println!("search v planner, {}: {:.1}% of 40 pairs", game.scenario.title, 100.0 * share);
        assert!(share > 0.5, "looking ahead has made the bot worse");
    }
}

#[test]
#[ignore = "it takes minutes"]
fn tuner() {
    let games: Vec<ClassicBots> = built_in().collect();
    let tastes = tune(&games, Tastes::USUAL, 2_000, 4, 0.2);
    let shares: Vec<f64> =
        games.iter().map(|it| paired_share(it, [tastes, Tastes::USUAL].map(Some), 77, 1_000)).collect();
    println!("{tastes:#?}\nwins these shares of pairs against the usual tastes: {shares:.3?}");
    assert!(shares.iter().sum::<f64>() >= 0.45 * shares.len() as f64, "tuning has made the planner worse");
}
