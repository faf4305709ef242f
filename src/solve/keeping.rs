//! Starting from earlier work, and keeping this work.

use std::sync::Arc;

use super::solver::{HeadStart, Solver};
use crate::{
    base::{Error, Result},
    board::{Board, Obstacles},
    ledger::{Answer, Fact, Finder, LowerBound, Reason},
    problem::Objective,
    value::Target,
};

const EARLIER_RUN: &str = "an earlier run";

impl Solver {
    /// A solver that starts from `board` when it is asked for `target`. It fails if the board has another
    /// value, or does not fit the query.
    ///
    /// ```
    /// use returned_knight::{Objective, Query};
    ///
    /// let (solver, target) = (Query::new().minimize([Objective::Area]).build()?, "8".parse()?);
    /// let answer = solver.with_hint(target, "N..\n...\n...".parse()?)?.solve(target)?;
    /// assert_eq!(answer.board().unwrap().rows(), ["N..", "...", "..."]);
    /// assert!(solver.with_hint("9".parse()?, "N..\n...\n...".parse()?).is_err());
    /// # Ok::<(), returned_knight::Error>(())
    /// ```
    pub fn with_hint(&self, target: Target, board: Board) -> Result<Self> {
        let found = self.problem.check(board, target).map_err(Error::Input)?;
        let hint = HeadStart { board: Some((found.board().clone(), Finder::Hint)), facts: Vec::new() };
        let mut solver = self.clone();
        Arc::make_mut(&mut solver.head_starts).insert(target, hint);
        Ok(solver)
    }

    /// A solver that starts from the boards of these answers to its own query. It also takes their word for a
    /// bound on the obstacles of one size, where that is all that is asked, and no back end is to give its own opinion.
    pub(crate) fn starting_from<'a>(&self, answers: impl Iterator<Item = &'a Answer>) -> Self {
        let (problem, mut solver) = (&self.problem, self.clone());
        let has_facts = self.is_auto() && problem.exact && problem.objectives == [Objective::Obstacles];
        for answer in answers {
            let fact = |pair| {
                let least = answer.objectives().first()?.lower_bound.max(problem.pins.blocked.len());
                let reason = Reason::Earlier(EARLIER_RUN.to_owned());
                Some(Fact::about(pair, LowerBound::AtLeast(problem.pins.walls(Obstacles(least))), reason))
            };
            let facts =
                problem.pairs(answer.target()).into_iter().filter(|_| has_facts).filter_map(fact).collect();
            let board = answer.board().map(|board| (board.clone(), Finder::Earlier(EARLIER_RUN.to_owned())));
            Arc::make_mut(&mut solver.head_starts)
                .entry(answer.target())
                .or_insert(HeadStart { board, facts });
        }
        solver
    }

    /// Writes the [state](crate::Query::state) now, if there is one. That also happens every few seconds of a search, at the
    /// end of [`solve_many`](Self::solve_many), and when the solver's last clone is dropped, where a failure goes unheard.
    pub fn save(&self) -> Result<()> {
        self.state.as_ref().map_or(Ok(()), |state| state.save())
    }

    /// What the user should know of the state as it was found, such as a result that could not be used.
    pub fn warnings(&self) -> &[String] {
        self.state.as_ref().map_or(&[], |state| &state.warnings)
    }
}
