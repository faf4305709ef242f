//! The best board so far, and the cases that could still beat it.
//!
//! A *case* is one pair on one size. Cases are taken in the order of the best key that they
//! could reach, so the first one is the lower bound, and none left means that the proof is done.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use super::{Event, Observer, Solver, sites::Known};
use crate::{
    Answer, Board, Error, Evaluation, Result, Size, Target, limits,
    query::{Key, Pair, Problem, Room},
    stop::Stop,
};

/// What a search holds for each square, roughly.
const BYTES_PER_SQUARE: usize = 300;

/// Fields are in the order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Case {
    key: Key,
    /// Effort spent, so that a hard case cannot starve an easy one with the same key.
    pub spent: u64,
    area: usize,
    pub size: Size,
    pub pair: Pair,
    /// Fewer walls are proven impossible.
    pub least_walls: usize,
}

pub(super) struct Ledger<'a> {
    pub solver: &'a Solver,
    pub stop: &'a Stop,
    target: Target,
    observer: Observer<'a>,
    best: Option<(Key, Evaluation)>,
    cases: BinaryHeap<Reverse<Case>>,
    finder: String,
    provers: Vec<String>,
    reported: Option<(Key, Option<Key>)>,
}

impl<'a> Ledger<'a> {
    pub fn new(solver: &'a Solver, target: Target, stop: &'a Stop, observer: Observer<'a>) -> Self {
        Self {
            solver,
            stop,
            target,
            observer,
            best: None,
            cases: BinaryHeap::new(),
            finder: String::new(),
            provers: Vec::new(),
            reported: None,
        }
    }

