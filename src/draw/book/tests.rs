//! Pages set from small documents.

use kurbo::{Point, Shape as _, Size};
use proptest::prelude::*;

use super::paginate::{PageRoom, paginate};
use super::slug::{Join, Slug};
use super::*;
use crate::base::{Color, Mm, Rng};
use crate::canvas::{Frame, Item, Link};
use crate::draw::testing::{Workshop, faults, themes};
use crate::model::Scenario;
use crate::parts::{
    Align, Block, Book, Cell, Chart, Column, Figure, Inline, Ruler, Series, Table, Text, Track, TrackBox,
};

const A4: Size = Size::new(210.0, 297.0);
const A5: Size = Size::new(148.5, 210.0);
const PAGES: [Size; 5] = [A4, A5, Size::new(215.9, 279.4), Size::new(139.7, 215.9), Size::new(297.0, 420.0)];

fn workshop(theme: &str) -> Workshop {
    Workshop::new(Scenario::sample("alder-ford@1"), theme)
}

/// Each run of text, with where it starts and how wide it is.
fn runs(frame: &Frame) -> Vec<(String, Point, f64)> {
    let mut runs = Vec::new();
    frame.walk(&mut |item, place, _| {
        if let Item::Text(at, run) = item {
            let [start, end] = [0.0, run.width].map(|x| place * *at * Point::new(x, 0.0));
            runs.push((run.text.to_string(), start, end.x - start.x));
        }
    });
    runs
}

fn prose(rng: &mut Rng, words: u32) -> String {
    let stock = "a the of and unit moves through neighbouring embankment artillery may not enter zone control \
        reinforcements attacker retreats two hexes unless it is surrounded, when every objective counts.";
    let stock: Vec<&str> = stock.split(' ').collect();
    (0..words).map(|_| stock[rng.below(stock.len() as u32) as usize]).collect::<Vec<_>>().join(" ")
}

fn heading(level: u8, text: &str, id: &str) -> Block {
    Block::Heading { level, text: text.into(), id: Some(id.into()), numbered: true }
}

fn table(columns: usize, rows: usize) -> Table {
    let column = |index| Column::new(format!("Head{index}"), if index == 0 { Align::Left } else { Align::Centre });
    let row = |row| (0..columns).map(|column| Cell::from(format!("r{row}c{column}"))).collect();
    let (columns, rows) = ((0..columns).map(column).collect(), (0..rows).map(row).collect());
    Table { title: Some("Results".into()), columns, rows, notes: vec!["Roll one die.".into()] }
}

fn chart(bars: bool) -> Block {
    let series = |index: i32| {
        let points: Vec<(f64, f64)> = (0..6).map(|x| (f64::from(x), f64::from((x + 2 * index) % 7 + 2))).collect();
        let spread = points.iter().filter(|_| index == 0).map(|point| (point.1 - 1.0, point.1 + 1.5)).collect();
        Series { name: format!("Series {index}"), color: None, points, spread }
    };
    let marks = vec![(2.5, "Narrow victory".into()), (2.8, "Decisive victory".into())];
    let (x_title, y_title, series) = ("Turn".into(), "Games".into(), (0..3).map(series).collect());
    let categories = (0..6).filter(|_| bars).map(|index| format!("Plan number {index}")).collect();
    Block::Figure(
        Figure::Chart(Chart {
            bar_width: bars.then_some(0.8),
            stacked: false,
            x_title,
            y_title,
            categories,
            series,
            marks,
        }),
        "A chart".into(),
    )
}

fn turns(count: usize) -> Track {
    let turn = |index: usize| TrackBox {
        conditions: if index == 1 { vec![(None, "Mud".to_owned())] } else { Vec::new() },
        label: (index + 1).to_string(),
        heading: Some("3rd, late afternoon".into()),
        caption: index.is_multiple_of(3).then(|| "The first shot at the bridge".into()),
        lines: vec![(Some(Color::rgb(181, 51, 46)), "8 activations".into()), (None, "Roll for the levy".into())],
        tint: (index == 2).then_some(Color::rgb(0, 0, 90)),
    };
    Track {
        title: "Turns".into(),
        boxes: (0..count).map(turn).collect(),
        per_row: None,
        note: Some("Move the marker.".into()),
    }
}

fn ruler() -> Ruler {
    let band = |from: f64, to: f64, name: &str| (Mm(from * 25.4), Mm(to * 25.4), name.to_owned());
    let bands =
        vec![band(0.0, 4.0, "Short"), band(4.0, 12.0, "Long"), band(3.0, 3.0, "Cohesion"), band(0.0, 0.2, "Contact")];
    Ruler { title: "Rifles".into(), inches: 12, bands }
}

