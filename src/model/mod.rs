//! The validated facts that every rule system shares.
//!
//! Takes trees and tables from `source`; returns a [`Scenario`] in which every hex is on the map
//! and every id names something. What ground costs and how troops fight belongs to `systems`.

mod board;
mod deck;
mod edition;
mod factors;
mod names;
mod own_aid;
mod places;
mod profile;
mod read;
mod roster;
mod scenario;
mod schedule;
mod scoring;
mod side;
mod terms;
#[cfg(test)]
mod testing;
pub mod theme;
mod victory;
mod words;

pub use board::{Board, Edge, Kind, Label, LabelStyle, Path, Site, TintedZone};
pub use deck::{Card, Deck};
pub use edition::{CoverChoice, CoverLettering, Imprint, Packaging, PackagingKind};
pub use factors::factor_columns;
pub use own_aid::{AidForm, AidPlace, ChartCell, OwnAid, Tints};
pub use places::FieldPlaces;
pub use profile::{Backs, CardOrder, Output, Paper, Part, Profile, Standard};
pub use read::{is_scenarios_own, lay_over_defaults, tints};
pub use roster::{Contingent, CounterShape, Roster, Unit};
pub use scenario::{AcrossScenarios, Claim, Exit, ListedScenario, Objective, Scenario, ScenarioRole, UnitStart};
pub use schedule::{Defection, Rolls, Schedule, Waiting};
pub use scoring::FinalCount;
pub use side::{Side, SideId};
pub use terms::{SharedFact, SystemTerms};
pub use theme::Theme;
pub use victory::{Band, GradeName, VictoryScale};
pub use words::Words;
