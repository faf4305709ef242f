//! Strong branching: bounds a node and the children of its best few choices, and takes the choice that
//! promises the shortest proof.

use std::sync::Arc;

use fearless_simd::Simd;

use super::multipliers::Sweep;
use crate::{
    base::{Result, refuse},
    reason::search::cut::{
        bounder::{Bounder, Verdict},
        goal::Goal,
        network::Network,
        node::{Choice, Node},
    },
};

/// The choices that are tried.
const CHOICES: usize = 5;
/// Guesses of a child's part of the proof, in sums. One that propagation refutes needs a line or
/// two. An open one needs a few sums, and about twice as many for each wall that its bound lacks.
const EMPTY_COST: f32 = 0.2;
const OPEN_COST: f32 = 2.5;
/// In walls. It keeps the guess finite.
const WIDEST_GAP: f32 = 100.0;

/// A node that has been bounded before the proof gets to it.
#[derive(Clone)]
pub(super) struct Probe {
    pub node: Node,
    pub refutation: Option<Arc<Sweep>>,
}

/// What to do with a node. Its children are in the order of [`Node::children`].
pub(super) enum Outlook {
    Refuted(Probe),
    Square(usize, [Probe; 2]),
    Track(usize, [Probe; 3]),
}

pub(super) struct Lookahead<'a, S: Simd> {
    bounder: Bounder<'a, S>,
    goal: Goal,
}

impl<'a, S: Simd> Lookahead<'a, S> {
    pub fn new(simd: S, network: &'a Network, goal: Goal) -> Self {
        Self { bounder: Bounder::new(simd, network), goal }
    }

    /// The checker's propagation must have left the node open. If there are `urgent` choices, it takes one of them.
    #[inline(always)]
    pub fn look(&mut self, node: Node, urgent: Vec<Choice>) -> Result<Outlook> {
        let network = self.bounder.relaxation.network;
        let (Probe { node, refutation }, _) = self.probe(node);
        if refutation.is_some() {
            return Ok(Outlook::Refuted(Probe { node, refutation }));
        }
        let choices =
            if urgent.is_empty() { self.bounder.scores.ranking(network, &node, CHOICES) } else { urgent };
        let (mut lowest, mut best) = (f32::INFINITY, None);
        for choice in choices {
            let (mut cost, mut probes) = (0.0, Vec::new());
            for child in node.clone().children(network, choice) {
                if cost < lowest {
                    let (probe, guess) = self.probe(child);
                    probes.push(probe);
                    cost += guess;
                }
            }
            if cost < lowest {
                let is_last = probes.len() as f32 >= cost;
                (lowest, best) = (cost, Some((choice, probes)));
                if is_last {
                    break;
                }
            }
        }
        let Some((choice, probes)) = best else {
            refuse!(Internal, "a statement that was to be refuted has a solution")
        };
        let probe = |child: usize| probes[child].clone();
        Ok(match choice {
            Choice::Square(square) => Outlook::Square(square, std::array::from_fn(probe)),
            Choice::Track(track) => Outlook::Track(track, std::array::from_fn(probe)),
        })
    }

    /// With a guess of its part of the proof.
    #[inline(always)]
    fn probe(&mut self, mut node: Node) -> (Probe, f32) {
        let network = self.bounder.relaxation.network;
        // A proof needs the sweep itself, so no ancestor's may refute the node.
        debug_assert!(node.least_cost <= self.goal.most_cost(network));
        let (verdict, mut refutation) = (self.bounder.bound(&mut node, self.goal), None);
        let gap = (self.goal.most_cost(network) - node.least_cost) as f32 / f32::from(network.wall);
        let guess = match verdict {
            Verdict::Empty => EMPTY_COST,
            Verdict::Refuted => {
                refutation = Some(Arc::new(Sweep::last_of(&mut self.bounder, &node)));
                1.0
            }
            Verdict::Open => OPEN_COST * gap.min(WIDEST_GAP).exp2(),
        };
        (Probe { node, refutation }, guess)
    }
}
