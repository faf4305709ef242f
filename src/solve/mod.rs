//! The solver: its stages, its one driver, and the calls that build on them.

mod classes;
mod driver;
mod judge;
mod keeping;
mod listing;
mod local;
mod nearest;
mod schedule;
mod solver;
mod spread;
mod team;
#[cfg(test)]
mod tests;
mod watch;

pub use judge::Verdict;
pub use listing::Listing;
pub use nearest::Neighbour;
pub use solver::Solver;
pub use watch::{Estimate, Event};
