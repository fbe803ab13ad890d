//! Whether what a press prints goes into its box.

use kurbo::Size;

use super::art::KitArt;
use crate::base::{Diagnostic, Level, Log};
use crate::impose::Imposer;
use crate::kit::Drawings;
use crate::model::{Output, Profile, Scenario};

/// Folds the map small enough for a box whose size follows from the paper. An author who gives a size is only warned.
pub fn fold_to_fit(scenario: &Scenario, profile: &mut Profile) {
    if let Some(packaging) = scenario.packaging.as_ref().filter(|it| it.front.is_none()) {
        profile.map.panel = profile.map.panel.map(|panel| panel.within(packaging.inside(profile.paper.size())));
    }
}

/// Warns of each part that has been drawn and is too large for the box, whichever way it is turned.
pub fn warn_of_misfits(art: &KitArt, drawings: &Drawings<'_>, imposer: &Imposer<'_>, log: &Log) {
    if art.wraps.is_empty() || imposer.profile.output == Output::Home {
        return;
    }
    let inside = drawings.packaging().inside(imposer.profile.paper.size());
    let folded = art.map.as_ref().map(|map| {
        let (xs, ys) = imposer.folds(map.size, art.map_sheets);
        Size::new(map.size.width / (xs.len() + 1) as f64, map.size.height / (ys.len() + 1) as f64)
    });
    let sheet = imposer.counter_layout(&art.counters).ok().filter(|layout| layout.leaves() > 0);
    let parts = [
        ("the folded map", folded, "`map.panel` in the profile"),
        ("a counter sheet", sheet.map(|layout| layout.page()), "`counters.sheet` in the profile"),
        ("a page", art.rules.iter().chain(&art.aids).next().map(|page| page.size), "`--paper`"),
    ];
    for (name, size, key) in parts.into_iter().filter_map(|(name, size, key)| Some((name, size?, key))) {
        if size.min_side() > inside.min_side() + 0.05 || size.max_side() > inside.max_side() + 0.05 {
            let [size, inside] = [size, inside].map(|size| format!("{:.0} × {:.0} mm", size.width, size.height));
            let warning =
                Diagnostic::usage(format!("{name}, at {size}, does not go into the box, which holds {inside}"));
            log.push(
                warning.with_level(Level::Warning).with_hint(format!("raise `box.size`, or choose a smaller {key}")),
            );
        }
    }
}
