//! What the user fixed on a board of one size.

use super::{
    count::{Obstacles, Walls},
    grid::Board,
    group::Group,
    size::Size,
    square::square_name,
};

/// Squares that the user fixed, as sorted indices, and the symmetry that the reachable ones must have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pins {
    pub start: Option<usize>,
    /// Never obstacles; they may be out of reach.
    pub open: Vec<usize>,
    pub blocked: Vec<usize>,
    pub symmetry: Group,
}

impl Pins {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_squares(&self) -> bool {
        self.start.is_some() || !self.open.is_empty() || !self.blocked.is_empty()
    }

    /// Whether they are `other` on another size, counted from the top or from the bottom.
    pub fn are_like(&self, size: Size, other: &Self, other_size: Size) -> bool {
        let places = |pins: &Self, size: Size, from_top: bool| {
            let place = |&square: &usize| {
                let (row, column) = size.coordinates(square);
                (if from_top { row } else { size.rows() - row }, column)
            };
            [pins.start.as_slice(), &pins.open, &pins.blocked]
                .map(|kind| Vec::from_iter(kind.iter().map(place)))
        };
        self.symmetry == other.symmetry
            && [true, false].into_iter().any(|top| places(self, size, top) == places(other, other_size, top))
    }

    pub fn obstacles(&self, walls: Walls) -> Obstacles {
        Obstacles(walls.0 + self.blocked.len())
    }

    /// The walls among `obstacles`, which must be enough for the pinned ones.
    pub fn walls(&self, obstacles: Obstacles) -> Walls {
        Walls(obstacles.0.checked_sub(self.blocked.len()).expect("pinned obstacles are always counted"))
    }

    /// The first pinned square that a board of the right size breaks, in words.
    pub fn broken_by(&self, board: &Board) -> Option<String> {
        let name = |square| square_name(board.size(), square);
        if let Some(start) = self.start.filter(|&start| start != board.start_index()) {
            return Some(format!("the start is {}, but must be {}", name(board.start_index()), name(start)));
        }
        let broken = |pins: &[usize], open: bool, kind| {
            pins.iter()
                .find(|&&square| board.open()[square] != open)
                .map(|&square| format!("{} must be {kind}", name(square)))
        };
        broken(&self.open, true, "open").or_else(|| broken(&self.blocked, false, "an obstacle"))
    }
}
