//! Bounds a node and the children of its best few branchings, one in each lane.

use std::{cmp::Reverse, ops::Range, sync::Arc};

use fearless_simd::{Simd, prelude::*};

use super::multipliers::Sweep;
use crate::reason::search::cut::{
    batch::{PATIENCE, STEPS},
    choice::Offers,
    goal::Goal,
    lanes::{LANES, Lanes, Mask},
    network::Network,
    node::{Anchor, Choice, INSIDE, Node, OUTSIDE, WarmStart, first_label},
    price::Price,
    relaxation::Relaxation,
};

/// More than the lanes can try, since propagation decides some before their turn.
const KEPT_CHOICES: usize = 12;
/// Guesses of a child's part of the proof, in sums. One that propagation refutes needs a line or
/// two. An open one needs a few sums, and about twice as many for each wall that its bound lacks.
const EMPTY_COST: f32 = 0.2;
const OPEN_COST: f32 = 2.5;
/// In walls. It keeps the guess finite.
const WIDEST_GAP: f32 = 100.0;

/// What is known of a node before the proof gets to it.
#[derive(Clone)]
pub(super) struct Lead {
    pub warm_start: Arc<WarmStart>,
    pub bound: i32,
    /// The best first.
    pub choices: Vec<Choice>,
    pub refutation: Option<Arc<Sweep>>,
}

pub(super) enum Outlook {
    /// The node is refuted, or soon will be, or had nothing to branch on.
    Stay(Lead),
    /// Its first label, and the others.
    Square(usize, [Lead; 2]),
    /// All inside, all outside, and with a wall.
    Track(usize, [Lead; 3]),
}

/// The score of every choice.
struct Scores<S: Simd>(Vec<Lanes<S>>);

impl<S: Simd> Offers<S> for Scores<S> {
    #[inline(always)]
    fn offer(&mut self, is_allowed: Mask<S>, score: Lanes<S>, index: usize) {
        self.0[index] = is_allowed.select(score, Lanes::splat(score.simd, i16::MIN));
    }
}

pub(super) struct Lookahead<'a, S: Simd> {
    relaxation: Relaxation<'a, S>,
    goal: Goal,
    scores: Scores<S>,
    scratch: Vec<Lanes<S>>,
    /// Of each lane's best backward sweep: its bound, price, messages and credits.
    bounds: [i32; LANES],
    price: Lanes<S>,
    messages: Vec<[Lanes<S>; 2]>,
    credits: Vec<Lanes<S>>,
}

fn children(node: &Node, choice: Choice, network: &Network) -> Vec<Node> {
    let narrowed = |squares: &[usize], allowed| {
        let mut child = node.clone();
        squares.iter().for_each(|&square| child.labels[square] &= allowed);
        child
    };
    match choice {
        Choice::Square(square) => {
            let label = first_label(node.labels[square]);
            vec![narrowed(&[square], label), narrowed(&[square], !label)]
        }
        Choice::Track(track) => {
            let mut hit = node.clone();
            hit.hit[track] = true;
            vec![narrowed(&network.tracks[track], INSIDE), narrowed(&network.tracks[track], OUTSIDE), hit]
        }
    }
}

