//! The four outcomes of a query.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How far a query was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// A checked board, and every objective is proven least.
    Optimal,
    /// A checked board; nothing was to be minimised, or the proof is unfinished.
    Feasible,
    /// Proven impossible within the stated size.
    Infeasible,
    /// Stopped with neither a board nor a proof.
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Infeasible => "infeasible",
            Self::Unknown => "unknown",
        })
    }
}
