//! Outside programs, as processes and their files.

pub(crate) mod program;
mod watchdog;
pub(super) mod workspace;
