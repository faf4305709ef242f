//! Boards, pieces, and the graph that they make.

mod geometry;
mod piece;
mod site;
mod size;
mod square;
mod symmetry;

use std::fmt;

pub(crate) use geometry::Geometry;
pub use geometry::Rules;
pub use piece::Piece;
pub(crate) use site::{Pins, Placement, Site};
pub use size::Size;
pub use square::Square;
pub(crate) use square::{file_name, square_name};

use crate::{Result, error::refuse};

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

    /// The board's graph, with its obstacles and start as pins.
    pub(crate) fn site(&self, rules: &Rules) -> Site {
        let blocked = (0..self.open.len()).filter(|&square| !self.open[square]).collect();
        Site::new(
            Geometry::new(self.size, rules),
            Pins { start: Some(self.start), open: Vec::new(), blocked },
        )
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

/// Stores a type in JSON as the string that users write for it.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
