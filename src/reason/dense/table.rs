//! The most edges for each number of squares in turn.
//!
//! The most are on a connected set, since parts can be moved together until a move joins them.

use std::sync::Mutex;

use super::search::{Decisions, RADIUS, Search};
use crate::{
    base::lock,
    board::{Piece, Placement, Size},
    reason::{
        frontier::{Portion, explore},
        progress::Progress,
        reasoner::Slice,
    },
};

const PORTION: Portion = Portion { nodes: 1, work: 50_000 };

pub(super) struct Table {
    piece: Piece,
    /// Exact, by the number of squares.
    most_edges: Vec<usize>,
    /// A set that has them for each number from 2, with the size that it fills.
    pub shapes: Vec<(Placement, Size)>,
    /// One square more has no more edges than this. The search for so many is paused at `open`.
    next: usize,
    open: Vec<Decisions>,
}

impl Table {
    pub fn new(piece: Piece) -> Self {
        Self {
            next: piece.moves() / 2,
            piece,
            most_edges: vec![0, 0],
            shapes: Vec::new(),
            open: vec![Vec::new()],
        }
    }

    /// No set of so many squares has more edges. Past what is known, each adds at most half of its
    /// moves, as the furthest square in some direction does.
    pub fn most_edges(&self, squares: usize) -> usize {
        let beyond = || self.next + (squares - self.most_edges.len()) * (self.piece.moves() / 2);
        self.most_edges.get(squares).copied().unwrap_or_else(beyond)
    }

    /// Whether more work could lower [`most_edges`](Self::most_edges) for so many squares.
    pub fn can_improve(&self, squares: usize) -> bool {
        self.most_edges.len() <= squares && self.most_edges.len() * self.piece.reach() <= RADIUS
    }

    pub fn advance(&mut self, slice: Slice) {
        let idle = Mutex::new(Vec::new());
        let progress = explore(&mut self.open, slice, PORTION, |stack, work| {
            let kept = lock(&idle).pop();
            let mut search =
                kept.unwrap_or_else(|| Search::new(self.piece.jumps(), &self.most_edges, self.next));
            let descent = search.descend(stack, work);
            lock(&idle).push(search);
            descent
        });
        match progress {
            Progress::Paused => return,
            Progress::Exhausted => self.next -= 1,
            Progress::Found(shape) => {
                self.shapes.push(shape.cropped(Size::of(256, 256)));
                self.most_edges.push(self.next);
                self.next += self.piece.moves() / 2;
            }
        }
        self.open = vec![Vec::new()];
    }
}
