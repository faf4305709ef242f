//! Work that is kept in a folder, and the parts into which it splits. `docs/long-runs.md` describes them.

mod contents;
mod folder;
mod kept;
mod memory;
mod part;
mod split;

pub(crate) use kept::State;
pub(crate) use memory::{Bookmarks, LocalWork, PausedCase};
pub(crate) use part::Part;
pub use part::PartOutcome;