impl<'a, S: Simd> Lookahead<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, network: &'a Network, goal: Goal) -> Self {
        let (zero, squares, tracks) = (Lanes::splat(simd, 0), network.links.len(), network.tracks.len());
        Self {
            relaxation: Relaxation::new(simd, network),
            goal,
            scores: Scores(vec![zero; squares + tracks]),
            scratch: vec![zero; squares],
            bounds: [0; LANES],
            price: zero,
            messages: vec![[zero; 2]; network.edges.len()],
            credits: vec![zero; tracks],
        }
    }

    #[inline(always)]
    pub fn look(&mut self, node: &Node, choices: &[Choice]) -> Outlook {
        let network = self.relaxation.network;
        let (mut nodes, mut trials) = (vec![node.clone()], Vec::new());
        for &choice in choices {
            let children = children(node, choice, network);
            if nodes.len() + children.len() <= LANES {
                trials.push((choice, nodes.len()..nodes.len() + children.len()));
                nodes.extend(children);
            }
        }
        for lane in 0..LANES {
            self.relaxation.load(lane, nodes.get(lane).unwrap_or(node));
            self.relaxation.load_warm_start(lane, &node.warm_start);
        }
        let (least, most) = (self.goal.least_edges, self.goal.most_edges);
        let is_empty = self.relaxation.propagate(least, most) | self.relaxation.propagate(least, most);
        let (is_empty, halfway) = (is_empty.to_bitmask(), self.improve_bounds(node.warm_start.price));
        // Only a new best counts, or a swinging price could keep a node waiting for ever.
        let last_gain = (self.bounds[0] - halfway.max(node.bound)).max(0);
        self.scores.offer_all(&self.relaxation, &mut self.scratch);

        let gaps = self.bounds.map(|bound| self.goal.most_cost(network) - bound);
        let cost_of = |lane: usize| match gaps[lane] {
            _ if is_empty >> lane & 1 == 1 => EMPTY_COST,
            ..0 => 1.0,
            gap => OPEN_COST * (gap as f32 / f32::from(network.wall)).min(WIDEST_GAP).exp2(),
        };
        let cost = |lanes: &Range<usize>| lanes.clone().map(cost_of).sum::<f32>();
        let best = trials.into_iter().min_by(|a, b| cost(&a.1).total_cmp(&cost(&b.1)));
        let Some((choice, lanes)) = best.filter(|_| gaps[0] >= last_gain * PATIENCE) else {
            return Outlook::Stay(self.lead(0));
        };
        let lead = |child| self.lead(lanes.start + child);
        match choice {
            Choice::Square(square) => Outlook::Square(square, std::array::from_fn(lead)),
            Choice::Track(track) => Outlook::Track(track, std::array::from_fn(lead)),
        }
    }

    /// One round of sweeps. Returns the first lane's bound at half time.
    #[inline(always)]
    fn improve_bounds(&mut self, price: i16) -> i32 {
        let (mut prices, mut halfway) = ([Price::new(price); LANES], 0);
        self.bounds = [i32::MIN / 2; LANES];
        self.relaxation.loosen_tracks();
        for step in 0..STEPS {
            if step == STEPS / 2 {
                halfway = self.bounds[0];
            }
            self.relaxation.sweep::<true>();
            let mut bounds = self.relaxation.sweep::<false>();
            for (lane, bound) in bounds.iter_mut().enumerate() {
                *bound -= self.goal.edge_cost(self.relaxation.price[lane]);
            }
            self.keep_better(bounds);
            let edges = self.relaxation.leaning_edges();
            for (lane, price) in prices.iter_mut().enumerate() {
                self.relaxation.price[lane] =
                    price.step(self.relaxation.network, self.goal, bounds[lane], edges[lane]);
            }
        }
        halfway
    }

    #[inline(always)]
    fn keep_better(&mut self, bounds: [i32; LANES]) {
        let mut better = 0;
        for (lane, (best, bound)) in self.bounds.iter_mut().zip(bounds).enumerate() {
            better |= u64::from(bound > *best) << lane;
            *best = bound.max(*best);
        }
        let (is_better, (messages, credits)) =
            (Mask::from_bitmask(self.price.simd, better), self.relaxation.sent());
        self.price = is_better.select(self.relaxation.price, self.price);
        for (kept, &sent) in self.messages.as_flattened_mut().iter_mut().zip(messages.as_flattened()) {
            *kept = is_better.select(sent, *kept);
        }
        for (kept, &sent) in self.credits.iter_mut().zip(credits) {
            *kept = is_better.select(sent, *kept);
        }
    }

    fn lead(&self, lane: usize) -> Lead {
        let network = self.relaxation.network;
        let refutation = (self.bounds[lane] > self.goal.most_cost(network)).then(|| Sweep {
            price: self.price[lane],
            messages: self.messages.iter().map(|[first, second]| [first[lane], second[lane]]).collect(),
            credits: self.credits.iter().map(|credit| credit[lane]).collect(),
        });
        let scores = self.scores.0.iter().map(|scores| scores[lane]).enumerate();
        let mut scores: Vec<_> =
            scores.filter(|&(_, score)| score > i16::MIN && refutation.is_none()).collect();
        scores.sort_by_key(|&(_, score)| Reverse(score));
        Lead {
            warm_start: self.relaxation.save(lane, Anchor::Free, 0).warm_start,
            bound: self.bounds[lane],
            choices: scores
                .iter()
                .take(KEPT_CHOICES)
                .map(|&(index, _)| Choice::numbered(index, network))
                .collect(),
            refutation: refutation.map(Arc::new),
        }
    }
}
