//! A scenario on disk reads nothing outside its folder.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::base::{Span, limits};
use crate::kit::{LoadOptions, Project};
use crate::source::Sources;
use crate::source::testing::{holds_up_to, says};

/// A folder `mine` with a scenario, and beside it `other` with another.
fn desk() -> (TempDir, Sources) {
    let desk = TempDir::new().unwrap();
    for (path, text) in [
        ("mine/scenario.toml", "system = 'none'"),
        ("mine/art/a.txt", "ours"),
        ("other/a.txt", "theirs"),
        ("other/scenario.toml", "title = 'Other'"),
    ] {
        fs::create_dir_all(desk.path().join(path).parent().unwrap()).unwrap();
        fs::write(desk.path().join(path), text).unwrap();
    }
    let sources = Sources::open(&desk.path().join("mine")).unwrap();
    (desk, sources)
}

fn read(sources: &Sources, path: &str) -> String {
    sources.text(path, &Span::whole("scenario.toml")).map_or_else(|error| error.to_string(), |file| file.text.clone())
}

#[test]
fn a_path_may_use_either_slash_but_not_leave() {
    let (desk, mut sources) = desk();
    for path in ["art/a.txt", "art\\a.txt", "./art/../art/a.txt"] {
        assert_eq!(read(&sources, path), "ours");
    }
    let absolute = desk.path().join("other/a.txt");
    for path in [
        "../other/a.txt",
        "art/../../other/a.txt",
        "..\\other\\a.txt",
        "../other/none.txt",
        "C:\\a.txt",
        absolute.to_str().unwrap(),
    ] {
        says(read(&sources, path), &["outside the scenario's folder"]);
    }
    says(read(&sources, "art"), &["not a plain file"]);
    sources.allow(&desk.path().join("other")).unwrap();
    assert_eq!(read(&sources, "../other/a.txt"), "theirs");
    says(read(&sources, "../other/.."), &["outside"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_folder() {
    let (desk, sources) = desk();
    for (target, link) in [("art/a.txt", "near.txt"), ("../other/a.txt", "far.txt"), ("../other", "templates")] {
        std::os::unix::fs::symlink(target, desk.path().join("mine").join(link)).unwrap();
    }
    assert_eq!(read(&sources, "near.txt"), "ours");
    says(read(&sources, "far.txt"), &["outside"]);
    says(read(&sources, "templates/a.txt"), &["outside"]);
    assert!(sources.own_template_names("").is_empty());
    says(sources.all_files().unwrap_err(), &["outside"]);
}

#[test]
fn extending_a_neighbour_needs_the_users_leave() {
    let (desk, _) = desk();
    fs::write(desk.path().join("mine/scenario.toml"), "extends = '../other'\nsystem = 'none'\nnotes = 'a.txt'")
        .unwrap();
    let load =
        |allow_read| Project::load(desk.path().join("mine"), &LoadOptions { allow_read, ..LoadOptions::default() });
    says(load(Vec::new()).err().unwrap(), &["`../other` lies outside", "--allow-read"]);
    let scenario = load(vec![desk.path().join("other")]).unwrap().scenario;
    assert_eq!((scenario.title.as_str(), scenario.notes.unwrap().text.as_str()), ("Other", "theirs"));
}

#[test]
fn a_file_is_read_up_to_the_limit() {
    let (desk, sources) = desk();
    let sized = |bytes: usize| {
        fs::File::create(desk.path().join("mine/big")).unwrap().set_len(bytes as u64).unwrap();
        sources.bytes("big", &Span::whole("scenario.toml")).inspect(|read| assert_eq!(read.len(), bytes))
    };
    says(holds_up_to(limits::FILE_BYTES, sized), &["`big` is too large"]);
}

#[test]
fn files_are_copied_up_to_the_limit() {
    let names: Vec<String> = (1..=limits::COPIED_FILES).map(|number| number.to_string()).collect();
    let copied = |count: usize| {
        Sources::in_memory(
            "many",
            names[..count - 1].iter().map(|name| (name.as_str(), "")).chain([("scenario.toml", "")]),
        )
        .all_files()
    };
    says(holds_up_to(limits::COPIED_FILES, copied), &["too many files", "scenario.toml"]);

    let (desk, sources) = desk();
    let small: usize = sources.all_files().unwrap().iter().map(|(_, bytes)| bytes.len()).sum();
    let weighing = |bytes: usize| {
        for part in 0..5 {
            let size = (bytes - small + part) / 5;
            fs::File::create(desk.path().join(format!("mine/{part}"))).unwrap().set_len(size as u64).unwrap();
        }
        sources.all_files().map(drop)
    };
    says(holds_up_to(limits::COPIED_BYTES, weighing), &["too large to copy", "scenario.toml"]);
}

#[test]
fn a_scenario_is_named_after_its_folder_or_its_file() {
    let (desk, sources) = desk();
    let name = |path: &str| Sources::open(&desk.path().join(path)).unwrap().name().to_owned();
    assert_eq!(
        [sources.name(), &name("mine/scenario.toml"), &name("mine/art/.."), &name("other/a.txt")],
        ["mine", "mine", "mine", "a"]
    );
    says(
        Sources::open(Path::new("alder-frod")).unwrap_err(),
        &["no scenario `alder-frod`", "did you mean `alder-ford`?"],
    );
    says(Sources::open(&desk.path().join("mine/art")).unwrap_err(), &["has no scenario.toml"]);
}
