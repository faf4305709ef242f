//! The cut search, written down as a cutting-planes proof. `docs/certificates.md` describes it.
//!
//! It runs the ordinary search's rounds and branchings, and observes the sweeps. But checking a node
//! costs far more than finding it, so it spends the sixteen lanes on trying several branchings of one
//! node, and goes depth first as the nested proof does. Nothing here is trusted.

mod log;
mod lookahead;
mod multipliers;
mod prover;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use prover::{Conjecture, Plan, Prover};
