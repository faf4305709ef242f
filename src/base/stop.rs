//! The one stop condition that every long computation polls.

use std::{
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

/// Stops running work from another thread or a signal handler. Clones share one flag, and it
/// stays raised.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// Asks the work to stop; it returns the best that it has.
    pub fn cancel(&self) {
        self.flag.store(true, Relaxed);
    }

    /// A clone that also stops its work once `time` has passed from now. Unlike a query's time limit,
    /// which each target gets afresh, this bounds a whole run.
    #[must_use]
    pub fn within(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { flag: self.flag.clone(), deadline }
    }

    /// Whether [`cancel`](Self::cancel) was called, or the time of [`within`](Self::within) is over.
    pub fn is_cancelled(&self) -> bool {
        self.cause().is_some()
    }

    /// Which of those two it is.
    pub fn cause(&self) -> Option<StopCause> {
        if self.flag.load(Relaxed) {
            return Some(StopCause::Cancelled);
        }
        self.deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| StopCause::TimeLimit)
    }
}

/// What ended a call before its work was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopCause {
    /// A [`Cancel`].
    Cancelled,
    /// The time limit.
    TimeLimit,
    /// The memory limit.
    MemoryLimit,
}

/// Words to follow "stopped by".
impl fmt::Display for StopCause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Cancelled => "an interrupt",
            Self::TimeLimit => "the time limit",
            Self::MemoryLimit => "the memory limit",
        })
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
    tripped: OnceLock<StopCause>,
}

impl Stop {
    pub fn new(time_limit: Option<Duration>, memory_limit: Option<u64>, cancel: Cancel) -> Self {
        Self {
            began: Instant::now(),
            time_limit,
            cancel,
            memory_limit,
            next_memory_poll: AtomicU64::new(MEMORY_POLL_MILLISECONDS),
            tripped: OnceLock::new(),
        }
    }

    /// With no limits.
    pub fn on(cancel: &Cancel) -> Self {
        Self::new(None, None, cancel.clone())
    }

    pub fn never() -> Self {
        Self::on(&Cancel::default())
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

    /// For work that has no partial result, and so leaves by `?`.
    pub fn check(&self) -> Result<(), StopCause> {
        self.cause().map_or(Ok(()), Err)
    }

    /// Stops the work for a cause that was seen elsewhere. The first cause stays.
    pub fn trip(&self, cause: StopCause) {
        self.tripped.get_or_init(|| cause);
    }

    pub fn cause(&self) -> Option<StopCause> {
        if let Some(cause) = self.cancel.cause() {
            return Some(cause);
        }
        let elapsed = self.elapsed();
        let now = elapsed.as_millis() as u64;
        if self.memory_limit.is_some() && now >= self.next_memory_poll.load(Relaxed) {
            self.next_memory_poll.store(now + MEMORY_POLL_MILLISECONDS, Relaxed);
            self.reserve(0);
        }
        let is_late = self.time_limit.is_some_and(|limit| elapsed >= limit);
        self.tripped.get().copied().or(is_late.then_some(StopCause::TimeLimit))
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
        if !fits {
            self.trip(StopCause::MemoryLimit);
        }
        fits
    }
}
