//! The two ways to count `#` squares. They differ by the pinned ones, and only
//! [`Pins`](super::pins::Pins) converts between them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A number of obstacles that a search placed. Bounds are in these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Walls(pub usize);

/// A number of obstacles as users count them: the walls and the pinned ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Obstacles(pub usize);

impl fmt::Display for Walls {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} wall{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

impl fmt::Display for Obstacles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} obstacle{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
