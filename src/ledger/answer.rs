//! What a query returns.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reason::{Finder, Method};
use crate::{
    base::{Error, Result, Stats, StopCause, refuse},
    board::{Board, Rules, Size},
    problem::{Objective, Problem, Score, Status},
    value::{Evaluation, Target},
};

/// What is known about one objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bound {
    /// The objective.
    pub name: Objective,
    /// Its value on the best board found.
    pub value: Option<usize>,
    /// No optimal board has less.
    pub lower_bound: usize,
}

impl Bound {
    /// One for each objective, or none if there is no bound because there is no board at all.
    pub(super) fn list(problem: &Problem, best: Option<Score>, least: Option<Score>) -> Vec<Self> {
        let mut values = best.into_iter().flat_map(Score::values);
        let bound = |(&name, lower_bound)| Self { name, value: values.next(), lower_bound };
        problem.objectives.iter().zip(least.into_iter().flat_map(Score::values)).map(bound).collect()
    }
}

/// How many boards there are, as [`Solver::list`](crate::Solver::list) tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// At least so many. Until the optimum is proven, none is counted.
    pub boards: u64,
    /// Whether that is all of them.
    pub complete: bool,
}

/// The result for one target.
///
/// It serialises as the JSON record that the command prints, and parses or deserialises from
/// one. Reading evaluates the board again, but takes the bounds on trust.
///
/// ```
/// use returned_knight::{Answer, Query};
///
/// let answer = Query::new().build()?.solve("22/3".parse()?)?;
/// let read: Answer = serde_json::to_string(&answer)?.parse()?;
/// assert_eq!((read.status(), read.board()), (answer.status(), answer.board()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Answer {
    // Only this folder can set a bound.
    pub(super) problem: Arc<Problem>,
    pub(super) target: Target,
    pub(super) witness: Option<Evaluation>,
    /// A lower bound on each objective of an optimal board; `None` if there is no board at all.
    pub(super) least: Option<Score>,
    pub(super) method: Method,
    pub(super) stopped_by: Option<StopCause>,
    pub(super) explanation: Option<String>,
    pub(crate) extras: Extras,
}

/// What only some queries ask for. No certificate vouches for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub stats: Option<Box<Stats>>,
    pub count: Option<Count>,
    pub requested: Option<Target>,
}

pub(super) fn stop_words(cause: StopCause) -> String {
    Error::Stopped(cause).to_string()
}

impl Answer {
    /// The fraction that was asked for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// How far it was settled.
    pub fn status(&self) -> Status {
        match (self.least, self.score()) {
            (None, _) => Status::Infeasible,
            (_, None) => Status::Unknown,
            (least, score) if !self.problem.objectives.is_empty() && least == score => Status::Optimal,
            _ => Status::Feasible,
        }
    }

    /// Whether more time could not improve it.
    pub fn is_settled(&self) -> bool {
        self.is_proven() && self.count().is_none_or(|count| count.complete)
    }

    /// Whether it is settled but for its count.
    pub(crate) fn is_proven(&self) -> bool {
        match self.status() {
            Status::Optimal | Status::Infeasible => true,
            Status::Feasible => self.problem.objectives.is_empty(),
            Status::Unknown => false,
        }
    }

    /// The best board found.
    pub fn board(&self) -> Option<&Board> {
        self.witness.as_ref().map(Evaluation::board)
    }

    /// The evaluator's findings on that board.
    pub fn evaluation(&self) -> Option<&Evaluation> {
        self.witness.as_ref()
    }

    /// The obstacles of that board that the query did not pin, as a [map](crate::Query::map) does.
    pub fn added_obstacles(&self) -> Option<usize> {
        self.board().map(|board| board.obstacles() - self.problem.pins.blocked.len())
    }

    /// Value and lower bound of each objective; empty if the target is impossible.
    pub fn objectives(&self) -> Vec<Bound> {
        Bound::list(&self.problem, self.score(), self.least)
    }

    /// What found the board and what proved the bound. The wording may change.
    pub fn method(&self) -> &str {
        &self.method.words
    }

    /// False if arithmetic or the construction alone gave it, which takes microseconds.
    pub fn needed_search(&self) -> bool {
        self.method.needed_search
    }

