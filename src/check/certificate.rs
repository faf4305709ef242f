//! What a certificate holds. `docs/certificates.md` defines the format.

use serde::{Deserialize, Serialize};

use crate::{
    base::limits,
    board::{Obstacles, Size, Walls},
    problem::{Improvement, Problem},
    proof::Answer,
    value::Pair,
};

pub(crate) const INDEX: &str = "certificate.json";

/// A case of a certificate. It is a set of boards that the claim says is empty: one size, one degree of the start, any start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Obligation {
    pub size: Size,
    pub degree: usize,
    pub edges: usize,
    pub most_obstacles: Option<Obstacles>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub(crate) enum Evidence {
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
pub(crate) struct IndexEntry {
    #[serde(flatten)]
    pub case: Obligation,
    #[serde(flatten)]
    pub evidence: Evidence,
}

impl Obligation {
    /// Every case that must be empty for the answer to be true.
    pub fn required_by(answer: &Answer) -> Vec<Self> {
        let (problem, least) = (answer.problem(), answer.least());
        let mut cases = Vec::new();
        for Pair { degree, edges } in problem.pairs(answer.target()) {
            let sizes = match least {
                None => problem.deciding_sizes(edges),
                Some(_) if problem.objectives.is_empty() => Vec::new(),
                Some(_) => problem.sizes(edges),
            };
            cases.extend(sizes.into_iter().filter_map(|size| match problem.improvement(size, least) {
                Improvement::None => None,
                Improvement::AnyBoard => Some(Self { size, degree, edges, most_obstacles: None }),
                Improvement::AtMost(most) => Some(Self { size, degree, edges, most_obstacles: Some(most) }),
            }));
        }
        cases
    }

    pub fn pair(self) -> Pair {
        Pair { degree: self.degree, edges: self.edges }
    }

    pub fn most_walls(self, problem: &Problem) -> Option<Walls> {
        self.most_obstacles.map(|most| problem.pins.walls(most))
    }

    pub fn file_name(self, extension: &str) -> String {
        format!("{}-degree-{}.{extension}", self.size, self.degree)
    }

    /// The evidence that plain counting gives, if any.
    pub fn counting(self, problem: &Problem) -> Option<Evidence> {
        let geometry = problem.geometry(self.size);
        if geometry.edges() < self.edges {
            return Some(Evidence::TooFewEdges);
        }
        let has_no_start = || {
            let site = problem.site(self.size);
            !(0..site.area()).any(|square| site.can_start(square, self.degree, self.edges))
        };
        (geometry.max_degree() < self.degree || self.size.area() <= limits::SEARCH_SQUARES && has_no_start())
            .then_some(Evidence::NoStart)
    }
}

impl std::fmt::Display for Obligation {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} with degree {} and {} edges", self.size, self.degree, self.edges)?;
        self.most_obstacles.map_or(Ok(()), |most| write!(out, ", at most {most}"))
    }
}
