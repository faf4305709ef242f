//! Boards, pieces, and the graph that they make.

mod count;
mod geometry;
mod grid;
mod group;
mod map;
mod moves;
mod orbits;
mod piece;
mod pins;
mod placement;
mod shape;
mod site;
mod size;
mod sizes;
mod square;
mod symmetry;

pub(crate) use count::{Obstacles, Walls};
pub(crate) use geometry::Geometry;
pub use geometry::Rules;
pub use grid::Board;
pub(crate) use group::Group;
pub use map::Map;
pub use piece::Piece;
pub(crate) use pins::Pins;
pub(crate) use placement::Placement;
pub(crate) use site::Site;
pub use size::Size;
pub use sizes::Sizes;
pub use square::Square;
pub(crate) use square::{file_name, square_name};
pub(crate) use symmetry::Symmetry;