    pub fn problem(&self) -> &'a Problem {
        &self.solver.problem
    }

    pub fn note(&self, text: impl FnOnce() -> String) {
        if let Some(observer) = self.observer {
            observer(Event::Stage(self.stop.elapsed(), &text()));
        }
    }

    /// `None` if the memory limit leaves no room for the size; that stops the search.
    pub fn known(&self, size: Size) -> Result<Option<Arc<Known>>> {
        limits::check_squares(size, limits::SEARCH_SQUARES, "a search, which this target needs,")?;
        let is_small = size.area() <= limits::MODEL_SQUARES;
        Ok((is_small || self.stop.reserve(size.area() * BYTES_PER_SQUARE))
            .then(|| self.solver.sites.get(self.problem(), size)))
    }

    /// Keeps a board if it is the best so far. Every board passes the evaluator here.
    pub fn offer(&mut self, board: Board, finder: &str) -> Result<()> {
        let key = self.problem().key_of(&board);
        let checked = self
            .problem()
            .check(board, self.target)
            .map_err(|fault| Error::Internal(format!("{finder} gave a wrong board: {fault}")))?;
        if self.best.as_ref().is_none_or(|(best, _)| key < *best) {
            self.best = Some((key, checked));
            finder.clone_into(&mut self.finder);
        }
        Ok(())
    }

    pub fn best(&self) -> Option<&Evaluation> {
        self.best.as_ref().map(|(_, best)| best)
    }

    /// Which boards of `size` would be an improvement; a limit counts walls, not pins.
    pub fn room(&self, size: Size) -> Room {
        match self.problem().room(size, self.best.as_ref().map(|(key, _)| *key)) {
            Room::Obstacles(most) => Room::Obstacles(most - self.problem().pins.blocked.len()),
            room => room,
        }
    }

    /// Lists the cases. With `small_first`, a few smaller sizes come before the deciding one.
    pub fn open_cases(&mut self, pairs: &[Pair], small_first: bool) -> Result<()> {
        let problem = self.problem();
        if problem.objectives.is_empty() && self.best.is_some() {
            return Ok(());
        }
        if problem.rules.torus {
            problem.check_searchable()?;
        }
        let most_edges = pairs.iter().map(|pair| pair.edges).max().unwrap_or(0);
        let mut sizes = if problem.objectives.is_empty() {
            problem.deciding_sizes(most_edges)
        } else {
            problem.sizes(most_edges)
        };
        if let [largest] = sizes[..]
            && small_first
            && !problem.exact
        {
            sizes.extend((1..largest.side()).map(|side| largest.clipped(side)));
        }
        // A stop must not cut this short: a case that is not listed counts as ruled out.
        for size in sizes {
            if self.room(size) == Room::None {
                continue;
            }
            let edges = problem.geometry(size).edges();
            for &pair in pairs.iter().filter(|pair| pair.edges <= edges) {
                self.put(Case {
                    key: Key::default(),
                    spent: 0,
                    area: size.area(),
                    size,
                    pair,
                    least_walls: 0,
                });
            }
        }
        Ok(())
    }

    /// Returns a case that was taken. One that is not returned counts as ruled out.
    pub fn put(&mut self, mut case: Case) {
        case.key = self.problem().key(case.size, case.least_walls + self.problem().pins.blocked.len());
        self.cases.push(Reverse(case));
    }

    pub fn is_open(&self, case: &Case) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| case.key < *best)
    }

    /// Takes the most promising case, unless the proof is done or the work must stop.
    pub fn take(&mut self) -> Option<Case> {
        let &Reverse(first) = self.cases.peek().filter(|first| self.is_open(&first.0))?;
        let state = Some((first.key, self.best.as_ref().map(|(key, _)| *key)));
        if let Some(observer) = self.observer
            && std::mem::replace(&mut self.reported, state) != state
        {
            observer(Event::Bounds(&self.answer(String::new(), None).objectives()));
        }
        (!self.stop.reached()).then(|| self.cases.pop().map_or(first, |case| case.0))
    }

    pub fn open(&self) -> impl Iterator<Item = Case> {
        self.cases.iter().map(|case| case.0).filter(|case| self.is_open(case))
    }

    /// Names a method that ruled something out.
    pub fn credit(&mut self, prover: &str) {
        if !self.provers.iter().any(|known| known == prover) {
            self.provers.push(prover.to_owned());
        }
    }

    /// An optimal board is the best one or lies in an open case, which bounds each objective.
    fn answer(&self, method: String, reason: Option<String>) -> Answer {
        let keys = self.open().map(|case| case.key).chain(self.best.as_ref().map(|(key, _)| *key));
        let least = keys.reduce(|a, b| std::array::from_fn(|index| a[index].min(b[index])));
        Answer {
            problem: self.solver.problem.clone(),
            target: self.target,
            witness: self.best().cloned(),
            least,
            method,
            reason,
        }
    }

    pub fn into_answer(self, pairs: &[Pair]) -> Answer {
        let provers = if self.provers.is_empty() { "counting".to_owned() } else { self.provers.join(", ") };
        let unfinished = self
            .open()
            .next()
            .map(|_| format!("stopped by {}", self.stop.cause().unwrap_or("the time limit")));
        self.note(|| unfinished.clone().unwrap_or_else(|| "done".to_owned()));
        match (&self.best, unfinished) {
            (Some(_), _) if self.problem().objectives.is_empty() => self.answer(self.finder.clone(), None),
            (Some(_), unfinished) => {
                self.answer(format!("board by {}; bound by {provers}", self.finder), unfinished)
            }
            (None, Some(unfinished)) => self.answer(provers, Some(unfinished)),
            (None, None) => {
                let needs: Vec<String> = pairs
                    .iter()
                    .map(|pair| format!("{} edges around a start of degree {}", pair.edges, pair.degree))
                    .collect();
                let reason = format!(
                    "{} needs exactly {}, and no placement of obstacles gives that on {}",
                    self.target,
                    needs.join(", or "),
                    self.problem().scope()
                );
                self.answer(provers, Some(reason))
            }
        }
    }
}

impl Case {
    /// The same case once `walls` walls are proven too few.
    pub fn above(self, walls: usize) -> Self {
        Self { least_walls: walls + 1, ..self }
    }

    /// For `-v`.
    pub fn describe(&self, most_walls: Option<usize>) -> String {
        let limit = most_walls.map_or(String::new(), |most| format!(", at most {most} walls"));
        format!("{}, degree {}, {} edges{limit}", self.size, self.pair.degree, self.pair.edges)
    }

    /// Whether the site lacks the edges or a start of the degree.
    pub fn fails_counting(&self, known: &Known) -> bool {
        known.site.starts(self.pair.degree, self.pair.edges).next().is_none()
    }
}
