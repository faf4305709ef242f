//! The cut search: branch and bound on the label of every square, for any piece.
//!
//! Put a price on edges. The cheapest labelling, at one for each wall plus that price for each
//! inside edge, is then a minimum cut, and it bounds the walls of any labelling with the right
//! edges. Unlike a search that grows a component, this sees that a wall must cross the board.
//!
//! The cut needs squares that are known to be inside and outside, and a *track* gives many at
//! once: a path with no wall on it has a single label. There are more disjoint tracks than walls,
//! so the search soon runs out of tracks to spoil.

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
