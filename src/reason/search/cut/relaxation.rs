//! The bound of one node, a whole rank of squares at a time.
//!
//! The cost of a labelling is a sum of terms. A square's is `wall` if it is a wall. An edge's is `price`
//! if both ends are inside, and infinite if one is inside and one outside. That of a *hit* track is
//! infinite unless it has a wall. A *message* is a cost for each label of one square, which is added to
//! one term and taken from another; a track's are called *credits*. So whatever the messages are, no
//! labelling costs less than the sum of the terms' least values, and each sweep is a whole proof by itself.
//! With no hit track and no positive price, the best messages are a maximum flow, and the sum a minimum cut.
//!
//! The order of the trades is that of sequential tree-reweighted message passing (Kolmogorov,
//! 2006). It needs no queue and no branch, and goes on from the messages of the parent node. The squares of a
//! rank share no term, so it makes no difference that they trade at once.
//!
//! All of it is exact. Rounding, caps and saturation only ever lower a term, and `Network::wall`
//! leaves room for the lowest sum.

use fearless_simd::{Simd, prelude::*};

use super::{
    labels::ByLabel,
    lanes::{Aligned, Lanes, load, scaled, store},
    layout::{Link, Rank, Squares},
    messages::{Messages, track_slot},
    network::Network,
    node::Node,
    tracks::FAMILIES,
};

/// The edges of one link, in the lanes of one block.
#[derive(Clone, Copy)]
struct Wire<S: Simd> {
    lanes: S::mask16s,
    inbox: u32,
    outbox: u32,
}

/// As much of a rank as a vector holds.
struct Block<S: Simd> {
    rank: usize,
    first_lane: usize,
    /// Its edges to earlier ranks and to later ones, in fours for speed. Spare wires have no lanes.
    wires: [Vec<[Wire<S>; 4]>; 2],
    may_be: ByLabel<S::mask16s>,
    /// By family: the lanes that are on a hit track which goes on to an earlier square, and to a later one.
    hit: [[S::mask16s; 2]; FAMILIES],
    /// The fraction of its reduced costs that goes to each edge ahead and each hit track.
    portion: Lanes<S>,
}

pub(super) struct Relaxation<'a, S: Simd> {
    pub simd: S,
    pub network: &'a Network,
    pub messages: Aligned,
    /// What the edges send in a forward sweep, for the backward one.
    sent_forward: Aligned,
    blocks: Vec<Block<S>>,
    /// By slot, how much more than the cheapest label a wall costs, and "outside", as the last sweep saw it.
    pub wall_costs: Aligned,
    pub outside_costs: Aligned,
    /// The squares whose cheapest label was inside in the last sweep.
    pub leaning: Squares,
}

