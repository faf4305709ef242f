//! The Markov chain on the squares that the piece can reach.

use crate::board::{Board, Rules, Site};

/// States are numbered in breadth-first order, so the start is state 0.
pub(super) struct Chain {
    /// The square of each state.
    pub squares: Vec<usize>,
    pub moves: Vec<Vec<usize>>,
}

impl Chain {
    pub fn new(board: &Board, rules: &Rules) -> Self {
        let site = Site::of(board, rules);
        let squares = site.take_component(board.start_index(), &mut board.open().to_vec());
        let mut states = vec![0; site.area()];
        squares.iter().enumerate().for_each(|(state, &square)| states[square] = state);
        let moves = squares
            .iter()
            .map(|&square| site.neighbours(square).map(|near| states[near]).collect())
            .collect();
        Self { squares, moves }
    }

    pub fn degree_sum(&self) -> usize {
        self.moves.iter().map(Vec::len).sum()
    }
}
