//! How a query is to be worked on.

use std::{ffi::OsString, fmt, path::PathBuf, str::FromStr, time::Duration};

use crate::base::{Cancel, Error, Result, Stop, quote, refuse};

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
    /// Integer programming alone, on HiGHS in this process. It needs the cargo feature `highs`.
    Highs,
}

impl fmt::Display for Backend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let all = [Self::Auto, Self::Sat, Self::Ilp, Self::Exhaustive, Self::Highs];
        match all.into_iter().find(|backend| backend.to_string().eq_ignore_ascii_case(text)) {
            Some(backend) => Ok(backend),
            None => {
                refuse!("{} is not a back end; choose from auto, sat, ilp, exhaustive, highs", quote(text))
            }
        }
    }
}

/// How hard to try. None of this changes a proven answer.
#[derive(Clone, Debug)]
pub(crate) struct Effort {
    /// `None` leaves the choice to the program's name, or else to [`Backend::Auto`].
    pub backend: Option<Backend>,
    pub program: Option<PathBuf>,
    pub program_arguments: Vec<OsString>,
    /// Where the program's files are kept.
    pub kept_files: Option<PathBuf>,
    /// Where the work is kept.
    pub state: Option<PathBuf>,
    /// The outside SAT solver for certificates.
    pub certifier: Option<PathBuf>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// 0 stands for all cores until the query is validated.
    pub threads: usize,
    /// Whether the user chose `threads`. If not, outside programs keep their own defaults.
    pub limits_threads: bool,
    pub seed: u64,
    pub wants_stats: bool,
    pub wants_count: bool,
    pub cancel: Cancel,
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            backend: None,
            program: None,
            program_arguments: Vec::new(),
            kept_files: None,
            state: None,
            certifier: None,
            time_limit: Some(Duration::from_secs(60)),
            memory_limit: None,
            threads: 0,
            limits_threads: false,
            seed: 0,
            wants_stats: false,
            wants_count: false,
            cancel: Cancel::default(),
        }
    }
}

impl Effort {
    /// Starts the clock for one target.
    pub fn stop(&self) -> Stop {
        Stop::new(self.time_limit, self.memory_limit, self.cancel.clone())
    }

    pub fn untimed_stop(&self) -> Stop {
        Stop::new(None, self.memory_limit, self.cancel.clone())
    }

    /// The seed for another solver; `None` for the default, 0. CaDiCaL takes none above two billion.
    pub fn solver_seed(&self) -> Option<u64> {
        self.seed.checked_sub(1).map(|seed| seed % 2_000_000_000 + 1)
    }
}
