//! The attackers of one unit, and how each comes at it.

use super::ground::Shelter;

/// The attackers of one unit, summed. Adding one never worsens the column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assault {
    /// How many they are.
    pub count: u32,
    /// Their CS.
    pub strength: u32,
    /// What shelters the defender from every one of them.
    pub shelter: Shelter,
    /// Whether one of them stands on firm ground.
    pub firm: bool,
}

impl Assault {
    /// These attackers and one more.
    #[inline]
    pub fn with(self, strength: u16, approach: Approach) -> Self {
        let (ours, theirs) = (if self.count == 0 { approach.shelter } else { self.shelter }, approach.shelter);
        Self {
            count: self.count + 1,
            strength: self.strength + u32::from(strength),
            shelter: Shelter { cover: ours.cover.min(theirs.cover), doubles: ours.doubles && theirs.doubles },
            firm: self.firm || approach.firm,
        }
    }
}

/// How one attacker comes at the defender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Approach {
    /// Whether it is a close attacker; if not, it fires as a gun.
    pub close: bool,
    /// What shelters the defender from it.
    pub shelter: Shelter,
    /// Whether it stands on firm ground.
    pub firm: bool,
}
