//! The boards and facts of a state. They do not depend on how a search works, so every release can use them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    base::{Error, Result},
    board::{Board, Size, Walls},
    ledger::{Fact, Finder, Ledger, LowerBound, Reason},
    problem::{Problem, Score},
    text::board_from_rows,
    value::{Pair, Target},
};

/// What the local search has had for one target, in the units of a slice. A later run goes on from there,
/// and so neither repeats it nor gives it a fresh share of the time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LocalWork {
    pub spent: u64,
    /// What had been spent when the best board was found.
    pub spent_on_best: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedTarget {
    target: Target,
    board: Option<Vec<String>>,
    found_by: String,
    settled: bool,
    local_search: LocalWork,
}

/// Which placements a fact is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Subject {
    size: Size,
    degrees: [u32; 2],
    edges: [u32; 2],
    most_squares: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedFact {
    #[serde(flatten)]
    subject: Subject,
    walls: LowerBound,
    reason: String,
}

#[derive(Default)]
struct Attempt {
    best: Option<(Score, Board)>,
    found_by: String,
    is_settled: bool,
    local_work: LocalWork,
}

#[derive(Default)]
pub(crate) struct Memory {
    /// The targets that needed a search.
    attempts: BTreeMap<Target, Attempt>,
    /// The strongest for each subject, with its reason.
    facts: BTreeMap<Subject, (LowerBound, String)>,
}

impl Subject {
    fn of(size: Size, fact: &Fact) -> Self {
        let ends = |range: &std::ops::RangeInclusive<usize>| {
            [range.start(), range.end()].map(|&end| u32::try_from(end).unwrap_or(u32::MAX))
        };
        Self { size, degrees: ends(&fact.degrees), edges: ends(&fact.edges), most_squares: fact.most_squares }
    }

    fn covers(&self, pair: Pair) -> bool {
        let has = |[least, most]: [u32; 2], value| (least as usize..=most as usize).contains(&value);
        has(self.edges, pair.edges) && has(self.degrees, pair.degree)
    }
}

impl Memory {
    /// Evaluates each board again.
    pub(super) fn restore(
        problem: &Problem,
        targets: Vec<SavedTarget>,
        facts: Vec<SavedFact>,
    ) -> Result<Self> {
        let attempt = |SavedTarget { target, board, found_by, settled, local_search }| {
            let found = board
                .map(|rows| problem.check(board_from_rows(&rows)?, target).map_err(Error::Input))
                .transpose()?;
            let best = found.map(|found| (problem.score_of(&found), found.board().clone()));
            Ok((target, Attempt { best, found_by, is_settled: settled, local_work: local_search }))
        };
        let facts = facts.into_iter().map(|fact| (fact.subject, (fact.walls, fact.reason))).collect();
        Ok(Self { attempts: targets.into_iter().map(attempt).collect::<Result<_>>()?, facts })
    }

    pub(super) fn saved(&self) -> (Vec<SavedTarget>, Vec<SavedFact>) {
        let target = |(&target, attempt): (&Target, &Attempt)| SavedTarget {
            target,
            board: attempt.best.as_ref().map(|(_, board)| board.rows()),
            found_by: attempt.found_by.clone(),
            settled: attempt.is_settled,
            local_search: attempt.local_work,
        };
        let fact = |(&subject, (walls, reason)): (&Subject, &(LowerBound, String))| SavedFact {
            subject,
            walls: *walls,
            reason: reason.clone(),
        };
        (self.attempts.iter().map(target).collect(), self.facts.iter().map(fact).collect())
    }

    pub fn board(&self, target: Target) -> Option<(Board, Finder)> {
        let Attempt { best, found_by, .. } = self.attempts.get(&target)?;
        Some((best.as_ref()?.1.clone(), Finder::Earlier(found_by.clone())))
    }

    pub fn local_work(&self, target: Target) -> LocalWork {
        self.attempts.get(&target).map(|attempt| attempt.local_work).unwrap_or_default()
    }

    pub fn unsettled(&self) -> Vec<Target> {
        self.attempts.iter().filter(|(_, attempt)| !attempt.is_settled).map(|(&target, _)| target).collect()
    }

    /// Whether a proof that `pair` needs so many `walls` on `size` would still be news for an unsettled target.
    pub fn wants(&self, size: Size, pair: Pair, walls: Walls) -> bool {
        let fact = Fact::about(pair, LowerBound::AtLeast(walls), Reason::NoStart);
        self.attempts.get(&pair.value()).is_some_and(|attempt| !attempt.is_settled)
            && self.facts.get(&Subject::of(size, &fact)).is_none_or(|(known, _)| *known < fact.lower_bound)
    }

    /// Gives the ledger each fact about one of its `pairs`.
    pub fn recall(&self, pairs: &[Pair], ledger: &mut Ledger) -> Result<()> {
        for (subject, (walls, reason)) in &self.facts {
            for &pair in pairs.iter().filter(|&&pair| subject.covers(pair)) {
                let fact = Fact::about(pair, *walls, Reason::Earlier(reason.clone()));
                ledger.record(subject.size, &fact.within(subject.most_squares))?;
            }
        }
        Ok(())
    }

    pub fn note_fact(&mut self, size: Size, fact: &Fact) {
        let subject = Subject::of(size, fact);
        if self.facts.get(&subject).is_none_or(|(known, _)| *known < fact.lower_bound) {
            self.facts.insert(subject, (fact.lower_bound, fact.reason.to_string()));
        }
    }

    pub fn note_attempt(&mut self, target: Target, ledger: &Ledger, is_settled: bool, local_work: LocalWork) {
        let attempt = self.attempts.entry(target).or_default();
        (attempt.is_settled, attempt.local_work) = (is_settled, local_work);
        if let Some((score, (found, finder))) = ledger.best_score().zip(ledger.best())
            && attempt.best.as_ref().is_none_or(|(kept, _)| score < *kept)
        {
            (attempt.best, attempt.found_by) = (Some((score, found.board().clone())), finder.to_string());
        }
    }
}
