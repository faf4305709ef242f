//! The stages in order: arithmetic, construction, then search.

use std::{
    fmt,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{
    driver::{Context, drive},
    watch::{Event, Observer, Watch},
};
use crate::{
    base::{Cancel, Meter, Result, Stop, try_map},
    board::Size,
    find::construct_board,
    ledger::{Answer, Finder, FittingPairs, Ledger},
    problem::{Effort, Objective, Problem, Query},
    reason::{Roster, SiteCache, SiteKnowledge},
    value::{Pair, Target},
};

/// Answers targets for one [`Query`]. What it learns about a size serves every later target,
/// and is shared with its clones.
#[derive(Clone)]
pub struct Solver {
    pub(crate) problem: Arc<Problem>,
    pub(crate) effort: Effort,
    pub(super) roster: Roster,
    sites: Arc<SiteCache>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Solver")
            .field("problem", &self.problem)
            .field("effort", &self.effort)
            .finish_non_exhaustive()
    }
}

impl Query {
    /// Checks the query, and makes a solver for it.
    pub fn build(self) -> Result<Solver> {
        let (problem, effort) = self.validate()?;
        Solver::new(problem, effort)
    }
}

impl Solver {
    pub(crate) fn new(problem: Problem, effort: Effort) -> Result<Self> {
        if !problem.objectives.is_empty() || effort.wants_count {
            problem.check_searchable()?;
        }
        Ok(Self {
            roster: Roster::select(&effort)?,
            problem: Arc::new(problem),
            effort,
            sites: Arc::default(),
        })
    }

    /// What it minimises, in order.
    pub fn objectives(&self) -> &[Objective] {
        &self.problem.objectives
    }

    /// A solver that `cancel` stops, in place of the query's own flag. It shares what this one
    /// has learnt, and this one goes on working after it is stopped.
    ///
    /// ```
    /// use returned_knight::{Cancel, Query, Status, StopCause};
    ///
    /// let (solver, target) = (Query::new().board("6x6".parse()?).build()?, "9/4".parse()?);
    /// let cancel = Cancel::default();
    /// cancel.cancel();
    /// assert_eq!(solver.with_cancel(cancel).solve(target)?.stopped_by(), Some(StopCause::Cancelled));
    /// assert_eq!(solver.solve(target)?.status(), Status::Infeasible);
    /// # Ok::<(), returned_knight::Error>(())
    /// ```
    #[must_use]
    pub fn with_cancel(&self, cancel: Cancel) -> Self {
        Self { effort: Effort { cancel, ..self.effort.clone() }, ..self.clone() }
    }

    /// Finds a board, or a best one, or proves that there is none.
    pub fn solve(&self, target: Target) -> Result<Answer> {
        self.run(target, &self.effort.stop(), None)
    }

    /// As [`solve`](Self::solve), telling `observer` how it goes.
    pub fn solve_observed(&self, target: Target, observer: &dyn Fn(Event)) -> Result<Answer> {
        self.run(target, &self.effort.stop(), Some(observer))
    }

    /// Solves the targets in parallel, one on each thread. `visit` gets each answer as it is found, with
    /// its target's index. Once it breaks, no further target is begun.
    pub fn solve_many(
        &self,
        targets: &[Target],
        visit: impl Fn(usize, Answer) -> ControlFlow<()> + Sync,
    ) -> Result<()> {
        let solver = if targets.len() > 1 { self.single_threaded() } else { self.clone() };
        let has_ended = AtomicBool::new(false);
        let solve = |&(index, &target): &(usize, &Target)| {
            if !has_ended.load(Relaxed) && visit(index, solver.solve(target)?).is_break() {
                has_ended.store(true, Relaxed);
            }
            Ok(())
        };
        try_map(self.effort.threads, &Vec::from_iter(targets.iter().enumerate()), solve).map(drop)
    }

    pub(super) fn run(&self, target: Target, stop: &Stop, observer: Observer) -> Result<Answer> {
        self.run_pairs(target, self.problem.pairs(target), stop, observer)
    }

    /// Answers as if no other pair had this one's value.
    pub(crate) fn solve_pair(&self, pair: Pair) -> Result<Answer> {
        self.run_pairs(pair.value(), vec![pair], &self.effort.stop(), None)
    }

    fn run_pairs(&self, target: Target, pairs: Vec<Pair>, stop: &Stop, observer: Observer) -> Result<Answer> {
        let watch = Watch::new(observer, stop, Meter::new(self.effort.wants_stats));
        let mut answer = self.run_stages(target, pairs, stop, &watch)?;
        if self.effort.wants_count {
            self.count(&mut answer, &watch)?;
        }
        answer.extras.stats = watch.meter.finish(|| stop.elapsed().as_secs_f64()).map(Box::new);
        Ok(answer)
    }

    fn run_stages(&self, target: Target, pairs: Vec<Pair>, stop: &Stop, watch: &Watch) -> Result<Answer> {
        let Self { problem, effort, roster, sites } = self;
        watch.note(format_args!("arithmetic: {target} is 2E/d for {} pairs (d, E)", pairs.len()));
        let pairs = match FittingPairs::new(problem, target, pairs) {
            ControlFlow::Continue(pairs) => pairs,
            ControlFlow::Break(impossible) => return Ok(impossible),
        };
        let mut constructed = None;
        if roster.is_auto() {
            watch.note(format_args!("{}", Finder::Construction));
            let began = watch.meter.begin_turn();
            constructed = construct_board(problem, &pairs);
            watch.meter.end_turn(began, || Finder::Construction.to_string());
        }
        let mut ledger = Ledger::new(problem.clone(), target, pairs, constructed, !roster.is_auto())?;
        drive(Context { problem, effort, roster, sites, stop, watch }, &mut ledger)?;
        let answer = ledger.into_answer(stop.cause())?;
        watch.note(format_args!("{}", answer.stopped_by().and(answer.reason()).unwrap_or("done")));
        Ok(answer)
    }

    pub(crate) fn knowledge(&self, size: Size) -> Arc<SiteKnowledge> {
        self.sites.get(&self.problem, size)
    }

    /// The same solver for one of several threads that each take their own targets.
    pub(crate) fn single_threaded(&self) -> Self {
        Self { effort: Effort { threads: 1, ..self.effort.clone() }, ..self.clone() }
    }

    pub(super) fn without_count(&self) -> Self {
        Self { effort: Effort { wants_count: false, ..self.effort.clone() }, ..self.clone() }
    }

    /// Whether our own construction, theorem and searches take part.
    pub(crate) fn is_auto(&self) -> bool {
        self.roster.is_auto()
    }

    /// The same solver with nothing to minimise or to count.
    pub(crate) fn without_objectives(&self) -> Self {
        Self { problem: Arc::new(self.problem.without_objectives()), ..self.without_count() }
    }
}
