//! What is asked, apart from the target: the part of a query that decides the right answer.

use super::objective::{Measures, Objective, Score};
use crate::{
    base::{Result, limits},
    board::{Geometry, Obstacles, Pins, Rules, Site, Size, Walls},
    value::{Evaluation, Pair, Target},
};

/// Which boards of one size would beat a given score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Improvement {
    None,
    AnyBoard,
    AtMost(Obstacles),
}

/// A validated query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub size: Size,
    /// Whether smaller sizes are ruled out.
    pub exact: bool,
    pub rules: Rules,
    pub pins: Pins,
    /// A board with more is no answer. The pinned ones are within it.
    pub most_obstacles: Option<Obstacles>,
    /// Nor is one with more rows times columns,
    pub most_area: Option<usize>,
    /// or with more squares in reach.
    pub most_squares: Option<usize>,
    /// The moves that the start may have, in ascending order. Empty allows any number.
    pub degrees: Vec<usize>,
    pub objectives: Vec<Objective>,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            size: Size::CONTEST,
            exact: false,
            rules: Rules::default(),
            pins: Pins::default(),
            most_obstacles: None,
            most_area: None,
            most_squares: None,
            degrees: Vec::new(),
            objectives: Vec::new(),
        }
    }
}

impl Problem {
    pub fn is_default(&self) -> bool {
        let Self { size, exact, rules, pins, most_obstacles, most_area, most_squares, degrees, objectives } =
            self;
        *size == Size::CONTEST
            && !exact
            && rules.piece.is_knight()
            && rules.shape().is_flat()
            && pins.is_empty()
            && most_obstacles.is_none()
            && most_area.or(*most_squares).is_none()
            && degrees.is_empty()
            && objectives.is_empty()
    }

    pub fn geometry(&self, size: Size) -> Geometry {
        Geometry::new(size, &self.rules)
    }

    pub fn site(&self, size: Size) -> Site {
        Site::new(self.geometry(size), self.pins.clone())
    }

    /// The pairs that would answer `target`. Searches, listings, models and certificates all
    /// take them from here.
    pub fn pairs(&self, target: Target) -> Vec<Pair> {
        let mut pairs = Pair::all(target, &self.rules.piece);
        pairs.retain(|pair| self.allows_degree(pair.degree));
        pairs
    }

    pub fn allows_degree(&self, degree: usize) -> bool {
        self.degrees.is_empty() || self.degrees.contains(&degree)
    }

    /// No allowed board has a square with more moves, or has more edges.
    pub fn capacity(&self) -> Pair {
        // A smaller torus can have more moves than a larger one, so there only the piece limits them.
        if !self.rules.shape().is_flat() && !self.exact {
            return Pair {
                degree: self.rules.piece.moves(),
                edges: self.size.area() * self.rules.piece.moves() / 2,
            };
        }
        let geometry = self.geometry(self.size);
        Pair { degree: geometry.max_degree(), edges: geometry.edges() }
    }

    /// Refuses a size that is too large to search, alone or with every size below it.
    pub fn check_searchable(&self) -> Result<()> {
        if self.exact {
            self.size.check_area(limits::SEARCH_SQUARES, "a search")
        } else {
            self.size.check_area(limits::SIZES, "a search over every smaller size")
        }
    }

    pub fn counts_obstacles(&self) -> bool {
        self.objectives.contains(&Objective::Obstacles)
    }

    pub fn counts_squares(&self) -> bool {
        self.objectives.contains(&Objective::Squares)
    }

    /// What `score` has for `objective`, if that is minimised.
    pub fn part_of(&self, score: Score, objective: Objective) -> Option<usize> {
        self.objectives.iter().zip(score.values()).find(|&(&name, _)| name == objective).map(|(_, part)| part)
    }

    /// Whether no objective depends on the board around the component.
    pub fn is_blind_to_size(&self) -> bool {
        self.objectives.iter().all(|&objective| objective == Objective::Squares)
    }

    /// Whether the two are the same but for their objectives and, if both have one, their exact size.
    pub fn is_like(&self, other: &Self) -> bool {
        let bare =
            |problem: &Self| Self { size: self.size, pins: Pins::default(), ..problem.without_objectives() };
        (self.exact || self.size == other.size)
            && bare(self) == bare(other)
            && self.pins.are_like(self.size, &other.pins, other.size)
    }

    pub fn without_objectives(&self) -> Self {
        Self { objectives: Vec::new(), ..self.clone() }
    }

    pub fn allows(&self, obstacles: Obstacles) -> bool {
        self.most_obstacles.is_none_or(|most| obstacles <= most)
    }

    pub fn allows_squares(&self, squares: usize) -> bool {
        self.most_squares.is_none_or(|most| squares <= most)
    }

    /// Whether a size that is small enough also has an allowed area, and room for the symmetry.
    pub fn allows_size(&self, size: Size) -> bool {
        self.most_area.is_none_or(|most| size.area() <= most)
            && self.pins.symmetry.fits(size, self.rules.shape())
    }

    /// The tighter of `most` and the problem's own limit on squares, where that could matter to a set with so many `edges`.
    pub fn squares_within(&self, most: Option<usize>, size: Size, edges: usize) -> Option<usize> {
        // A connected set has at most one more square than edges.
        self.most_squares.filter(|&own| own <= edges && own < size.area()).into_iter().chain(most).min()
    }

    /// Whether any board of its largest size is an answer to its own value.
    pub fn is_unconstrained(&self) -> bool {
        self.pins.is_empty()
            && self.most_obstacles.is_none()
            && self.most_squares.is_none()
            && self.allows_size(self.size)
    }

    pub fn score(&self, measures: Measures) -> Score {
        self.objectives.iter().map(|objective| objective.measure(measures)).collect()
    }

    pub fn score_of(&self, found: &Evaluation) -> Score {
        self.score(Measures::of(found))
    }

    /// The bound that holds for every board, and so says nothing.
    pub fn zero_score(&self) -> Score {
        self.objectives.iter().map(|_| 0).collect()
    }

    /// Which of the allowed boards of `size` with so many `squares` are strictly better than `best`.
    pub fn improvement(&self, size: Size, squares: usize, best: Option<Score>) -> Improvement {
        // The start is never an obstacle, so a higher limit says nothing.
        let limit = self.most_obstacles.filter(|most| most.0 < size.area() - 1);
        match (self.better_than(size, squares, best), limit) {
            (Improvement::AnyBoard, Some(limit)) => Improvement::AtMost(limit),
            (Improvement::AtMost(most), Some(limit)) => Improvement::AtMost(most.min(limit)),
            (improvement, _) => improvement,
        }
    }

    fn better_than(&self, size: Size, squares: usize, best: Option<Score>) -> Improvement {
        let Some(best) = best else { return Improvement::AnyBoard };
        let beats = |obstacles| self.score(Measures { size, obstacles, squares }) < best;
        if beats(Obstacles(usize::MAX)) {
            return Improvement::AnyBoard;
        }
        if !beats(self.pins.obstacles(Walls(0))) {
            return Improvement::None;
        }
        let count = self
            .part_of(best, Objective::Obstacles)
            .expect("the two scores above differ only by their obstacles");
        Improvement::AtMost(Obstacles(if beats(Obstacles(count)) { count } else { count - 1 }))
    }
}
