//! The model as linear rows, for ILP solvers.

pub(super) mod rows;
mod tightening;
