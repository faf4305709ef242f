//! What everything else needs: errors, limits, the stop condition, statistics and threads.

mod bits;
mod error;
mod format;
pub(crate) mod limits;
mod platform;
mod stats;
mod stop;
mod text_serde;
mod workers;

pub(crate) use bits::{Bits, accelerated};
pub use error::{Error, Result};
pub(crate) use error::{quote, refuse};
pub(crate) use format::{CERTIFICATE_FORMAT, FORMAT, STATE_FORMAT};
pub(crate) use platform::require_system;
pub(crate) use stats::Meter;
pub use stats::{Counts, Stats};
pub(crate) use stop::Stop;
pub use stop::{Cancel, StopCause};
pub(crate) use text_serde::serde_as_text;
/// The standard library's clock, except in a web page, where that one would panic.
pub(crate) use web_time::Instant;
pub(crate) use workers::{Joiner, Workers, lock, thread_count, try_map};
