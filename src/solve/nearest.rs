//! The achievable values next to a target.

use std::{iter::successors, time::Duration};

use num_rational::Ratio;

use super::{solver::Solver, watch::Event};
use crate::{
    base::{Error, Result, Stop},
    ledger::{Answer, Holes},
    problem::Status,
    reason::Roster,
    value::{Target, next_value},
};

/// How long the search for a neighbour may take.
const TIME_LIMIT: Duration = Duration::from_millis(200);

/// What lies on one side of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbour {
    /// This is achievable, and nothing between it and the target is.
    Value(Target),
    /// This was not decided in the time, but nothing between it and the target is achievable.
    Undecided(Target),
    /// No positive value on that side is achievable.
    Nothing,
}

fn is_no_further(below: Target, target: Target, above: Target) -> bool {
    let exact =
        |value: Target| Ratio::new_raw(u128::from(value.numerator()), u128::from(value.denominator()));
    exact(target) * 2 <= exact(below) + exact(above)
}

impl Solver {
    /// The positive values on one side of `from` that the size has the moves and the edges for.
    fn candidates(&self, from: Target, upward: bool) -> impl Iterator<Item = Target> {
        let most = self.problem.capacity();
        let degrees = move || (1..=most.degree).filter(|&degree| self.problem.allows_degree(degree));
        let step = move |&from: &Target| next_value(from, degrees(), most.edges, upward);
        successors(step(&from), step)
    }

    /// Solves the achievable value that is closest to `target`, which may be `target` itself or 0. A tie
    /// goes to the lower. The answer is `unknown` for the closest value that was not decided in the time,
    /// and `infeasible` only if no value at all is achievable.
    ///
    /// ```
    /// use returned_knight::Query;
    ///
    /// let answer = Query::new().board("8x8".parse()?).build()?.solve_nearest("322".parse()?, &|_| {})?;
    /// assert_eq!(answer.target().to_string(), "320");
    /// # Ok::<(), returned_knight::Error>(())
    /// ```
    pub fn solve_nearest(&self, target: Target, observer: &dyn Fn(Event)) -> Result<Answer> {
        let (stop, zero) = (self.effort.stop(), Target::reduced(0, 1));
        let mut below = self.candidates(target, false).chain((target > zero).then_some(zero)).peekable();
        let mut above = self.candidates(target, true).peekable();
        let mut answer = self.run(target, &stop, Some(observer))?;
        while answer.status() == Status::Infeasible {
            let is_closer = |&low: &Target| above.peek().is_none_or(|&high| is_no_further(low, target, high));
            let Some(value) = below.next_if(is_closer).or_else(|| above.next()) else { break };
            let next = self.run(value, &stop, Some(observer))?;
            if next.status() != Status::Infeasible {
                answer = next;
            }
        }
        answer.extras.requested = Some(target);
        Ok(answer)
    }

    /// The nearest positive values below and above `target`, after a short search for each.
    pub fn neighbours(&self, target: Target) -> Result<[Neighbour; 2]> {
        let mut solver = self.without_objectives();
        solver.roster = Roster::default();
        let look = |upward| {
            let stop = Stop::new(Some(TIME_LIMIT), self.effort.memory_limit, self.effort.cancel.clone());
            for value in self.candidates(target, upward) {
                match solver.decide(value, &stop)? {
                    Status::Infeasible => {}
                    Status::Unknown => return Ok(Neighbour::Undecided(value)),
                    _ => return Ok(Neighbour::Value(value)),
                }
            }
            Ok::<_, Error>(Neighbour::Nothing)
        };
        Ok([look(false)?, look(true)?])
    }

    /// Whether a positive value is achievable. The theorem spares a large board its construction.
    pub(crate) fn decide(&self, value: Target, stop: &Stop) -> Result<Status> {
        if let Some(holes) = Holes::deciding(&self.problem) {
            let (most, pairs) = (self.problem.capacity(), self.problem.pairs(value));
            let mut fitting =
                pairs.into_iter().filter(|pair| pair.degree <= most.degree && pair.edges <= most.edges);
            return Ok(if fitting.all(|pair| holes.contains(pair)) {
                Status::Infeasible
            } else {
                Status::Feasible
            });
        }
        match stop.check().map_err(Error::from).and_then(|()| self.run(value, stop, None)) {
            // A board too large to search leaves the value undecided, like a lack of time.
            Err(Error::Limit(_) | Error::Stopped(_)) => Ok(Status::Unknown),
            answer => answer.map(|answer| answer.status()),
        }
    }

    /// The values among the [`neighbours`](Self::neighbours).
    pub fn try_nearest(&self, target: Target) -> Result<[Option<Target>; 2]> {
        Ok(self.neighbours(target)?.map(|neighbour| match neighbour {
            Neighbour::Value(value) => Some(value),
            _ => None,
        }))
    }

    /// As [`try_nearest`](Self::try_nearest), but a fault gives no values instead of an error.
    pub fn nearest(&self, target: Target) -> [Option<Target>; 2] {
        self.try_nearest(target).unwrap_or_default()
    }
}
