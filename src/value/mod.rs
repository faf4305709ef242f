//! Return times: targets, their pairs, and the exact evaluator.

mod evaluate;
mod pair;
mod parse;
mod target;

pub use evaluate::{Evaluation, evaluate};
pub(crate) use pair::{Pair, next_value};
pub use target::Target;
