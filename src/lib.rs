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
//! | Find, minimise, list or judge boards, for one target or many | [`Query`], [`Solver`] |
//! | Study a board | [`evaluate`], [`Analysis`], [`Simulation`], [`Walk`], [`Picture`] |
//! | Survey many values | [`Spectrum`], [`Summary`], [`Atlas`], [`Report`], [`Overview`] |
//! | Keep a long search, or spread it over machines | [`Query::state`], [`Solver::with_hint`], [`Solver::split`], [`Query::work`] |
//! | Give others the evidence | [`CertificateWriter`], [`TableCertificate`], [`verify`], [`TableProof`] |
//! | Put the problem to other solvers | [`Query::solver`], [`Model`], [`ModelFolder`] |
//! | Stop a call from another thread | [`Solver::with_cancel`], [`verify_cancellable`], [`Analysis::cancellable`], [`Simulation::cancellable`] |
//!
//! The `examples` folder has a program each for minimising, certifying, listing and a spectrum.

// Each of these imports only from those that ARCHITECTURE.md lists before it.
mod base;
mod board;
mod certify;
mod check;
mod find;
mod ledger;
mod model;
mod problem;
mod reason;
mod render;
mod research;
mod solve;
mod state;
#[cfg(test)]
mod testing;
mod text;
mod value;
mod walk;

pub use base::{Cancel, Counts, Error, Result, Stats, StopCause};
pub use board::{Board, Map, Piece, Rules, Size, Sizes, Square};
pub use certify::{CertificateWriter, Coverage, TableCertificate, TableCoverage};
pub use check::{RowVerdict, Verification, verify, verify_cancellable, verify_rows};
pub use ledger::{Answer, Bound, Count};
pub use model::{Model, ModelFormat};
pub use problem::{Backend, Fields, Objective, Query, Request, Status};
pub use render::Picture;
pub use research::{Atlas, Family, ModelFolder, Overview, Report, Shard, Spectrum, Summary, TableProof};
pub use solve::{Estimate, Event, Listing, Neighbour, Solver, Verdict};
pub use state::PartOutcome;
pub use text::{BoardList, BoardText, TargetList, XMeans, read_text};
pub use value::{Evaluation, Target, evaluate};
pub use walk::{Analysis, Simulation, SquareStatistics, Walk};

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
