//! One side's page of the order of battle.

use std::sync::Arc;

use super::CounterFace;
use crate::base::Color;

/// Faces, each with its caption.
type CaptionedCounters = Vec<(CounterFace, String)>;

/// A side's counters under its name.
#[derive(Clone, Debug, Default)]
pub struct Force {
    /// The side's name and totals; empty for units that have no side.
    pub title: String,
    /// The side's colour.
    pub color: Option<Color>,
    /// The side's crest.
    pub crest: Option<String>,
    /// Each contingent's name, which may be empty, and its counters with their captions.
    /// They are shared, since blocks are copied often and these may be thousands.
    pub groups: Arc<[(String, CaptionedCounters)]>,
}
