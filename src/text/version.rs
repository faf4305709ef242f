//! The format number of a JSON file.

use crate::base::{FORMAT, Result, refuse};

/// Refuses a JSON object that is not in a format that this release reads.
pub(crate) fn check_format(format: Option<u64>) -> Result<()> {
    match format {
        Some(FORMAT) => Ok(()),
        Some(other) => {
            refuse!("this is format {other}, and this release reads format {FORMAT}; upgrade to read it")
        }
        None => refuse!("this JSON has no \"format\" number, so it is not one of ours"),
    }
}
