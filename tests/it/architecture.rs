//! Rules about the source tree itself.

use std::path::{Path, PathBuf};

use crate::support::repository;

/// A module may import only from rows above its own.
const ROWS: [&[&str]; 9] = [
    &["base"],
    &["source"],
    &["model"],
    &["play", "parts", "canvas"],
    &["check", "draw"],
    &["systems", "impose"],
    &["export"],
    &["kit"],
    &["cli"],
];

/// Every source file outside tests, by its path under `src`, with its code up to its test module.
fn sources() -> Vec<(Vec<String>, String)> {
    fn files(folder: &Path, found: &mut Vec<PathBuf>) {
        for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            if entry.path().is_dir() { files(&entry.path(), found) } else { found.push(entry.path()) }
        }
    }
    let (root, mut found) = (repository().join("src"), Vec::new());
    files(&root, &mut found);
    let read = |path: &PathBuf| {
        let parts: Vec<String> = path
            .strip_prefix(&root)
            .unwrap()
            .with_extension("")
            .iter()
            .map(|part| part.to_string_lossy().into_owned())
            .collect();
        let text = std::fs::read_to_string(path).unwrap();
        (parts, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    let is_test = |part: &String| part.ends_with("tests") || part == "testing";
    found.iter().map(read).filter(|(parts, _)| parts.len() > 1 && !parts.iter().any(is_test)).collect()
}

/// The word after each `prefix` in code, comments aside.
fn words_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines
        .flat_map(move |line| line.split(prefix).skip(1))
        .map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn imports_run_one_way() {
    let row = |module: &str| {
        ROWS.iter().position(|row| row.contains(&module)).unwrap_or_else(|| panic!("`{module}` is in no row"))
    };
    for (path, code) in sources() {
        for used in words_after(&code, "crate::").filter(|used| *used != path[0]) {
            assert!(row(used) < row(&path[0]), "{} imports `{used}`", path.join("/"));
        }
    }
}

#[test]
fn no_system_imports_another() {
    for (path, code) in sources().iter().filter(|(path, _)| path[0] == "systems" && path.len() > 2) {
        for used in words_after(code, "crate::systems::").filter(|used| used.starts_with(char::is_lowercase)) {
            assert!(used == path[1] || used == "shared", "{} imports `{used}`", path.join("/"));
        }
    }
}

#[test]
fn no_code_names_a_battle() {
    for (path, code) in sources() {
        // Help text may give a built-in scenario as an example.
        let code = if path[0] == "cli" { code.replace("toba-fushimi", "") } else { code }.to_lowercase();
        for battle in ["fushimi", "guandu", "wuchao", "yodo", "second-uji", "boshin", "shogunate"] {
            assert!(!code.contains(battle), "{} names `{battle}`", path.join("/"));
        }
    }
}

/// The compiler says nothing of a file that no `mod` names, and its tests would never run.
#[test]
fn every_file_of_tests_is_compiled() {
    for entry in std::fs::read_dir(repository().join("tests/it")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap().replace(".rs", "");
        assert!(name == "main" || include_str!("main.rs").contains(&format!("mod {name};")), "{name}");
    }
}
