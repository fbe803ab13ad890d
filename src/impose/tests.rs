use std::collections::BTreeSet;

use kurbo::{Point, Rect};

use super::testing::{RenderedPage, Shop, piece};
use super::*;
use crate::base::Color;
use crate::model::CardOrder;

/// A map of 10 mm squares, each of a colour that tells its column and row.
fn chequered(columns: u8, rows: u8) -> Arc<Frame> {
    let mut map = Frame::new((f64::from(columns) * 10.0, f64::from(rows) * 10.0));
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let corner = (f64::from(column) * 10.0, f64::from(row) * 10.0);
        map.fill(Rect::from_origin_size(corner, (10.0, 10.0)), Color::rgb(column * 4, row * 4, 222));
    }
    Arc::new(map)
}

/// Pages, each all of a colour that tells its number from 1.
fn numbered(count: u8, size: Size) -> Vec<Arc<Frame>> {
    let page = |number: u8| {
        let mut page = Frame::new(size);
        page.fill(size.to_rect().inflate(4.0, 4.0), Color::rgb(number, 0, 99));
        page.fill(Rect::new(0.0, 0.0, 20.0, 20.0), Color::BLACK);
        Arc::new(page)
    };
    (1..=count).map(page).collect()
}

#[test]
fn tiles_cut_at_their_marks_reassemble_into_the_whole_map() {
    let (shop, map) = (Shop::new("home"), chequered(47, 33));
    let tiling = Tiling::new(map.size, &shop.profile);
    let pages = RenderedPage::of(&shop.imposer().tiles(&map).unwrap(), 4.0);
    assert_eq!(pages.len(), tiling.columns * tiling.rows + 1);
    let (mut pieces, mut whole) = (Vec::new(), BTreeSet::new());
    for page in &pages[..pages.len() - 1] {
        let mut squares = page.patches();
        squares.retain(|color, _| color[2] == 222 && color[0] % 4 == 0 && color[1] % 4 == 0);
        squares.retain(|_, square| (square.size() - Size::new(10.0, 10.0)).to_vec2().hypot() < 0.5);
        // Every whole square must agree on where the map's corner is.
        let corner = |(color, square): (&[u8; 3], &Rect)| {
            square.center() - (f64::from(color[0]) * 2.5 + 5.0, f64::from(color[1]) * 2.5 + 5.0)
        };
        let origin: Point = squares.iter().map(corner).min_by(|a, b| (a.x + a.y).total_cmp(&(b.x + b.y))).unwrap();
        assert!(squares.iter().all(|square| corner(square).distance(origin) < 0.5));
        whole.extend(squares.keys().copied());
        // The outermost ink in the margins above and to the left is the pair of marks.
        let coloured = |point: (f64, f64)| page.at(point) != [255; 3];
        let left = (0..400).map(|x| f64::from(x) / 4.0).find(|&x| coloured((x, 40.0))).unwrap();
        let marks = |length: f64, at: &dyn Fn(f64) -> (f64, f64)| {
            let inked: Vec<f64> =
                (0..(length * 4.0) as u32 - 4).map(|n| f64::from(n) / 4.0).filter(|&n| coloured(at(n))).collect();
            (inked[0], inked[inked.len() - 1])
        };
        let ((x0, x1), (y0, y1)) =
            (marks(page.size.width, &|x| (x, 6.8)), marks(page.size.height - 8.2, &|y| (left - 3.0, y)));
        pieces.push(Rect::new(x0, y0, x1, y1) - origin.to_vec2());
    }
    assert_eq!(whole.len(), 47 * 33);
    for (index, piece) in pieces.iter().enumerate() {
        let (column, row) = (index % tiling.columns, index / tiling.columns);
        let left = if column == 0 { 0.0 } else { pieces[index - 1].x1 };
        let top = if row == 0 { 0.0 } else { pieces[index - tiling.columns].y1 };
        assert!(piece.origin().distance(Point::new(left, top)) < 0.75, "{pieces:?}");
    }
    assert!(
        Point::new(pieces[pieces.len() - 1].x1, pieces[pieces.len() - 1].y1).distance(Point::new(470.0, 330.0)) < 0.75
    );
}

#[test]
fn tiles_lie_the_way_that_takes_fewest_sheets() {
    let home = Profile::sample("home");
    let tiled = |size: (f64, f64)| {
        let tiling = Tiling::new(size.into(), &home);
        (tiling.columns, tiling.rows, tiling.page.width > tiling.page.height)
    };
    assert_eq!(tiled((270.0, 180.0)), (1, 1, true));
    assert_eq!(tiled((180.0, 270.0)), (1, 1, false));
    // Two upright sheets show 2 × 190 − 12 mm across.
    assert_eq!([tiled((368.0, 270.0)), tiled((369.0, 270.0))], [(2, 1, false), (3, 1, false)]);
}

#[test]
fn a_whole_map_is_centred_on_its_paper_and_never_scaled() {
    let (mut shop, map) = (Shop::new("home"), chequered(55, 38));
    for (paper, size) in [("a2", (594.0, 420.0)), ("a1", (841.0, 594.0)), ("22x34", (863.6, 558.8))] {
        shop.profile.map.paper = Some(paper.parse().unwrap());
        let page = &RenderedPage::of(&shop.imposer().whole_map(&map, (1, 1)).unwrap(), 1.0)[0];
        assert!((page.size - Size::from(size)).to_vec2().hypot() < 0.01, "{paper}");
        assert_eq!(page.at((size.0 / 2.0 + 270.0, size.1 / 2.0 - 185.0)), [54 * 4, 0, 222]);
    }
    shop.profile.map.paper = Some("a3".parse().unwrap());
    assert!(shop.imposer().whole_map(&map, (1, 1)).unwrap_err().message().contains("does not fit A3"));
}

