//! The two-colour search, for pieces whose every move changes the square's colour.
//!
//! Squares of the *outer* colour are labelled inside, wall or outside. Squares of the *inner*
//! colour then no longer interact: each one that an inside square touches is a wall, or adds
//! its *weight*, the number of its inside neighbours, to the edges. That is a knapsack, and
//! its bounds prune the labelling long before the labelling is complete.

mod bound;
mod node;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use search::{TwoColourSearch, suits};
