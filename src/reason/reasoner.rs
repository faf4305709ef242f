//! The one trait behind every bound, exact search and back end, with all that it takes and gives.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use super::{knowledge::SiteKnowledge, sieve::Sieve};
use crate::{
    base::{Error, Meter, Result, Stop, Workers},
    board::{Placement, Site, Walls},
    ledger::{Fact, LowerBound, Reason},
    value::Pair,
};

/// The version of open nodes, in bookmarks and in a site's cut searches.
pub(crate) const NODE_FORMAT: u64 = 1;

/// What the driver wants to know about one case.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub knowledge: &'a SiteKnowledge,
    pub pair: Pair,
    pub sieve: Sieve<'a>,
    /// Within the sieve, fewer walls are already ruled out.
    pub least_walls: Walls,
    /// The most walls that would beat the best board; `None` if any placement would.
    pub most_walls: Option<Walls>,
    /// Whether fewer walls are better, even while there is no limit on them.
    pub minimise: bool,
    /// Whether the query has no other size.
    pub is_only_size: bool,
    /// What the races have spent on this case.
    pub work_done: u64,
    /// In a reasoner's first turn: its [`bookmark`](Reasoner::bookmark) from an earlier run, for this case and sieve.
    pub bookmark: Option<&'a Value>,
    pub stop: &'a Stop,
    pub meter: &'a Meter,
    /// Takes remarks for people who watch.
    pub note: &'a dyn Fn(fmt::Arguments),
}

impl<'a> Question<'a> {
    pub fn site(&self) -> &'a Site {
        &self.knowledge.site
    }

    /// The limit on walls at which a placement is optimal, and a refutation gains one wall.
    pub fn lowest_limit(&self) -> Option<Walls> {
        self.most_walls.map(|_| self.least_walls)
    }

    /// The limit at which a refutation closes the case. Among many sizes, a find on another can
    /// make so hard a proof needless, so there it is the lowest limit.
    pub fn closing_limit(&self) -> Option<Walls> {
        if self.is_only_size { self.most_walls } else { self.lowest_limit() }
    }

    /// What follows when a search has shown the sieve every placement below `lower_bound`, and none would do.
    pub fn conclude(&self, lower_bound: LowerBound, reason: Reason) -> Findings {
        if self.sieve.collector.is_some() {
            return Findings { listed_below: Some(lower_bound), ..Findings::default() };
        }
        Some(Fact::about(self.pair, lower_bound, reason).within(self.sieve.most_squares)).into()
    }

    /// Whether the findings leave no placement within the limits that has not been listed.
    pub fn is_exhausted_by(&self, findings: &Findings) -> bool {
        let rules_out =
            |fact: &Fact| fact.rules_out_within(self.pair, self.most_walls, self.sieve.most_squares);
        findings.listed_below >= Some(LowerBound::above(self.most_walls))
            || findings.fact.as_ref().is_some_and(rules_out)
    }

    /// Has `go_to` take up the bookmark, if there is one. It returns `None` if that does not fit the case.
    pub fn follow_bookmark<T: DeserializeOwned>(&self, go_to: impl FnOnce(T) -> Option<()>) -> Result<()> {
        let Some(bookmark) = self.bookmark else { return Ok(()) };
        T::deserialize(bookmark).ok().and_then(go_to).ok_or_else(|| {
            Error::Input(format!(
                "the state is damaged: a bookmark for {} does not fit the board",
                self.pair.value()
            ))
        })
    }

    /// Says that `name` begins work at `limit`.
    pub fn announce(&self, name: &str, limit: Option<Walls>) {
        let (size, Pair { degree, edges }) = (self.site().size(), self.pair);
        let limit = fmt::from_fn(|out| limit.map_or(Ok(()), |most| write!(out, ", at most {most}")));
        let squares = self.sieve.most_squares;
        let squares =
            fmt::from_fn(|out| squares.map_or(Ok(()), |most| write!(out, ", at most {most} squares")));
        (self.note)(format_args!("{name}: {size}, degree {degree}, {edges} edges{limit}{squares}"));
    }
}

/// How a reasoner would take part in a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    No,
    /// It is asked before any search, and its work is not counted.
    Bound,
    /// It takes turns with the other searches of the best fit, for this many parts of
    /// [`WHOLE_SHARE`] of each slice. One that asks for more than the whole makes the others' turns shorter.
    Race(Fit, u64),
    /// It is a back end, and decides for itself how long a turn is.
    Alone,
}

/// A whole slice, in the units of [`Support::Race`].
pub(crate) const WHOLE_SHARE: u64 = 16;

/// A set with at most so many edges is tiny: plain enumeration may be the quickest proof.
pub(crate) const TINY_EDGES: usize = 20;

/// How well a search suits a question. Later variants are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It works for any piece, and prunes little.
    General,
    /// It uses the structure of this graph.
    Specialised,
    /// It is sure to finish soon.
    Decisive,
}

/// A slice of work. Slices are counted, not timed, so that one thread repeats exactly.
#[derive(Clone, Copy)]
pub(crate) struct Slice<'a> {
    /// For each worker, in units of roughly 50 ns.
    pub work: u64,
    pub workers: &'a Workers,
}

impl Slice<'_> {
    /// The most work: about 20 ms, which is how long a stop can go unnoticed.
    pub const LARGEST: u64 = 400_000;
}

/// The state of a search within one limit, after some work.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Found(Placement),
    /// Proven: there is no placement (or no further one).
    Exhausted,
    Paused,
}

/// How far a long search is, in nodes. It proves nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    /// What the search sets out to prove.
    pub lower_bound: Walls,
    pub done: u64,
    pub left: u64,
}

/// What a turn gave. The default is nothing, which claims nothing.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub placement: Option<Placement>,
    /// If it covers more than one pair, it is kept with the site for later targets.
    pub fact: Option<Fact>,
    /// The collector has had every placement with fewer walls. They may well exist, so this is no fact.
    pub listed_below: Option<LowerBound>,
    pub forecast: Option<Forecast>,
}

impl From<Option<Fact>> for Findings {
    fn from(fact: Option<Fact>) -> Self {
        Self { fact, ..Self::default() }
    }
}

/// A bound, an exact search or a back end.
///
/// Each case has its own, which lives while the case is open, and so keeps its state as the
/// limits on walls move. What serves other cases goes in [`SiteKnowledge`].
pub(crate) trait Reasoner {
    /// For people: in `method` if it finds the board, and among the stages.
    fn name(&self) -> String;

    /// It must say no wherever its argument does not hold.
    fn supports(&self, question: &Question) -> Support;

    /// Works on a question that it supports.
    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings>;

    /// The open nodes of a paused search, from which a later run can go on. What the site keeps is left out.
    /// [`NODE_FORMAT`] must rise when they come to mean something else.
    fn bookmark(&self) -> Option<Value> {
        None
    }
}
