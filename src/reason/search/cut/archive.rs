//! What the cut searches of one site have met and refuted. Later targets often need nothing else.
//!
//! A search with an open sieve files here each placement that it meets. When it ends, it has met an image of
//! every one that its goal takes in, or of those with its degree if it went by start. So within a refuted goal,
//! a pair needs as many walls as the best placement on file, or else the goal's lower bound. One search thus
//! settles a whole step of the staircase, exceptions and all.

use std::{collections::BTreeMap, sync::Arc};

use super::goal::Goal;
use crate::{
    board::{Placement, Site, Walls},
    value::Pair,
};

/// A placement, by its walls, which are far fewer than its squares.
struct Exhibit {
    start: usize,
    rim: Arc<[usize]>,
}

#[derive(Default)]
pub(crate) struct Archive {
    /// For each pair, the placement with the fewest walls.
    exhibits: BTreeMap<Pair, Exhibit>,
    /// Each with the one degree that it holds for, if not for all.
    pub(super) refuted: Vec<(Goal, Option<usize>)>,
}

impl Archive {
    /// Files a connected set with so many `edges` and this `rim`, for each of its (start, degree).
    pub fn file(&mut self, edges: usize, rim: Vec<usize>, starts: impl Iterator<Item = (usize, usize)>) {
        let rim: Arc<[usize]> = rim.into();
        for (start, degree) in starts {
            let pair = Pair { degree, edges };
            if self.fewest_walls(pair).is_none_or(|Walls(fewest)| rim.len() < fewest) {
                self.exhibits.insert(pair, Exhibit { start, rim: rim.clone() });
            }
        }
    }

    /// Takes note of a search that has run to its end.
    pub(super) fn refute(&mut self, goal: Goal, degree: Option<usize>) {
        if !self.refuted.contains(&(goal, degree)) {
            self.refuted.push((goal, degree));
        }
    }

    /// Of the placements on file.
    pub fn fewest_walls(&self, pair: Pair) -> Option<Walls> {
        self.exhibits.get(&pair).map(|exhibit| Walls(exhibit.rim.len()))
    }

    pub fn placement(&self, site: &Site, pair: Pair) -> Option<Placement> {
        self.exhibits
            .get(&pair)
            .map(|Exhibit { start, rim }| site.placement_behind(*start, rim.iter().copied()))
    }

    /// Each pair on file, with the start and the walls of its placement.
    pub fn exhibits(&self) -> impl Iterator<Item = (Pair, usize, &[usize])> {
        self.exhibits.iter().map(|(&pair, Exhibit { start, rim })| (pair, *start, &rim[..]))
    }

    /// No placement with `pair` has fewer walls.
    pub fn lower_bound(&self, pair: Pair) -> Walls {
        let covering = self.refuted.iter().filter(|(goal, degree)| {
            goal.has_edges(pair.edges) && degree.is_none_or(|degree| degree == pair.degree)
        });
        let highest = covering.map(|(goal, _)| goal.lower_bound).max().unwrap_or_default();
        self.fewest_walls(pair).map_or(highest, |fewest| fewest.min(highest))
    }

    /// How many of the refuted goals are wide, and how many hold for one degree alone.
    #[cfg(test)]
    pub fn wide_and_by_start(&self) -> [usize; 2] {
        let wide = self.refuted.iter().filter(|(goal, _)| goal.is_wide()).count();
        [wide, self.refuted.len() - self.refuted().count()]
    }

    /// The goals that are refuted for every degree.
    pub(super) fn refuted(&self) -> impl Iterator<Item = Goal> {
        self.refuted.iter().filter(|(_, degree)| degree.is_none()).map(|&(goal, _)| goal)
    }
}
