//! A walk that the page plays.

use returned_knight::{Board, Size, Walk};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    board::{index, rules},
};

/// The exact distribution leaves out this share of the longest walks.
const TAIL: f64 = 0.05;
/// The mean is noted whenever the moves have grown by one part in so many.
const NOTES: u32 = 64;

/// The same seed and number of moves give the same state, in whatever steps they are made.
#[wasm_bindgen]
pub struct Walker {
    walk: Walk,
    size: Size,
    moves: u32,
    next_note: u32,
    /// Numbers of returns, each with the mean up to it.
    means: Vec<(u64, f64)>,
}

#[wasm_bindgen]
impl Walker {
    #[wasm_bindgen(constructor)]
    pub fn new(fen: &str, piece: &str, shape: &str, seed: u32) -> Result<Walker> {
        let board: Board = fen.parse()?;
        let size = board.size();
        Ok(Self {
            walk: Walk::new(board, &rules(piece, shape)?, seed.into())?,
            size,
            moves: 0,
            next_note: 1,
            means: Vec::new(),
        })
    }

    /// Walks on until it has made so many moves in all.
    #[wasm_bindgen(js_name = walkTo)]
    pub fn walk_to(&mut self, moves: u32) {
        while self.moves < moves {
            let next = moves.min(self.next_note);
            self.walk.advance((next - self.moves).into());
            self.moves = next;
            if next == self.next_note {
                self.next_note = next.saturating_add(1 + next / NOTES);
                self.means.extend(self.mean().filter(|mean| self.means.last() != Some(mean)));
            }
        }
    }

    fn mean(&self) -> Option<(u64, f64)> {
        let (returns, moves) = self
            .walk
            .histogram()
            .fold((0, 0), |(returns, moves), (length, count)| (returns + count, moves + length * count));
        (returns > 0).then(|| (returns, moves as f64 / returns as f64))
    }

    /// Where it is, and its returns so far.
    pub fn tally(&self) -> Result<String> {
        let means = Vec::from_iter(self.means.iter().copied().chain(self.mean()));
        let (square, histogram) =
            (index(self.walk.square(), self.size)?, Vec::from_iter(self.walk.histogram()));
        Ok(json!({"moves": self.moves, "square": square, "histogram": histogram, "means": means}).to_string())
    }

    /// P(T = n) from n = 0.
    pub fn distribution(&self) -> Vec<f64> {
        self.walk.distribution(TAIL)
    }
}
