//! Authors' notes and fonts, through to the printed booklet.

use crate::support::{Desk, Run, repository, tool};

const BUILD: [&str; 8] = ["build", "mine", "--only", "rules", "--games", "0", "--out", "kit"];

fn with_fonts(table: &str) -> Desk {
    let desk = Desk::with("alder-ford");
    desk.write("mine/scenario.toml", desk.read("mine/scenario.toml") + "\n[fonts]\n" + table);
    desk
}

#[test]
fn an_authors_font_sets_the_booklet() {
    let desk = with_fonts("serif = \"fonts/club.ttf\"\n");
    desk.write("mine/fonts/club.ttf", std::fs::read(repository().join("fonts/FiraSansCondensed-Italic.ttf")).unwrap());
    desk.run(BUILD).exits(0);
    let Some(mut pdffonts) = tool("pdffonts") else { return };
    let fonts = Run::of(pdffonts.arg(desk.path("kit/rules.pdf"))).exits(0).stdout;
    assert!(fonts.contains("FiraSansCondensed-Italic") && !fonts.contains("SourceSerif"), "{fonts}");
}

#[test]
fn missing_and_damaged_fonts_are_reported_together() {
    let desk = with_fonts("serif = \"gone.otf\"\nsans = \"notes.md\"\nsans_blod = \"x\"\n");
    let errors = desk.run(BUILD).exits(2).stderr;
    for expected in ["gone.otf", "`notes.md` cannot be used as a font", "did you mean `sans_bold`?", "scenario.toml:"] {
        assert!(errors.contains(expected), "{errors}");
    }
}

#[test]
fn a_broken_reference_stops_the_build_and_names_its_line() {
    let desk = Desk::with("alder-ford");
    desk.write("mine/notes.md", "# History {#history}\n\nSee [](#histroy).\n");
    let errors = desk.run(BUILD).exits(2).stderr;
    assert!(errors.contains("notes.md:3") && errors.contains("did you mean `history`?"), "{errors}");
    assert!(!desk.path("kit/rules.pdf").exists());
}

#[test]
fn notes_can_be_searched_in_the_booklet() {
    let desk = Desk::with("alder-ford");
    desk.write("mine/notes.md", "# Office\n\nThe first flag of Chōshū: 帥冀兗 <b> & {{ opening_margin | signed }}.\n");
    desk.run(BUILD).exits(0);
    let Some(mut pdftotext) = tool("pdftotext") else { return };
    let text = Run::of(pdftotext.arg(desk.path("kit/rules.pdf")).arg("-")).exits(0).stdout;
    assert!(text.contains("The first flag of Chōshū: 帥冀兗 <b> & +10."), "{text}");
}
