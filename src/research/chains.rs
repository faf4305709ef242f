//! Growth orders whose prefixes are witnesses for many edge counts at once.

use fastrand::Rng;

use crate::board::{Placement, Site};

/// How many waiting squares are tried for an edge count that is still wanted.
const LOOKAHEAD: usize = 24;

/// Grows a component square by square, around a start of exactly `degree`, and steers it to
/// the edge counts for which `wanted` is true.
///
/// Returns the order, and the edges and length of each prefix that is a wanted witness.
pub(super) fn grow_chain(
    site: &Site,
    degree: usize,
    wanted: impl Fn(usize) -> bool,
    random: &mut Rng,
) -> Option<(Placement, Vec<(usize, usize)>)> {
    let starts: Vec<usize> = site.starts(degree, degree).collect();
    // A start with few spare moves needs few walls, so its chain goes furthest.
    let start = (0..1 << random.u8(..7))
        .filter_map(|_| random.choice(&starts).copied())
        .min_by_key(|&start| site.degree(start))?;
    let mut star: Vec<usize> = site.neighbours(start).collect();
    random.shuffle(&mut star);
    star.sort_by_key(|&near| site.may_be_wall(near));
    let mut touched = site.flags(&star);
    touched[start] = true;
    // Pinned squares that are touched but not yet inside; a witness has none.
    let mut pinned_walls = star.iter().chain([&start]).filter(|&&square| !site.may_be_wall(square)).count();
    let mut order = [&[start], &star[..degree]].concat();
    let (mut contacts, mut edges, mut hits) = (vec![0; site.area()], 0, Vec::new());
    for length in 1.. {
        if length > order.len() {
            break;
        }
        if length > degree + 1 {
            let waiting = &mut order[length - 1..];
            let pick = waiting.iter().take(LOOKAHEAD).position(|&square| wanted(edges + contacts[square]));
            waiting.swap(0, pick.unwrap_or_else(|| random.usize(..waiting.len().min(LOOKAHEAD))));
        }
        let square = order[length - 1];
        edges += contacts[square];
        pinned_walls -= usize::from(!site.may_be_wall(square));
        for near in site.neighbours(square) {
            contacts[near] += 1;
            if !std::mem::replace(&mut touched[near], true) {
                pinned_walls += usize::from(!site.may_be_wall(near));
                order.push(near);
            }
        }
        if length > degree && pinned_walls == 0 && wanted(edges) {
            hits.push((edges, length));
        }
    }
    Some((Placement { start, inside: order }, hits))
}
