//! Whether the rows of a table are a whole spectrum.

use std::collections::HashSet;

use super::case::{Claim, Counter};
use crate::{
    ledger::Holes,
    problem::Problem,
    value::{Pair, Target, next_value},
};

/// The values and the holes that have a row.
#[derive(Default)]
pub(super) struct Extent {
    values: HashSet<Target>,
    holes: HashSet<Pair>,
}

impl Extent {
    pub fn add(&mut self, claim: &Claim) {
        match claim {
            Claim::Answer(answer) => self.values.insert(answer.target()),
            Claim::Hole(pair) => self.holes.insert(*pair),
        };
    }

    /// Names the least positive value that has no row and might occur, or says that there is none.
    pub fn describe(&self, problem: &Problem, counter: &mut Counter) -> String {
        let (most, theorem) = (problem.capacity(), Holes::deciding(problem));
        let degrees = || (1..=most.degree).filter(|&degree| problem.allows_degree(degree));
        let next = |&value: &Target| next_value(value, degrees(), most.edges, true);
        let mut needs_theorem = false;
        let mut is_ruled_out = |pair: Pair| {
            let mut is_counted = || {
                let cases = Claim::Hole(pair).cases(problem);
                cases.is_ok_and(|cases| cases.into_iter().all(|case| counter.count(case).is_some()))
            };
            if self.holes.contains(&pair) || is_counted() {
                return true;
            }
            needs_theorem = true;
            theorem.is_some_and(|holes| holes.contains(pair))
        };
        let lacking = std::iter::successors(next(&Target::reduced(0, 1)), next)
            .filter(|value| !self.values.contains(value))
            .find(|&value| !problem.pairs(value).into_iter().all(&mut is_ruled_out));
        match lacking {
            Some(value) => format!("they are not shown to be the whole spectrum, since {value} has no row"),
            None if needs_theorem => {
                format!("they are the whole spectrum, by {}, which is not checked here", Holes::NAME)
            }
            None => "they are the whole spectrum".to_owned(),
        }
    }
}
