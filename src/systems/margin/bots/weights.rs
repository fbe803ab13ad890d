//! The weights of the planner's judgement, found by the tuner in `tuning_tests.rs`.

use crate::base::Rng;
use crate::systems::shared::scheme::Stance;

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
    /// How much less a call appeals for each turn's march to it.
    pub sloth: f32,
    /// The share of its activations that it will spend on leaving the map unbidden; 0 to count none.
    pub haul: f32,
    /// How much harder an exit pulls a unit that has no turn to spare.
    pub haste: f32,
    /// The share of what lies behind a gate that holding the gate is counted for.
    pub gate: f32,
    /// What each CS counts for in choosing a unit for a post, where each turn's march counts 10.
    pub bulk: f32,
    /// It goes round an enemy that one attack would dislodge with less than this chance.
    pub detour: f32,
    /// How much thriftier it is by the last turn when it stands to win.
    pub prudence: f32,
    /// How much more cautious it is by then.
    pub wariness: f32,
    /// How much less thrifty it is by the last turn when it stands to lose.
    pub abandon: f32,
    /// How much less its exit appeals for each turn that a unit has to spare.
    pub linger: f32,
    /// What a point won by leaving the map is counted for.
    pub flight: f32,
    /// What is added to its vigilance on the last turn, and in part just before.
    pub tenacity: f32,
    /// How much more a CS lost is counted for, with the whole game still to come.
    pub leverage: f32,
    /// Points for each CS that stands in each column of cover, within the enemy's reach.
    pub shelter: f32,
    /// The points for each CS at which a task pulls half as hard as it can.
    pub knee: f32,
    /// How much more a unit likes the task that it had last turn.
    pub constancy: f32,
    /// The share of the enemy near an objective that is counted as defending it.
    pub crowd: f32,
    /// Whether a unit keeps to its post, or to its way there.
    pub keeps_posts: bool,
    /// Whether the garrison of an objective that decides the game stays in it.
    pub keeps_forts: bool,
    /// Whether it goes for a sudden death of its own.
    pub sudden: bool,
}

impl Weights {
    /// Those of a balanced stance.
    pub const USUAL: Self = Self {
        zeal: 0.24,
        caution: 0.047,
        exposure: 0.092,
        thrift: 1.0,
        greed: 0.016,
        finality: 0.79,
        vigilance: 0.029,
        screen: 1.1,
        relief: 0.16,
        mass: 2.0,
        guard: 1.4,
        home: 0.32,
        hunt: 0.26,
        rearguard: 0.43,
        shove: 1.4,
        despair: 0.67,
        whim: 0.15,
        sloth: 0.17,
        haul: 0.85,
        haste: 0.8,
        gate: 0.22,
        bulk: 3.6,
        detour: 0.27,
        prudence: 0.51,
        wariness: 0.75,
        abandon: 0.48,
        linger: 0.091,
        flight: 0.72,
        tenacity: 0.25,
        leverage: 3.2,
        shelter: 0.023,
        knee: 2.5,
        constancy: 0.18,
        crowd: 0.76,
        keeps_posts: true,
        keeps_forts: true,
        sudden: true,
    };

    /// These weights, as a stance changes them.
    pub fn in_stance(self, stance: Stance) -> Self {
        let usual = self;
        match stance {
            Stance::Balanced => usual,
            Stance::Patient => Self { sudden: false, ..usual },
            Stance::Bold => Self { home: usual.home * 0.6, ..usual.bolder(2.0) },
            Stance::Defensive => Self { despair: 0.0, ..usual },
            Stance::Cautious => Self { caution: 1.5, exposure: 1.0, thrift: 3.0, hunt: 0.0, abandon: 0.0, ..usual },
            Stance::Reckless => Self { caution: 0.0, thrift: 0.05, hunt: 1.0, keeps_forts: false, ..usual },
        }
    }

    /// These weights when it stands to win or not, with this share of the game gone.
    pub fn as_it_stands(self, winning: bool, elapsed: f32) -> Self {
        let late = elapsed * elapsed;
        if winning {
            let (thrift, caution) =
                (self.thrift * (1.0 + self.prudence * late), self.caution * (1.0 + self.wariness * late));
            return Self { thrift, caution, ..self };
        }
        Self { thrift: self.thrift / (1.0 + self.abandon * late), ..self.bolder(1.0 + self.despair * elapsed) }
    }

    /// These weights, caring `by` times as much for ground against losses.
    fn bolder(self, by: f32) -> Self {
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
            gate: vary(self.gate),
            sloth: vary(self.sloth),
            haul: vary(self.haul),
            whim: 0.5,
            ..self
        }
    }
}
