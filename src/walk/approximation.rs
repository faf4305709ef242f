//! The distribution of the return time in floating point, as far out as a plot needs it.

use super::chain::Chain;
use crate::board::{Board, Rules};

/// The tail counts as geometric once the chance to return within two moves has changed by less than this part of
/// itself, for so many moves in a row.
const TOLERANCE: f64 = 1e-9;
const STEADY_MOVES: usize = 32;

/// P(T = n) from n = 0, until `is_enough` holds of n and P(T > n).
///
/// Once the walk has forgotten where it began, it returns at a steady rate. That spares a large board most of the work. The rate is
/// taken over two moves, since most pieces can return only after an even number.
pub(crate) fn approximate_distribution(
    board: &Board,
    rules: &Rules,
    is_enough: impl Fn(usize, f64) -> bool,
) -> Vec<f64> {
    let chain = Chain::new(board, rules);
    let (mut mass, mut found) =
        (vec![0.0; chain.moves.len()], vec![if chain.moves[0].is_empty() { 1.0 } else { 0.0 }]);
    mass[0] = 1.0 - found[0];
    let (mut left, mut rate, mut steady) = (mass[0], 0.0, 0);
    while !is_enough(found.len() - 1, left) {
        let (last, before_last) = (found[found.len() - 1], found[found.len().saturating_sub(2)]);
        if steady == STEADY_MOVES {
            found.push(before_last * (1.0 - rate));
            left -= before_last * (1.0 - rate);
            continue;
        }
        mass.iter_mut().zip(&chain.moves).for_each(|(mass, moves)| *mass /= moves.len().max(1) as f64);
        mass =
            chain.moves.iter().map(|moves| moves.iter().fold(0.0, |sum, &from| sum + mass[from])).collect();
        let returned = std::mem::take(&mut mass[0]);
        found.push(returned);
        left = mass.iter().sum();
        let earlier = std::mem::replace(&mut rate, (last + returned) / (last + returned + left));
        steady = if (rate - earlier).abs() < TOLERANCE * rate { steady + 1 } else { 0 };
    }
    found
}

#[cfg(test)]
mod tests {
    use num_traits::ToPrimitive;

    use super::*;
    use crate::{testing::Planted, value::evaluate, walk::Analysis};

    #[test]
    fn it_agrees_with_the_exact_distribution() {
        for (text, piece) in [
            ("N... .... .#.. ....", "knight"),
            ("N.. ...", "king"),
            ("N.. ... ...", "queen"),
            ("N.", "wazir"),
            ("N", "knight"),
        ] {
            let (board, rules): (Board, _) =
                (text.parse().unwrap(), Rules::new(piece.parse().unwrap(), false));
            let found = approximate_distribution(&board, &rules, |moves, _| moves == 400);
            let exact = Analysis::new(board, &rules, 400, None).unwrap().distribution;
            assert_eq!(found.len(), exact.len());
            for (found, exact) in found.into_iter().zip(exact.iter().map(|exact| exact.to_f64().unwrap())) {
                assert!((found - exact).abs() <= 1e-6 * exact, "{piece}: {found} for {exact}");
            }
        }
    }

    #[test]
    fn its_mean_is_that_of_the_board() {
        for Planted { setup, placement, .. } in Planted::series(20).take(20) {
            let (board, rules) = (setup.site().board(&placement), setup.rules());
            let mean = evaluate(board.clone(), &rules).return_time().to_f64();
            let found = approximate_distribution(&board, &rules, |moves, _| moves as f64 > 400.0 * mean);
            let sum: f64 =
                found.iter().enumerate().map(|(moves, probability)| moves as f64 * probability).sum();
            assert!((sum / mean - 1.0).abs() < 1e-4, "{sum} for {mean} on {setup:?}");
        }
    }
}
