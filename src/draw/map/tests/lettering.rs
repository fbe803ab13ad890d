//! Text and lines on the finished sheet, measured from the display list alone.

use kurbo::{Affine, Point, Rect, Shape};

use super::{THEMES, drawn, plain, random, shipped, with_context};
use crate::base::Mm;
use crate::canvas::{Frame, Item};
use crate::draw::map::sheet;
use crate::parts::MapPart;

/// The ink of one glyph, or the box round a mark.
struct InkBox {
    /// Its group's name, and for text outside a label or mark, its run's number.
    owner: (String, usize),
    bounds: Rect,
    place: Affine,
}

impl InkBox {
    fn corners(&self) -> [Point; 4] {
        let Rect { x0, y0, x1, y1 } = self.bounds;
        [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|corner| self.place * Point::from(corner))
    }

    /// Whether no side of either box parts the two.
    fn overlaps(&self, other: &Self) -> bool {
        let within = |a: &Self, b: &Self| {
            (a.place.inverse() * b.place).transform_rect_bbox(b.bounds).intersect(a.bounds).area() > 0.0
        };
        within(self, other) && within(other, self)
    }
}

fn inks(frame: &Frame) -> Vec<InkBox> {
    let (mut inks, mut runs) = (Vec::new(), 0);
    frame.walk(&mut |item, transform, name| {
        let name = name.unwrap_or_default();
        let is_mark = ["objective", "exit", "entry"].iter().any(|sign| name.starts_with(sign));
        runs += 1;
        let owner = (name.to_owned(), if is_mark || name.starts_with("label") { 0 } else { runs });
        match item {
            Item::Text(place, run) => {
                let boxes = run.glyph_inks().filter(|bounds| bounds.area() > 0.0);
                inks.extend(boxes.map(|bounds| InkBox { owner: owner.clone(), bounds, place: transform * *place }));
            }
            Item::Shape(shape) if is_mark && shape.fill.is_some() => {
                // The square inside a round mark.
                let bounds = shape.path.unpacked().bounding_box();
                inks.push(InkBox { owner, bounds: bounds.inset(-0.15 * bounds.width()), place: transform });
            }
            _ => {}
        }
    });
    inks
}

/// Asserts that no two pieces of text touch, that none is cut off or under 5 pt, and that every line can be printed.
pub fn assert_legible(frame: &Frame, what: &str) {
    let mut inks: Vec<(Rect, InkBox)> =
        inks(frame).into_iter().map(|ink| (ink.place.transform_rect_bbox(ink.bounds), ink)).collect();
    inks.sort_by(|a, b| a.0.x0.total_cmp(&b.0.x0));
    for (index, (bounds, ink)) in inks.iter().enumerate() {
        assert!(
            ink.corners().iter().all(|&corner| frame.size.to_rect().contains(corner)),
            "{what}: {:?} is cut",
            ink.owner
        );
        for (_, other) in inks[index + 1..]
            .iter()
            .take_while(|(other, _)| other.x0 < bounds.x1)
            .filter(|(other, _)| other.overlaps(*bounds))
        {
            assert!(
                ink.owner == other.owner || !ink.overlaps(other),
                "{what}: {:?} touches {:?}",
                ink.owner,
                other.owner
            );
        }
    }
    frame.walk(&mut |item, transform, name| {
        let scale = |transform: Affine| transform.as_coeffs()[2].hypot(transform.as_coeffs()[3]);
        match item {
            Item::Text(place, run) => {
                assert!(
                    Mm(run.size.0 * scale(transform * *place)).in_pt() >= 5.0,
                    "{what}: `{}` is too small",
                    run.text
                );
                assert!(
                    run.halo.is_none_or(|(halo, _)| halo.contrast(run.color) >= 4.5),
                    "{what}: `{}` is faint",
                    run.text
                );
            }
            Item::Shape(shape) => {
                assert!(shape.path.unpacked().is_finite(), "{what}: {name:?}");
                assert!(
                    shape.stroke.iter().all(|pen| pen.width * scale(transform) >= 0.1),
                    "{what}: a hairline in {name:?}"
                );
            }
            Item::Group(group) => assert_eq!(group.opacity, 1.0),
            _ => {}
        }
    });
}

/// The box round the letters of a label.
fn label(frame: &Frame, text: &str) -> Option<Rect> {
    let inks = inks(frame).into_iter().filter(|ink| ink.owner.0 == format!("label `{text}`"));
    inks.map(|ink| ink.place.transform_rect_bbox(ink.bounds)).reduce(|all, bounds| all.union(bounds))
}

