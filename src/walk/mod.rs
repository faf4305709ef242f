//! The walk on a given board: its exact statistics, and sampled games.

mod analysis;
mod chain;
mod distribution;
mod lifting;
mod simulation;

pub use analysis::{Analysis, SquareStatistics};
pub use simulation::Simulation;
