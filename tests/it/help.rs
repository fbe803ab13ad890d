//! The command line describing itself.

use std::process::Stdio;

use crate::support::Desk;

const COMMANDS: [&str; 13] = [
    "build",
    "check",
    "score",
    "replay",
    "calibrate",
    "new",
    "list",
    "watch",
    "edit",
    "play",
    "import",
    "export",
    "templates",
];

#[test]
fn list_names_what_is_built_in() {
    let lists = Desk::new().run(["list", "--json"]).exits(0).json();
    for (list, names) in [
        ("scenarios", "alder-ford boshin-skirmish guandu second-uji toba-fushimi"),
        ("themes", "classic ink-saver period"),
        ("profiles", "drivethru fold gamecrafter home press press-x1a"),
    ] {
        for name in names.split(' ') {
            let found = lists[list].as_array().unwrap().iter().find(|it| it["name"] == name);
            assert!(found.is_some_and(|it| it["about"] != ""), "{name} in {lists}");
        }
    }
}

#[test]
fn the_manual_and_completions_hold_every_command() {
    let desk = Desk::new();
    let (page, script) = (desk.run(["man"]).exits(0).stdout, desk.run(["completions", "fish"]).exits(0).stdout);
    for command in COMMANDS {
        assert!(
            page.contains(&format!("HEXPRESS {}", command.to_uppercase())) && script.contains(command),
            "{command}"
        );
    }
}

#[test]
fn every_command_that_takes_arguments_shows_an_example() {
    for command in COMMANDS.into_iter().filter(|&command| command != "list") {
        let help = Desk::new().run([command, "--help"]).exits(0).stdout;
        assert!(help.contains("Example") && help.contains(&format!("\n  hexpress {command} ")), "{help}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = desk.command().arg("man").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let run = crate::support::Run::of(Desk::new().command().arg("list").stdout(full)).exits(2);
    assert!(run.stderr.contains("cannot print the result"), "{}", run.stderr);
}
