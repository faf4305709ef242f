//! The CNF model on SAT solvers.

mod cuts;
mod engine;
mod outside;
mod refute;
mod session;

pub(crate) use engine::Sat;
pub(crate) use refute::{Refutation, refute};
