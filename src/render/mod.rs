//! Pictures and the atlas page.

mod board;
mod glyph;
mod moves;
mod page;
mod panel;
mod picture;
mod plot;
mod svg;
mod tikz;

pub(crate) use page::page;
pub use picture::Picture;