#[test]
fn the_ruler_measures_ten_centimetres_and_four_inches() {
    let shop = Shop::new("home");
    let page = &RenderedPage::of(&shop.imposer().aids(&[Arc::new(Frame::new((210.0, 297.0)))]), 10.0)[0];
    let ends = |y: f64| {
        let inked: Vec<f64> =
            (0..1125).map(|x| f64::from(x) / 10.0).filter(|&x| page.at((x + 0.01, y))[0] < 128).collect();
        inked[inked.len() - 1] - inked[0]
    };
    assert!((ends(289.3) - 100.0).abs() < 0.15 && (ends(292.2) - 101.6).abs() < 0.15);
}

#[test]
fn a_booklet_folds_into_reading_order() {
    let shop = Shop::new("home");
    let booklet = shop.imposer().saddle_stitched(&numbered(8, shop.imposer().half_page()));
    let sides = RenderedPage::of(&booklet, 1.0);
    let numbers: Vec<[u8; 2]> = sides.iter().map(|side| [146.0, 150.0].map(|x| side.at((x, 100.0))[0])).collect();
    assert_eq!((numbers, booklet.duplex), (vec![[8, 1], [2, 7], [6, 3], [4, 5]], Some(Flip::ShortEdge)));
}

#[test]
fn a_press_gets_single_pages_in_fours_with_the_back_cover_last() {
    let pages =
        RenderedPage::of(&Shop::new("press").imposer().reading_order(&numbered(6, Size::new(100.0, 150.0))), 1.0);
    assert_eq!(pages.iter().map(|page| page.at((60.0, 60.0))[0]).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 255, 255, 6]);
    // The trim is 9 mm in: 3 mm of bleed, and bare paper for the marks.
    assert_eq!([7.5, 4.5].map(|x| pages[0].at((x, 60.0))[0]), [1, 255]);
}

#[test]
fn no_part_of_a_kit_starts_on_the_back_of_another() {
    let (mut shop, a4) = (Shop::new("home"), Size::new(210.0, 297.0));
    let part =
        |count, duplex| Document { sheets: numbered(count, a4).into_iter().map(PrintSheet::new).collect(), duplex };
    let (tiles, rules) = (part(2, None), part(3, Some(Flip::LongEdge)));
    let parts = [("a".to_owned(), &rules), ("b".to_owned(), &tiles), ("c".to_owned(), &rules)];
    let (kit, starts) = shop.imposer().bound(&parts);
    let numbers: Vec<u8> = RenderedPage::of(&kit, 0.5).iter().map(|page| page.at((100.0, 100.0))[0]).collect();
    assert_eq!((numbers, starts), (vec![1, 2, 3, 255, 1, 255, 2, 255, 1, 2, 3, 255], vec![0, 4, 8, 12]));

    shop.profile.backs = Backs::ShortEdge;
    let pages = RenderedPage::of(&shop.imposer().bound(&parts).0, 0.5);
    assert_eq!([pages[0].at((10.0, 10.0)), pages[1].at((200.0, 287.0))], [[0; 3]; 2], "backs turn to read as a book");
    shop.profile.backs = Backs::Fold;
    assert_eq!(shop.imposer().bound(&parts).1, [0, 3, 5, 8]);
}

#[test]
fn a_deck_goes_to_a_press_in_the_profiles_order() {
    let (mut shop, deck) = (Shop::new("drivethru"), [DrawnPiece { count: 2, ..piece(0, (63.5, 88.9), 0) }]);
    let orders = [(CardOrder::BackFront, "BFBF"), (CardOrder::FrontBack, "FBFB"), (CardOrder::BackLast, "FFB")];
    for (order, expected) in orders {
        shop.profile.card_order = order;
        let pages = RenderedPage::of(&shop.imposer().single_cards(&deck), 2.0);
        let sides: String = pages.iter().map(|page| if page.at((7.2, 6.2))[2] == 30 { 'F' } else { 'B' }).collect();
        assert_eq!(sides, expected);
        assert!((pages[0].size - Size::new(69.85, 95.25)).to_vec2().hypot() < 0.01, "2.75 × 3.75 in");
    }
}

#[test]
fn a_press_map_folds_into_the_fewest_equal_panels() {
    let (xs, ys) = Shop::new("press").imposer().folds(Size::new(863.6, 558.8), (1, 1));
    assert_eq!((xs.len(), ys), (3, vec![279.4]), "22 × 34 in folds to 8.5 × 11");
}

#[test]
fn the_mark_that_the_cross_covers_is_numbered_with_the_offset_to_give() {
    let sheet = Shop::new("home").imposer().calibration();
    let pages = RenderedPage::of(&sheet, 10.0);
    assert!(pages[0].at((105.0, 50.0))[0] < 128 && pages[0].at((50.0, 148.5))[0] < 128);
    let mut labels = Vec::new();
    sheet.sheets[1].frame.walk(&mut |item, _, _| {
        if let crate::canvas::Item::Text(place, run) = item {
            labels.push((run.text.to_string(), *place * run.ink().center()));
        }
    });
    let label = |text: &str, nth: usize| labels.iter().filter(|(said, _)| said == text).nth(nth).unwrap().1;
    // If the front shows 3 mm to the left of the back's middle and 1 mm below it, the back must move by −3, 1.
    assert!(pages[1].at((105.0 - 3.0, label("−3", 0).y))[0] < 128);
    assert!(pages[1].at((label("1", 1).x, 148.5 + 1.0))[0] < 128);
    assert!(pages[1].at((105.0 - 3.0, label("−2.5", 0).y))[0] > 128);
}
