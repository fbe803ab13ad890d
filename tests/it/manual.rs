//! The manual's examples, run as a reader would run them.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Desk, repository};

/// Each page by its path in the repository, with its text.
fn pages() -> Vec<(String, String)> {
    let docs = std::fs::read_dir(repository().join("docs")).unwrap();
    let names = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().to_string_lossy()));
    let read = |name: String| (name.clone(), std::fs::read_to_string(repository().join(name)).unwrap());
    names.filter(|name| name.ends_with(".md")).chain(["README.md".to_owned()]).map(read).collect()
}

/// Each fenced block: its language, its title if it has one, and its text.
fn examples(page: &str) -> Vec<(String, Option<String>, String)> {
    let (mut events, mut found) = (Parser::new(page), Vec::new());
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
            let text = events
                .by_ref()
                .map_while(|event| if let Event::Text(text) = event { Some(text.into_string()) } else { None });
            let language = info.split(' ').next().unwrap().to_owned();
            found.push((language, info.split('"').nth(1).map(str::to_owned), text.collect()));
        }
    }
    found
}

/// The arguments of each `hexpress` command in a block.
fn commands(block: &str) -> Vec<Vec<String>> {
    let words = |line: &str| {
        let words = line.split_whitespace().take_while(|word| !["#", "|", ">"].contains(word));
        words.map(|word| word.trim_matches(['\'', '"']).to_owned()).collect()
    };
    block.replace("\\\n", " ").lines().filter_map(|line| line.strip_prefix("hexpress ")).map(words).collect()
}

/// Saves each file of a page and runs each command. Gives the folder, and all that was printed.
fn follow(page: &str) -> (Desk, String) {
    let (desk, mut printed) = (Desk::new(), String::new());
    for (language, title, text) in examples(&std::fs::read_to_string(repository().join(page)).unwrap()) {
        if language != "sh" {
            desk.write(&title.unwrap(), text);
            continue;
        }
        let code = title.map_or(0, |title| title.strip_prefix("exits with ").unwrap().parse().unwrap());
        // An unoptimised search for plans would take minutes.
        let quick = |line: &str| {
            if line.contains(" build ") { line.to_owned() } else { line.replace("--games", "--effort quick --games") }
        };
        let text = text.lines().map(quick).collect::<Vec<_>>().join("\n");
        printed.extend(commands(&text).into_iter().map(|args| desk.run(args).exits(code).stdout));
    }
    (desk, printed)
}

#[test]
fn a_classic_game_is_designed_from_an_empty_folder() {
    let (desk, printed) = follow("docs/designing.md");
    for said in ["Simulated games go", "Against the baseline", "not simulated: \"Air strike\"", "Margin +"] {
        assert!(printed.contains(said), "`{said}` is not in:\n{printed}");
    }
    assert!(desk.path("output/autumn/kit.pdf").is_file());
}

#[test]
fn the_tutorial_runs_from_top_to_bottom() {
    let (desk, printed) = follow("docs/tutorial.md");
    assert!(
        printed.contains("grade-unreachable") && printed.contains("from −23 to +23") && printed.contains("Margin +5"),
        "{printed}"
    );
    assert!(
        printed.rsplit("Against the baseline, alder-ford").next().unwrap().contains("a real difference"),
        "{printed}"
    );
    for file in ["output/units/counters.pdf", "output/ridge/kit.pdf", "spares/counters.pdf"] {
        assert!(desk.path(file).is_file(), "{file}");
    }
}

#[test]
fn every_command_shown_is_one_that_hexpress_takes() {
    let (desk, mut count) = (Desk::new(), 0);
    for (_, page) in pages() {
        for args in
            examples(&page).iter().filter(|(language, ..)| language == "sh").flat_map(|(.., text)| commands(text))
        {
            // The arguments before `--help` are parsed, and an unknown one is refused.
            desk.run(args.iter().map(String::as_str).chain(["--help"])).exits(0);
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn every_toml_example_parses_and_each_whole_scenario_loads() {
    let mut loaded = 0;
    for (name, page) in pages() {
        for (_, title, text) in examples(&page).into_iter().filter(|(language, ..)| language == "toml") {
            let table: toml::Table = text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
            let shipped = |base: &toml::Value| repository().join("scenarios").join(base.as_str().unwrap()).is_dir();
            let whole = table.contains_key("system") || table.get("extends").is_some_and(shipped);
            if whole && title.is_none() && !table.contains_key("units") && !table.contains_key("notes") {
                let desk = Desk::new();
                desk.write("example/scenario.toml", &text);
                let run = desk.run(["check", "example", "--games", "0"]);
                assert!(run.code < 2, "{name}: {}", run.stderr);
                loaded += 1;
            }
        }
    }
    assert!(loaded >= 2);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_in_it() {
    let anchor = |heading: &str| -> String {
        let kept = heading.trim_start_matches(['#', ' ']).chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for (name, page) in pages() {
        let here = repository().join(&name);
        for event in Parser::new(&page) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            let (file, heading) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { here.clone() } else { here.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let found = if heading.is_empty() {
                target.exists()
            } else {
                std::fs::read_to_string(target).is_ok_and(has_heading)
            };
            if !found && !dest_url.starts_with("http") {
                broken.push(format!("{name}: {dest_url}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
