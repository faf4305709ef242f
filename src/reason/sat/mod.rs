//! The CNF model on SAT solvers.

mod backend;
mod cuts;
mod outside;
mod racer;
mod refute;
mod session;

pub(super) use backend::SatBackend;
pub(super) use racer::SatRacer;
pub(crate) use refute::{Refutation, refute};
