//! What is known of the plane: the most edges for each number of squares in turn, and which pairs
//! so many squares can have.
//!
//! The most edges are on a connected set, since parts can be moved together until a move joins them.

use std::{collections::BTreeMap, sync::Mutex};

use serde::{Deserialize, Serialize};

use super::search::{Decisions, Goal, RADIUS, Search};
use crate::{
    base::{Result, lock, refuse},
    board::{Piece, Placement, Size},
    reason::{
        bounds::few_squares::are_too_few,
        reasoner::{Progress, Slice},
        search::frontier::{Portion, explore},
    },
    value::Pair,
};

const PORTION: Portion = Portion { nodes: 1, work: 50_000 };

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Attempt {
    /// With the work that it has had.
    Paused(Vec<Decisions>, u64),
    Found,
    Refuted,
}

impl Attempt {
    fn progress(&self) -> u64 {
        if let Self::Paused(_, work) = self { *work } else { u64::MAX }
    }
}

pub(super) struct Table {
    piece: Piece,
    /// The most edges among 0, 1, 2 and more squares, as far as that is known exactly.
    most_edges: Vec<usize>,
    /// An upper bound on the next entry of `most_edges`.
    next: usize,
    attempts: BTreeMap<Goal, Attempt>,
    /// Each set that was found, with the size that it fills.
    pub shapes: Vec<(Placement, Size)>,
}

/// A [`Table`] as a state keeps it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPlane {
    most_edges: Vec<usize>,
    next: usize,
    attempts: Vec<(Goal, Attempt)>,
    shapes: Vec<(Placement, Size)>,
}

impl SavedPlane {
    fn fits(&self, piece: &Piece) -> bool {
        let fits_attempt = |(goal, attempt): &(Goal, Attempt)| {
            let has_room =
                |node: &Decisions| node.iter().filter(|(_, is_inside)| *is_inside).count() < goal.squares;
            !matches!(attempt, Attempt::Paused(open, _) if !open.iter().all(has_room))
        };
        let fits_size =
            |(shape, size): &(Placement, Size)| shape.inside.iter().all(|&square| square < size.area());
        (2..=RADIUS + 1).contains(&self.most_edges.len())
            && self.most_edges.iter().chain([&self.next]).all(|&edges| edges <= RADIUS * piece.moves())
            && self.attempts.iter().all(fits_attempt)
            && self.shapes.iter().all(fits_size)
    }
}

/// What the plane must have if `squares` can have `pair`.
fn goal_for(Pair { degree, edges }: Pair, squares: usize) -> Goal {
    // The search prunes by the least degree, which a start with one move would lower. So it is left off.
    if degree == 1 && squares > 2 {
        return Goal { squares: squares - 1, edges: edges - 1, degree: None };
    }
    Goal { squares, edges, degree: Some(degree) }
}

impl Table {
    pub fn new(piece: Piece) -> Self {
        Self {
            next: piece.moves() / 2,
            piece,
            most_edges: vec![0, 0],
            attempts: BTreeMap::new(),
            shapes: Vec::new(),
        }
    }

    pub fn saved(&self) -> SavedPlane {
        let attempts = self.attempts.clone().into_iter().collect();
        SavedPlane {
            most_edges: self.most_edges.clone(),
            next: self.next,
            attempts,
            shapes: self.shapes.clone(),
        }
    }

    /// Takes in what was worked out elsewhere, for the same piece.
    pub fn absorb(&mut self, saved: SavedPlane) -> Result<()> {
        if !saved.fits(&self.piece) {
            refuse!("its table of the plane does not fit the piece");
        }
        if (saved.most_edges.len(), self.next) > (self.most_edges.len(), saved.next) {
            (self.most_edges, self.next) = (saved.most_edges, saved.next);
        }
        for (goal, attempt) in saved.attempts {
            if self.attempts.get(&goal).is_none_or(|own| own.progress() < attempt.progress()) {
                self.attempts.insert(goal, attempt);
            }
        }
        for shape in saved.shapes {
            if !self.shapes.contains(&shape) {
                self.shapes.push(shape);
            }
        }
        Ok(())
    }

    /// No set of so many squares has more edges. Past what is known, each adds at most half of its
    /// moves, as the furthest square in some direction does.
    pub fn most_edges(&self, squares: usize) -> usize {
        let beyond = || self.next + (squares - self.most_edges.len()) * (self.piece.moves() / 2);
        self.most_edges.get(squares).copied().unwrap_or_else(beyond)
    }

    /// Whether no connected set of exactly so many squares has the pair.
    pub fn rules_out(&self, pair: Pair, squares: usize) -> bool {
        are_too_few(squares, pair, |count| self.most_edges(count))
            || self.attempts.get(&goal_for(pair, squares)) == Some(&Attempt::Refuted)
    }

    /// The search that must end before [`most_edges`](Self::most_edges) is exact up to `squares`.
    pub fn due_for_edges(&self, squares: usize) -> Option<Goal> {
        (self.most_edges.len() <= squares).then_some(Goal {
            squares: self.most_edges.len(),
            edges: self.next,
            degree: None,
        })
    }

    /// The search that comes next, if any could rule out `pair` within `most_squares`.
    pub fn due(&self, pair: Pair, most_squares: usize) -> Option<Goal> {
        let goal = goal_for(pair, (1..=most_squares).find(|&squares| !self.rules_out(pair, squares))?);
        let goal = self.due_for_edges(goal.squares).unwrap_or(goal);
        let is_in_range = goal.squares > 1 && goal.squares * self.piece.reach() <= RADIUS;
        (is_in_range && self.attempts.get(&goal) != Some(&Attempt::Found)).then_some(goal)
    }

    /// Works on a goal that is due.
    pub fn advance(&mut self, goal: Goal, slice: Slice) {
        let (mut open, work) = match self.attempts.remove(&goal) {
            Some(Attempt::Paused(open, work)) => (open, work),
            _ => (vec![Vec::new()], 0),
        };
        let idle = Mutex::new(Vec::new());
        let progress = explore(&mut open, slice, PORTION, |stack, work| {
            let kept = lock(&idle).pop();
            let mut search = kept.unwrap_or_else(|| Search::new(self.piece.jumps(), &self.most_edges, goal));
            let descent = search.descend(stack, work);
            lock(&idle).push(search);
            descent
        });
        let is_for_edges = self.due_for_edges(goal.squares) == Some(goal);
        let attempt = match progress {
            Progress::Paused => {
                Attempt::Paused(open, work.saturating_add(slice.work * slice.workers.count() as u64))
            }
            Progress::Exhausted => {
                self.next -= usize::from(is_for_edges);
                Attempt::Refuted
            }
            Progress::Found(shape) => {
                self.shapes.push(shape.cropped(Size::of(256, 256)));
                if is_for_edges {
                    self.most_edges.push(self.next);
                    self.next += self.piece.moves() / 2;
                }
                Attempt::Found
            }
        };
        self.attempts.insert(goal, attempt);
    }
}
