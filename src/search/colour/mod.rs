//! The two-colour search, for pieces whose every move changes the square's colour.
//!
//! Squares of the *outer* colour are labelled inside, wall or outside. Squares of the *inner*
//! colour then no longer interact: each one that an inside square touches is a wall, or adds
//! its *weight*, the number of its inside neighbours, to the edges. That is a knapsack, and
//! its bounds prune the labelling long before the labelling is complete.

mod bound;
mod node;

use std::sync::Mutex;

use node::{Layout, Node};

use super::{Progress, Prover, Slice, bits::accelerated};
use crate::{
    board::{Placement, Site},
    parallel::in_parallel,
    query::Pair,
};

/// The most neighbours that a square may have.
const MOST_WEIGHT: usize = 8;

/// Nodes that a thread visits before it shares what it has left.
const BATCH: u64 = 8192;

/// The search for `pair` with at most `walls` walls, if the site suits it.
///
/// With `from_start`, it fixes the start and its neighbours first, which pays when the degree
/// is hard to get. Without, it checks the degree last, and meets each set of squares only once.
pub(crate) fn two_colour_search(
    site: &Site,
    pair: Pair,
    walls: usize,
    from_start: bool,
) -> Option<Box<dyn Prover>> {
    if pair.degree == 0 || site.max_degree() > MOST_WEIGHT || site.area() > 1024 {
        return None;
    }
    let colours = site.colours()?;
    let count = |colour| {
        (0..site.area()).filter(|&square| site.degree(square) > 0 && colours[square] == colour).count()
    };
    Some(match count(false).max(count(true)) {
        0..=64 => Box::new(Search::<1>::new(site, &colours, pair, walls, from_start)),
        65..=128 => Box::new(Search::<2>::new(site, &colours, pair, walls, from_start)),
        129..=256 => Box::new(Search::<4>::new(site, &colours, pair, walls, from_start)),
        257..=512 => Box::new(Search::<8>::new(site, &colours, pair, walls, from_start)),
        _ => return None,
    })
}

struct Search<const N: usize> {
    /// One for each choice of the outer colour.
    layouts: [Layout<N>; 2],
    /// Nodes still to visit, each with its layout.
    open: Vec<(usize, Node<N>)>,
}

impl<const N: usize> Search<N> {
    fn new(site: &Site, colours: &[bool], pair: Pair, walls: usize, from_start: bool) -> Self {
        let layouts = [false, true].map(|outer| Layout::new(site, colours, outer, pair, walls));
        let mut open = Vec::new();
        if from_start {
            for start in site.starts(pair.degree, pair.edges) {
                let side = usize::from(!colours[start]);
                for star in stars(site, start, pair.degree) {
                    let mut root = layouts[side].root(walls);
                    layouts[side].place_star(&mut root, site, start, &star);
                    open.push((side, root));
                }
            }
        } else {
            // One colour has at most half of the walls; let that be the outer one. If a symmetry
            // swaps the colours, the second half of the search would mirror the first.
            open.push((0, layouts[0].root(walls / 2)));
            let movable = || (0..site.area()).filter(|&square| site.degree(square) > 0);
            let swaps = site
                .symmetries()
                .any(|symmetry| movable().all(|square| colours[symmetry.apply(square)] != colours[square]));
            if !swaps && walls > 0 {
                open.push((1, layouts[1].root((walls - 1) / 2)));
            }
        }
        open.reverse();
        Self { layouts, open }
    }
}

/// The ways to keep `degree` of the start's neighbours, one of each symmetry class.
fn stars(site: &Site, start: usize, degree: usize) -> Vec<Vec<usize>> {
    let mut around: Vec<usize> = site.neighbours(start).collect();
    around.sort_unstable();
    let symmetries = site.stabiliser(start);
    let subsets = (0..1_u32 << around.len()).filter(|subset| subset.count_ones() as usize == degree);
    subsets
        .map(|subset| {
            (0..around.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| around[bit]).collect::<Vec<_>>()
        })
        .filter(|star| around.iter().all(|&near| star.contains(&near) || site.may_be_wall(near)))
        .filter(|star| symmetries.iter().all(|symmetry| symmetry.image(star) >= *star))
        .collect()
}

/// Visits nodes depth first until `work` is spent, and returns what it spent.
#[inline(always)]
fn descend<const N: usize>(
    layout: &Layout<N>,
    stack: &mut Vec<Node<N>>,
    work: u64,
) -> (u64, Option<Placement>) {
    let mut spent = 0;
    while spent < work
        && let Some(node) = stack.pop()
    {
        spent += (1 + N * N * node.undecided.len() / 64) as u64;
        if let Some(placement) = layout.expand(node, stack) {
            return (spent, Some(placement));
        }
    }
    (spent, None)
}

impl<const N: usize> Prover for Search<N> {
    fn name(&self) -> &'static str {
        "two-colour search"
    }

    fn advance(&mut self, slice: Slice) -> Progress {
        // The open nodes, and the number of threads that may yet add to them.
        let shared = Mutex::new((std::mem::take(&mut self.open), 0));
        let lock = || shared.lock().expect("no thread panics with the lock");
        let finds = in_parallel(slice.threads, |_| {
            let (mut left, mut stack) = (slice.work, Vec::new());
            while left > 0 {
                let mut guard = lock();
                let Some((side, node)) = guard.0.pop() else {
                    if guard.1 == 0 {
                        break;
                    }
                    drop(guard);
                    std::thread::yield_now();
                    continue;
                };
                guard.1 += 1;
                drop(guard);
                stack.push(node);
                let (spent, found) = accelerated(
                    #[inline(always)]
                    || descend(&self.layouts[side], &mut stack, left.min(BATCH)),
                );
                left = left.saturating_sub(spent);
                let mut guard = lock();
                guard.0.extend(stack.drain(..).map(|node| (side, node)));
                guard.1 -= 1;
                if found.is_some() {
                    return found;
                }
            }
            None
        });
        self.open = std::mem::take(&mut lock().0);
        match finds.into_iter().flatten().next() {
            Some(placement) => Progress::Found(placement),
            None if self.open.is_empty() => Progress::Exhausted,
            None => Progress::Paused,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Size, query::Problem};

    #[test]
    fn portable_and_accelerated_code_visit_the_same_nodes() {
        let site = Problem::default().site(Size::of(6, 6));
        for walls in [9, 14] {
            let search = Search::<1>::new(
                &site,
                &site.colours().unwrap(),
                Pair { degree: 7, edges: 30 },
                walls,
                false,
            );
            let (side, root) = search.open[0];
            let portable = descend(&search.layouts[side], &mut vec![root], u64::MAX);
            assert!(portable.0 > 10);
            assert_eq!(
                portable,
                accelerated(
                    #[inline(always)]
                    || descend(&search.layouts[side], &mut vec![root], u64::MAX)
                )
            );
        }
    }
}
