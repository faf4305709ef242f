//! Reads JSON within a bound on memory, and files with one value on each line.

use std::io::Read;

use super::lines::Lines;
use crate::base::{Error, Result, limits, refuse};

/// Refuses a text that would take gigabytes as a tree of values.
pub(crate) fn check_json_size(text: &str) -> Result<()> {
    let values = || text.bytes().filter(|byte| b",:[{".contains(byte)).count();
    if text.len() > limits::RECORD_VALUES && values() > limits::RECORD_VALUES {
        refuse!(Limit, "the JSON has more than {} values", limits::RECORD_VALUES);
    }
    Ok(())
}

/// How a file of JSON lines ends.
#[derive(Debug)]
pub(crate) struct Ending {
    /// The last line, if its writing was cut short.
    pub torn: Option<String>,
    /// The bytes of text in the whole lines.
    pub(super) length: u64,
    pub(super) lacks_line_break: bool,
    /// Whether the file is plain UTF-8, so that `length` counts its bytes too.
    pub(super) is_verbatim: bool,
}

/// Whether a line is the beginning of a record. A cut can split a character, and after a power cut a
/// file can end in zeros.
fn is_torn(line: &str) -> bool {
    let written = line.split('\0').next().unwrap_or(line).trim_end_matches('\u{fffd}');
    let is_beginning =
        serde_json::from_str::<serde::de::IgnoredAny>(written).is_err_and(|error| error.is_eof());
    line.starts_with(['{', '\0']) && (is_beginning || line.contains('\0'))
}

/// Calls `visit` with each value.
pub(crate) fn read_json_lines(
    input: impl Read,
    mut visit: impl FnMut(serde_json::Value) -> Result<()>,
) -> Result<Ending> {
    let (mut lines, mut line, mut torn) = (Lines::new(input, limits::RECORD_BYTES), String::new(), None);
    let mut read = || {
        while lines.read(&mut line)? {
            check_json_size(&line)?;
            // Files that were joined end to end have each one's byte order mark.
            let json = line.trim_start_matches('\u{feff}');
            match serde_json::from_str(json) {
                Ok(value) => visit(value)?,
                Err(_) if json.trim().is_empty() => {}
                Err(_) if !lines.is_ended && is_torn(json) => {
                    torn = Some(std::mem::take(&mut line));
                    break;
                }
                Err(error) => return Err(Error::Input(format!("not JSON, at column {}", error.column()))),
            }
        }
        Ok(())
    };
    read().map_err(|error| error.at(format_args!("line {}", lines.number)))?;
    let lacks_line_break = torn.is_none() && !lines.is_ended;
    Ok(Ending { torn, length: lines.offset, lacks_line_break, is_verbatim: lines.text.is_verbatim() })
}
