//! Integer programming on good_lp with microlp.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use microlp::SolveOptions;

use super::attempt::{Attempt, ilp_name};
use crate::{
    base::{Error, Joiner, Result, lock},
    model::{Linear, Sense},
    reason::reasoner::{Findings, Question, Reasoner, Slice, Support},
};

/// microlp has no interrupt, so it runs for this long at a time and is then resumed.
const STINT: Duration = Duration::from_millis(20);
/// What microlp holds for a row, roughly.
const BYTES_PER_ROW: usize = 2000;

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
enum Update {
    Running(Option<Vec<bool>>),
    Optimal(Vec<bool>),
    Failed(microlp::Error),
}

/// Solves slice by slice, for as long as someone listens.
fn work(model: &Linear, updates: &mpsc::Sender<Update>) {
    let mut options = SolveOptions::default();
    options.time_limit = Some(STINT);
    // Presolve gives up at the end of a slice, which would make runs differ.
    options.presolve = false;
    let mut state = translate(model).as_inner().solve_with(options);
    loop {
        let outcome = match state {
            Ok(outcome) => outcome,
            Err(error) => return drop(updates.send(Update::Failed(error))),
        };
        let values =
            outcome.solution().map(|solution| solution.iter().map(|(_, value)| value > 0.5).collect());
        let update = match values {
            Some(values) if outcome.is_optimal() => Update::Optimal(values),
            values => Update::Running(values),
        };
        if updates.send(update).is_err() || outcome.is_optimal() {
            return;
        }
        state = outcome.resume();
    }
}

/// microlp looks at the clock only every 1000 pivots, which can take most of a second. So it
/// runs on a thread of its own, and a stop returns at once. That thread ends with its slice,
/// and is joined when the last clone of this is dropped.
#[derive(Clone, Default)]
pub(crate) struct Microlp(Arc<Mutex<Joiner>>);

impl Microlp {
    fn start(&self, model: Linear) -> Result<mpsc::Receiver<Update>> {
        let (sender, updates) = mpsc::channel();
        let worker = thread::Builder::new().spawn(move || work(&model, &sender));
        lock(&self.0).add(worker.map_err(|error| Error::Solver(format!("cannot start microlp: {error}")))?);
        Ok(updates)
    }
}

impl Reasoner for Microlp {
    fn name(&self) -> String {
        ilp_name("microlp")
    }

    fn supports(&self, _: &Question) -> Support {
        Support::Alone
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        let (attempt, model) = Attempt::begin(question, "microlp".to_owned())?;
        if !question.stop.reserve(model.rows.len() * BYTES_PER_ROW) || question.stop.reached() {
            return Ok(Findings::default());
        }
        let (updates, mut best) = (self.start(model)?, None);
        while !question.stop.reached() {
            match updates.recv_timeout(STINT) {
                Ok(Update::Running(values)) => best = values.or(best),
                Ok(Update::Optimal(values)) => return attempt.solved(&values, true),
                Ok(Update::Failed(microlp::Error::Infeasible)) => return Ok(attempt.infeasible()),
                Ok(Update::Failed(error)) => return Err(Error::Solver(format!("microlp failed: {error}"))),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::Solver("microlp crashed".to_owned()));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        best.map_or(Ok(Findings::default()), |values| attempt.solved(&values, false))
    }
}
