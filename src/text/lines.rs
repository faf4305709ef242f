//! The lines of a stream, whichever way they end.

use std::io::Read;

use super::encoding::{Decoded, too_long};
use crate::base::Result;

/// Gives each line as soon as it has ended.
pub(super) struct Lines<'a> {
    pub text: Decoded<'a>,
    /// Of the last line, from 1.
    pub number: usize,
    /// The bytes of text before the last line.
    pub offset: u64,
    /// Whether the last line had a line break.
    pub is_ended: bool,
    limit: usize,
    taken: u64,
    /// A line feed now would belong to the last line. Waiting to see would stall a conversation.
    is_after_return: bool,
    is_in_overlong_line: bool,
}

fn line_end(text: &str) -> Option<usize> {
    text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'))
}

impl<'a> Lines<'a> {
    /// `limit` is the most bytes in a line.
    pub fn new(input: impl Read + 'a, limit: usize) -> Self {
        Self {
            text: Decoded::new(input),
            number: 0,
            offset: 0,
            is_ended: true,
            limit,
            taken: 0,
            is_after_return: false,
            is_in_overlong_line: false,
        }
    }

    /// The next line, if all of it has arrived.
    pub fn peek(&self) -> Option<&str> {
        let ready = self.text.ready();
        let ready = ready.strip_prefix('\n').filter(|_| self.is_after_return).unwrap_or(ready);
        line_end(ready).filter(|_| !self.is_in_overlong_line).map(|end| &ready[..end])
    }

    fn consume(&mut self, bytes: usize) {
        self.text.consume(bytes);
        self.taken += bytes as u64;
    }

    fn finish_line_break(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_after_return) && self.text.fill()?.starts_with('\n') {
            self.consume(1);
        }
        Ok(())
    }

    /// Moves up to the next line break or the end of what has arrived. Returns whether the line is over.
    fn advance(&mut self, mut take: impl FnMut(&str)) -> Result<bool> {
        let piece = self.text.fill()?;
        let (end, length) = (line_end(piece), piece.len());
        take(&piece[..end.unwrap_or(length)]);
        self.is_after_return = end.is_some_and(|end| piece[end..].starts_with('\r'));
        self.is_ended = end.is_some();
        self.consume(end.map_or(length, |end| end + 1));
        Ok(self.is_ended || length == 0)
    }

    /// Replaces `line` with the next one, and returns false if there is none. A line past the limit is an
    /// error at once, and the next call goes on after it.
    pub fn read(&mut self, line: &mut String) -> Result<bool> {
        while self.is_in_overlong_line {
            self.is_in_overlong_line = !self.advance(|_| ())?;
        }
        line.clear();
        self.number += 1;
        self.finish_line_break()?;
        self.offset = self.taken;
        if self.text.fill()?.is_empty() {
            self.number -= 1;
            return Ok(false);
        }
        loop {
            let is_over = self.advance(|piece| line.push_str(piece))?;
            if line.len() > self.limit {
                self.is_in_overlong_line = !is_over;
                return Err(too_long("line", self.limit));
            }
            if is_over {
                return Ok(true);
            }
        }
    }

    /// Adds all that follows the last line to `text`.
    pub fn finish(mut self, text: String) -> Result<String> {
        self.finish_line_break()?;
        self.text.finish(text)
    }
}
