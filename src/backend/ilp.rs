//! Integer programming on good_lp with microlp.

use std::{
    sync::{
        Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use microlp::SolveOptions;

use super::{Approach, Engine, Task, Verdict};
use crate::{
    Error, Result,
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

/// How far a solve has got.
enum Report {
    Running(Option<Vec<bool>>),
    Optimal(Vec<bool>),
    Failed(microlp::Error),
}

/// Solves slice by slice, for as long as someone listens.
fn work(model: &Linear, reports: &mpsc::Sender<Report>) {
    let mut options = SolveOptions::default();
    options.time_limit = Some(SLICE);
    // Presolve gives up at the end of a slice, which would make runs differ.
    options.presolve = false;
    let mut state = translate(model).as_inner().solve_with(options);
    loop {
        let outcome = match state {
            Ok(outcome) => outcome,
            Err(error) => return drop(reports.send(Report::Failed(error))),
        };
        let values =
            outcome.solution().map(|solution| solution.iter().map(|(_, value)| value > 0.5).collect());
        let report = match values {
            Some(values) if outcome.is_optimal() => Report::Optimal(values),
            values => Report::Running(values),
        };
        if reports.send(report).is_err() || outcome.is_optimal() {
            return;
        }
        state = outcome.resume();
    }
}

/// microlp looks at the clock only every 1000 pivots, which can take most of a second. So it
/// runs on a thread of its own, and a stop returns at once. That thread ends with its slice,
/// and is joined when the engine is dropped.
#[derive(Default)]
pub(super) struct Microlp {
    workers: Mutex<Vec<JoinHandle<()>>>,
}

impl Drop for Microlp {
    fn drop(&mut self) {
        self.workers.get_mut().into_iter().flat_map(std::mem::take).for_each(|worker| drop(worker.join()));
    }
}

impl Microlp {
    fn start(&self, model: Linear) -> Result<mpsc::Receiver<Report>> {
        let (sender, reports) = mpsc::channel();
        let worker = thread::Builder::new().spawn(move || work(&model, &sender));
        let mut workers = self.workers.lock().expect("no thread panics with the lock");
        workers.retain(|worker| !worker.is_finished());
        workers.push(worker.map_err(|error| Error::Solver(format!("cannot start microlp: {error}")))?);
        Ok(reports)
    }
}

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
        let model = task.linear()?;
        if !task.stop.reserve(model.rows.len() * BYTES_PER_ROW) || task.stop.reached() {
            return Ok(Verdict::Stopped);
        }
        let (reports, mut best) = (self.start(model)?, None);
        while !task.stop.reached() {
            match reports.recv_timeout(SLICE) {
                Ok(Report::Running(values)) => best = values.or(best),
                Ok(Report::Optimal(values)) => return task.accept("microlp", &values, true),
                Ok(Report::Failed(microlp::Error::Infeasible)) => return Ok(Verdict::Impossible),
                Ok(Report::Failed(error)) => return Err(Error::Solver(format!("microlp failed: {error}"))),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::Solver("microlp crashed".to_owned()));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        best.map_or(Ok(Verdict::Stopped), |values| task.accept("microlp", &values, false))
    }
}
