//! What the planner cares for, and how much. Unless a comment says otherwise, 1 is the worth of a point of strength.

use crate::systems::shared::scheme::Stance;

/// The planner's tastes.
#[derive(Clone, Copy, Debug)]
pub struct Tastes {
    /// What its own losses count for, against the enemy's.
    pub thrift: f32,
    /// What the enemy's next attack counts for.
    pub danger: f32,
    /// The same, for a hex that it attacks from.
    pub exposure: f32,
    /// Of a unit's worth, for each turn's march nearer to its goal.
    pub pull: f32,
    /// Of a unit's worth, for each turn's march further out than the ground that it guards allows.
    pub leash: f32,
    /// Of a unit's worth, for each hex nearer to the enemy.
    pub hunt: f32,
    /// Of a prize's value, for taking it long before the end.
    pub capture: f32,
    /// Of a prize's value, for standing in it when the enemy can reach it.
    pub garrison: f32,
    /// Of an average unit's worth, for each enemy's way that a unit is the first to bar.
    pub lane: f32,
    /// Of an average unit's worth, for each neighbouring hex that a friend's zone covers too.
    pub line: f32,
    /// Of a unit's worth, for driving it back.
    pub ground: f32,
    /// Of a unit's worth, for its being out of supply.
    pub supply: f32,
    /// What an attack counts for if the enemy moves before it is made.
    pub threat: f32,
    /// How much bolder a side that is not winning has become by the end.
    pub eagerness: f32,
    /// Of an enemy's worth, for a contact that obliges an attack on it.
    pub soak: f32,
    /// Of a unit's worth, for advancing at all.
    pub advance: f32,
    /// How much bolder it is while the enemy has more troops to come than it has, for each army's worth.
    pub urgency: f32,
    /// How far boldness makes it careless of its losses in an attack.
    pub nerve: f32,
    /// How much safer a hex is for each friend that the same enemies could attack instead.
    pub crowd: f32,
    /// How many times its worth a unit must gain by leaving the map, before the last moment.
    pub flight: f32,
    /// Of a unit's worth, for using it in one attack and so in no other.
    pub economy: f32,
    /// What it counts of the losses that the enemy would take in attacking it.
    pub sting: f32,
    /// What the risk of being surrounded counts for.
    pub ringed: f32,
    /// Of a prize's value, the most that it spends on detaching a unit to take it.
    pub raid: f32,
    /// The same, to stand in it.
    pub sentry: f32,
    /// Of a prize's value, for each turn's march that a detached unit makes towards it.
    pub duty: f32,
    /// How soon a prize has troops enough, for the enemies who are near it.
    pub spread: f32,
    /// Of a unit's worth, for each enemy that it would have to attack with no help.
    pub blunder: f32,
    /// What strength is still worth on the last turn.
    pub last_strength: f32,
    /// Whether it goes for ground that it does not hold.
    pub is_ambitious: bool,
    /// Whether it goes for a win at once.
    pub is_hasty: bool,
    /// Whether it plays to lose.
    pub is_yielding: bool,
}

impl Tastes {
    pub const USUAL: Self = Self {
        thrift: 0.9,
        danger: 0.28,
        exposure: 0.18,
        pull: 0.05,
        leash: 0.045,
        hunt: 0.18,
        capture: 0.14,
        garrison: 0.035,
        lane: 0.015,
        line: 0.002,
        ground: 0.1,
        supply: 0.05,
        threat: 0.25,
        eagerness: 2.8,
        soak: 0.21,
        advance: 0.06,
        urgency: 1.3,
        nerve: 0.7,
        crowd: 0.75,
        flight: 4.0,
        economy: 0.008,
        sting: 5.0,
        ringed: 0.55,
        raid: 2.0,
        sentry: 0.7,
        duty: 0.03,
        spread: 2.0,
        blunder: 0.95,
        last_strength: 0.45,
        is_ambitious: true,
        is_hasty: true,
        is_yielding: false,
    };

    /// Those of a side that gives up its ground and throws its units away.
    pub const YIELDING: Self = Self {
        thrift: -1.0,
        danger: 1.0,
        hunt: 0.2,
        capture: 0.0,
        garrison: 0.0,
        lane: 0.0,
        line: -0.05,
        is_yielding: true,
        ..Self::USUAL
    };

    /// These, as a plan's stance changes them.
    pub fn under(self, stance: Stance) -> Self {
        let Self { thrift, danger, pull, hunt, leash, .. } = self;
        match stance {
            Stance::Balanced => self,
            Stance::Bold => {
                Self { thrift: 0.8 * thrift, danger: 0.6 * danger, pull: 1.5 * pull, hunt: 1.5 * hunt, ..self }
            }
            Stance::Defensive => Self { hunt: 0.0, leash: 1.5 * leash, is_ambitious: false, ..self },
            Stance::Patient => Self { pull: 0.6 * pull, is_hasty: false, ..self },
            Stance::Cautious => Self { thrift: 1.3 * thrift, danger: 1.7 * danger, hunt: 0.5 * hunt, ..self },
            Stance::Reckless => {
                Self { thrift: 0.5 * thrift, danger: 0.25 * danger, pull: 2.0 * pull, hunt: 3.0 * hunt, ..self }
            }
        }
    }
}
