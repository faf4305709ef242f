//! A lower bound on the walls that part two large regions, from traffic through them.
//!
//! Give every square at least m partners, and fix routes between partners. A side of x squares
//! behind k walls has at least x·(m − (x − 1) − k) partnerships with the other side, and each
//! of their routes passes through a wall. So the k busiest squares must carry that much. Any
//! routes give a valid bound: floating point only steers them, and the counts are exact.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{board::Site, query::Pair, stop::Stop};

/// Each partnership is routed this many times from each end, to even out the load.
const ROUNDS: u64 = 6;

#[derive(Debug)]
struct Scale {
    partners: usize,
    /// `busiest[k]` is the number of routes through the k busiest squares.
    busiest: Vec<u64>,
}

#[derive(Debug)]
pub(crate) struct Isoperimetry {
    /// The squares that have a move.
    squares: usize,
    bipartite: bool,
    scales: Vec<Scale>,
}

impl Isoperimetry {
    /// `None` if stopped.
    pub fn new(site: &Site, stop: &Stop) -> Option<Self> {
        let squares: Vec<usize> = (0..site.area()).filter(|&square| site.degree(square) > 0).collect();
        let nearest: Vec<Vec<usize>> =
            squares.iter().map(|&square| site.take_component(square, &mut vec![true; site.area()])).collect();
        let mut partners = nearest.iter().map(|reached| reached.len() - 1).min().unwrap_or(0);
        let mut scales = Vec::new();
        while partners >= 4 {
            scales.push(route(site, &nearest, partners, stop)?);
            partners /= 2;
        }
        Some(Self { squares: squares.len(), bipartite: site.colours().is_some(), scales })
    }

    /// False only if `walls` walls cannot shut in `side` squares.
    pub(super) fn can_part(&self, side: usize, walls: usize) -> bool {
        self.scales.iter().all(|scale| {
            let crossing = side * (scale.partners + 1).saturating_sub(side + walls);
            2 * ROUNDS * crossing as u64 <= scale.busiest[walls]
        })
    }

    /// No component with `pair`'s edges has fewer walls.
    pub fn least_walls(&self, site: &Site, pair: Pair) -> usize {
        let most_edges = |count: usize| {
            let pairs = if self.bipartite { count * count / 4 } else { count * count.saturating_sub(1) / 2 };
            pairs.min(site.top_degrees(count) / 2)
        };
        let allows = |walls: usize, inside: usize| {
            let outside = self.squares - walls - inside;
            pair.edges <= most_edges(inside)
                // An edge that is not the component's touches a wall or lies outside.
                && site.edges <= pair.edges + site.top_degrees(walls) + most_edges(outside)
                && self.can_part(inside, walls) && self.can_part(outside, walls)
        };
        // A connected set has at most one more square than edges.
        let possible = |&walls: &usize| {
            (0..=(self.squares - walls).min(pair.edges + 1)).any(|inside| allows(walls, inside))
        };
        (0..=self.squares).find(possible).unwrap_or(self.squares)
    }
}

/// Makes each square a partner of its nearest squares, and routes around the load so far.
fn route(site: &Site, nearest: &[Vec<usize>], partners: usize, stop: &Stop) -> Option<Scale> {
    let area = site.area();
    let mut linked = vec![vec![false; area]; area];
    for reached in nearest {
        for &other in &reached[1..=partners] {
            (linked[reached[0]][other], linked[other][reached[0]]) = (true, true);
        }
    }
    let mut load = vec![0_u64; area];
    let mut sources: Vec<usize> = nearest.iter().map(|reached| reached[0]).collect();
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..ROUNDS {
        random.shuffle(&mut sources);
        for &source in &sources {
            if stop.reached() {
                return None;
            }
            route_from(site, source, &linked[source], &mut load);
        }
    }
    load.sort_unstable_by(|a, b| b.cmp(a));
    load.insert(0, 0);
    (1..=area).for_each(|count| load[count] += load[count - 1]);
    Some(Scale { partners, busiest: load })
}

/// Adds to `load` one route from `source` to each partner, along a tree of cheapest paths.
fn route_from(site: &Site, source: usize, is_partner: &[bool], load: &mut [u64]) {
    let highest = load.iter().max().map_or(1.0, |&most| most.max(1) as f64);
    let toll = |square: usize| 1 + (4096.0 * (load[square] as f64 / highest).powi(6)) as u64;
    let mut parents = vec![None; site.area()];
    parents[source] = Some(source);
    let mut missing = is_partner.iter().filter(|&&partner| partner).count();
    let (mut heap, mut order) = (BinaryHeap::from([Reverse((0, source))]), Vec::new());
    // Tolls are on squares, so the first way found to a square is a cheapest one.
    while missing > 0
        && let Some(Reverse((cost, square))) = heap.pop()
    {
        for near in site.neighbours(square) {
            if parents[near].is_none() {
                parents[near] = Some(square);
                missing -= usize::from(is_partner[near]);
                order.push((near, square));
                heap.push(Reverse((cost + toll(near), near)));
            }
        }
    }
    let mut passing = vec![0; site.area()];
    for (square, parent) in order.into_iter().rev() {
        load[square] += passing[square];
        passing[parent] += passing[square] + u64::from(is_partner[square]);
    }
}
