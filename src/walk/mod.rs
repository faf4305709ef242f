//! The walk on a given board: its exact statistics, and sampled games.

mod analysis;
mod approximation;
mod chain;
mod distribution;
mod lifting;
mod simulation;

pub use analysis::{Analysis, SquareStatistics};
pub(crate) use approximation::approximate_distribution;
pub use simulation::Simulation;
