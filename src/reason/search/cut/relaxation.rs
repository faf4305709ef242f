//! The bound, for sixteen nodes at once: one in each lane.
//!
//! The cost of a labelling is a sum of terms. A square's is `wall` if it is a wall. An edge's is `price`
//! if both ends are inside, and infinite if one is inside and one outside. That of a *hit* track is
//! infinite unless it has a wall. A *message* is a cost for each label of one square, which is added to
//! one term and taken from another; a track's are called *credits*. So whatever the messages are, no
//! labelling costs less than the sum of the terms' least values, and each sweep is a whole proof by itself.
//! With no hit track and no positive price, the best messages are a maximum flow, and the sum a minimum cut.
//!
//! The order of the trades is that of sequential tree-reweighted message passing (Kolmogorov,
//! 2006). It needs no queue and no branch, and goes on from the messages of the parent node.
//!
//! All of it is exact. Rounding, caps and saturation only ever lower a term, and `Network::wall`
//! leaves room for the lowest sum.

use std::sync::Arc;

use fearless_simd::{Simd, i32x8, prelude::*};

use super::{
    lanes::{LANES, Lanes, Mask, scaled},
    network::Network,
    node::{Anchor, INSIDE, Labels, Node, OUTSIDE, WALL, WarmStart},
    tracks::FAMILIES,
};

/// One value for each label.
#[derive(Clone, Copy)]
pub(super) struct ByLabel<S: Simd> {
    pub inside: Lanes<S>,
    pub wall: Lanes<S>,
    pub outside: Lanes<S>,
}

impl<S: Simd> ByLabel<S> {
    #[inline(always)]
    fn map(self, change: impl Fn(Lanes<S>) -> Lanes<S>) -> Self {
        Self { inside: change(self.inside), wall: change(self.wall), outside: change(self.outside) }
    }
}

/// What is known of one square.
#[derive(Clone, Copy)]
pub(super) struct SquareState<S: Simd> {
    pub labels: Lanes<S>,
    /// By how much each label costs more than the cheapest, as the last sweep saw it.
    pub reduced_cost: ByLabel<S>,
    /// Whether inside was its cheapest label in the last sweep.
    pub leans_inside: Mask<S>,
    /// The fraction of its reduced costs that goes to each edge ahead and each hit track.
    portion: Lanes<S>,
}

pub(super) struct Relaxation<'a, S: Simd> {
    pub network: &'a Network,
    pub squares: Vec<SquareState<S>>,
    /// For each track, and once more, never set, for the squares with no track.
    pub hit: Vec<Mask<S>>,
    pub price: Lanes<S>,
    /// For each edge, what it adds to "inside" and "outside" at the end that a sweep comes to next.
    /// Then for each square and family, the cheapest wall on the part of its track that lies ahead.
    messages: Vec<[Lanes<S>; 2]>,
    /// For each hit track, the cheapest wall on the part that the sweep has passed.
    cheapest_walls: Vec<Lanes<S>>,
}

/// Whether a set of labels has all of `wanted`.
#[inline(always)]
pub(super) fn allows<S: Simd>(labels: Lanes<S>, wanted: Labels) -> Mask<S> {
    (labels & i16::from(wanted)).simd_eq(i16::from(wanted))
}

#[inline(always)]
fn is_only<S: Simd>(labels: Lanes<S>, label: Labels) -> Mask<S> {
    labels.simd_eq(i16::from(label))
}

#[inline(always)]
fn add_wide<S: Simd>(totals: &mut (i32x8<S>, i32x8<S>), terms: Lanes<S>) {
    let (low, high) = terms.widen();
    *totals = (totals.0 + low, totals.1 + high);
}

