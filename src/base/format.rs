//! The versions of what is written as JSON.

/// The version of records and results files.
pub(crate) const FORMAT: u64 = 1;
/// The version of states, parts and their results, but for the open nodes in them.
pub(crate) const STATE_FORMAT: u64 = 1;
/// The version of certificates. The claims in them are records.
pub(crate) const CERTIFICATE_FORMAT: u64 = 2;
