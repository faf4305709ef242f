//! The constraints as CNF and as linear rows, and their files. `models/README.md` explains them.

mod cube;
mod files;
mod linear;
mod pseudo;
mod sat;
mod statement;

#[cfg(test)]
pub(crate) use cube::Assumption;
pub(crate) use cube::{Cube, Label};
pub use files::export::{Model, ModelFormat};
pub(crate) use files::{decode::SatOutput, solution_file::listed_values, writers::write_lp};
pub(crate) use linear::rows::{Linear, Sense};
pub(crate) use pseudo::{Inequality, Literal, Premises, PseudoBoolean, Row};
pub(crate) use sat::{cnf::Cnf, encoding::Encoding};
pub(crate) use statement::{Solution, Statement};
