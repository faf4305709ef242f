//! Judges someone's answer.

use std::{cmp::Ordering, time::Duration};

use serde::{Serialize, Serializer};

use super::solver::Solver;
use crate::{
    base::{FORMAT, Result, refuse},
    board::Board,
    ledger::Answer,
    problem::{Score, Status},
    value::{Target, evaluate},
};

/// How long we look for a board that the jury denies under a limit on obstacles. A proof can take hours.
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

impl Solver {
    /// Rules on an answer, which is a board, or `None` for "impossible". Any valid board is right:
    /// objectives play no part.
    pub fn verdict(&self, target: Target, answer: Option<Board>) -> Result<Verdict> {
        let rejected = |reason| Verdict::rejected(target, reason);
        if let Some(board) = answer {
            let reason = format!("the {} board has the value {target}", board.size());
            return Ok(self
                .problem
                .check(board, target)
                .map_or_else(rejected, |_| Verdict::accepted(target, reason)));
        }
        let (ours, claim) = (self.without_objectives().solve(target)?, format!("{target} is impossible"));
        Ok(match (ours.status(), ours.board()) {
            (Status::Infeasible, _) => Verdict::accepted(target, claim),
            (_, Some(board)) => rejected(not_impossible(target, board)),
            _ => Verdict::undecided(target, &claim, &ours),
        })
    }

    /// As [`verdict`](Self::verdict), but a board must also be optimal, which takes a search.
    pub fn verdict_with_objectives(&self, target: Target, answer: Option<Board>) -> Result<Verdict> {
        let valid = self.verdict(target, answer.clone())?;
        let Some(board) = answer.filter(|_| valid.accepted && !self.objectives().is_empty()) else {
            return Ok(valid);
        };
        let (score, ours) = (self.score_of(&board), self.without_count().solve(target)?);
        let has = format!("{} and {}", valid.reason, self.spell(score));
        Ok(match (ours.least().map(|least| score.cmp(&least)), ours.board()) {
            (None | Some(Ordering::Less), _) => refuse!(Internal, "{has}, which beats what we proved"),
            (Some(Ordering::Equal), _) => Verdict::accepted(target, format!("{has}, which is least")),
            (_, Some(better)) if self.score_of(better) < score => Verdict::rejected(
                target,
                format!("{has}, but {} has {}", better.fen(), self.spell(self.score_of(better))),
            ),
            _ => Verdict::undecided(target, &format!("{} is least", self.spell(score)), &ours),
        })
    }

    /// Rules on an answer by comparing it with the `jury`'s, which is taken to be optimal. Fails if the
    /// jury's is wrong, as it is when the answer beats it.
    ///
    /// The jury's "impossible" is proven, but under a limit on obstacles it stands unless a short search refutes it.
    pub fn verdict_against(
        &self,
        target: Target,
        answer: Option<Board>,
        jury: Option<Board>,
    ) -> Result<Verdict> {
        let is_trusted = self.problem.most_obstacles.is_some();
        let cancel =
            self.effort.cancel.within(if is_trusted { TIME_TO_DOUBT_THE_JURY } else { Duration::MAX });
        let on_jury = self.with_cancel(cancel).verdict(target, jury.clone())?;
        match (on_jury.accepted, on_jury.is_decided) {
            (false, true) => refuse!("the jury's answer is wrong: {}", on_jury.reason),
            (false, false) if !is_trusted => refuse!("{}", on_jury.reason),
            _ => {}
        }
        let board = match (answer, &jury) {
            (Some(board), _) => board,
            (None, Some(witness)) => return Ok(Verdict::rejected(target, not_impossible(target, witness))),
            (None, None) if on_jury.accepted => return Ok(on_jury),
            (None, None) => {
                return Ok(Verdict::accepted(target, format!("the jury too calls {target} impossible")));
            }
        };
        let (score, valid) = (self.score_of(&board), self.verdict(target, Some(board))?);
        let has = format!("{} and {}", valid.reason, self.spell(score));
        Ok(match jury.map(|witness| self.score_of(&witness)) {
            _ if !valid.accepted => valid,
            None => refuse!("the jury's answer is wrong: it says \"impossible\", but {}", valid.reason),
            Some(_) if self.objectives().is_empty() => valid,
            Some(best) => match score.cmp(&best) {
                Ordering::Less => {
                    refuse!("the jury's answer is wrong: it has {}, but {has}", self.spell(best))
                }
                Ordering::Equal => Verdict::accepted(target, format!("{has}, as the jury's does")),
                Ordering::Greater => {
                    Verdict::rejected(target, format!("{has}, but the jury's has {}", self.spell(best)))
                }
            },
        })
    }

    fn score_of(&self, board: &Board) -> Score {
        self.problem.score_of(&evaluate(board.clone(), &self.problem.rules))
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
