//! Bounds, exact searches and back ends, behind one trait. `docs/search.md` describes them.

mod colour;
mod conquer;
mod cut;
mod dense;
mod engine;
mod exhaustive;
mod few_squares;
mod frontier;
mod growth;
mod ilp;
mod inseparable;
mod isoperimetry;
mod knapsack;
mod knowledge;
mod no_start;
mod process;
mod progress;
mod reasoner;
mod recall;
mod removal;
mod roster;
mod sat;
mod sieve;
#[cfg(test)]
mod tests;
mod watchdog;
mod workspace;

pub(crate) use cut::{Plan, Prover, Wish};
pub(crate) use knowledge::{SiteCache, SiteKnowledge};
pub(crate) use reasoner::{Findings, Question, Reasoner, Slice, Support, WHOLE_SHARE};
pub(crate) use roster::Roster;
pub(crate) use sat::{Refutation, refute};
pub(crate) use sieve::Sieve;
