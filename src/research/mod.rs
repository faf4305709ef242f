//! Many targets at once: spectra, atlases and reports.

mod atlas;
mod chains;
mod family;
mod report;
mod results;
mod spectrum;
mod summary;

pub use atlas::Atlas;
pub use family::{Family, Shard};
pub use report::Report;
pub use spectrum::Spectrum;
