//! The linear model on floating-point solvers.

mod attempt;
mod microlp;
mod outside;

pub(super) use self::{
    microlp::Microlp,
    outside::{Dialect, OutsideIlp},
};
