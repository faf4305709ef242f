//! A board as users see it.

use std::fmt;

use super::{size::Size, square::Square};
use crate::base::{Result, refuse};

/// A rectangle of open squares and obstacles, with one start.
///
/// ```
/// use returned_knight::Board;
///
/// let board: Board = r#"{"...", "..N", "..#", "..."}"#.parse()?;
/// assert_eq!(board.rows(), ["...", "..N", "..#", "..."]);
/// assert_eq!(board.fen(), "3/2N/2*/3");
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// In row-major order, like every square index in this crate.
    open: Vec<bool>,
    start: usize,
}

impl Board {
    /// A board that is open but for the `blocked` squares.
    pub fn new(size: Size, start: Square, blocked: &[Square]) -> Result<Self> {
        let mut open = vec![true; size.area()];
        for square in blocked {
            open[square.index(size)?] = false;
        }
        let index = start.index(size)?;
        if !open[index] {
            refuse!("the start {start} is blocked");
        }
        Ok(Self::from_parts(size, open, index))
    }

    pub(crate) fn from_parts(size: Size, open: Vec<bool>, start: usize) -> Self {
        Self { size, open, start }
    }

    /// The numbers of rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The start's row and column, from the top left.
    pub fn start(&self) -> (usize, usize) {
        self.size.coordinates(self.start)
    }

    /// The start, in the form that [`new`](Self::new) takes.
    pub fn start_square(&self) -> Square {
        Square::at(self.size, self.start)
    }

    /// Whether `square` has no obstacle. Fails if it is off the board.
    pub fn is_open(&self, square: Square) -> Result<bool> {
        Ok(self.open[square.index(self.size)?])
    }

    /// The squares that have obstacles, row by row from the top.
    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        self.blocked_indices().map(|index| Square::at(self.size, index))
    }

    /// The number of `#` squares.
    pub fn obstacles(&self) -> usize {
        self.open.iter().filter(|&&open| !open).count()
    }

    /// The rows from the top: `.` open, `#` obstacle, `N` start.
    pub fn rows(&self) -> Vec<String> {
        let text = |row: &[bool]| row.iter().map(|&open| if open { '.' } else { '#' }).collect();
        let mut rows: Vec<String> = self.open.chunks(self.size.columns()).map(text).collect();
        let (row, column) = self.start();
        rows[row].replace_range(column..=column, "N");
        rows
    }

    /// The board in FEN, with `*` for an obstacle.
    pub fn fen(&self) -> String {
        let shorten = |row: &String| {
            let runs = row.as_bytes().chunk_by(|a, b| (*a, *b) == (b'.', b'.'));
            runs.map(|run| match run[0] {
                b'.' => run.len().to_string(),
                b'#' => "*".to_owned(),
                _ => "N".to_owned(),
            })
            .collect::<String>()
        };
        self.rows().iter().map(shorten).collect::<Vec<_>>().join("/")
    }

    pub(crate) fn blocked_indices(&self) -> impl Iterator<Item = usize> {
        (0..self.open.len()).filter(|&index| !self.open[index])
    }

    pub(crate) fn start_index(&self) -> usize {
        self.start
    }

    pub(crate) fn open(&self) -> &[bool] {
        &self.open
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.rows().join("\n"))
    }
}
