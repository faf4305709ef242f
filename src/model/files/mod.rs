//! Models as files for other solvers, and those solvers' output.

pub(super) mod decode;
pub(super) mod export;
pub(super) mod solution_file;
pub(super) mod writers;
