//! Turns a sweep that refutes a node into a short sum of the statement's rows.
//!
//! For each end u of an edge uv, inside(u) − edge(uv) lies between 0 and wall(v). A *pull* is the
//! Lagrange multiplier of that difference: if positive it uses the upper row, and else the lower.
//! With a price, the cost of a wall and a credit for each hit track, the rows add up to
//!
//! ```text
//! Σ (pulls at v)·inside(v) + Σ (wall − positive pulls toward v − credits)·wall(v)
//!     + Σ (price − both pulls)·edge(uv)  ≤  wall·(most walls) + price·E − Σ credits
//! ```
//!
//! and the node is refuted if the left side cannot be that small.

use fearless_simd::Simd;

use super::log::{Derived, Operand};
use crate::{
    model::Row,
    reason::search::cut::{
        bounder::Bounder,
        goal::Goal,
        labels::{INSIDE, Labels, OUTSIDE, WALL},
        messages::{Messages, track_slot},
        network::Network,
        node::Node,
    },
};

/// What a wall may cost in the sum. The first that still refutes gives the fewest digits and terms.
const WALL_COSTS: [i32; 8] = [2, 4, 8, 16, 32, 96, 288, 960];
/// Passes that drop terms: first those that cost nothing, then under an eighth of the surplus, then any.
const THRIFT: [i32; 3] = [i32::MAX, 8, 1];

/// An edge, and where a backward sweep leaves its message.
pub(in super::super) struct Edge {
    /// The smaller first.
    ends: (usize, usize),
    /// Whether the first end is in the later rank.
    is_reversed: bool,
    /// Of what it adds to "inside" and to "outside".
    pub slots: [usize; 2],
}

impl Edge {
    /// In the order of the site's `edge_list`.
    pub fn list(network: &Network) -> Vec<Self> {
        let layout = &network.layout;
        let edge = |ends @ (u, v)| {
            let is_reversed = layout.places[u] > layout.places[v];
            let outbox = if is_reversed { layout.outbox(u, v) } else { layout.outbox(v, u) };
            Self { ends, is_reversed, slots: [outbox, outbox + layout.pitch] }
        };
        network.site.edge_list().map(edge).collect()
    }
}

/// The outcome of a backward sweep, in which each edge sends to its earlier end.
pub(super) struct Sweep {
    price: i16,
    messages: Vec<i16>,
    /// Each hit track, with what it added.
    credits: Vec<(usize, i16)>,
}

impl Sweep {
    /// `node` must be the one that was last bounded.
    pub fn last_of<S: Simd>(bounder: &mut Bounder<S>, node: &Node) -> Self {
        let network = bounder.relaxation.network;
        let Messages { of_edges, cheapest_walls } = Messages::of(network, &mut bounder.relaxation.messages);
        let credit = |&index: &usize| {
            let track = &network.tracks[index];
            (index, cheapest_walls[track_slot(network, track.family, track.slots[0] as usize)])
        };
        Self {
            price: bounder.price,
            messages: of_edges.to_vec(),
            credits: node.hit.iter().map(credit).collect(),
        }
    }
}

/// The weights of a square's "inside" and "wall".
#[derive(Clone, Copy)]
struct Weights {
    inside: i32,
    wall: i32,
}

impl Weights {
    fn least(self, labels: Labels) -> i32 {
        let cost = |label, weight| if labels & label == 0 { i32::MAX } else { weight };
        cost(INSIDE, self.inside).min(cost(WALL, self.wall)).min(cost(OUTSIDE, 0))
    }

    /// The least that propagation sees, which takes each variable by itself.
    fn least_apart(self, labels: Labels) -> i32 {
        let cost = |label, weight: i32| match labels {
            _ if labels == label => weight,
            _ if labels & label == 0 => 0,
            _ => weight.min(0),
        };
        cost(INSIDE, self.inside) + cost(WALL, self.wall)
    }

    /// With an edge's pulls changed, from `old` to `new`. This square's end comes first in both.
    fn pulled(self, old: [i32; 2], new: [i32; 2]) -> Self {
        Self { inside: self.inside + new[0] - old[0], wall: self.wall - new[1].max(0) + old[1].max(0) }
    }
}

pub(super) struct Multipliers<'a> {
    edges: &'a [Edge],
    labels: &'a [Labels],
    pub wall: i32,
    pub price: i32,
    /// By edge, and by its end.
    pub pulls: Vec<[i32; 2]>,
    /// By hit track.
    pub credits: Vec<(usize, i32)>,
    weights: Vec<Weights>,
    /// By how much the least left side is above the right side.
    pub surplus: i32,
}

impl<'a> Multipliers<'a> {
    /// `None` only if the sweep does not refute these labels.
    pub fn new(
        network: &Network,
        edges: &'a [Edge],
        goal: Goal,
        labels: &'a [Labels],
        sweep: &Sweep,
    ) -> Option<Self> {
        let costs = WALL_COSTS.into_iter().chain([network.wall.into()]);
        let mut multipliers = costs
            .map(|wall| Self::scaled(network, edges, goal, labels, sweep, wall))
            .find(|scaled| scaled.surplus > 0)?;
        THRIFT.into_iter().for_each(|thrift| multipliers.drop_terms(thrift));
        Some(multipliers)
    }

