//! The local search's turns: when they come, and which case they go to.

use fastrand::Rng;

use super::schedule::{HEAD_START, STALL_FACTOR, STALL_WORK, next_slice};
use crate::{
    base::{Stop, Workers},
    board::{Placement, Site},
    find::{Aim, Annealer},
    ledger::{Case, Ledger, Limits, OpenCase},
    state::LocalWork,
    value::Pair,
};

pub(super) struct LocalSearch {
    random: Rng,
    /// Where the best board came from, if a search found it.
    incumbent: Option<(Case, Placement)>,
    earned: u64,
    pub work: LocalWork,
    pub has_begun: bool,
}

impl LocalSearch {
    /// It goes on from the `work` of earlier runs, with other random numbers than they had.
    pub fn new(seed: u64, work: LocalWork) -> Self {
        Self {
            random: Rng::with_seed(seed ^ work.spent),
            incumbent: None,
            earned: work.spent,
            work,
            has_begun: false,
        }
    }

    pub fn earn(&mut self, work: u64) {
        self.earned += work;
    }

    pub fn is_due(&self) -> bool {
        self.earned > HEAD_START + self.work.spent
    }

    /// Takes note of a board that was known before, as a place to search from.
    pub fn start_from(&mut self, case: Case, placement: Placement) {
        self.incumbent = Some((case, placement));
    }

    /// The same for a new best board.
    pub fn follow(&mut self, case: Case, placement: Placement) {
        self.start_from(case, placement);
        self.work.spent_on_best = self.work.spent;
    }

    /// How many times over it has had the work after which it counts as stalled.
    pub fn stalls(&self) -> u64 {
        self.work.spent / (STALL_FACTOR * self.work.spent_on_best + STALL_WORK)
    }

    fn incumbent_of(&self, case: Case) -> Option<&Placement> {
        self.incumbent.as_ref().filter(|(leading, _)| *leading == case).map(|(_, placement)| placement)
    }

    /// The incumbent's case half of the time, or else any. Some case must be open.
    pub fn choose(&mut self, ledger: &Ledger) -> OpenCase {
        let open: Vec<OpenCase> = ledger.open().collect();
        let leading = open.iter().copied().find(|open| self.incumbent_of(open.case).is_some());
        leading.filter(|_| self.random.bool()).unwrap_or_else(|| open[self.random.usize(..open.len())])
    }

    /// Anneals `pair` for one slice on each worker, and returns what each found within the `limits`.
    pub fn search(
        &mut self,
        site: &Site,
        pair: Pair,
        limits: Limits,
        workers: &Workers,
        stop: &Stop,
    ) -> Vec<Placement> {
        let (slice, seed) = (next_slice(self.work.spent, workers), self.random.u64(..));
        let incumbent = self.incumbent_of(Case { size: site.size(), pair });
        let Limits { most_walls, most_squares, seeks_fewer_squares, .. } = limits;
        let aim = Aim { most_walls, most_squares, seeks_fewer_squares };
        let finds = slice.workers.each(|worker| {
            let random = &mut Rng::with_seed(seed ^ worker as u64);
            let mut annealer = Annealer::new(site, pair);
            (annealer.search(incumbent, aim, slice.work, stop, random), annealer.work_done())
        });
        self.work.spent += finds.iter().map(|&(_, work)| work).fold(slice.work, u64::max);
        finds.into_iter().filter_map(|(find, _)| find).collect()
    }
}
