//! What is asked, and how hard to try.

mod definition;
mod effort;
mod objective;
mod query;
mod spec;
mod status;

pub(crate) use definition::{Improvement, Problem};
pub use effort::Backend;
pub(crate) use effort::Effort;
pub use objective::Objective;
pub(crate) use objective::{Measures, Score};
pub use query::Query;
pub use status::Status;
