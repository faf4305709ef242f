//! How work is divided. Amounts are in the units of [`Slice`], roughly 50 ns.

use std::cmp::Reverse;

use crate::{
    base::Workers,
    ledger::{Limits, OpenCase},
    reason::Slice,
};

/// What an easy case needs.
const SMALLEST_SLICE: u64 = 1000;
/// A slice is a quarter of the work done so far, which limits what is wasted past a proof's end.
const DONE_PER_SLICE: u64 = 4;
/// A smaller slice does not pay for waking threads.
const PARALLEL_SLICE: u64 = 10_000;

/// Each defeat in a row after the first halves a racer's work, at most this many times.
const MOST_HALVINGS: u32 = 4;

/// Exact work that comes before any local search, since most cases need no more.
pub(super) const HEAD_START: u64 = 2 * SMALLEST_SLICE;
/// The local search has stalled once it has had this many times the work that its best board took, and this much more.
pub(super) const STALL_FACTOR: u64 = 3;
pub(super) const STALL_WORK: u64 = 10 * Slice::LARGEST;
/// The bound is close when fewer than this many walls lie between it and a better board.
const CLOSE_GAP: usize = 4;
/// The same, for squares.
const CLOSE_SQUARES: usize = 2;
/// While a better board is unlikely, exact work earns the local search only this fraction of itself.
const UNLIKELY_DIVISOR: u64 = 8;
/// The longer it has stalled, the less it earns, down to so many times less again.
const MOST_IDLENESS: u64 = 4;

/// The next slice for something that has had `done` so far.
pub(super) fn next_slice(done: u64, workers: &Workers) -> Slice<'_> {
    let work = (done / DONE_PER_SLICE).clamp(SMALLEST_SLICE, Slice::LARGEST);
    Slice { work, workers: if work >= PARALLEL_SLICE { workers } else { Workers::alone() } }
}

/// The case for a back end that minimises the obstacles on one size. Half the turns go to the
/// case with the most edges: it tends to need the fewest walls, and a good board makes the other
/// cases easy. The rest go to the lowest bound and to the case that has had the fewest.
pub(super) fn back_end_turn(cases: impl Iterator<Item = OpenCase>, turn: u64) -> Option<OpenCase> {
    cases.min_by_key(|open| {
        let (bound, turns) =
            ((turn % 4 == 2).then_some(open.score), turn.is_multiple_of(4).then_some(open.spent));
        (bound, turns, Reverse(open.case.pair.edges))
    })
}

/// A racer's work after some defeats in a row. Whoever won at fewer walls is likely to win again.
pub(super) fn handicapped(work: u64, defeats: u32) -> u64 {
    work >> defeats.saturating_sub(1).min(MOST_HALVINGS)
}

/// The work that the local search gets for `exact_work`: as much while the gap is wide and it has no `idleness`,
/// and else an eighth or less. The gap runs from what was `asked` to the `loosest` limits.
pub(super) fn local_work_earned(asked: Limits, loosest: Limits, exact_work: u64, idleness: u64) -> u64 {
    let walls = asked.most_walls.map(|most| most.0 < asked.least_walls.0 + CLOSE_GAP);
    let squares = asked.most_squares.zip(loosest.most_squares).filter(|_| asked.seeks_fewer_squares);
    let squares = squares.map(|(least, most)| most < least + CLOSE_SQUARES);
    let is_unlikely = walls.into_iter().chain(squares).any(|is_close| is_close || idleness > 0);
    if is_unlikely { exact_work / (UNLIKELY_DIVISOR * idleness.clamp(1, MOST_IDLENESS)) } else { exact_work }
}
