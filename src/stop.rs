//! The one stop condition that every long computation polls.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// Stops running work from another thread or a signal handler. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks the work to stop; it returns the best that it has.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Asking the system for the memory in use is too slow to do at every poll.
const MEMORY_POLL_MILLISECONDS: u64 = 10;

/// Time, cancellation and memory. Once reached, it stays reached.
#[derive(Debug)]
pub(crate) struct Stop {
    began: Instant,
    time_limit: Option<Duration>,
    cancel: Cancel,
    memory_limit: Option<u64>,
    next_memory_poll: AtomicU64,
    out_of_memory: AtomicBool,
}

impl Stop {
    pub fn new(time_limit: Option<Duration>, memory_limit: Option<u64>, cancel: Cancel) -> Self {
        Self {
            began: Instant::now(),
            time_limit,
            cancel,
            memory_limit,
            next_memory_poll: AtomicU64::new(MEMORY_POLL_MILLISECONDS),
            out_of_memory: AtomicBool::new(false),
        }
    }

    pub fn never() -> Self {
        Self::new(None, None, Cancel::default())
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    pub fn reached(&self) -> bool {
        self.cause().is_some()
    }

    /// What stopped the work, to follow "stopped by".
    pub fn cause(&self) -> Option<&'static str> {
        if self.cancel.is_cancelled() {
            return Some("an interrupt");
        }
        let elapsed = self.elapsed();
        let now = elapsed.as_millis() as u64;
        if self.memory_limit.is_some() && now >= self.next_memory_poll.load(Relaxed) {
            self.next_memory_poll.store(now + MEMORY_POLL_MILLISECONDS, Relaxed);
            self.reserve(0);
        }
        if self.out_of_memory.load(Relaxed) {
            return Some("the memory limit");
        }
        self.time_limit.is_some_and(|limit| elapsed >= limit).then_some("the time limit")
    }

    /// Whether `bytes` more fit. A fifth of the limit is kept for growth between polls.
    pub fn has_room(&self, bytes: usize) -> bool {
        self.memory_limit.is_none_or(|limit| {
            let used = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
            (used + bytes) as u64 <= limit - limit / 5
        })
    }

    /// As [`has_room`](Self::has_room), but stops the work if they do not.
    pub fn reserve(&self, bytes: usize) -> bool {
        let fits = self.has_room(bytes);
        self.out_of_memory.fetch_or(!fits, Relaxed);
        fits
    }
}
