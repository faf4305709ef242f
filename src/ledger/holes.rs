//! The theorem on holes: which pairs a knight can have on a plain board. `docs/theorem.md` proves it.

use super::{
    fact::{Fact, LowerBound},
    reason::Reason,
};
use crate::{
    board::{Geometry, Rules, Size},
    problem::Problem,
    value::Pair,
};

/// The theorem is about boards with a side at least this long.
pub(crate) const LEAST_LENGTH: usize = 7;

/// The pairs that one size lacks, although it has the moves and the edges for them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holes {
    /// The shorter side.
    pub width: usize,
    pub length: usize,
    /// Of the empty board.
    pub edges: usize,
}

impl Holes {
    pub const NAME: &str = "the theorem on holes";

    /// `None` where the theorem says nothing.
    pub fn of(size: Size, rules: &Rules) -> Option<Self> {
        (rules.piece.is_knight() && rules.shape().is_flat() && size.side() >= LEAST_LENGTH).then(|| Self {
            width: size.area() / size.side(),
            length: size.side(),
            edges: Geometry::new(size, rules).edges(),
        })
    }

    /// The holes, if every other pair that fits is an answer to `problem`.
    pub fn deciding(problem: &Problem) -> Option<Self> {
        Self::of(problem.size, &problem.rules).filter(|_| problem.is_unconstrained())
    }

    /// The edges that cannot be lost around a start of `degree`, for a width of 3 or more.
    fn impossible_losses(self, degree: usize) -> &'static [usize] {
        match (degree, self.width) {
            (1, 3) => &[0, 1, 2],
            (1, 4) => &[0, 1, 2, 3, 5],
            (1, 5) => &[0, 1, 2, 3, 4, 5],
            (1, _) => &[0, 1, 2, 3, 4, 5, 7],
            (5, _) => &[0, 1],
            (7, _) => &[0, 1, 2],
            _ => &[1],
        }
    }

    /// The holes of one degree, in ascending order.
    pub fn of_degree(self, degree: usize) -> Vec<usize> {
        if self.width <= 2 {
            return (self.length.div_ceil(2)..=self.edges).collect();
        }
        self.impossible_losses(degree).iter().rev().map(|loss| self.edges - loss).collect()
    }

    pub fn contains(self, pair: Pair) -> bool {
        self.edges.checked_sub(pair.edges).is_some_and(|loss| match self.width {
            ..=2 => pair.edges >= self.length.div_ceil(2),
            _ => self.impossible_losses(pair.degree).contains(&loss),
        })
    }

    /// Pins and limits only take boards away, so a hole stays one under any of them.
    pub fn rules_out(self, pair: Pair) -> Option<Fact> {
        self.contains(pair).then(|| Fact::about(pair, LowerBound::Impossible, Reason::Bound(Self::NAME)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{problem::Query, testing::Setup};

    #[test]
    fn the_holes_decide_nothing_under_a_pin_a_symmetry_or_a_limit() {
        let plain = Setup::plain(12, 12, "1,2");
        let pinned = Setup { blocked: vec![0], ..plain.clone() };
        let queries = [
            plain.query(),
            plain.query().max_obstacles(3),
            plain.query().max_squares(9),
            plain.query().symmetry(["half-turn"]),
            Query::new().max_area(99),
            pinned.query(),
        ];
        let decides = queries.map(|query| Holes::deciding(&query.validate().unwrap().0).is_some());
        assert_eq!(decides, [true, false, false, false, false, false]);
    }
}
