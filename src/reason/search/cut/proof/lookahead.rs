//! Strong branching: bounds a node and the children of its best few choices, one in each lane, and
//! takes the choice that promises the shortest proof.

use std::{ops::Range, sync::Arc};

use fearless_simd::{Simd, prelude::*};

use super::multipliers::Sweep;
use crate::reason::search::cut::{
    goal::Goal,
    lanes::{LANES, Lanes, Mask},
    network::Network,
    node::{Choice, Node},
    relaxation::Relaxation,
    round::{Batch, Verdict},
};

/// More than the lanes can try, since propagation decides some before their turn.
const KEPT_CHOICES: usize = 12;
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
    /// The best first.
    pub choices: Vec<Choice>,
    pub refutation: Option<Arc<Sweep>>,
}

/// What to do with a node. Its children are in the order of [`Node::children`].
pub(super) enum Outlook {
    /// The node is refuted, or soon will be, or had nothing to branch on.
    Stay(Probe),
    Square(usize, [Probe; 2]),
    Track(usize, [Probe; 3]),
}

/// The sweep that gave each lane its bound.
struct BestSweeps<S: Simd> {
    price: Lanes<S>,
    messages: Vec<[Lanes<S>; 2]>,
    credits: Vec<Lanes<S>>,
}

impl<S: Simd> BestSweeps<S> {
    #[inline(always)]
    fn keep(&mut self, relaxation: &Relaxation<S>, has_improved: Mask<S>) {
        let (messages, credits) = relaxation.sent();
        self.price = has_improved.select(relaxation.price, self.price);
        for (kept, sent) in
            [(self.messages.as_flattened_mut(), messages.as_flattened()), (&mut self.credits, credits)]
        {
            for (kept, &sent) in kept.iter_mut().zip(sent) {
                *kept = has_improved.select(sent, *kept);
            }
        }
    }
}

pub(super) struct Lookahead<'a, S: Simd> {
    batch: Batch<'a, S>,
    goal: Goal,
    best: BestSweeps<S>,
}

impl<'a, S: Simd> Lookahead<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, network: &'a Network, goal: Goal) -> Self {
        let zero = Lanes::splat(simd, 0);
        let (messages, credits) = (vec![[zero; 2]; network.edges.len()], vec![zero; network.tracks.len()]);
        Self { batch: Batch::new(simd, network), goal, best: BestSweeps { price: zero, messages, credits } }
    }

    #[inline(always)]
    pub fn look(&mut self, node: &Node, choices: &[Choice]) -> Outlook {
        let network = self.batch.relaxation.network;
        // So a lane that ends up refuted has improved, and `best` holds no sweep of an earlier node for it.
        debug_assert!(node.least_cost <= self.goal.most_cost(network));
        let (mut nodes, mut trials) = (vec![node.clone()], Vec::new());
        for &choice in choices {
            let children = node.clone().children(network, choice);
            if nodes.len() + children.len() <= LANES {
                trials.push((choice, nodes.len()..nodes.len() + children.len()));
                nodes.extend(children);
            }
        }
        nodes.reverse();
        self.batch.clear();
        self.batch.fill(&mut nodes);
        let verdicts = self.batch.bound(
            self.goal,
            #[inline(always)]
            |relaxation, has_improved| self.best.keep(relaxation, has_improved),
        );
        let verdicts: Vec<Verdict> = verdicts.into_iter().flatten().collect();
        let cost_of = |verdict: &Verdict| match verdict.gap {
            _ if verdict.is_empty => EMPTY_COST,
            ..0 => 1.0,
            gap => OPEN_COST * (gap as f32 / f32::from(network.wall)).min(WIDEST_GAP).exp2(),
        };
        let cost = |lanes: &Range<usize>| verdicts[lanes.clone()].iter().map(cost_of).sum::<f32>();
        let best = trials.into_iter().min_by(|a, b| cost(&a.1).total_cmp(&cost(&b.1)));
        let Some((choice, lanes)) = best.filter(|_| !verdicts[0].is_rising) else {
            return Outlook::Stay(self.probe(0));
        };
        let probe = |child| self.probe(lanes.start + child);
        match choice {
            Choice::Square(square) => Outlook::Square(square, std::array::from_fn(probe)),
            Choice::Track(track) => Outlook::Track(track, std::array::from_fn(probe)),
        }
    }

    fn probe(&mut self, lane: usize) -> Probe {
        let (network, node) =
            (self.batch.relaxation.network, self.batch.take(lane).expect("the lane was filled"));
        if node.least_cost <= self.goal.most_cost(network) {
            let choices = self.batch.scores.ranking(lane, network).take(KEPT_CHOICES).collect();
            return Probe { node, choices, refutation: None };
        }
        let sweep = Sweep {
            price: self.best.price[lane],
            messages: self.best.messages.iter().map(|[first, second]| [first[lane], second[lane]]).collect(),
            credits: self.best.credits.iter().map(|credit| credit[lane]).collect(),
        };
        Probe { node, choices: Vec::new(), refutation: Some(Arc::new(sweep)) }
    }
}
