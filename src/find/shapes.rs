//! Starting points for the local search.

use std::{cmp::Reverse, collections::BinaryHeap};

use fastrand::Rng;

use crate::{
    board::{Placement, Site},
    value::Pair,
};

/// A connected region with roughly the right edges: the whole board, which leads to scattered
/// obstacles, or one side of a random octagon or line, which leads to a wall.
pub(super) fn random_region(site: &Site, pair: Pair, random: &mut Rng) -> Option<Placement> {
    let size = site.size();
    let mut anchor =
        |side: usize| if random.u8(..4) == 0 { random.usize(..side) } else { (side - 1) * random.usize(..2) };
    let (anchor_row, anchor_column) = (anchor(size.rows()), anchor(size.columns()));
    let (tall, wide) = match random.u8(..8) {
        0 => (1000, random.i64(0..8)),
        1 => (random.i64(0..8), 1000),
        2..=4 => (100, 100),
        _ => (random.i64(70..140), random.i64(70..140)),
    };
    let slant = [50, 100, random.i64(50..100)][random.usize(..3)];
    let sign = if random.usize(..=site.edges) < pair.edges { -1 } else { 1 };
    let rank = |square: usize| {
        let (row, column) = size.coordinates(square);
        let (down, across) =
            (tall * row.abs_diff(anchor_row) as i64, wide * column.abs_diff(anchor_column) as i64);
        sign * (100 * down.max(across)).max(slant * (down + across))
    };
    let starts = (0..site.area()).filter(|&square| site.can_start(square, pair.degree, pair.edges));
    let start = if random.u8(..4) == 0 {
        random.choice(starts.collect::<Vec<_>>())
    } else {
        starts.min_by_key(|&square| rank(square))
    }?;
    let goal = if 2 * pair.edges > site.edges && random.u8(..4) == 0 { site.edges } else { pair.edges };
    let (mut is_inside, mut queued) = (vec![false; site.area()], site.flags(&[start]));
    let (mut heap, mut inside, mut edges) = (BinaryHeap::from([Reverse((0, start))]), Vec::new(), 0);
    while (edges < goal || inside.is_empty())
        && let Some(Reverse((_, square))) = heap.pop()
    {
        edges += site.degree_in(square, &is_inside);
        is_inside[square] = true;
        inside.push(square);
        let fresh = site.neighbours(square).filter(|&near| !std::mem::replace(&mut queued[near], true));
        heap.extend(fresh.map(|near| Reverse((rank(near), near))));
    }
    Some(Placement { start, inside })
}
