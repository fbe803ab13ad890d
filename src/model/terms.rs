//! Which of the shared facts a rule system takes.

use crate::source::Entry;

/// Something that a scenario may state, and that not every system has a use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedFact {
    /// Places that are worth points.
    Objectives,
    /// Objectives that stay with their first taker.
    Burning,
    /// Ways off the map.
    Exits,
    /// Groups that defect or wait.
    Groups,
    /// A victory table by margin.
    Victory,
    /// A limit on the units used in a turn, which objectives may lower.
    Activations,
}

impl SharedFact {
    /// Every one.
    pub const ALL: &[Self] =
        &[Self::Objectives, Self::Burning, Self::Exits, Self::Groups, Self::Victory, Self::Activations];

    /// The keys that state it, each with the list of tables that it stands in, if it is not at the top.
    fn keys(self) -> &'static [(Option<&'static str>, &'static str)] {
        match self {
            Self::Objectives => &[(None, "objective")],
            Self::Burning => &[(Some("objective"), "burns")],
            Self::Exits => &[(None, "exit")],
            Self::Groups => &[(None, "defection"), (None, "waiting")],
            Self::Victory => &[(None, "victory")],
            Self::Activations => &[(Some("side"), "activations"), (Some("objective"), "costs_activations")],
        }
    }
}

/// What a rule system asks of the keys that all systems share.
#[derive(Clone, Copy, Debug)]
pub struct SystemTerms {
    /// The facts that mean something in its games. Any other would be printed and never played, so it is refused.
    pub takes: &'static [SharedFact],
    /// What its games have in place of the others, for the hint of a refusal.
    pub instead: &'static str,
    /// Whether the author writes the rules, so that the unit table may hold any words.
    pub free_form: bool,
    /// Whether `victory.word` names its victory points. Under an author's own rules it names the margin.
    pub names_points: bool,
    /// The columns of the unit table that it alone reads.
    pub columns: &'static [&'static str],
}

impl SystemTerms {
    /// Every fact is taken, and the unit table is held to what the scenario defines.
    pub const ALL_FACTS: Self =
        Self { takes: SharedFact::ALL, instead: "", free_form: false, names_points: false, columns: &[] };

    /// Notes an error at each key that states a fact which is not taken.
    pub(super) fn refuse_the_rest(self, root: Entry<'_>) {
        let system: String = root.optional("system").unwrap_or_default();
        for &(list, key) in SharedFact::ALL.iter().filter(|fact| !self.takes.contains(fact)).flat_map(|it| it.keys()) {
            let tables = list.map_or_else(|| vec![root], |list| root.list(list));
            for entry in tables.into_iter().filter_map(|table| table.get(key)) {
                entry.error(format!("`{key}` has no meaning under `{system}`"), format!("remove it: {}", self.instead));
            }
        }
    }
}
