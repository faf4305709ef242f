//! A run of sizes.

use std::{fmt, str::FromStr};

use super::size::Size;
use crate::base::{Error, Result, quote, refuse};

/// One size, or each square size or each length of one side in turn. Parses from `8x8`, `3..30`
/// or `4x5..4x40`.
///
/// ```
/// use returned_knight::Sizes;
///
/// let sizes: Vec<String> = "4x5..4x7".parse::<Sizes>()?.iter().map(|size| size.to_string()).collect();
/// assert_eq!(sizes, ["4x5", "4x6", "4x7"]);
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    first: Size,
    /// `None` unless it was written as a range.
    last: Option<Size>,
}

impl Sizes {
    /// From `first` to `last`. They must both be square, or share a side.
    pub fn range(first: Size, last: Size) -> Result<Self> {
        if !first.fits_in(last) {
            refuse!("{first}..{last} does not grow; put the smaller size first");
        }
        let are_square = [first, last].iter().all(|size| size.rows() == size.columns());
        if !are_square && first.rows() != last.rows() && first.columns() != last.columns() {
            refuse!(
                "{first}..{last} changes both sides; give squares, as in 3..30, or keep one, as in 4x5..4x40"
            );
        }
        Ok(Self { first, last: Some(last) })
    }

    /// The size, unless this is a range.
    pub fn single(self) -> Option<Size> {
        self.last.is_none().then_some(self.first)
    }

    /// In ascending order.
    pub fn iter(self) -> impl Iterator<Item = Size> {
        let (first, last) = (self.first, self.last.unwrap_or(self.first));
        let grown = move |step: usize| {
            Size::of(last.rows().min(first.rows() + step), last.columns().min(first.columns() + step))
        };
        (0..=(last.rows() - first.rows()).max(last.columns() - first.columns())).map(grown)
    }

    /// The side of `size` that changes from one to the next.
    pub(crate) fn index(self, size: Size) -> usize {
        if self.last.is_some_and(|last| last.columns() == self.first.columns()) {
            size.rows()
        } else {
            size.columns()
        }
    }

    /// Any of them, with n for that side.
    pub(crate) fn pattern(self) -> String {
        let last = self.last.unwrap_or(self.first);
        match (self.first.rows() == last.rows(), self.first.columns() == last.columns()) {
            (true, false) => format!("{} x n", last.rows()),
            (false, true) => format!("n x {}", last.columns()),
            (true, true) if last.rows() != last.columns() => format!("n x {}", last.columns()),
            _ => "n x n".to_owned(),
        }
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Self { first: size, last: None }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first.fmt(out)?;
        self.last.map_or(Ok(()), |last| write!(out, "..{last}"))
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once("..") {
            None => text.parse::<Size>().map(Self::from),
            Some((first, last)) if first.trim().is_empty() || last.trim().is_empty() => {
                refuse!("{} needs both ends, as in 3..30", quote(text))
            }
            Some((first, last)) => Self::range(first.parse()?, last.trim_start_matches('=').parse()?),
        }
    }
}
