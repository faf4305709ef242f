//! Work that is kept in a folder, and the parts into which it splits. `docs/long-runs.md` describes them.

mod contents;
mod folder;
mod memory;
mod parts;

pub(crate) use folder::State;
pub(crate) use memory::LocalWork;
pub use parts::PartOutcome;
