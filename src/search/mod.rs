//! Our own searches and lower bounds. `docs/search.md` describes them.

mod anneal;
mod bits;
mod colour;
mod growth;
mod inseparable;
mod isoperimetry;
mod removal;
mod shapes;
#[cfg(test)]
mod tests;

pub(crate) use anneal::Annealer;
pub(crate) use colour::two_colour_search;
pub(crate) use growth::Growth;
pub(crate) use inseparable::Core;
pub(crate) use isoperimetry::Isoperimetry;
pub(crate) use removal::Removal;

use crate::{board::Placement, stop::Stop};

/// The state of an exact search after a slice of work.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Found(Placement),
    /// Proven: there is no placement (or no further one).
    Exhausted,
    Paused,
}

/// A slice of work. Slices are counted, not timed, so that one thread repeats exactly.
#[derive(Clone, Copy)]
pub(crate) struct Slice<'a> {
    /// For each thread, in units of roughly 50 ns.
    pub work: u64,
    pub threads: usize,
    pub stop: &'a Stop,
}

/// An exact search, for one pair and one limit on walls, that can be paused.
pub(crate) trait Prover: Send {
    fn name(&self) -> &'static str;
    fn advance(&mut self, slice: Slice) -> Progress;
}

/// The most items that fit in `capacity`, where `counts` gives the number of items of weight
/// 1, 2, 3 and so on. Taking the lightest first is optimal.
#[inline(always)]
fn most_that_fit(counts: impl Iterator<Item = usize>, mut capacity: usize) -> usize {
    let mut taken = 0;
    for (weight, count) in (1..).zip(counts) {
        if weight * count > capacity {
            return taken + capacity / weight;
        }
        capacity -= weight * count;
        taken += count;
    }
    taken
}
