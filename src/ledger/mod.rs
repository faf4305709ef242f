//! The best board so far, and how few walls each case is proven to need.
//!
//! The ledger lists the cases itself and never lets go of one. A case stops mattering only when
//! a [`Fact`] or a better board says so, which makes a forgotten case an unfinished proof and
//! never a false one.

mod answer;
mod arithmetic;
mod case;
mod fact;
mod holes;
mod merge;
mod reason;
mod record;
mod staircase;

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range, sync::Arc};

pub use answer::{Answer, Bound, Count};
use answer::{Extras, stop_words};
pub(crate) use arithmetic::FittingPairs;
use case::Entry;
pub(crate) use case::{Case, Limits, OpenCase};
pub(crate) use fact::{Fact, LowerBound};
pub(crate) use holes::{Holes, LEAST_LENGTH};
pub(crate) use merge::BestAnswers;
use reason::Method;
pub(crate) use reason::{Finder, Reason};
pub(crate) use record::{Record, not_a_record};

use crate::{
    base::{Error, Result, StopCause, refuse},
    board::{Board, Size, Walls},
    problem::{Improvement, Measures, Objective, Problem, Score},
    value::{Evaluation, Target},
};

/// The most promising case is the least, so the fields are in the order of priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    score: Score,
    spent: u64,
    area: u32,
    index: u32,
}

impl OpenCase {
    fn rank(self) -> Reverse<Rank> {
        let Self { score, spent, case, index, .. } = self;
        Reverse(Rank { score, spent, area: case.size.area() as u32, index: index as u32 })
    }
}

struct Incumbent {
    score: Score,
    witness: Evaluation,
    finder: Finder,
}

pub(crate) struct Ledger {
    problem: Arc<Problem>,
    target: Target,
    pairs: FittingPairs,
    best: Option<Incumbent>,
    /// Every board that was offered, with its squares. No fact may deny one.
    witnessed: Vec<(Case, Walls, usize)>,
    /// Sorted by case.
    entries: Vec<Entry>,
    /// Only says what to work on next; bounds come from the entries. A case can only become less
    /// promising, so a stale place is put right when it reaches the top.
    queue: BinaryHeap<Reverse<Rank>>,
    reasons: Vec<Reason>,
}

impl Ledger {
    /// Lists every case that could beat the best of the `known` boards, which is the first among equals. With `small_first`, a few
    /// smaller sizes come before the one that decides whether a board exists.
    pub fn new(
        problem: Arc<Problem>,
        target: Target,
        pairs: FittingPairs,
        known: impl IntoIterator<Item = (Board, Finder)>,
        small_first: bool,
    ) -> Result<Self> {
        let mut ledger = Self {
            problem,
            target,
            pairs,
            best: None,
            witnessed: Vec::new(),
            entries: Vec::new(),
            queue: BinaryHeap::new(),
            reasons: Vec::new(),
        };
        for (board, finder) in known {
            ledger.offer(board, finder)?;
        }
        let mut sizes = ledger.sizes(small_first)?;
        sizes.retain(|&size| ledger.problem.improvement(size, 0, ledger.best_score()) != Improvement::None);
        sizes.sort_unstable();
        for size in sizes {
            let edges = ledger.problem.geometry(size).edges();
            let cases =
                ledger.pairs.iter().filter(|pair| pair.edges <= edges).map(|&pair| Case { size, pair });
            ledger.entries.extend(cases.map(|case| Entry::new(case, &ledger.problem)));
        }
        ledger.queue = ledger.open().map(OpenCase::rank).collect();
        Ok(ledger)
    }

    fn sizes(&self, small_first: bool) -> Result<Vec<Size>> {
        let problem = &self.problem;
        if problem.objectives.is_empty() && self.best.is_some() {
            return Ok(Vec::new());
        }
        if !problem.largest_size_decides() {
            problem.check_searchable()?;
        }
        let most_edges = self.pairs.iter().map(|pair| pair.edges).max().unwrap_or(0);
        let mut sizes = problem.competing_sizes(most_edges);
        if let [largest] = sizes[..]
            && small_first
            && !problem.exact
            && problem.objectives.is_empty()
        {
            sizes.extend((1..largest.side()).map(|side| largest.clipped(side)));
        }
        Ok(sizes)
    }

    /// The number of cases, open or not.
    pub fn cases(&self) -> usize {
        self.entries.len()
    }

    pub fn best(&self) -> Option<(&Evaluation, &Finder)> {
        self.best.as_ref().map(|best| (&best.witness, &best.finder))
    }

    pub fn best_score(&self) -> Option<Score> {
        self.best.as_ref().map(|best| best.score)
    }

    /// What to ask the reasoners. Squares are asked from below, so that their bound rises, unless
    /// they only break a tie on obstacles: the limit on walls then does the pruning.
    pub fn limits(&self, open: &OpenCase) -> Limits {
        let mut earlier = self.problem.objectives.iter().take_while(|&&name| name != Objective::Squares);
        let is_closing = earlier.any(|&name| name == Objective::Obstacles);
        self.entries[open.index].limits(open, &self.problem, self.best_score(), is_closing)
    }

    /// What to ask the local search.
    pub fn loosest_limits(&self, open: &OpenCase) -> Limits {
        self.entries[open.index].limits(open, &self.problem, self.best_score(), true)
    }

