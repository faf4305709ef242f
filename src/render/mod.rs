//! Pictures and the atlas page.

mod board;
mod page;
mod picture;
mod plot;
mod svg;

pub(crate) use page::page;
pub use picture::Picture;
