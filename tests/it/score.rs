//! `hexpress score`, against margins worked on paper.

use serde_json::{Value, json};

use crate::support::Desk;

fn score(line: &str) -> Value {
    Desk::new().run(format!("score {line} --json").split_whitespace()).exits(0).json()
}

#[test]
fn the_opening_is_a_narrow_shogunate_victory() {
    assert_eq!(score("toba-fushimi"), json!({ "margin": 35, "winner": "shogunate", "grade": "narrow" }));
    assert_eq!(
        Desk::new().run(["score", "toba-fushimi"]).exits(0).stdout,
        "Margin +35: narrow victory for Shogunate\n"
    );
}

#[test]
fn each_threshold_has_the_right_grade_on_both_sides() {
    let everything = "--holds yodo-castle=government --holds fushimi-bugyosho=government --holds hashimoto=government";
    for (flags, margin, winner, grade) in [
        (format!("{everything} --lost shogunate=48").as_str(), -153, Some("government"), "strategic"),
        (format!("{everything} --lost shogunate=47").as_str(), -152, Some("government"), "operational"),
        ("--holds yodo-castle=government --lost shogunate=37", -62, Some("government"), "operational"),
        ("--holds yodo-castle=government --lost shogunate=36", -61, Some("government"), "tactical"),
        ("--lost shogunate=16", 19, Some("government"), "tactical"),
        ("--lost shogunate=15", 20, Some("government"), "narrow"),
        ("--lost shogunate=6", 29, Some("government"), "narrow"),
        ("--lost shogunate=5", 30, None, "draw"),
        ("--lost shogunate=4", 31, Some("shogunate"), "narrow"),
        ("--lost government=5", 40, Some("shogunate"), "narrow"),
        ("--lost government=6", 41, Some("shogunate"), "tactical"),
        ("--holds to-ji=shogunate --exited 2", 121, Some("shogunate"), "tactical"),
        ("--holds to-ji=shogunate --lost government=7", 122, Some("shogunate"), "operational"),
        ("--exited 59", 212, Some("shogunate"), "operational"),
        ("--exited 59 --lost government=1", 213, Some("shogunate"), "strategic"),
        ("--exited 59 --exit-blocked", -24, Some("government"), "tactical"),
    ] {
        assert_eq!(
            score(&format!("toba-fushimi {flags}")),
            json!({ "margin": margin, "winner": winner, "grade": grade })
        );
    }
}

#[test]
fn sudden_death_overrides_the_margin_and_mounds_score_nothing() {
    let ending = score("guandu --holds guandu=yuan --lost yuan=100");
    assert_eq!((&ending["winner"], &ending["grade"]), (&json!("yuan"), &json!("sudden-death")));
    assert_eq!(score("guandu --holds mound-1=cao --holds mound-5=cao"), score("guandu"));
}

#[test]
fn wrong_names_are_all_reported_with_a_suggestion() {
    let run = Desk::new().run(["score", "alder-ford@1", "--holds", "mil=blue", "--lost", "rad=3"]).exits(2);
    assert!(run.stderr.contains("did you mean `mill`?") && run.stderr.contains("did you mean `red`?"), "{run:?}");
    assert_eq!(run.stdout, "");
}

#[test]
fn more_losses_than_a_side_has_are_warned_of() {
    let run = Desk::new().run(["score", "alder-ford@1", "--lost", "red=10", "--exited", "9"]).exits(0);
    assert!(run.stderr.contains("`red` has a strength of 18, so 19 cannot"), "{run:?}");
}

#[test]
fn sides_and_objectives_go_by_id_or_name_in_any_case() {
    let by_name = Desk::new().run(["score", "alder-ford@1", "--holds", "MILL=blue army", "--lost", "Red=3", "--json"]);
    assert_eq!(by_name.exits(0).json(), score("alder-ford@1 --holds mill=blue --lost red=3"));
    let twice = Desk::new().run(["score", "alder-ford@1", "--holds", "mill=red", "--holds", "Mill=blue"]).exits(2);
    assert!(twice.stderr.contains("two holders"), "{twice:?}");
}

#[test]
fn a_file_of_prose_is_refused_once() {
    let desk = Desk::new();
    desk.write("rules.md", "# Rules\n\nMove first.\nThen fight.\n");
    let said = desk.run(["score", "rules.md"]).exits(2).stderr;
    assert!(said.contains("not a scenario or a spreadsheet") && !said.contains("fight"), "{said}");
}
