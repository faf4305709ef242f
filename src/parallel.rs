//! Scoped threads: none outlives the call that started it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Result;

/// Runs `job` once for each of `threads` indices, and returns the results in that order.
pub(crate) fn in_parallel<T: Send>(threads: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let job = &job;
        // A share whose thread cannot start, as under a memory cap, is done here instead.
        let others: Vec<_> = (1..threads)
            .map(|index| {
                std::thread::Builder::new().spawn_scoped(scope, move || job(index)).map_err(|_| index)
            })
            .collect();
        let mut results = vec![job(0)];
        for other in others {
            results.push(other.map_or_else(job, |thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }));
        }
        results
    })
}

/// Maps `items` on up to `threads` threads, keeping their order. An error ends the work early.
pub(crate) fn try_map<T: Sync, U: Send>(
    threads: usize,
    items: &[T],
    job: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let next = AtomicUsize::new(0);
    let shares = in_parallel(threads.min(items.len()), |_| {
        let indices =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < items.len());
        let share: Result<Vec<(usize, U)>> = indices.map(|index| Ok((index, job(&items[index])?))).collect();
        share.inspect_err(|_| next.store(items.len(), Relaxed))
    });
    let mut results: Vec<(usize, U)> =
        shares.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
