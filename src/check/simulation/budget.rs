//! How many games each part of a check may play.
//!
//! Work is counted in decisions and never in time, so the same seed gives the same report on any machine.

use crate::check::{CheckOptions, Effort};
use crate::play::{DynGame, MatchSpec, Skill};

/// The work in one game up to which a check plays its full number of games.
const USUAL_WORK: u64 = 1_000;
/// The work of the game for which a search's budget is stated. A smaller game is searched further.
const SEARCHED_WORK: u64 = 360;
/// How many planner's games one game between `search` bots is counted as.
pub const SEARCH_BOT_COST: u64 = 2_500;

/// The numbers of games that one check plays.
#[derive(Clone, Copy, Debug)]
pub struct GameBudget {
    /// Behind the reported shares.
    pub reported: u64,
    /// What the other parts are fractions and multiples of: the reported games, up to the default.
    pub unit: u64,
    /// For the search for better plans.
    pub search: u64,
    /// Between `search` bots, to confirm the verdict.
    pub confirming: u64,
    /// Whether the size of the game has cut these numbers.
    pub is_cut: bool,
}

impl GameBudget {
    /// The budget of a check of `game`.
    pub fn new(game: &dyn DynGame, options: &CheckOptions) -> Self {
        Self::for_work(Self::work_of(game), options)
    }

    /// Plays a game to see how much work one is.
    pub fn work_of(game: &dyn DynGame) -> u64 {
        /// Setting a game up is as much work as this many decisions.
        const SETTING_UP: u64 = 40;
        /// Each decision is more work in a larger army: twice as much with this many units on the map.
        const CROWD: u64 = 1_000;
        let pilot = MatchSpec::between([Skill::Planner; 2], 0, 0);
        let units = game.session(&pilot).view().units.len() as u64;
        let decisions = u64::from(game.play(&pilot).actions) * game.work_of_a_decision();
        SETTING_UP + decisions * (CROWD + units) / CROWD
    }

    fn for_work(work: u64, options: &CheckOptions) -> Self {
        let (asked, usual) = (u64::from(options.games), u64::from(CheckOptions::default().games));
        let affordable = (usual * USUAL_WORK / work).max(4);
        let unit = asked.min(usual).min(affordable);
        let searched = asked.min(usual) * SEARCHED_WORK / work.max(SEARCHED_WORK / 8);
        let (searches, confirming) = match options.effort {
            Effort::Quick => (0, 0),
            Effort::Standard => (22, 0),
            // A small game can afford a larger sample, in which luck is less often taken for skill.
            Effort::Deep => (176, searched.clamp(unit, 4 * unit) / 16),
        };
        Self {
            reported: if asked == usual { unit } else { asked },
            unit,
            search: searches * searched,
            confirming,
            is_cut: unit < asked.min(usual),
        }
    }

    /// About how many games there will be in all, for showing progress.
    pub fn total(&self) -> u64 {
        let switched_off = if self.search > 0 { 2 * self.unit } else { 0 };
        self.reported + 4 * self.unit + self.search + switched_off + self.confirming * SEARCH_BOT_COST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_game_is_confirmed_in_more_games() {
        let deep = CheckOptions { effort: Effort::Deep, ..CheckOptions::default() };
        let confirming = |work| GameBudget::for_work(work, &deep).confirming;
        assert_eq!([50, 180, USUAL_WORK, 2 * USUAL_WORK].map(confirming), [500, 250, 125, 62]);
    }

    #[test]
    fn a_larger_game_is_never_given_more_work_unless_its_games_are_asked_for() {
        let (usual, most) = (CheckOptions::default(), GameBudget::for_work(USUAL_WORK, &CheckOptions::default()));
        assert!(!most.is_cut && most.reported == 2_000);
        for work in [2 * USUAL_WORK, 50 * USUAL_WORK, 400 * USUAL_WORK] {
            let budget = GameBudget::for_work(work, &usual);
            assert!(budget.is_cut && budget.total() * work <= most.total() * USUAL_WORK, "{budget:?}");
            assert_eq!(GameBudget::for_work(work, &CheckOptions { games: 1_999, ..usual.clone() }).reported, 1_999);
        }
        assert!(GameBudget::for_work(USUAL_WORK, &CheckOptions { games: 20, ..usual }).total() * 99 < most.total());
    }
}
