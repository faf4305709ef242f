//! Exit codes.

pub const SUCCESS: u8 = 0;
/// Impossible, or rejected.
pub const NO: u8 = 1;
pub const BAD_INPUT: u8 = 2;
pub const UNKNOWN: u8 = 3;
pub const FAULT: u8 = 4;
pub const INTERRUPTED: u8 = 130;
