//! Each side's best mix in a game where one side's gain is the other's loss.

/// The mix of rows that makes the least payoff highest, and the mix of columns that makes the
/// highest least, by the simplex method. Of equally good plans, the earlier is chosen.
pub fn solve(payoff: &[Vec<f64>]) -> [Vec<f64>; 2] {
    const NOTHING: f64 = 1e-10;
    let (rows, columns) = (payoff.len(), payoff[0].len());
    let shift = 1.0 - payoff.iter().flatten().fold(f64::INFINITY, |least, &value| least.min(value));
    // Maximise the sum of y, with (payoff + shift) y ≤ 1. A row is y, then the slacks, then the limit.
    let limit = columns + rows;
    let line = |row: usize| {
        let slacks = (0..rows).map(move |slack| f64::from(slack == row));
        payoff[row].iter().map(|value| value + shift).chain(slacks).chain([1.0]).collect::<Vec<f64>>()
    };
    let mut table: Vec<Vec<f64>> = (0..rows).map(line).collect();
    table.push((0..=limit).map(|column| -f64::from(column < columns)).collect());
    let mut basis: Vec<usize> = (columns..limit).collect();
    // Bland's rule cannot cycle; the count only guards against rounding.
    for _ in 0..100 * limit {
        let Some(entering) = (0..limit).find(|&column| table[rows][column] < -NOTHING) else { break };
        let room = |row: usize| table[row][limit] / table[row][entering];
        let tightest = |&a: &usize, &b: &usize| room(a).total_cmp(&room(b)).then(basis[a].cmp(&basis[b]));
        let Some(leaving) = (0..rows).filter(|&row| table[row][entering] > NOTHING).min_by(tightest) else { break };
        let pivot: Vec<f64> = table[leaving].iter().map(|value| value / table[leaving][entering]).collect();
        for line in &mut table {
            let factor = line[entering];
            line.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        (table[leaving], basis[leaving]) = (pivot, entering);
    }
    let of_rows = table[rows][columns..limit].to_vec();
    let used = |column| basis.iter().position(|&basic| basic == column).map_or(0.0, |row| table[row][limit]);
    [of_rows, (0..columns).map(used).collect()].map(|weights: Vec<f64>| {
        let total: f64 = weights.iter().map(|weight| weight.max(0.0)).sum();
        weights.iter().map(|weight| weight.max(0.0) / total).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    #[test]
    fn a_game_worked_on_paper() {
        // Row mixes so that 3p − 2(1 − p) = −p + (1 − p), and column so that 3q − (1 − q) = −2q + (1 − q).
        let [rows, columns] = solve(&[vec![3.0, -1.0], vec![-2.0, 1.0]]);
        assert!((rows[0] - 3.0 / 7.0).abs() < 1e-9 && (columns[0] - 2.0 / 7.0).abs() < 1e-9);
        assert_eq!(solve(&vec![vec![0.0; 3]; 2]), [vec![1.0, 0.0], vec![1.0, 0.0, 0.0]]);
    }

    #[test]
    fn neither_side_can_do_better_against_the_others_mix() {
        let mut rng = Rng::new(2, &[]);
        for _ in 0..300 {
            let (height, width) = (1 + rng.below(12) as usize, 1 + rng.below(12) as usize);
            let payoff: Vec<Vec<f64>> =
                (0..height).map(|_| (0..width).map(|_| f64::from(rng.below(5)) / 2.0 - 1.0).collect()).collect();
            let [rows, columns] = solve(&payoff);
            let secured = (0..width).map(|c| (0..height).map(|r| rows[r] * payoff[r][c]).sum::<f64>());
            let conceded = (0..height).map(|r| (0..width).map(|c| columns[c] * payoff[r][c]).sum::<f64>());
            let gap = conceded.fold(f64::MIN, f64::max) - secured.fold(f64::MAX, f64::min);
            assert!(gap.abs() < 1e-7, "{payoff:?}");
        }
    }
}
