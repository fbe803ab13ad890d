//! The colours of pictures as today's editors write them.

use super::Art;
use super::picture::ArtFault;
use crate::base::Color;
use crate::canvas::{Fonts, Item};

const GOLD: Color = Color::rgb(255, 204, 0);

fn read(body: &str) -> Result<Art, ArtFault> {
    let text = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>\n{body}</svg>");
    Art::read("art", &text.as_bytes().into(), &Fonts::bundled(None), &|_| Err(String::new()))
}

/// The colour of each fill and line.
fn colors(art: &Art) -> Vec<Color> {
    let mut colors = Vec::new();
    art.frame.walk(&mut |item, _, _| {
        if let Item::Shape(shape) = item {
            colors.extend(shape.fill.into_iter().chain(shape.stroke.as_ref().map(|pen| pen.color)));
        }
    });
    colors
}

#[test]
fn every_way_of_writing_a_colour_gives_that_colour() {
    // The values in other spaces are those that CSS Color 4 gives for #ffcc00.
    for value in [
        "light-dark(rgb(255, 204, 0), rgb(90, 60, 0))",
        "light-dark(var(--none, #fc0), var(--dark, #000))",
        "#ffcc00 icc-color(Coated, 0, 0.2, 1, 0)",
        "#ffcc00 device-cmyk(0, 0.2, 1, 0)",
        "url(#gone) rgb(255 204 0 / 100%)",
        "color(srgb 1 0.8 0)",
        "color(display-p3 0.9686 0.8078 0.2745)",
        "oklch(86.52% 0.1768 90.38)",
        "HSL(48deg 100% 50%)",
        "color-mix(in srgb, yellow 80%, red)",
    ] {
        for shape in
            [format!("fill='{value}'"), format!("style='--a: 1; fill: red; FILL: {value} /* gold */; opacity: 1'")]
        {
            let art = read(&format!("<circle r='4' {shape}/>")).unwrap();
            let [color] = colors(&art)[..] else { panic!("{shape}") };
            let is_gold = color.rgb.iter().zip(GOLD.rgb).all(|(a, b)| a.abs_diff(b) <= 3);
            assert!(is_gold && art.notes.is_empty(), "{shape}: {color} {:?}", art.notes);
        }
    }
}

#[test]
fn style_sheets_cascade_as_in_a_browser() {
    for sheet in [
        ":root { --c: #fc0 } .a { fill: var(--c) }",
        "svg { --c: red } g { --c: var(--d); --d: #fc0 } circle { fill: var(--c, blue) }",
        "#b { fill: #fc0 } .a { fill: red }",
        "circle { fill: #fc0 !important } #b { fill: red }",
        "<![CDATA[ g > .a { width: calc(1px + (2px)); fill: #fc0 } ]]>",
        "@layer base { @media screen { .a { fill: #fc0; } } } @media (prefers-color-scheme: dark) { .a { fill: red } }",
        "@font-face { src: url('data:font/woff;base64,AA==') } .z, .a { fill: #fc0 } .a:hover { fill: red }",
    ] {
        let art = read(&format!("<style>{sheet}</style><g><circle r='4' class='a' id='b' fill='red'/></g>")).unwrap();
        assert_eq!((colors(&art), &art.notes[..]), (vec![GOLD], &[][..]), "{sheet}");
    }
}

#[test]
fn what_is_not_understood_is_named_with_its_line() {
    for (body, named) in [
        ("<circle r='4' fill='#fc0'\nstyle='fill: gould'/>", "the colour `gould` on line 3"),
        ("<g fill='#fc0'>\n\n<circle r='4' fill='var(--gone)'/></g>", "the colour `var(--gone)` on line 4"),
        ("<style>g { --a: var(--a) }\ncircle { fill: var(--a) }</style><g fill='#fc0'><circle r='4'/></g>", "line 3"),
        ("<style>\ncircle:not(.b) { fill: red }</style><circle r='4' fill='#fc0'/>", "`circle:not(.b)` on line 3"),
        ("<style>@import 'site.css';</style><circle r='4' fill='#fc0'/>", "`@import` on line 2"),
    ] {
        let art = read(body).unwrap();
        assert!(colors(&art) == [GOLD] && art.notes.len() == 1 && art.notes[0].0.contains(named), "{:?}", art.notes);
    }
}

#[test]
fn a_picture_takes_the_ink_only_if_it_names_no_colour() {
    for (body, expected) in [
        ("<path d='M0 0H9V9Z' fill='none'/><circle r='4'/>", &[Art::CURRENT][..]),
        ("<circle r='4' fill='currentcolor'/>", &[Art::CURRENT]),
        ("<circle r='4'/><circle r='2' fill='#fc0'/>", &[Color::BLACK, GOLD]),
    ] {
        assert_eq!(colors(&read(body).unwrap()), expected, "{body}");
    }
}

#[test]
fn a_style_sheet_cannot_hide_endless_work() {
    let nest: String = (0..20)
        .map(|id| format!("<style>.c{id} {{ fill: url(#p{id}) }}</style><pattern id='p{id}' width='1' height='1'>"))
        .zip(1..)
        .map(|(head, next)| head + &format!("<rect width='9' height='9' class='c{next}'/>").repeat(4) + "</pattern>")
        .collect();
    assert!(read(&(nest + "<circle r='4' class='c0'/>")).unwrap_err().0.contains("parts"));
    let deep = format!("<style>a {} {{ fill: red }}</style>{}{}", "g ".repeat(25), "<g>".repeat(60), "</g>".repeat(60));
    assert!(read(&deep).unwrap_err().0.contains("too intricate"));
}
