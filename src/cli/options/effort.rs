//! The options that say how hard to try.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::Args;
use returned_knight::{Backend, Cancel, Error, Query, Result, Solver};

use super::boards::ScopeOptions;
use crate::cli::{interrupt, output::warn};

#[derive(Clone, Copy)]
pub struct TimeLimit(pub Option<Duration>);

pub fn time_limit(text: &str) -> Result<TimeLimit, String> {
    let seconds = || Duration::try_from_secs_f64(text.parse().ok()?).ok();
    match humantime::parse_duration(text).ok().or_else(seconds) {
        _ if text.eq_ignore_ascii_case("none") => Ok(TimeLimit(None)),
        Some(limit) => Ok(TimeLimit(Some(limit))),
        None => Err("write a time such as 500ms, 10s or 2h, or none".to_owned()),
    }
}

fn memory_limit(text: &str) -> Result<u64, String> {
    // M and MB count in 1024s here, and the leading zero lets the crate read `.5G`.
    parse_size::Config::new()
        .with_binary()
        .parse_size(format!("0{}", text.trim_start_matches([' ', '+'])))
        .ok()
        .filter(|&bytes| bytes >= 16 << 20)
        .ok_or_else(|| "write a size of at least 16M, such as 512M or 8G".to_owned())
}

#[derive(Args)]
#[command(next_help_heading = "How to search")]
pub struct EffortOptions {
    /// auto, or one engine alone: sat, ilp, exhaustive or, if built in, highs [default: auto, or the --solver alone]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,
    /// An outside solver: one with SAT-competition output, or highs, or cbc
    #[arg(long, value_name = "NAME_OR_PATH")]
    solver: Option<PathBuf>,
    /// Pass this on to the --solver as it is; repeatable
    #[arg(long, value_name = "ARG", requires = "solver", allow_hyphen_values = true)]
    solver_arg: Vec<OsString>,
    /// Keep the model, solution and log of each run of the --solver in this folder
    #[arg(long, value_name = "DIR", requires = "solver")]
    keep_files: Option<PathBuf>,
    /// For each target; none lifts it
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = time_limit)]
    pub time_limit: TimeLimit,
    /// For the whole run, which then ends as it does on Ctrl-C
    #[arg(long, value_name = "TIME", default_value = "none", value_parser = time_limit)]
    total_time: TimeLimit,
    #[command(flatten)]
    machine: MachineOptions,
    /// For the local search, and the outside solvers that we know
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Args)]
pub struct MachineOptions {
    /// Stop a search before the process holds this much, such as 8G
    #[arg(long, value_name = "SIZE", value_parser = memory_limit)]
    memory_limit: Option<u64>,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    threads: Option<u32>,
}

impl MachineOptions {
    pub fn confined(&self, query: Query) -> Query {
        self.memory_limit
            .into_iter()
            .fold(query, Query::memory_limit)
            .threads(self.threads.unwrap_or(0) as usize)
    }
}

#[derive(Args)]
pub struct StateOption {
    /// Keep boards, facts and open nodes in this folder, and carry on from what is there
    #[arg(long, value_name = "DIR")]
    pub state: Option<PathBuf>,
}

impl StateOption {
    pub fn apply(&self, query: Query) -> Query {
        self.state.iter().fold(query, Query::state)
    }

    pub fn check(&self, scope: &ScopeOptions) -> Result<()> {
        if self.state.is_some() && scope.is_range() {
            return Err(Error::Input("--state is for one query, not for a range of sizes".to_owned()));
        }
        Ok(())
    }
}

/// For a command that has no search.
#[derive(Args)]
pub struct TotalTimeOption {
    /// For the whole run, such as 10s
    #[arg(long, visible_alias = "time-limit", value_name = "TIME", default_value = "none", value_parser = time_limit)]
    total_time: TimeLimit,
}

impl TotalTimeOption {
    pub fn cancel(&self) -> Cancel {
        interrupt::cancel(self.total_time.0)
    }
}

impl EffortOptions {
    pub fn cancel(&self) -> Cancel {
        interrupt::cancel(self.total_time.0)
    }

    /// The query with its share of the machine, and no choice of engine.
    pub fn confined(&self, query: Query) -> Query {
        self.machine.confined(query)
    }

    pub fn solver(&self, query: Query) -> Result<Solver> {
        let has_words = |program: &&PathBuf| program.to_string_lossy().trim().contains(char::is_whitespace);
        if let Some(program) =
            self.solver.as_ref().filter(has_words).filter(|program| which::which(program).is_err())
        {
            return Err(Error::Solver(format!(
                "cannot run {program:?}: there is no such program; give --solver its name alone, and each argument with --solver-arg"
            )));
        }
        let query = self
            .backend
            .into_iter()
            .fold(query, Query::backend)
            .time_limit(self.time_limit.0)
            .seed(self.seed);
        let query = self.solver.iter().fold(query, Query::solver);
        let query = self.solver_arg.iter().fold(query, Query::solver_arg);
        let query = self.keep_files.iter().fold(query, Query::keep_files);
        let solver = self.confined(query).cancel_with(self.cancel()).build()?;
        solver.warnings().iter().for_each(warn);
        Ok(solver)
    }
}
