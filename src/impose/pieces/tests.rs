use kurbo::{ParamCurveArclen, PathSeg, Point, Vec2};
use proptest::prelude::*;

use super::*;
use crate::impose::testing::{RenderedPage, SPOT, Shop, piece, spot};

const SIZE: f64 = 15.875;

fn counters(count: usize, colors: usize) -> Vec<DrawnPiece> {
    (0..count).map(|index| piece(index, (SIZE, SIZE), (index * colors / count) as u8)).collect()
}

fn sheets(shop: &Shop, pieces: &[DrawnPiece]) -> Document {
    shop.imposer().piece_sheets(&shop.imposer().counter_layout(pieces).unwrap())
}

/// The middle of each piece's spot on its front and on its back, as rendered, with the page's size.
fn spots(document: &Document, count: usize) -> (Vec<[Point; 2]>, Size) {
    let pages = RenderedPage::of(document, 10.0);
    let patches: Vec<_> = pages.iter().map(RenderedPage::patches).collect();
    let find = |index, back: bool| patches[usize::from(back) % patches.len()][&spot(index, back).rgb].center();
    ((0..count).map(|index| [find(index, false), find(index, true)]).collect(), pages[0].size)
}

#[test]
fn each_back_lies_behind_its_front_on_a_partly_filled_sheet() {
    let mut shop = Shop::new("home");
    for (_, backs) in Backs::WORDS {
        shop.profile.backs = backs;
        // Seven of one colour on a row of eleven, then a ragged block of another.
        let pieces: Vec<DrawnPiece> = (0..20).map(|index| piece(index, (SIZE, SIZE), u8::from(index >= 7))).collect();
        let (spots, page) = spots(&sheets(&shop, &pieces), pieces.len());
        for [front, back] in spots {
            // Where the back's spot is when seen through the sheet from the front.
            let through = match backs {
                Backs::ShortEdge => Point::new(back.x, page.height - back.y),
                _ => Point::new(page.width - back.x, back.y),
            };
            // Turned over like a page, the back reads upright, so from behind its spot is at the top right.
            let expected = front + Vec2::new(SIZE - 2.0 * SPOT.x, 0.0);
            assert!(through.distance(expected) <= 0.1 + 1e-6, "{backs:?}: {through} for {expected}");
        }
    }
}

#[test]
fn colours_that_share_a_row_keep_to_the_columns_of_the_sheet() {
    let pieces = counters(9, 3);
    let (spots, _) = spots(&sheets(&Shop::new("home"), &pieces), pieces.len());
    let columns: Vec<f64> = spots.iter().map(|[front, _]| (front.x - spots[0][0].x) / SIZE).collect();
    for (found, column) in columns.iter().zip([0, 1, 2, 4, 5, 6, 8, 9, 10]) {
        assert!((found - f64::from(column)).abs() < 0.02, "{columns:?}");
    }
}

#[test]
fn a_back_offset_moves_only_the_backs() {
    let (mut shop, pieces) = (Shop::new("home"), counters(7, 1));
    for backs in [Backs::LongEdge, Backs::ShortEdge] {
        (shop.profile.backs, shop.profile.back_offset) = (backs, Vec2::ZERO);
        let (plain, _) = spots(&sheets(&shop, &pieces), 7);
        shop.profile.back_offset = Vec2::new(-3.0, 1.0);
        for (moved, plain) in spots(&sheets(&shop, &pieces), 7).0.into_iter().zip(plain) {
            assert_eq!(moved[0], plain[0]);
            assert!((moved[1] - plain[1] - Vec2::new(-3.0, 1.0)).hypot() < 0.06, "{backs:?}");
        }
    }
}

#[test]
fn four_hundred_counters_on_a3_are_true_to_size_on_every_page() {
    let mut shop = Shop::new("home");
    shop.profile.paper = "a3".parse().unwrap();
    let pages = RenderedPage::of(&sheets(&shop, &counters(450, 1)), 4.0);
    assert_eq!(pages.len(), 4);
    // 17 columns and 25 rows fill the first sheet.
    for (page, back, first) in [(0, false, 0), (1, true, 0), (2, false, 425), (3, true, 425)] {
        let patches = pages[page].patches();
        let row = patches[&spot(first, back).rgb].center().distance(patches[&spot(first + 16, back).rgb].center());
        assert!((row / 16.0 - SIZE).abs() < 0.05, "page {page}: {}", row / 16.0);
        assert!((pages[page].size - Size::new(297.0, 420.0)).to_vec2().hypot() < 0.01);
    }
}

#[test]
fn exactly_one_full_sheet_leaves_no_blank_page() {
    let mut shop = Shop::new("home");
    for (paper, full) in [("a4", 11 * 17), ("letter", 12 * 16)] {
        shop.profile.paper = paper.parse().unwrap();
        assert_eq!([full, full + 1].map(|count| sheets(&shop, &counters(count, 1)).sheets.len()), [2, 4], "{paper}");
    }
    let one_sided = [DrawnPiece { back: None, ..piece(0, (SIZE, SIZE), 0) }];
    assert_eq!((sheets(&shop, &one_sided).sheets.len(), sheets(&shop, &one_sided).duplex), (1, None));
}

#[test]
fn a_piece_bleeds_and_its_marks_start_outside_the_bleed() {
    let page = &RenderedPage::of(&sheets(&Shop::new("home"), &counters(1, 1)), 10.0)[0];
    let ground = page.patches()[&[250, 40, 0]];
    assert!((ground.x0 - 8.0).abs() < 0.11 && (ground.width() - SIZE - 4.0).abs() < 0.11, "{ground}");
    let dark = |x: f64, y: f64| page.at((x, y))[1] < 200;
    assert!(dark(10.0, 6.5) && dark(10.0 + SIZE, 6.5) && dark(6.5, 10.0));
    assert!(!dark(10.0, 7.8) && !dark(18.0, 6.5));
}

