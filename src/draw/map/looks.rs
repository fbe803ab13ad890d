//! Finds the theme's look for each kind of ground, or a stand-in with a warning.

use std::sync::Arc;

use crate::base::{Diagnostic, Level, Log, suggest};
use crate::model::Kind;
use crate::model::theme::map::{Looks, MapStyle, TerrainLook, Wash};

/// The place of the look called `name`.
pub fn position<T>(looks: &Looks<T>, name: &str) -> Option<usize> {
    looks.iter().position(|(known, _)| known == name)
}

/// The look of a path, an edge or a site, as `table` says; else the one called `stand_in`.
pub fn find<T>(looks: &Looks<T>, kind: &Kind, table: &str, stand_in: &str, log: &Log) -> Option<Arc<T>> {
    let index = position(looks, &kind.look).or_else(|| {
        warn(looks, kind, table, &format!("`{stand_in}`"), log);
        position(looks, stand_in)
    })?;
    Some(Arc::clone(&looks[index].1))
}

/// The place in `looks` of a terrain's look. One that the theme lacks is added as a plain wash.
pub fn terrain(looks: &mut Looks<TerrainLook>, kind: &Kind, style: &MapStyle, log: &Log) -> usize {
    if let Some(index) = position(looks, &kind.look) {
        return index;
    }
    if let Some(index) = position(looks, "water").filter(|_| kind.water) {
        warn(&style.terrains, kind, "terrain", "`water`", log);
        return index;
    }
    warn(&style.terrains, kind, "terrain", "a plain tint", log);
    let spare = style.spare.iter().cycle().nth(looks.len() - style.terrains.len());
    let color = spare.copied().unwrap_or(style.ground);
    let wash = Wash { color, line: Some((color.mix(style.ink, 0.4), 0.2)), ..Wash::default() };
    looks.push((kind.look.clone(), Arc::new(TerrainLook { washes: vec![wash], ..TerrainLook::default() })));
    looks.len() - 1
}

fn warn<T>(looks: &Looks<T>, kind: &Kind, table: &str, stand_in: &str, log: &Log) {
    let message = format!("the theme has no {table} look `{}`, so `{}` is drawn as {stand_in}", kind.look, kind.id);
    let nearest = suggest(&kind.look, looks.iter().map(|(name, _)| name));
    let hint = format!("set `look` under `[{table}.{}]`: {nearest}", kind.id);
    log.push(Diagnostic::usage(message).with_level(Level::Warning).at(kind.span.as_ref()).with_hint(hint));
}
