//! varisat or an outside SAT solver, on one cube.
//!
//! Each task begins afresh. Clauses learnt at a lower limit on walls save next to no conflicts at the next.

use super::{
    connectivity::solve_with_cuts,
    program::{Reply, ask},
    session::{Response, with_session},
};
use crate::{
    base::{Instant, Result},
    ledger::{LowerBound, Reason},
    model::{Cnf, Encoding, Statement},
    reason::{
        backend::{
            engine::{Engine, Outcome, Task, Tuning},
            external::Program,
        },
        reasoner::Progress,
    },
};

/// The work of a first try, besides that for the formula's size.
const FIRST_WORK: u64 = 500_000;
const FORMULA_BYTES_PER_WORK: u64 = 2;
/// A program gets more: it has to start, read its formula, and have its proof checked.
const PROGRAM_FACTOR: u64 = 4;
const WORK_PER_PROOF_BYTE: u64 = 2;

/// `None` is varisat.
pub(crate) struct Sat(pub Option<Program>);

impl Engine for Sat {
    fn name(&self) -> String {
        format!("SAT ({})", self.0.as_ref().map_or("varisat".to_owned(), Program::name))
    }

    fn tuning(&self) -> Tuning {
        Tuning { reports_bounds: false, whole_divisor: 1, start_percent: 15 }
    }

    fn bytes(&self, statement: &Statement) -> Result<usize> {
        Encoding::estimate_bytes(statement)
    }

    fn first_work(&self, statement: &Statement) -> u64 {
        let work = FIRST_WORK + self.bytes(statement).unwrap_or(0) as u64 / FORMULA_BYTES_PER_WORK;
        if self.0.is_some() { PROGRAM_FACTOR * work } else { work }
    }

    fn solve(&self, task: &Task) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let Some(mut encoding) = Encoding::of_cube(task.statement(), task.cube, task.stop)? else {
            return Ok(outcome);
        };
        task.islands.iter().for_each(|island| encoding.add_cut(island));
        let count_call = |cnf: &Cnf| task.meter.add_call(cnf.variables as usize, cnf.clause_count);
        let mut reason = Reason::Varisat;
        let progress = match &self.0 {
            None => with_session(task.work / WORK_PER_PROOF_BYTE, task.stop, |session| {
                solve_with_cuts(&mut encoding, &mut outcome.islands, |cnf| {
                    count_call(cnf);
                    session.solve(cnf)
                })
            }),
            Some(program) => {
                let deadline = Instant::now().checked_add(task.time());
                solve_with_cuts(&mut encoding, &mut outcome.islands, |cnf| {
                    count_call(cnf);
                    let response;
                    (response, reason) = solve_outside(program, cnf, task, deadline)?;
                    Ok(response)
                })
            }
        };
        match progress? {
            Progress::Found(placement) => outcome.placement = Some(placement),
            Progress::Exhausted => outcome.lower_bound = Some((LowerBound::above(task.limit), reason)),
            Progress::Paused => {}
        }
        Ok(outcome)
    }
}

/// Believes nothing that it cannot check, and says what "unsatisfiable" would rest on.
fn solve_outside(
    program: &Program,
    cnf: &Cnf,
    task: &Task,
    deadline: Option<Instant>,
) -> Result<(Response, Reason)> {
    let workspace = program.workspace(task.label())?;
    let status = match ask(program, &workspace, cnf, task.stop, task.meter, deadline)? {
        Reply::Checked(response) => return Ok((response, Reason::CheckedSat(program.name()))),
        Reply::Unproven(status) => status,
    };
    task.meter.add_call(cnf.variables as usize, cnf.clause_count);
    match with_session(u64::MAX, task.stop, |session| session.solve(cnf))? {
        Response::Satisfied(_) => {
            Err(program.fault(&workspace, status, "called a satisfiable formula unsatisfiable"))
        }
        response => Ok((response, Reason::VarisatAfter(program.name()))),
    }
}
