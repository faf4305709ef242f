//! Each reasoner by itself, where no other stage can hide a fault. These tests go through the
//! roster, so a new reasoner is under them as soon as it is listed.

mod bookmarks;
mod brute_force;
mod cube_and_conquer;
mod cubes;
mod planted;
mod sieves;
mod tables;
mod theorem;

use super::{
    knowledge::SiteKnowledge,
    reasoner::{Findings, Question, Reasoner, Slice, Support},
    roster::Roster,
    sieve::Sieve,
};
use crate::{
    base::{Meter, Stop, Workers},
    board::Walls,
    value::Pair,
};

impl<'a> Question<'a> {
    /// Asks for a placement within `limit`, as the driver would long after it began.
    pub(super) fn at(knowledge: &'a SiteKnowledge, pair: Pair, limit: Option<Walls>, stop: &'a Stop) -> Self {
        Self {
            knowledge,
            pair,
            sieve: Sieve::default(),
            least_walls: limit.unwrap_or_default(),
            most_walls: limit,
            minimise: limit.is_some(),
            is_only_size: true,
            work_done: u64::MAX,
            bookmark: None,
            stop,
            meter: Meter::off(),
            note: &|_| {},
        }
    }
}

/// New reasoners of `auto` that support the question.
fn supporters(question: &Question) -> Vec<Box<dyn Reasoner>> {
    let all = (0..).map_while(|index| Roster::default().recruit(index));
    all.filter(|reasoner| reasoner.supports(question) != Support::No).collect()
}

/// Asks a bound once. A search gets growing slices, from tiny ones up to `most_work`, until it
/// has an answer to the question.
pub(super) fn consult(
    reasoner: &mut dyn Reasoner,
    question: &Question,
    workers: &Workers,
    most_work: u64,
) -> Vec<Findings> {
    let (mut all, mut work) = (Vec::new(), 40);
    loop {
        let is_bound = reasoner.supports(question) == Support::Bound;
        all.push(reasoner.advance(question, Slice { work, workers }).unwrap());
        if is_bound || verdict(&all, question).is_some() || work > most_work {
            return all;
        }
        work += work / 2;
    }
}

/// Whether the findings show that a placement within the question's limit exists, if they say.
pub(super) fn verdict(findings: &[Findings], question: &Question) -> Option<bool> {
    let is_found = findings.iter().any(|findings| findings.placement.is_some());
    (is_found || findings.iter().any(|findings| question.is_exhausted_by(findings))).then_some(is_found)
}
