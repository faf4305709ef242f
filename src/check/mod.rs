//! Certificates and their checkers. Nothing here searches, or shares code with what does.

mod certificate;
mod drat;
mod verify;

pub(crate) use certificate::{Evidence, INDEX, IndexEntry, Obligation};
pub(crate) use drat::{Rejection, check_drat};
pub use verify::{Verification, verify, verify_cancellable};
