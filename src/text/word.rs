//! The pieces that every notation of a board is made of.

use crate::base::{Error, limits};

/// A run of marks, with its place for messages.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    pub column: usize,
}

impl Word<'_> {
    /// An error about the character at `offset`.
    pub fn error(&self, offset: usize, what: impl std::fmt::Display) -> Error {
        Error::Input(format!("line {}, column {}: {what}", self.line, self.column + offset))
    }

    pub fn number(&self) -> Option<usize> {
        self.text.trim_end_matches(':').parse().ok()
    }
}

pub(super) fn is_mark(mark: char) -> bool {
    ".#*NnKkXx…♘♞".contains(mark)
}

pub(super) fn too_large() -> Error {
    Error::Limit(format!("the board is too large: a side is at most {}", limits::SIDE))
}
