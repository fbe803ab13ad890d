//! The small parsers take any text without a panic, and what they accept is sound.

use crate::base::{Color, Grid, Mm, Numbering, Rng};
use crate::model::Scenario;
use crate::source::Sources;
use crate::source::testing::{damage, rounds};

#[test]
fn damaged_lengths_colours_and_hex_names_never_panic() {
    let samples = ["1 1/4in", "19.5mm", "#b5332e cmyk(10, 90, 85, 5)", "0101", "101001", "AB12", "seagreen"];
    let mut accepted = [0; 3];
    for seed in rounds(4000) {
        let text = damage(samples[seed as usize % samples.len()].as_bytes(), &mut Rng::new(seed, &[]));
        let text = String::from_utf8_lossy(&text);
        accepted[0] += text.parse::<Mm>().inspect(|length| assert!(length.0.is_finite())).iter().count();
        accepted[1] += text.parse::<Color>().iter().count();
        if let Ok(numbering) = text.parse::<Numbering>() {
            let grid = Grid { cols: 3, rows: 3, numbering, ..Grid::default() };
            assert!(grid.hexes().all(|hex| grid.parse(&grid.name(hex)) == Some(hex)), "{text}");
            accepted[2] += 1;
        }
        let grid = Grid { cols: 99, rows: 99, ..Grid::default() };
        assert!(grid.parse(&text).is_none_or(|hex| grid.name(hex) == text));
    }
    assert!(accepted.iter().all(|&count| count > 20), "{accepted:?}");
}

#[test]
fn damaged_grids_are_refused_or_have_a_cell_for_every_hex() {
    let map = "[map]\nlegend = { x = 'clear', w = 'woods', _ = 'none' }\nnumbering = '0101'\n\
        grid = '''\nx w x x\nx x x _\nw x x x\n'''\npath = [{ kind = 'road', hexes = ['0101', '0303'] }]\n\
        edge = [{ kind = 'stream', hexes = ['0201', '0203'], on = 'left' }, { kind = 'wall', between = ['0101', '0102'] }]";
    let mut boards = 0;
    for seed in rounds(300) {
        let damaged = damage(map.as_bytes(), &mut Rng::new(seed, &[]));
        match Scenario::try_from_sources(Sources::in_memory("test", [("scenario.toml", damaged)])) {
            Ok(Scenario { board: Some(board), .. }) => {
                assert_eq!(board.cells.len(), board.grid.count(), "seed {seed}");
                boards += 1;
            }
            Ok(_) => {}
            Err(errors) => assert!(errors.to_string().contains("scenario.toml:"), "seed {seed}: {errors}"),
        }
    }
    assert!(boards > 10, "{boards}");
}
