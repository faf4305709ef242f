//! Many targets at once: spectra, atlases and reports.

mod atlas;
mod b_file;
mod chains;
mod family;
mod model_folder;
mod overview;
mod report;
mod results;
mod sequence;
mod spectrum;
mod summary;
mod table;
mod table_proof;

pub use atlas::Atlas;
pub use family::{Family, Shard};
pub use model_folder::ModelFolder;
pub use overview::Overview;
pub use report::Report;
pub use spectrum::Spectrum;
pub use summary::Summary;
pub use table_proof::TableProof;
