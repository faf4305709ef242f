//! A chain laid out for sampling.

use fastrand::Rng;

use super::chain::Chain;

/// A move's destination, with where its own moves are, so that a step is one load.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub square: u32,
    first: u32,
    pub degree: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Hops {
    pub start: Hop,
    all: Vec<Hop>,
}

impl Hops {
    pub fn new(chain: &Chain) -> Self {
        let (mut arrivals, mut first) = (Vec::new(), 0);
        for (&square, moves) in chain.squares.iter().zip(&chain.moves) {
            arrivals.push(Hop { square: square as u32, first, degree: moves.len() as u32 });
            first += moves.len() as u32;
        }
        Self { start: arrivals[0], all: chain.moves.iter().flatten().map(|&state| arrivals[state]).collect() }
    }

    /// One of the moves from `at`, which must have some.
    #[inline]
    pub fn draw(&self, at: Hop, random: &mut Rng) -> Hop {
        let choice = (u128::from(random.u64(..)) * u128::from(at.degree)) >> 64;
        self.all[at.first as usize + choice as usize]
    }
}
