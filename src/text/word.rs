//! The pieces that every notation of a board is made of.

use crate::base::{Error, limits};

/// A piece of a line, with its place for messages.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    pub column: usize,
}

impl<'a> Word<'a> {
    /// Each line of a text, whole.
    pub fn lines(text: &'a str) -> impl Iterator<Item = Self> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        (1..).zip(lines).map(|(line, text)| Self { text, line, column: 1 })
    }

    /// An error about the character at `offset`.
    pub fn error(&self, offset: usize, what: impl std::fmt::Display) -> Error {
        Error::Input(format!("line {}, column {}: {what}", self.line, self.column + offset))
    }

    pub fn number(&self) -> Option<usize> {
        self.text.trim_end_matches(':').parse().ok()
    }

    /// Whether it is a cell with nothing in it.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(is_gap)
    }

    /// Whether it could be one square, and no more.
    pub fn is_cell(&self) -> bool {
        self.text.chars().nth(1).is_none()
    }

    /// What follows its first `bytes`.
    pub fn after(self, bytes: usize) -> Self {
        Self { text: &self.text[bytes..], column: self.column + self.text[..bytes].chars().count(), ..self }
    }

    pub fn split(self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        self.text.split(is_separator).scan(self.column, move |next, text| {
            let column = std::mem::replace(next, *next + text.chars().count() + 1);
            Some(Self { text, column, ..self })
        })
    }

    /// The runs between its gaps.
    pub fn words(self) -> impl Iterator<Item = Self> {
        self.split(is_gap).filter(|word| !word.text.is_empty())
    }
}

/// A dot, or one of the two that python-chess prints for it.
pub(super) fn is_dot(mark: char) -> bool {
    matches!(mark, '.' | '⭘' | '·')
}

pub(super) fn is_start(mark: char) -> bool {
    matches!(mark, 'N' | 'n' | 'K' | 'k' | '♘' | '♞')
}

pub(super) fn is_mark(mark: char) -> bool {
    is_dot(mark) || is_start(mark) || matches!(mark, '#' | '*' | 'X' | 'x' | '…')
}

pub(super) fn is_quote(mark: char) -> bool {
    matches!(mark, '"' | '\'' | '“' | '”' | '‘' | '’' | '„')
}

pub(super) fn is_bar(mark: char) -> bool {
    matches!(mark, '|' | '│')
}

pub(super) fn is_gap(mark: char) -> bool {
    let is_punctuation = matches!(mark, ',' | ';' | '`' | '{' | '}' | '[' | ']' | '(' | ')');
    mark.is_whitespace() || is_punctuation || is_quote(mark) || is_bar(mark)
}

/// Whether a text has a real word. A mistyped row or number must not pass for one.
pub(super) fn is_prose(text: &str) -> bool {
    let mut letters = text.chars().filter(|&mark| mark.is_alphabetic() && !is_mark(mark));
    letters.next().is_some_and(|first| letters.any(|letter| letter != first))
}

pub(super) fn too_large() -> Error {
    Error::Limit(format!("the board is too large: a side is at most {}", limits::SIDE))
}
