//! One pass that opens squares until the edges are exactly E.
//!
//! `docs/construction.md` argues why it always ends exactly for the knight.

use crate::{
    board::{Geometry, Pins, Placement},
    value::Pair,
};

/// Marks a square that is open already, or that must stay shut.
const SETTLED: u8 = u8::MAX;

struct Fill<'a> {
    geometry: &'a Geometry,
    /// The edges that opening each square would add.
    gain: Vec<u8>,
    inside: Vec<usize>,
    missing: usize,
    /// Squares that the scan has passed and that have just got their first open neighbour.
    woken: Vec<usize>,
}

impl Fill<'_> {
    /// Opens `square` if it touches the component and adds no more edges than are missing.
    fn offer(&mut self, square: usize, scanned: usize) -> bool {
        let gain = self.gain[square];
        let fits = gain != SETTLED && gain > 0 && usize::from(gain) <= self.missing;
        if fits {
            self.missing -= usize::from(gain);
            self.open(square, scanned);
        }
        fits
    }

    fn open(&mut self, square: usize, scanned: usize) {
        self.gain[square] = SETTLED;
        self.inside.push(square);
        for near in self.geometry.neighbours(square) {
            self.gain[near] = self.gain[near].saturating_add(1);
            if self.gain[near] == 1 && near < scanned {
                self.woken.push(near);
            }
        }
    }
}

/// A miss proves nothing.
pub(super) fn fill(geometry: &Geometry, pins: &Pins, pair: Pair) -> Option<Placement> {
    let area = geometry.size.area();
    let mut gain = vec![0; area];
    pins.blocked.iter().for_each(|&square| gain[square] = SETTLED);
    let has_room = |&square: &usize| {
        gain[square] == 0
            && geometry.neighbours(square).filter(|&near| gain[near] == 0).count() >= pair.degree
    };
    let start = pins.start.or_else(|| (0..area).find(has_room))?;
    let mut fill = Fill { geometry, gain, inside: Vec::new(), missing: pair.edges, woken: Vec::new() };
    fill.open(start, 0);
    let mut degree = 0;
    for near in geometry.neighbours(start) {
        degree += usize::from(degree < pair.degree && fill.offer(near, 0));
        fill.gain[near] = SETTLED;
    }
    for square in 0..area {
        if fill.missing == 0 {
            break;
        }
        fill.offer(square, square);
        while let Some(earlier) = fill.woken.pop() {
            fill.offer(earlier, square);
        }
    }
    (degree == pair.degree && fill.missing == 0).then_some(Placement { start, inside: fill.inside })
}
