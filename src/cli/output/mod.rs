//! All printing: formats, files and the terminal.

pub mod answers;
pub mod columns;
pub mod draft;
pub mod sheet;
pub mod streams;
pub mod terminal;
pub mod watch;
