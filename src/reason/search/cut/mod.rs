//! The cut search: branch and bound on the label of every square, for any piece.
//!
//! The walls are a vertex separator between inside and outside. Put a price on edges, which is a
//! Lagrange multiplier. A bound on the cheapest labelling, at one for each wall plus that price for
//! each inside edge, then bounds the walls of any labelling with the right edges.
//!
//! That needs squares that are known to be inside and outside, and a *track* gives many at once: a
//! path with no wall on it has a single label. Only so many disjoint tracks can have a wall.
//!
//! Why a pruned node holds no placement that meets the goal, in the order to read:
//!
//! 1. `goal.rs`: such a placement costs at most `most_cost + edge_cost`.
//! 2. `relaxation.rs`: a sweep gives a sum that no labelling of the node costs less than. It is exact
//!    in 16 bits by the scale in `network.rs`, as long as `price.rs` and `messages.rs` keep their numbers in
//!    range. `layout.rs` sees to it that a square reads only the messages of its own edges.
//! 3. `bounder.rs`: a node is pruned only if that sum exceeds that cost, or propagation empties it. A
//!    parent's sum holds for its children too, and a goal only narrows.
//! 4. `node.rs`: any other node has children that cover it, or is one set, which `search.rs` examines.
//! 5. `archive.rs`: so a pair within the goal needs the goal's walls, or those of a placement that was met.
//! 6. `saved.rs`: none of this depends on who visits a node, or when.
//!
//! `scores.rs`, `stride.rs` and the crowds of `shared.rs` affect only speed.

mod archive;
mod bounder;
mod goal;
mod labels;
mod lanes;
mod layout;
mod messages;
mod network;
mod node;
mod open;
mod parts;
mod price;
mod proof;
mod reasoner;
mod relaxation;
mod saved;
mod scores;
mod search;
mod shared;
mod stride;
#[cfg(test)]
mod tests;
mod tracks;
mod unfinished;

#[cfg(test)]
pub(crate) use archive::Archive;
pub(crate) use parts::{Assignment, Task};
pub(crate) use proof::{Conjecture, Plan, Prover, TREES_SIGNATURE};
pub(crate) use reasoner::CutSearch;
pub(crate) use saved::SavedCuts;
