//! What a rule system tells the checker.

use super::{Finding, Forecast, band_grades};
use crate::model::Scenario;
use crate::parts::Table;
use crate::play::{DynGame, Facts};
use crate::source::TemplateContext;

/// The opening margin, and the margins that no game can pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Bounds {
    /// Before anyone moves.
    pub opening: i32,
    /// No game ends lower.
    pub min: i32,
    /// No game ends higher.
    pub max: i32,
}

impl Bounds {
    /// Those that a system has worked out for itself.
    pub(crate) fn between(opening: i32, min: i32, max: i32) -> Self {
        Self { opening, min, max }
    }

    /// Those of a margin counted from objectives, losses and exits. `mobile` says whether a unit can move at all.
    pub(crate) fn of(scenario: &Scenario, mobile: &dyn Fn(usize) -> bool) -> Self {
        let (min, max) = scenario.margin_limits(mobile);
        Self { opening: scenario.opening_margin(), min, max }
    }
}

/// What a rule system tells the checker about one scenario.
#[derive(Default)]
pub struct Subject<'a> {
    /// Where the game has a margin.
    pub bounds: Option<Bounds>,
    /// What the system's own exact checks found, such as an objective out of reach.
    pub findings: Vec<Finding>,
    /// Names beyond the scenario's own, for claims, notes and templates.
    pub names: TemplateContext,
    /// Exact odds and totals to show in the report.
    pub tables: Vec<Table>,
    /// Further keys for the report's JSON.
    pub details: serde_json::Map<String, serde_json::Value>,
    /// The game, where bots can play it.
    pub game: Option<&'a dyn DynGame>,
    /// The author's own guess at how games go, where bots cannot play.
    pub forecast: Option<&'a Forecast>,
}

impl Subject<'_> {
    /// The game's grades, measures and plans; for a game that bots cannot play, its victory table alone.
    pub(super) fn facts(&self, scenario: &Scenario) -> Facts {
        self.game.map_or_else(|| Facts { grades: band_grades(scenario), ..Facts::default() }, |game| game.facts())
    }
}