/// A book with a little of everything in each of its sections.
fn book(sections: u32) -> Book {
    let (mut rng, mut body) = (Rng::new(u64::from(sections), &[]), Vec::new());
    for section in 0..sections {
        body.push(heading(1, &format!("Section {section}"), &format!("s{section}")));
        for case in 0..3 {
            let reference = Inline { link: Some("#s0".into()), ..Inline::default() };
            let words = 20 + rng.below(70);
            let text = [Text::from(prose(&mut rng, words) + " ").0, vec![reference]].concat();
            body.extend([heading(2, "Case", &format!("c{section}-{case}")), Block::Paragraph(Text(text))]);
        }
        let item = vec![Block::Paragraph(prose(&mut rng, 18).into())];
        body.push(match section % 7 {
            0 => Block::List { start: Some(1), items: vec![item; 3] },
            1 => Block::Aside(item),
            2 => Block::Table(table(3, 30)),
            3 => chart(true),
            4 => Block::Table(table(12, 5)),
            5 => Block::Paragraph("鳥羽伏見の戦いは、戊辰戦争の初戦となった戦いである。".repeat(5).into()),
            _ => chart(false),
        });
    }
    let back = [heading(1, "Summary", "summary")]
        .into_iter()
        .chain((0..sections * 2).map(|_| Block::Paragraph(prose(&mut rng, 30).into())));
    let (title, subtitle) = ("Alder Ford".into(), Some("A small battle".into()));
    Book { title, subtitle, blurb: vec!["Two players".into()], body, back: back.collect(), ..Book::default() }
}

fn aids() -> Vec<Block> {
    let form = Table { rows: vec![vec!["Bridge".into(), Cell::default(), Cell::default()]; 4], ..table(3, 0) };
    let digits = (0..10).map(|digit| TrackBox { label: digit.to_string(), ..TrackBox::default() }).collect();
    let tracks =
        [turns(12), Track { title: "Margin".into(), boxes: digits, per_row: Some(10), note: None }].map(Block::Track);
    let tables = [table(3, 7), form, table(2, 3), table(30, 4), table(4, 70)].map(Block::Table);
    tracks.into_iter().chain(tables).chain([Block::Ruler(ruler()), chart(true), chart(false)]).collect()
}

#[test]
fn everything_sets_cleanly_in_every_theme_and_on_every_paper() {
    for (index, page) in PAGES.into_iter().enumerate() {
        let themes = themes();
        let workshop = workshop(&themes[index % themes.len()]);
        let pages = [
            booklet(&workshop.context(), &book(7), page, Binding::Stapled),
            sheets(&workshop.context(), "Tables", &aids(), page),
        ];
        assert!(pages[0].len().is_multiple_of(4));
        for (number, frame) in pages.iter().flatten().enumerate() {
            assert_eq!(Vec::from_iter(faults(frame, 5.0)), [""; 0], "page {number} of {page}");
            let safe = page.to_rect().inset(-9.9);
            assert!(runs(frame).iter().all(|(_, at, width)| safe.contains(*at) && at.x + width <= safe.x1));
            frame.walk(&mut |item, place, _| {
                if let Item::Shape(crate::canvas::Shape { stroke: Some(pen), .. }) = item {
                    assert!(pen.width * place.determinant().sqrt() >= 0.1);
                }
            });
        }
        assert!(workshop.log.finish().unwrap().is_empty());
    }
}

/// A book with a title page and `pages` pages of text, each with one paragraph.
fn short_book(pages: usize, back: Vec<Block>, back_is_spare: bool) -> Book {
    let page = |page| [Block::PageBreak, Block::Paragraph(format!("Page{page}").into())];
    Book { body: (0..pages).flat_map(page).collect(), back, back_is_spare, ..Book::default() }
}

#[test]
fn loose_pages_end_with_their_text_and_stapled_ones_take_the_fewest_sheets() {
    let (workshop, summary) = (workshop("period"), || vec![Block::Paragraph("Summary".into())]);
    // Pages of text, the back, whether that is spare, and the pages of a loose and of a stapled booklet.
    let cases = [
        (3, Vec::new(), false, [4, 4]),
        (3, summary(), true, [5, 4]),
        (3, summary(), false, [5, 8]),
        (2, summary(), true, [4, 4]),
        (4, Vec::new(), false, [5, 8]),
    ];
    for (text, back, spare, counts) in cases {
        let book = short_book(text, back, spare);
        for (binding, count) in [Binding::Loose, Binding::Stapled].into_iter().zip(counts) {
            let pages = booklet(&workshop.context(), &book, A4, binding);
            let says = |page: &Frame, word: &str| runs(page).iter().any(|(text, ..)| text == word);
            assert_eq!(pages.len(), count, "{text} pages, {binding:?}");
            assert!((0..text).all(|page| says(&pages[page + 1], &format!("Page{page}"))));
            assert_eq!(says(&pages[count - 1], "Summary"), !book.back.is_empty() && count > text + 1);
            assert!(!pages.iter().any(|page| says(page, "Notes") || says(page, "Record of games")));
        }
    }
}

