//! The profile search, for a limit on squares on a narrow board.
//!
//! It decides the squares row by row. What the later ones can add to the edges depends only on how many of them
//! may be inside, and on the *profile*: which of the last few squares are. Dynamic programming finds that for every profile, so the
//! search never enters a row from which the edges are out of reach.

mod reasoner;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use reasoner::ProfileSearch;
