//! Edges, outlines and numberings.

use std::collections::BTreeSet;

use crate::base::{Dir, Grid, Hex, Hexside, Orientation, Rng, Stagger};
use crate::model::Board;
use crate::model::read::walk::{Hand, hexsides, meet};
use crate::source::testing::{Files, rounds, says};

fn map(toml: &str) -> Files {
    Files::free(&format!(
        "[map]\ngrid = '''\n_....\n.....\n.....\n.....\n'''\nlegend = {{ '.' = 'clear', _ = 'none' }}\n{toml}"
    ))
}

fn board(toml: &str) -> Board {
    map(toml).load().scenario.board.unwrap()
}

fn named(board: &Board, sides: &[Hexside]) -> Vec<String> {
    sides
        .iter()
        .map(|&side| format!("{}|{}", board.grid.name(side.hex), board.grid.name(board.grid.across(side).hex)))
        .collect()
}

#[test]
fn a_walk_south_has_the_east_on_its_left() {
    let board = board("[[map.edge]]\nkind = 'stream'\nhexes = ['0302', '0303']\non = 'left'");
    assert_eq!(named(&board, &board.edges[0].sides), ["0302|0401", "0302|0402", "0303|0402", "0303|0403"]);
}

#[test]
fn pairs_that_do_not_meet_are_separate_edges() {
    let board = board("[[map.edge]]\nkind = 'wall'\nbetween = [['0302', '0401'], ['0302', '0402'], ['0104', '0204']]");
    let edges: Vec<_> = board.edges.iter().map(|edge| named(&board, &edge.sides)).collect();
    assert_eq!(edges, [&["0302|0401", "0302|0402"][..], &["0104|0204"]]);
}

/// The hexes that can be reached from `start` without crossing `sides`.
fn flood(grid: &Grid, start: Hex, sides: &[Hexside]) -> BTreeSet<Hex> {
    let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(hex) = open.pop() {
        for side in Dir::ALL.map(|dir| Hexside { hex, dir }) {
            let other = grid.across(side);
            if grid.index(other.hex).is_some()
                && !sides.contains(&side)
                && !sides.contains(&other)
                && seen.insert(other.hex)
            {
                open.push(other.hex);
            }
        }
    }
    seen
}

#[test]
fn any_walk_from_rim_to_rim_is_one_chain_that_cuts_the_map_in_two() {
    let mut judged = 0;
    for seed in rounds(1500) {
        let mut rng = Rng::new(seed, &[]);
        let (orientation, stagger) = (
            [Orientation::Flat, Orientation::Pointy][seed as usize % 2],
            [Stagger::Even, Stagger::Odd][seed as usize / 2 % 2],
        );
        let grid = Grid { cols: 9, rows: 8, orientation, stagger, ..Grid::default() };
        let board =
            Board { cells: vec![Some(0); grid.count()], terrains: vec![dry()], grid: grid.clone(), ..Board::default() };
        let mut bank = vec![Hex { col: 2 + rng.below(5) as i32, row: 0 }];
        for _ in 0..200 {
            let next = grid.neighbour(bank[bank.len() - 1], Dir::ALL[rng.below(6) as usize]);
            // It may touch itself only at a bend, so that it encloses nothing.
            let is_free = bank.iter().rev().skip(2).all(|&hex| grid.distance(hex, next) > 1) && !bank.contains(&next);
            if is_free && (1..8).contains(&next.col) && next.row > 0 && bank[bank.len() - 1].row < 7 {
                bank.push(next);
            }
        }
        if bank[bank.len() - 1].row < 7 {
            continue;
        }
        // Walking south, the left hand is the east.
        for (hand, far_col) in [(Hand::Left, 8), (Hand::Right, 0)] {
            let sides = hexsides(&board, &bank, hand).unwrap();
            assert!(sides.windows(2).all(|pair| meet(&grid, pair[0], pair[1])), "seed {seed}");
            let near = flood(&grid, bank[0], &sides);
            assert!(
                bank.iter().all(|hex| near.contains(hex)) && !near.contains(&Hex { col: far_col, row: 4 }),
                "seed {seed}"
            );
            judged += 1;
        }
    }
    assert!(judged > 200, "{judged}");
}

fn dry() -> crate::model::Kind {
    crate::model::Kind::default()
}

#[test]
fn a_walk_that_ends_where_it_began_is_a_ring() {
    let ring = "[[map.edge]]\nkind = 'wall'\nhexes = ['0302', '0402', '0403', '0304', '0203', '0202', '0302']\non = ";
    let [outside, inside] = ["'left'", "'right'"].map(|hand| board(&format!("{ring}{hand}")).edges.remove(0));
    assert_eq!([outside.sides.len(), inside.sides.len(), inside.bank.len()], [18, 6, 6]);
    says(
        map("[[map.edge]]\nkind = 'wall'\nhexes = ['0302', '0304', '0303']\non = 'left'").error(),
        &["turns back on itself at `0304`"],
    );
}

#[test]
fn a_hole_is_off_the_map() {
    assert!(board("").terrain(Hex::default()).is_none());
    says(map("[[map.label]]\ntext = 'X'\nhex = '0101'").error(), &["`0101` is off the map", "hole"]);
}

#[test]
fn each_numbering_names_the_corners_and_reads_its_own_names() {
    for (numbering, top_left, bottom_right) in [
        ("'0101'", "0101", "0504"),
        ("'0000'", "0000", "0403"),
        ("'1021'", "1021", "1424"),
        ("'9701'", "097001", "101004"),
        ("'001001'", "001001", "005004"),
        ("'A1'", "A1", "E4"),
        ("'A01'", "A01", "E04"),
        ("'B000'", "B000", "F003"),
        ("'Y0'", "Y0", "AC3"),
        ("{ first = 'A1', row_first = true }", "A1", "D5"),
        ("{ first = '0105', row_first = true }", "0105", "0409"),
        ("{ from = 'bottom-left' }", "0104", "0501"),
        ("{ first = 'A1', from = 'top-right' }", "E1", "A4"),
    ] {
        let grid = board(&format!("numbering = {numbering}")).grid;
        assert_eq!([grid.name(Hex::default()), grid.name(Hex { col: 4, row: 3 })], [top_left, bottom_right]);
        assert!(grid.hexes().all(|hex| grid.parse(&grid.name(hex)) == Some(hex)), "{numbering}");
    }
    says(map("numbering = 'first'").error(), &["not a numbering", "\"A1\""]);
}

#[test]
fn past_99_columns_both_halves_take_three_digits() {
    let name = |cols| Grid { cols, rows: 2, ..Grid::default() }.name(Hex { col: cols - 1, row: 1 });
    assert_eq!([name(99), name(100)], ["9902", "100002"]);
}
