//! What to branch on. Every branching covers its node, so the scores affect only the speed.

use std::cmp::Reverse;

use fearless_simd::{Simd, prelude::*};

use super::{
    goal::Goal,
    labels::Labelling,
    lanes::{Aligned, Lanes, load, scaled, select, store},
    network::Network,
    node::{Choice, Node},
    relaxation::Relaxation,
    tracks::Track,
};

/// Fractions are in 128ths.
const WHOLE_BITS: u32 = 7;
const WHOLE: i16 = 1 << WHOLE_BITS;

/// The merit of a square with one label.
const USELESS: i16 = i16::MIN;

// The weights were found by an evolution strategy, on boards of 10×10 to 30×30.

/// Past this, a longer track is no better.
const MOST_WORTH: i32 = 17 * WHOLE as i32;
/// For each whole of worth, a track counts this, a whole if its cheapest wall is dear, and a third of its mean wall.
const TRACK_BASE: i32 = WHOLE as i32 / 5;
const MEAN_DIVISOR: i32 = 3;
/// A wall is dear if it still costs this.
const DEAR: i32 = WHOLE as i32 / 7;
/// What a square counts for each whole of merit, and on top of that at the highest price. Walls are then
/// scattered, they pay for themselves, and a hit track gains little.
const SQUARE_BASE: f32 = 1.5 * WHOLE as f32;
const SQUARE_BONUS: f32 = 14.0 * WHOLE as f32;

/// How good each choice is. All arrays are by slot.
pub(super) struct Scores {
    /// How many sweeps there have been, and in how many of them each square leant inside.
    sweeps: i16,
    times_inside: Aligned,
    /// What each square adds to the score of its tracks.
    worths: Aligned,
    /// What a wall on it would cost, as a fraction of a wall.
    wall_costs: Aligned,
    /// What it is worth by itself, and what that counts.
    merits: Aligned,
    square_weight: i32,
}

/// `value` / `whole`, but at most a [`WHOLE`].
#[inline(always)]
fn fraction<S: Simd>(simd: S, value: Lanes<S>, whole: i16) -> Lanes<S> {
    let whole = whole.max(2 * WHOLE + 1);
    scaled(
        simd,
        value.min(whole),
        Lanes::<S>::splat(simd, ((WHOLE as u32) << 16).div_ceil(whole as u32) as i16),
    )
}

impl Scores {
    pub fn new(network: &Network) -> Self {
        let [times_inside, worths, wall_costs, mut merits] = [network.layout.slots(); 4].map(Aligned::zeros);
        merits.fill(USELESS);
        Self { sweeps: 0, times_inside, worths, wall_costs, merits, square_weight: 0 }
    }

