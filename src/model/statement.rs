//! What a model says, and how its solution is read.

use crate::{
    board::{Placement, Site, Walls},
    value::Pair,
};

/// What a model is to say. In every model of n squares, variable s means that square s is
/// inside, n + s that it is the start, and 2n + s that it is an obstacle (counting from 0).
#[derive(Clone)]
pub(crate) struct Statement<'a> {
    pub site: &'a Site,
    /// The board must have one of these.
    pub pairs: Vec<Pair>,
    /// The squares that may be the start.
    pub starts: Vec<usize>,
    pub most_walls: Option<Walls>,
    pub most_squares: Option<usize>,
}

impl<'a> Statement<'a> {
    /// With one start of each symmetry class.
    pub fn new(site: &'a Site, pairs: Vec<Pair>, most_walls: Option<Walls>) -> Self {
        // Degree and edges rise together, so the least pair asks the least of a start.
        let starts =
            pairs.iter().min().into_iter().flat_map(|pair| site.starts(pair.degree, pair.edges)).collect();
        Self { site, pairs, starts, most_walls, most_squares: None }
    }

    /// The most squares of a component, which has at most one more than its edges.
    pub(super) fn largest_component(&self) -> usize {
        let most = self.pairs.iter().map(|pair| pair.edges + 1).max().unwrap_or(1).min(self.site.area());
        self.most_squares.map_or(most, |limit| most.min(limit))
    }

    /// Whether the start needs a move; only the value 0 has none.
    pub(super) fn moves(&self) -> bool {
        self.pairs.iter().all(|pair| pair.degree > 0)
    }
}

/// Splits a solution into the start's component and the islands that it does not reach.
pub(super) fn split_solution(site: &Site, values: &[bool]) -> Option<(Placement, Vec<Vec<usize>>)> {
    let area = site.area();
    let start = (0..area).find(|&square| values[square] && values[area + square])?;
    let mut unseen = values[..area].to_vec();
    let inside = site.take_component(start, &mut unseen);
    let islands =
        (0..area).map(|square| site.take_component(square, &mut unseen)).filter(|island| !island.is_empty());
    Some((Placement { start, inside }, islands.collect()))
}

/// A solution of a model that lacks connectivity.
pub(crate) enum Solution {
    /// Lone squares apart, which have no edge and are dropped.
    Connected(Placement),
    /// Sorted parts that share the edges, so that each has too few.
    Islands(Vec<Vec<usize>>),
}

impl Solution {
    /// `None` if it has no start.
    pub fn read(site: &Site, values: &[bool]) -> Option<Self> {
        let (placement, mut islands) = split_solution(site, values)?;
        if islands.iter().all(|island| island.len() == 1) {
            return Some(Self::Connected(placement));
        }
        islands.push(placement.inside);
        islands.iter_mut().for_each(|island| island.sort_unstable());
        Some(Self::Islands(islands))
    }
}