#[test]
fn a_play_aid_grows_to_fill_its_sheet() {
    let workshop = workshop("classic");
    let tables = [table(8, 6), table(3, 9)].map(Block::Table);
    let foot = |pages: Vec<Frame>| {
        assert_eq!((pages.len(), faults(&pages[0], 5.0).len()), (1, 0));
        runs(&pages[0]).iter().map(|(_, at, _)| at.y).fold(0.0, f64::max) / A4.height
    };
    assert!(foot(sheets(&workshop.context(), "", &tables, A4)) < 0.6);
    assert!(foot(super::aids(&workshop.context(), "", &tables, A4)) > 0.85);
}

#[test]
fn the_contents_give_the_page_that_each_link_leads_to() {
    let workshop = workshop("period");
    let pages = booklet(&workshop.context(), &book(9), A5, Binding::Stapled);
    let (mut anchors, mut links) = (std::collections::BTreeMap::new(), Vec::new());
    for (index, page) in pages.iter().enumerate() {
        page.walk(&mut |item, place, _| match item {
            Item::Anchor(_, anchor) => assert!(anchors.insert(anchor.id.clone(), index + 1).is_none()),
            Item::Link(area, Link::Anchor(id)) => links.push((index, place.transform_rect_bbox(*area), id.clone())),
            _ => {}
        });
    }
    assert!(links.iter().all(|(.., id)| anchors.contains_key(id)));
    let entries: Vec<_> = links.iter().filter(|(page, area, _)| *page == 1 && area.width() > 40.0).collect();
    assert_eq!(entries.len(), 10);
    for (_, area, id) in entries {
        let folio = runs(&pages[1]).into_iter().rfind(|(_, at, _)| area.contains(*at)).unwrap();
        assert_eq!(folio.0, anchors[id].to_string(), "{id}");
    }
    assert_eq!(anchors["rules#summary"], pages.len());
}

#[test]
fn text_is_justified_with_real_hyphens_and_nothing_is_lost() {
    let (workshop, text) = (workshop("classic"), prose(&mut Rng::new(1, &[]), 600));
    let page = &sheets(&workshop.context(), "", &[Block::Paragraph(text.as_str().into())], A4)[0];
    let lines: Vec<_> = runs(page).into_iter().filter(|(_, at, _)| at.y > 26.0).collect();
    let joined: String =
        lines.iter().map(|(line, ..)| line.strip_suffix('-').map_or(format!("{line} "), str::to_owned)).collect();
    assert_eq!(joined.trim_end(), text);
    assert!(lines.iter().any(|(line, ..)| line.ends_with('-')));
    assert!(lines[..lines.len() - 1].iter().all(|(.., width)| (89.7..90.5).contains(width)), "{lines:?}");
    let in_first_column = lines.iter().filter(|(_, at, _)| at.x < 100.0).count();
    assert_eq!(in_first_column, lines.len().div_ceil(2));
}

#[test]
fn a_range_is_never_broken() {
    let (workshop, text) = (workshop("classic"), "on 11–20 or 1–100, ".repeat(120));
    let lines = runs(&sheets(&workshop.context(), "", &[Block::Paragraph(text.as_str().into())], A5)[0]);
    assert!(lines.len() > 20 && lines.iter().all(|(line, ..)| !line.ends_with('–')));
}

#[test]
fn a_long_table_repeats_its_head_and_keeps_every_row() {
    let workshop = workshop("period");
    let pages = sheets(&workshop.context(), "Tables", &[Block::Table(table(2, 200))], A4);
    let texts: Vec<String> = pages.iter().flat_map(runs).map(|(text, ..)| text).collect();
    let firsts: Vec<&String> = texts.iter().filter(|text| text.ends_with("c0")).collect();
    assert!(firsts.into_iter().cloned().eq((0..200).map(|row| format!("r{row}c0"))));
    assert_eq!(texts.iter().filter(|text| *text == "Head0").count(), 2 * pages.len());
}

#[test]
fn a_twelve_inch_ruler_measures_twelve_inches() {
    let workshop = workshop("ink-saver");
    for page in PAGES {
        let mut length = 0.0;
        sheets(&workshop.context(), "", &[Block::Ruler(Ruler { bands: Vec::new(), ..ruler() })], page)[0].walk(
            &mut |item, place, _| {
                if let Item::Shape(shape) = item {
                    let area = place.transform_rect_bbox(shape.path.unpacked().bounding_box());
                    length += if area.height() > 9.0 && area.width() > 20.0 { area.width() } else { 0.0 };
                }
            },
        );
        assert!((length - 304.8).abs() < 1e-6, "{length}");
    }
}

