//! The options that several commands share, and what to tell a user who misuses them.

pub mod advice;
pub mod boards;
pub mod certify;
pub mod effort;
pub mod family;
pub mod slips;
