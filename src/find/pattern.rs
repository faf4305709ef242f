//! The constructive half of the theorem on holes: whole rows, less a pattern in two corners.
//!
//! `docs/theorem.md` has the proof, and the tests here are its finite part.

use std::ops::RangeInclusive;

use super::fill::fill;
use crate::{
    board::{Geometry, Pins, Placement, Rules, Size},
    ledger::{Holes, LEAST_LENGTH},
    value::Pair,
};

/// A pattern lies within this many rows of the top, and columns of a side. Its start may be one row lower.
const CORNER: usize = 3;
/// The rows that are always whole but for the pattern.
const BASE_ROWS: usize = 6;
/// Losses that a pattern has for every degree. A square adds at most four edges to the rows before it,
/// so one of these always fits.
const SURE_LOSSES: RangeInclusive<usize> = 8..=11;
/// The least width that has every degree.
const FULL_WIDTH: usize = 5;

fn strip(rows: usize, columns: usize) -> Geometry {
    Geometry::new(Size::of(rows, columns), &Rules::default())
}

/// A placement with `pair`, and the size that it is on. That size stands upright, and fits in the
/// upright board of `holes`. `None` only for a pair that does not occur.
pub(super) fn by_pattern(holes: Holes, pair: Pair) -> Option<(Placement, Size)> {
    let narrowest = holes.width.min(FULL_WIDTH);
    let has_small_base = |&width: &usize| strip(BASE_ROWS, width).edges() <= pair.edges + SURE_LOSSES.end();
    let width = (narrowest.max(CORNER)..=holes.width).take_while(has_small_base).last();
    let Some(geometry) = width.map(|width| strip(holes.length, width)) else {
        let geometry = strip(if narrowest < CORNER { holes.length } else { LEAST_LENGTH }, narrowest);
        return fill(&geometry, &Pins::default(), pair).map(|placement| (placement, geometry.size));
    };
    let (size, width) = (geometry.size, geometry.size.columns());
    let (mut squares, mut edges) = (BASE_ROWS * width, strip(BASE_ROWS, width).edges());
    while edges < pair.edges + SURE_LOSSES.start() && squares < size.area() {
        edges += geometry.neighbours(squares).filter(|&near| near < squares).count();
        squares += 1;
    }
    let (removed, start) = Corners::new(&geometry).pattern(pair.degree, edges.checked_sub(pair.edges)?)?;
    let inside = (0..squares).filter(|square| !removed.contains(square)).collect();
    Some((Placement { start, inside }, size))
}

/// The squares of the two top corners.
struct Corners<'a> {
    geometry: &'a Geometry,
    squares: Vec<usize>,
    /// Those, and the row below them.
    starts: Vec<usize>,
}

impl<'a> Corners<'a> {
    fn new(geometry: &'a Geometry) -> Self {
        let width = geometry.size.columns();
        let is_near_side = |square: &usize| square % width < CORNER || square % width + CORNER >= width;
        let top = |rows: usize| (0..rows * width).filter(is_near_side).collect();
        Self { geometry, squares: top(CORNER), starts: top(CORNER + 1) }
    }

    fn moves(&self, square: usize, removed: &[usize]) -> usize {
        self.geometry.neighbours(square).filter(|near| !removed.contains(near)).count()
    }

    /// Squares whose removal loses exactly `loss` edges and strands no other, and a start of `degree`.
    fn pattern(&self, degree: usize, loss: usize) -> Option<(Vec<usize>, usize)> {
        let mut removed = Vec::new();
        let start = self.extend(&mut removed, &self.squares, degree, loss)?;
        Some((removed, start))
    }

    fn extend(&self, removed: &mut Vec<usize>, rest: &[usize], degree: usize, loss: usize) -> Option<usize> {
        if loss == 0 {
            let open = || self.starts.iter().copied().filter(|square| !removed.contains(square));
            let strands_none = open().all(|square| self.moves(square, removed) > 0);
            return open().find(|&square| strands_none && self.moves(square, removed) == degree);
        }
        (0..rest.len()).find_map(|index| {
            let left = loss.checked_sub(self.moves(rest[index], removed))?;
            removed.push(rest[index]);
            self.extend(removed, &rest[index + 1..], degree, left).or_else(|| removed.pop().and(None))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::evaluate;

    /// From this width on, the two corners do not see one another.
    const WIDE: usize = 8;

    fn assert_built(length: usize, width: usize, edges: impl Iterator<Item = usize> + Clone) {
        let (board, rules) = (strip(length, width), Rules::default());
        let holes = Holes::of(board.size, &rules).unwrap();
        for degree in 1..=board.max_degree() {
            for edges in edges.clone().filter(|edges| (degree..=holes.edges).contains(edges)) {
                let pair = Pair { degree, edges };
                let built = by_pattern(holes, pair).map(|(placement, size)| {
                    assert!(size.fits_in(board.size));
                    evaluate(placement.board(&strip(size.rows(), size.columns()), &[]), &rules).pair()
                });
                assert_eq!(built, (!holes.contains(pair)).then_some(pair), "{pair:?} on {length}x{width}");
            }
        }
    }

    #[test]
    fn every_small_loss_but_the_holes_has_a_pattern_that_leaves_the_base_connected() {
        for width in CORNER..=WIDE {
            let (base, rules) = (strip(BASE_ROWS, width), Rules::default());
            let holes = Holes::of(Size::of(LEAST_LENGTH, width), &rules).unwrap();
            let cases = (1..=base.max_degree())
                .flat_map(|degree| (0..=*SURE_LOSSES.end()).map(move |loss| (degree, loss)));
            for (degree, loss) in cases {
                let is_hole = holes.contains(Pair { degree, edges: holes.edges - loss });
                let found = Corners::new(&base).pattern(degree, loss).map(|(removed, start)| {
                    let inside = (0..base.size.area()).filter(|square| !removed.contains(square)).collect();
                    let found = evaluate(Placement { start, inside }.board(&base, &[]), &rules);
                    (found.pair(), found.squares() + removed.len())
                });
                let expected = (Pair { degree, edges: base.edges() - loss }, base.size.area());
                assert_eq!(found, (!is_hole).then_some(expected), "width {width}");
                assert!(!is_hole || !SURE_LOSSES.contains(&loss));
            }
        }
    }

    /// This takes in every pair that is too small for a base.
    #[test]
    fn every_pair_but_the_holes_is_built_on_the_shortest_boards() {
        for length in LEAST_LENGTH..=10 {
            (1..=length).for_each(|width| assert_built(length, width, 0..4 * length * width));
        }
    }

    #[test]
    fn pairs_are_built_on_every_size_up_to_30x30_and_on_long_strips() {
        let mut random = fastrand::Rng::with_seed(0);
        let sizes = (LEAST_LENGTH..=30).flat_map(|length| (1..=length).map(move |width| (length, width)));
        for (length, width) in sizes.chain((1..=7).map(|width| (1001, width))) {
            let most = strip(length, width).edges();
            let sample = [(); 4].map(|()| random.usize(..=most));
            assert_built(length, width, (most.saturating_sub(13)..=most).chain(sample));
        }
    }
}