impl<'a, S: Simd> Relaxation<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, network: &'a Network) -> Self {
        let (layout, none, mut blocks) = (&network.layout, S::mask16s::splat(simd, false), Vec::new());
        let spare = Wire { lanes: none, inbox: 0, outbox: 0 };
        for (rank, Rank { earlier, later }) in layout.ranks.iter().enumerate() {
            for first_lane in (0..layout.width).step_by(Lanes::<S>::LEN) {
                let wire = |link: &Link| Wire {
                    lanes: S::mask16s::from_bitmask(simd, link.lanes >> first_lane),
                    inbox: (link.inbox + first_lane) as u32,
                    outbox: (link.outbox + first_lane) as u32,
                };
                let four = |links: &[Link]| std::array::from_fn(|index| links.get(index).map_or(spare, wire));
                let wires = [earlier, later].map(|links| links.chunks(4).map(four).collect());
                let (may_be, hit) =
                    (ByLabel { inside: none, wall: none, outside: none }, [[none; 2]; FAMILIES]);
                blocks.push(Block {
                    rank,
                    first_lane,
                    wires,
                    may_be,
                    hit,
                    portion: Lanes::<S>::splat(simd, 0),
                });
            }
        }
        let [messages, sent_forward, wall_costs, outside_costs] =
            [Messages::count(network), layout.link_slots, layout.slots(), layout.slots()].map(Aligned::zeros);
        let leaning = vec![0; layout.ranks.len()];
        Self { simd, network, messages, sent_forward, blocks, wall_costs, outside_costs, leaning }
    }

    /// Takes a node's labels, hit tracks and messages.
    #[inline(always)]
    pub fn load(&mut self, node: &Node) {
        let (simd, network, layout) = (self.simd, self.network, &self.network.layout);
        match &node.warm_start.messages[..] {
            [] => self.messages.fill(0),
            messages => self.messages.copy_from_slice(messages),
        }
        // The hit tracks of a family are disjoint, so no two are taken for one.
        let mut hit = vec![[[0_u64; 2]; FAMILIES]; layout.ranks.len()];
        for track in node.hit.iter().map(|&track| &network.tracks[track]) {
            for [earlier, later] in track.places.array_windows() {
                hit[later.rank][track.family][0] |= 1 << later.lane;
                hit[earlier.rank][track.family][1] |= 1 << earlier.lane;
            }
        }
        for block in &mut self.blocks {
            let (first_lane, ByLabel { inside, wall, outside }) =
                (block.first_lane, node.labelling.0[block.rank]);
            let mask = |lanes: u64| S::mask16s::from_bitmask(simd, lanes >> first_lane);
            block.may_be = ByLabel { inside: mask(inside), wall: mask(wall), outside: mask(outside) };
            // The lanes that are on at least one hit track, on at least two, and so on.
            let mut on_at_least = [0; FAMILIES];
            for (masks, [earlier, later]) in block.hit.iter_mut().zip(hit[block.rank]) {
                *masks = [mask(earlier), mask(later)];
                let mut carried = earlier | later;
                for lanes in &mut on_at_least {
                    (*lanes, carried) = (*lanes | carried, *lanes & carried);
                }
            }
            let slot = block.rank * layout.pitch + first_lane;
            block.portion = load(simd, &network.portions[0], slot);
            for (lanes, smaller) in on_at_least.into_iter().zip(&network.portions[1..]) {
                block.portion = mask(lanes).select(load(simd, smaller, slot), block.portion);
            }
        }
    }

    /// A lower bound on the cost of every labelling of the node. The directions must take turns, forward first.
    #[inline(always)]
    pub fn sweep<const FORWARD: bool>(&mut self, price: i16) -> i32 {
        let (simd, network, pitch) = (self.simd, self.network, self.network.layout.pitch as u8 as usize);
        let all = |value| Lanes::<S>::splat(simd, value);
        let (zero, barred, wall, cap, price) =
            (all(0), all(i16::MAX), all(network.wall), all(network.cap()), all(price));
        let Messages { of_edges, cheapest_walls } = Messages::of(network, &mut self.messages);
        let (sent, returned) = if FORWARD {
            (&mut self.sent_forward[..], &*of_edges)
        } else {
            (of_edges, &self.sent_forward[..])
        };
        let (wall_costs, outside_costs) = (&mut self.wall_costs[..], &mut self.outside_costs[..]);
        let (behind, ahead) = if FORWARD { (0, 1) } else { (1, 0) };
        // For each family, from a square's slot: where its cheapest wall is, and those of its two neighbours.
        let families: [(u32, [u32; 2]); FAMILIES] = std::array::from_fn(|family| {
            let (own, step) = (track_slot(network, family, 0), network.steps[family]);
            let offset = (step.ranks * pitch).wrapping_add_signed(step.lanes);
            (own as u32, [(own - offset) as u32, (own + offset) as u32])
        });
        if !FORWARD {
            self.leaning.fill(0);
        }
        let (mut total, mut blocks) = (S::i32s::splat(simd, 0), self.blocks.iter());
        while let Some(block) = if FORWARD { blocks.next() } else { blocks.next_back() } {
            let (slot, may_be) = (block.rank * pitch + block.first_lane, block.may_be);
            let cheapest_walls = &mut cheapest_walls[slot..];
            // The square's term: its own cost, and what its edges and tracks have sent. A hit track
            // needs a wall somewhere, so it pays toward this one what its next cheapest would cost.
            let (mut inside, mut outside) = (zero, zero);
            for (wires, messages) in [(&block.wires[ahead], returned), (&block.wires[behind], sent)] {
                for four in wires {
                    for wire in four {
                        let [to_inside, to_outside] = load_two(simd, messages, wire.inbox, pitch);
                        (inside, outside) =
                            (inside.saturating_add(to_inside), outside.saturating_add(to_outside));
                    }
                }
            }
            let (mut passed, mut credits, mut credit) = ([zero; FAMILIES], [zero; FAMILIES], zero);
            for family in 0..FAMILIES {
                let (hit, (_, neighbours)) = (block.hit[family], families[family]);
                let so_far = load(simd, cheapest_walls, neighbours[behind] as usize);
                let to_come = load(simd, cheapest_walls, neighbours[ahead] as usize);
                passed[family] = hit[behind].select(so_far, hit[ahead].select(cap, zero));
                credits[family] = hit[ahead].select(passed[family].min(to_come), passed[family]);
                credit += credits[family];
            }
            let cost = ByLabel {
                inside: may_be.inside.select(inside, barred),
                wall: may_be.wall.select(wall - credit, barred),
                outside: may_be.outside.select(outside, barred),
            };
            let mut least = cost.inside.min(cost.outside).min(cost.wall);
            let reduced_cost = cost.map(
                #[inline(always)]
                |cost| cost.saturating_sub(least),
            );
            if !FORWARD {
                store::<S>(reduced_cost.wall, wall_costs, slot);
                store::<S>(reduced_cost.outside, outside_costs, slot);
                // Without the credit, or every square of a hit track would pass for its one wall.
                let otherwise = may_be.wall.select(wall, barred).min(cost.outside);
                self.leaning[block.rank] |= cost.inside.simd_lt(otherwise).to_bitmask() << block.first_lane;
            }

            // It hands its reduced costs on in equal shares, and the rest of them is at least 0.
            let share = reduced_cost.map(
                #[inline(always)]
                |cost| scaled(simd, cost, block.portion),
            );
            for four in &block.wires[ahead] {
                for wire in four {
                    // The edge's term is the share, less what it sent here. For each label at the far
                    // end it sends on its least value, above the least of all.
                    let [to_inside, to_outside] = load_two(simd, returned, wire.inbox, pitch);
                    let (if_inside, if_not) =
                        (share.inside - to_inside, share.wall.min(share.outside - to_outside));
                    let lowest = if_inside.min(if_not);
                    let to_inside =
                        wire.lanes.select(((if_inside + price).min(share.wall) - lowest).min(cap), zero);
                    let to_outside = wire.lanes.select((if_not - lowest).min(cap), zero);
                    store_two::<S>([to_inside, to_outside], sent, wire.outbox, pitch);
                    least = wire.lanes.select(least.saturating_add(lowest), least);
                }
            }
            let no_wall = share.inside.min(share.outside);
            for family in 0..FAMILIES {
                // A track's term takes each square's best label, and at its end its cheapest wall.
                let (hit, as_wall) = (block.hit[family], share.wall + credits[family]);
                let cheapest = passed[family].min((as_wall - no_wall).max(zero));
                store::<S>(cheapest, cheapest_walls, families[family].0 as usize);
                let term = no_wall.min(as_wall) + hit[ahead].select(zero, cheapest);
                least = (hit[behind] | hit[ahead]).select(least.saturating_add(term), least);
            }
            total += least.pairwise_widening_add();
        }
        total.reduce_sum()
    }
}

/// An edge's message: what it adds to "inside" and to "outside".
#[inline(always)]
fn load_two<S: Simd>(simd: S, messages: &[i16], slot: u32, pitch: usize) -> [Lanes<S>; 2] {
    let both = &messages[slot as usize..slot as usize + pitch + Lanes::<S>::LEN];
    [load(simd, both, 0), load(simd, both, pitch)]
}

#[inline(always)]
fn store_two<S: Simd>(message: [Lanes<S>; 2], messages: &mut [i16], slot: u32, pitch: usize) {
    let both = &mut messages[slot as usize..slot as usize + pitch + Lanes::<S>::LEN];
    store::<S>(message[0], both, 0);
    store::<S>(message[1], both, pitch);
}
