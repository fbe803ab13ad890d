//! What a `margin` kit says.

use super::Margin;
use crate::base::Log;
use crate::check::Report;
use crate::model::Scenario;
use crate::parts::Contents;

/// Every part of the kit.
pub fn contents(_game: &Margin, _scenario: &Scenario, _report: &Report, _log: &Log) -> Contents {
    Contents::default()
}
