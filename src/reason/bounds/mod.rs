//! Lower bounds that need no search, one in each file.

pub(super) mod core_bound;
pub(super) mod edge_orbits;
pub(super) mod few_squares;
pub(super) mod grids;
pub(super) mod isoperimetry;
pub(super) mod no_start;
pub(super) mod recall;
