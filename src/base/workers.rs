//! The threads of one call. They start when first needed, and none outlives the call.

use std::{
    sync::{
        Mutex, MutexGuard, OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread::{Builder, JoinHandle},
};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{
    error::{Error, Result},
    limits,
};

/// The number of threads to use, where 0 asks for all cores.
pub(crate) fn thread_count(asked: usize) -> Result<usize> {
    // Asking the system takes longer than constructing a board.
    static CORES: OnceLock<usize> = OnceLock::new();
    match asked {
        0 => Ok(*CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))),
        1..=limits::THREADS => Ok(asked),
        _ => Err(Error::Limit(format!("{asked} threads are too many: the limit is {}", limits::THREADS))),
    }
}

/// A poisoned lock means that another thread panicked, and that panic is on its way to the caller.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics with the lock")
}

/// Waits for its threads when dropped.
#[derive(Default)]
pub(crate) struct Joiner(Vec<JoinHandle<()>>);

impl Joiner {
    pub fn add(&mut self, thread: JoinHandle<()>) {
        self.0.retain(|thread| !thread.is_finished());
        self.0.push(thread);
    }
}

impl Drop for Joiner {
    fn drop(&mut self) {
        // A thread's panic has already reached whoever waited for its result.
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

pub(crate) struct Workers {
    count: usize,
    /// Dropped in order: the pool tells its threads to end, but does not wait for them.
    started: OnceLock<Option<(ThreadPool, Joiner)>>,
}

impl Workers {
    pub const fn new(count: usize) -> Self {
        Self { count, started: OnceLock::new() }
    }

    /// The calling thread alone.
    pub fn alone() -> &'static Self {
        static ALONE: Workers = Workers::new(1);
        &ALONE
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// `None` if the calling thread is to do the work: there is only one worker, or threads
    /// cannot start, as under a cap on memory.
    pub fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let mut joiner = Joiner::default();
            let spawn = |worker: rayon_core::ThreadBuilder| {
                Builder::new().spawn(|| worker.run()).map(|thread| joiner.add(thread))
            };
            let pool = ThreadPoolBuilder::new().num_threads(self.count).spawn_handler(spawn).build();
            Some((pool.ok()?, joiner))
        };
        let started = (self.count > 1).then(|| self.started.get_or_init(start))?;
        started.as_ref().map(|(pool, _)| pool)
    }

    /// Runs `job` once for each worker's index, and returns the results in that order.
    pub fn each<T: Send>(&self, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match self.pool() {
            Some(pool) => pool.broadcast(|worker| job(worker.index())),
            None => (0..self.count).map(job).collect(),
        }
    }
}

/// Maps `items` on up to `threads` threads, keeping their order. An error ends the work early.
pub(crate) fn try_map<T: Sync, U: Send>(
    threads: usize,
    items: &[T],
    job: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let next = AtomicUsize::new(0);
    let shares = Workers::new(threads.min(items.len())).each(|_| {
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
