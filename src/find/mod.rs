//! What offers boards and proves nothing: the construction and the local search.

mod anneal;
mod construct;
mod shapes;

pub(crate) use anneal::Annealer;
pub(crate) use construct::construct_board;
