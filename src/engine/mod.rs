//! The stages in order: arithmetic, construction, then search.

mod arithmetic;
mod judge;
mod ledger;
mod listing;
mod portfolio;
mod single;
mod sites;

use std::{fmt, sync::Arc, time::Duration};

pub(crate) use arithmetic::next_value;
use ledger::Ledger;
pub use listing::Listing;
use sites::Sites;

use crate::{
    Answer, Bound, Query, Result, Target,
    backend::{self, Engine},
    board::Site,
    construct, limits,
    query::{Effort, Pair, Problem},
    stop::Stop,
};

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage begins, or has something to say. The wording may change.
    Stage(Duration, &'a str),
    /// The best board or a bound has changed.
    Bounds(&'a [Bound]),
}

type Observer<'a> = Option<&'a dyn Fn(Event)>;

/// Answers targets for one [`Query`]. What it learns about a size serves every later target,
/// and is shared with its clones.
#[derive(Clone)]
pub struct Solver {
    pub(crate) problem: Arc<Problem>,
    pub(crate) effort: Effort,
    engine: Option<Arc<dyn Engine>>,
    sites: Arc<Sites>,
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
        if !problem.objectives.is_empty() {
            problem.check_searchable()?;
        }
        Ok(Solver {
            engine: backend::select(&effort)?,
            problem: Arc::new(problem),
            effort,
            sites: Arc::default(),
        })
    }
}

impl Problem {
    /// Refuses a size that is too large to search, alone or with every size below it.
    pub(crate) fn check_searchable(&self) -> Result<()> {
        if self.exact {
            limits::check_squares(self.size, limits::SEARCH_SQUARES, "a search")
        } else {
            limits::check_squares(self.size, limits::SIZES, "a search over every smaller size")
        }
    }
}

impl Solver {
    /// What it minimises, in order.
    pub fn objectives(&self) -> &[crate::Objective] {
        &self.problem.objectives
    }

    /// Finds a board, or a best one, or proves that there is none.
    pub fn solve(&self, target: Target) -> Result<Answer> {
        self.run(target, &self.effort.stop(), None)
    }

    /// As [`solve`](Self::solve), telling `observer` how it goes.
    pub fn solve_observed(&self, target: Target, observer: &dyn Fn(Event)) -> Result<Answer> {
        self.run(target, &self.effort.stop(), Some(observer))
    }

    pub(crate) fn run(&self, target: Target, stop: &Stop, observer: Observer) -> Result<Answer> {
        self.run_pairs(target, target.pairs(self.problem.most_moves()), stop, observer)
    }

    /// Answers as if only `pairs` gave the target.
    pub(crate) fn run_pairs(
        &self,
        target: Target,
        pairs: Vec<Pair>,
        stop: &Stop,
        observer: Observer,
    ) -> Result<Answer> {
        let mut ledger = Ledger::new(self, target, stop, observer);
        ledger.note(|| format!("arithmetic: {target} is 2E/d for {} pairs (d, E)", pairs.len()));
        let pairs = match arithmetic::fitting_pairs(&self.problem, target, pairs) {
            Ok(pairs) => pairs,
            Err(reason) => return Ok(self.impossible(target, "arithmetic".to_owned(), reason)),
        };
        if self.engine.is_none() {
            ledger.note(|| "construction".to_owned());
            if let Some(board) = construct::build(&self.problem, &pairs) {
                ledger.offer(board, "construction")?;
            }
        }
        ledger.open_cases(&pairs, self.engine.is_some())?;
        match &self.engine {
            Some(engine) => single::run(&mut ledger, engine.as_ref())?,
            None => portfolio::run(&mut ledger)?,
        }
        Ok(ledger.into_answer(&pairs))
    }

    pub(crate) fn impossible(&self, target: Target, method: String, reason: String) -> Answer {
        Answer {
            problem: self.problem.clone(),
            target,
            witness: None,
            least: None,
            method,
            reason: Some(reason),
        }
    }

    pub(crate) fn site(&self, size: crate::Size) -> Arc<Site> {
        self.sites.get(&self.problem, size).site.clone()
    }

    /// The same solver for one of several threads that each take their own targets.
    pub(crate) fn single_threaded(&self) -> Result<Self> {
        let effort = Effort { threads: 1, ..self.effort.clone() };
        Ok(Self { engine: backend::select(&effort)?, effort, ..self.clone() })
    }

    /// The same solver with nothing to minimise.
    pub(crate) fn without_objectives(&self) -> Self {
        Self { problem: Arc::new(self.problem.without_objectives()), ..self.clone() }
    }

    /// The nearest achievable values below and above `target`, where a short search finds them.
    pub fn nearest(&self, target: Target) -> [Option<Target>; 2] {
        const TRIES: usize = 16;
        let solver = Self { engine: None, ..self.without_objectives() };
        let stop =
            Stop::new(Some(Duration::from_millis(200)), self.effort.memory_limit, self.effort.cancel.clone());
        [false, true].map(|upward| {
            let step = |&from: &Target| arithmetic::next_value(from, self.problem.most_moves(), upward);
            let mut answers = std::iter::successors(step(&target), step)
                .take(TRIES)
                .map_while(|value| solver.run(value, &stop, None).ok());
            answers
                .find(|answer| answer.least.is_some())
                .filter(|answer| answer.board().is_some())
                .map(|answer| answer.target)
        })
    }
}
