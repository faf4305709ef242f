//! All printing: formats, files and the terminal.

pub mod answers;
pub mod columns;
pub mod draft;
mod sheet;
mod streams;
mod table;
pub mod terminal;
pub mod typeset;
mod watch;

pub use answers::{Format, Printer, TableFormat, exit_code, status_line, tell_stats, topcoder};
pub use columns::{Cells, Columns, DetailsOption, cell, describe_count, header, row};
pub use sheet::{PictureOptions, PlotOptions, Sheet, USUAL_BOARDS};
pub use streams::{
    Output, OutputOption, Source, is_standard_output, print_verdict, tell, warn, write_failed,
};
pub use table::Table;
pub use watch::Watcher;
