//! Our grid as VASSAL's `HexGrid`, with the same name for every hex.
//!
//! VASSAL knows one grid: flat-topped, with its odd raw columns lower. `sideways` exchanges x and y
//! before anything else, so its "column" is then our row.

use kurbo::Rect;

use super::xml::XmlElement;
use crate::base::{Grid, Hex, Orientation, Stagger};
use crate::export::tabletop::TabletopMap;

/// `hexes`, with a zone for each box in the map's margin and for the rest of the margin. A piece that is put in a zone
/// does not snap, and the log gives the zone's name.
pub(super) fn zoned(map: &TabletopMap<'_>, scale: f64, hexes: XmlElement, margin: &str) -> XmlElement {
    let (sheet, land) = (map.frame.size.to_rect(), Rect::from_origin_size(map.origin, map.grid.size() * map.hex.0));
    let strips = [
        Rect { x1: land.x0, ..sheet },
        Rect { x0: land.x1, ..sheet },
        Rect { y1: land.y0, ..sheet },
        Rect { y0: land.y1, ..sheet },
    ];
    let zone = |(name, area): (String, Rect)| {
        let Rect { x0, y0, x1, y1 } = area.scale_from_origin(scale).round();
        let zone = XmlElement::class("module.map.boardPicker.board.mapgrid.Zone").with("name", name);
        let zone = zone.with("path", format!("{x0},{y0};{x1},{y0};{x1},{y1};{x0},{y1}"));
        zone.with("locationFormat", "$name$").with("useParentGrid", false)
    };
    // VASSAL takes the first zone that holds a point.
    let zones = map.frame.boxes().into_iter().chain(strips.map(|strip| (margin.to_owned(), strip)));
    XmlElement::class("module.map.boardPicker.board.ZonedGrid").child(hexes).children(zones.map(zone))
}

/// The grid of a picture of `map` that is `size` pixels, at `scale` pixels to the millimetre.
pub(super) fn hex_grid(map: &TabletopMap<'_>, scale: f64, size: (u32, u32)) -> XmlElement {
    let (grid, numbering) = (map.grid, &map.grid.numbering);
    let sideways = grid.orientation == Orientation::Pointy;
    let (dy, dx) = (map.hex.0 * scale, map.hex.0 * scale * 3_f64.sqrt() / 2.0);

    // Where our first line is the low one, raw line 0 is the one before it.
    let shift = i32::from(grid.stagger == Stagger::Odd);
    let (first, shifts) =
        if sideways { (Hex { col: 0, row: -shift }, (0, shift)) } else { (Hex { col: -shift, row: 0 }, (shift, 0)) };
    let centre = (map.centre(first).to_vec2() * scale).round();
    let (x0, y0) = if sideways { (centre.y, centre.x) } else { (centre.x, centre.y) };

    // Counting backwards, VASSAL starts from a figure that it takes from the picture's size.
    let most = |pixels: u32, pitch: f64| (f64::from(pixels) / pitch + 0.5).floor() as i32;
    let offset = |backwards: bool, most: i32, count: i32, origin: i32, shift: i32| match backwards {
        true => count - 1 + origin + shift - most,
        false => origin - shift,
    };
    let columns = offset(numbering.from_right, most(size.0, dy), grid.cols, numbering.origin.0, shifts.0);
    let rows = offset(numbering.from_bottom, most(size.1, dx), grid.rows, numbering.origin.1, shifts.1);
    let (mut across, mut along) = if sideways { (rows, columns) } else { (columns, rows) };

    let across_first = numbering.row_first == sideways;
    let mut heads =
        grid.hexes().map(|hex| grid.name(hex).bytes().take_while(u8::is_ascii_alphabetic).collect::<Vec<_>>());
    // After AA, VASSAL letters BB where a spreadsheet letters AB. That, or an oblique number, needs an expression.
    let own_letters = heads.any(|head| head.iter().any(|&letter| letter != head[0])) || numbering.oblique;
    let (mut across_type, mut along_type) = ("N", "N");
    if numbering.lettered && !own_letters {
        let (kind, offset) = if across_first { (&mut across_type, &mut across) } else { (&mut along_type, &mut along) };
        (*kind, *offset) = ("A", *offset - 1);
    }
    let leading = if numbering.lettered { numbering.least_digits } else { grid.digits() } - 1;
    let names = XmlElement::class("module.map.boardPicker.board.mapgrid.HexGridNumbering")
        .with("first", if across_first { "H" } else { "V" })
        .with("sep", "")
        .with("hType", across_type)
        .with("hLeading", leading)
        .with("hOff", across)
        .with("hDescend", numbering.from_right)
        .with("vType", along_type)
        .with("vLeading", leading)
        .with("vOff", along)
        .with("vDescend", numbering.from_bottom)
        .with("stagger", false)
        .with(
            "locationFormat",
            if own_letters { naming(grid, across_first, leading) } else { "$gridLocation$".to_owned() },
        )
        .with("visible", false);
    XmlElement::class("module.map.boardPicker.board.HexGrid")
        .with("sideways", sideways)
        .with("x0", x0 as i64)
        .with("y0", y0 as i64)
        .with("dy", dy)
        .with("dx", dx)
        .with("snapTo", true)
        .with("edgesLegal", false)
        .with("cornersLegal", false)
        .with("visible", false)
        .child(names)
}

/// A BeanShell expression for a hex's number along its line.
pub(super) fn along(grid: &Grid) -> String {
    let (column, row) = grid.numbering.origin;
    let first = if grid.orientation == Orientation::Flat { column } else { row };
    grid.slant().map_or("row".to_owned(), |slant| format!("(row + (column - {first} + {slant}) / 2)"))
}

/// A BeanShell expression for a hex's name, whose numbers have up to so many `leading` zeros.
fn naming(grid: &Grid, across_first: bool, leading: usize) -> String {
    let (first, second) =
        if across_first { ("column".to_owned(), along(grid)) } else { (along(grid), "column".to_owned()) };
    let number = |half: &str| {
        let zero = |place| format!("({half} < {} ? \"0\" : \"\") + ", 10_u32.pow(place));
        (1..=leading as u32).map(zero).collect::<String>() + half
    };
    let letter = |past: i32, at: String| {
        format!("({first} > {past} ? \"ABCDEFGHIJKLMNOPQRSTUVWXYZ\".substring({at}, {at} + 1) : \"\")")
    };
    let last = |past: i32| letter(past, format!("({first} - 1) % 26"));
    let head = match (grid.numbering.lettered, grid.numbering.doubled) {
        (false, _) => vec!["\"\"".to_owned(), number(&first)],
        (true, true) => (0..=grid.cols + grid.rows + 26).step_by(26).map(last).collect(),
        (true, false) => {
            vec![
                letter(702, format!("({first} - 703) / 676 % 26")),
                letter(26, format!("({first} - 27) / 26 % 26")),
                last(0),
            ]
        }
    };
    format!("{{{} + {}}}", head.join(" + "), number(&second))
}
