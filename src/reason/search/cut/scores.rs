//! What to branch on. Every branching covers its node, so the scores affect only the speed.

use fearless_simd::{Simd, prelude::*};

use super::{
    lanes::{Lanes, scaled},
    network::Network,
    node::{Choice, INSIDE, OUTSIDE, WALL},
    relaxation::{Relaxation, allows},
};

/// How good each choice is, in each lane.
pub(super) struct Scores<S: Simd> {
    /// In the order of [`Choice::numbered`]. A choice that decides nothing has [`USELESS`].
    by_choice: Vec<Lanes<S>>,
    /// What each square adds to the score of its tracks.
    worths: Vec<Lanes<S>>,
}

const USELESS: i16 = i16::MIN;

/// Fractions are in 128ths.
const WHOLE_BITS: u32 = 7;
const WHOLE: i16 = 1 << WHOLE_BITS;

/// The weights below were found by trial on boards of 12×12 to 30×30.
const SQUARE_WEIGHT: i16 = 8;
/// Past this, a longer track is no better.
const MOST_WORTH: i16 = 8 * WHOLE;

/// In sixteenths: what any track counts, and what it counts on top if a wall on it is dear.
struct TrackWeight {
    base: i16,
    bonus: i16,
}

const KEEPING: TrackWeight = TrackWeight { base: 16, bonus: 64 };
/// While edges must be lost, a wall pays for part of itself, and a hit track gains less.
const LOSING: TrackWeight = TrackWeight { base: 8, bonus: 48 };

/// `value` / `whole`, but at most a [`WHOLE`].
#[inline(always)]
fn fraction<S: Simd>(value: Lanes<S>, whole: i16) -> Lanes<S> {
    let whole = whole.max(2 * WHOLE + 1);
    scaled(value.min(whole), ((i32::from(WHOLE) << 16) / i32::from(whole)) as i16)
}

impl<S: Simd> Scores<S> {
    #[inline(always)]
    pub fn new(simd: S, network: &Network) -> Self {
        let (zero, squares) = (Lanes::splat(simd, 0), network.links.len());
        Self { by_choice: vec![zero; squares + network.tracks.len()], worths: vec![zero; squares] }
    }

    /// A label raises the bound most where it narrows many undecided neighbours, and where the
    /// relaxation is torn between inside and outside. A track adds up its squares, but its third
    /// branch only gains if a wall on it would cost something.
    #[inline(always)]
    pub fn update(&mut self, relaxation: &Relaxation<S>) {
        let (Self { by_choice, worths }, useless) = (self, relaxation.all(USELESS));
        let Relaxation { network, squares, hit, price, .. } = relaxation;
        let (zero, wall) = (relaxation.all(0), network.wall);
        let per_neighbour = WHOLE / network.site.max_degree() as i16;
        for (square, (state, links)) in squares.iter().zip(&network.links).enumerate() {
            let mut open = zero;
            for &near in &links.neighbours {
                open += allows(squares[near].labels, INSIDE | OUTSIDE).to_vector() & per_neighbour;
            }
            let torn = WHOLE - fraction(state.reduced_cost.inside.max(state.reduced_cost.outside), wall / 2);
            worths[square] = (open * torn) >> WHOLE_BITS;
            let is_undecided = (state.labels & (state.labels - 1)).simd_gt(0);
            let score = (open - fraction(state.reduced_cost.outside, 2 * wall)) * SQUARE_WEIGHT;
            by_choice[square] = is_undecided.select(score, useless);
        }
        let must_lose = price.simd_gt(0);
        let base = must_lose.select(relaxation.all(LOSING.base), relaxation.all(KEEPING.base));
        let bonus = must_lose.select(relaxation.all(LOSING.bonus), relaxation.all(KEEPING.bonus));
        for (index, track) in network.tracks.iter().enumerate() {
            let (mut worth, mut cheapest_wall, mut common, mut any) =
                (zero, relaxation.all(i16::MAX), !zero, zero);
            for &square in track {
                let state = &squares[square];
                (worth, cheapest_wall) =
                    (worth.saturating_add(worths[square]), cheapest_wall.min(state.reduced_cost.wall));
                (common, any) = (common & state.labels, any | state.labels);
            }
            let is_open =
                !hit[index] & allows(any, WALL) & (allows(common, INSIDE) | allows(common, OUTSIDE));
            let weight = base + ((fraction(cheapest_wall, wall / 2) * bonus) >> WHOLE_BITS);
            // The worth, times the weight in sixteenths.
            let score = scaled(worth.min(MOST_WORTH) * 16, weight * 256);
            by_choice[squares.len() + index] = (is_open & score.simd_gt(0)).select(score, useless);
        }
    }

    /// The number of each lane's best choice, or −1 if all are useless.
    #[inline(always)]
    pub fn best(&self) -> Lanes<S> {
        let simd = self.by_choice[0].simd;
        let (mut highest, mut best) = (Lanes::splat(simd, USELESS), Lanes::splat(simd, -1));
        for (index, &score) in self.by_choice.iter().enumerate() {
            best = score.simd_gt(highest).select(Lanes::splat(simd, index as i16), best);
            highest = highest.max(score);
        }
        best
    }

    /// The useful choices of one lane, the best first.
    pub fn ranking(&self, lane: usize, network: &Network) -> impl Iterator<Item = Choice> {
        let scores = self.by_choice.iter().map(|scores| scores[lane]).enumerate();
        let mut useful: Vec<_> = scores.filter(|&(_, score)| score > USELESS).collect();
        useful.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
        useful.into_iter().map(|(index, _)| Choice::numbered(index, network))
    }
}
