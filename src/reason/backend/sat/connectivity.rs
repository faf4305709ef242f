//! Connectivity, enforced by cuts as islands appear.

use super::session::Response;
use crate::{
    base::{Error, Result},
    model::{Cnf, Encoding, Solution},
    reason::reasoner::Progress,
};

/// Solves until a solution is connected, and records each island that it cuts off on the way.
pub(super) fn solve_with_cuts(
    encoding: &mut Encoding,
    cuts: &mut Vec<Vec<usize>>,
    mut solve: impl FnMut(&Cnf) -> Result<Response>,
) -> Result<Progress> {
    let site = encoding.statement.site;
    loop {
        let values = match solve(&encoding.cnf)? {
            Response::Satisfied(values) => values,
            Response::Unsatisfiable => return Ok(Progress::Exhausted),
            Response::Stopped => return Ok(Progress::Paused),
        };
        let islands = match Solution::read(site, &values) {
            Some(Solution::Connected(placement)) => return Ok(Progress::Found(placement)),
            Some(Solution::Islands(islands)) => islands,
            None => return Err(Error::Internal("a SAT model has no start".to_owned())),
        };
        for island in islands {
            encoding.add_cut(&island);
            cuts.push(island);
        }
    }
}
