//! One hex of one look, cut from a tiny map that is drawn by the same code as the real one.

use kurbo::{Affine, Point, Rect, Shape, Vec2};

use super::brush::{Brush, polygon};
use super::land::{HEX, Land};
use super::region::VisibleLand;
use super::room::Occupancy;
use super::{looks, plate};
use crate::base::{Dir, Grid, Hex, Hexside, Log, Mm, Orientation, Span};
use crate::canvas::Frame;
use crate::draw::DrawContext;
use crate::model::theme::map::WayForm;
use crate::model::{Board, Edge, Kind, Path, Site};

const SIDE: i32 = 7;
const MIDDLE: Hex = Hex { col: 3, row: 3 };

/// Which of a board's lists a kind is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwatchClass {
    /// What fills a hex.
    Terrain,
    /// What runs through it.
    Path,
    /// What runs along its side.
    Edge,
    /// What stands in it.
    Site,
}

/// The class of a look: as the scenario uses it, or else as the theme has it.
pub fn class_of(context: &DrawContext<'_>, look: &str) -> SwatchClass {
    let style = &context.theme.map;
    let used = context.scenario.board.iter().flat_map(|board| {
        let lists = [&board.terrains, &board.path_kinds, &board.edge_kinds, &board.site_kinds];
        lists.map(|kinds| kinds.iter().any(|kind| kind.look == look))
    });
    let themed = [
        looks::position(&style.terrains, look),
        looks::position(&style.paths, look),
        looks::position(&style.edges, look),
        looks::position(&style.sites, look),
    ];
    let index = used.chain(themed.map(|place| place.is_some())).position(|found| found).unwrap_or(0);
    [SwatchClass::Terrain, SwatchClass::Path, SwatchClass::Edge, SwatchClass::Site][index % 4]
}

/// One hex, `width` from flat to flat. `whole` is the scenario's own land, if it has one.
pub fn draw(context: &DrawContext<'_>, whole: Option<&Land>, class: SwatchClass, look: &str, width: f64) -> Frame {
    let (brush, board) = (Brush::new(context, width / HEX), sample(context, class, look));
    // The theme's stand-ins must be the sheet's, and the sheet has reported them.
    let mut style = brush.style.clone();
    style.terrains = whole.map_or(style.terrains, |land| land.terrains.clone());
    let land = Land::new(&board, &style, &Log::default());
    let centre = match class {
        SwatchClass::Edge => land.middle(Hexside { hex: MIDDLE, dir: Dir::ALL[0] }),
        _ => land.centre(MIDDLE),
    };
    let pointy = whole.is_some_and(|land| land.grid.orientation == Orientation::Pointy);
    let (radius, first) = (HEX / 3.0_f64.sqrt(), if pointy { 30.0 } else { 0.0 });
    let hexagon = |centre: Point, first: f64| {
        polygon(
            (0..6).map(|corner| centre + Vec2::from_angle((first + 60.0 * f64::from(corner)).to_radians()) * radius),
        )
    };
    let window = Rect::from_center_size(centre, if pointy { (HEX, 2.0 * radius) } else { (2.0 * radius, HEX) });
    // An edge is shown where hexes meet, or it would seem to run through one.
    let outline =
        if class == SwatchClass::Edge { window.to_rounded_rect(1.5).to_path(0.05) } else { hexagon(centre, first) };
    let near = |hex: Hex| land.grid.distance(hex, MIDDLE) <= if class == SwatchClass::Terrain { 1 } else { 2 };
    let (ground, mut room, mut drawn) =
        (VisibleLand::new(&land, window, near), Occupancy::new(window), Frame::default());
    ground.occupy(&mut room);
    let stamps = plate::stamps(&land, window, &mut room);
    drawn.fill(window, style.ground);
    let pen = brush.pen(style.ground.mix(style.ink, 0.7), 0.15 / brush.scale);
    if class == SwatchClass::Edge {
        let hexes = [MIDDLE, land.grid.neighbour(MIDDLE, Dir::ALL[0])];
        hexes.into_iter().for_each(|hex| drawn.stroke(hexagon(land.centre(hex), 0.0), pen.clone()));
    }
    ground.paint(&mut drawn, &brush, &room, true);
    plate::raise(&mut drawn, &brush, &ground, &mut room, &[], &stamps);
    let mut drawn = drawn.clipped(&outline);
    drawn.stroke(outline, pen);
    let mut frame = Frame::new(window.size());
    frame.place(Affine::scale(-1.0) * Point::new(window.x0, window.y0), drawn);
    frame.scaled(brush.scale)
}

