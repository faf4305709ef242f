//! What is asked, and how hard to try.

mod check;
mod definition;
mod effort;
mod fields;
mod objective;
mod option;
mod query;
mod scope;
mod sizes;
mod spec;
mod status;

pub(crate) use definition::{Improvement, Problem};
pub use effort::Backend;
pub(crate) use effort::Effort;
pub(crate) use fields::is_missing;
pub use fields::{Fields, Request};
pub use objective::Objective;
pub(crate) use objective::{Measures, Score};
pub use query::Query;
pub use status::Status;
