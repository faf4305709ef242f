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
    /// Why. The wording may change.
    pub reason: String,
}

impl Verdict {
    /// For an answer that never reached a solver, such as one that could not be read.
    pub fn rejected(target: Target, reason: String) -> Self {
        Self { target, accepted: false, reason }
    }

    /// `accepted` or `rejected`.
    pub fn word(&self) -> &'static str {
        if self.accepted { "accepted" } else { "rejected" }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({"format": FORMAT, "target": self.target, "verdict": self.word(), "reason": self.reason})
            .serialize(out)
    }
}

impl Solver {
    /// As [`judge`](Self::judge), with a reason for a right answer too.
    pub fn verdict(&self, target: Target, answer: Option<Board>) -> Result<Verdict> {
        let reason = answer.as_ref().map_or(format!("{target} is impossible"), |board| {
            format!("the {} board has the value {target}", board.size())
        });
        let fault = self.judge(target, answer)?;
        Ok(fault.map_or(Verdict { target, accepted: true, reason }, |fault| Verdict::rejected(target, fault)))
    }

    /// Says what is wrong with an answer, or `None` if it is right. The answer is a board, or
    /// `None` for "impossible". Any valid board is right: objectives play no part.
    ///
    /// Fails if the time runs out before "impossible" can be judged.
    pub fn judge(&self, target: Target, answer: Option<Board>) -> Result<Option<String>> {
        if let Some(board) = answer {
            return Ok(self.problem.check(board, target).err());
        }
        let ours = self.without_objectives().solve(target)?;
        match (ours.status(), ours.board()) {
            (Status::Infeasible, _) => Ok(None),
            (_, Some(board)) => Ok(Some(format!(
                "{target} is not impossible: the {} board {} has it",
                board.size(),
                board.fen()
            ))),
            _ => refuse!("cannot tell in the time whether {target} is impossible"),
        }
    }
}
