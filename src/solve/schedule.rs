//! How work is divided. Amounts are in the units of [`Slice`], roughly 50 ns.

use crate::{
    base::Workers,
    reason::{Question, Slice},
};

/// What an easy case needs.
const SMALLEST_SLICE: u64 = 1000;
/// About 20 ms, which is how long a stop can go unnoticed.
const LARGEST_SLICE: u64 = 400_000;
/// A slice is the work done so far over this, which limits what is wasted past a proof's end.
const DONE_PER_SLICE: u64 = 4;
/// A smaller slice does not pay for waking threads.
const PARALLEL_SLICE: u64 = 10_000;

/// Exact work that comes before any local search, since most cases need no more.
pub(super) const HEAD_START: u64 = 2 * SMALLEST_SLICE;
/// The bound is close when fewer than this many walls lie between it and a better board.
const CLOSE_GAP: usize = 4;
/// While the bound is close, exact work earns the local search only this fraction of itself.
const CLOSE_DIVISOR: u64 = 8;

/// The next slice for something that has had `done` so far.
pub(super) fn next_slice(done: u64, workers: &Workers) -> Slice<'_> {
    let work = (done / DONE_PER_SLICE).clamp(SMALLEST_SLICE, LARGEST_SLICE);
    Slice { work, workers: if work >= PARALLEL_SLICE { workers } else { Workers::alone() } }
}

/// The local search that `exact_work` on a question earns: much while the proof is far off.
pub(super) fn local_work_earned(question: &Question, exact_work: u64) -> u64 {
    let is_close = question.most_walls.is_some_and(|most| most.0 < question.least_walls.0 + CLOSE_GAP);
    if is_close { exact_work / CLOSE_DIVISOR } else { exact_work }
}
