//! Decides one square after another, inside first. It meets each set once.

use std::sync::Arc;

use serde_json::{Value, json};

use super::table::{Profiles, Squares, Table};
use crate::{
    base::accelerated,
    board::{Placement, Site, Walls},
    reason::{
        reasoner::{Progress, Question, Sieve, Slice},
        search::lowest_limit::LimitedSearch,
    },
    value::Pair,
};

/// So many decisions take one unit of work, and a close look at a row takes so many decisions.
const STEPS_PER_WORK: u64 = 8;
const STEPS_PER_LOOK: u64 = 24;

fn members(set: Squares) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

pub(super) struct Search {
    site: Arc<Site>,
    profiles: Arc<Profiles>,
    pair: Pair,
    most_squares: usize,
    most_walls: usize,
    starts: Squares,
    never_walls: Squares,
    /// By position, the earlier squares of its orbit.
    mates: Vec<Squares>,
    /// The squares before this are decided.
    position: usize,
    inside: Squares,
    edges: usize,
    /// Whether this node is dealt with.
    is_closed: bool,
}

impl Search {
    /// The table must be whole.
    pub fn new(
        site: Arc<Site>,
        profiles: Arc<Profiles>,
        pair: Pair,
        most_squares: usize,
        most_walls: Option<Walls>,
    ) -> Self {
        let order = &profiles.order;
        let mates = |(position, &square): (usize, &usize)| {
            order.set(|other| site.orbits.of(square).any(|mate| mate == other)) & ((1 << position) - 1)
        };
        Self {
            pair,
            most_squares,
            most_walls: most_walls.map_or(usize::MAX, |Walls(most)| most),
            starts: order.set(|square| site.can_start(square, pair.degree, pair.edges)),
            never_walls: order.set(|square| !site.may_be_wall(square)),
            mates: order.squares.iter().enumerate().map(mates).collect(),
            position: 0,
            inside: 0,
            edges: 0,
            is_closed: false,
            site,
            profiles,
        }
    }

    #[inline(always)]
    fn contacts(&self, position: usize, set: Squares) -> usize {
        (self.profiles.order.around[position] & set).count_ones() as usize
    }

    #[inline(always)]
    fn touching(&self, set: Squares) -> Squares {
        members(set).fold(0, |touched, position| touched | self.profiles.order.around[position])
    }

    /// The inside squares that `seeds` reach.
    #[inline(always)]
    fn spread(&self, seeds: Squares) -> Squares {
        let (mut reached, mut fresh) = (0, seeds);
        while fresh != 0 {
            reached |= fresh;
            fresh = self.touching(fresh) & self.inside & !reached;
        }
        reached
    }

    /// False only if the decided squares cannot be those of a placement, if just the `open` ones may still join.
    #[inline(always)]
    fn is_viable(&self, open: Squares) -> bool {
        let can_start = |start| {
            (self.contacts(start, self.inside)..=self.contacts(start, self.inside | open))
                .contains(&self.pair.degree)
        };
        let walls = self.touching(self.inside) & !self.inside & !open;
        // While edges are missing, each part of the inside must be able to join a later square.
        let seeds = if open == 0 {
            self.inside & self.inside.wrapping_neg()
        } else {
            self.touching(open) & self.inside
        };
        members(self.starts & (self.inside | open)).any(can_start)
            && walls.count_ones() as usize <= self.most_walls
            && walls & self.never_walls == 0
            && self.spread(seeds) == self.inside
    }

    /// With all its edges, a connected set has no room for another square.
    fn examine(&self, sieve: Sieve) -> Option<Placement> {
        let squares = &self.is_viable(0).then_some(&self.profiles.order)?.squares;
        let start = members(self.starts & self.inside)
            .find(|&start| self.contacts(start, self.inside) == self.pair.degree)?;
        let inside: Vec<usize> = members(self.inside).map(|position| squares[position]).collect();
        self.site.is_symmetric(&inside).then(|| sieve.sift(Placement { start: squares[start], inside }))?
    }

    /// Goes on to the next position. Its square is inside if it may be.
    #[inline(always)]
    fn descend(&mut self) {
        let (position, mates) = (self.position, self.mates[self.position]);
        let edges = self.edges + self.contacts(position, self.inside);
        let may_join = self.profiles.order.may_be_inside >> position & 1 == 1
            && mates & !self.inside == 0
            && edges <= self.pair.edges
            && (self.inside.count_ones() as usize) < self.most_squares;
        if may_join {
            (self.inside, self.edges) = (self.inside | 1 << position, edges);
        }
        self.is_closed = !may_join && mates & self.inside != 0;
        self.position += 1;
    }

    /// Leaves out the last inside square. False if there is none, and so no node.
    #[inline(always)]
    fn retreat(&mut self) -> bool {
        let Some(last) = self.inside.checked_ilog2().map(|last| last as usize) else { return false };
        self.inside ^= 1 << last;
        self.edges -= self.contacts(last, self.inside);
        (self.position, self.is_closed) = (last + 1, self.mates[last] & self.inside != 0);
        true
    }

    /// Whether the table and then a closer look allow a node at the beginning of a row.
    #[inline(always)]
    fn may_go_on(&self, table: &Table, steps: &mut u64) -> bool {
        let (order, room) = (&self.profiles.order, self.most_squares - self.inside.count_ones() as usize);
        let has_edges =
            self.edges + table.most_edges(order, self.position, self.inside, room) >= self.pair.edges;
        *steps += if has_edges { STEPS_PER_LOOK } else { 0 };
        has_edges && self.is_viable(order.may_be_inside >> self.position << self.position)
    }

    /// Also returns the steps that it took.
    #[inline(always)]
    fn walk(&mut self, work: u64, sieve: Sieve) -> (Progress, u64) {
        let (profiles, mut steps) = (self.profiles.clone(), 0);
        let table = profiles.table.get().expect("a search begins once the table is whole");
        while steps < work * STEPS_PER_WORK {
            steps += 1;
            if self.is_closed {
                if !self.retreat() {
                    return (Progress::Exhausted, steps);
                }
            } else if self.edges == self.pair.edges {
                (self.is_closed, steps) = (true, steps + STEPS_PER_LOOK);
                if let Some(placement) = self.examine(sieve) {
                    return (Progress::Found(placement), steps);
                }
            } else if profiles.order.begins_row(self.position) && !self.may_go_on(table, &mut steps) {
                self.is_closed = true;
            } else {
                self.descend();
            }
        }
        (Progress::Paused, steps)
    }
}

impl LimitedSearch for Search {
    fn resume(&mut self, question: &Question, slice: Slice) -> Progress {
        let (progress, steps) = accelerated(
            #[inline(always)]
            || self.walk(slice.work, question.sieve),
        );
        question.meter.add_nodes(steps);
        progress
    }

    /// Whether each decided square is inside, and whether that node is closed.
    fn place(&self) -> Value {
        json!([
            Vec::from_iter((0..self.position).map(|position| self.inside >> position & 1 == 1)),
            self.is_closed
        ])
    }

    fn go_to(&mut self, place: Value) -> Option<()> {
        let (decisions, is_closed): (Vec<bool>, _) = serde_json::from_value(place).ok()?;
        (decisions.len() <= self.mates.len()).then_some(())?;
        for position in (0..decisions.len()).filter(|&position| decisions[position]) {
            self.edges += self.contacts(position, self.inside);
            self.inside |= 1 << position;
        }
        (self.position, self.is_closed) = (decisions.len(), is_closed);
        (self.inside.count_ones() as usize <= self.most_squares).then_some(())
    }
}
