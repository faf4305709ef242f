//! Bytes as text.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use crate::base::{Error, Result, limits};

const PIECE_BYTES: usize = 1 << 16;

/// The text of an input, piece by piece as it arrives. The crates that make a reader of the decoder wait
/// for several bytes, which would hold back a line as short as `8`.
pub(super) struct Decoded<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    decoder: encoding_rs::Decoder,
    piece: String,
    taken: usize,
    has_ended: bool,
    /// The bytes of text so far, less those of the input.
    growth: i64,
    has_replacements: bool,
}

impl<'a> Decoded<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: BufReader::with_capacity(PIECE_BYTES, Box::new(input)),
            decoder: encoding_rs::UTF_8.new_decoder(),
            piece: String::with_capacity(2 * PIECE_BYTES),
            taken: 0,
            has_ended: false,
            growth: 0,
            has_replacements: false,
        }
    }

    /// What can be had without waiting.
    pub fn ready(&self) -> &str {
        &self.piece[self.taken..]
    }

    /// Waits for more if nothing is ready. It is empty at the end, and after an error.
    pub fn fill(&mut self) -> Result<&str> {
        while self.ready().is_empty() && !self.has_ended {
            let bytes = match self.input.fill_buf() {
                Ok(bytes) => bytes,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => {
                    self.has_ended = true;
                    return Err(Error::Io("cannot read the input".to_owned(), error));
                }
            };
            (self.has_ended, self.taken) = (bytes.is_empty(), 0);
            self.piece.clear();
            let (_, length, has_replacements) =
                self.decoder.decode_to_string(bytes, &mut self.piece, self.has_ended);
            self.growth += self.piece.len() as i64 - length as i64;
            self.has_replacements |= has_replacements;
            self.input.consume(length);
        }
        Ok(self.ready())
    }

    /// Once it has ended: whether the text is, byte for byte, the input.
    pub fn is_verbatim(&self) -> bool {
        self.decoder.encoding() == encoding_rs::UTF_8 && self.growth == 0 && !self.has_replacements
    }

    pub fn consume(&mut self, bytes: usize) {
        self.taken += bytes;
    }

    /// Adds all that is left to `text`.
    pub fn finish(&mut self, mut text: String) -> Result<String> {
        while let piece = self.fill()?
            && !piece.is_empty()
        {
            if text.len() + piece.len() > limits::FILE_BYTES {
                return Err(too_long("input", limits::FILE_BYTES));
            }
            // With exact room, an endless input is refused without doubling it.
            if text.capacity() < text.len() + piece.len() {
                text.reserve_exact(piece.len() + text.len().min(2 << 20));
            }
            text.push_str(piece);
            self.taken = self.piece.len();
        }
        Ok(text)
    }
}

pub(super) fn too_long(what: &str, limit: usize) -> Error {
    let limit = if limit < 1 << 20 { format!("{limit} bytes") } else { format!("{} MiB", limit >> 20) };
    Error::Limit(format!("the {what} is longer than the limit of {limit}"))
}

/// Reads a whole file of UTF-8, or of UTF-16 with a byte order mark, up to 128 MiB.
pub fn read_text(input: impl Read) -> Result<String> {
    Decoded::new(input).finish(String::new())
}
