//! The numbers that a relaxation keeps from one sweep to the next, and how they are pushed on.
//!
//! Any numbers are sound that lie between their floor and [`Network::cap`], and are 0 in each slot with no edge.

use fearless_simd::{Simd, prelude::*};

use super::{
    lanes::{Lanes, load, store},
    network::Network,
    tracks::FAMILIES,
};

/// The two parts of one array of messages. A backward sweep wrote both.
pub(super) struct Messages<'a> {
    /// By a link's slots: what an edge adds to "inside" and to "outside" at its earlier end. At least the lowest price.
    pub of_edges: &'a mut [i16],
    /// By [`track_slot`]: the cheapest wall on a hit track, from this square on. At least 0.
    pub cheapest_walls: &'a mut [i16],
}

/// Of a square's slot in one family. Before and after each family there is room for one step.
pub(super) fn track_slot(network: &Network, family: usize, slot: usize) -> usize {
    let longest = network.steps.iter().map(|step| step.ranks).max().unwrap_or(0);
    let margin = (longest + 1) * network.layout.pitch;
    margin + family * (network.layout.slots() + margin) + slot
}

impl<'a> Messages<'a> {
    pub fn count(network: &Network) -> usize {
        network.layout.link_slots + track_slot(network, FAMILIES, 0)
    }

    #[inline(always)]
    pub fn of(network: &Network, all: &'a mut [i16]) -> Self {
        let (of_edges, cheapest_walls) = all.split_at_mut(network.layout.link_slots);
        Self { of_edges, cheapest_walls }
    }

    /// Takes back a sixteenth of every track's credit. Sweeps alone can get stuck with a square's whole
    /// cost promised to a track, where a flow would have made better use of it.
    #[inline(always)]
    pub fn loosen_tracks<S: Simd>(self, simd: S) {
        for at in (0..self.cheapest_walls.len()).step_by(Lanes::<S>::LEN) {
            let cheapest = load(simd, self.cheapest_walls, at);
            store::<S>(cheapest - (cheapest >> 4), self.cheapest_walls, at);
        }
    }

    /// Nesterov's momentum: each message goes on by most of its change since `before`, which then gets
    /// its present value. Sweeps alone spread a flow only as fast as heat spreads. A slot with no edge stays 0.
    #[inline(always)]
    pub fn extrapolate<S: Simd>(self, simd: S, network: &Network, before: Self) {
        let (cap, Self { of_edges, cheapest_walls }) = (network.cap(), self);
        let parts = [
            (of_edges, before.of_edges, *network.prices.start()),
            (cheapest_walls, before.cheapest_walls, 0),
        ];
        for (messages, before, floor) in parts {
            for (message, before) in
                messages.chunks_exact_mut(Lanes::<S>::LEN).zip(before.chunks_exact_mut(Lanes::<S>::LEN))
            {
                let now = load(simd, message, 0);
                let change = now - load(simd, before, 0);
                store::<S>(now, before, 0);
                store::<S>((now + change - ((change + 8) >> 4)).max(floor).min(cap), message, 0);
            }
        }
    }
}
