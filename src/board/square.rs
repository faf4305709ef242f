//! Names of squares.

use std::{fmt, str::FromStr};

use super::size::Size;
use crate::base::{Error, Result, quote, refuse};

/// A square as users name it: `b1` (a1 is bottom left) or `row,column` (0,0 is top left).
///
/// Files after `z` are `aa`, `ab`, and so on. Which square `b1` is depends on the board's
/// height, so the two forms never compare equal: compare their [coordinates](Self::coordinates).
///
/// ```
/// use returned_knight::{Size, Square};
///
/// let size = Size::new(8, 8)?;
/// assert_eq!("b1".parse::<Square>()?.coordinates(size)?, (7, 1));
/// assert_eq!(Square::new(7, 1).name(size)?, "b1");
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    row: Row,
    column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    FromTop(usize),
    Rank(usize),
}

impl Square {
    /// The square at `row` and `column`, counted from 0 at the top left.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row: Row::FromTop(row), column }
    }

    /// Its row and column on a board of `size`, from the top left. Fails if it is off the board.
    pub fn coordinates(self, size: Size) -> Result<(usize, usize)> {
        Ok(size.coordinates(self.index(size)?))
    }

    /// Its chess name on a board of `size`. Fails if it is off the board.
    pub fn name(self, size: Size) -> Result<String> {
        Ok(square_name(size, self.index(size)?))
    }

    /// Reads one square, or chess names with commas or spaces between them.
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        if text.trim_start().starts_with(char::is_alphabetic) {
            return text.split([',', ';', ' ']).filter(|name| !name.is_empty()).map(str::parse).collect();
        }
        match text.parse() {
            Err(error) if text.matches(',').count() > 1 => {
                refuse!("{error}; a list takes only names, such as d4,e5")
            }
            only => Ok(vec![only?]),
        }
    }

    pub(crate) fn at(size: Size, index: usize) -> Self {
        let (row, column) = size.coordinates(index);
        Self::new(row, column)
    }

    pub(crate) fn index(self, size: Size) -> Result<usize> {
        let row = match self.row {
            Row::FromTop(row) => Some(row),
            Row::Rank(rank) => size.rows().checked_sub(rank),
        };
        match row {
            Some(row) if row < size.rows() && self.column < size.columns() => {
                Ok(row * size.columns() + self.column)
            }
            _ => refuse!("square {self} is off the {size} board"),
        }
    }
}

/// The letters of a column.
pub(crate) fn file_name(column: usize) -> String {
    let head = if column >= 26 { file_name(column / 26 - 1) } else { String::new() };
    format!("{head}{}", char::from(b'a' + (column % 26) as u8))
}

/// The chess name of the square at an index.
pub(crate) fn square_name(size: Size, square: usize) -> String {
    let (row, column) = size.coordinates(square);
    format!("{}{}", file_name(column), size.rows() - row)
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row {
            Row::FromTop(row) => write!(out, "{row},{}", self.column),
            Row::Rank(rank) => write!(out, "{}{rank}", file_name(self.column)),
        }
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        if let Some((row, column)) = name.split_once(',')
            && let (Ok(row), Ok(column)) = (row.trim().parse(), column.trim().parse())
        {
            return Ok(Self::new(row, column));
        }
        let (file, rank) = name.split_at(name.bytes().take_while(u8::is_ascii_lowercase).count());
        match (file.len(), rank.parse()) {
            (1..=3, Ok(rank)) => {
                let number = file.bytes().fold(0, |sum, letter| sum * 26 + usize::from(letter - b'a') + 1);
                Ok(Self { row: Row::Rank(rank), column: number - 1 })
            }
            _ => refuse!("{} is not a square; write b1, or row,column such as 7,1", quote(text)),
        }
    }
}
