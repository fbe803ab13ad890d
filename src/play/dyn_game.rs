//! Any game behind one object, so that the checker needs no type of a system's.

use super::{Foul, Game, Grade, MatchSpec, Measure, Plan, Playout, Replay, SIDES, Summary};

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
    /// Plays one whole game. `summary` is overwritten, and its memory is used again.
    fn play(&self, spec: &MatchSpec, summary: &mut Summary);
    /// The lines of the game that [`Self::play`] plays.
    fn record(&self, spec: &MatchSpec) -> Vec<String>;
    /// Plays a whole recorded game, checking each line against the rules.
    fn replay(&self, lines: &[String]) -> Result<Replay, Foul>;
    /// Plays one game with every check that the conformance suite makes after each action.
    #[cfg(test)]
    fn play_strictly(&self, spec: &MatchSpec) -> Result<Summary, String>;
}

impl<G: Game> DynGame for G {
    fn facts(&self) -> Facts {
        Facts { grades: self.grades(), measures: self.measures(), plans: SIDES.map(|side| self.plans(side)) }
    }

    fn play(&self, spec: &MatchSpec, summary: &mut Summary) {
        Playout::new(self, spec, summary).finish(|_| {});
    }

    fn record(&self, spec: &MatchSpec) -> Vec<String> {
        let mut lines = Vec::new();
        Playout::new(self, spec, &mut Summary::default()).finish(|action| lines.push(self.write(action)));
        lines
    }

    fn replay(&self, lines: &[String]) -> Result<Replay, Foul> {
        super::replay::replay(self, lines)
    }

    #[cfg(test)]
    fn play_strictly(&self, spec: &MatchSpec) -> Result<Summary, String> {
        super::conformance::play_strictly(self, spec)
    }
}
