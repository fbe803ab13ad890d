use std::collections::BTreeSet;

use super::*;
use crate::kit::{LoadOptions, Project};
use crate::model::lay_over_defaults;
use crate::source::testing::Files;

fn listed(system: &str) -> Vec<SchemaKey> {
    let log = Log::default();
    let all = keys("schema.toml", &log).into_iter().chain(system_keys(system, &log)).collect();
    log.finish().unwrap();
    all
}

/// A scenario's system, and the path of every key that loading it looks for.
fn asked(files: &Files) -> (String, BTreeSet<String>) {
    let (mut sources, log) =
        (Sources::in_memory("test", files.0.iter().map(|(name, bytes)| (name.as_str(), bytes))), Log::default());
    let tree = sources.document(&[], &log).and_then(|tree| lay_over_defaults(tree, &sources, &log));
    let tree = tree.unwrap_or_else(|| panic!("{:?}", log.finish()));
    Project::read(&tree, &sources, &LoadOptions::default(), &log);
    (tree.root(&log).required("system").unwrap(), tree.asked())
}

/// A scenario with a map of one hex, and every table of `keys` but nothing in them.
fn skeleton(system: &str, keys: &[SchemaKey]) -> Files {
    let parents: BTreeSet<&str> = keys.iter().filter_map(|key| Some(key.path.rsplit_once('.')?.0)).collect();
    let mut toml = format!("system = '{system}'\n");
    for parent in parents {
        let path = parent.replace("[]", "").replace('*', "x");
        toml += &if parent.ends_with("[]") { format!("[[{path}]]\n") } else { format!("[{path}]\n") };
        toml += match parent {
            "map" => "grid = 'x'\n",
            "map.legend" => "x = 'clear'\n",
            "units.columns" => "x = 1\n",
            _ => "",
        };
    }
    Files::default().with("scenario.toml", toml)
}

fn fits(path: &str, pattern: &str) -> bool {
    let (parts, patterns): (Vec<_>, Vec<_>) = (path.split('.').collect(), pattern.split('.').collect());
    parts.len() == patterns.len()
        && parts.iter().zip(patterns).all(|(part, pattern)| pattern == "*" || *part == pattern)
}

#[test]
fn the_schema_holds_exactly_the_keys_that_are_read() {
    let shipped: Vec<_> = Sources::built_in_names().iter().map(|name| asked(&Files::shipped(name))).collect();
    let mut wrong = BTreeSet::new();
    for (system, _) in SYSTEMS {
        let keys = listed(system);
        let mut read = asked(&skeleton(system, &keys)).1;
        read.extend(shipped.iter().filter(|(of, _)| of == system).flat_map(|(_, asked)| asked.iter().cloned()));
        // Keys that a skeleton cannot have, or has only beside one that rules them out.
        read.extend(
            asked(&Files::default().with("scenario.toml", format!("extends = 'alder-ford@1'\nsystem = '{system}'")))
                .1
                .into_iter()
                .filter(|path| path == "without" || path.starts_with("victory.")),
        );
        // The mark `.` in a legend looks like one more step.
        let read: Vec<String> = read.iter().map(|path| path.replace("..", ".x")).collect();
        // `none` passes over a plan whole, whatever its keys.
        let is_read = |key: &&SchemaKey| *system != "none" || !key.path.starts_with("plan[]");
        for key in keys.iter().filter(is_read).filter(|key| !read.iter().any(|path| fits(path, &key.path))) {
            wrong.insert(format!("{system} never reads {}", key.path));
        }
        // A table whose keys are not listed is open to any.
        let is_open = |key: &&SchemaKey| {
            !keys
                .iter()
                .any(|other| [".", "[]."].iter().any(|step| other.path.starts_with(&format!("{}{step}", key.path))))
        };
        let open: Vec<&SchemaKey> = keys.iter().filter(is_open).collect();
        for path in &read {
            let mut parents = path.match_indices('.').map(|(at, _)| path[..at].trim_end_matches("[]"));
            let is_listed = path.ends_with("[].id") || keys.iter().any(|key| fits(path, &key.path));
            if !is_listed && !parents.any(|parent| open.iter().any(|key| fits(parent, &key.path))) {
                wrong.insert(format!("{system} reads {path}"));
            }
        }
    }
    assert!(wrong.is_empty(), "mend templates/schema.toml or templates/systems/*/schema.toml: {wrong:#?}");
}

/// What is wrong with `value` under the few parts of JSON Schema that ours uses.
fn faults(value: &Value, schema: &Value, path: &str) -> Vec<String> {
    let kinds: &[&str] = match value {
        Value::Number(number) if number.is_i64() => &["integer", "number"],
        Value::Number(_) => &["number"],
        Value::String(_) => &["string"],
        Value::Array(_) => &["array"],
        Value::Object(_) => &["object"],
        _ => &["boolean"],
    };
    let allows = |key: &str, wanted: Value| {
        schema[key].is_null()
            || schema[key] == wanted
            || schema[key].as_array().is_some_and(|all| all.contains(&wanted))
    };
    if *schema == false || !kinds.iter().any(|&kind| allows("type", kind.into())) || !allows("enum", value.clone()) {
        return vec![path.to_owned()];
    }
    let field = |(key, value): (&String, &Value)| {
        faults(
            value,
            schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]),
            &format!("{path}.{key}"),
        )
    };
    let items = value.as_array().into_iter().flatten().flat_map(|item| faults(item, &schema["items"], path));
    value.as_object().into_iter().flatten().flat_map(field).chain(items).collect()
}

#[test]
fn every_built_in_scenario_fits_the_schema_and_a_faulty_one_does_not() {
    let schema: Value = serde_json::from_str(&json_schema()).unwrap();
    let judge = |files: Files| faults(&toml::from_str(&files.text("scenario.toml")).unwrap(), &schema, "");
    for name in Sources::built_in_names() {
        assert_eq!(judge(Files::shipped(&name)), [""; 0], "{name}");
    }
    let faulty = Files::starter()
        .edit("subtitle", "subtitel")
        .edit("\"left\"", "\"east\"")
        .edit("points = 20", "points = \"20\"");
    assert_eq!(
        judge(faulty).into_iter().collect::<BTreeSet<_>>(),
        [".map.edge.on", ".objective.points", ".subtitel"].map(str::to_owned).into()
    );
}

#[test]
fn the_reference_names_every_shared_key() {
    let page = |name: &str| std::fs::read_to_string(format!("{}/docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let manual = page("scenario") + &page("spreadsheets");
    let keys = keys("schema.toml", &Log::default());
    // Fonts and decks have pages of their own.
    let ours = keys.iter().filter(|key| !key.path.starts_with("fonts.") && !key.path.starts_with("deck[]"));
    let is_named = |name: &str| {
        ["`", "[", "."]
            .iter()
            .any(|before| ["`", "]", "."].iter().any(|after| manual.contains(&format!("{before}{name}{after}"))))
    };
    let missing: Vec<&str> =
        ours.filter_map(|key| key.path.rsplit('.').next()).filter(|name| *name != "*" && !is_named(name)).collect();
    assert!(missing.is_empty(), "docs/scenario.md lacks {missing:?}");
}
