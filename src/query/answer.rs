//! What a query returns.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Key, Problem};
use crate::{Board, Evaluation, Objective, Rules, Target, evaluate};

/// How far a query was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// A checked board, and every objective is proven least.
    Optimal,
    /// A checked board; nothing was to be minimised, or the proof is unfinished.
    Feasible,
    /// Proven impossible within the stated size.
    Infeasible,
    /// Stopped with neither a board nor a proof.
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Infeasible => "infeasible",
            Self::Unknown => "unknown",
        })
    }
}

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

/// The result for one target. It serialises as the JSON record that the command prints.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) problem: Arc<Problem>,
    pub(crate) target: Target,
    pub(crate) witness: Option<Evaluation>,
    /// A lower bound on each objective of an optimal board; `None` if there is no board at all.
    pub(crate) least: Option<Key>,
    pub(crate) method: String,
    pub(crate) reason: Option<String>,
}

impl Answer {
    /// The fraction that was asked for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// How far it was settled.
    pub fn status(&self) -> Status {
        match (self.least, self.board()) {
            (None, _) => Status::Infeasible,
            (_, None) => Status::Unknown,
            (Some(least), Some(board))
                if !self.problem.objectives.is_empty() && least == self.problem.key_of(board) =>
            {
                Status::Optimal
            }
            _ => Status::Feasible,
        }
    }

    /// Whether more time could not improve it.
    pub fn is_settled(&self) -> bool {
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

    /// Value and lower bound of each objective; empty if the target is impossible.
    pub fn objectives(&self) -> Vec<Bound> {
        let bound = |(&name, lower_bound): (&Objective, usize)| Bound {
            name,
            value: self.board().map(|board| name.measure(board.size(), board.obstacles())),
            lower_bound,
        };
        self.problem.objectives.iter().zip(self.least.into_iter().flatten()).map(bound).collect()
    }

    /// What found the board and what proved the bound. The wording may change.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// Why the target is impossible, or why the work stopped early.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The piece and the board's shape.
    pub fn rules(&self) -> &Rules {
        &self.problem.rules
    }
}

impl Problem {
    /// Evaluates a board that is said to answer `target`, and says what is wrong if it does not.
    pub fn check(&self, board: Board, target: Target) -> Result<Evaluation, String> {
        if let Some(misfit) = self.misfit(&board) {
            return Err(misfit);
        }
        let found = evaluate(board, &self.rules);
        match (found.return_time(), found.start_degree()) {
            (value, _) if value == target => Ok(found),
            (_, 0) => Err(format!(
                "the {} has no move, so the board's value is 0, not {target}",
                self.rules.piece.noun()
            )),
            (value, degree) => {
                Err(format!("the board's value is 2·{}/{degree} = {value}, not {target}", found.edges()))
            }
        }
    }
}
