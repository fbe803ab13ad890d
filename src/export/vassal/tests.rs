//! Reads our encodings back by VASSAL's rules, which are restated here.

use kurbo::Point;

use super::{grid, xml};
use crate::base::{Grid, Mm, Numbering, Orientation, Stagger};
use crate::canvas::Frame;
use crate::export::tabletop::TabletopMap;

/// A delimiter after a backslash is text, and a token in single quotes loses them.
fn decode(delimiter: char, text: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    for part in text.split(delimiter) {
        match tokens.last_mut().filter(|last| last.ends_with('\\')) {
            Some(last) => *last = format!("{}{delimiter}{part}", &last[..last.len() - 1]),
            None => tokens.push(part.to_owned()),
        }
    }
    let unquote =
        |token: &String| token.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(token).to_owned();
    tokens.iter().map(unquote).collect()
}

#[test]
fn a_name_comes_through_every_layer_of_a_piece() {
    for name in ["I/101; Lü", "A<B & \"C\"=D", "'quoted'", "ends\\", "\\starts", "a\\;b\\/c"] {
        let command = xml::piece(
            "front.png",
            name,
            7,
            &[xml::flip("Flip; over", "back.png", "(back)", false), xml::delete("Delete")],
        );
        let document = xml::XmlElement::new("slot").with("name", name).text(command).document();
        let parsed = roxmltree::Document::parse(&document).unwrap();
        assert_eq!(parsed.root_element().attribute("name"), Some(name));

        let command = decode('/', parsed.root_element().text().unwrap().strip_prefix("+/").unwrap());
        let layers = decode('\t', &decode('\t', &command[1])[1]);
        assert_eq!(decode(';', &layers[1]), ["piece", "", "", "front.png", name]);
        let flip = decode(';', &layers[0]);
        assert_eq!([&flip[0], &flip[4], &flip[16], &flip[28]], ["emb2", "Flip; over", ",back.png", "70,130"]);
        assert_eq!(decode('\t', &decode('\t', &command[2])[1]), ["1", "null;0;0;7;0"]);
    }
}

/// What VASSAL calls the hex at a pixel of a board of `size`.
fn location(document: &str, size: (u32, u32), at: Point) -> String {
    let parsed = roxmltree::Document::parse(document).unwrap();
    let text = |name: &str| parsed.descendants().find_map(|node| node.attribute(name)).unwrap();
    let (number, is) = (|name| text(name).parse::<f64>().unwrap(), |name| text(name) == "true");
    let (x, y) = if is("sideways") { (at.y, at.x) } else { (at.x, at.y) };
    let column = ((x - number("x0")) / number("dx")).round();
    let row = ((y - number("y0")) / number("dy") - if column % 2.0 == 0.0 { 0.0 } else { 0.5 }).round();
    let across = ("hDescend", (f64::from(size.0) / number("dy")).round());
    let down = ("vDescend", (f64::from(size.1) / number("dx")).round());
    let half = |raw: f64, (descends, most), [offset, kind, leading]: [&'static str; 3]| {
        let value = (if is(descends) { most - raw } else { raw } + number(offset)) as usize;
        match text(kind) {
            "A" => char::from(b'A' + (value % 26) as u8).to_string().repeat(value / 26 + 1),
            _ => format!("{value:0digits$}", digits = number(leading) as usize + 1),
        }
    };
    let column = half(column, if is("sideways") { down } else { across }, ["hOff", "hType", "hLeading"]);
    let row = half(row, if is("sideways") { across } else { down }, ["vOff", "vType", "vLeading"]);
    if text("first") == "H" { column + &row } else { row + &column }
}

#[test]
fn every_hex_has_its_printed_name_on_every_kind_of_grid() {
    for (first, bits) in ["0101", "0000", "1003", "001001", "A1", "A01", "W3"]
        .into_iter()
        .flat_map(|first| (0..32).map(move |bits| (first, bits)))
    {
        let bit = |place: u32| bits >> place & 1 == 1;
        let numbering =
            Numbering { row_first: bit(0), from_right: bit(1), from_bottom: bit(2), ..first.parse().unwrap() };
        let orientation = if bit(3) { Orientation::Pointy } else { Orientation::Flat };
        let grid = Grid {
            cols: 5,
            rows: 4,
            orientation,
            stagger: if bit(4) { Stagger::Odd } else { Stagger::Even },
            numbering,
        };
        let map = TabletopMap {
            frame: Frame::default().into(),
            origin: Point::new(11.0, 27.0),
            grid: &grid,
            hex: Mm(19.0),
            hexes: Vec::new(),
        };
        let (scale, size) = (200.0 / 25.4, (1100, 1300));
        let document = grid::hex_grid(&map, scale, size).document();
        for hex in grid.hexes() {
            let at = (map.centre(hex).to_vec2() * scale).to_point();
            assert_eq!(location(&document, size, at), grid.name(hex), "{grid:?}");
        }
    }
}

#[test]
fn an_oblique_number_is_worked_out_from_vassals_own_column_and_row() {
    for bits in 0..16 {
        let bit = |place: u32| bits >> place & 1 == 1;
        let numbering = Numbering { oblique: true, from_right: bit(0), from_bottom: bit(1), .."0302".parse().unwrap() };
        let orientation = if bit(2) { Orientation::Pointy } else { Orientation::Flat };
        let stagger = if bit(3) { Stagger::Odd } else { Stagger::Even };
        let grid = Grid { cols: 6, rows: 5, orientation, stagger, numbering };
        let (frame, origin) = (Frame::default().into(), Point::new(11.0, 27.0));
        let map = TabletopMap { frame, origin, grid: &grid, hex: Mm(19.0), hexes: Vec::new() };
        let document = grid::hex_grid(&map, 8.0, (1300, 1300)).document();
        let (jinja, formula) = (minijinja::Environment::new(), grid::along(&grid).replace('/', "//"));
        // The number of a hex's line, and its number along that.
        let halves = |name: String| [&name[..2], &name[2..]].map(|half| half.parse::<i64>().unwrap());
        let halves =
            |name: String| if bit(2) { (halves(name.clone())[1], halves(name)[0]) } else { halves(name).into() };
        for hex in grid.hexes() {
            let (column, row) = halves(location(&document, (1300, 1300), (map.centre(hex).to_vec2() * 8.0).to_point()));
            let along = jinja.compile_expression(&formula).unwrap().eval(minijinja::context! { column, row }).unwrap();
            assert_eq!((column, along.as_i64().unwrap()), halves(grid.name(hex)), "{grid:?}");
        }
    }
}

#[test]
fn a_report_names_its_key_as_a_list_of_one() {
    let (kind, _) = xml::report(xml::DELETE, "gone; for good");
    let parts = decode(';', &kind);
    assert_eq!((decode(',', &parts[1]), parts[2].as_str()), (vec!["68,130".to_owned()], "gone; for good"));
}
