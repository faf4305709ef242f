//! Judges someone's answer.

use std::{cmp::Ordering, time::Duration};

use serde::{Serialize, Serializer};

use super::solver::Solver;
use crate::{
    base::{FORMAT, Result, refuse},
    board::Board,
    ledger::Answer,
    problem::{Score, Status},
    value::Target,
};

/// How long we look for a board that the jury denies under a limit on obstacles or squares. A proof can take hours.
const TIME_TO_DOUBT_THE_JURY: Duration = Duration::from_secs(1);

/// The ruling on someone's answer. It serialises as the JSON record that `check` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The fraction that was asked for.
    pub target: Target,
    /// Whether the answer is right.
    pub accepted: bool,
    /// False if the search was stopped before "impossible" or "least" could be judged. It is then not accepted.
    pub is_decided: bool,
    /// Why. The wording may change.
    pub reason: String,
}

impl Verdict {
    /// For an answer that never reached a solver, such as one that could not be read.
    pub fn rejected(target: Target, reason: String) -> Self {
        Self { target, accepted: false, is_decided: true, reason }
    }

    fn accepted(target: Target, reason: String) -> Self {
        Self { target, accepted: true, is_decided: true, reason }
    }

    fn undecided(target: Target, claim: &str, ours: &Answer) -> Self {
        let reason =
            format!("cannot tell whether {claim}: {}", ours.reason().unwrap_or("the search gave up"));
        Self { is_decided: false, ..Self::rejected(target, reason) }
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

fn not_impossible(target: Target, witness: &Board) -> String {
    format!("{target} is not impossible: the {} board {} has it", witness.size(), witness.fen())
}

/// A board that answers the target.
struct Valid {
    score: Score,
    /// Words that say so.
    reason: String,
}

/// What the jury says, once it has been found right as far as that is checked.
enum Jury {
    Board(Board, Score),
    /// With the verdict on a contestant who says so too.
    Impossible(Verdict),
}

impl Solver {
    /// Rules on an answer, which is a board, or `None` for "impossible". Any valid board is right:
    /// objectives play no part.
    pub fn verdict(&self, target: Target, answer: Option<Board>) -> Result<Verdict> {
        if let Some(board) = answer {
            return Ok(match self.validate(target, board) {
                Ok(valid) => Verdict::accepted(target, valid.reason),
                Err(why) => Verdict::rejected(target, why),
            });
        }
        let (ours, claim) = (self.without_objectives().solve(target)?, format!("{target} is impossible"));
        Ok(match (ours.status(), ours.board()) {
            (Status::Infeasible, _) => Verdict::accepted(target, claim),
            (_, Some(board)) => Verdict::rejected(target, not_impossible(target, board)),
            _ => Verdict::undecided(target, &claim, &ours),
        })
    }

    /// As [`verdict`](Self::verdict), but a board must also be optimal. An `answer` that could not be read
    /// is the reason for that, and is rejected.
    ///
    /// The optimum takes a search, unless there is a `jury`, whose board is taken to be optimal. Its
    /// "impossible" is proven, but under a limit on obstacles or squares it stands unless a short search refutes it.
    /// Whatever the answer is, this fails if the jury's is wrong, as it is when the answer beats it.
    pub fn verdict_with_objectives(
        &self,
        target: Target,
        answer: Result<Option<Board>, String>,
        jury: Option<Option<Board>>,
    ) -> Result<Verdict> {
        let jury = jury.map(|jury| self.hear_jury(target, jury)).transpose()?;
        let valid =
            match answer.and_then(|answer| answer.map(|board| self.validate(target, board)).transpose()) {
                Ok(valid) => valid,
                Err(why) => return Ok(Verdict::rejected(target, why)),
            };
        match (valid, jury) {
            (None, None) => self.verdict(target, None),
            (None, Some(Jury::Impossible(verdict))) => Ok(verdict),
            (None, Some(Jury::Board(witness, _))) => {
                Ok(Verdict::rejected(target, not_impossible(target, &witness)))
            }
            (Some(valid), Some(Jury::Impossible(_))) => {
                refuse!("the jury's answer is wrong: it says \"impossible\", but {}", valid.reason)
            }
            (Some(valid), _) if self.objectives().is_empty() => Ok(Verdict::accepted(target, valid.reason)),
            (Some(valid), Some(Jury::Board(_, best))) => self.compare_with_jury(target, &valid, best),
            (Some(valid), None) => self.compare_with_search(target, &valid),
        }
    }

    fn validate(&self, target: Target, board: Board) -> Result<Valid, String> {
        let reason = format!("the {} board has the value {target}", board.size());
        self.problem.check(board, target).map(|found| Valid { score: self.problem.score_of(&found), reason })
    }

    fn hear_jury(&self, target: Target, answer: Option<Board>) -> Result<Jury> {
        if let Some(board) = answer {
            return match self.validate(target, board.clone()) {
                Ok(valid) => Ok(Jury::Board(board, valid.score)),
                Err(why) => refuse!("the jury's answer is wrong: {why}"),
            };
        }
        let is_trusted = self.problem.most_obstacles.is_some() || self.problem.most_squares.is_some();
        let cancel =
            self.effort.cancel.within(if is_trusted { TIME_TO_DOUBT_THE_JURY } else { Duration::MAX });
        let verdict = self.with_cancel(cancel).verdict(target, None)?;
        Ok(Jury::Impossible(match (verdict.accepted, verdict.is_decided) {
            (true, _) => verdict,
            (false, true) => refuse!("the jury's answer is wrong: {}", verdict.reason),
            _ if is_trusted => Verdict::accepted(target, format!("the jury too calls {target} impossible")),
            _ => refuse!("{}", verdict.reason),
        }))
    }

    fn compare_with_jury(
        &self,
        target: Target,
        Valid { score, reason }: &Valid,
        best: Score,
    ) -> Result<Verdict> {
        let (has, jurys) = (format!("{reason} and {}", self.spell(*score)), self.spell(best));
        Ok(match score.cmp(&best) {
            Ordering::Less => refuse!("the jury's answer is wrong: it has {jurys}, but {has}"),
            Ordering::Equal => Verdict::accepted(target, format!("{has}, as the jury's does")),
            Ordering::Greater => Verdict::rejected(target, format!("{has}, but the jury's has {jurys}")),
        })
    }

    fn compare_with_search(&self, target: Target, Valid { score, reason }: &Valid) -> Result<Verdict> {
        let (ours, has) =
            (self.without_count().solve(target)?, format!("{reason} and {}", self.spell(*score)));
        let best = ours.evaluation().map(|found| (found.board(), self.problem.score_of(found)));
        Ok(match (ours.least().map(|least| score.cmp(&least)), best) {
            (None | Some(Ordering::Less), _) => refuse!(Internal, "{has}, which beats what we proved"),
            (Some(Ordering::Equal), _) => Verdict::accepted(target, format!("{has}, which is least")),
            (_, Some((board, best))) if best < *score => {
                Verdict::rejected(target, format!("{has}, but {} has {}", board.fen(), self.spell(best)))
            }
            _ => Verdict::undecided(target, &format!("{} is least", self.spell(*score)), &ours),
        })
    }

    fn spell(&self, score: Score) -> String {
        let parts =
            self.objectives().iter().zip(score.values()).map(|(name, value)| format!("{name} {value}"));
        parts.collect::<Vec<_>>().join(", then ")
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
