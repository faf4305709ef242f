//! An outside SAT solver, called as in the SAT competition: `solver FORMULA PROOF`.

use std::{fs::File, io};

use super::{
    Approach, Engine, Task, Verdict,
    process::{Program, Workspace},
    sat::{Outcome, solve_once, solve_with_cuts},
};
use crate::{
    Result,
    drat::{self, Rejection},
    model::{Cnf, SatOutput},
};

pub(super) struct OutsideSat(pub Program);

impl OutsideSat {
    fn call(&self, cnf: &Cnf, task: &Task) -> Result<Outcome> {
        let workspace = Workspace::new()?;
        let written = workspace.write("formula.cnf", |out| cnf.write_dimacs_until(out, task.stop));
        if task.stop.reached() {
            return Ok(Outcome::Stopped);
        }
        written?;
        let Some(status) = self.0.run(&workspace, &["formula.cnf", "proof.drat"], task.stop)? else {
            return Ok(Outcome::Stopped);
        };
        let fault = |what: &str| self.0.fault(&workspace, status, what);
        if !matches!(status.code(), Some(0 | 10 | 20)) {
            return Err(fault("failed"));
        }
        let garbage = |error| fault(&format!("printed garbage: {error}"));
        let text = workspace.read("stdout").map_err(garbage)?;
        let output = SatOutput::parse(&text, cnf.variables as usize).map_err(garbage)?;
        match (output.status, output.values) {
            (Some("SATISFIABLE"), Some(values)) if cnf.is_satisfied_by(&values) => {
                Ok(Outcome::Satisfied(values))
            }
            (Some("SATISFIABLE"), _) => Err(fault("gave a model that does not satisfy the formula")),
            (Some("UNSATISFIABLE"), _) => {
                // The label proves nothing: check the proof, or else solve the formula again.
                match File::open(workspace.path("proof.drat")).map(|proof| drat::check(cnf, proof, task.stop))
                {
                    Ok(Ok(())) => return Ok(Outcome::Unsatisfiable),
                    Ok(Err(Rejection::Stopped)) => return Ok(Outcome::Stopped),
                    _ => (task.note)("no valid DRAT proof was written; confirming with varisat"),
                }
                match solve_once(cnf, &mut io::sink(), task.stop)? {
                    Outcome::Satisfied(_) => Err(fault("called a satisfiable formula unsatisfiable")),
                    outcome => Ok(outcome),
                }
            }
            (Some("UNKNOWN"), _) => Err(fault("gave up without an answer")),
            _ => Err(fault("ended with no status line; it may have timed out, or may not be a SAT solver")),
        }
    }
}

impl Engine for OutsideSat {
    fn name(&self) -> String {
        format!("SAT ({})", self.0.name())
    }

    fn proof_name(&self) -> String {
        format!("SAT ({}, checked)", self.0.name())
    }

    fn approach(&self) -> Approach {
        Approach::Alternating
    }

    fn solve(&self, task: &Task) -> Result<Verdict> {
        task.encoding()?.map_or(Ok(Verdict::Stopped), |mut encoding| {
            solve_with_cuts(&mut encoding, &mut Vec::new(), |cnf| self.call(cnf, task))
        })
    }
}
