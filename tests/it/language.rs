//! Kits in their authors' languages, and names and stacks in the booklet, as poppler reads them.

use crate::support::{Desk, Run, tool};

/// The text of one part of the scenario on `desk`, as `pdftotext` gives it with `option`.
fn printed(desk: &Desk, part: &str, option: &str) -> Option<String> {
    desk.run(["build", "mine", "--only", part, "--games", "0", "--out", "kit"]).exits(0);
    Some(Run::of(tool("pdftotext")?.arg(option).arg(desk.path(&format!("kit/{part}.pdf"))).arg("-")).exits(0).stdout)
}

fn booklet(case: &str) -> Option<String> {
    printed(&Desk::with_case(case), "rules", "-raw")
}

#[test]
fn turkish_and_greek_have_their_own_capitals() {
    for (case, title, label) in [("text/tr", "İNÖNÜ İKİNCİ", "İZMİR"), ("text/el", "ΜΑΧΗ", "ΗΠΕΙΡΟΣ")]
    {
        let desk = Desk::with_case(case);
        for (part, capitals) in [("rules", title), ("map", label)] {
            let Some(text) = printed(&desk, part, "-raw") else { return };
            assert!(text.replace(' ', "").contains(&capitals.replace(' ', "")), "{text}");
        }
    }
}

#[test]
fn german_has_its_quotes_and_hyphens_and_footnotes_but_no_comments() {
    let Some(text) = booklet("text/de") else { return };
    for wanted in ["„Halt“", "‚weiter‘", "Panzergrenadierdivi-\nsion", "Eine Anmerkung.", "gestrichen"] {
        assert!(text.contains(wanted), "no `{wanted}` in {text}");
    }
    for typed in ["[^1]", "~~", "<sub>", "<br>", "[x]", "<!--", "Notiz"] {
        assert!(!text.contains(typed), "`{typed}` in {text}");
    }
}

#[test]
fn french_guillemets_keep_to_their_words() {
    let Some(text) = booklet("text/fr") else { return };
    assert!(text.replace(' ', "").contains("«halte»"), "{text}");
    assert!(text.lines().all(|line| !line.ends_with('«') && !line.starts_with(['»', ':', ';', '!', '?'])), "{text}");
}

#[test]
fn hebrew_and_arabic_words_run_from_right_to_left_in_an_authors_font() {
    let Ok(font) = std::fs::read("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf") else {
        return assert!(std::env::var_os("CI").is_none(), "CI needs DejaVu Sans");
    };
    let desk = Desk::with_case("text/he");
    desk.write("mine/d.ttf", font);
    for (part, sentences) in
        [("rules", &["אחת שתיים שלוש ארבע", "واحد اثنان", "קרב הגשר"][..]), ("counters", &["גדוד שריון"])]
    {
        let Some(boxes) = printed(&desk, part, "-bbox") else { return };
        // Each box has its letters as they stand from left to right.
        let left = |word: &str| {
            let seen = format!(">{}<", word.chars().rev().collect::<String>());
            let line = boxes.lines().find(|line| line.contains(&seen)).unwrap_or_else(|| panic!("{word}: {boxes}"));
            line.split('"').nth(1).unwrap().parse::<f64>().unwrap()
        };
        for sentence in sentences {
            assert!(sentence.split(' ').rev().map(left).is_sorted(), "{sentence}: {boxes}");
        }
    }
}

#[test]
fn a_german_noun_keeps_its_capital() {
    let desk = Desk::with_case("scenarios/german-nouns");
    let Some(text) = printed(&desk, "rules", "-raw") else { return };
    assert!(text.contains("Reisfeld") && !text.contains("reisfeld"), "{text}");
    // The built-in rules are still English.
    assert!(!text.contains('„'), "{text}");
}

#[test]
fn a_title_that_looks_like_a_fence_is_text() {
    let Some(text) = booklet("scenarios/name-as-markup") else { return };
    assert!(text.contains("::: wide marches."), "{text}");
}

#[test]
fn both_units_of_a_stack_are_shown_under_the_map() {
    let Some(text) = booklet("scenarios/stacked-figure") else { return };
    let figure = text.split("Components").find(|part| part.contains("0403")).unwrap().split("0403").last().unwrap();
    // Each is on the map, where one hides the other, and then on its own.
    assert_eq!(["Bottom", "9-6-8", "Top", "4-5-4"].map(|word| figure.matches(word).count()), [2; 4], "{figure}");
}
