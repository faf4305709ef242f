//! Why a bound holds and what found a board. An answer's `method` is printed from these.

use std::{borrow::Cow, fmt};

/// The kind of argument behind a bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// No square that may start has the moves and reaches the edges.
    NoStart,
    /// The named inequality.
    Bound(&'static str),
    /// The named search ran to its end.
    Search(&'static str),
    /// varisat refuted the formula.
    Varisat,
    /// The named program refuted the formula, and we checked its proof.
    CheckedSat(String),
    /// The named program called the formula unsatisfiable with no proof that we accept, and
    /// varisat then refuted it.
    VarisatAfter(String),
    /// The word of the named solver, which is only as good as its tolerances.
    FloatingPointIlp(String),
    /// An earlier run proved it, and gave this reason.
    Earlier(String),
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoStart => out.write_str("counting"),
            Self::Bound(name) | Self::Search(name) => out.write_str(name),
            Self::Earlier(words) => out.write_str(words),
            Self::Varisat => out.write_str("SAT (varisat)"),
            Self::CheckedSat(program) => write!(out, "SAT ({program}, checked)"),
            Self::VarisatAfter(program) => {
                write!(out, "SAT (varisat, as {program} gave no valid DRAT proof)")
            }
            Self::FloatingPointIlp(solver) => write!(out, "floating-point ILP ({solver})"),
        }
    }
}

/// Where a board came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finder {
    Construction,
    GrowthOrder,
    LocalSearch,
    Hint,
    /// An earlier run had it, and said this.
    Earlier(String),
    Reasoner(String),
}

impl fmt::Display for Finder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Construction => "construction",
            Self::GrowthOrder => "growth order",
            Self::LocalSearch => "local search",
            Self::Hint => "the hint",
            Self::Earlier(name) | Self::Reasoner(name) => name,
        })
    }
}

/// How an answer came about. The words are for people: no code may look at them.
#[derive(Clone, Debug)]
pub(super) struct Method {
    pub words: Cow<'static, str>,
    pub needed_search: bool,
}

impl Method {
    pub const ARITHMETIC: Self = Self { words: Cow::Borrowed("arithmetic"), needed_search: false };

    /// For a method that was printed earlier, or that joins several.
    pub fn quoted(words: String) -> Self {
        Self { words: words.into(), needed_search: true }
    }

    pub fn found(finder: &Finder) -> Self {
        Self { words: finder.to_string().into(), needed_search: *finder != Finder::Construction }
    }

    /// Nearly every proof drops some case for want of a start, so that is named only when it is all.
    pub fn proved(reasons: &[Reason]) -> Self {
        let mut names = Vec::new();
        for name in reasons.iter().filter(|&reason| *reason != Reason::NoStart).map(Reason::to_string) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Self::quoted(if names.is_empty() { Reason::NoStart.to_string() } else { names.join(", ") })
    }

    pub fn found_and_bounded(finder: &Finder, reasons: &[Reason]) -> Self {
        Self::quoted(format!("board by {finder}; bound by {}", Self::proved(reasons).words))
    }
}
