//! Boards on which a randomly walking knight has a given expected return time.
//!
//! A knight that picks uniformly among its legal moves first returns to its start after 2E/d
//! moves on average, where d is the start's degree and E counts the edges that it can reach.
//! Given a fraction, this crate builds such a board, finds a provably smallest one, or proves
//! that there is none. Every board that it returns has passed [`evaluate`].
//!
//! ```
//! use returned_knight::{Objective, Query, Status};
//!
//! let solver = Query::new().minimize([Objective::Area]).build()?;
//! let answer = solver.solve("22/3".parse()?)?;
//! assert_eq!(answer.status(), Status::Optimal);
//! assert_eq!(answer.board().unwrap().size().area(), 12);
//! # Ok::<(), returned_knight::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Answer the contest problem | [`construct()`] |
//! | Find, minimise, list or judge boards | [`Query`], [`Solver`] |
//! | Study a board | [`evaluate`], [`Analysis`], [`Simulation`], [`Picture`] |
//! | Survey many values | [`Spectrum`], [`Atlas`], [`Report`] |
//! | Give others the evidence | [`CertificateWriter`], [`verify`], [`Model`] |

mod backend;
mod board;
mod certificate;
mod construct;
mod drat;
mod engine;
mod error;
mod limits;
mod model;
mod parallel;
mod query;
mod render;
mod research;
mod search;
mod stop;
#[cfg(test)]
mod testing;
mod text;
mod walk;

pub use board::{Board, Piece, Rules, Size, Square};
pub use certificate::{CertificateWriter, Coverage, Verification, verify};
pub use engine::{Event, Listing, Solver};
pub use error::{Error, Result};
pub use model::{Model, ModelFormat};
pub use query::{Answer, Backend, Bound, Objective, Query, Status, Target};
pub use render::Picture;
pub use research::{Atlas, Family, Report, Shard, Spectrum};
pub use stop::Cancel;
pub use text::{BoardText, TargetList, XMeans, read_text};
pub use walk::{Analysis, Evaluation, Simulation, SquareStatistics, evaluate};

/// The contest's function: the rows of a board of at most 30×30 whose value is `p/q`, or no
/// rows if there is none.
///
/// Every `p` and `q` from 1 to 1000 is settled in microseconds. Outside that range, no rows can
/// also mean a zero denominator or a search that ran out of time; [`Solver`] tells these apart.
///
/// ```
/// assert!(!returned_knight::construct(22, 3).is_empty());
/// assert!(returned_knight::construct(93, 47).is_empty());
/// ```
pub fn construct(p: u64, q: u64) -> Vec<String> {
    let answer = Target::new(p, q).and_then(|target| Query::new().threads(1).build()?.solve(target));
    answer.ok().and_then(|answer| answer.board().map(Board::rows)).unwrap_or_default()
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
