//! Exact searches. One that runs to its end has met every placement, up to symmetry.

pub(super) mod colour;
pub(super) mod cut;
pub(super) mod dense;
pub(super) mod exhaustive;
mod frontier;
pub(super) mod growth;
mod knapsack;
mod lowest_limit;
pub(super) mod profile;
pub(super) mod removal;
