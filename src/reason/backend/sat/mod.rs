//! The CNF model on SAT solvers.

mod connectivity;
mod engine;
mod program;
mod refute;
mod session;

pub(crate) use engine::Sat;
pub(crate) use refute::{Refutation, refute};
