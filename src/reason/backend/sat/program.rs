//! An outside SAT solver, called as in the SAT competition: `solver FORMULA PROOF`.

use std::{fs::File, process::ExitStatus};

use super::session::Response;
use crate::{
    base::{Counts, Instant, Meter, Result, Stop},
    check::{Rejection, check_drat},
    model::{Cnf, SatOutput},
    reason::backend::external::{Program, Workspace},
};

/// The proof's name in the workspace.
pub(super) const PROOF: &str = "proof.drat";

/// What a solver said, as far as it could be checked.
pub(super) enum Reply {
    /// Where that is "unsatisfiable", the workspace has a valid proof.
    Checked(Response),
    /// It said "unsatisfiable" and ended so, but wrote no valid proof.
    Unproven(ExitStatus),
}

pub(super) fn ask(
    program: &Program,
    workspace: &Workspace,
    cnf: &Cnf,
    stop: &Stop,
    meter: &Meter,
    deadline: Option<Instant>,
) -> Result<Reply> {
    let written = workspace.write("formula.cnf", |out| cnf.write_dimacs_until(out, stop));
    if stop.reached() {
        return Ok(Reply::Checked(Response::Stopped));
    }
    written?;
    let Some(status) =
        program.run(workspace, seed_option(program).as_slice(), &["formula.cnf", PROOF], stop, deadline)?
    else {
        return Ok(Reply::Checked(Response::Stopped));
    };
    let fault = |what: &str| program.fault(workspace, status, what);
    if !matches!(status.code(), Some(0 | 10 | 20)) {
        return Err(fault("failed"));
    }
    let garbage = |error| fault(&format!("printed garbage: {error}"));
    let text = workspace.read("stdout").map_err(garbage)?;
    meter.add(Counts { conflicts: conflicts(&text), ..Counts::default() });
    let output = SatOutput::parse(&text, cnf.variables as usize).map_err(garbage)?;
    match (output.status, output.values) {
        (Some("SATISFIABLE"), Some(values)) if cnf.is_satisfied_by(&values) => {
            Ok(Reply::Checked(Response::Satisfied(values)))
        }
        (Some("SATISFIABLE"), _) => Err(fault("gave a model that does not satisfy the formula")),
        (Some("UNSATISFIABLE"), _) => {
            Ok(match File::open(workspace.path(PROOF)).map(|proof| check_drat(cnf, proof, stop)) {
                Ok(Ok(())) => Reply::Checked(Response::Unsatisfiable),
                Ok(Err(Rejection::Stopped)) => Reply::Checked(Response::Stopped),
                _ => Reply::Unproven(status),
            })
        }
        (Some("UNKNOWN"), _) => Err(fault("gave up without an answer")),
        _ => Err(fault("ended with no status line; it may have timed out, or may not be a SAT solver")),
    }
}

/// The option that seeds a solver. Its name must be exact: a wrapper might not take the option.
fn seed_option(program: &Program) -> Option<String> {
    let name = program.name().to_lowercase();
    let option = match name.trim_end_matches(".exe") {
        "cadical" | "kissat" => "--seed",
        "cryptominisat5" => "--random",
        _ => return None,
    };
    Some(format!("{option}={}", program.seed?))
}

/// From a line of final statistics, such as `c conflicts: 1234 ...`.
fn conflicts(output: &str) -> Option<u64> {
    output.lines().rev().find_map(|line| {
        let rest = line.strip_prefix("c ")?.trim_start().strip_prefix("conflicts")?;
        rest.trim_start().strip_prefix(':')?.split_whitespace().next()?.parse().ok()
    })
}
