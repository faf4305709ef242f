//! The walk on a given board: its mean, its exact statistics, and sampled games.

mod analysis;
mod chain;
mod distribution;
mod evaluate;
mod lifting;
mod simulation;

pub use analysis::{Analysis, SquareStatistics};
pub use evaluate::{Evaluation, evaluate};
pub use simulation::Simulation;
