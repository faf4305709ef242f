//! The model as clauses, for SAT solvers.

pub(super) mod cnf;
pub(super) mod encoding;
mod tightening;
