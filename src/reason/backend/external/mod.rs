//! Outside programs, as processes and their files.

mod program;
mod watchdog;
mod workspace;

pub(crate) use program::Program;
pub(crate) use workspace::Workspace;
