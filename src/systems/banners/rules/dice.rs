//! The symbol dice, and the exact odds of a roll.

use crate::source::Entry;
use crate::systems::banners::limits;

/// How a unit travels, which decides the faces that hit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TroopClass {
    /// On foot.
    Foot,
    /// On horseback.
    Mounted,
}

impl TroopClass {
    /// Each by its name in a scenario.
    pub const ALL: [(&'static str, Self); 2] = [("foot", Self::Foot), ("mounted", Self::Mounted)];

    /// Its name in a scenario.
    pub fn id(self) -> &'static str {
        Self::ALL[self as usize].0
    }
}

/// How a blow is struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arm {
    /// Hand to hand.
    Close,
    /// With bows.
    Shot,
}

impl Arm {
    /// Each by its name in a scenario.
    pub const ALL: [(&'static str, Self); 2] = [("close", Self::Close), ("shot", Self::Shot)];
}

/// What a face does in combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Does {
    /// Takes a step, by [`Arm`] and then by the target's [`TroopClass`]; otherwise it misses.
    Hit([[bool; 2]; 2]),
    /// Drives the target back a hex.
    Retreat,
    /// Earns the roller a token.
    Token,
}

/// A `[face.ID]`.
#[derive(Clone, Debug)]
pub struct DieFace {
    /// What the scenario calls it.
    pub id: String,
    /// What the kit calls it.
    pub name: String,
    /// Its picture.
    pub symbol: String,
    /// What it does.
    pub does: Does,
}

/// What a handful of dice came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DiceScore {
    /// Faces that hit.
    pub hits: u8,
    /// Faces that drive the target back.
    pub flags: u8,
    /// Faces that earn a token.
    pub tokens: u8,
}

/// The `[dice]`.
#[derive(Clone, Debug)]
pub struct SymbolDice {
    /// How many the game has, and so the most in one roll.
    pub count: u8,
    /// Every face defined.
    pub faces: Vec<DieFace>,
    /// An index into `faces` for each number of an ordinary die, from 1.
    pub sides: Vec<usize>,
}

impl SymbolDice {
    /// Reads `[dice]` and every `[face.ID]`.
    pub(super) fn read(root: Entry<'_>) -> Option<Self> {
        let entries = root.need("face").map(Entry::entries).unwrap_or_default();
        let faces: Vec<Option<DieFace>> = entries.iter().map(|&entry| read_face(entry)).collect();
        let table = root.need("dice")?;
        let count = table.need("count").and_then(|entry| entry.within(1..=limits::ROLL_DICE));
        let list = table.need("faces")?;
        let named = |item: Entry<'_>| item.position("face", entries.iter().map(|entry| entry.key()));
        let sides: Vec<Option<usize>> = list.items().into_iter().map(named).collect();
        if !(2..=limits::DIE_SIDES).contains(&sides.len()) {
            let hint = format!("list from 2 to {} faces", limits::DIE_SIDES);
            return list.reject(format!("a die cannot have {} faces", sides.len()), hint);
        }
        Some(Self { count: count?, faces: super::all(faces)?, sides: super::all(sides)? })
    }

    /// Reads the id of a face that is on the die.
    pub(super) fn read_face(&self, entry: Entry<'_>) -> Option<usize> {
        let face = entry.position("face", self.faces.iter().map(|face| face.id.as_str()))?;
        if self.sides.contains(&face) {
            return Some(face);
        }
        entry.reject(format!("no side of the die shows `{}`", self.faces[face].id), "add it to `dice.faces`")
    }

    /// What these faces come to against a target.
    pub fn score(&self, faces: &[usize], arm: Arm, target: TroopClass) -> DiceScore {
        let mut score = DiceScore::default();
        for &face in faces {
            match self.faces[face].does {
                Does::Hit(hits) => score.hits += u8::from(hits[arm as usize][target as usize]),
                Does::Retreat => score.flags += 1,
                Does::Token => score.tokens += 1,
            }
        }
        score
    }

    /// How many ways `dice` dice can fall.
    pub fn ways(&self, dice: u8) -> u32 {
        (self.sides.len() as u32).pow(dice.into())
    }

    /// Every score that `dice` dice can make, with the number of ways to make it.
    pub fn scores(&self, dice: u8, arm: Arm, target: TroopClass) -> Vec<(DiceScore, u32)> {
        let one = self.score(&self.sides, arm, target);
        let misses = self.sides.len() as u8 - one.hits - one.flags - one.tokens;
        let mut scores = Vec::new();
        for hits in 0..=dice {
            for flags in 0..=dice - hits {
                for tokens in 0..=dice - hits - flags {
                    let mut left = dice;
                    let mut ways = 1;
                    for (sides, shown) in [(one.hits, hits), (one.flags, flags), (one.tokens, tokens)] {
                        ways *= choose(left, shown) * u32::from(sides).pow(shown.into());
                        left -= shown;
                    }
                    ways *= u32::from(misses).pow(left.into());
                    scores.extend((ways > 0).then_some((DiceScore { hits, flags, tokens }, ways)));
                }
            }
        }
        scores
    }

    /// In how many ways `dice` dice make a score that passes `test`.
    pub fn ways_to(&self, dice: u8, arm: Arm, target: TroopClass, test: impl Fn(DiceScore) -> bool) -> u32 {
        self.scores(dice, arm, target).into_iter().filter(|&(score, _)| test(score)).map(|(_, ways)| ways).sum()
    }

    /// In how many ways `dice` dice show `face` at least `need` times.
    pub fn ways_to_show(&self, dice: u8, face: usize, need: u8) -> u32 {
        let with = self.sides.iter().filter(|&&side| side == face).count() as u32;
        let without = self.sides.len() as u32 - with;
        (need..=dice)
            .map(|shown| choose(dice, shown) * with.pow(shown.into()) * without.pow((dice - shown).into()))
            .sum()
    }
}

fn choose(from: u8, take: u8) -> u32 {
    (0..u32::from(take)).fold(1, |ways, taken| ways * (u32::from(from) - taken) / (taken + 1))
}

fn read_face(entry: Entry<'_>) -> Option<DieFace> {
    let name = entry.required("name");
    let symbol = entry.optional("symbol").unwrap_or_else(|| entry.key().to_owned());
    let hits = Arm::ALL.map(|(key, _)| {
        let classes: Vec<TroopClass> =
            entry.list(key).into_iter().filter_map(|item| item.choice(&TroopClass::ALL)).collect();
        TroopClass::ALL.map(|(_, class)| classes.contains(&class))
    });
    let does = match entry.get("effect") {
        Some(effect) if hits != [[false; 2]; 2] => {
            effect.reject("a face that hits can have no other effect", "remove `effect`, or empty `close` and `shot`")
        }
        Some(effect) => effect.choice(&[("retreat", Does::Retreat), ("token", Does::Token)]),
        None => Some(Does::Hit(hits)),
    };
    Some(DieFace { id: entry.key().to_owned(), name: name?, symbol, does: does? })
}
