//! The JSON Schema of `scenario.toml`.
//!
//! It is made from `templates/schema.toml`, which lists the keys that every system shares, and each
//! system's own `templates/systems/NAME/schema.toml`. The first of them says how they are written.

use serde_json::{Value, json};

use crate::base::Log;
use crate::source::{Entry, Sources};
use crate::systems::SYSTEMS;

/// One line of a list of keys.
struct SchemaKey {
    /// Such as `map.edge[].kind` or `terrain.*.name`.
    path: String,
    /// Such as `integer`, `text[]` or `=left|=right`.
    form: String,
    description: String,
}

/// The JSON Schema (draft 7) of `scenario.toml`, for every rule system, as the text of a file.
pub fn json_schema() -> String {
    let log = Log::default();
    let mut schema =
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "hexpress scenario", "type": "object" });
    keys("schema.toml", &log).iter().for_each(|key| add(&mut schema, key, None));
    for (system, _) in SYSTEMS {
        system_keys(system, &log).iter().for_each(|key| add(&mut schema, key, Some(system)));
    }
    schema["properties"]["system"]["enum"] = SYSTEMS.iter().map(|(name, _)| *name).collect();
    log.finish().expect("the built-in lists of keys are sound");
    format!("{schema:#}")
}

fn keys(file: &str, log: &Log) -> Vec<SchemaKey> {
    let Some(tree) = Sources::bare().template_tree(file, log) else { return Vec::new() };
    let key = |entry: Entry<'_>| {
        let [form, description]: [String; 2] = entry
            .read::<Vec<String>>()?
            .try_into()
            .ok()
            .or_else(|| entry.reject("this is not a form and a description", "give both"))?;
        let mut paths = vec![String::new()];
        for choices in entry.key().split('.') {
            paths =
                paths.iter().flat_map(|path| choices.split(',').map(move |part| format!("{path}.{part}"))).collect();
        }
        let key = |path: &String| SchemaKey {
            path: path[1..].to_owned(),
            form: form.clone(),
            description: description.clone(),
        };
        Some(paths.iter().map(key).collect::<Vec<_>>())
    };
    tree.root(log).entries().into_iter().filter_map(key).flatten().collect()
}

/// A system's own keys. The path `*` stands for all those of the system that its form names.
fn system_keys(system: &str, log: &Log) -> Vec<SchemaKey> {
    let own = keys(&format!("systems/{system}/schema.toml"), log);
    own.into_iter().flat_map(|key| if key.path == "*" { system_keys(&key.form, log) } else { vec![key] }).collect()
}

/// Nothing is required, since a variant holds only its changes.
fn add(schema: &mut Value, key: &SchemaKey, system: Option<&str>) {
    let mut here = schema;
    let parts: Vec<&str> = key.path.split('.').collect();
    for (depth, part) in parts.iter().enumerate() {
        let name = part.trim_end_matches("[]");
        if !here["additionalProperties"].is_object() {
            here["additionalProperties"] = if name == "*" { json!({}) } else { json!(false) };
        }
        here = if name == "*" { &mut here["additionalProperties"] } else { &mut here["properties"][name] };
        if part.ends_with("[]") && depth + 1 < parts.len() {
            here = &mut here["items"];
            let changes = [
                ("id", "string", "Lets a variant, `without` or `--set` name this item."),
                ("remove", "boolean", "In a variant: takes out the base's item with this `id`."),
            ];
            for (name, kind, description) in
                changes.into_iter().filter(|(name, ..)| here["properties"][name].is_null()).collect::<Vec<_>>()
            {
                here["properties"][name] = json!({ "type": kind, "description": description });
            }
        }
    }
    let description =
        system.map_or_else(|| key.description.clone(), |system| format!("Under `{system}`: {}", key.description));
    let earlier = here["description"].as_str().map(str::to_owned);
    here["description"] = match earlier {
        Some(earlier) if earlier.ends_with(&key.description) => earlier,
        Some(earlier) => format!("{earlier}\n\n{description}"),
        None => description,
    }
    .into();
    let was_free = here["type"] == "string" && here["enum"].is_null();
    for form in key.form.split('|') {
        allow(here, form);
    }
    // Where one system takes any text, another's closed set of words can only be suggested.
    if let Some(words) =
        here.as_object_mut().filter(|_| was_free || key.form == "text").and_then(|it| it.remove("enum"))
    {
        here["examples"] = words;
    }
}

/// Lets a value take `form` as well as those that it may already.
fn allow(schema: &mut Value, form: &str) {
    let mut join = |key: &str, item: Value| {
        let mut items =
            schema.get(key).map_or_else(Vec::new, |old| old.as_array().cloned().unwrap_or_else(|| vec![old.clone()]));
        items.extend(Some(item).filter(|item| !items.contains(item)));
        schema[key] = if key == "type" && items.len() == 1 { items.remove(0) } else { items.into() };
    };
    match (form.strip_suffix("[]"), form.split_at_checked(1)) {
        (Some(item), _) => {
            join("type", "array".into());
            if item != "any" {
                allow(&mut schema["items"], item);
            }
        }
        (_, Some((sign @ ("=" | "~"), word))) => {
            join(if sign == "=" { "enum" } else { "examples" }, word.into());
            join("type", "string".into());
        }
        _ => join(
            "type",
            [("text", "string"), ("table", "object")]
                .iter()
                .find(|(ours, _)| *ours == form)
                .map_or(form, |(_, theirs)| theirs)
                .into(),
        ),
    }
}

#[cfg(test)]
#[path = "schema_tests.rs"]
mod tests;