    /// Forgets the last node's sweeps.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.sweeps = 0;
        self.times_inside.fill(0);
    }

    /// Counts what a sweep leant to. The mean over a node's sweeps is close to the linear program's solution.
    #[inline(always)]
    pub fn observe<S: Simd>(&mut self, relaxation: &Relaxation<S>) {
        let (simd, layout, times_inside) =
            (relaxation.simd, &relaxation.network.layout, &mut self.times_inside[..]);
        if self.sweeps == WHOLE / 2 {
            return;
        }
        self.sweeps += 1;
        for (rank, leaning) in relaxation.leaning.iter().enumerate() {
            for lane in (0..layout.width).step_by(Lanes::<S>::LEN) {
                let slot = rank * layout.pitch + lane;
                let times = load(simd, times_inside, slot);
                store::<S>(select(simd, leaning >> lane, times + 1, times), times_inside, slot);
            }
        }
    }

    /// A label raises the bound most where it narrows many undecided neighbours, and where the
    /// relaxation is torn between inside and outside.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, relaxation: &Relaxation<S>, labelling: &Labelling, price: i16) {
        let (simd, network, layout) = (relaxation.simd, relaxation.network, &relaxation.network.layout);
        let dearness = f32::from(price.max(0)) / f32::from((*network.prices.end()).max(1));
        self.square_weight = (SQUARE_BASE + SQUARE_BONUS * dearness * dearness) as i32;
        let per_neighbour = WHOLE / network.site.max_degree().max(1) as i16;
        for (index, rank) in layout.ranks.iter().enumerate() {
            for lane in (0..layout.width).step_by(Lanes::<S>::LEN) {
                let (slot, mut open) = (index * layout.pitch + lane, Lanes::<S>::splat(simd, 0));
                for link in rank.links() {
                    let far = labelling.0[link.far_rank];
                    open = select(
                        simd,
                        link.reaching(far.inside & far.outside) >> lane,
                        open + per_neighbour,
                        open,
                    );
                }
                let inside = fraction(simd, load(simd, &self.times_inside, slot) << 8, self.sweeps << 8);
                let torn = (inside * (-inside + WHOLE)) >> (WHOLE_BITS - 2);
                let outside_cost = fraction(simd, load(simd, &relaxation.outside_costs, slot), network.cap());
                let worth = (((open * torn) >> WHOLE_BITS) * (-outside_cost + WHOLE)) >> WHOLE_BITS;
                store::<S>(worth, &mut self.worths, slot);
                let wall_cost = fraction(simd, load(simd, &relaxation.wall_costs, slot), network.wall);
                store::<S>(wall_cost, &mut self.wall_costs, slot);
                let merit = open - outside_cost + (worth >> 2);
                let (undecided, useless) = (labelling.0[index].undecided(), Lanes::<S>::splat(simd, USELESS));
                store::<S>(select(simd, undecided >> lane, merit, useless), &mut self.merits, slot);
            }
        }
    }

    /// A track adds up its squares, but its third branch only gains if a wall on it would cost something.
    #[inline(always)]
    fn of_track(&self, track: &Track) -> i32 {
        let (worths, wall_costs) = (&self.worths[..], &self.wall_costs[..]);
        let (mut worth, mut cheapest, mut total) = (0, DEAR, 0);
        for &slot in &track.slots {
            let wall_cost = i32::from(wall_costs[slot as usize]);
            (worth, cheapest, total) =
                (worth + i32::from(worths[slot as usize]), cheapest.min(wall_cost), total + wall_cost);
        }
        let mean = total / track.slots.len() as i32;
        worth.min(MOST_WORTH) * (TRACK_BASE + cheapest * i32::from(WHOLE) / DEAR + mean / MEAN_DIVISOR)
    }

    /// The best open choice of the node that was last scored; `None` if every square has one label.
    #[inline(always)]
    pub fn best(&self, network: &Network, node: &Node, goal: Goal) -> Option<Choice> {
        let merits = &self.merits[..];
        if node.is_growing(network, goal) {
            let (layout, frontier) = (&network.layout, node.labelling.frontier(&network.layout));
            let next = (0..network.site.area()).filter(|&square| layout.has(&frontier, square));
            if let Some(square) = next.max_by_key(|&square| merits[layout.slot(square)]) {
                return Some(Choice::Square(square));
            }
        }
        let merit = merits.iter().copied().max().filter(|&merit| merit > USELESS)?;
        let (mut highest, mut best) = ((i32::from(merit) * self.square_weight).max(0), None);
        for (index, track) in network.tracks.iter().enumerate() {
            let score = self.of_track(track);
            if score > highest && node.is_open(network, Choice::Track(index)) {
                (highest, best) = (score, Some(Choice::Track(index)));
            }
        }
        let is_best = |&square: &usize| merits[network.layout.slot(square)] == merit;
        best.or_else(|| (0..network.site.area()).find(is_best).map(Choice::Square))
    }

    /// So many of its open choices, the best first.
    pub fn ranking(&self, network: &Network, node: &Node, count: usize) -> Vec<Choice> {
        let merit = |square| i32::from(self.merits[network.layout.slot(square)]);
        let squares = (0..network.site.area())
            .map(|square| (merit(square) * self.square_weight, Choice::Square(square)));
        let tracks = network
            .tracks
            .iter()
            .enumerate()
            .map(|(index, track)| (self.of_track(track), Choice::Track(index)));
        let mut all: Vec<_> = squares.chain(tracks).collect();
        all.sort_by_key(|&(score, _)| Reverse(score));
        all.into_iter()
            .map(|(_, choice)| choice)
            .filter(|&choice| node.is_open(network, choice))
            .take(count)
            .collect()
    }
}
