//! Certificates and their checkers. Nothing here searches, or uses code that does.

mod case;
mod certificate;
mod drat;
mod extent;
mod planes;
mod proofs;
mod recheck;
mod rejection;
mod support;
mod table;
mod verify;
mod wording;

pub(crate) use case::{Claim, Counter, Obligation};
pub(crate) use certificate::{
    CLAIMS, Contents, Evidence, GZIP, INDEX, IndexEntry, PROOFS, TableIndex, read_index, read_proofs,
};
pub(crate) use drat::check_drat;
pub(crate) use planes::Propagator;
#[cfg(test)]
pub(crate) use planes::check_cutting_planes;
pub(crate) use proofs::{Formula, Lemma, Proof, Shelf, Start};
pub(crate) use rejection::Rejection;
pub(crate) use table::{BOUND, Row, read_table};
pub use verify::{RowVerdict, Verification, verify, verify_cancellable, verify_rows};
