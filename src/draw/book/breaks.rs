//! Chooses where a paragraph's lines end, all together, after Knuth and Plass.

/// A stretch of text between two places where a line may end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fragment {
    /// Its first byte.
    pub start: usize,
    /// The byte after its last, spaces aside.
    pub end: usize,
    pub width: f64,
    /// The space after it, which vanishes at the end of a line.
    pub space: f64,
    /// How far the gap after it can comfortably open.
    pub stretch: f64,
    /// The width of the hyphen that is added if a line ends here; 0 for none.
    pub hyphen: f64,
    /// The cost of ending a line here.
    pub penalty: f64,
    /// Whether a line must end here.
    pub forced: bool,
}

/// The share of a space that justification may take away.
const SHRINK: f64 = 0.24;
/// For two hyphens in a row, or one before the last line.
const REPEATED_HYPHEN: f64 = 9_000.0;
/// For a last line shorter than `RUNT_SHARE` of the measure.
const RUNT: f64 = 6_000.0;
const RUNT_SHARE: f64 = 0.13;

/// The index after the last piece of each line. A piece wider than `width` has a line to itself.
pub fn break_lines(pieces: &[Fragment], width: f64, justified: bool) -> Vec<usize> {
    // The least cost of setting the first n pieces, and where the last of those lines starts.
    let mut best = vec![(0.0, 0); pieces.len() + 1];
    for (index, last) in pieces.iter().enumerate() {
        let (mut natural, mut spaces, mut stretch) = (last.hyphen, 0.0, 0.0);
        best[index + 1] = (f64::INFINITY, index);
        for start in (0..=index).rev() {
            let piece = &pieces[start];
            natural += piece.width;
            if start < index {
                (natural, spaces, stretch) = (natural + piece.space, spaces + piece.space, stretch + piece.stretch);
            }
            let (slack, shrink) = (width - natural, if justified { spaces * SHRINK } else { 0.0 });
            if start < index && (piece.forced || slack < -shrink - 1e-6) {
                break;
            }
            let ratio = match slack {
                ..0.0 => (-slack / shrink.max(1e-6)).min(1.0),
                _ if last.forced => 0.0,
                _ if justified => slack / stretch.max(width * 0.005),
                _ => slack / (width * 0.25),
            };
            let mut cost = (10.0 + 100.0 * ratio.powi(3)).powi(2) + last.penalty.powi(2);
            if start > 0 && pieces[start - 1].hyphen > 0.0 && (last.hyphen > 0.0 || last.forced) {
                cost += REPEATED_HYPHEN;
            }
            if last.forced && start > 0 && natural < width * RUNT_SHARE {
                cost += RUNT;
            }
            if best[start].0 + cost < best[index + 1].0 {
                best[index + 1] = (best[start].0 + cost, start);
            }
        }
    }
    let mut ends: Vec<usize> =
        std::iter::successors(Some(pieces.len()), |&end| (end > 0).then(|| best[end].1)).collect();
    ends.pop();
    ends.reverse();
    ends
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(widths: &[f64]) -> Vec<Fragment> {
        let word = |(index, &width)| Fragment {
            width,
            space: 1.0,
            stretch: 0.5,
            forced: index + 1 == widths.len(),
            ..Fragment::default()
        };
        widths.iter().enumerate().map(word).collect()
    }

    #[test]
    fn an_early_line_gives_up_a_word_to_mend_a_later_one() {
        // "aaa bb cc ddddd" in six: first fit leaves "cc" alone on a line.
        assert_eq!(break_lines(&words(&[3.0, 2.0, 2.0, 5.0]), 6.0, false), [1, 3, 4]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

        #[test]
        fn every_word_is_set_and_no_line_is_too_long(widths in prop::collection::vec(1.0..12.0, 1..60), justified: bool) {
            let (ends, mut start) = (break_lines(&words(&widths), 30.0, justified), 0);
            prop_assert_eq!(ends.last(), Some(&widths.len()));
            for end in ends {
                let space = if justified { 1.0 - SHRINK } else { 1.0 };
                prop_assert!(widths[start..end].iter().sum::<f64>() + (end - start - 1) as f64 * space <= 30.001);
                start = end;
            }
        }
    }
}
