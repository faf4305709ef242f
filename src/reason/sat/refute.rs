//! DRAT proofs for certificates.

use std::io::Write;

use super::{
    cuts::solve_on_varisat,
    session::{Outcome, solve_once},
};
use crate::{
    base::{Result, Stop},
    board::Placement,
    model::Encoding,
    reason::progress::Progress,
};

pub(crate) enum Refutation {
    /// The encoding now holds these cuts, and the proof is written.
    Proved(Vec<Vec<usize>>),
    Counterexample(Placement),
    Stopped,
}

/// Proves an encoding unsatisfiable, with a DRAT proof in a file that `create` opens afresh.
///
/// varisat cannot write DRAT while clauses are added. Most formulas need no cut, so the first
/// try writes a proof; if it finds islands, the cuts are gathered and a second try writes it.
pub(crate) fn refute<W: Write>(
    encoding: &mut Encoding,
    create: impl Fn() -> Result<W>,
    stop: &Stop,
) -> Result<Refutation> {
    let mut cuts = Vec::new();
    loop {
        match solve_once(&encoding.cnf, &mut create()?, stop)? {
            Outcome::Unsatisfiable => return Ok(Refutation::Proved(cuts)),
            Outcome::Stopped => return Ok(Refutation::Stopped),
            Outcome::Satisfied(_) => {}
        }
        match solve_on_varisat(encoding, &mut cuts, u64::MAX, stop)? {
            Progress::Found(placement) => {
                return Ok(Refutation::Counterexample(placement));
            }
            Progress::Paused => return Ok(Refutation::Stopped),
            Progress::Exhausted => {}
        }
    }
}
