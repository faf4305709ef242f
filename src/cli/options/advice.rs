//! The library's errors name no flag. The command knows what was typed, and adds the one to use.

use returned_knight::{Error, Result};

pub trait Advise {
    /// Ends a refusal of the input with `advice`.
    fn advise(self, advice: &str) -> Self;
}

impl<T> Advise for Result<T> {
    fn advise(self, advice: &str) -> Self {
        self.map_err(|error| match error {
            Error::Input(text) => Error::Input(text + advice),
            other => other,
        })
    }
}
