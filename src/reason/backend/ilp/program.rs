//! HiGHS and CBC as programs, through an LP file and a solution file.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    dialect::{Dialect, MODEL, OPTIONS, SOLUTION, Settings, Status, highs_options},
    engine::{Claim, IlpSolver, Run},
};
use crate::{
    base::{Result, StopCause},
    model::{Linear, listed_values, write_lp},
    reason::backend::{engine::Task, external::Program},
};

pub(crate) struct OutsideIlp {
    program: Program,
    dialect: Dialect,
    /// Set once it has failed with our tuning. Older releases of HiGHS do not know it, and CBC 2.10
    /// can crash without its preprocessing.
    is_plain: AtomicBool,
}

impl OutsideIlp {
    pub fn new(program: Program, dialect: Dialect) -> Self {
        Self { program, dialect, is_plain: AtomicBool::new(false) }
    }

    fn user_sets(&self, option: &str) -> bool {
        self.dialect == Dialect::Highs
            && self
                .program
                .arguments
                .iter()
                .any(|word| word.to_string_lossy().split('=').next() == Some(option))
    }

    /// The user's limit on the time of one run, which replaces ours. 0 if it cannot be read.
    fn user_seconds(&self) -> Option<f64> {
        let words: Vec<_> = self.program.arguments.iter().map(|word| word.to_string_lossy()).collect();
        let words: Vec<&str> = words.iter().flat_map(|word| word.split('=')).collect();
        let place = words.iter().rposition(|word| self.dialect.is_time_limit(word))?;
        Some(words.get(place + 1).and_then(|word| word.parse().ok()).unwrap_or(0.0))
    }
}

impl IlpSolver for OutsideIlp {
    fn name(&self) -> String {
        self.program.name()
    }

    fn run(&self, model: Linear, nodes: u64, task: &Task) -> Result<Run> {
        let (workspace, stop) = (self.program.workspace(task.label())?, task.stop);
        // Its own limit comes a little before ours, so that it can hand over its best board.
        let all_left = stop.time_left().map_or(1e9, |left| 0.9 * left.as_secs_f64()).max(0.01);
        // The limit on nodes is in our file of options, so with the user's file the clock stands in.
        let seconds =
            if self.user_sets("--options_file") { all_left.min(task.time().as_secs_f64()) } else { all_left };
        let settings = Settings {
            seconds: seconds.max(0.01),
            nodes: nodes.min(i32::MAX as u64),
            seed: self.program.seed,
            threads: self.program.limits_threads.then_some(task.threads),
            is_plain: self.is_plain.load(Relaxed),
        };
        workspace.write(MODEL, |out| write_lp(&model, out))?;
        if self.dialect == Dialect::Highs && !self.user_sets("--options_file") {
            workspace.write(OPTIONS, |out| out.write_all(highs_options(&settings).as_bytes()))?;
        }
        let ((options, operands), began) =
            (self.dialect.arguments(&settings, |option| self.user_sets(option)), stop.elapsed());
        let Some(exit) = self.program.run(&workspace, &options, &operands, stop, None)? else {
            return Ok(Run::NOTHING);
        };
        let in_time =
            (stop.elapsed() - began).as_secs_f64() < self.user_seconds().unwrap_or(settings.seconds) - 0.005;

        let fault = |what: &str| self.program.fault(&workspace, exit, what);
        let unusable = |error| fault(&format!("gave an unusable solution: {error}"));
        let solution = workspace.read(SOLUTION).map_err(unusable)?;
        let (status, has_solution) = match self.dialect.status(&solution) {
            // HiGHS exits with a warning when it meets a limit.
            Some((status, has_solution))
                if exit.success() || matches!(status, Status::OutOfTime | Status::CutShort) =>
            {
                (status, has_solution)
            }
            _ if !exit.success() && !settings.is_plain => {
                self.is_plain.store(true, Relaxed);
                task.meter.add_call(model.variables.len(), model.rows.len());
                return self.run(model, nodes, task);
            }
            _ if !exit.success() => return Err(fault("failed")),
            _ => return Err(fault("wrote no solution file with a known status")),
        };
        let values = has_solution
            .then(|| {
                listed_values(&solution, task.site.size())
                    .map_err(unusable)?
                    .ok_or_else(|| fault("wrote a status but no values"))
            })
            .transpose()?;
        let log = workspace.read("stdout").unwrap_or_default();
        self.dialect.nodes(&log).into_iter().for_each(|nodes| task.meter.add_nodes(nodes));
        if (status == Status::OutOfTime || !in_time) && seconds == all_left && self.user_seconds().is_none() {
            stop.trip(StopCause::TimeLimit);
        }
        let claim = match (status, self.dialect.bound(&log)) {
            // A final label after its limit may only mean that the limit cut a stage short.
            (Status::Optimal | Status::Infeasible, _) if !in_time => Claim::Nothing,
            (Status::Infeasible, _) => Claim::Infeasible,
            // The user's options may allow a gap, and silence the log that would show it.
            (Status::Optimal, None) if self.user_sets("--options_file") => Claim::Nothing,
            (Status::Optimal, bound) => Claim::Optimal { bound },
            (_, bound) => bound.map_or(Claim::Nothing, Claim::AtLeast),
        };
        Ok(Run { values, claim })
    }
}
