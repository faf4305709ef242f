//! The dimensions of a board.

use std::{fmt, str::FromStr};

use crate::base::{Error, Result, limits, quote, refuse, serde_as_text};

/// Rows by columns, each at least 1. Parses from `8x8`, `8X8`, `8×8` or `8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// The contest's limit.
    pub(crate) const CONTEST: Self = Self::of(30, 30);

    /// Fails if a side is 0 or past the limit.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        if rows == 0 || columns == 0 {
            refuse!("a board needs at least one row and one column, not {rows}x{columns}");
        }
        if rows.max(columns) > limits::SIDE {
            refuse!(Limit, "{rows}x{columns} is too large: a side is at most {}", limits::SIDE);
        }
        Ok(Self::of(rows, columns))
    }

    pub(crate) const fn of(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of squares.
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// The longer side.
    pub fn side(self) -> usize {
        self.rows.max(self.columns)
    }

    /// Refuses a size with more than `most` squares for `job`.
    pub(crate) fn check_area(self, most: usize, job: &str) -> Result<()> {
        if self.area() > most {
            refuse!(Limit, "{self} has {} squares; the limit for {job} is {most}", self.area());
        }
        Ok(())
    }

    pub(crate) fn coordinates(self, square: usize) -> (usize, usize) {
        (square / self.columns, square % self.columns)
    }

    /// All squares, by their distance from the middle.
    pub(crate) fn centre_first(self) -> impl Iterator<Item = usize> {
        let mut squares = Vec::from_iter(0..self.area());
        squares.sort_by_cached_key(|&square| {
            let (row, column) = self.coordinates(square);
            (2 * row + 1).abs_diff(self.rows).pow(2) + (2 * column + 1).abs_diff(self.columns).pow(2)
        });
        squares.into_iter()
    }

    pub(crate) fn transposed(self) -> Self {
        Self::of(self.columns, self.rows)
    }

    pub(crate) fn fits_in(self, other: Self) -> bool {
        self.rows <= other.rows && self.columns <= other.columns
    }

    /// This size with neither side above `side`.
    pub(crate) fn clipped(self, side: usize) -> Self {
        Self::of(self.rows.min(side), self.columns.min(side))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => refuse!("{} is not a size; write ROWSxCOLUMNS, such as 8x8", quote(text)),
        }
    }
}

serde_as_text!(Size);
