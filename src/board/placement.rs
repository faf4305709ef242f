//! A board as searches see it.

use super::{geometry::Geometry, grid::Board, size::Size};

/// A start and the squares that it reaches. This is all that a search chooses: the *walls* are
/// the other neighbours of those squares, and the rest is *outside* and stays open.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Placement {
    pub start: usize,
    pub inside: Vec<usize>,
}

impl Placement {
    /// The same shape on the least size that holds it.
    pub fn cropped(&self, size: Size) -> (Self, Size) {
        let places = || self.inside.iter().map(|&square| size.coordinates(square));
        let (top, left) = places().fold((usize::MAX, usize::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let (bottom, right) = places().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let small = Size::of(bottom - top + 1, right - left + 1);
        let index = |(row, column): (usize, usize)| (row - top) * small.columns() + column - left;
        (Self { start: index(size.coordinates(self.start)), inside: places().map(index).collect() }, small)
    }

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
