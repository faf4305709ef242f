//! Bounds one node after another. The search for bounds and the search that writes proofs both run on it.

use std::sync::Arc;

use fearless_simd::Simd;

use super::{
    goal::Goal,
    labels::WALL,
    lanes::Aligned,
    messages::Messages,
    network::Network,
    node::{Node, WarmStart},
    price::Price,
    relaxation::Relaxation,
    scores::Scores,
};

/// The sweeps there and back in one round.
const STEPS: usize = 10;
/// Another round follows if the last half round gained more than the gap divided by this.
const PATIENCE: i32 = 8;
/// All the steps of a node that is growing. Its labels are new only next to the inside, so it needs few.
const GROWING_STEPS: usize = 3;
/// What a node costs apart from its sweeps, in steps.
const STEPS_PER_NODE: u64 = 3;

/// What is known of a node. Only an `Open` one can hold a placement that meets the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// Propagation leaves it no placement with the goal's edges.
    Empty,
    /// Its bound is above the goal's cost, by its last sweep or by that of an ancestor.
    Refuted,
    Open,
}

pub(super) struct Bounder<'a, S: Simd> {
    pub relaxation: Relaxation<'a, S>,
    pub scores: Scores,
    /// That of the last sweep.
    pub price: i16,
    /// The messages one step ago.
    before: Aligned,
    /// A set with the goal's edges, if some sweep of the last node leant to one.
    pub leaning: Option<Vec<u64>>,
    /// All that has been done, in steps.
    pub steps: u64,
}

impl<'a, S: Simd> Bounder<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, network: &'a Network) -> Self {
        let (relaxation, before) = (Relaxation::new(simd, network), Aligned::zeros(Messages::count(network)));
        Self { relaxation, scores: Scores::new(network), price: 0, before, leaning: None, steps: 0 }
    }

    /// Narrows the node's labels, and sweeps for as long as that is likely to refute it. An open node
    /// keeps its bound and its messages, for its children.
    #[inline(always)]
    pub fn bound(&mut self, node: &mut Node, goal: Goal) -> Verdict {
        let (simd, network) = (self.relaxation.simd, self.relaxation.network);
        let (layout, most_cost) = (&network.layout, goal.most_cost(network));
        self.steps += STEPS_PER_NODE;
        if node.least_cost > most_cost {
            return Verdict::Refuted;
        }
        let (least_edges, most_edges) = node.labelling.propagate(layout);
        let lacks_wall = |&track: &usize| {
            network.tracks[track].squares.iter().all(|&square| node.labels(network, square) & WALL == 0)
        };
        let misses_edges = least_edges > goal.most_edges || most_edges < goal.least_edges;
        if misses_edges || node.labelling.is_void() || node.hit.iter().any(lacks_wall) {
            return Verdict::Empty;
        }
        self.relaxation.load(node);
        self.scores.clear();
        let (mut price, mut halfway) = (Price::new(node.warm_start.price), 0);
        (self.price, self.leaning) = (node.warm_start.price, None);
        for step in 0.. {
            match step % STEPS {
                0 => Messages::of(network, &mut self.relaxation.messages).loosen_tracks(simd),
                half if half == STEPS / 2 => halfway = node.least_cost,
                _ => {}
            }
            self.steps += 1;
            self.relaxation.sweep::<true>(self.price);
            let cost = self.relaxation.sweep::<false>(self.price) - goal.edge_cost(self.price);
            node.least_cost = node.least_cost.max(cost);
            if cost > most_cost {
                return Verdict::Refuted;
            }
            let edges = layout.edges_within(&self.relaxation.leaning);
            if goal.has_edges(edges) {
                self.leaning.get_or_insert_default().clone_from(&self.relaxation.leaning);
            }
            self.scores.observe(&self.relaxation);
            self.price = price.step(network, goal, cost, edges);
            if step == 0 {
                self.before.copy_from_slice(&self.relaxation.messages);
            } else {
                let before = Messages::of(network, &mut self.before);
                Messages::of(network, &mut self.relaxation.messages).extrapolate(simd, network, before);
            }
            if step + 1 == GROWING_STEPS && node.is_growing(network, goal) {
                break;
            }
            if step % STEPS == STEPS - 1
                && (node.least_cost - halfway) * PATIENCE <= most_cost - node.least_cost
            {
                break;
            }
        }
        node.warm_start =
            Arc::new(WarmStart { price: self.price, messages: self.relaxation.messages.to_vec() });
        self.scores.update(&self.relaxation, &node.labelling, self.price);
        Verdict::Open
    }
}
