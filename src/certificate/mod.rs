//! Evidence for "impossible" and "minimal" that can be checked without our search.
//! `docs/certificates.md` defines the format.

mod verify;
mod write;

use serde::{Deserialize, Serialize};
pub use verify::{Verification, verify};
pub use write::{CertificateWriter, Coverage};

use crate::{
    Answer, Size,
    query::{Pair, Problem, Room},
};

const INDEX: &str = "certificate.json";

/// A set of boards that a claim says is empty: one size, one degree of the start, any start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Case {
    size: Size,
    degree: usize,
    edges: usize,
    most_obstacles: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Reason {
    /// The empty board has fewer edges.
    TooFewEdges,
    /// No allowed start has that many moves and reaches that many edges.
    NoStart,
    /// The formula with these starts and cuts has a DRAT refutation.
    Sat {
        starts: Vec<usize>,
        cuts: Vec<Vec<usize>>,
    },
    Unproven,
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    case: Case,
    #[serde(flatten)]
    reason: Reason,
}

/// The part of an answer that its cases prove. They show that no board comes before the bounds
/// in the order of the objectives, which says nothing about those after the first unmet bound.
fn provable(answer: &Answer) -> Answer {
    let met = answer.objectives().iter().take_while(|bound| bound.value == Some(bound.lower_bound)).count();
    let mut provable = answer.clone();
    provable.least.iter_mut().flatten().skip(met + 1).for_each(|bound| *bound = 0);
    provable
}

impl Case {
    /// Every case that must be empty for the answer to be true.
    fn required_by(answer: &Answer) -> Vec<Self> {
        let (problem, target) = (&answer.problem, answer.target);
        let (p, q) = (u128::from(target.numerator()), u128::from(target.denominator()));
        let mut cases = Vec::new();
        for degree in if p == 0 { 0..=0 } else { 1..=problem.most_moves() } {
            // 2E·Q = P·d, and the start's own edges are among the E.
            let edges = usize::try_from(p * degree as u128 / (2 * q)).unwrap_or(usize::MAX);
            if !(p * degree as u128).is_multiple_of(2 * q) || edges < degree {
                continue;
            }
            let sizes = match answer.least {
                None => problem.deciding_sizes(edges),
                Some(_) if problem.objectives.is_empty() => Vec::new(),
                Some(_) => problem.sizes(edges),
            };
            cases.extend(sizes.into_iter().filter_map(|size| match problem.room(size, answer.least) {
                Room::None => None,
                Room::Any => Some(Self { size, degree, edges, most_obstacles: None }),
                Room::Obstacles(most) => Some(Self { size, degree, edges, most_obstacles: Some(most) }),
            }));
        }
        cases
    }

    fn pair(self) -> Pair {
        Pair { degree: self.degree, edges: self.edges }
    }

    fn most_walls(self, problem: &Problem) -> Option<usize> {
        self.most_obstacles.map(|most| most - problem.pins.blocked.len())
    }

    fn file_name(self, extension: &str) -> String {
        format!("{}-degree-{}.{extension}", self.size, self.degree)
    }

    /// The reason that plain counting gives, if any.
    fn counting(self, problem: &Problem) -> Option<Reason> {
        let geometry = problem.geometry(self.size);
        if geometry.edges() < self.edges {
            return Some(Reason::TooFewEdges);
        }
        let has_no_start = || {
            let site = problem.site(self.size);
            !(0..site.area()).any(|square| site.can_start(square, self.degree, self.edges))
        };
        (geometry.max_degree() < self.degree
            || self.size.area() <= crate::limits::SEARCH_SQUARES && has_no_start())
        .then_some(Reason::NoStart)
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} with degree {} and {} edges", self.size, self.degree, self.edges)?;
        self.most_obstacles.map_or(Ok(()), |most| write!(out, ", at most {most} obstacles"))
    }
}
