//! One walk, move by move.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{
    approximation::approximate_distribution,
    chain::Chain,
    hops::{Hop, Hops},
};
use crate::{
    base::{Result, limits},
    board::{Board, Rules, Square},
};

/// The least share that [`Walk::distribution`] leaves out. Rounding could keep it from ever reaching a smaller one.
const LEAST_TAIL: f64 = 1e-6;

/// A piece that walks on and on, for those who want to watch it. [`Simulation`](super::Simulation) is quicker at many games.
///
/// ```
/// use returned_knight::{Rules, Square, Walk};
///
/// let mut walk = Walk::new("N## ##.".parse()?, &Rules::default(), 0)?;
/// walk.advance(7);
/// assert_eq!((walk.square(), Vec::from_iter(walk.histogram())), (Square::new(1, 2), vec![(2, 3)]));
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walk {
    board: Board,
    rules: Rules,
    hops: Hops,
    random: Rng,
    at: Hop,
    /// The moves since it was last on the start.
    length: u64,
    histogram: BTreeMap<u64, u64>,
}

impl Walk {
    /// Puts the piece on the start. Its moves depend on the seed alone. Fails past 10,000 squares.
    pub fn new(board: Board, rules: &Rules, seed: u64) -> Result<Self> {
        board.size().check_area(limits::STUDY_SQUARES, "a walk")?;
        rules.check_size(board.size())?;
        let (hops, random) = (Hops::new(&Chain::new(&board, rules)), Rng::with_seed(seed));
        Ok(Self {
            board,
            rules: rules.clone(),
            at: hops.start,
            hops,
            random,
            length: 0,
            histogram: BTreeMap::new(),
        })
    }

    /// Makes so many moves, unless the start has none.
    pub fn advance(&mut self, moves: u64) {
        for _ in 0..if self.at.degree > 0 { moves } else { 0 } {
            (self.at, self.length) = (self.hops.draw(self.at, &mut self.random), self.length + 1);
            if self.at.square == self.hops.start.square {
                *self.histogram.entry(std::mem::take(&mut self.length)).or_default() += 1;
            }
        }
    }

    /// Where the piece is.
    pub fn square(&self) -> Square {
        Square::at(self.board.size(), self.at.square as usize)
    }

    /// Each return time so far, in ascending order, with how often it occurred.
    pub fn histogram(&self) -> impl Iterator<Item = (u64, u64)> {
        self.histogram.iter().map(|(&length, &count)| (length, count))
    }

    /// What the histogram approaches: P(T = n) from n = 0, in floating point, until at most the share `tail` is left.
    pub fn distribution(&self, tail: f64) -> Vec<f64> {
        approximate_distribution(&self.board, &self.rules, |_, left| left <= tail.max(LEAST_TAIL))
    }

    /// The E edges that the piece can reach.
    pub fn moves(&self) -> Vec<[Square; 2]> {
        let Chain { squares, moves } = Chain::new(&self.board, &self.rules);
        let ends = moves.iter().enumerate().flat_map(|(from, moves)| moves.iter().map(move |&to| [from, to]));
        ends.filter(|[from, to]| from < to)
            .map(|ends| ends.map(|state| Square::at(self.board.size(), squares[state])))
            .collect()
    }
}
