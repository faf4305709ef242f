//! A board as searches see it.

use super::{geometry::Geometry, grid::Board};

/// A start and the squares that it reaches. This is all that a search chooses: the *walls* are
/// the other neighbours of those squares, and the rest is *outside* and stays open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub start: usize,
    pub inside: Vec<usize>,
}

impl Placement {
    /// The board with obstacles on the walls and on `blocked`.
    pub fn board(&self, geometry: &Geometry, blocked: &[usize]) -> Board {
        let mut open = vec![true; geometry.size.area()];
        for &square in &self.inside {
            geometry.neighbours(square).for_each(|near| open[near] = false);
        }
        self.inside.iter().for_each(|&square| open[square] = true);
        blocked.iter().for_each(|&square| open[square] = false);
        Board::from_parts(geometry.size, open, self.start)
    }
}
