//! The cut search, written down as a cutting-planes proof. `docs/certificates.md` describes it.
//!
//! It uses the ordinary search's bound and branchings, and writes down each sweep that refutes a node. But checking
//! a node costs far more than finding it, so it tries several branchings of each. Nothing here is trusted.

mod log;
mod lookahead;
mod multipliers;
mod prover;
#[cfg(test)]
mod tests;
mod tree;

#[cfg(test)]
pub(super) use multipliers::Edge;
pub(crate) use prover::{Conjecture, Plan, Prover};
