//! What is known about a target: facts with their reasons, the ledger, and the answer.

mod answer;
mod arithmetic;
mod case;
mod fact;
mod floors;
mod ledger;
mod merge;
mod reason;
mod record;
mod theorem;

pub use answer::{Answer, Bound, Count};
pub(crate) use arithmetic::FittingPairs;
pub(crate) use case::{Case, Limits, OpenCase};
pub(crate) use fact::{Fact, Floor};
pub(crate) use ledger::Ledger;
pub(crate) use merge::BestAnswers;
pub(crate) use reason::{Finder, Reason};
pub(crate) use record::{Record, not_a_record};
pub(crate) use theorem::{Holes, LEAST_LENGTH};
