//! Answers as JSON records. `docs/formats.md` defines them.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};

use super::Problem;
use crate::{Answer, Board, Bound, Result, Status, Target, error::refuse};

/// The version of records, results files and certificates.
pub(crate) const FORMAT: u64 = 1;

/// Refuses a JSON object that is not in a format that this release reads.
pub(crate) fn check_format(format: Option<u64>) -> Result<()> {
    match format {
        Some(FORMAT) => Ok(()),
        Some(other) => {
            refuse!("this is format {other}, and this release reads format {FORMAT}; upgrade to read it")
        }
        None => refuse!("this JSON has no \"format\" number, so it is not one of ours"),
    }
}

/// A record's fields, unchecked.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record<'a> {
    format: u64,
    pub target: Target,
    pub status: Status,
    pub board: Option<Vec<String>>,
    objectives: Vec<Bound>,
    method: Cow<'a, str>,
    reason: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Problem::is_default")]
    pub query: Cow<'a, Problem>,
}

impl Record<'_> {
    /// Re-evaluates the board, and checks that the record agrees with itself.
    pub fn into_answer(self) -> Result<Answer> {
        let (problem, target) = (Arc::new(self.query.into_owned()), self.target);
        let witness = match self
            .board
            .map(|rows| Board::from_rows(&rows))
            .transpose()?
            .map(|board| problem.check(board, target))
        {
            Some(Err(fault)) => refuse!("{fault}"),
            Some(Ok(witness)) => Some(witness),
            None if matches!(self.status, Status::Optimal | Status::Feasible) => {
                refuse!("the record of {target} has no board to check; write it again with its witness")
            }
            None => None,
        };
        let bounds =
            std::array::from_fn(|index| self.objectives.get(index).map_or(0, |bound| bound.lower_bound));
        let least = (self.status != Status::Infeasible).then_some(bounds);
        let answer = Answer {
            problem,
            target,
            witness,
            least,
            method: self.method.into_owned(),
            reason: self.reason.map(Cow::into_owned),
        };
        let board_is_possible = answer
            .board()
            .is_none_or(|board| least.is_some_and(|least| least <= answer.problem.key_of(board)));
        if !board_is_possible || answer.status() != self.status || answer.objectives() != self.objectives {
            refuse!("the status, objectives and board of {target} contradict each other");
        }
        Ok(answer)
    }
}

impl Answer {
    fn record(&self, board: Option<&Board>) -> Record<'_> {
        Record {
            format: FORMAT,
            target: self.target,
            status: self.status(),
            board: board.map(Board::rows),
            objectives: self.objectives(),
            method: Cow::Borrowed(&self.method),
            reason: self.reason().map(Cow::Borrowed),
            query: Cow::Borrowed(&self.problem),
        }
    }

    /// The JSON record with `null` in place of the board.
    pub fn without_witness(&self) -> impl Serialize {
        self.record(None)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.record(self.board()).serialize(out)
    }
}
