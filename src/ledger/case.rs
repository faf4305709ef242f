//! One pair on one size: what is known of it, and what is to be asked.

use super::{fact::Fact, staircase::Staircase};
use crate::{
    board::{Size, Walls},
    problem::{Improvement, Measures, Objective, Problem, Score},
    value::Pair,
};

/// One pair on one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Case {
    pub size: Size,
    pub pair: Pair,
}

/// A case that could beat the best board, as it stood when asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpenCase {
    /// The score of a board with `least_walls` and `least_squares`. None of this case is better.
    pub score: Score,
    /// Effort so far, so that a hard case cannot starve an easy one with the same score.
    pub spent: u64,
    pub case: Case,
    pub least_walls: Walls,
    pub least_squares: usize,
    /// Its place among the ledger's cases, which never changes.
    pub index: usize,
}

/// Placements that would beat the best board. `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub most_squares: Option<usize>,
    /// Whether fewer squares than that would be better still, and not just allowed.
    pub seeks_fewer_squares: bool,
    /// Within those squares, fewer walls are ruled out.
    pub least_walls: Walls,
    pub most_walls: Option<Walls>,
}

/// A corner of the [`Staircase`]: the score, squares and walls of a board that no fact rules out.
type Corner = (Score, usize, Walls);

pub(super) struct Entry {
    pub case: Case,
    pub staircase: Staircase,
    /// The best score that a board of this case could still have; `None` if there is no such board.
    /// It is kept, since it is read far more often than it changes.
    pub best_corner: Option<Corner>,
    pub spent: u64,
}

impl Entry {
    pub fn new(case: Case, problem: &Problem) -> Self {
        let mut entry = Self { case, staircase: Staircase::default(), best_corner: None, spent: 0 };
        entry.best_corner = entry.corners(problem).min();
        entry
    }

    pub fn corners(&self, problem: &Problem) -> impl Iterator<Item = Corner> {
        self.staircase.corners().filter_map(|(squares, walls)| {
            let (size, obstacles) = (self.case.size, problem.pins.obstacles(walls));
            (problem.allows(obstacles) && problem.allows_squares(squares))
                .then(|| (problem.score(Measures { size, obstacles, squares }), squares, walls))
        })
    }

    /// Takes in a fact about its size, and says whether that was news.
    pub fn raise(&mut self, fact: &Fact, problem: &Problem) -> bool {
        let Case { size, pair } = self.case;
        // A connected set has at most one more square than edges.
        let most_squares = fact.most_squares.filter(|&most| most <= pair.edges && most < size.area());
        let is_news = fact.covers(pair) && self.staircase.raise(most_squares, fact.lower_bound);
        if is_news {
            self.best_corner = self.corners(problem).min();
        }
        is_news
    }

    /// The limits for an open case. If a better board needs fewer squares, they allow the fewest that
    /// are not ruled out or, if `is_closing`, one below the best board's. They never allow more than the problem does.
    pub fn limits(
        &self,
        open: &OpenCase,
        problem: &Problem,
        best: Option<Score>,
        is_closing: bool,
    ) -> Limits {
        let (size, obstacles) = (self.case.size, problem.pins.obstacles(open.least_walls));
        let squares_decide =
            |&best: &Score| problem.score(Measures { size, obstacles, squares: usize::MAX }) >= best;
        let to_beat = best.filter(squares_decide).and_then(|best| problem.part_of(best, Objective::Squares));
        let improving = to_beat
            .map(|squares| if is_closing { open.least_squares.max(squares - 1) } else { open.least_squares });
        let most_squares = problem.squares_within(improving, size, self.case.pair.edges);
        Limits {
            most_squares,
            seeks_fewer_squares: improving.is_some(),
            least_walls: self.staircase.within(most_squares).walls().expect("an open case is not impossible"),
            most_walls: match problem.improvement(size, improving.unwrap_or(usize::MAX), best) {
                Improvement::AtMost(obstacles) => Some(problem.pins.walls(obstacles)),
                _ => None,
            },
        }
    }
}
