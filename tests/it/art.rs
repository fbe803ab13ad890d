//! Pictures from today's editors on counters, as poppler prints them.

use crate::support::{Desk, Run, tool};

const GOLD: [u8; 3] = [255, 204, 0];

/// Builds one navy counter with `picture` as its symbol.
fn build(desk: &Desk, picture: &str) -> Run {
    let side = "[[side]]\nid = 'a'\ncolor = '#102050'";
    desk.write("mine/scenario.toml", format!("system = 'none'\nunits = 'units.csv'\ntheme = 'classic'\n{side}"));
    desk.write("mine/units.csv", format!("side,name,symbol\na,One,{picture}.svg\n"));
    desk.run(["build", "mine", "--only", "counters", "--out", "kit"])
}

/// How many pixels of the first sheet are near `color`.
fn pixels(desk: &Desk, color: [u8; 3]) -> Option<usize> {
    let page = tool("pdftoppm")?.args(["-r", "72", "-l", "1"]).arg(desk.path("kit/counters.pdf")).output().unwrap();
    let is_near = |pixel: &&[u8]| pixel.iter().zip(color).all(|(seen, wanted)| seen.abs_diff(wanted) < 6);
    Some(page.stdout.rchunks_exact(3).filter(is_near).count())
}

#[test]
fn colours_in_every_notation_are_printed() {
    let desk = Desk::with_case("art");
    let green = [32, 160, 32];
    for (picture, colors) in [("lightdark", &[GOLD][..]), ("cssvar", &[GOLD, green]), ("p3", &[GOLD]), ("icc", &[GOLD])]
    {
        let run = build(&desk, picture).exits(0);
        assert!(!run.stderr.contains("warning"), "{run:?}");
        assert!(colors.iter().all(|&color| pixels(&desk, color).is_none_or(|count| count > 20)), "{picture}");
    }
}

#[test]
fn a_picture_with_no_colour_takes_the_ink_and_a_black_one_on_navy_is_named() {
    let desk = Desk::with_case("art");
    assert!(!build(&desk, "no-fill").exits(0).stderr.contains("warning"));
    let inked = pixels(&desk, [0; 3]);
    desk.edit("mine/no-fill.svg", "<circle", "<circle fill='black'");
    let warning = build(&desk, "no-fill").exits(0).stderr;
    assert!(warning.contains("`no-fill.svg` can hardly be seen") && warning.contains("units.csv"), "{warning}");
    assert!(inked.zip(pixels(&desk, [0; 3])).is_none_or(|(inked, black)| black > inked + 50));
}

#[test]
fn a_colour_that_cannot_be_read_is_named_with_its_file_and_line() {
    let desk = Desk::with_case("art");
    desk.edit("mine/no-fill.svg", "<circle", "\n<circle fill='var(--gone)'");
    let warning = build(&desk, "no-fill").exits(0).stderr;
    assert!(warning.contains("`no-fill.svg` has the colour `var(--gone)` on line 2"), "{warning}");
}

#[test]
fn a_picture_with_a_huge_number_is_refused_by_name() {
    let desk = Desk::with_case("art");
    for picture in ["huge-circle", "huge-path", "huge-arc"] {
        let error = build(&desk, picture).exits(2).stderr;
        assert!(
            error.contains(&format!("the picture `{picture}.svg` has")) && error.contains("stray point"),
            "{error}"
        );
    }
}
