//! Keeps the sixteen lanes of a relaxation busy with the nodes of one stack.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*};

use super::{
    choice::Choices,
    goal::Goal,
    lanes::{LANES, Lanes},
    network::Network,
    node::{Anchor, INSIDE, Node},
    price::Price,
    relaxation::Relaxation,
};

/// The sweeps there and back in one round.
pub(super) const STEPS: usize = 6;
/// A node goes on unbranched if this many times the gain of its last half round would prune it.
pub(super) const PATIENCE: i32 = 2;

/// What the relaxation does not hold of the node in a lane.
#[derive(Clone, Copy)]
struct Seat {
    anchor: Anchor,
    bound: i32,
    price: Price,
}

pub(super) struct Batch<'a, S: Simd> {
    relaxation: Relaxation<'a, S>,
    seats: [Option<Seat>; LANES],
    scratch: Vec<Lanes<S>>,
}

impl<'a, S: Simd> Batch<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, network: &'a Network) -> Self {
        let scratch = vec![Lanes::splat(simd, 0); network.links.len()];
        Self { relaxation: Relaxation::new(simd, network), seats: [None; LANES], scratch }
    }

    /// Fills idle lanes from the stack, and returns the number of busy ones.
    #[inline(always)]
    pub fn fill(&mut self, stack: &mut Vec<Node>) -> usize {
        for lane in 0..LANES {
            if self.seats[lane].is_none()
                && let Some(node) = stack.pop()
            {
                self.relaxation.load_warm_start(lane, &node.warm_start);
                self.seat(lane, &node);
            }
        }
        self.seats.iter().flatten().count()
    }

    #[inline(always)]
    fn seat(&mut self, lane: usize, node: &Node) {
        self.relaxation.load(lane, node);
        self.seats[lane] =
            Some(Seat { anchor: node.anchor, bound: node.bound, price: Price::new(node.warm_start.price) });
    }

    /// Puts every lane's node back on the stack.
    pub fn empty(self, stack: &mut Vec<Node>) {
        let busy = self.seats.iter().enumerate().filter_map(|(lane, seat)| Some((lane, seat.as_ref()?)));
        stack.extend(busy.map(|(lane, seat)| self.relaxation.save(lane, seat.anchor, seat.bound)));
    }

    /// Sweeps a few times, and then prunes each node, branches on it, or leaves it to go on.
    ///
    /// `examine` gets sets of inside squares that may meet the goal. Those that the relaxation
    /// leans to are a short cut; a node with nothing left to decide ends with its one set.
    /// Returns the number of nodes that it is done with.
    #[inline(always)]
    pub fn round(&mut self, goal: Goal, stack: &mut Vec<Node>, mut examine: impl FnMut(Vec<bool>)) -> u64 {
        let (network, is_empty) =
            (self.relaxation.network, self.relaxation.propagate(goal.least_edges, goal.most_edges));
        let (mut halfway, mut edges) = ([0; LANES], self.relaxation.all(0));
        self.relaxation.loosen_tracks();
        for step in 0..STEPS {
            if step == STEPS / 2 {
                halfway = self.seats.map(|seat| seat.map_or(0, |seat| seat.bound));
            }
            edges = self.improve_bounds(goal);
        }
        let choices = Choices::new(&self.relaxation, &mut self.scratch);
        let mut finished = self.seats.iter().flatten().count() as u64;
        for lane in 0..LANES {
            let Some(Seat { anchor, bound, .. }) = self.seats[lane] else { continue };
            let gap = goal.most_cost(network) - bound;
            if is_empty.test(lane) || gap < 0 {
                self.seats[lane] = None;
                continue;
            }
            let squares = self.relaxation.squares.iter();
            let Some(choice) = choices.of(lane, network) else {
                examine(squares.map(|state| state.labels[lane] == i16::from(INSIDE)).collect());
                self.seats[lane] = None;
                continue;
            };
            if goal.has_edges(edges[lane] as usize) {
                examine(squares.map(|state| state.leans_inside.test(lane)).collect());
            }
            if (bound - halfway[lane]) * PATIENCE > gap {
                finished -= 1;
                continue;
            }
            let node = self.relaxation.save(lane, anchor, bound);
            let warm_start = node.warm_start.clone();
            node.branch(network, choice, stack);
            self.seats[lane] = None;
            // A child finds its parent's messages still in place.
            if let Some(child) = stack.pop_if(|child| Arc::ptr_eq(&child.warm_start, &warm_start)) {
                self.seat(lane, &child);
            }
        }
        finished
    }

    /// Sweeps there and back, and moves the prices. Returns the edges that each lane leans to.
    #[inline(always)]
    fn improve_bounds(&mut self, goal: Goal) -> Lanes<S> {
        let relaxation = &mut self.relaxation;
        let (forward, backward) = (relaxation.sweep::<true>(), relaxation.sweep::<false>());
        let edges = relaxation.leaning_edges();
        for (lane, seat) in self.seats.iter_mut().enumerate() {
            let Some(seat) = seat else { continue };
            let bound = forward[lane].max(backward[lane]) - goal.edge_cost(relaxation.price[lane]);
            seat.bound = seat.bound.max(bound);
            relaxation.price[lane] = seat.price.step(relaxation.network, goal, bound, edges[lane]);
        }
        edges
    }
}
