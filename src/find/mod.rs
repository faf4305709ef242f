//! What offers boards and proves nothing: the construction and the local search.

mod aim;
mod anneal;
mod construct;
mod fill;
mod pattern;
mod shapes;

pub(crate) use aim::Aim;
pub(crate) use anneal::Annealer;
pub(crate) use construct::construct_board;
