//! What a reasoner can prove about one size.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::reason::Reason;
use crate::{board::Walls, value::Pair};

/// The least walls that a placement needs. Later variants are stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LowerBound {
    AtLeast(Walls),
    Impossible,
}

impl LowerBound {
    /// What follows when no placement has at most `limit` walls, where `None` is no limit.
    pub fn above(limit: Option<Walls>) -> Self {
        limit.map_or(Self::Impossible, |Walls(most)| Self::AtLeast(Walls(most + 1)))
    }

    pub fn walls(self) -> Option<Walls> {
        match self {
            Self::AtLeast(walls) => Some(walls),
            Self::Impossible => None,
        }
    }
}

/// "On this site, every placement with such a degree and such edges respects this lower bound."
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub degrees: RangeInclusive<usize>,
    pub edges: RangeInclusive<usize>,
    /// If given, it says nothing of placements with more.
    pub most_squares: Option<usize>,
    pub lower_bound: LowerBound,
    pub reason: Reason,
}

impl Fact {
    pub const EVERY_DEGREE: RangeInclusive<usize> = 0..=usize::MAX;

    pub fn new(
        degrees: RangeInclusive<usize>,
        edges: RangeInclusive<usize>,
        lower_bound: LowerBound,
        reason: Reason,
    ) -> Self {
        Self { degrees, edges, most_squares: None, lower_bound, reason }
    }

    pub fn about(pair: Pair, lower_bound: LowerBound, reason: Reason) -> Self {
        Self::new(pair.degree..=pair.degree, pair.edges..=pair.edges, lower_bound, reason)
    }

    /// The same, but only of placements with at most so many squares.
    pub fn within(self, most_squares: Option<usize>) -> Self {
        Self { most_squares, ..self }
    }

    /// The same, on a site whose walls come in multiples of `grain`.
    pub fn rounded_up(self, grain: usize) -> Self {
        let round = |Walls(least)| LowerBound::AtLeast(Walls(usize::next_multiple_of(least, grain)));
        Self { lower_bound: self.lower_bound.walls().map_or(self.lower_bound, round), ..self }
    }

    pub fn covers(&self, pair: Pair) -> bool {
        self.degrees.contains(&pair.degree) && self.edges.contains(&pair.edges)
    }

    /// Whether it covers more than one pair, and so can serve other targets.
    pub fn is_general(&self) -> bool {
        self.degrees.start() < self.degrees.end() || self.edges.start() < self.edges.end()
    }

    /// Whether it denies that `pair` has a placement with at most `limit` walls.
    pub fn rules_out(&self, pair: Pair, limit: Option<Walls>) -> bool {
        self.rules_out_within(pair, limit, None)
    }

    /// The same, of placements with at most so many squares.
    pub fn rules_out_within(&self, pair: Pair, limit: Option<Walls>, most_squares: Option<usize>) -> bool {
        self.covers(pair)
            && self.lower_bound >= LowerBound::above(limit)
            && self.most_squares.is_none_or(|most| most_squares.is_some_and(|squares| squares <= most))
    }
}
