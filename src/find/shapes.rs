//! Starting points for the local search.

use std::{cmp::Reverse, collections::BinaryHeap};

use fastrand::Rng;

use crate::{
    board::{Placement, Site},
    value::Pair,
};

/// Distances from a point, in the octagon's own measure.
struct Octagon {
    centre: (usize, usize),
    /// The weight of a step toward the level side, the upright side and the slanted side.
    weights: [i64; 3],
    /// How far each side lags behind the others.
    lags: [i64; 3],
}

/// The weight of a plain step.
const STEP: i64 = 600;

impl Octagon {
    /// The shape that the piece's moves span, in a corner. As a region grows, no other shuts in
    /// as much with as few walls. Which sides are a step longer is left to chance.
    fn best(site: &Site, random: &mut Rng) -> Self {
        let (size, leaps) = (site.size(), site.geometry.piece.leaps());
        let span = leaps.iter().map(|(short, long)| short + long).max().unwrap_or(1);
        let slanted = STEP * site.geometry.piece.reach() as i64 / span as i64;
        let centre = ((size.rows() - 1) * random.usize(..2), (size.columns() - 1) * random.usize(..2));
        Self { centre, weights: [STEP, STEP, slanted], lags: [(); 3].map(|()| random.i64(0..2 * STEP)) }
    }

    /// Mostly in a corner, and sometimes so long that it is a line.
    fn any(site: &Site, random: &mut Rng) -> Self {
        let mut place = |side: usize| match random.u8(..4) {
            // A symmetric region must reach its own image.
            1.. if !site.orbits.are_trivial() && random.bool() => side / 2,
            0 => random.usize(..side),
            _ => (side - 1) * random.usize(..2),
        };
        let centre = (place(site.size().rows()), place(site.size().columns()));
        let (tall, wide) = match random.u8(..8) {
            0 => (10 * STEP, random.i64(0..STEP / 12)),
            1 => (random.i64(0..STEP / 12), 10 * STEP),
            2..=4 => (STEP, STEP),
            _ => (random.i64(2 * STEP / 3..3 * STEP / 2), random.i64(2 * STEP / 3..3 * STEP / 2)),
        };
        let slanted = [STEP / 2, STEP, random.i64(STEP / 2..STEP)][random.usize(..3)];
        Self { centre, weights: [tall, wide, slanted], lags: [0; 3] }
    }

    fn distance(&self, (row, column): (usize, usize)) -> i64 {
        let down = self.weights[0] * row.abs_diff(self.centre.0) as i64;
        let across = self.weights[1] * column.abs_diff(self.centre.1) as i64;
        (down + self.lags[0])
            .max(across + self.lags[1])
            .max(self.weights[2] * (down + across) / STEP + self.lags[2])
    }
}

/// A connected region with roughly the right edges: the whole board, which leads to scattered
/// obstacles, or one side of a random octagon or line, which leads to a wall.
pub(super) fn random_region(site: &Site, pair: Pair, random: &mut Rng) -> Option<Placement> {
    let is_best = random.bool();
    let octagon = if is_best { Octagon::best(site, random) } else { Octagon::any(site, random) };
    // The octagon is mostly the smaller side, and the best one always is.
    let threshold = if is_best { site.edges / 2 } else { random.usize(..=site.edges) };
    let sign = if threshold < pair.edges { -1 } else { 1 };
    let distance = |square: usize| octagon.distance(site.size().coordinates(square));
    let rank = |square: usize| sign * site.orbits.of(square).map(distance).fold(i64::MAX, i64::min);
    let starts = (0..site.area()).filter(|&square| site.can_start(square, pair.degree, pair.edges));
    let is_whole = 2 * pair.edges > site.edges && random.u8(..4) == 0;
    let is_anywhere = random.u8(..4) < if is_whole { 3 } else { 1 };
    let start = if is_anywhere {
        random.choice(starts.collect::<Vec<_>>())
    } else {
        starts.min_by_key(|&square| rank(square))
    }?;
    let goal = if is_whole { site.edges } else { pair.edges };
    let mut inside = grow(site, start, goal, rank);
    let mut is_inside = site.flags(&inside);
    // Walls are slow to gather around a start that is to have few of its many moves.
    let mut moves: Vec<usize> = site.neighbours(start).filter(|&near| is_inside[near]).collect();
    if is_whole && is_anywhere && moves.len() > pair.degree && site.orbits.are_trivial() {
        random.shuffle(&mut moves);
        moves[pair.degree..].iter().for_each(|&near| is_inside[near] = false);
        inside = site.take_component(start, &mut is_inside);
    }
    Some(Placement { start, inside })
}

/// Adds whole orbits around `start`, those of low `rank` first, until they have so many `edges` and are connected.
fn grow(site: &Site, start: usize, mut edges: usize, rank: impl Fn(usize) -> i64) -> Vec<usize> {
    let (mut is_inside, mut is_queued) = (vec![false; site.area()], site.flags(&[start]));
    let (mut heap, mut inside, mut reached) = (BinaryHeap::from([Reverse((0, start))]), Vec::new(), 0);
    while let Some(Reverse((_, next))) = heap.pop() {
        for square in site.orbits.of(next) {
            if !std::mem::replace(&mut is_inside[square], true) {
                reached += site.degree_in(square, &is_inside);
                inside.push(square);
                let around = site.neighbours(square).filter(|&near| site.may_be_inside(near));
                let fresh = around.filter(|&near| !std::mem::replace(&mut is_queued[near], true));
                heap.extend(fresh.map(|near| Reverse((rank(near), near))));
            }
        }
        if reached >= edges {
            if site.orbits.are_trivial()
                || site.take_component(start, &mut is_inside.clone()).len() == inside.len()
            {
                break;
            }
            edges = reached + reached / 8 + 1;
        }
    }
    inside
}
