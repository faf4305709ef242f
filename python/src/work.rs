//! Long work runs on a thread that never touches Python. The caller's thread waits without the GIL, and
//! wakes to pass on progress and to let Python handle signals.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, RecvTimeoutError, channel},
    },
    thread,
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use returned_knight as rk;

use crate::{
    arguments::wrong_type,
    results::{InternalError, Object, describe, exception, objectives, result},
};

const POLL: Duration = Duration::from_millis(10);
/// How long stopped work gets to hand in what it has. After that it winds up unheeded.
const GRACE: Duration = Duration::from_millis(100);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

enum News {
    Stage(String),
    Bounds(Vec<rk::Bound>),
    Steps(&'static str, usize, usize),
}

type Queue = Vec<(Instant, News)>;

/// What the work has to tell, if anyone listens.
#[derive(Clone)]
pub struct Reporter(Option<Arc<Mutex<Queue>>>);

impl Reporter {
    fn with_queue<T: Default>(&self, change: impl FnOnce(&mut Queue) -> T) -> T {
        self.0.as_ref().map_or_else(T::default, |queue| {
            change(&mut queue.lock().unwrap_or_else(PoisonError::into_inner))
        })
    }

    pub fn event(&self, event: rk::Event) {
        self.with_queue(|queue| match event {
            rk::Event::Stage(_, text) => queue.push((Instant::now(), News::Stage(text.to_owned()))),
            rk::Event::Estimate(estimate) => queue.push((Instant::now(), News::Stage(estimate.to_string()))),
            rk::Event::Bounds(bounds @ [_, ..]) => {
                queue.push((Instant::now(), News::Bounds(bounds.to_vec())))
            }
            _ => {}
        });
    }

    /// Only the furthest count since the last poll is passed on.
    pub fn steps(&self, what: &'static str, done: usize, total: usize) {
        self.with_queue(|queue| match queue.last_mut() {
            Some((time, News::Steps(same, before, all))) if (*same, *all) == (what, total) => {
                (*time, *before) = (Instant::now(), done.max(*before));
            }
            _ => queue.push((Instant::now(), News::Steps(what, done, total))),
        });
    }
}

/// An exception, with what the work had when it was stopped.
pub struct Halt<T> {
    pub error: PyErr,
    pub partial: Option<T>,
}

impl<T> From<PyErr> for Halt<T> {
    fn from(error: PyErr) -> Self {
        Self { error, partial: None }
    }
}

impl<T> From<Halt<T>> for PyErr {
    fn from(halt: Halt<T>) -> Self {
        halt.error
    }
}

/// Gives the exception the attribute `partial`, so that finished work is not lost with it.
pub fn with_partial<'py>(py: Python<'py>, error: PyErr, partial: impl IntoPyObject<'py>) -> PyErr {
    // A callback's own exception may refuse attributes, and is still the one to raise.
    let _ = error.value(py).setattr("partial", partial);
    error
}

pub fn spawn(job: impl FnOnce() + Send + 'static) -> PyResult<()> {
    Ok(thread::Builder::new()
        .name("returned-knight".to_owned())
        .stack_size(STACK_BYTES)
        .spawn(job)
        .map(drop)?)
}

/// Waits for a message, and calls `between` at each poll.
pub fn wait<T: Send>(
    py: Python,
    receiver: &mut Receiver<T>,
    mut between: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    loop {
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(message) => return Ok(message),
            Err(RecvTimeoutError::Timeout) => py.check_signals().and_then(|()| between())?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(InternalError::new_err("the work ended in a panic; please report it"));
            }
        }
    }
}

/// Runs a job that heeds `cancel`. An exception from a signal or from `progress` raises that flag.
pub fn run<T: Send + 'static>(
    py: Python,
    cancel: &rk::Cancel,
    progress: Option<&Object>,
    job: impl FnOnce(&Reporter) -> rk::Result<T> + Send + 'static,
) -> Result<T, Halt<T>> {
    if let Some(progress) = progress.filter(|progress| !progress.is_callable()) {
        return Err(wrong_type(progress, "a function as progress").into());
    }
    let (reporter, began, mut bounds) =
        (Reporter(progress.map(|_| Arc::default())), Instant::now(), Vec::new());
    let mut report = || {
        for (time, news) in reporter.with_queue(std::mem::take) {
            let (message, steps) = match news {
                News::Stage(text) => (text, None),
                News::Steps(what, done, total) => (format!("{what}: {done} of {total}"), Some((done, total))),
                News::Bounds(moved) => {
                    bounds = moved;
                    (bounds.iter().map(describe).collect::<Vec<_>>().join(", "), None)
                }
            };
            let (seconds, (done, total)) = ((time - began).as_secs_f64(), steps.unzip());
            let news = result(py, "Progress", (seconds, message, objectives(py, &bounds)?, done, total))?;
            progress.map(|progress| progress.call1((news,))).transpose()?;
        }
        Ok(())
    };
    let ((sender, mut receiver), theirs) = (channel(), reporter.clone());
    spawn(move || drop(sender.send(job(&theirs))))?;
    match wait(py, &mut receiver, &mut report) {
        Ok(outcome) => match (report(), outcome) {
            (Ok(()), outcome) => Ok(outcome.map_err(exception)?),
            (Err(error), outcome) => Err(Halt { error, partial: outcome.ok() }),
        },
        Err(error) => {
            cancel.cancel();
            let partial = py.detach(move || receiver.recv_timeout(GRACE)).ok().and_then(Result::ok);
            Err(Halt { error, partial })
        }
    }
}

/// As [`run`], for a job that cannot be stopped. A small one is not worth a thread.
pub fn run_plain<T: Send + 'static>(
    py: Python,
    is_small: bool,
    job: impl FnOnce() -> rk::Result<T> + Send + 'static,
) -> PyResult<T> {
    if is_small { job().map_err(exception) } else { Ok(run(py, &rk::Cancel::default(), None, |_| job())?) }
}

/// A fresh flag for one call, so that stopping it spoils no other.
pub fn cancel_within(total_time: Option<Duration>) -> rk::Cancel {
    total_time.map_or_else(rk::Cancel::default, |time| rk::Cancel::default().within(time))
}
