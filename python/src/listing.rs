//! The library lists by calling back. A thread that waits for each request turns that into an iterator.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        mpsc::{Receiver, Sender, channel},
    },
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use returned_knight as rk;

use crate::{
    board::Board,
    results::{StoppedError, exception},
    work::{spawn, wait},
};

enum Step {
    Found(Board),
    Ended(rk::Result<Option<rk::StopCause>>),
}

/// Dropping it ends the thread.
struct Search {
    requests: Sender<()>,
    /// The lock is only there to make it `Sync`.
    steps: Mutex<Receiver<Step>>,
    cancel: rk::Cancel,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// An iterator over boards, which searches only while it is asked for the next.
///
/// It ends only when there are no more, or at its `limit`. If the search is stopped first, it raises
/// `StoppedError`, then and ever after.
#[pyclass(module = "returned_knight")]
pub struct Listing {
    search: Option<Search>,
    is_cut_short: bool,
    listed: usize,
    limit: Option<usize>,
    /// The user may take any time between boards, so only our own counts.
    time_left: Option<Duration>,
}

impl Listing {
    /// `solver` must have no time limit of its own.
    pub fn new(
        solver: &rk::Solver,
        target: rk::Target,
        limit: Option<usize>,
        time_left: Option<Duration>,
    ) -> PyResult<Self> {
        let ((requests, requested), (sender, steps), cancel) = (channel(), channel(), rk::Cancel::default());
        let solver = solver.with_cancel(cancel.clone());
        spawn(move || {
            let visit = |answer: &rk::Answer| {
                let board = answer
                    .board()
                    .map(|board| Board { squares: board.clone(), rules: answer.rules().clone() });
                let is_wanted = board
                    .is_none_or(|board| sender.send(Step::Found(board)).is_ok() && requested.recv().is_ok());
                if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            if requested.recv().is_ok() {
                let cause = |listing: rk::Listing| {
                    (!listing.complete).then(|| listing.stopped_by.unwrap_or(rk::StopCause::Cancelled))
                };
                drop(sender.send(Step::Ended(solver.list(target, visit).map(cause))));
            }
        })?;
        let search = Some(Search { requests, steps: Mutex::new(steps), cancel });
        Ok(Self { search, is_cut_short: false, listed: 0, limit, time_left })
    }

    fn stopped(&self, cause: rk::StopCause) -> PyErr {
        StoppedError::new_err(format!(
            "the list is incomplete: it was stopped by {cause}; boards listed: {}",
            self.listed
        ))
    }
}

#[pymethods]
impl Listing {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Board>> {
        if self.is_cut_short {
            return Err(StoppedError::new_err("this listing was cut short; begin a new one"));
        }
        let Some(mut search) = self.search.take().filter(|_| self.limit != Some(self.listed)) else {
            return Ok(None);
        };
        let began = Instant::now();
        self.is_cut_short = true;
        let check_time = || match self.time_left {
            Some(left) if began.elapsed() >= left => Err(self.stopped(rk::StopCause::TimeLimit)),
            _ => Ok(()),
        };
        check_time()?;
        // If the thread is gone, the wait says so.
        let _ = search.requests.send(());
        match wait(py, search.steps.get_mut().expect("it is never locked"), check_time)? {
            Step::Found(board) => {
                self.time_left = self.time_left.map(|left| left.saturating_sub(began.elapsed()));
                (self.search, self.is_cut_short, self.listed) = (Some(search), false, self.listed + 1);
                Ok(Some(board))
            }
            Step::Ended(ending) => {
                ending.map_err(exception)?.map_or(Ok(()), |cause| Err(self.stopped(cause)))?;
                self.is_cut_short = false;
                Ok(None)
            }
        }
    }

    fn __repr__(&self) -> String {
        format!("<Listing: boards listed so far: {}>", self.listed)
    }
}