    /// What stopped the work before it was [settled](Self::is_settled). Records keep this only
    /// in words, so an answer that was read back has none.
    pub fn stopped_by(&self) -> Option<StopCause> {
        self.stopped_by
    }

    /// Why the target is impossible, or why the work stopped early.
    pub fn reason(&self) -> Option<&str> {
        self.explanation.as_deref()
    }

    /// What it cost, if the query [asked](crate::Query::stats).
    pub fn stats(&self) -> Option<&Stats> {
        self.extras.stats.as_deref()
    }

    /// The number of optimal boards, or of all if nothing is minimised, if the query
    /// [asked](crate::Query::count).
    pub fn count(&self) -> Option<Count> {
        self.extras.count
    }

    /// What [`Solver::solve_nearest`](crate::Solver::solve_nearest) was given, if it made this answer.
    pub fn requested(&self) -> Option<Target> {
        self.extras.requested
    }

    /// The size that the query asked for, if it allowed no other.
    pub fn exact_size(&self) -> Option<Size> {
        self.problem.exact.then_some(self.problem.size)
    }

    /// Adds the count, and what cut it short.
    pub(crate) fn set_count(&mut self, count: Count, stopped_by: Option<StopCause>) {
        self.extras.count = Some(count);
        if stopped_by.is_some() {
            (self.stopped_by, self.explanation) = (stopped_by, stopped_by.map(stop_words));
        }
    }

    /// The piece and the board's shape.
    pub fn rules(&self) -> &Rules {
        &self.problem.rules
    }

    pub(crate) fn problem(&self) -> &Arc<Problem> {
        &self.problem
    }

    pub(crate) fn least(&self) -> Option<Score> {
        self.least
    }

    pub(super) fn score(&self) -> Option<Score> {
        self.witness.as_ref().map(|found| self.problem.score_of(found))
    }

    pub(super) fn impossible(problem: &Arc<Problem>, target: Target, method: Method, why: String) -> Self {
        let (problem, explanation) = (problem.clone(), Some(why));
        Self {
            problem,
            target,
            witness: None,
            least: None,
            method,
            stopped_by: None,
            explanation,
            extras: Extras::default(),
        }
    }

    /// An answer that claims no bound: what `finder` found, or what stopped it.
    pub(crate) fn unbounded(
        problem: &Arc<Problem>,
        target: Target,
        finder: &Finder,
        outcome: Result<Evaluation, StopCause>,
    ) -> Self {
        let stopped_by = outcome.as_ref().err().copied();
        Self {
            problem: problem.clone(),
            target,
            witness: outcome.ok(),
            least: Some(problem.zero_score()),
            method: Method::found(finder),
            stopped_by,
            explanation: stopped_by.map(stop_words),
            extras: Extras::default(),
        }
    }

    /// The same answer with another board that is just as good.
    pub(crate) fn with_equal_board(&self, board: Board) -> Result<Self> {
        let witness = self.problem.check(board, self.target).map_err(Error::Internal)?;
        if Some(self.problem.score_of(&witness)) != self.score() {
            refuse!(Internal, "{} does not equal the optimum", witness.board().fen());
        }
        Ok(Self { witness: Some(witness), ..self.clone() })
    }

    /// Makes it an answer to `problem`, which is its own, or its own with objectives added.
    pub(crate) fn adopt(&mut self, problem: &Arc<Problem>) {
        if self.problem.objectives.is_empty() {
            self.least = self.least.map(|_| problem.zero_score());
            // It counted all boards, and not the optimal ones.
            self.extras.count.take_if(|_| !problem.objectives.is_empty());
        }
        self.problem = problem.clone();
    }

    /// The part that a certificate's cases prove. They show that no board comes before the bounds
    /// in the order of the objectives, which says nothing about those after the first unmet bound.
    pub(crate) fn provable(&self) -> Self {
        let met = self.objectives().iter().take_while(|bound| bound.value == Some(bound.lower_bound)).count();
        let keep = |(index, bound)| if index <= met { bound } else { 0 };
        let least: Option<Score> = self.least.map(|least| least.values().enumerate().map(keep).collect());
        let explanation = self.explanation.clone().filter(|_| least.is_none() || !self.is_proven());
        Self { least, explanation, extras: Extras::default(), ..self.clone() }
    }
}