/// A small board with the look at its middle.
fn sample(context: &DrawContext<'_>, class: SwatchClass, look: &str) -> Board {
    let (real, span) = (context.scenario.board.as_ref(), Span::whole("swatch"));
    let water = real.is_some_and(|board| board.terrains.iter().any(|kind| kind.look == look && kind.water));
    let kind = |look: &str| Kind { id: look.to_owned(), look: look.to_owned(), water, ..Kind::default() };
    let grid = Grid { cols: SIDE, rows: SIDE, ..Grid::default() };
    let mut board = Board { cells: vec![Some(0); grid.count()], grid, hex: Mm(HEX), ..Board::default() };
    board.terrains = vec![Kind { water: false, ..kind("clear") }];
    let path = |hexes: Vec<Hex>| Path { kind: 0, name: None, hexes, span: span.clone() };
    let edge = |kind, sides: Vec<Hexside>| Edge { kind, name: None, sides, bank: Vec::new(), span: span.clone() };
    let side = |col, row, dir: usize| Hexside { hex: Hex { col, row }, dir: Dir::ALL[dir] };
    let bank = vec![
        side(1, 3, 0),
        side(1, 3, 1),
        side(2, 4, 0),
        side(3, 3, 5),
        side(3, 3, 0),
        side(4, 3, 5),
        side(4, 3, 0),
        side(5, 2, 5),
    ];
    match class {
        SwatchClass::Terrain => {
            board.terrains.push(kind(look));
            board.cells[(MIDDLE.row * SIDE + MIDDLE.col) as usize] = Some(1);
        }
        SwatchClass::Path => {
            board.path_kinds.push(kind(look));
            board.paths.push(path([(1, 4), (2, 4), (3, 3), (4, 3), (5, 2)].map(|(col, row)| Hex { col, row }).into()));
        }
        SwatchClass::Edge => {
            let edges = &context.theme.map.edges;
            let crosses =
                looks::position(edges, look).is_some_and(|index| matches!(edges[index].1.form, WayForm::Crossing(_)));
            board.edge_kinds = vec![kind(look), kind("river")];
            board.edges.push(edge(usize::from(crosses), bank));
            if crosses {
                board.edges.push(edge(0, vec![side(3, 3, 0)]));
                board.path_kinds.push(kind("road"));
                board.paths.push(path((1..SIDE - 1).map(|row| Hex { col: MIDDLE.col, row }).collect()));
            }
        }
        SwatchClass::Site => {
            // What always stands in water, as stakes do, is shown in it.
            let site = real.and_then(|real| {
                let terrains = &context.theme.map.terrains;
                let wet =
                    |kind: &&Kind| looks::position(terrains, &kind.look).is_some_and(|index| terrains[index].1.wet);
                let sites = real.sites.iter().filter(|site| real.site_kinds[site.kind].look == look);
                sites.map(|site| real.terrain(site.hex).filter(wet)).collect::<Option<Vec<_>>>()?.pop()
            });
            board.terrains = site.map_or(board.terrains, |terrain| vec![terrain.clone()]);
            board.site_kinds.push(kind(look));
            board.sites.push(Site { kind: 0, hex: MIDDLE });
        }
    }
    board
}
