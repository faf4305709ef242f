//! What is asked, apart from the target: the part of a query that decides the right answer.

use super::objective::{Measures, Objective, Score};
use crate::{
    base::{Result, limits},
    board::{Board, Geometry, Obstacles, Pins, Rules, Site, Size, Walls},
    value::{Evaluation, Pair, Target, evaluate},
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
            degrees: Vec::new(),
            objectives: Vec::new(),
        }
    }
}

impl Problem {
    pub fn is_default(&self) -> bool {
        let Self { size, exact, rules, pins, most_obstacles, degrees, objectives } = self;
        *size == Size::CONTEST
            && !exact
            && rules.piece.is_knight()
            && rules.shape().is_flat()
            && pins.is_empty()
            && most_obstacles.is_none()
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

    /// How a board breaks the size, a pin or the limit on obstacles, if it does.
    pub fn misfit(&self, board: &Board) -> Option<String> {
        match (self.exact, board.size()) {
            (true, size) if size != self.size => {
                Some(format!("the board is {size}, but must be {}", self.size))
            }
            (false, size) if !size.fits_in(self.size) => {
                Some(format!("the board is {size}, but must fit in {}", self.size))
            }
            _ => self.pins.broken_by(board).or_else(|| {
                let most = self.most_obstacles.filter(|&most| Obstacles(board.obstacles()) > most)?;
                Some(format!(
                    "the board has {} obstacles, more than the limit of {}",
                    board.obstacles(),
                    most.0
                ))
            }),
        }
    }

    /// Evaluates a board that is said to answer `target`, and says what is wrong if it does not.
    pub fn check(&self, board: Board, target: Target) -> Result<Evaluation, String> {
        if let Some(misfit) = self.misfit(&board) {
            return Err(misfit);
        }
        let found = evaluate(board, &self.rules);
        match (found.return_time(), found.start_degree()) {
            (value, degree) if value == target && self.allows_degree(degree) => Ok(found),
            (value, degree) if value == target => {
                Err(format!("the start has degree {degree}, but must have {}", self.spelt_degrees()))
            }
            (_, 0) => Err(format!(
                "the {} has no move, so the board's value is 0, not {target}",
                self.rules.piece.noun()
            )),
            (value, degree) => {
                Err(format!("the board's value is 2·{}/{degree} = {value}, not {target}", found.edges()))
            }
        }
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

    /// Whether an answer may be cut down to the rows and columns that the piece reaches.
    pub fn may_crop(&self) -> bool {
        !self.exact && self.rules.shape().is_flat()
    }

    /// The largest size that matters for a component with `edges` edges.
    ///
    /// No two of its squares are more than `edges` moves apart, and cropping a plain board to
    /// the component keeps the value and worsens no objective.
    pub fn window(&self, edges: usize) -> Size {
        if !self.may_crop() {
            return self.size;
        }
        self.size.clipped(edges.saturating_mul(self.rules.piece.reach()).saturating_add(1))
    }

    /// Every allowed size within the window, but only one of a size and its transpose.
    pub fn sizes(&self, edges: usize) -> Vec<Size> {
        if self.exact {
            return vec![self.size];
        }
        let limit = self.window(edges);
        let all = (1..=limit.rows())
            .flat_map(|rows| (1..=limit.columns()).map(move |columns| Size::of(rows, columns)));
        let is_twin = |size: Size| self.rules.shape().transposes() && size.transposed().fits_in(limit);
        all.filter(|&size| size.rows() <= size.columns() || !is_twin(size)).collect()
    }

    /// Whether a board of any size gives one of the largest. A plain board can be padded with
    /// obstacles, if there may be any number of them.
    pub fn largest_size_decides(&self) -> bool {
        self.rules.shape().is_flat() && self.most_obstacles.is_none()
    }

    /// The sizes that decide whether any board exists.
    pub fn deciding_sizes(&self, edges: usize) -> Vec<Size> {
        if self.largest_size_decides() { vec![self.window(edges)] } else { self.sizes(edges) }
    }

    /// The sizes that decide which board is best.
    pub fn competing_sizes(&self, edges: usize) -> Vec<Size> {
        if self.is_blind_to_size() { self.deciding_sizes(edges) } else { self.sizes(edges) }
    }

    pub fn spelt_degrees(&self) -> String {
        self.degrees.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ")
    }

    /// The boards in question, to follow "on".
    pub fn scope(&self) -> String {
        let shape = self.rules.shape().noun();
        let terms = [
            (!self.pins.is_empty()).then(|| "these pins".to_owned()),
            self.most_obstacles.map(|most| format!("at most {most}")),
            (!self.degrees.is_empty()).then(|| format!("a start of degree {}", self.spelt_degrees())),
        ];
        let terms: Vec<String> = terms.into_iter().flatten().collect();
        let terms = if terms.is_empty() { String::new() } else { format!(" with {}", terms.join(" and ")) };
        if self.exact {
            format!("the {} {shape}{terms}", self.size)
        } else {
            format!("any {shape} up to {}{terms}", self.size)
        }
    }
}
