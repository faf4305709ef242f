//! The cut search, written down as a cutting-planes proof. `docs/certificates.md` describes it.
//!
//! Checking a node costs far more than finding it, so this search spends its sixteen lanes on
//! trying several branchings of one node, and goes depth first as the nested proof does. Nothing
//! here is trusted, and the ordinary search carries none of it.

mod log;
mod lookahead;
mod multipliers;
mod prover;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use prover::{Conjecture, Plan, Prover};
