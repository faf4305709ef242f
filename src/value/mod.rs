//! Return times: targets, their pairs, and the exact evaluator.

mod cells;
mod evaluate;
mod pair;
mod parse;
mod target;

pub(crate) use cells::{DecimalMark, target_in, whole_number};
pub(crate) use evaluate::evaluate_leaper;
pub use evaluate::{Evaluation, evaluate};
pub(crate) use pair::{Pair, next_value};
pub use target::Target;
