//! How few walls a case needs, by how many squares it may have.

use super::fact::Floor;
use crate::board::Walls;

/// A staircase: the more squares are allowed, the lower the floor.
pub(super) struct Floors {
    /// It holds for any number of squares.
    general: Floor,
    /// Higher floors, each with the most squares that it holds for, by rising squares.
    steps: Vec<(usize, Floor)>,
}

impl Default for Floors {
    fn default() -> Self {
        Self { general: Floor::AtLeast(Walls(0)), steps: Vec::new() }
    }
}

impl Floors {
    /// The floor of the placements with at most so many squares.
    pub fn within(&self, most_squares: Option<usize>) -> Floor {
        let step = most_squares.and_then(|squares| self.steps.iter().find(|&&(most, _)| most >= squares));
        step.map_or(self.general, |&(_, floor)| floor)
    }

    /// Says whether that was news.
    pub fn raise(&mut self, most_squares: Option<usize>, floor: Floor) -> bool {
        if floor <= self.within(most_squares) {
            return false;
        }
        self.steps.retain(|&(most, step)| step > floor || most_squares.is_some_and(|squares| most > squares));
        match most_squares {
            Some(squares) => {
                self.steps.insert(self.steps.partition_point(|&(most, _)| most < squares), (squares, floor))
            }
            None => self.general = floor,
        }
        true
    }

    /// Least squares and walls, such that every placement has at least those of one corner.
    pub fn corners(&self) -> impl Iterator<Item = (usize, Walls)> {
        let squares = [0].into_iter().chain(self.steps.iter().map(|&(most, _)| most + 1));
        let floors = self.steps.iter().map(|&(_, floor)| floor).chain([self.general]);
        squares.zip(floors).filter_map(|(squares, floor)| Some((squares, floor.walls()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_exactly_what_it_was_told() {
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..500 {
            let (mut floors, mut told) = (Floors::default(), [Floor::AtLeast(Walls(0)); 9]);
            for _ in 0..8 {
                let most = Some(random.usize(..9)).filter(|&most| most < 8);
                let floor = Floor::above(Some(Walls(random.usize(..9))).filter(|&walls| walls < Walls(8)));
                assert_eq!(floors.raise(most, floor), floor > told[most.unwrap_or(8)]);
                told[..=most.unwrap_or(8)].iter_mut().for_each(|known| *known = floor.max(*known));
                for (squares, &known) in told.iter().enumerate() {
                    let reached = floors.corners().filter(|&(least, _)| least <= squares);
                    assert_eq!(reached.map(|(_, walls)| walls).min(), known.walls());
                    assert_eq!(floors.within(Some(squares)), known);
                }
            }
        }
    }
}
