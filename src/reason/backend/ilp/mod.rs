//! The linear model on floating-point solvers.

mod dialect;
mod embedded;
mod engine;
#[cfg(feature = "highs")]
mod highs;
mod microlp;
mod program;

#[cfg(feature = "highs")]
pub(crate) use self::highs::LinkedHighs;
pub(crate) use self::{dialect::Dialect, engine::Ilp, microlp::Microlp, program::OutsideIlp};
