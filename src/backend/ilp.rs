//! Integer programming on good_lp with microlp.

use std::time::Duration;

use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use microlp::{SolveOptions, TerminationReason};

use super::{Approach, Engine, Task, Verdict};
use crate::{
    Error, Result, limits,
    model::{Linear, Sense, split_solution},
};

/// microlp has no interrupt, so it runs for this long at a time and is then resumed.
const SLICE: Duration = Duration::from_millis(20);
/// What microlp holds for a row, roughly.
const BYTES_PER_ROW: usize = 2000;

impl Task<'_> {
    pub(super) fn linear(&self) -> Result<Linear> {
        let model = Linear::new(&self.statement(), self.minimise)?;
        (self.note)(&format!("model: {} variables, {} rows", model.variables.len(), model.rows.len()));
        Ok(model)
    }

    /// Checks a floating-point solver's solution, and wraps it as a verdict.
    pub(super) fn accept(&self, solver: &str, values: &[bool], is_least: bool) -> Result<Verdict> {
        let site = self.site;
        let fits = |placement: &crate::board::Placement| {
            let walls = site.rim(&placement.inside);
            site.edges_within(&placement.inside) == self.pair.edges
                && site.degree_in(placement.start, &site.flags(&placement.inside)) == self.pair.degree
                && site.may_start(placement.start)
                && walls.iter().all(|&wall| site.may_be_wall(wall))
                && self.most_walls.is_none_or(|most| walls.len() <= most)
        };
        match split_solution(site, values).map(|(placement, _)| placement).filter(fits) {
            Some(placement) if is_least && self.minimise => Ok(Verdict::Least(placement)),
            Some(placement) => Ok(Verdict::Found(placement)),
            None => {
                Err(Error::Solver(format!("{solver} gave a solution that breaks the model's constraints")))
            }
        }
    }
}

fn translate(model: &Linear) -> good_lp::solvers::microlp::MicroLpProblem {
    let mut problem = ProblemVariables::new();
    let mut variables = Vec::new();
    for defined in &model.variables {
        let range = variable().min(0).max(defined.upper as f64);
        variables.push(problem.add(if defined.integer { range.integer() } else { range }));
    }
    let sum = |terms: &[(usize, i64)]| {
        terms.iter().map(|&(index, coefficient)| coefficient as f64 * variables[index]).sum::<Expression>()
    };
    let mut problem = problem.minimise(sum(&model.objective)).using(good_lp::microlp);
    for row in &model.rows {
        let (sum, bound) = (sum(&row.terms), row.bound as f64);
        problem.add_constraint(if row.sense == Sense::Equal { sum.eq(bound) } else { sum.leq(bound) });
    }
    problem
}

pub(super) struct Microlp;

impl Engine for Microlp {
    fn name(&self) -> String {
        "ILP (microlp)".to_owned()
    }

    fn proof_name(&self) -> String {
        "floating-point ILP (microlp)".to_owned()
    }

    fn approach(&self) -> Approach {
        Approach::Falling
    }

    fn solve(&self, task: &Task) -> Result<Verdict> {
        if task.site.edges > limits::MICROLP_EDGES {
            return Err(Error::Limit(format!(
                "{} has {} edges, and the limit for microlp is {}; try --solver highs",
                task.site.size(),
                task.site.edges,
                limits::MICROLP_EDGES
            )));
        }
        let model = task.linear()?;
        if !task.stop.reserve(model.rows.len() * BYTES_PER_ROW) || task.stop.reached() {
            return Ok(Verdict::Stopped);
        }
        let mut options = SolveOptions::default();
        options.time_limit = Some(SLICE);
        // Presolve gives up at the end of a slice, which would make runs differ.
        options.presolve = false;
        let mut state = translate(&model).as_inner().solve_with(options);
        loop {
            let outcome = match state {
                Ok(outcome) => outcome,
                Err(microlp::Error::Infeasible) => return Ok(Verdict::Impossible),
                Err(error) => return Err(Error::Solver(format!("microlp failed: {error}"))),
            };
            if outcome.termination_reason() == TerminationReason::TimeLimit && !task.stop.reached() {
                state = outcome.resume();
                continue;
            }
            let Some(solution) = outcome.solution() else { return Ok(Verdict::Stopped) };
            let values: Vec<bool> = solution.iter().map(|(_, value)| value > 0.5).collect();
            return task.accept("microlp", &values, outcome.is_optimal());
        }
    }
}
