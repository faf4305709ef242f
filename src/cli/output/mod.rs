//! All printing: formats, files and the terminal.

pub mod answers;
pub mod columns;
pub mod draft;
mod sheet;
mod streams;
pub mod terminal;
mod watch;

pub use answers::{
    Format, Printer, TableFormat, describe_count, exit_code, status_line, tell_stats, topcoder,
};
pub use columns::{Cells, Columns, DetailsOption, cell, csv_line, header, row};
pub use sheet::{Sheet, USUAL_BOARDS};
pub use streams::{
    Output, OutputOption, Source, is_standard_output, print_verdict, tell, warn, write_failed,
};
pub use watch::Watcher;
