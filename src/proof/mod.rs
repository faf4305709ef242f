//! What is known about a target: facts with their reasons, the ledger, and the answer.

mod answer;
mod arithmetic;
mod fact;
mod ledger;
mod merge;
mod reason;
mod record;

pub use answer::{Answer, Bound};
pub(crate) use arithmetic::FittingPairs;
pub(crate) use fact::{Fact, Floor};
pub(crate) use ledger::{Case, Ledger, OpenCase};
pub(crate) use merge::BestAnswers;
pub(crate) use reason::{Finder, Reason};
pub(crate) use record::{Record, not_a_record};