    /// With every term kept, where a wall costs `wall`. In the network's own scale, nothing is rounded.
    pub fn scaled(
        network: &Network,
        edges: &'a [Edge],
        goal: Goal,
        labels: &'a [Labels],
        sweep: &Sweep,
        wall: i32,
    ) -> Self {
        let factor = wall as f32 / f32::from(network.wall);
        let scale = |value: i16| (f32::from(value) * factor + 0.5_f32.copysign(value.into())) as i32;
        let price = scale(sweep.price);
        // These give the earlier end exactly its message, and the later end all that is left.
        let pulls = |edge: &Edge| {
            let [to_inside, to_outside] = edge.slots.map(|slot| sweep.messages[slot]);
            let earlier = scale(to_inside) - scale(to_outside);
            let later = scale(to_outside).min(price - earlier);
            if edge.is_reversed { [later, earlier] } else { [earlier, later] }
        };
        let credits: Vec<_> = sweep.credits.iter().map(|&(track, credit)| (track, scale(credit))).collect();
        let mut weights = vec![Weights { inside: 0, wall }; labels.len()];
        for &(track, credit) in &credits {
            network.tracks[track].squares.iter().for_each(|&square| weights[square].wall -= credit);
        }
        let surplus = credits.iter().map(|(_, credit)| credit).sum::<i32>()
            - wall * (goal.lower_bound.0 as i32 - 1)
            - goal.edge_cost(price as i16);
        let pulls = edges.iter().map(pulls).collect();
        let mut scaled = Self { edges, labels, wall, price, pulls, credits, weights, surplus };
        for (edge, &Edge { ends: (u, v), .. }) in edges.iter().enumerate() {
            let [from_u, from_v] = scaled.pulls[edge];
            scaled.weights[u] = scaled.weights[u].pulled([0; 2], [from_u, from_v]);
            scaled.weights[v] = scaled.weights[v].pulled([0; 2], [from_v, from_u]);
            scaled.surplus += scaled.least_of_edge(edge, [from_u, from_v]);
        }
        scaled.surplus +=
            scaled.weights.iter().zip(labels).map(|(weights, &at)| weights.least(at)).sum::<i32>();
        scaled
    }

    fn least_of_edge(&self, edge: usize, pulls: [i32; 2]) -> i32 {
        let ((u, v), weight) = (self.edges[edge].ends, self.price - pulls[0] - pulls[1]);
        match (self.labels[u], self.labels[v]) {
            (INSIDE, INSIDE) => weight,
            (u, v) if u & v & INSIDE == 0 => 0,
            _ => weight.min(0),
        }
    }

    /// Gives edges fewer pulls wherever that costs little of the surplus.
    fn drop_terms(&mut self, thrift: i32) {
        for (edge, &Edge { ends: (u, v), .. }) in self.edges.iter().enumerate() {
            let old @ [from_u, from_v] = self.pulls[edge];
            let simpler: &[[i32; 2]] = match old {
                [0, 0] => continue,
                [0, _] | [_, 0] => &[[0, 0]],
                _ => &[[0, 0], [from_u, 0], [0, from_v], [self.price, 0], [0, self.price]],
            };
            let least = |[at_u, at_v]: [Weights; 2], pulls| {
                at_u.least(self.labels[u]) + at_v.least(self.labels[v]) + self.least_of_edge(edge, pulls)
            };
            let before = least([self.weights[u], self.weights[v]], old);
            let change = |&new: &[i32; 2]| {
                let ends = [
                    self.weights[u].pulled(old, new),
                    self.weights[v].pulled([from_v, from_u], [new[1], new[0]]),
                ];
                (new, ends, before - least(ends, new))
            };
            let is_cheap = |&(_, _, loss): &(_, _, i32)| loss <= (self.surplus - 1) / thrift;
            if let Some((new, ends, loss)) = simpler.iter().map(change).find(is_cheap) {
                (self.pulls[edge], [self.weights[u], self.weights[v]]) = (new, ends);
                self.surplus -= loss;
            }
        }
    }

    /// Each row's factor. `hit` has the row that puts a wall on each hit track.
    pub fn multiples(&self, hit: &[Option<Derived>]) -> Vec<(i32, Operand)> {
        let signed = |factor: i32, if_positive, if_negative| {
            (factor.abs(), Operand::Stated(if factor > 0 { if_positive } else { if_negative }))
        };
        let counts = [
            (self.wall, Operand::Stated(Row::MostWalls)),
            signed(self.price, Row::MostEdges, Row::LeastEdges),
        ];
        let pulls = self.pulls.iter().enumerate().flat_map(|(edge, pulls)| {
            [0, 1].map(|end| signed(pulls[end], Row::EndNeedsEdge(edge, end), Row::EdgeNeedsEnd(edge, end)))
        });
        // Taking the cheapest label's weight off all three leaves nothing that propagation would miss.
        let labels =
            self.weights.iter().zip(self.labels).enumerate().filter_map(|(square, (weights, &labels))| {
                let least = weights.least(labels);
                (weights.least_apart(labels) < least)
                    .then(|| signed(least, Row::SomeLabel(square), Row::OneLabel(square)))
            });
        let tracks =
            self.credits.iter().filter_map(|&(track, credit)| Some((credit, Operand::Derived(hit[track]?))));
        let all = counts.into_iter().chain(pulls).chain(labels).chain(tracks);
        all.filter(|&(factor, _)| factor > 0).collect()
    }
}
