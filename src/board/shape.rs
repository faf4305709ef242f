//! Which edges of a board are joined, and the moves and symmetries that follow from that.

use super::size::Size;

/// All that the rest of the crate asks about a shape is worked out from [`wraps`](Self::wraps).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Plane,
    Cylinder,
    Torus,
}

impl Shape {
    /// Whether the last row is joined to the first, and the last column to the first.
    pub fn wraps(self) -> [bool; 2] {
        match self {
            Self::Plane => [false, false],
            Self::Cylinder => [false, true],
            Self::Torus => [true, true],
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Plane => "board",
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
        }
    }

    /// Whether it is a piece of the endless plane. Only then can a board be cropped or padded
    /// without changing the moves among the squares that stay.
    pub fn is_flat(self) -> bool {
        self.wraps() == [false, false]
    }

    /// Whether swapping rows and columns gives the same shape.
    pub fn transposes(self) -> bool {
        self.wraps()[0] == self.wraps()[1]
    }

    /// Each cell is one way to slide the board onto itself, by that cell's row and column.
    pub fn shifts(self, size: Size) -> Size {
        let [rows, columns] = self.wraps();
        Size::of(if rows { size.rows() } else { 1 }, if columns { size.columns() } else { 1 })
    }

    /// Reduces a place or a jump in each direction that wraps.
    #[inline]
    pub fn wrapped(self, size: Size, (row, column): (isize, isize)) -> (isize, isize) {
        let wrap = |wraps, at: isize, side| if wraps { at.rem_euclid(side as isize) } else { at };
        (wrap(self.wraps()[0], row, size.rows()), wrap(self.wraps()[1], column, size.columns()))
    }

    /// The square on which a jump from a row and a column lands, unless it leaves the board.
    #[inline]
    pub fn landing(self, size: Size, from: (usize, usize), (down, right): (isize, isize)) -> Option<usize> {
        let (row, column) = self.wrapped(size, (from.0 as isize + down, from.1 as isize + right));
        // A negative number becomes a huge one.
        let (row, column) = (row as usize, column as usize);
        (row < size.rows() && column < size.columns()).then(|| row * size.columns() + column)
    }
}
