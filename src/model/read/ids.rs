//! Lists of things that are named by an `id`.

use std::collections::BTreeMap;

use crate::base::slug;
use crate::source::Entry;

/// Each table in the list under `key` that has an id of its own, with that id and whatever `read` makes of it.
///
/// `read` is called for the others too, so that their keys are checked and not reported as unknown.
pub fn identified<T>(
    root: Entry<'_>,
    key: &str,
    most: usize,
    mut read: impl FnMut(Entry<'_>, String) -> Option<T>,
) -> Vec<T> {
    let mut seen = BTreeMap::new();
    let mut things = Vec::new();
    for table in root.list_up_to(key, most) {
        let id = table.need("id").and_then(|entry| {
            let id = entry.text()?;
            if id.is_empty() || id.chars().count() > 64 || !id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            {
                entry.error(
                    format!("`{id}` cannot be an id"),
                    format!("use letters, digits and hyphens, as in \"{}\"", slug(id, key)),
                );
            }
            match seen.insert(id, entry.span()) {
                Some(first) => entry.reject(
                    format!("two of `{key}` have the id `{id}`"),
                    format!("change one; the other is at {first}"),
                ),
                None => Some(id.to_owned()),
            }
        });
        let thing = read(table, id.clone().unwrap_or_default());
        things.extend(thing.filter(|_| id.is_some()));
    }
    things
}

/// The text under `key`, and where it was written.
pub fn placed(table: Entry<'_>, key: &str) -> Option<(String, crate::base::Span)> {
    let entry = table.get(key)?;
    Some((entry.read()?, entry.span().clone()))
}
