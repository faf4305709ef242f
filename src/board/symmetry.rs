//! Reflections, rotations and, where edges are joined, shifts. Every leaper is symmetric under all of them.

use super::{geometry::Geometry, size::Size};

/// A map of the board onto itself that keeps moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    size: Size,
    /// Bit 0 flips the rows, bit 1 flips the columns, bit 2 transposes.
    turn: u8,
    shift: (usize, usize),
}

impl Symmetry {
    /// All of them, the identity first.
    pub fn all(geometry: &Geometry) -> impl Iterator<Item = Self> + use<> {
        let Geometry { size, shape, .. } = *geometry;
        let turns = if size.rows() == size.columns() && shape.transposes() { 8 } else { 4 };
        let shifts = shape.shifts(size);
        (0..shifts.area()).flat_map(move |shift| {
            (0..turns).map(move |turn| Self { size, turn, shift: shifts.coordinates(shift) })
        })
    }

    /// One that shifts nothing. A `turn` that transposes needs a square size.
    pub(super) fn turning(size: Size, turn: u8) -> Self {
        Self { size, turn, shift: (0, 0) }
    }

    pub fn apply(self, square: usize) -> usize {
        self.apply_at(self.size.coordinates(square))
    }

    /// The image of the square at a row and a column. This takes no division.
    #[inline]
    pub fn apply_at(self, (mut row, mut column): (usize, usize)) -> usize {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        if self.turn & 1 != 0 {
            row = rows - 1 - row;
        }
        if self.turn & 2 != 0 {
            column = columns - 1 - column;
        }
        if self.turn & 4 != 0 {
            (row, column) = (column, row);
        }
        let wrapped = |at: usize, side: usize| if at < side { at } else { at - side };
        wrapped(row + self.shift.0, rows) * columns + wrapped(column + self.shift.1, columns)
    }

    /// The image of a set, sorted.
    pub fn image(self, squares: &[usize]) -> Vec<usize> {
        let mut image: Vec<usize> = squares.iter().map(|&square| self.apply(square)).collect();
        image.sort_unstable();
        image
    }
}
