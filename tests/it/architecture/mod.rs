//! Rules about the source tree itself.

mod imports;

use std::collections::BTreeMap;

use imports::{Module, Source, circles, imports, read_sources};

use crate::support::repository;

/// A module may import only from rows above its own.
const ROWS: [&[&str]; 10] = [
    &["base"],
    &["source"],
    &["model"],
    &["play", "parts", "canvas"],
    &["check", "draw"],
    &["systems", "impose"],
    &["export"],
    &["kit"],
    &["desk"],
    &["cli"],
];

/// Inside a system, each of these folders may import only from those before it.
const SYSTEM_LAYERS: [&str; 4] = ["rules", "engine", "bots", "print"];

fn sources() -> BTreeMap<Module, Source> {
    read_sources(&repository().join("src"))
}

/// Each file, with each other file that it uses.
fn pairs() -> Vec<(Module, Module)> {
    imports(&sources())
        .into_iter()
        .flat_map(|(file, used)| used.into_iter().map(move |it| (file.clone(), it)))
        .collect()
}

#[test]
fn imports_run_one_way() {
    let row = |module: &str| {
        ROWS.iter().position(|row| row.contains(&module)).unwrap_or_else(|| panic!("`{module}` is in no row"))
    };
    for (file, used) in pairs().iter().filter(|(file, used)| file[0] != used[0]) {
        assert!(row(&used[0]) < row(&file[0]), "{} imports {}", file.join("/"), used.join("/"));
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(circles(&imports(&sources())), [].into());
}

#[test]
fn a_circle_is_found_through_re_exports_and_not_in_comments_or_strings() {
    let found = |last: &str| {
        let files = [("a", "mod b; mod c; pub use c::C;"), ("a/b", "use super::C; pub struct B(C);"), ("a/c", last)];
        let sources = files.map(|(path, text)| (path.split('/').map(str::to_owned).collect(), Source::new(text)));
        Vec::from_iter(circles(&imports(&sources.into())))
    };
    assert_eq!(found("use crate::a::{b::{self, B as D}}; pub struct C(D);"), ["a/b -> a/c"]);
    assert_eq!(found("pub struct C(super::b::B);"), ["a/b -> a/c"]);
    assert!(found("pub struct C; // super::b::B\nconst S: (char, &str) = ('\"', \"super::b::B\");").is_empty());
}

#[test]
fn systems_are_apart_and_engines_know_no_bots() {
    let layer = |file: &Module| SYSTEM_LAYERS.iter().position(|layer| file.get(2).is_some_and(|it| it == layer));
    let is_shared = |file: &Module| file.len() < 2 || ["shared", "system"].contains(&file[1].as_str());
    for (file, used) in pairs().iter().filter(|(file, used)| used[0] == "systems" && file[..] != ["systems"]) {
        let own = file[0] == "systems" && file[1] == used[1.min(used.len() - 1)];
        let allowed = if own { layer(file).is_none() || layer(used) <= layer(file) } else { is_shared(used) };
        assert!(allowed, "{} imports {}", file.join("/"), used.join("/"));
    }
}

#[test]
fn nothing_outside_systems_names_one() {
    let sources = sources();
    let folders = sources.keys().filter(|file| file.len() == 2 && file[0] == "systems").map(|file| file[1].as_str());
    let systems: Vec<&str> = folders.filter(|name| !["shared", "system"].contains(name)).collect();
    assert!(systems.len() >= 4, "{systems:?}");
    for (file, source) in sources.iter().filter(|(file, _)| file[0] != "systems") {
        for line in source.text.to_lowercase().replace('\\', "").lines() {
            // These are plain words too, and one is a theme, so they count only where a system is spoken of.
            let names = |name: &str| match name {
                "margin" | "none" | "classic" => {
                    let quoted = [format!("\"{name}\""), format!("systems/{name}"), format!("`{name}` system")];
                    line.contains("system") && quoted.iter().any(|form| line.contains(form))
                }
                _ => line.contains(name),
            };
            assert!(!systems.iter().any(|name| names(name)), "{} names a system: {line}", file.join("/"));
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let (sources, mut homes) = (sources(), BTreeMap::<&str, Vec<String>>::new());
    for (file, source) in &sources {
        // A file may declare one type in two forms, for a build with a feature and without it.
        for name in std::collections::BTreeSet::from_iter(source.types()) {
            homes.entry(name).or_default().push(file.join("/"));
        }
    }
    homes.retain(|_, files| files.len() > 1);
    assert_eq!(homes, [].into());
}

#[test]
fn no_code_names_a_battle() {
    for (file, source) in sources() {
        // Help text may give a built-in scenario as an example.
        let code = if file[0] == "cli" { source.text.replace("toba-fushimi", "") } else { source.text }.to_lowercase();
        for battle in
            ["fushimi", "guandu", "wuchao", "yodo", "second-uji", "boshin", "shogunate", "marengo", "velgorod"]
        {
            assert!(!code.contains(battle), "{} names `{battle}`", file.join("/"));
        }
    }
}

/// The compiler says nothing of a file that no `mod` names, and its tests would never run.
#[test]
fn every_file_of_tests_is_compiled() {
    for entry in std::fs::read_dir(repository().join("tests/it")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap().replace(".rs", "");
        assert!(name == "main" || include_str!("../main.rs").contains(&format!("mod {name};")), "{name}");
    }
}