impl<'a, S: Simd> Relaxation<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, network: &'a Network) -> Self {
        let (zero, never) = (Lanes::splat(simd, 0), Mask::splat(simd, false));
        let reduced_cost = ByLabel { inside: zero, wall: zero, outside: zero };
        let blank = SquareState { labels: zero, reduced_cost, leans_inside: never, portion: zero };
        Self {
            network,
            squares: vec![blank; network.links.len()],
            hit: vec![never; network.tracks.len() + 1],
            price: zero,
            messages: vec![[zero; 2]; network.messages()],
            cheapest_walls: vec![zero; network.tracks.len() + 1],
        }
    }

    #[inline(always)]
    pub fn all(&self, value: i16) -> Lanes<S> {
        Lanes::splat(self.price.simd, value)
    }

    /// Puts a node's labels and hit tracks in a lane.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, node: &Node) {
        for (state, &labels) in self.squares.iter_mut().zip(&node.labels) {
            state.labels[lane] = labels.into();
        }
        let this_lane = Mask::from_bitmask(self.price.simd, 1 << lane);
        for (mask, &is_hit) in self.hit.iter_mut().zip(&node.hit) {
            *mask = this_lane.select(Mask::splat(self.price.simd, is_hit), *mask);
        }
    }

    #[inline(always)]
    pub fn load_warm_start(&mut self, lane: usize, warm_start: &WarmStart) {
        self.price[lane] = warm_start.price;
        for ([first, second], saved) in self.messages.iter_mut().zip(&warm_start.messages) {
            [first[lane], second[lane]] = *saved;
        }
    }

    /// Takes back a sixteenth of every track's credit. Sweeps alone can get stuck with a square's whole
    /// cost promised to a track, where a flow would have made better use of it.
    #[inline(always)]
    pub fn loosen_tracks(&mut self) {
        for ahead in self.messages[self.network.edges.len()..].as_flattened_mut() {
            *ahead -= *ahead >> 4;
        }
    }

    /// The node in a lane, with all that propagation and sweeps have found.
    #[inline(always)]
    pub fn save(&self, lane: usize, anchor: Anchor, least_cost: i32) -> Node {
        let messages = self.messages.iter().map(|[first, second]| [first[lane], second[lane]]).collect();
        let mut hit = vec![false; self.network.tracks.len()];
        for (is_hit, mask) in hit.iter_mut().zip(&self.hit) {
            *is_hit = mask.test(lane);
        }
        let labels = self.squares.iter().map(|state| state.labels[lane] as Labels).collect();
        let warm_start = Arc::new(WarmStart { price: self.price[lane], messages });
        Node { labels, hit, anchor, least_cost, warm_start }
    }

    /// Narrows the labels once, and must follow any change of a lane. Returns the lanes that have
    /// no placement with `least` to `most` edges.
    #[inline(always)]
    pub fn propagate(&mut self, least: usize, most: usize) -> Mask<S> {
        let (zero, never) = (self.all(0), Mask::splat(self.price.simd, false));
        let mut is_empty = never;
        for (square, links) in self.network.links.iter().enumerate() {
            let (mut near_inside, mut near_outside, mut around) = (never, never, zero);
            for &near in &links.neighbours {
                let labels = self.squares[near].labels;
                near_inside |= is_only(labels, INSIDE);
                near_outside |= is_only(labels, OUTSIDE);
                around |= labels;
            }
            // Inside never touches outside, and both a wall and an inside square touch the inside.
            let barred = near_inside.to_vector() & i16::from(OUTSIDE)
                | near_outside.to_vector() & i16::from(INSIDE)
                | !allows(around, INSIDE).to_vector() & i16::from(INSIDE | WALL);
            let (mut count, mut portion) = (zero, self.all(links.portions[0]));
            for track in links.tracks {
                count -= self.hit[track].to_vector();
            }
            for (tracks, &smaller) in (1_i16..).zip(&links.portions[1..]) {
                portion = count.simd_eq(tracks).select(self.all(smaller), portion);
            }
            let state = &mut self.squares[square];
            (state.labels, state.portion) = (state.labels & !barred, portion);
            is_empty |= is_only(state.labels, 0);
        }
        let (mut possible, mut certain) = (zero, zero);
        for &(from, to) in &self.network.edges {
            let (from, to) = (self.squares[from].labels, self.squares[to].labels);
            possible -= allows(from & to, INSIDE).to_vector();
            certain -= is_only(from | to, INSIDE).to_vector();
        }
        is_empty | possible.simd_lt(least as i16) | certain.simd_gt(most as i16)
    }

    /// For each lane, a lower bound on the cost of every labelling of its node.
    #[inline(always)]
    pub fn sweep<const FORWARD: bool>(&mut self) -> [i32; LANES] {
        let (zero, barred) = (self.all(0), self.all(i16::MAX));
        let (wall, cap, price) = (self.all(self.network.wall), self.all(self.network.cap()), self.price);
        let (squares, hit) = (&mut self.squares[..], &self.hit[..]);
        let cheapest_walls = &mut self.cheapest_walls[..hit.len()];
        let (messages, walls_ahead) = self.messages.split_at_mut(self.network.edges.len());
        for (cheapest, is_hit) in cheapest_walls.iter_mut().zip(hit) {
            *cheapest = is_hit.to_vector() & cap;
        }
        let mut totals = zero.widen();
        let (walls_ahead, _) = walls_ahead.as_flattened_mut().as_chunks_mut::<FAMILIES>();
        let mut steps = self.network.links.iter().zip(squares).zip(walls_ahead);
        while let Some(((links, state), ahead)) = if FORWARD { steps.next() } else { steps.next_back() } {
            // The square's term: its own cost, and what its edges and tracks have sent. A hit track
            // needs a wall somewhere, so it pays toward this one what its next cheapest would cost.
            let (mut inside, mut outside) = (zero, zero);
            for &edge in &links.edges {
                let [to_inside, to_outside] = messages[edge];
                (inside, outside) = (inside.saturating_add(to_inside), outside.saturating_add(to_outside));
            }
            let (mut credits, mut credit) = ([zero; FAMILIES], zero);
            for family in 0..FAMILIES {
                credits[family] = cheapest_walls[links.tracks[family]].min(ahead[family]);
                credit += credits[family];
            }
            let may_be_wall = allows(state.labels, WALL);
            let cost = ByLabel {
                inside: allows(state.labels, INSIDE).select(inside, barred),
                wall: may_be_wall.select(wall - credit, barred),
                outside: allows(state.labels, OUTSIDE).select(outside, barred),
            };
            let mut least = cost.inside.min(cost.wall).min(cost.outside);
            let reduced_cost = cost.map(|cost| cost.saturating_sub(least));
            if !FORWARD {
                state.reduced_cost = reduced_cost;
                // Without the credit, or every square of a hit track would pass for its one wall.
                state.leans_inside = cost.inside.simd_lt(may_be_wall.select(wall, barred).min(cost.outside));
            }

            // It hands its reduced costs on in equal shares, and the rest of them is at least 0.
            let share = reduced_cost.map(|cost| scaled(cost, state.portion));
            let no_wall = share.inside.min(share.outside);
            for family in 0..FAMILIES {
                let track = links.tracks[family];
                // A track's term takes each square's best label, and then its cheapest wall.
                let as_wall = share.wall + credits[family];
                least = least.saturating_add(hit[track].to_vector() & no_wall.min(as_wall));
                ahead[family] = cheapest_walls[track];
                cheapest_walls[track] = ahead[family].min((as_wall - no_wall).max(zero));
            }
            let (earlier, later) = links.edges.split_at(links.earlier);
            for &edge in if FORWARD { later } else { earlier } {
                // The edge's term is the share, less what it sent here. For each label at the far
                // end it sends on its least value, above the least of all.
                let [to_inside, to_outside] = &mut messages[edge];
                let (if_inside, if_not) =
                    (share.inside - *to_inside, share.wall.min(share.outside - *to_outside));
                let lowest = if_inside.min(if_not);
                *to_inside = ((if_inside + price).min(share.wall) - lowest).min(cap);
                *to_outside = (if_not - lowest).min(cap);
                least = least.saturating_add(lowest);
            }
            add_wide(&mut totals, least);
        }
        for &cheapest in &*cheapest_walls {
            add_wide(&mut totals, cheapest);
        }
        totals.0.combine(totals.1).into()
    }

    /// What makes the last sweep a proof: what each edge sent, and what each hit track added.
    #[inline(always)]
    pub fn sent(&self) -> (&[[Lanes<S>; 2]], &[Lanes<S>]) {
        (&self.messages[..self.network.edges.len()], &self.cheapest_walls[..self.network.tracks.len()])
    }

    /// The edges between squares that lean inside.
    #[inline(always)]
    pub fn leaning_edges(&self) -> Lanes<S> {
        let mut count = self.all(0);
        for &(from, to) in &self.network.edges {
            count -= (self.squares[from].leans_inside & self.squares[to].leans_inside).to_vector();
        }
        count
    }
}
