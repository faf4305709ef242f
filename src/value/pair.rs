//! The (degree, edges) pairs that give a value.

use serde::{Deserialize, Serialize};

use super::target::Target;
use crate::board::Piece;

/// A start's degree d and its component's edges E, with value 2E/d.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub degree: usize,
    pub edges: usize,
}

impl Pair {
    pub fn value(self) -> Target {
        Target::reduced(2 * self.edges as u64, self.degree.max(1) as u64)
    }

    /// Every pair with E ≥ d that has the value and that `piece` has the moves for, by rising d.
    pub fn all(value: Target, piece: &Piece) -> Vec<Self> {
        if value.numerator() == 0 {
            return vec![Self { degree: 0, edges: 0 }];
        }
        if value.is_below_two() {
            return Vec::new();
        }
        let step = value.degree_step();
        let pair = |degree: u64| Self {
            degree: degree as usize,
            edges: usize::try_from(value.numerator() * degree / (2 * value.denominator()))
                .unwrap_or(usize::MAX),
        };
        (1..=piece.jumps().len() as u64 / step).map(|multiple| pair(multiple * step)).collect()
    }
}

/// The next number of the form 2E/d above or below `from`, with d among the `degrees` and E from d to
/// `most_edges`.
pub(crate) fn next_value(
    from: Target,
    degrees: impl Iterator<Item = usize>,
    most_edges: usize,
    upward: bool,
) -> Option<Target> {
    let most_edges = most_edges as u64;
    let candidates = degrees.map(|degree| degree as u64).filter_map(|degree| {
        let (scaled, unit) = (from.numerator() * degree, 2 * from.denominator());
        let edges = if upward {
            (scaled / unit + 1).max(degree)
        } else {
            scaled.div_ceil(unit).saturating_sub(1).min(most_edges)
        };
        Target::new(2 * edges, degree).ok().filter(|_| (degree..=most_edges).contains(&edges))
    });
    if upward { candidates.min() } else { candidates.max() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_has_exactly_the_pairs_that_give_it() {
        let knight = Piece::default();
        let every = (1..=8).flat_map(|degree| (degree..=250).map(move |edges| Pair { degree, edges }));
        for value in (1..=60).flat_map(|p| (1..=17).map(move |q| Target::reduced(p, q))) {
            let expected: Vec<Pair> = every.clone().filter(|pair| pair.value() == value).collect();
            assert_eq!(Pair::all(value, &knight), expected, "{value}");
        }
    }
}
