//! Grows the component from the start, making each square that it touches inside or a wall.
//! Works for any piece, and lists every placement exactly once for each start.
//!
//! Under a symmetry it labels a whole orbit at a time, and so grows from all images of the start. It then checks last that they have met.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{
    colour,
    dense::edge_bounds,
    knapsack::most_that_fit,
    lowest_limit::{AtLowestLimit, LimitedSearch},
};
use crate::{
    base::Result,
    board::{Placement, Site, Walls},
    reason::reasoner::{
        Findings, Fit, Progress, Question, Reasoner, Sieve, Slice, Support, TINY_EDGES, WHOLE_SHARE,
    },
    value::Pair,
};

const NAME: &str = "growth search";
/// From so many squares on, a node of the two-colour search is so slow that this one races it on tiny sets.
const LARGE_SQUARES: usize = 200;

#[derive(Default)]
pub(crate) struct GrowthSearch(AtLowestLimit);

impl Reasoner for GrowthSearch {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        let is_sparse = question.site().area() >= LARGE_SQUARES && question.pair.edges <= TINY_EDGES;
        let joins = is_sparse && question.most_walls.is_some() && colour::suits(question.knowledge);
        Support::Race(if joins { Fit::Specialised } else { Fit::General }, WHOLE_SHARE / 2)
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        let site = &question.knowledge.site;
        self.0
            .advance(question, slice, NAME, |limit| Box::new(Growth::new(site.clone(), question.pair, limit)))
    }

    fn bookmark(&self) -> Option<Value> {
        self.0.bookmark()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Undecided,
    Inside,
    Wall,
}

struct Growth {
    site: Arc<Site>,
    pair: Pair,
    most_walls: usize,
    /// If squares are limited: for each number up to the limit, the most edges among so many.
    most_edges: Option<Vec<usize>>,
    starts: Vec<usize>,
    /// The start, and then the leader of each orbit in the order in which they were touched. The first `decided` have labels.
    queue: Vec<usize>,
    decided: usize,
    labels: Vec<Label>,
    /// Each square's inside neighbours.
    contacts: Vec<u8>,
    /// The number of undecided squares with each count of contacts.
    frontier: Vec<usize>,
    squares: usize,
    edges: usize,
    walls: usize,
    /// Edges that touch a wall.
    lost: usize,
    retreating: bool,
    nodes: u64,
}

impl Growth {
    fn new(site: Arc<Site>, pair: Pair, most_walls: Option<Walls>) -> Self {
        let mut starts: Vec<usize> = site.starts(pair.degree, pair.edges).collect();
        // Under a symmetry, a start in the middle is the likeliest to meet its images.
        if !site.orbits.are_trivial() {
            let is_start = site.flags(&starts);
            starts = site.size().centre_first().filter(|&square| is_start[square]).collect();
        }
        starts.reverse();
        let mut frontier = vec![0; site.max_degree() + 1];
        frontier[0] = site.area();
        Self {
            pair,
            most_walls: most_walls.map_or(usize::MAX, |Walls(most)| most),
            most_edges: None,
            starts,
            queue: Vec::new(),
            decided: 0,
            labels: vec![Label::Undecided; site.area()],
            contacts: vec![0; site.area()],
            frontier,
            squares: 0,
            edges: 0,
            walls: 0,
            lost: 0,
            retreating: false,
            nodes: 0,
            site,
        }
    }

    fn edges_to_non_walls(&self, square: usize) -> usize {
        self.site.neighbours(square).filter(|&near| self.labels[near] != Label::Wall).count()
    }

    /// Labels the next orbit of the queue.
    fn decide(&mut self, label: Label) {
        let orbit = self.site.orbits.of(self.queue[self.decided]);
        self.decided += 1;
        self.nodes += 1;
        for square in orbit.clone() {
            self.labels[square] = label;
            self.frontier[usize::from(self.contacts[square])] -= 1;
            if label == Label::Wall {
                self.walls += 1;
                self.lost += self.edges_to_non_walls(square);
            }
        }
        for square in orbit.filter(|_| label == Label::Inside) {
            self.squares += 1;
            self.edges += usize::from(self.contacts[square]);
            for near in self.site.neighbours(square) {
                let before = usize::from(self.contacts[near]);
                self.contacts[near] += 1;
                if self.labels[near] == Label::Undecided {
                    self.frontier[before] -= 1;
                    self.frontier[before + 1] += 1;
                    if before == 0 && self.site.orbits.is_leader(near) {
                        self.queue.push(near);
                    }
                }
            }
        }
    }

    /// Takes back the last label, and returns it.
    fn undo(&mut self) -> Label {
        self.decided -= 1;
        let leader = self.queue[self.decided];
        let (label, orbit) = (self.labels[leader], self.site.orbits.of(leader));
        for square in orbit.clone().filter(|_| label == Label::Inside) {
            self.squares -= 1;
            self.edges -= usize::from(self.contacts[square]);
            for near in self.site.neighbours(square) {
                self.contacts[near] -= 1;
                let after = usize::from(self.contacts[near]);
                if self.labels[near] == Label::Undecided {
                    self.frontier[after + 1] -= 1;
                    self.frontier[after] += 1;
                    if after == 0 && self.site.orbits.is_leader(near) {
                        self.queue.pop();
                    }
                }
            }
        }
        for square in orbit {
            self.labels[square] = Label::Undecided;
            self.frontier[usize::from(self.contacts[square])] += 1;
            if label == Label::Wall {
                self.walls -= 1;
                self.lost -= self.edges_to_non_walls(square);
            }
        }
        label
    }

