//! The map's geometry, lettering and colours, on the shipped battles and on maps that nobody tuned.

mod colors;
mod figures;
mod geometry;
mod lettering;
mod periods;
mod random;

use super::margin::MapSheet;
use super::sheet;
use crate::base::Diagnostics;
use crate::draw::DrawContext;
use crate::draw::testing::Workshop;
use crate::model::Scenario;
use crate::parts::MapPart;
use crate::source::Sources;

const THEMES: [&str; 3] = ["period", "classic", "ink-saver"];

/// What `work` makes with a drawing context, and the warnings that it raised.
fn with_context<T>(scenario: &Scenario, theme: &str, work: impl FnOnce(&DrawContext<'_>) -> T) -> (T, Diagnostics) {
    let workshop = Workshop::new(scenario.clone(), theme);
    let made = work(&workshop.context());
    (made, workshop.log.finish().unwrap_or_else(|errors| panic!("{errors}")))
}

/// A scenario's sheet, which must be drawn without a warning.
fn drawn(scenario: &Scenario, theme: &str) -> MapSheet {
    let (sheet, warnings) = with_context(scenario, theme, |context| sheet(context, &MapPart::default()).unwrap());
    assert!(warnings.is_empty(), "{warnings}");
    sheet
}

/// Every shipped scenario that has a map.
fn shipped() -> Vec<Scenario> {
    let scenarios = Sources::built_in_names().into_iter().map(|name| Scenario::sample(&name));
    scenarios.filter(|scenario| scenario.board.is_some()).collect()
}

/// A scenario of open ground, 9 × 7 hexes, with `more` after its `[map]`.
fn plain(more: &str) -> Scenario {
    let grid = ".........\n".repeat(7);
    mapped(&format!("grid = '''\n{grid}'''\nlegend = {{ '.' = 'clear' }}\n{more}"))
}

/// A scenario whose `[map]` starts with `map`.
fn mapped(map: &str) -> Scenario {
    Scenario::inline(&format!("format = 1\ntitle = 'Test'\nsystem = 'none'\n[map]\n{map}"), "")
}
