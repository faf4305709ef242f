//! SAT and ILP solvers, each an `Engine` that cube and conquer turns into a reasoner.

pub(super) mod cube_and_conquer;
pub(super) mod engine;
pub(super) mod external;
pub(super) mod ilp;
pub(super) mod sat;
