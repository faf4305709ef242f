//! The one error type.

use std::{fmt::Display, io, path::Path};

use serde::Serialize;

use super::{format::FORMAT, stop::StopCause};

/// Why a call gave no answer. An impossible target is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed or contradicts itself.
    #[error("{0}")]
    Input(String),
    /// The input is past one of the documented limits.
    #[error("{0}")]
    Limit(String),
    /// Reading or writing failed; the text says what.
    #[error("{0}: {1}")]
    Io(String, #[source] io::Error),
    /// A solver is missing, failed, or gave a wrong model.
    #[error("{0}")]
    Solver(String),
    /// The call was stopped, and has no partial result to give.
    #[error("stopped by {0}")]
    Stopped(StopCause),
    /// This library caught a fault of its own.
    #[error("internal error, please report it: {0}")]
    Internal(String),
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Puts a place, such as a file name or a line, before the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(text) => Self::Input(format!("{place}: {text}")),
            Self::Limit(text) => Self::Limit(format!("{place}: {text}")),
            other => other,
        }
    }

    /// The JSON record that stands in for an answer. `line` is the target's line in a list.
    pub fn record(&self, line: Option<usize>) -> impl Serialize + use<> {
        serde_json::json!({
            "format": FORMAT,
            "target": null,
            "status": "error",
            "board": null,
            "objectives": [],
            "method": null,
            "reason": self.to_string(),
            "line": line,
        })
    }

    /// For `map_err`: names the action and the file that it failed on.
    pub(crate) fn file(action: &str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Io(format!("cannot {action} {}", path.display()), error)
    }
}

impl From<StopCause> for Error {
    fn from(cause: StopCause) -> Self {
        Self::Stopped(cause)
    }
}

/// Returns an error with a formatted message. It is an [`Error::Input`], unless a kind comes first.
macro_rules! refuse {
    ($kind:ident, $($message:tt)*) => { return Err($crate::base::Error::$kind(format!($($message)*))) };
    ($($message:tt)*) => { $crate::base::refuse!(Input, $($message)*) };
}
pub(crate) use refuse;

/// Someone's text for a message: quoted, cut short, control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    let head: String = text.chars().take(60).collect();
    let more = if head.len() < text.len() { "…" } else { "" };
    format!("{head:?}{more}")
}