#[test]
fn every_box_of_a_track_holds_a_counter_at_any_width() {
    let workshop = workshop("ink-saver");
    for width in [20.0, 45.0, 100.0, 186.0, 600.0] {
        let (frame, mut boxes) = (track(&workshop.context(), &turns(11), width), 0);
        frame.walk(&mut |item, _, _| {
            let Item::Shape(shape) = item else { return };
            boxes += usize::from(
                shape.stroke.is_some()
                    && shape.path.unpacked().bounding_box().size().min_side() > workshop.scenario.counter_size.0,
            );
        });
        assert_eq!(boxes, 11);
        assert!(frame.size.width <= width + 1e-9 && faults(&frame, 5.0).is_empty(), "{width}");
    }
}

#[test]
fn the_ink_saver_fills_only_with_black_and_white() {
    let workshop = workshop("ink-saver");
    for page in [
        booklet(&workshop.context(), &book(4), A4, Binding::Stapled),
        sheets(&workshop.context(), "Tables", &aids(), A4),
    ]
    .concat()
    {
        page.walk(&mut |item, _, _| {
            let colors = match item {
                Item::Shape(shape) => [shape.fill, shape.stroke.as_ref().map(|pen| pen.color)],
                Item::Text(_, run) => [Some(run.color), None],
                _ => [None, None],
            };
            assert!(colors.iter().flatten().all(|color| [Color::BLACK, Color::WHITE].contains(color)));
        });
    }
}

#[test]
fn empty_and_monstrous_blocks_still_make_pages() {
    let (workshop, long) = (workshop("period"), "x".repeat(300));
    let tall = Table {
        rows: vec![vec![long.as_str().into(), prose(&mut Rng::new(2, &[]), 900).into()], Vec::new()],
        ..table(2, 0)
    };
    let body = vec![
        Block::PageBreak,
        heading(1, "", ""),
        heading(2, "", ""),
        Block::Paragraph(Text::default()),
        Block::Paragraph("\n\n \u{ad}\n-".into()),
        Block::Paragraph(long.as_str().into()),
        Block::List { start: Some(u64::MAX), items: vec![Vec::new(), Vec::new()] },
        Block::Aside(vec![
            Block::Table(Table::default()),
            Block::Track(Track::default()),
            Block::Ruler(Ruler::default()),
        ]),
        Block::Figure(Figure::Chart(Chart::default()), Text::default()),
        Block::Figure(Figure::Counters(Vec::new()), Text::default()),
        Block::Table(tall),
        heading(1, "Last", "last"),
    ];
    let monster = Book { title: long, back: body.clone(), body, ..Book::default() };
    for book in [Book::default(), monster] {
        assert!(booklet(&workshop.context(), &book, A5, Binding::Stapled).len().is_multiple_of(4));
    }
    assert!(workshop.log.finish().unwrap().iter().any(|warning| warning.message().contains("taller than a page")));
}

fn slugs() -> impl Strategy<Value = Vec<Slug>> {
    let joins = [Join::Free, Join::Reluctant, Join::Never];
    let unit =
        (prop::collection::vec((2.0..25.0, 1..3usize), 1..4), prop::bool::weighted(0.15), prop::bool::weighted(0.2));
    let unit = unit.prop_map(move |(parts, wide, floats)| {
        let slug = |(index, (height, join)): (usize, (f64, usize))| {
            let join = joins[if index == 0 { 0 } else { join }];
            Slug { wide, floats: floats && index == 0, before: 1.0, ..Slug::new(Frame::new((80.0, height)), join) }
        };
        parts.into_iter().enumerate().map(slug).collect::<Vec<_>>()
    });
    prop::collection::vec(unit, 0..80).prop_map(|units| units.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(100) })]

    #[test]
    fn every_slug_is_placed_once_within_the_page_and_beside_what_it_holds_to(slugs in slugs(), columns in 1..4usize, loose: bool) {
        let pages = paginate(&slugs, PageRoom { columns, height: 200.0, leading: 1.0, loose });
        let mut placed = Vec::new();
        for band in pages.iter().flatten() {
            prop_assert!(band.top + band.height <= 200.001);
            for column in &band.columns {
                prop_assert!(column.iter().map(|&index| slugs[index].frame.size.height).sum::<f64>() <= band.height + 0.001);
                for (place, &index) in column.iter().enumerate().filter(|(_, index)| slugs[**index].join == Join::Never) {
                    prop_assert!(place > 0 && column[place - 1] + 1 == index);
                }
                placed.extend(column.iter().copied());
            }
        }
        let start = |index: usize| (0..=index).rfind(|&start| slugs[start].join == Join::Free).unwrap();
        prop_assert!(placed.iter().filter(|&&index| !slugs[start(index)].floats).is_sorted());
        placed.sort_unstable();
        prop_assert!(placed.into_iter().eq(0..slugs.len()));
    }
}
