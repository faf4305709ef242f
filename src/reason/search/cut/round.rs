//! One round of the branch and bound, for sixteen nodes at once. The search for bounds and the
//! search that writes proofs both run on it.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*};

use super::{
    goal::Goal,
    lanes::{LANES, Lanes, Mask},
    network::Network,
    node::{Anchor, Choice, INSIDE, Node},
    price::Price,
    relaxation::Relaxation,
    scores::Scores,
};

/// The sweeps there and back in one round.
const STEPS: usize = 6;
/// Branching waits if the last half round gained more than the gap divided by this.
const PATIENCE: i32 = 2;

/// The parts of a lane's node that the relaxation does not hold.
#[derive(Clone, Copy)]
struct Occupant {
    anchor: Anchor,
    least_cost: i32,
    price: Price,
}

/// What a round has shown of one node. It may be pruned if it `is_empty` or its `gap` is negative.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// Whether propagation leaves it no placement with the goal's edges.
    pub is_empty: bool,
    /// The most that the goal lets a placement cost, less the least that one of this node costs.
    pub gap: i32,
    /// Whether more sweeps are likely to prune it.
    pub is_rising: bool,
}

pub(super) struct Batch<'a, S: Simd> {
    pub relaxation: Relaxation<'a, S>,
    pub scores: Scores<S>,
    occupants: [Option<Occupant>; LANES],
    leaning_edges: Lanes<S>,
}

impl<'a, S: Simd> Batch<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, network: &'a Network) -> Self {
        let (relaxation, scores) = (Relaxation::new(simd, network), Scores::new(simd, network));
        Self { relaxation, scores, occupants: [None; LANES], leaning_edges: Lanes::splat(simd, 0) }
    }

    /// Fills idle lanes from the stack, and returns the number of busy ones.
    #[inline(always)]
    pub fn fill(&mut self, stack: &mut Vec<Node>) -> usize {
        for lane in 0..LANES {
            if self.occupants[lane].is_none()
                && let Some(node) = stack.pop()
            {
                self.relaxation.load_warm_start(lane, &node.warm_start);
                self.occupy(lane, &node);
            }
        }
        self.occupants.iter().flatten().count()
    }

    #[inline(always)]
    fn occupy(&mut self, lane: usize, node: &Node) {
        self.relaxation.load(lane, node);
        let price = Price::new(node.warm_start.price);
        self.occupants[lane] = Some(Occupant { anchor: node.anchor, least_cost: node.least_cost, price });
    }

    /// Takes the node out of a lane, with all that has been learnt about it.
    #[inline(always)]
    pub fn take(&mut self, lane: usize) -> Option<Node> {
        let Occupant { anchor, least_cost, .. } = self.occupants[lane].take()?;
        Some(self.relaxation.save(lane, anchor, least_cost))
    }

    /// Makes every lane idle, and forgets its node.
    pub fn clear(&mut self) {
        self.occupants = [None; LANES];
    }

    /// Propagates, sweeps a few times and scores the choices. An idle lane has no verdict.
    /// `observe` sees each backward sweep, with the lanes in which it gave the best bound yet.
    #[inline(always)]
    pub fn bound(
        &mut self,
        goal: Goal,
        mut observe: impl FnMut(&Relaxation<S>, Mask<S>),
    ) -> [Option<Verdict>; LANES] {
        let (relaxation, mut halfway) = (&mut self.relaxation, [0; LANES]);
        let (network, is_empty) =
            (relaxation.network, relaxation.propagate(goal.least_edges, goal.most_edges));
        relaxation.loosen_tracks();
        for step in 0..STEPS {
            if step == STEPS / 2 {
                halfway = self.occupants.map(|occupant| occupant.map_or(0, |it| it.least_cost));
            }
            relaxation.sweep::<true>();
            let (costs, mut prices, mut improved) = (relaxation.sweep::<false>(), relaxation.price, 0);
            self.leaning_edges = relaxation.leaning_edges();
            for (lane, occupant) in self.occupants.iter_mut().enumerate() {
                let Some(Occupant { least_cost, price, .. }) = occupant else { continue };
                let cost = costs[lane] - goal.edge_cost(prices[lane]);
                improved |= u64::from(cost > *least_cost) << lane;
                *least_cost = cost.max(*least_cost);
                prices[lane] = price.step(network, goal, cost, self.leaning_edges[lane]);
            }
            observe(relaxation, Mask::from_bitmask(prices.simd, improved));
            relaxation.price = prices;
        }
        self.scores.update(relaxation);
        let is_empty = is_empty.to_bitmask();
        std::array::from_fn(|lane| {
            let least_cost = self.occupants[lane]?.least_cost;
            let (gap, gain) = (goal.most_cost(network) - least_cost, least_cost - halfway[lane]);
            Some(Verdict { is_empty: is_empty >> lane & 1 == 1, gap, is_rising: gain * PATIENCE > gap })
        })
    }

    /// Bounds each node, and then prunes it, branches on it, or leaves it for another round.
    /// Returns the number of nodes that it is done with.
    ///
    /// A node ends in only two ways: its verdict prunes it, or every square has one label and `examine`
    /// gets its inside. `examine` also gets the sets that the relaxation leans to, as a short cut.
    #[inline(always)]
    pub fn round(&mut self, goal: Goal, stack: &mut Vec<Node>, mut examine: impl FnMut(Vec<bool>)) -> u64 {
        let (network, verdicts) = (self.relaxation.network, self.bound(goal, |_, _| {}));
        let (best, mut finished) = (self.scores.best(), verdicts.iter().flatten().count() as u64);
        for (lane, verdict) in verdicts.into_iter().enumerate() {
            if verdict.is_none_or(|verdict| verdict.is_empty || verdict.gap < 0) {
                self.occupants[lane] = None;
                continue;
            }
            let squares = &self.relaxation.squares;
            let Some(undecided) = squares.iter().position(|state| state.labels[lane].count_ones() > 1) else {
                examine(squares.iter().map(|state| state.labels[lane] == i16::from(INSIDE)).collect());
                self.occupants[lane] = None;
                continue;
            };
            if goal.has_edges(self.leaning_edges[lane] as usize) {
                examine(squares.iter().map(|state| state.leans_inside.test(lane)).collect());
            }
            if verdict.is_some_and(|verdict| verdict.is_rising) {
                finished -= 1;
            } else if let Some(node) = self.take(lane) {
                let (warm_start, choice) =
                    (node.warm_start.clone(), usize::try_from(best[lane]).unwrap_or(undecided));
                node.branch(network, Choice::numbered(choice, network), stack);
                // A child finds its parent's messages still in place.
                if let Some(child) = stack.pop_if(|child| Arc::ptr_eq(&child.warm_start, &warm_start)) {
                    self.occupy(lane, &child);
                }
            }
        }
        finished
    }
}
