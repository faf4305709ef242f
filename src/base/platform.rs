//! What a web page lacks: files, processes and threads.
//!
//! The target decides this, and no cargo feature. A program that turns the default features off still has them all.

use super::error::{Error, Result};

/// Refuses `what` in a web page. The code after the call is then left out of the build.
#[inline(always)]
pub(crate) fn require_system(what: &str) -> Result<()> {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Err(Error::Limit(format!(
            "{what} needs files, processes or threads, which WebAssembly lacks"
        )));
    }
    Ok(())
}
