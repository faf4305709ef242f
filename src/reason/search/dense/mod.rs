//! The most edges that so many squares can have in the endless plane. That bounds every plain board.

mod reasoner;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use reasoner::{DenseShapes, edge_bounds};
pub(crate) use table::SavedPlane;
