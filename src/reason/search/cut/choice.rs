//! What to branch on. It affects only the speed.

use fearless_simd::{Simd, prelude::*};

use super::{
    lanes::{Lanes, Mask, scaled},
    network::Network,
    node::{Choice, INSIDE, OUTSIDE, WALL},
    relaxation::{Relaxation, allows},
};

/// The best choice in each lane.
pub(super) struct Choices<S: Simd> {
    scores: Lanes<S>,
    indices: Lanes<S>,
}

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

/// Takes the score of each choice, in the lanes where it `is_allowed`.
pub(super) trait Offers<S: Simd>: Sized {
    fn offer(&mut self, is_allowed: Mask<S>, score: Lanes<S>, index: usize);

    /// A label does the most for the cut where it has many undecided neighbours to narrow, and
    /// where the relaxation is torn between inside and outside. A track adds up its squares, but is
    /// only worth its third branch if a wall on it would cost something.
    #[inline(always)]
    fn offer_all(&mut self, relaxation: &Relaxation<S>, worths: &mut [Lanes<S>]) {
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
            self.offer(
                is_undecided,
                (open - fraction(state.reduced_cost.outside, 2 * wall)) * SQUARE_WEIGHT,
                square,
            );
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
            self.offer(is_open & score.simd_gt(0), score, squares.len() + index);
        }
    }
}

impl<S: Simd> Offers<S> for Choices<S> {
    #[inline(always)]
    fn offer(&mut self, is_allowed: Mask<S>, score: Lanes<S>, index: usize) {
        let is_better = is_allowed & score.simd_gt(self.scores);
        self.scores = is_better.select(score, self.scores);
        self.indices = is_better.select(Lanes::splat(score.simd, index as i16), self.indices);
    }
}

impl<S: Simd> Choices<S> {
    #[inline(always)]
    pub fn new(relaxation: &Relaxation<S>, worths: &mut [Lanes<S>]) -> Self {
        let mut choices = Self { scores: relaxation.all(i16::MIN), indices: relaxation.all(-1) };
        choices.offer_all(relaxation, worths);
        choices
    }

    /// `None` only if every square has a single label.
    pub fn of(&self, lane: usize, network: &Network) -> Option<Choice> {
        usize::try_from(self.indices[lane]).ok().map(|index| Choice::numbered(index, network))
    }
}
