//! Bad input ends with status 2, and nothing of the user's is lost.

use std::process::Stdio;

use crate::paper::{build, files};
use crate::support::Desk;

#[test]
fn input_past_a_limit_exits_2_names_its_file_and_writes_nothing() {
    let doubling = format!("{{% set a = title * 999 %}}{}{{{{ a }}}}", "{% set a = [a, a] %}".repeat(30));
    for (file, text, said) in [
        ("notes.md", doubling, "writes too much"),
        ("notes.md", format!("{{{{ 1{} }}}}", " + 1".repeat(99_999)), "too many words"),
        ("notes.md", format!("{}Deep", "> ".repeat(99)), "nested more than"),
        ("units.csv", format!("name{}A", "\n".repeat(99_999)), "too many rows"),
        ("scenario.toml", "system = 'none'\nturns.count = 99999".to_owned(), "cannot be 99999"),
    ] {
        let desk = Desk::with("alder-ford");
        desk.write(&format!("mine/{file}"), text);
        let told = build(&desk, "kit", "--only rules").exits(2).stderr;
        assert!(told.contains(said) && told.contains(file) && !desk.path("kit").exists(), "{told}");
    }
}

#[test]
fn no_command_replaces_a_file_that_it_did_not_write() {
    for (command, file) in [
        ("build mine --only counters --out out", "manifest.json"),
        ("new out", "units.csv"),
        ("import mine/units.csv --out out", "scenario.toml"),
        ("export mine --to svg --out out", "map.svg"),
        ("check mine --games 2 --bots random,random --out out", "report.pdf"),
    ] {
        let desk = Desk::with("alder-ford");
        desk.write(&format!("out/{file}"), "my own");
        let told = desk.run(command.split(' ')).exits(2).stderr;
        assert!(told.contains(file), "{command}: {told}");
        assert_eq!(Vec::from_iter(files(&desk.path("out"))), [(file.to_owned(), b"my own".to_vec())], "{command}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    for command in ["list", "schema", "man", "completions bash", "--help", "check alder-ford --games 0 --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = desk.command().args(command.split(' ')).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((ended.status.code(), String::from_utf8_lossy(&ended.stderr)), (Some(0), "".into()), "{command}");
    }
}

#[test]
fn a_killed_build_leaves_the_previous_kit_whole_and_the_next_clears_up() {
    let desk = Desk::with("alder-ford");
    build(&desk, "kit", "--only counters").exits(0);
    let (before, entries) = (files(&desk.path("kit")), || std::fs::read_dir(desk.path("kit")).unwrap().flatten());
    let mut child = desk.command().args(["build", "mine", "--out", "kit", "--games", "100000"]).spawn().unwrap();
    while !entries().any(|entry| entry.path().join("lock").exists()) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let after = files(&desk.path("kit"));
    assert!(before.iter().all(|(name, bytes)| after[name] == *bytes));
    build(&desk, "kit", "--only counters").exits(0);
    assert!(before == files(&desk.path("kit")) && entries().count() == before.len());
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_scenario_is_refused() {
    for file in ["notes.md", "units.csv", "scenario.toml"] {
        let desk = Desk::with("alder-ford");
        std::fs::rename(desk.path("mine").join(file), desk.path(file)).unwrap();
        std::os::unix::fs::symlink(desk.path(file), desk.path("mine").join(file)).unwrap();
        for command in ["build mine --out out", "new out --from mine"] {
            let told = desk.run(command.split(' ')).exits(2).stderr;
            assert!(told.contains(&format!("{file}` lies outside")) && !desk.path("out").exists(), "{told}");
        }
    }
}
