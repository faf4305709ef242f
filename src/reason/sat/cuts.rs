//! Connectivity, enforced by cuts as islands appear.

use super::session::{Outcome, with_session};
use crate::{
    base::{Error, Result, Stop},
    model::{Cnf, Encoding, split_solution},
    reason::progress::Progress,
};

/// Solves until a solution is connected, and records each island that it cuts off on the way.
pub(super) fn solve_with_cuts(
    encoding: &mut Encoding,
    cuts: &mut Vec<Vec<usize>>,
    mut solve: impl FnMut(&Cnf) -> Result<Outcome>,
) -> Result<Progress> {
    let site = encoding.statement.site;
    loop {
        let values = match solve(&encoding.cnf)? {
            Outcome::Satisfied(values) => values,
            Outcome::Unsatisfiable => return Ok(Progress::Exhausted),
            Outcome::Stopped => return Ok(Progress::Paused),
        };
        let (placement, mut islands) = split_solution(site, &values)
            .ok_or_else(|| Error::Internal("a SAT model has no start".to_owned()))?;
        if islands.iter().all(|island| island.len() == 1) {
            return Ok(Progress::Found(placement));
        }
        // The parts share the edges, and each has some, so each has too few.
        islands.push(placement.inside);
        for mut island in islands {
            island.sort_unstable();
            encoding.add_cut(&island);
            cuts.push(island);
        }
    }
}

/// As [`solve_with_cuts`], on varisat, for at most `allowance` bytes of proof.
pub(super) fn solve_on_varisat(
    encoding: &mut Encoding,
    cuts: &mut Vec<Vec<usize>>,
    allowance: u64,
    stop: &Stop,
) -> Result<Progress> {
    with_session(allowance, stop, |session| solve_with_cuts(encoding, cuts, |cnf| session.solve(cnf)))
}
