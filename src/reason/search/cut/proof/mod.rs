//! The cut search, written down as a cutting-planes proof, or as trees for the verified checker. `docs/certificates.md` and
//! `docs/verified.md` describe them. `forest.rs`, `descent.rs` and `shadow.rs` write the trees.
//!
//! A cutting-planes proof uses the ordinary search's bound and branchings, and writes down each sweep that refutes a node. But checking
//! a node costs far more than finding it, so it tries several branchings of each. Nothing here is trusted.

mod descent;
mod forest;
mod log;
mod lookahead;
mod multipliers;
mod prover;
mod shadow;
#[cfg(test)]
mod tests;
mod tree;

#[cfg(test)]
pub(super) use multipliers::Edge;
pub(crate) use prover::{Conjecture, Plan, Prover};
pub(crate) use shadow::TREES_SIGNATURE;
