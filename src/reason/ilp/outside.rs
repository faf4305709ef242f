//! HiGHS and CBC, through an LP file and a solution file.

use super::attempt::{Attempt, ilp_name};
use crate::{
    base::{Result, StopCause},
    model::{named_values, write_lp},
    reason::{
        process::{Program, Workspace},
        reasoner::{Findings, Question, Reasoner, Slice, Support},
    },
};

#[derive(Clone, Copy)]
pub(crate) enum Dialect {
    Highs,
    Cbc,
}

/// What a solution file says of itself.
enum Label {
    Optimal,
    Infeasible,
    /// Out of time, with or without a whole solution.
    TimedOut {
        has_solution: bool,
    },
}

impl Dialect {
    pub fn of(name: &str) -> Option<Self> {
        [("highs", Self::Highs), ("cbc", Self::Cbc)]
            .into_iter()
            .find(|(word, _)| name.to_lowercase().contains(word))
            .map(|(_, dialect)| dialect)
    }

    fn arguments(self, seconds: &str) -> Vec<&str> {
        match self {
            Self::Highs => vec!["--time_limit", seconds, "--solution_file", "solution.txt", "model.lp"],
            Self::Cbc => vec![
                "model.lp",
                "timeMode",
                "elapsed",
                "seconds",
                seconds,
                "solve",
                "solution",
                "solution.txt",
            ],
        }
    }

    fn label(self, solution: &str) -> Option<Label> {
        let mut lines = solution.lines().map(str::trim);
        let (status, has_solution) = match self {
            Self::Highs => (
                lines.next().filter(|&line| line == "Model status").and_then(|_| lines.next())?,
                lines.any(|line| line == "Feasible"),
            ),
            Self::Cbc => lines.next().map(|line| {
                (line.split(" - ").next().unwrap_or(line), !line.contains("no integer solution"))
            })?,
        };
        match status {
            "Optimal" => Some(Label::Optimal),
            "Infeasible" | "Integer infeasible" => Some(Label::Infeasible),
            _ if status == "Time limit reached" || status.starts_with("Stopped on") => {
                Some(Label::TimedOut { has_solution })
            }
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct OutsideIlp {
    pub program: Program,
    pub dialect: Dialect,
}

impl Reasoner for OutsideIlp {
    fn name(&self) -> String {
        ilp_name(&self.program.name())
    }

    fn supports(&self, _: &Question) -> Support {
        Support::Alone
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        let (workspace, (attempt, model)) =
            (Workspace::new()?, Attempt::begin(question, self.program.name())?);
        workspace.write("model.lp", |out| write_lp(&model, out))?;
        // Its own limit comes a little before ours, so that it can hand over its best board.
        let seconds = question.stop.time_left().map_or(1e9, |left| 0.9 * left.as_secs_f64()).max(0.01);
        let began = question.stop.elapsed();
        let Some(status) =
            self.program.run(&workspace, &self.dialect.arguments(&format!("{seconds:.2}")), question.stop)?
        else {
            return Ok(Findings::default());
        };
        let in_time = (question.stop.elapsed() - began).as_secs_f64() < seconds - 0.005;
        let fault = |what: &str| self.program.fault(&workspace, status, what);
        let unusable = |error| fault(&format!("gave an unusable solution: {error}"));
        let solution = workspace.read("solution.txt").map_err(unusable)?;
        let out_of_time = || {
            question.stop.trip(StopCause::TimeLimit);
            Findings::default()
        };
        // A final label after its limit may only mean that the limit cut a stage short.
        let is_optimal = match self.dialect.label(&solution) {
            Some(Label::TimedOut { has_solution: false }) => return Ok(out_of_time()),
            Some(Label::TimedOut { .. }) => false,
            _ if !status.success() => return Err(fault("failed")),
            Some(Label::Optimal) => in_time,
            Some(Label::Infeasible) => {
                return Ok(if in_time { attempt.infeasible() } else { out_of_time() });
            }
            None => return Err(fault("wrote no solution file with a known status")),
        };
        let values = named_values(&solution, question.site().size())
            .map_err(unusable)?
            .ok_or_else(|| fault("wrote a status but no values"))?;
        attempt.solved(&values, is_optimal)
    }
}
