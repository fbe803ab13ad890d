//! The `none` system: the components of a `margin` kit, round rules that the author writes.
//!
//! It takes every key that `margin` does and needs none of them. Nothing plays it.

use super::{Rules, print, scoring};
use crate::base::Log;
use crate::check::{Forecast, Report, Subject};
use crate::model::Scenario;
use crate::parts::Contents;
use crate::source::Entry;
use crate::systems::System;

struct Unplayed {
    rules: Rules,
    forecast: Option<Forecast>,
}

/// Reads the system's keys.
pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    Some(Box::new(Unplayed { rules: Rules::read(root, scenario), forecast: Forecast::read(root, scenario) }))
}

impl System for Unplayed {
    fn subject(&self, scenario: &Scenario) -> Subject<'_> {
        let bounds = scenario.victory.as_ref().map(|_| scoring::bounds(scenario, |_| true));
        Subject { bounds, forecast: self.forecast.as_ref(), ..Subject::default() }
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        print::authors_contents(&self.rules, scenario, report, log)
    }
}
