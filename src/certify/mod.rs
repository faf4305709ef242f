//! Writes certificates. `docs/certificates.md` describes them.

mod folder;
mod jobs;
mod queue;
mod single;
mod table;

pub use single::{CertificateWriter, Coverage};
pub use table::{TableCertificate, TableCoverage};
