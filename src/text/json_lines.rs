//! Reads JSON within a bound on memory, and files with one value on each line.

use std::io::Read;

use serde::de::IgnoredAny;
use serde_json::Value;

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
    /// Whether it has nothing but one value on each line.
    pub(super) is_bare: bool,
}

/// Whether a line is the beginning of a record. A cut can split a character, and after a power cut a
/// file can end in zeros.
fn is_torn(line: &str) -> bool {
    let written = line.split('\0').next().unwrap_or(line).trim_end_matches('\u{fffd}');
    let is_beginning = serde_json::from_str::<IgnoredAny>(written).is_err_and(|error| error.is_eof());
    line.starts_with(['{', '\0']) && (is_beginning || line.contains('\0'))
}

fn is_remark(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

/// Reads values that may span lines or stand in an array, and takes each off `rest`. One at a time, they
/// need no more memory than lines do.
fn read_document(rest: &mut &str, mut visit: impl FnMut(Value) -> Result<()>) -> Result<()> {
    let mut is_in_array = false;
    loop {
        *rest = rest.trim_start();
        let length = match (rest.chars().next(), is_in_array) {
            (None, true) => refuse!("the array is never closed, so records may be missing"),
            (None, false) => return Ok(()),
            (Some(mark @ '['), false) | (Some(mark @ (']' | ',')), true) => {
                is_in_array = mark != ']';
                1
            }
            _ if is_remark(rest) => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            _ => {
                let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
                let json = values.next().and_then(Result::ok).map_or("", |_| &rest[..values.byte_offset()]);
                check_json_size(json)?;
                visit(serde_json::from_str(json).or_else(|_| refuse!("what begins here is not JSON"))?)?;
                json.len()
            }
        };
        *rest = &rest[length..];
    }
}

/// Calls `visit` with each value.
pub(crate) fn read_json_lines(input: impl Read, visit: impl FnMut(Value) -> Result<()>) -> Result<Ending> {
    read_json_or_text(input, visit)?
        .or_else(|text| refuse!("line {}: not JSON", text.len() - text.trim_start_matches('\n').len() + 1))
}

/// The same, but an input that does not begin like JSON is returned, with blank lines for the remarks above it.
pub(crate) fn read_json_or_text(
    input: impl Read,
    mut visit: impl FnMut(Value) -> Result<()>,
) -> Result<Result<Ending, String>> {
    let (mut lines, mut line) = (Lines::new(input, limits::RECORD_BYTES), String::new());
    let (mut torn, mut is_bare, mut is_document) = (None, true, false);
    let (mut has_begun, mut is_text) = (false, false);
    let mut read = || {
        while torn.is_none() && !is_document && !is_text && lines.read(&mut line)? {
            // Files that were joined end to end have each one's byte order mark.
            let json = line.trim_start_matches('\u{feff}');
            match json.trim() {
                "" => {}
                text if is_remark(text) => is_bare = false,
                text if text.starts_with('[') || text == "{" && lines.is_ended => {
                    (is_bare, is_document) = (false, true)
                }
                text if !std::mem::replace(&mut has_begun, true) && !text.starts_with(['{', '\0']) => {
                    is_text = true
                }
                _ => match check_json_size(json).map(|()| serde_json::from_str(json))? {
                    Ok(value) => visit(value)?,
                    Err(_) if !lines.is_ended && is_torn(json) => torn = Some(std::mem::take(&mut line)),
                    Err(error) => refuse!("not JSON, at column {}", error.column()),
                },
            }
        }
        Ok(())
    };
    read().map_err(|error: Error| error.at(format_args!("line {}", lines.number)))?;
    if is_text {
        let above = "\n".repeat(lines.number - 1);
        return lines.finish(above + &line + "\n").map(Err);
    }
    let (lacks_line_break, is_verbatim) = (torn.is_none() && !lines.is_ended, lines.text.is_verbatim());
    let ending = Ending { torn, length: lines.offset, lacks_line_break, is_verbatim, is_bare };
    if is_document {
        let (first, text) = (lines.number, lines.finish(line + "\n")?);
        let mut rest = text.trim_start_matches('\u{feff}');
        read_document(&mut rest, visit).map_err(|error| {
            error.at(format_args!("line {}", first + text[..text.len() - rest.len()].matches('\n').count()))
        })?;
    }
    Ok(Ok(ending))
}
