//! Any game behind one object, so that the checker needs no type of a system's.

use super::replay::replay;
use super::session::SystemSession;
use super::{Bots, Foul, Game, Grade, MatchSpec, Measure, Plan, Playout, Replay, SIDES, Session, Skill, Summary};

/// What is the same in every game of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Every result that the kit prints.
    pub grades: Vec<Grade>,
    /// What is counted in each game.
    pub measures: Vec<Measure>,
    /// Each side's plans.
    pub plans: [Vec<Plan>; 2],
}

/// A game that can be played, recorded and replayed.
pub trait DynGame: Sync {
    /// Its grades, measures and plans.
    fn facts(&self) -> Facts;
    /// Plays one whole game.
    fn play(&self, spec: &MatchSpec) -> Summary;
    /// The opening position, with these bots and dice to call on.
    fn session(&self, spec: &MatchSpec) -> Box<dyn Session + '_>;
    /// Plays one game, with every check that can be made after each action.
    #[cfg(test)]
    fn play_strictly(&self, spec: &MatchSpec) -> Result<Summary, String>;

    /// The lines of the game that [`Self::play`] plays.
    fn record(&self, spec: &MatchSpec) -> Vec<String> {
        let mut session = self.session(spec);
        std::iter::from_fn(|| session.bot_move()).collect()
    }

    /// Plays a whole recorded game, checking each line against the rules.
    fn replay(&self, lines: &[String]) -> Result<Replay, Foul> {
        replay(self.session(&MatchSpec::between([Skill::Passive; 2], 0, 0)).as_mut(), lines)
    }
}

impl<B: Bots> DynGame for B {
    fn facts(&self) -> Facts {
        let game = self.game();
        Facts { grades: game.grades(), measures: game.measures(), plans: SIDES.map(|side| self.plans(side)) }
    }

    fn play(&self, spec: &MatchSpec) -> Summary {
        let mut playout = Playout::new(self, spec);
        while let Some(action) = playout.choose() {
            playout.apply(action);
        }
        playout.summary
    }

    fn session(&self, spec: &MatchSpec) -> Box<dyn Session + '_> {
        Box::new(SystemSession { playout: Playout::new(self, spec), played: Vec::new() })
    }

    #[cfg(test)]
    fn play_strictly(&self, spec: &MatchSpec) -> Result<Summary, String> {
        super::strict::play_strictly(self, spec)
    }
}
