//! How few walls a case needs, by how many squares it may have.

use super::fact::LowerBound;
use crate::board::Walls;

/// Lower bounds on the walls, which fall in steps as more squares are allowed.
pub(super) struct Staircase {
    /// It holds for any number of squares.
    general: LowerBound,
    /// Stronger bounds, each with the most squares that it holds for, by rising squares.
    steps: Vec<(usize, LowerBound)>,
}

impl Default for Staircase {
    fn default() -> Self {
        Self { general: LowerBound::AtLeast(Walls(0)), steps: Vec::new() }
    }
}

impl Staircase {
    /// The lower bound of the placements with at most so many squares.
    pub fn within(&self, most_squares: Option<usize>) -> LowerBound {
        let step = most_squares.and_then(|squares| self.steps.iter().find(|&&(most, _)| most >= squares));
        step.map_or(self.general, |&(_, lower_bound)| lower_bound)
    }

    /// Takes in a bound for at most so many squares, and says whether it is stronger than what was known.
    pub fn raise(&mut self, most_squares: Option<usize>, lower_bound: LowerBound) -> bool {
        if lower_bound <= self.within(most_squares) {
            return false;
        }
        self.steps
            .retain(|&(most, step)| step > lower_bound || most_squares.is_some_and(|squares| most > squares));
        match most_squares {
            Some(squares) => self
                .steps
                .insert(self.steps.partition_point(|&(most, _)| most < squares), (squares, lower_bound)),
            None => self.general = lower_bound,
        }
        true
    }

    /// Least squares and walls, such that every placement has at least those of one corner.
    pub fn corners(&self) -> impl Iterator<Item = (usize, Walls)> {
        let squares = [0].into_iter().chain(self.steps.iter().map(|&(most, _)| most + 1));
        let bounds = self.steps.iter().map(|&(_, lower_bound)| lower_bound).chain([self.general]);
        squares.zip(bounds).filter_map(|(squares, lower_bound)| Some((squares, lower_bound.walls()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_exactly_what_it_was_told() {
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..500 {
            let (mut staircase, mut told) = (Staircase::default(), [LowerBound::AtLeast(Walls(0)); 9]);
            for _ in 0..8 {
                let most = Some(random.usize(..9)).filter(|&most| most < 8);
                let lower_bound =
                    LowerBound::above(Some(Walls(random.usize(..9))).filter(|&walls| walls < Walls(8)));
                assert_eq!(staircase.raise(most, lower_bound), lower_bound > told[most.unwrap_or(8)]);
                told[..=most.unwrap_or(8)].iter_mut().for_each(|known| *known = lower_bound.max(*known));
                for (squares, &known) in told.iter().enumerate() {
                    let reached = staircase.corners().filter(|&(least, _)| least <= squares);
                    assert_eq!(reached.map(|(_, walls)| walls).min(), known.walls());
                    assert_eq!(staircase.within(Some(squares)), known);
                }
            }
        }
    }
}
