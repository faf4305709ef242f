//! The walk on a given board: its exact statistics, and sampled games.

mod analysis;
mod approximation;
mod chain;
mod distribution;
mod hops;
mod lifting;
mod simulation;
mod stepwise;

pub use analysis::{Analysis, SquareStatistics};
pub(crate) use approximation::approximate_distribution;
pub use simulation::Simulation;
pub use stepwise::Walk;
