//! The stages in order: arithmetic, construction, then search.

use std::{
    collections::BTreeMap,
    fmt,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{
    driver::{Context, Until, apply_bounds, drive},
    watch::{Event, Observer, Watch},
};
use crate::{
    base::{Cancel, Meter, Result, Stop, require_system, try_map},
    board::{Board, Size},
    find::construct_board,
    ledger::{Answer, Fact, Finder, FittingPairs, Ledger},
    problem::{Effort, Objective, Problem, Query},
    reason::{Roster, SiteCache, SiteKnowledge},
    state::State,
    value::{Pair, Target},
};

/// Answers targets for one [`Query`]. What it learns about a size serves every later target,
/// and is shared with its clones.
#[derive(Clone)]
pub struct Solver {
    pub(crate) problem: Arc<Problem>,
    pub(crate) effort: Effort,
    pub(super) roster: Roster,
    pub(super) sites: Arc<SiteCache>,
    pub(super) state: Option<Arc<State>>,
    pub(super) head_starts: Arc<BTreeMap<Target, HeadStart>>,
}

/// What is known of a target before the work begins, apart from the state.
#[derive(Clone)]
pub(super) struct HeadStart {
    pub board: Option<(Board, Finder)>,
    /// They are about the query's own size.
    pub facts: Vec<Fact>,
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
        let solver = Solver::new(problem, effort)?;
        let Some(folder) = &solver.effort.state else { return Ok(solver) };
        require_system("a state")?;
        let state = State::open(folder, &solver.problem, &solver.effort)?;
        Ok(solver.keeping(state))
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
            state: None,
            head_starts: Arc::default(),
        })
    }

    pub(super) fn keeping(self, state: State) -> Self {
        Self { sites: state.sites.clone(), state: Some(Arc::new(state)), ..self }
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
        try_map(self.effort.threads, &Vec::from_iter(targets.iter().enumerate()), solve)?;
        self.save()
    }

    pub(super) fn run(&self, target: Target, stop: &Stop, observer: Observer) -> Result<Answer> {
        self.run_pairs(target, self.problem.pairs(target), stop, observer)
    }

    /// Answers as if no other pair had this one's value.
    pub(crate) fn solve_pair(&self, pair: Pair) -> Result<Answer> {
        self.forgetful().run_pairs(pair.value(), vec![pair], &self.effort.stop(), None)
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
        let mut ledger = match self.open_ledger(target, pairs, watch)? {
            ControlFlow::Continue(ledger) => ledger,
            ControlFlow::Break(impossible) => return Ok(impossible),
        };
        // A state leaves out what the bounds work out in no time. So they are asked again, whatever the time limit.
        if self.state.as_ref().is_some_and(|state| state.memory().is_settled(target)) {
            apply_bounds(
                Context { stop: &self.effort.untimed_stop(), ..self.context(target, watch) },
                &mut ledger,
            )?;
        }
        drive(self.context(target, watch), &mut ledger, Until::Settled)?;
        let answer = ledger.into_answer(stop.cause())?;
        watch.note(format_args!("{}", answer.stopped_by().and(answer.reason()).unwrap_or("done")));
        Ok(answer)
    }

    /// A ledger with the boards that take no search, or else the answer of arithmetic.
    pub(super) fn open_ledger(
        &self,
        target: Target,
        pairs: Vec<Pair>,
        watch: &Watch,
    ) -> Result<ControlFlow<Answer, Ledger>> {
        let Self { problem, roster, .. } = self;
        watch.note(format_args!("arithmetic: {target} is 2E/d for {} pairs (d, E)", pairs.len()));
        let pairs = match FittingPairs::new(problem, target, pairs) {
            ControlFlow::Continue(pairs) => pairs,
            ControlFlow::Break(impossible) => return Ok(ControlFlow::Break(impossible)),
        };
        let head_start = self.head_starts.get(&target);
        let mut boards = Vec::from_iter(head_start.and_then(|known| known.board.clone()));
        if roster.is_auto() {
            watch.note(format_args!("{}", Finder::Construction));
            let began = watch.meter.begin_turn();
            boards.extend(construct_board(problem, &pairs).map(|board| (board, Finder::Construction)));
            watch.meter.end_turn(began, || Finder::Construction.to_string());
        }
        boards.extend(self.state.as_ref().and_then(|state| state.memory().board(target)));
        let mut ledger = Ledger::new(problem.clone(), target, pairs, boards, !roster.is_auto())?;
        for fact in head_start.iter().flat_map(|known| &known.facts) {
            ledger.record(problem.size, fact)?;
        }
        Ok(ControlFlow::Continue(ledger))
    }

    pub(super) fn context<'a>(&'a self, target: Target, watch: &'a Watch<'a>) -> Context<'a> {
        let Self { problem, effort, roster, sites, state, .. } = self;
        Context { target, problem, effort, roster, sites, state: state.as_deref(), stop: watch.stop, watch }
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
        Self { problem: Arc::new(self.problem.without_objectives()), ..self.without_count().forgetful() }
    }

    /// The same solver for other questions than those that its state and its hints answer.
    fn forgetful(&self) -> Self {
        Self { state: None, head_starts: Arc::default(), ..self.clone() }
    }
}
