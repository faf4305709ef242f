//! Bytes as text.

use std::io::{BufRead, BufReader, Read};

use crate::base::{Error, Result, limits};

/// Decodes UTF-16 if a byte order mark says so, and drops the mark.
pub(crate) fn decoded<'a>(input: impl Read + 'a) -> Box<dyn Read + 'a> {
    let mut input = BufReader::new(input);
    // The decoder waits for three bytes, which would hold back a first line as short as `8`.
    if input.fill_buf().is_ok_and(|head| head.first().is_none_or(u8::is_ascii)) {
        return Box::new(input);
    }
    Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input))
}

pub(super) fn unreadable(error: std::io::Error) -> Error {
    Error::Io("cannot read the input".to_owned(), error)
}

/// Reads a whole file of UTF-8, or of UTF-16 with a byte order mark, up to 128 MiB.
pub fn read_text(input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let mut input = decoded(input);
    // In pieces and with exact room, so that an endless input is refused without doubling it.
    while (&mut input).take(1 << 20).read_to_end(&mut bytes).map_err(unreadable)? > 0 {
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(Error::Limit(format!(
                "the input is longer than the limit of {} MiB",
                limits::FILE_BYTES >> 20
            )));
        }
        if bytes.len() >= 1 << 20 {
            bytes.reserve_exact(2 << 20);
        }
    }
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}
