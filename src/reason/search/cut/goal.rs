//! What a search sets out to refute.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::network::Network;
use crate::board::Walls;

/// "Some placement has such edges and fewer walls than `lower_bound`."
///
/// A goal may narrow while a search runs, since whatever was pruned stays pruned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Goal {
    pub least_edges: usize,
    pub most_edges: usize,
    pub lower_bound: Walls,
}

impl Goal {
    pub fn refuting(edges: &RangeInclusive<usize>, Walls(most_walls): Walls) -> Self {
        Self { least_edges: *edges.start(), most_edges: *edges.end(), lower_bound: Walls(most_walls + 1) }
    }

    pub fn has_edges(self, edges: usize) -> bool {
        (self.least_edges..=self.most_edges).contains(&edges)
    }

    /// Whether it has several numbers of edges, and so may serve other targets.
    pub fn is_wide(self) -> bool {
        self.least_edges < self.most_edges
    }

    /// Whether it takes in every placement that `other` does.
    pub fn includes(self, other: Self) -> bool {
        self.has_edges(other.least_edges)
            && self.has_edges(other.most_edges)
            && other.lower_bound <= self.lower_bound
    }

    /// Narrows it to the placements that `other` takes in too.
    pub fn narrow_to(&mut self, other: Self) {
        self.least_edges = self.least_edges.max(other.least_edges);
        self.most_edges = self.most_edges.min(other.most_edges);
        self.lower_bound = self.lower_bound.min(other.lower_bound);
    }

    /// The most that the walls of such a placement can cost. They come in whole orbits.
    pub fn most_cost(self, network: &Network) -> i32 {
        let (most_walls, grain) = (self.lower_bound.0 as i32 - 1, network.site.orbits.grain as i32);
        (most_walls - most_walls.rem_euclid(grain)) * i32::from(network.wall)
    }

    /// The most that the edges of such a placement can cost.
    pub fn edge_cost(self, price: i16) -> i32 {
        i32::from(price) * if price > 0 { self.most_edges } else { self.least_edges } as i32
    }

    /// A set with these `edges` and `walls` exists, so a goal that takes it in cannot be refuted.
    /// This narrows the goal just enough to leave it out, and always keeps the `wanted` edges.
    pub fn exclude(&mut self, edges: usize, walls: Walls, wanted: usize) {
        match edges.cmp(&wanted) {
            _ if walls >= self.lower_bound => {}
            std::cmp::Ordering::Less => self.least_edges = self.least_edges.max(edges + 1),
            std::cmp::Ordering::Equal => self.lower_bound = walls,
            std::cmp::Ordering::Greater => self.most_edges = self.most_edges.min(edges - 1),
        }
    }
}
