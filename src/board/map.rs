//! A board that is to be added to.

use super::{geometry::Rules, grid::Board, size::Size, square::Square};

/// A size, the obstacles that are already there, and perhaps the start. It parses from any form that a
/// [`Board`] does, but needs no start.
///
/// ```
/// use returned_knight::{Objective, Query};
///
/// let solver = Query::new().map(&"... ... ..# ...".parse()?).minimize([Objective::Obstacles]).build()?;
/// assert_eq!(solver.solve("22/3".parse()?)?.added_obstacles(), Some(0));
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) size: Size,
    pub(crate) open: Vec<bool>,
    pub(crate) start: Option<usize>,
    pub(crate) rules: Option<Rules>,
}

impl Map {
    /// The numbers of rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rules that it names, if it was read from a JSON record.
    pub fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref()
    }

    pub(crate) fn blocked(&self) -> impl Iterator<Item = Square> {
        (0..self.open.len()).filter(|&index| !self.open[index]).map(|index| Square::at(self.size, index))
    }
}

impl From<Board> for Map {
    fn from(board: Board) -> Self {
        Self {
            size: board.size(),
            open: board.open().to_vec(),
            start: Some(board.start_index()),
            rules: None,
        }
    }
}