    /// False only if no way of going on can succeed.
    fn is_viable(&self) -> bool {
        let (start, last, Pair { degree, edges }) = (self.queue[0], self.queue[self.decided - 1], self.pair);
        let (open_neighbours, around) = (usize::from(self.contacts[start]), self.site.neighbours(start));
        let undecided_neighbours = || around.filter(|&near| self.labels[near] == Label::Undecided).count();
        if open_neighbours > degree
            || open_neighbours < degree && open_neighbours + undecided_neighbours() < degree
            || self.labels[last] == Label::Inside && !self.site.may_be_inside(last)
            || self.edges > edges
            || self.lost + edges > self.site.reachable_edges(start)
        {
            return false;
        }
        // A touched square becomes a wall, or else adds at least its contacts to the edges.
        let can_join = most_that_fit(self.frontier[1..].iter().copied(), edges - self.edges);
        let touched = self.labels.len() - self.frontier[0] - self.squares - self.walls;
        self.room().is_some_and(|room| self.walls + (touched - can_join.min(room)) <= self.most_walls)
    }

    /// How many more squares may join, unless so many cannot bring the missing edges. They bring their
    /// contacts, and the edges among themselves.
    fn room(&self) -> Option<usize> {
        let Some(most_edges) = &self.most_edges else { return Some(usize::MAX) };
        let room = (most_edges.len() - 1).checked_sub(self.squares)?;
        let (mut places, mut edges) = (room, self.edges + most_edges[room]);
        for (contacts, &count) in self.frontier.iter().enumerate().rev() {
            edges += contacts * count.min(places);
            places -= count.min(places);
        }
        (edges >= self.pair.edges).then_some(room)
    }

    /// `None` if the images of the start have not met.
    fn placement(&self) -> Option<Placement> {
        let (site, start) = (&self.site, self.queue[0]);
        let leaders = self.queue.iter().filter(|&&square| self.labels[square] == Label::Inside);
        let inside: Vec<usize> = leaders.flat_map(|&leader| site.orbits.of(leader)).collect();
        let is_connected = site.orbits.of(start).count() == 1
            || site.take_component(start, &mut site.flags(&inside)).len() == inside.len();
        is_connected.then_some(Placement { start, inside })
    }

    fn walk(&mut self, work: u64, sieve: Sieve) -> Progress {
        let mut steps = 0;
        while steps < 2 * work {
            steps += 1;
            if self.decided == 0 {
                let Some(start) = self.starts.pop() else { return Progress::Exhausted };
                self.queue = vec![start];
                self.decide(Label::Inside);
                self.retreating = false;
            } else if self.retreating {
                if self.undo() == Label::Inside
                    && self.decided > 0
                    && self
                        .site
                        .orbits
                        .of(self.queue[self.decided])
                        .all(|square| self.site.may_be_wall(square))
                {
                    self.decide(Label::Wall);
                    self.retreating = false;
                }
            } else if !self.is_viable() {
                self.retreating = true;
            } else if self.decided < self.queue.len() {
                self.decide(Label::Inside);
            } else {
                self.retreating = true;
                if self.edges == self.pair.edges {
                    steps += 2 * Sieve::WORK;
                    if let Some(placement) = self.placement().and_then(|placement| sieve.sift(placement)) {
                        return Progress::Found(placement);
                    }
                }
            }
        }
        Progress::Paused
    }
}

impl LimitedSearch for Growth {
    fn resume(&mut self, question: &Question, slice: Slice) -> Progress {
        self.most_edges = question.sieve.most_squares.map(|most| edge_bounds(question.knowledge, most));
        let progress = self.walk(slice.work, question.sieve);
        question.meter.add_nodes(std::mem::take(&mut self.nodes));
        progress
    }

    /// How many starts are not begun, whether each decided orbit is inside, and whether that node is closed.
    fn place(&self) -> Value {
        let is_inside = |&square: &usize| self.labels[square] == Label::Inside;
        json!([
            self.starts.len(),
            Vec::from_iter(self.queue[..self.decided].iter().map(is_inside)),
            self.retreating
        ])
    }

    fn go_to(&mut self, place: Value) -> Option<()> {
        let (starts, decisions, retreating): (usize, Vec<bool>, _) = serde_json::from_value(place).ok()?;
        self.queue = Vec::from_iter(self.starts.get(starts).copied());
        self.starts.truncate(starts);
        self.retreating = retreating;
        for is_inside in decisions {
            self.queue.get(self.decided)?;
            self.decide(if is_inside { Label::Inside } else { Label::Wall });
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{reason::knowledge::SiteKnowledge, testing::Planted};

    #[test]
    fn no_node_on_the_way_to_a_planted_board_is_pruned() {
        for Planted { setup, placement, pair, walls } in Planted::series(30).take(300) {
            let knowledge = SiteKnowledge::new(setup.site());
            let site = &knowledge.site;
            let mut growth = Growth::new(site.clone(), pair, Some(walls));
            growth.most_edges = Some(edge_bounds(&knowledge, placement.inside.len()));
            let to_root = site.symmetries().find(|turn| growth.starts.contains(&turn.apply(placement.start)));
            let to_root = to_root.expect("some image of the start is a root");
            let inside = site.flags(&to_root.image(&placement.inside));
            growth.queue = vec![to_root.apply(placement.start)];
            while let Some(&square) = growth.queue.get(growth.decided) {
                growth.decide(if inside[square] { Label::Inside } else { Label::Wall });
                assert!(growth.is_viable(), "{placement:?}, {setup:?}");
            }
            assert!(
                matches!(growth.walk(1, Sieve::default()), Progress::Found(found) if site.flags(&found.inside) == inside)
            );
        }
    }
}