#[test]
fn shipped_maps_are_legible_and_carry_every_name_and_number() {
    for (scenario, theme) in shipped().iter().flat_map(|scenario| THEMES.map(|theme| (scenario, theme))) {
        let (frame, board) = (drawn(scenario, theme).frame, scenario.board.as_ref().unwrap());
        assert_legible(&frame, &format!("{} in {theme}", scenario.title));
        let (mut numbers, mut groups) = (0, Vec::new());
        frame.walk(&mut |item, _, name| match item {
            Item::Text(..) => numbers += usize::from(name == Some("hex numbers")),
            Item::Group(group) => groups.extend(group.name.clone()),
            _ => {}
        });
        assert_eq!(numbers, board.cells.iter().flatten().count());
        let hidden = |name: &&String| board.labels.iter().any(|label| label.hidden && label.text == **name);
        let ways = board.paths.iter().flat_map(|path| &path.name).chain(board.edges.iter().flat_map(|edge| &edge.name));
        let places = scenario
            .objectives
            .iter()
            .map(|objective| &objective.name)
            .chain(board.labels.iter().map(|label| &label.text));
        for name in ways.chain(places).filter(|name| !hidden(name)) {
            assert!(groups.iter().any(|group| **group == format!("label `{name}`")), "{name} is missing");
        }
    }
}

#[test]
fn maps_that_nobody_tuned_are_legible() {
    assert_legible(&drawn(&random::scenario(4, 60, 40), "period").frame, "60 × 40");
    for (seed, theme) in (1..4).zip(THEMES) {
        assert_legible(&drawn(&random::scenario(seed, 18, 14), theme).frame, &format!("seed {seed}"));
    }
}

#[test]
fn an_author_can_pin_turn_and_hide_names() {
    let scenario = plain(
        "[[map.edge]]\nkind = 'river'\nname = 'Lethe'\non = 'left'\nhexes = ['0201', '0207']\n\
         [[map.label]]\ntext = 'Lethe'\nhex = '0201'\nhidden = true\n\
         [[map.label]]\ntext = 'HIGH MOOR'\nhex = '0504'\noffset = ['6mm', '-4mm']\nangle = 90",
    );
    let sheet = drawn(&scenario, "period");
    let board = scenario.board.as_ref().unwrap();
    let centre = sheet.origin + board.grid.centre(board.grid.parse("0504").unwrap()).to_vec2() * board.hex.0;
    let pinned = label(&sheet.frame, "HIGH MOOR").unwrap();
    assert!(pinned.center().distance(centre + (6.0, -4.0)) < 0.4 && pinned.height() > 4.0 * pinned.width(), "{pinned}");
    assert_eq!(label(&sheet.frame, "Lethe"), None);
    assert_legible(&sheet.frame, "pinned");
}

#[test]
fn a_river_name_runs_beside_its_river() {
    let scenario = plain("[[map.edge]]\nkind = 'river'\nname = 'Slow Water'\non = 'left'\nhexes = ['0501', '0507']");
    let (sheet, board) = (drawn(&scenario, "period"), scenario.board.as_ref().unwrap());
    let river = sheet.origin.x + (board.grid.centre(board.grid.parse("0501").unwrap()).x + 0.433) * board.hex.0;
    let name = label(&sheet.frame, "Slow Water").unwrap();
    assert!(name.height() > 3.0 * name.width() && (2.0..8.0).contains(&(name.center().x - river).abs()), "{name}");
}

#[test]
fn a_name_with_no_room_is_reported_where_it_was_written() {
    let scenario = plain("[[map.label]]\ntext = 'Interminable'\nhex = '0504'\nsize = '60mm'");
    let (_, warnings) = with_context(&scenario, "period", |context| sheet(context, &MapPart::default()));
    let warning = warnings.iter().next().unwrap();
    assert!(warning.message().contains("no room") && warning.line().is_some(), "{warning}");
}

#[test]
fn the_name_of_a_place_of_one_hex_keeps_off_its_houses() {
    let grid = [".......\n".repeat(2), "...v...\n".to_owned(), ".......\n".repeat(2)].concat();
    for (kind, theme) in ["village", "town"].into_iter().flat_map(|kind| THEMES.map(|theme| (kind, theme))) {
        let label_table = "[[map.label]]\ntext = 'Villanova'\nhex = '0403'";
        let scenario =
            super::mapped(&format!("grid = '''\n{grid}'''\nlegend = {{ '.' = 'clear', v = '{kind}' }}\n{label_table}"));
        let (sheet, board) = (drawn(&scenario, theme), scenario.board.as_ref().unwrap());
        let centre = sheet.origin + board.grid.centre(board.grid.parse("0403").unwrap()).to_vec2() * board.hex.0;
        let houses = Rect::from_center_size(centre, (0.7 * board.hex.0, 0.7 * board.hex.0));
        assert!(!label(&sheet.frame, "Villanova").unwrap().overlaps(houses), "{kind} in {theme}");
    }
}

#[test]
fn a_figure_drops_a_name_rather_than_set_it_on_another_village() {
    let rows = "grid = '''\n.....\n.....\nv.v..\n.....\n.....\n'''\nlegend = { '.' = 'clear', v = 'village' }";
    let scenario = super::mapped(&format!("{rows}\nlabel = [{{ text = 'Longbridge', hex = '0303' }}]"));
    let hex = |col, row| crate::base::Hex { col, row };
    let crop = crate::parts::MapView { area: Some((hex(0, 2), hex(2, 2))), ..Default::default() };
    let frame = with_context(&scenario, "period", |context| crate::draw::map::view(context, &crop, 90.0)).0;
    assert!(label(&frame, "Longbridge").is_none_or(|name| name.x0 > 0.33 * frame.size.width));
    assert!(label(&drawn(&scenario, "period").frame, "Longbridge").is_some());
}
