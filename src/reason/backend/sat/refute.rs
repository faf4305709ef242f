//! DRAT proofs for certificates.

use std::{fs::File, path::Path};

use super::{
    connectivity::solve_with_cuts,
    program::{PROOF, Reply, ask},
    session::{Response, solve_once, with_session},
};
use crate::{
    base::{Error, Meter, Result, Stop},
    board::Placement,
    model::Encoding,
    reason::{
        backend::external::{Program, Workspace},
        reasoner::Progress,
    },
};

pub(crate) enum Refutation {
    /// The encoding now holds these cuts. The proof lasts as long as its workspace.
    Proved {
        cuts: Vec<Vec<usize>>,
        proof: File,
        workspace: Workspace,
    },
    Counterexample(Placement),
    Stopped,
}

/// Proves an encoding unsatisfiable, with an outside `program` or else with varisat.
pub(crate) fn refute(encoding: &mut Encoding, program: Option<&Path>, stop: &Stop) -> Result<Refutation> {
    let (workspace, mut cuts) = (Workspace::temporary()?, Vec::new());
    let path = workspace.path(PROOF);
    let progress = match program.map(Program::new) {
        None => refute_on_varisat(encoding, &mut cuts, &path, stop)?,
        Some(program) => solve_with_cuts(encoding, &mut cuts, |cnf| {
            match ask(&program, &workspace, cnf, stop, &Meter::default(), None)? {
                Reply::Checked(response) => Ok(response),
                Reply::Unproven(status) => {
                    Err(program.fault(&workspace, status, "wrote no valid DRAT proof to its second argument"))
                }
            }
        })?,
    };
    Ok(match progress {
        Progress::Exhausted => Refutation::Proved {
            cuts,
            proof: File::open(&path).map_err(Error::file("read", &path))?,
            workspace,
        },
        Progress::Found(placement) => Refutation::Counterexample(placement),
        Progress::Paused => Refutation::Stopped,
    })
}

/// varisat cannot write DRAT while clauses are added. Most formulas need no cut, so the first
/// try writes a proof; if it finds islands, the cuts are gathered and a second try writes it.
fn refute_on_varisat(
    encoding: &mut Encoding,
    cuts: &mut Vec<Vec<usize>>,
    proof: &Path,
    stop: &Stop,
) -> Result<Progress> {
    loop {
        match solve_once(&encoding.cnf, &mut File::create(proof).map_err(Error::file("write", proof))?, stop)?
        {
            Response::Unsatisfiable => return Ok(Progress::Exhausted),
            Response::Stopped => return Ok(Progress::Paused),
            Response::Satisfied(_) => {}
        }
        match with_session(u64::MAX, stop, |session| {
            solve_with_cuts(encoding, cuts, |cnf| session.solve(cnf))
        })? {
            Progress::Exhausted => {}
            other => return Ok(other),
        }
    }
}