    /// The case at `index`, unless it is impossible or cannot beat the best board.
    pub fn open_at(&self, index: usize) -> Option<OpenCase> {
        let Entry { case, best_corner, spent, .. } = self.entries[index];
        let (score, least_squares, least_walls) =
            best_corner.filter(|&(score, ..)| self.would_lead(score))?;
        Some(OpenCase { score, spent, case, least_walls, least_squares, index })
    }

    fn would_lead(&self, score: Score) -> bool {
        self.best_score().is_none_or(|best| score < best)
    }

    pub fn open(&self) -> impl Iterator<Item = OpenCase> {
        (0..self.entries.len()).filter_map(|index| self.open_at(index))
    }

    /// The case to work on; `None` once the proof is done. Asking changes no case.
    pub fn most_promising(&mut self) -> Option<OpenCase> {
        loop {
            let &Reverse(queued) = self.queue.peek()?;
            if self.best_score().is_some_and(|best| queued.score >= best) {
                return None;
            }
            match self.open_at(queued.index as usize) {
                Some(current) if current.rank().0 == queued => return Some(current),
                Some(current) => *self.queue.peek_mut()? = current.rank(),
                None => drop(self.queue.pop()),
            }
        }
    }

    pub fn charge(&mut self, open: &OpenCase, work: u64) {
        self.entries[open.index].spent += work;
    }

    fn indices_of(&self, size: Size) -> Range<usize> {
        let first = self.entries.partition_point(|entry| entry.case.size < size);
        first..first + self.entries[first..].iter().take_while(|entry| entry.case.size == size).count()
    }

    /// Raises every case of `size` that `fact` covers. This is the only way for a bound to move.
    pub fn record(&mut self, size: Size, fact: &Fact) -> Result<()> {
        let denies = |&&(case, walls, squares): &&(Case, Walls, usize)| {
            case.size == size && fact.rules_out_within(case.pair, Some(walls), Some(squares))
        };
        if let Some(&(case, walls, _)) = self.witnessed.iter().find(denies) {
            return Err(contradiction(case, walls, std::slice::from_ref(&fact.reason)));
        }
        for index in self.indices_of(size) {
            if self.entries[index].raise(fact, &self.problem) && !self.reasons.contains(&fact.reason) {
                self.reasons.push(fact.reason.clone());
            }
        }
        Ok(())
    }

    /// Evaluates a board, keeps it if it is the best so far, and says whether it was.
    pub fn offer(&mut self, board: Board, finder: Finder) -> Result<bool> {
        let wrong = |fault| Error::Internal(format!("{finder} gave a wrong board: {fault}"));
        let witness = self.problem.check(board, self.target).map_err(wrong)?;
        let measures = Measures::of(&witness);
        let case = Case { size: measures.size, pair: witness.pair() };
        if !self.pairs.contains(&case.pair) {
            return Err(wrong(format!("its start has degree {}", case.pair.degree)));
        }
        let walls = self.problem.pins.walls(measures.obstacles);
        let mut entries = self.entries[self.indices_of(case.size)].iter();
        if entries.any(|entry| {
            entry.case == case && entry.staircase.within(Some(measures.squares)) > LowerBound::AtLeast(walls)
        }) {
            return Err(contradiction(case, walls, &self.reasons));
        }
        self.witnessed.push((case, walls, measures.squares));
        let score = self.problem.score(measures);
        let is_best = self.would_lead(score);
        if is_best {
            self.best = Some(Incumbent { score, witness, finder });
        }
        Ok(is_best)
    }

    /// An optimal board is the best one or lies in an open case, which bounds each objective.
    fn least(&self) -> Option<Score> {
        let corners = self.open().flat_map(|open| self.entries[open.index].corners(&self.problem));
        let scores = corners.map(|(score, ..)| score).filter(|&score| self.would_lead(score));
        scores.chain(self.best_score()).reduce(|a, b| a.combine(b, usize::min))
    }

    pub fn bounds(&self) -> Vec<Bound> {
        Bound::list(&self.problem, self.best_score(), self.least())
    }

    /// `stop` says what ended the work, and is needed if a case is still open.
    pub fn into_answer(self, stop: Option<StopCause>) -> Result<Answer> {
        let stopped_by = match self.open().next() {
            Some(open) if stop.is_none() => {
                refuse!(Internal, "the search ended with {:?} still open", open.case);
            }
            open => open.and(stop),
        };
        let method = match &self.best {
            Some(best) if self.problem.objectives.is_empty() => Method::found(&best.finder),
            Some(best) => Method::found_and_bounded(&best.finder, &self.reasons),
            None => Method::proved(&self.reasons),
        };
        let least = self.least();
        let explanation = stopped_by
            .map(stop_words)
            .or_else(|| least.is_none().then(|| self.problem.why_impossible(self.target, &self.pairs)));
        let witness = self.best.map(|best| best.witness);
        Ok(Answer {
            problem: self.problem,
            target: self.target,
            witness,
            least,
            method,
            stopped_by,
            explanation,
            extras: Extras::default(),
        })
    }
}

fn contradiction(Case { size, pair }: Case, walls: Walls, reasons: &[Reason]) -> Error {
    Error::Internal(format!(
        "a {size} board with degree {} and {} edges has {walls}, which beats the bound by {}",
        pair.degree,
        pair.edges,
        Method::proved(reasons).words
    ))
}
