//! An outside SAT solver, called as in the SAT competition: `solver FORMULA PROOF`.

use std::{fs::File, io};

use super::session::{Outcome, solve_once};
use crate::{
    base::Result,
    check::{Rejection, check_drat},
    model::{Cnf, SatOutput},
    reason::{
        process::{Program, Workspace},
        reasoner::Question,
    },
};

/// Solves a formula with `program`, and believes nothing that it cannot check.
pub(super) fn solve_outside(program: &Program, cnf: &Cnf, question: &Question) -> Result<Outcome> {
    let workspace = Workspace::new()?;
    let written = workspace.write("formula.cnf", |out| cnf.write_dimacs_until(out, question.stop));
    if question.stop.reached() {
        return Ok(Outcome::Stopped);
    }
    written?;
    let Some(status) = program.run(&workspace, &["formula.cnf", "proof.drat"], question.stop)? else {
        return Ok(Outcome::Stopped);
    };
    let fault = |what: &str| program.fault(&workspace, status, what);
    if !matches!(status.code(), Some(0 | 10 | 20)) {
        return Err(fault("failed"));
    }
    let garbage = |error| fault(&format!("printed garbage: {error}"));
    let text = workspace.read("stdout").map_err(garbage)?;
    let output = SatOutput::parse(&text, cnf.variables as usize).map_err(garbage)?;
    match (output.status, output.values) {
        (Some("SATISFIABLE"), Some(values)) if cnf.is_satisfied_by(&values) => Ok(Outcome::Satisfied(values)),
        (Some("SATISFIABLE"), _) => Err(fault("gave a model that does not satisfy the formula")),
        (Some("UNSATISFIABLE"), _) => {
            // The label proves nothing: check the proof, or else solve the formula again.
            match File::open(workspace.path("proof.drat")).map(|proof| check_drat(cnf, proof, question.stop))
            {
                Ok(Ok(())) => return Ok(Outcome::Unsatisfiable),
                Ok(Err(Rejection::Stopped)) => return Ok(Outcome::Stopped),
                _ => {
                    (question.note)(format_args!("no valid DRAT proof was written; confirming with varisat"))
                }
            }
            match solve_once(cnf, &mut io::sink(), question.stop)? {
                Outcome::Satisfied(_) => Err(fault("called a satisfiable formula unsatisfiable")),
                outcome => Ok(outcome),
            }
        }
        (Some("UNKNOWN"), _) => Err(fault("gave up without an answer")),
        _ => Err(fault("ended with no status line; it may have timed out, or may not be a SAT solver")),
    }
}
