//! Questions and answers.

mod answer;
mod problem;
mod record;
mod target;

use std::{fmt, path::PathBuf, str::FromStr, time::Duration};

pub use answer::{Answer, Bound, Status};
pub use problem::Objective;
pub(crate) use problem::{Key, Problem, Room, Written};
pub(crate) use record::{FORMAT, Record, check_format};
pub(crate) use target::Pair;
pub use target::Target;

use crate::{
    Cancel, Error, Result, Rules, Size, Square,
    error::{quote, refuse},
    limits,
    stop::Stop,
};

/// The engine that searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Construction, local search, bounds and exact searches together.
    #[default]
    Auto,
    /// SAT alone: varisat, or an outside solver.
    Sat,
    /// Integer programming alone: microlp, or HiGHS or CBC.
    Ilp,
    /// Every set of obstacles in turn, for small boards.
    Exhaustive,
}

impl fmt::Display for Backend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let all = [Self::Auto, Self::Sat, Self::Ilp, Self::Exhaustive];
        match all.into_iter().find(|backend| backend.to_string().eq_ignore_ascii_case(text)) {
            Some(backend) => Ok(backend),
            None => refuse!("{} is not a back end; choose from auto, sat, ilp, exhaustive", quote(text)),
        }
    }
}

/// How hard to try. None of this changes a proven answer.
#[derive(Clone, Debug)]
pub(crate) struct Effort {
    pub backend: Backend,
    pub program: Option<PathBuf>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// 0 stands for all cores until the query is validated.
    pub threads: usize,
    pub seed: u64,
    pub cancel: Cancel,
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            backend: Backend::Auto,
            program: None,
            time_limit: Some(Duration::from_secs(60)),
            memory_limit: None,
            threads: 0,
            seed: 0,
            cancel: Cancel::default(),
        }
    }
}

impl Effort {
    /// Starts the clock for one target.
    pub fn stop(&self) -> Stop {
        Stop::new(self.time_limit, self.memory_limit, self.cancel.clone())
    }
}

/// The number of threads to use, where 0 asks for all cores.
pub(crate) fn thread_count(asked: usize) -> Result<usize> {
    match asked {
        0 => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
        1..=limits::THREADS => Ok(asked),
        _ => Err(Error::Limit(format!("{asked} threads are too many: the limit is {}", limits::THREADS))),
    }
}

/// Builds a [`Solver`](crate::Solver). The default is the contest's problem.
///
/// ```
/// use returned_knight::{Objective, Query, Status};
///
/// let solver = Query::new().board("8x8".parse()?).minimize([Objective::Obstacles]).build()?;
/// let answer = solver.solve("100".parse()?)?;
/// assert_eq!(answer.status(), Status::Optimal);
/// assert_eq!(answer.board().unwrap().obstacles(), 3);
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    written: Written,
    effort: Effort,
}

impl Query {
    /// A knight on any board up to 30×30, with nothing to minimise and 60 s for each target.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for exactly this size.
    pub fn board(mut self, size: Size) -> Self {
        self.written.board = Some(size);
        self
    }

    /// Allows any size up to this one.
    pub fn max_board(mut self, size: Size) -> Self {
        self.written.max_board = Some(size);
        self
    }

    /// Sets the piece, and whether the board is a torus.
    pub fn rules(mut self, rules: Rules) -> Self {
        (self.written.piece, self.written.torus) = (Some(rules.piece), rules.torus);
        self
    }

    /// Sets the objectives; later ones break ties.
    pub fn minimize(mut self, objectives: impl IntoIterator<Item = Objective>) -> Self {
        self.written.minimize = objectives.into_iter().collect();
        self
    }

    /// Pins the start. Pins need an exact [`board`](Self::board).
    pub fn start(mut self, square: Square) -> Self {
        self.written.start = Some(square.to_string());
        self
    }

    /// Keeps a square free of obstacles. It may still be out of reach.
    pub fn open(mut self, square: Square) -> Self {
        self.written.open.push(square.to_string());
        self
    }

    /// Puts an obstacle on a square.
    pub fn blocked(mut self, square: Square) -> Self {
        self.written.blocked.push(square.to_string());
        self
    }

    /// Chooses the engine.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.effort.backend = backend;
        self
    }

    /// Runs an outside solver as the back end. With [`Backend::Auto`], its name says which kind
    /// it is: HiGHS and CBC are ILP solvers, and anything else is a SAT solver.
    pub fn solver(mut self, program: impl Into<PathBuf>) -> Self {
        self.effort.program = Some(program.into());
        self
    }

    /// Sets the time for each target; `None` lifts the limit.
    pub fn time_limit(mut self, limit: Option<Duration>) -> Self {
        self.effort.time_limit = limit;
        self
    }

    /// Stops a search before the whole process holds this many bytes.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.effort.memory_limit = Some(bytes);
        self
    }

    /// Sets the number of threads; 0, the default, is all cores.
    pub fn threads(mut self, threads: usize) -> Self {
        self.effort.threads = threads;
        self
    }

    /// Seeds the local search.
    pub fn seed(mut self, seed: u64) -> Self {
        self.effort.seed = seed;
        self
    }

    /// Lets another thread stop the work.
    pub fn cancel_with(mut self, cancel: Cancel) -> Self {
        self.effort.cancel = cancel;
        self
    }

    pub(crate) fn validate(mut self) -> Result<(Problem, Effort)> {
        self.effort.threads = thread_count(self.effort.threads)?;
        Ok((self.written.try_into()?, self.effort))
    }
}
