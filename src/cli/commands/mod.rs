//! One file for each command, and for each mode of `solve` and `check`.

pub mod analyze;
pub mod atlas;
mod batch;
pub mod check;
pub mod eval;
pub mod export;
pub mod judges;
mod listing;
pub mod manual;
mod overviews;
pub mod parts;
pub mod prove;
pub mod report;
pub mod simulate;
pub mod solve;
pub mod spectrum;
pub mod validate;
pub mod verify;
