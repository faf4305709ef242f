//! Judges someone's answer.

use serde::{Serialize, Serializer};

use super::solver::Solver;
use crate::{
    base::{FORMAT, Result, refuse},
    board::Board,
    problem::Status,
    value::Target,
};

/// The ruling on someone's answer. It serialises as the JSON record that `check` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The fraction that was asked for.
    pub target: Target,
    /// Whether the answer is right.
    pub accepted: bool,
    /// False if the search was stopped before "impossible" could be judged. It is then not accepted.
    pub is_decided: bool,
    /// Why. The wording may change.
    pub reason: String,
}

impl Verdict {
    /// For an answer that never reached a solver, such as one that could not be read.
    pub fn rejected(target: Target, reason: String) -> Self {
        Self { target, accepted: false, is_decided: true, reason }
    }

    /// `accepted`, `rejected` or `undecided`.
    pub fn word(&self) -> &'static str {
        match (self.accepted, self.is_decided) {
            (true, _) => "accepted",
            (false, true) => "rejected",
            (false, false) => "undecided",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({"format": FORMAT, "target": self.target, "verdict": self.word(), "reason": self.reason})
            .serialize(out)
    }
}

impl Solver {
    /// Rules on an answer, which is a board, or `None` for "impossible". Any valid board is right:
    /// objectives play no part.
    pub fn verdict(&self, target: Target, answer: Option<Board>) -> Result<Verdict> {
        let accepted = |reason| Verdict { target, accepted: true, is_decided: true, reason };
        let rejected = |reason| Verdict::rejected(target, reason);
        if let Some(board) = answer {
            let reason = format!("the {} board has the value {target}", board.size());
            return Ok(self.problem.check(board, target).map_or_else(rejected, |_| accepted(reason)));
        }
        let ours = self.without_objectives().solve(target)?;
        Ok(match (ours.status(), ours.board()) {
            (Status::Infeasible, _) => accepted(format!("{target} is impossible")),
            (_, Some(board)) => rejected(format!(
                "{target} is not impossible: the {} board {} has it",
                board.size(),
                board.fen()
            )),
            _ => {
                let why = ours.reason().unwrap_or("the search gave up");
                Verdict {
                    is_decided: false,
                    ..rejected(format!("cannot tell whether {target} is impossible: {why}"))
                }
            }
        })
    }

    /// Says what is wrong with an answer, or `None` if it is right. Fails if the [`verdict`](Self::verdict)
    /// is undecided.
    pub fn judge(&self, target: Target, answer: Option<Board>) -> Result<Option<String>> {
        let verdict = self.verdict(target, answer)?;
        if !verdict.is_decided {
            refuse!("{}", verdict.reason);
        }
        Ok((!verdict.accepted).then_some(verdict.reason))
    }
}