#[test]
fn nine_poker_cards_fit_a4_and_letter_and_four_fold() {
    let deck: Vec<DrawnPiece> = (0..9).map(|index| piece(index, (63.5, 88.9), 0)).collect();
    for (profile, paper, leaves) in [("home", "a4", 1), ("home", "letter", 1), ("fold", "a4", 3), ("fold", "letter", 3)]
    {
        let mut shop = Shop::new(profile);
        shop.profile.paper = paper.parse().unwrap();
        assert_eq!(shop.imposer().card_layout(&deck).unwrap().leaves(), leaves, "{profile} on {paper}");
    }
}

#[test]
fn a_card_on_its_side_still_turns_over_like_a_page() {
    let (shop, deck) = (Shop::new("fold"), [piece(0, (63.5, 88.9), 0)]);
    let (spots, page) = spots(&shop.imposer().piece_sheets(&shop.imposer().card_layout(&deck).unwrap()), 1);
    let [front, back] = spots[0];
    // The card's top edge is to the right, so its own width runs down the sheet.
    assert!(Point::new(page.width - back.x, back.y).distance(front + (0.0, 63.5 - 2.0 * SPOT.x)) < 0.11);
}

#[test]
fn a_piece_larger_than_the_sheet_is_named() {
    let error = Shop::new("home").imposer().counter_layout(&[piece(7, (250.0, 250.0), 0)]).err().unwrap();
    assert!(error.message().contains("`p7`"), "{error}");
}

#[test]
fn one_die_cuts_every_sheet_and_backs_carry_its_mirror() {
    let mut pieces = counters(300, 5);
    pieces.extend((300..330).map(|index| DrawnPiece { shape: CounterShape::Round, ..piece(index, (19.0, 19.0), 9) }));
    let shop = Shop::new("press");
    let layout = shop.imposer().counter_layout(&pieces).unwrap();
    let die = shop.imposer().die(&layout).unwrap().sheets[0].die.clone().unwrap();
    let sheets = shop.imposer().piece_sheets(&layout).sheets;
    assert!(sheets.len() >= 6);
    let mirrored = Affine::translate((210.0, 0.0)) * Affine::FLIP_X * die.clone();
    for pair in sheets.chunks(2) {
        assert_eq!([&pair[0].die, &pair[1].die], [&Some(die.clone()), &Some(mirrored.clone())]);
    }
}

fn length(path: &BezPath) -> f64 {
    path.segments().map(|segment: PathSeg| segment.arclen(1e-6)).sum()
}

#[test]
fn a_cut_file_makes_each_cut_once() {
    // A row of eleven over a row of two: 11 + 11 + 2 level sides, and 12 + 3 upright ones.
    let (shop, pieces) = (Shop::new("home"), counters(13, 1));
    let cuts = shop.imposer().counter_layout(&pieces).unwrap().cuts(0, 0.0);
    assert!((length(&cuts) - 39.0 * SIZE).abs() < 1e-6);
}

#[test]
fn a_laser_leaves_three_nicks_in_each_piece() {
    let (shop, pieces) = (Shop::new("gamecrafter"), counters(1, 1));
    let layout = shop.imposer().counter_layout(&pieces).unwrap();
    let (cuts, places) = (layout.cuts(0, 0.254), layout.sheets[0].len() as f64);
    assert!((length(&cuts) / places - (4.0 * SIZE - 3.0 * 0.254)).abs() < 1e-3);
    assert_eq!(cuts.subpaths().count() as f64, 3.0 * places);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_mix_is_placed_once_inside_the_margin_with_room_to_bleed(
        kinds in prop::collection::vec((0..3_usize, 0..3_usize, 0..4_u8, 0..40_u32), 1..8),
        die in any::<bool>(),
    ) {
        let shapes = [CounterShape::Square, CounterShape::Round, CounterShape::Hexagon];
        let made = |(index, &(size, shape, ground, count)): (usize, &(usize, usize, u8, u32))| {
            let size = [12.7, SIZE, 25.4][size];
            DrawnPiece { count, shape: shapes[shape], ..piece(index, (size, size), ground) }
        };
        let pieces: Vec<DrawnPiece> = kinds.iter().enumerate().map(made).collect();
        let area = Rect::new(10.0, 10.0, 200.0, 287.0);
        let sheets = if die { arrange::for_die(&pieces, area, 2.0, 6, false) } else { arrange::for_knife(&pieces, area, 2.0) };
        let mut placed = vec![0; pieces.len()];
        for blocks in sheets.unwrap() {
            prop_assert!(blocks.iter().any(|block| block.pieces.iter().any(Option::is_some)));
            for (index, block) in blocks.iter().enumerate() {
                prop_assert!(area.inflate(1e-6, 1e-6).contains_rect(block.bounds()));
                let bled = |block: &PieceBlock| block.bounds().inflate(1.999, 1.999);
                prop_assert!(blocks[..index].iter().all(|other| !bled(other).overlaps(bled(block))));
                for &piece in block.pieces.iter().flatten() {
                    placed[piece] += 1;
                    prop_assert!(block.shape != CounterShape::Square || pieces[piece].grounds() == block.grounds);
                    prop_assert_eq!((pieces[piece].size(), pieces[piece].shape), (block.cell, block.shape));
                }
            }
        }
        prop_assert_eq!(placed, pieces.iter().map(|piece| piece.count).collect::<Vec<_>>());
    }
}
