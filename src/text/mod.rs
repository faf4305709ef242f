//! Reading boards and targets as people write them. `docs/input.md` lists the forms.

mod board;
mod board_list;
mod draft;
mod encoding;
mod fen;
mod journal;
mod json_lines;
mod layout;
mod lines;
mod table;
mod target_list;
mod version;
mod word;

pub(crate) use board::board_from_rows;
pub use board::{BoardText, XMeans};
pub use board_list::BoardList;
pub(crate) use draft::{Draft, files};
pub use encoding::read_text;
pub(crate) use journal::{Journal, write_line};
pub(crate) use json_lines::{Ending, check_json_size, read_json_lines, read_json_or_text};
pub(crate) use table::plain_rows;
pub use target_list::TargetList;
pub(crate) use version::{check_format, check_format_up_to};
