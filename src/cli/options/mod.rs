//! The options that several commands share, and what to tell a user who misuses them.

mod advice;
pub mod boards;
mod certify;
mod effort;
mod family;
pub mod slips;
mod test_input;

pub use advice::Advise;
pub use boards::{BoardOptions, GoalOptions, LimitOptions, ScopeOptions};
pub use certify::{CertifyOptions, write_single, write_table};
pub use effort::{EffortOptions, MachineOptions, StateOption, TimeLimit, TotalTimeOption, time_limit};
pub use family::{Allowance, FamilyOptions};
pub use test_input::TestInput;
