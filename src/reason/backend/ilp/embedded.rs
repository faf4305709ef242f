//! What the solvers share that run in this process, through good_lp.

use std::{
    sync::{
        Mutex,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use good_lp::{Expression, ProblemVariables, Solver, SolverModel, Variable, variable};

use super::engine::Run;
use crate::{
    base::{Error, Joiner, Result, lock},
    model::{Linear, Sense},
    reason::backend::engine::Task,
};

const POLL: Duration = Duration::from_millis(20);

/// Returns the model for `solver`, and its variables in order.
pub(super) fn translate<S: Solver>(model: &Linear, solver: S) -> (S::Model, Vec<Variable>) {
    let mut problem = ProblemVariables::new();
    let mut variables = Vec::new();
    for defined in &model.variables {
        let range = variable().min(0).max(defined.upper as f64);
        variables.push(problem.add(if defined.integer { range.integer() } else { range }));
    }
    let sum = |terms: &[(usize, i64)]| {
        terms.iter().map(|&(index, coefficient)| coefficient as f64 * variables[index]).sum::<Expression>()
    };
    let mut problem = problem.minimise(sum(&model.objective)).using(solver);
    for row in &model.rows {
        let (sum, bound) = (sum(&row.terms), row.bound as f64);
        problem.add_constraint(if row.sense == Sense::Equal { sum.eq(bound) } else { sum.leq(bound) });
    }
    (problem, variables)
}

/// How far a solve has got.
pub(super) struct Update {
    pub run: Run,
    pub nodes: Option<u64>,
    pub is_last: bool,
}

/// A solver says why it failed in its own words.
pub(super) type Updates = Sender<Result<Update, String>>;

/// These solvers cannot be interrupted at once. So each run has a thread of its own, and a stop
/// returns what was last heard from it. The threads are joined when this is dropped.
#[derive(Default)]
pub(super) struct Background(Mutex<Joiner>);

impl Background {
    /// `solve` should end as soon as an update cannot be sent.
    pub fn run(&self, name: &str, task: &Task, solve: impl FnOnce(Updates) + Send + 'static) -> Result<Run> {
        let (sender, updates) = mpsc::channel();
        let worker = thread::Builder::new().spawn(move || solve(sender));
        lock(&self.0).add(worker.map_err(|error| Error::Solver(format!("cannot start {name}: {error}")))?);
        let mut latest = Update { run: Run::NOTHING, nodes: None, is_last: false };
        while !latest.is_last && !task.stop.reached() {
            match updates.recv_timeout(POLL) {
                Ok(update) => {
                    latest = update.map_err(|error| Error::Solver(format!("{name} failed: {error}")))?
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Error::Solver(format!("{name} crashed"))),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        latest.nodes.into_iter().for_each(|nodes| task.meter.add_nodes(nodes));
        Ok(latest.run)
    }
}
