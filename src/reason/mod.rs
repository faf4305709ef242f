//! Bounds, exact searches and back ends, behind one trait. `docs/search.md` describes them.

mod backend;
mod bounds;
mod knowledge;
mod reasoner;
mod roster;
mod search;
mod sieve;
#[cfg(test)]
mod tests;

pub(crate) use backend::sat::{Refutation, refute};
pub(crate) use knowledge::{SiteCache, SiteKnowledge};
pub(crate) use reasoner::{
    Findings, Fit, Forecast, NODE_FORMAT, Question, Reasoner, Slice, Support, WHOLE_SHARE,
};
pub(crate) use roster::Roster;
#[cfg(test)]
pub(crate) use search::cut::{Archive, CutSearch};
pub(crate) use search::{
    cut::{Assignment, Conjecture, Plan, Prover, SavedCuts, TREES_SIGNATURE, Task},
    dense::SavedPlane,
};
pub(crate) use sieve::Sieve;
