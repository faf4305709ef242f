//! What a claim needs to be true, and what plain counting says about that.

use std::{collections::HashMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Result, Stop, limits},
    board::{Obstacles, Pins, Size, Walls},
    ledger::Answer,
    problem::{Improvement, Objective, Problem, Score},
    value::Pair,
};

/// A case of a certificate. It is a set of boards that the claim says is empty: one size, one
/// degree of the start, any start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Obligation {
    pub size: Size,
    pub degree: usize,
    pub edges: usize,
    pub most_obstacles: Option<Obstacles>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_squares: Option<usize>,
}

/// A row of a certificate.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every claim is an answer")]
pub(crate) enum Claim {
    Answer(Answer),
    /// No board has this pair, whether or not another pair gives its value.
    Hole(Pair),
}

impl Claim {
    /// Every case that must be empty for it to be true; an error if there are too many sizes.
    pub fn cases(&self, problem: &Problem) -> Result<Vec<Obligation>> {
        let (pairs, least) = match self {
            Self::Answer(answer) => (problem.pairs(answer.target()), answer.least()),
            Self::Hole(pair) => (vec![*pair], None),
        };
        let has_every_size = least.is_none() && !pairs.is_empty() && !problem.largest_size_decides();
        if has_every_size || !problem.objectives.is_empty() {
            problem.check_searchable()?;
        }
        let mut cases = Vec::new();
        for Pair { degree, edges } in pairs {
            for (most_squares, looser) in square_limits(problem, least) {
                // So few squares lie as close together as so many edges do, and one more.
                let span = most_squares
                    .into_iter()
                    .chain(problem.most_squares)
                    .fold(edges, |span, most| span.min(most - 1));
                let sizes = match least {
                    None => problem.deciding_sizes(span),
                    Some(_) if problem.objectives.is_empty() => Vec::new(),
                    Some(_) => problem.competing_sizes(span),
                };
                for size in sizes {
                    let within =
                        |most: Option<usize>| problem.improvement(size, most.unwrap_or(usize::MAX), least);
                    let most_obstacles = match within(most_squares) {
                        Improvement::None => continue,
                        same if most_squares.is_some() && same == within(looser) => continue,
                        Improvement::AnyBoard => None,
                        Improvement::AtMost(most) => Some(most),
                    };
                    let most_squares = problem.squares_within(most_squares, size, edges);
                    cases.push(Obligation { size, degree, edges, most_obstacles, most_squares });
                }
            }
        }
        Ok(cases)
    }
}

/// A board's squares matter only as more than those of `least`, as many, or fewer. These are the
/// three limits, each with the one before it, whose cases need no repeating.
fn square_limits(problem: &Problem, least: Option<Score>) -> Vec<(Option<usize>, Option<usize>)> {
    let squares = least.and_then(|least| problem.part_of(least, Objective::Squares)).unwrap_or(0);
    let tighter = [(squares, None), (squares.saturating_sub(1), Some(squares))].into_iter();
    let tighter = tighter.filter(|&(most, _)| most > 0).map(|(most, looser)| (Some(most), looser));
    [(None, None)].into_iter().chain(tighter).collect()
}

impl fmt::Display for Claim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(answer) => answer.target().fmt(out),
            Self::Hole(Pair { degree, edges }) => write!(out, "degree {degree} with {edges} edges"),
        }
    }
}

impl Obligation {
    pub fn pair(self) -> Pair {
        Pair { degree: self.degree, edges: self.edges }
    }

    pub fn most_walls(self, pins: &Pins) -> Option<Walls> {
        self.most_obstacles.map(|most| pins.walls(most))
    }
}

impl fmt::Display for Obligation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} with degree {} and {} edges", self.size, self.degree, self.edges)?;
        self.most_obstacles.map_or(Ok(()), |most| write!(out, ", at most {most}"))?;
        self.most_squares.map_or(Ok(()), |most| write!(out, ", at most {most} squares"))
    }
}

/// Why a case is empty before any obstacle is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    /// The empty board has fewer edges.
    TooFewEdges,
    /// No allowed start has that many moves and reaches that many edges.
    NoStart,
}

/// Counts for the cases of one problem, each size once.
pub(crate) struct Counter<'a> {
    problem: &'a Problem,
    stop: &'a Stop,
    edges: HashMap<Size, usize>,
    /// By degree, the most edges that a start with so many moves or more can reach.
    reach: HashMap<Size, Vec<usize>>,
}

impl<'a> Counter<'a> {
    pub fn new(problem: &'a Problem, stop: &'a Stop) -> Self {
        Self { problem, stop, edges: HashMap::new(), reach: HashMap::new() }
    }

    /// What rules `case` out, if counting does. After a stop, no further size is looked at.
    pub fn count(&mut self, case: Obligation) -> Option<Count> {
        let (problem, size) = (self.problem, case.size);
        let edges = *self.edges.entry(size).or_insert_with(|| problem.geometry(size).edges());
        if edges < case.edges {
            return Some(Count::TooFewEdges);
        }
        if !self.reach.contains_key(&size) && self.stop.reached() {
            return None;
        }
        let reach = self.reach.entry(size).or_insert_with(|| {
            if size.area() > limits::SEARCH_SQUARES {
                return vec![edges; problem.geometry(size).max_degree() + 1];
            }
            let site = problem.site(size);
            let starts = |degree| {
                (0..site.area())
                    .filter(|&at| site.may_start(at))
                    .filter(|&at| site.degree(at) >= degree)
                    .map(|at| site.reachable_edges(at))
                    .max()
            };
            (0..).map_while(starts).collect()
        });
        reach.get(case.degree).is_none_or(|&most| most < case.edges).then_some(Count::NoStart)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Setup, pairs};

    #[test]
    fn counting_rules_out_no_pair_that_occurs() {
        let (stop, mut ruled_out) = (Stop::never(), 0);
        for setup in Setup::small(100, 14) {
            let ((problem, _), fewest) = (setup.query().validate().unwrap(), setup.fewest_walls());
            let mut counter = Counter::new(&problem, &stop);
            let mut count = |Pair { degree, edges }| {
                counter.count(Obligation {
                    size: problem.size,
                    degree,
                    edges,
                    most_obstacles: None,
                    most_squares: None,
                })
            };
            for &(pair, _) in &fewest {
                assert_eq!(count(pair), None, "{pair:?} on {setup:?}");
            }
            ruled_out += pairs(&setup.site()).filter(|&pair| count(pair) == Some(Count::NoStart)).count();
        }
        assert!(ruled_out > 100, "{ruled_out}");
    }
}
