//! Any game behind one object, so that the checker needs no type of a system's.

use std::sync::Arc;

use super::replay::replay;
use super::session::SystemSession;
use super::{
    Bots, Foul, Game, Grade, MatchSpec, Measure, Plan, PlanSpace, Playout, Replay, SIDES, Session, Skill, Summary,
    Umpire,
};

/// What is the same in every game of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Every result that the kit prints.
    pub grades: Vec<Grade>,
    /// What is counted in each game.
    pub measures: Vec<Measure>,
    /// Each side's plans.
    pub plans: [Vec<Arc<Plan>>; 2],
}

/// A rule that can be switched off.
pub struct Switch<'a> {
    /// Its name in JSON, such as `defection.levy`.
    pub id: String,
    /// Its name in a report.
    pub name: String,
    /// Makes the game without it.
    pub off: Box<dyn Fn() -> Box<dyn DynGame> + 'a>,
}

/// A game whose rules can be switched off one at a time, to see what difference each makes.
pub trait Switches {
    /// Each such rule that is in force.
    fn switches(&self) -> Vec<Switch<'_>>;
}

/// A game that can be played, recorded and replayed.
pub trait DynGame: PlanSpace + Switches {
    /// Its grades, measures and plans.
    fn facts(&self) -> Facts;
    /// As [`Bots::decision_work`].
    fn work_of_a_decision(&self) -> u64;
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

impl<B: Bots + Umpire + PlanSpace + Switches> DynGame for B {
    fn facts(&self) -> Facts {
        let game = self.game();
        let plans = SIDES.map(|side| self.plans(side).into_iter().map(Arc::new).collect());
        Facts { grades: game.grades(), measures: game.measures(), plans }
    }

    fn work_of_a_decision(&self) -> u64 {
        self.decision_work()
    }

    fn play(&self, spec: &MatchSpec) -> Summary {
        let mut playout = Playout::new(self, spec);
        while let Some(action) = playout.choose() {
            playout.apply(action);
        }
        playout.summary
    }

    fn session(&self, spec: &MatchSpec) -> Box<dyn Session + '_> {
        Box::new(SystemSession { playout: Playout::new(self, spec), umpire: self })
    }

    #[cfg(test)]
    fn play_strictly(&self, spec: &MatchSpec) -> Result<Summary, String> {
        super::strict::play_strictly(self, spec)
    }
}
