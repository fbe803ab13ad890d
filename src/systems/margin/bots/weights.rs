//! The weights of the planner's judgement, found by playing it against itself.

use crate::base::Rng;
use crate::systems::margin::plan::Stance;

/// How the planner weighs one thing against another.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// Points for each CS that comes a full move nearer to a pressing task.
    pub zeal: f32,
    /// The share of the worst that the enemy could do to a unit that it expects to suffer.
    pub caution: f32,
    /// How much of that caution is left in a hex entered to attack from.
    pub exposure: f32,
    /// What a CS of its own lost in an attack weighs, against one of the enemy's.
    pub thrift: f32,
    /// The share of an objective's worth that taking it now is counted for.
    pub greed: f32,
    /// What is added to that share on the last turn, and in part just before, or where taking is for good.
    pub finality: f32,
    /// The share of an objective's worth that standing guard in it is counted for.
    pub vigilance: f32,
    /// Hexes of progress that a guard's standing in the enemy's way is counted for.
    pub screen: f32,
    /// Points for each CS gained by giving up a hex in the line to a stronger unit.
    pub relief: f32,
    /// The CS sent against each CS that defends an objective.
    pub mass: f32,
    /// The CS kept against each CS that threatens an objective.
    pub guard: f32,
    /// What defending is worth, against attacking.
    pub home: f32,
    /// The points for each CS sent to fight where no objective is at stake.
    pub hunt: f32,
    /// The CS kept on the map against each CS that could close an exit.
    pub rearguard: f32,
    /// Hexes of progress that driving an enemy out of the way is counted for.
    pub shove: f32,
    /// How much bolder it is by the last turn when it stands to lose.
    pub despair: f32,
    /// How far the worth of a task varies at random.
    pub whim: f32,
    /// Whether it goes for a sudden death of its own.
    pub sudden: bool,
}

impl Weights {
    const USUAL: Self = Self {
        zeal: 0.22,
        caution: 0.05,
        exposure: 0.1,
        thrift: 0.6,
        greed: 0.05,
        finality: 0.95,
        vigilance: 0.6,
        screen: 1.25,
        relief: 0.2,
        mass: 3.0,
        guard: 3.2,
        home: 0.8,
        hunt: 0.35,
        rearguard: 0.35,
        shove: 0.9,
        despair: 0.6,
        whim: 0.15,
        sudden: true,
    };

    /// The weights of a stance.
    pub fn of(stance: Stance) -> Self {
        let usual = Self::USUAL;
        match stance {
            Stance::Balanced => usual,
            Stance::Patient => Self { sudden: false, ..usual },
            Stance::Bold => Self { home: usual.home * 0.6, ..usual.bolder(2.0) },
            Stance::Defensive => Self { despair: 0.0, ..usual },
        }
    }

    /// These weights, caring `by` times as much for ground against losses.
    pub fn bolder(self, by: f32) -> Self {
        Self { zeal: self.zeal * by, ..self }
    }

    /// These weights, each moved at random, for a search to try.
    pub fn varied(self, rng: &mut Rng) -> Self {
        // Caution seldom pays, so its usual weight is slight; but on the right turn it pays well.
        let wary = [1.0, 1.0, 4.0, 10.0][rng.below(4) as usize];
        let shy = [1.0, 1.0, 3.0, 8.0][rng.below(4) as usize];
        let mut vary = |weight: f32| {
            let root = rng.between(0.6, 1.5) as f32;
            weight * root * root
        };
        Self {
            zeal: vary(self.zeal),
            caution: vary(self.caution * wary),
            exposure: vary(self.exposure * shy),
            vigilance: vary(self.vigilance),
            thrift: vary(self.thrift),
            screen: vary(self.screen),
            mass: vary(self.mass),
            guard: vary(self.guard),
            home: vary(self.home),
            hunt: vary(self.hunt),
            shove: vary(self.shove),
            whim: 0.5,
            ..self
        }
    }
}
