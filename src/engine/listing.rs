//! Every board, or every optimal one, one of each symmetry class.

use std::ops::ControlFlow;

use crate::{
    Answer, Error, Result, Solver, Status, Target,
    search::{Growth, Progress, Prover, Slice},
};

/// How a call of [`Solver::list`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The answer that [`Solver::solve`] gives. If it is not settled, nothing was listed.
    pub answer: Answer,
    /// The number of boards listed.
    pub count: u64,
    /// Whether that is all of them.
    pub complete: bool,
}

impl Solver {
    /// Calls `visit` with every optimal board, or with every board if there is no objective.
    ///
    /// Two boards are the same if a rotation, a reflection or (on a torus) a shift that keeps
    /// the pins maps the start and the reachable squares of one onto those of the other.
    /// Obstacles that the piece never meets make no difference, and are left out.
    pub fn list(&self, target: Target, mut visit: impl FnMut(&Answer) -> ControlFlow<()>) -> Result<Listing> {
        let (problem, stop) = (&self.problem, self.effort.stop());
        problem.check_searchable()?;
        let answer = self.run(target, &stop, None)?;
        let mut listing = Listing { complete: answer.status() == Status::Infeasible, count: 0, answer };
        let Some(best) = listing.answer.board().filter(|_| listing.answer.is_settled()).cloned() else {
            return Ok(listing);
        };
        let most_walls = problem.counts_obstacles().then(|| best.obstacles() - problem.pins.blocked.len());
        let mut sizes = problem.sizes(usize::MAX);
        sizes.retain(|&size| problem.key(size, best.obstacles()) == problem.key_of(&best));
        sizes.sort_by_key(|size| size.area());
        let slice = Slice { work: 100_000, threads: 1, stop: &stop };
        for (size, pair) in sizes
            .into_iter()
            .flat_map(|size| target.pairs(problem.most_moves()).into_iter().map(move |pair| (size, pair)))
        {
            if problem.geometry(size).edges() < pair.edges
                || most_walls.is_some_and(|walls| {
                    self.sites.get(problem, size).core(walls, &stop).is_some_and(|core| core.rules_out(pair))
                })
            {
                continue;
            }
            let site = self.site(size);
            let mut growth = Growth::new(site.clone(), pair, most_walls);
            loop {
                if stop.reached() {
                    return Ok(listing);
                }
                let mut placement = match growth.advance(slice) {
                    Progress::Found(placement) => placement,
                    Progress::Paused => continue,
                    Progress::Exhausted => break,
                };
                // The start is already the first of its class; break the symmetry that is left.
                placement.inside.sort_unstable();
                if site
                    .stabiliser(placement.start)
                    .iter()
                    .any(|symmetry| symmetry.image(&placement.inside) < placement.inside)
                {
                    continue;
                }
                let witness = problem.check(site.board(&placement), target).map_err(Error::Internal)?;
                listing.count += 1;
                if visit(&Answer { witness: Some(witness), ..listing.answer.clone() }).is_break() {
                    return Ok(listing);
                }
            }
        }
        listing.complete = true;
        Ok(listing)
    }
}
