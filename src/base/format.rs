//! The version of everything that is written as JSON.

/// The version of records, results files and certificates.
pub(crate) const FORMAT: u64 = 1;
