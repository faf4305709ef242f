//! Every limit on input, in one place. `docs/limits.md` lists them for users.

/// Rows or columns of any board.
pub const SIDE: usize = 4000;
/// A target's numerator and denominator, in lowest terms.
pub const TERM: u64 = 10_u64.pow(17);
/// Leapers in a union, so that a degree is at most 64.
pub const LEAPERS: usize = 8;
/// Bytes of a board file, a certificate's index or a solver's output.
pub const FILE_BYTES: usize = 128 << 20;
/// Lines with no square in a board's text, and such bytes in a row on one line. Without a limit, a file
/// of line ends or commas takes long to refuse.
pub const IDLE: usize = 2_000_000;
/// Bytes of one line in a results file.
pub const RECORD_BYTES: usize = 32 << 20;
/// Keys and values of one JSON record. Each takes far more memory than its text.
pub const RECORD_VALUES: usize = 1_000_000;
/// Bytes of one row in a list of targets.
pub const LINE_BYTES: usize = 64 << 10;
/// Squares of a board that is searched rather than constructed.
pub const SEARCH_SQUARES: usize = 250_000;
/// Squares of the largest size when every smaller size is a candidate too.
pub const SIZES: usize = 90_000;
/// Squares of a board in a SAT or ILP model.
pub const MODEL_SQUARES: usize = 2500;
/// Clauses of a formula, as estimated before it is built.
pub const CLAUSES: usize = 12_000_000;
/// Terms of the derived rows that a cutting-planes proof has in scope at one time.
pub const PROOF_TERMS: usize = 4_000_000;
/// Squares of a board in a cutting-planes proof.
pub const PROOF_SQUARES: usize = 4096;
/// Sets of squares that a listing keeps, to tell new ones from old, unless memory has its own limit.
pub const LISTED_SETS: usize = 20_000_000;
/// Squares of a board on which a piece slides.
pub const SLIDER_SQUARES: usize = 2500;
/// Squares that the exhaustive back end may block.
pub const EXHAUSTIVE_SQUARES: usize = 48;
/// Squares of a board in a spectrum, an analysis or a picture.
pub const STUDY_SQUARES: usize = 10_000;
/// Squares of all the boards of a sheet.
pub const SHEET_SQUARES: usize = 100_000;
/// Moves of the exact distribution.
pub const DISTRIBUTION_MOVES: usize = 2000;
/// Targets of an atlas, over all its sizes.
pub const FAMILY: usize = 2_000_000;
/// Games of a simulation.
pub const GAMES: u64 = 10_u64.pow(12);
/// Worker threads.
pub const THREADS: usize = 1024;
/// The parts of one split. Each has at least a node, and every node is in the state.
pub(crate) const PARTS: usize = 100_000;
