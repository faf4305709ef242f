//! Combines answers for one target.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use super::{
    answer::{Answer, Count, Extras},
    reason::Method,
};
use crate::{
    base::{Result, refuse},
    problem::Problem,
    value::{Pair, Target},
};

/// The best board and the best bound for each target.
#[derive(Debug, Default)]
pub(crate) struct BestAnswers(pub BTreeMap<Target, Answer>);

impl BestAnswers {
    /// Merges in an answer to the same query, and returns the result if it is an improvement.
    pub fn add(&mut self, new: Answer) -> Result<Option<&Answer>> {
        let old = match self.0.entry(new.target) {
            Entry::Vacant(slot) => return Ok(Some(slot.insert(new))),
            Entry::Occupied(slot) => slot.into_mut(),
        };
        let has_better_board = new.score().is_some_and(|new| old.score().is_none_or(|old| new < old));
        let best_score = if has_better_board { new.score() } else { old.score() };
        // Each bound holds for an optimal board, so the larger of two does.
        let least = old.least.zip(new.least).map(|(a, b)| a.combine(b, usize::max));
        let count = better_count(old, &new)?;
        match (best_score, least) {
            (Some(_), None) => refuse!(
                "contradiction: one record has a board for {}, and another calls it impossible",
                new.target
            ),
            (Some(score), Some(least)) if score < least => {
                refuse!("contradiction: a board for {} beats another record's lower bound", new.target)
            }
            _ if least == old.least && !has_better_board && count == old.count() => return Ok(None),
            _ => {}
        }
        if new.score() == best_score && new.least == least {
            *old = new;
        } else {
            let (board, bound) = if has_better_board { (&new, &*old) } else { (&*old, &new) };
            let words = format!("merged: board from ({}); bound from ({})", board.method(), bound.method());
            *old =
                Answer { least, method: Method::quoted(words), extras: new.extras.clone(), ..board.clone() };
        }
        old.extras.count = count;
        if old.is_settled() && old.least.is_some() {
            (old.stopped_by, old.explanation) = (None, None);
        }
        Ok(Some(old))
    }
}

fn better_count(old: &Answer, new: &Answer) -> Result<Option<Count>> {
    let counts = || old.count().into_iter().chain(new.count());
    let best = counts().max_by_key(|count| (count.boards, count.complete));
    if counts().any(|count| count.complete && Some(count) != best) {
        refuse!("contradiction: two records have different counts for {}", new.target);
    }
    Ok(best)
}

impl Answer {
    /// With the board and the bounds of an `earlier` answer to the same question, where they are better.
    pub(crate) fn improved_by(self, earlier: Option<&Self>) -> Result<Self> {
        let Some(earlier) = earlier else { return Ok(self) };
        let (target, extras, stopped_by) = (self.target, self.extras.clone(), self.stopped_by);
        let mut best = BestAnswers(BTreeMap::from([(target, self.clone())]));
        Ok(match best.add(Self { extras: Extras::default(), ..earlier.clone() })?.cloned() {
            Some(better) if better.is_proven() && extras.count.is_none() => Self { extras, ..better },
            Some(better) => Self { extras, stopped_by, explanation: self.explanation, ..better },
            None => self,
        })
    }

    /// Joins the proofs that each pair of `target` is impossible. A pair that `proofs` leaves out
    /// must need more moves or edges than any size has.
    pub(crate) fn from_refuted_pairs(
        problem: &Arc<Problem>,
        target: Target,
        proofs: &[(Pair, &Self)],
    ) -> Result<Self> {
        let is_refuted = |&pair: &Pair| {
            proofs.iter().any(|(proven, answer)| *proven == pair && answer.least.is_none())
                || problem
                    .deciding_sizes(pair.edges)
                    .into_iter()
                    .map(|size| problem.geometry(size))
                    .all(|geometry| geometry.edges() < pair.edges || geometry.max_degree() < pair.degree)
        };
        if !problem.pairs(target).iter().all(is_refuted) {
            refuse!(Internal, "{target} has a pair that was not ruled out");
        }
        let mut methods: Vec<&str> = proofs.iter().map(|(_, answer)| answer.method()).collect();
        methods.dedup();
        let why = problem.why_impossible(target, &Vec::from_iter(proofs.iter().map(|&(pair, _)| pair)));
        Ok(Self::impossible(problem, target, Method::quoted(methods.join(", ")), why))
    }
}
