//! The cut search: branch and bound on the label of every square, for any piece.
//!
//! The walls are a vertex separator between inside and outside. Put a price on edges, which is a
//! Lagrange multiplier: the cheapest labelling, at one for each wall plus that price for each inside
//! edge, is then a minimum cut, and it bounds the walls of any labelling with the right edges.
//!
//! The cut needs squares that are known to be inside and outside, and a *track* gives many at
//! once: a path with no wall on it has a single label. There are more disjoint tracks than walls,
//! so the search soon runs out of tracks to spoil.
//!
//! Why a pruned node holds no placement that meets the goal, in the order to read:
//!
//! 1. `goal.rs`: such a placement costs at most `most_cost` in walls and `edge_cost` in edges.
//! 2. `relaxation.rs`: a sweep gives a sum that no labelling of the node costs less than.
//! 3. `batch.rs`: a node is pruned only if that sum passes those costs, or propagation empties it.
//! 4. `node.rs`: any other node has children that cover it, or is one set, which `search.rs` examines.
//!
//! The other files choose prices, branchings and goals. They can make a proof slow, but not false.

mod batch;
mod choice;
mod goal;
mod lanes;
mod network;
mod node;
mod price;
mod proof;
mod reasoner;
mod relaxation;
mod search;
mod stride;
#[cfg(test)]
mod tests;
mod tracks;

pub(crate) use proof::{Conjecture, Plan, Prover};
pub(crate) use reasoner::CutSearch;
