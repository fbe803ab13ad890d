//! The small parsers take any text without a panic, and what they accept is sound.

use crate::base::{Color, Grid, Mm, Numbering, Rng};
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
