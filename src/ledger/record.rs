//! Answers as JSON records. `docs/formats.md` defines them.

use std::{borrow::Cow, str::FromStr, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    answer::{Answer, Bound, Count, Extras},
    reason::Method,
};
use crate::{
    base::{Error, FORMAT, Result, Stats, quote, refuse},
    board::Board,
    problem::{Problem, Score, Status},
    text::{board_from_rows, check_format, check_json_size},
    value::{Evaluation, Target},
};

/// A record's fields, unchecked.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record<'a> {
    format: u64,
    target: Target,
    status: Status,
    board: Option<Vec<String>>,
    objectives: Vec<Bound>,
    method: Cow<'a, str>,
    reason: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start_degree: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edges: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    squares: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    added: Option<usize>,
    /// Digits, since JSON's readers round a large number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    count: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    count_complete: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    requested: Option<Target>,
    #[serde(default, skip_serializing_if = "Problem::is_default")]
    query: Cow<'a, Problem>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stats: Option<Cow<'a, Stats>>,
}

impl Record<'_> {
    /// Re-evaluates the board, and checks that the record agrees with itself.
    pub fn into_answer(self) -> Result<Answer> {
        let (problem, target) = (Arc::new(self.query.into_owned()), self.target);
        let witness = match self
            .board
            .map(|rows| board_from_rows(&rows))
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
        let stated = [self.start_degree, self.edges, self.squares];
        if stated.into_iter().zip(tallies(witness.as_ref())).any(|(said, is)| said.is_some() && said != is) {
            refuse!("the start_degree, edges or squares of {target} are not those of its board");
        }
        let count = self.count.map(|digits| match digits.parse() {
            Ok(boards) => Ok(Count { boards, complete: self.count_complete == Some(true) }),
            Err(_) => refuse!("{} is not a count", quote(&digits)),
        });
        let stats = self.stats.map(|stats| Box::new(stats.into_owned()));
        let extras = Extras { stats, count: count.transpose()?, requested: self.requested };
        let bound_at = |index| self.objectives.get(index).map_or(0, |bound: &Bound| bound.lower_bound);
        let least: Option<Score> = (self.status != Status::Infeasible)
            .then(|| (0..problem.objectives.len()).map(bound_at).collect());
        let answer = Answer {
            problem,
            target,
            witness,
            least,
            method: Method::quoted(self.method.into_owned()),
            stopped_by: None,
            explanation: self.reason.map(Cow::into_owned),
            extras,
        };
        if self.added.is_some() && self.added != answer.added_obstacles() {
            refuse!("the added obstacles of {target} are not those of its board");
        }
        let board_is_possible = answer.score().is_none_or(|score| least.is_some_and(|least| least <= score));
        if !board_is_possible || answer.status() != self.status || answer.objectives() != self.objectives {
            refuse!("the status, objectives and board of {target} contradict each other");
        }
        let is_counted = answer.is_proven() && answer.board().is_some();
        if answer.count().is_some_and(|Count { boards, complete }| {
            boards > 0 && !is_counted || complete && (!answer.is_proven() || is_counted && boards == 0)
        }) {
            refuse!("the count of {target} contradicts its status");
        }
        Ok(answer)
    }
}

/// The start's degree, the edges and the squares.
fn tallies(found: Option<&Evaluation>) -> [Option<usize>; 3] {
    [Evaluation::start_degree, Evaluation::edges, Evaluation::squares].map(|tally| found.map(tally))
}

impl Answer {
    fn record(&self, board: Option<&Board>) -> Record<'_> {
        let [start_degree, edges, squares] = tallies(self.evaluation());
        Record {
            format: FORMAT,
            target: self.target,
            status: self.status(),
            board: board.map(Board::rows),
            objectives: self.objectives(),
            method: Cow::Borrowed(self.method()),
            reason: self.reason().map(Cow::Borrowed),
            start_degree,
            edges,
            squares,
            added: self.added_obstacles().filter(|_| !self.problem.pins.blocked.is_empty()),
            count: self.count().map(|count| count.boards.to_string()),
            count_complete: self.count().map(|count| count.complete),
            requested: self.requested(),
            query: Cow::Borrowed(&self.problem),
            stats: self.stats().map(Cow::Borrowed),
        }
    }

    /// Reads a record. Its version is looked at first, since a later one may have another shape.
    pub(crate) fn from_json(object: serde_json::Value) -> Result<Self> {
        check_format(object["format"].as_u64())?;
        Record::deserialize(object).map_err(not_a_record)?.into_answer()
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

pub(crate) fn not_a_record(error: serde_json::Error) -> Error {
    Error::Input(format!("not a record: {error}"))
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::from_json(Deserialize::deserialize(input)?).map_err(serde::de::Error::custom)
    }
}

impl FromStr for Answer {
    type Err = Error;

    fn from_str(record: &str) -> Result<Self> {
        check_json_size(record)?;
        Self::from_json(serde_json::from_str(record.trim_start_matches('\u{feff}')).map_err(not_a_record)?)
    }
}
