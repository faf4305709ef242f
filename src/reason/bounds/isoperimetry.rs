//! A lower bound on the walls that part two large regions, from traffic through them.
//!
//! Give every square at least m partners, and fix routes between partners. A side of x squares
//! behind k walls has at least x·(m − (x − 1) − k) partnerships with the other side, and each
//! of their routes passes through a wall. So the k busiest squares must carry that much. Any
//! routes give a valid bound: floating point only steers them, and the counts are exact.

use std::{cmp::Reverse, collections::BinaryHeap, ops::RangeInclusive, sync::OnceLock};

use super::few_squares::most_edges_among;
use crate::{
    base::{Result, Stop},
    board::{Site, Walls},
    ledger::{Fact, LowerBound, Reason},
    reason::reasoner::{Findings, Question, Reasoner, Slice, Support},
};

/// Each partnership is routed this many times from each end, to even out the load.
const ROUNDS: u64 = 6;
/// The sizes on which this bound can be stronger than the searches, and is affordable.
const SQUARES: RangeInclusive<usize> = 100..=1600;
/// It runs on strips, which are this many times as long as wide. Elsewhere the cut search passes
/// it before the routes are ready.
const STRIP_RATIO: usize = 8;
/// What routing takes for each two squares, in work and in memory.
const WORK_PER_COUPLE: u64 = 5;
const BYTES_PER_COUPLE: usize = 16;
const NAME: &str = "isoperimetry";

#[derive(Default)]
pub(crate) struct IsoperimetricBound {
    has_spoken: bool,
}

impl Reasoner for IsoperimetricBound {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    /// It waits until the searches have had about as long as the routing takes.
    fn supports(&self, question: &Question) -> Support {
        let (area, length) = (question.site().area(), question.site().size().side());
        let is_strip = length >= STRIP_RATIO * (area / length);
        let is_due = SQUARES.contains(&area) && question.work_done > WORK_PER_COUPLE * (area * area) as u64;
        let is_wanted = question.most_walls.is_some() && question.is_only_size && !self.has_spoken;
        if is_strip && is_due && is_wanted { Support::Bound } else { Support::No }
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        self.has_spoken = true;
        question.announce(NAME, None);
        let (site, edges, stop) = (question.site(), question.pair.edges, question.stop);
        let slot = question.knowledge.table(OnceLock::<Isoperimetry>::new);
        let routes = slot.get().or_else(|| {
            let has_room = stop.has_room(BYTES_PER_COUPLE * site.area() * site.area());
            let routes = has_room.then(|| Isoperimetry::new(site, stop))??;
            Some(slot.get_or_init(|| routes))
        });
        let lower_bound = routes.map(|routes| LowerBound::AtLeast(routes.least_walls(site, edges)));
        let fact = lower_bound.map(|lower_bound| {
            Fact::new(Fact::EVERY_DEGREE, edges..=edges, lower_bound, Reason::Bound(NAME))
        });
        Ok(fact.into())
    }
}

#[derive(Debug)]
struct Scale {
    partners: usize,
    /// `busiest[k]` is the number of routes through the k busiest squares.
    busiest: Vec<u64>,
}

#[derive(Debug)]
struct Isoperimetry {
    /// The squares that have a move.
    squares: usize,
    scales: Vec<Scale>,
}

impl Isoperimetry {
    /// `None` if stopped.
    fn new(site: &Site, stop: &Stop) -> Option<Self> {
        let squares: Vec<usize> = (0..site.area()).filter(|&square| site.degree(square) > 0).collect();
        let nearest: Vec<Vec<usize>> =
            squares.iter().map(|&square| site.take_component(square, &mut vec![true; site.area()])).collect();
        let mut partners = nearest.iter().map(|reached| reached.len() - 1).min().unwrap_or(0);
        let mut scales = Vec::new();
        while partners >= 4 {
            scales.push(route(site, &nearest, partners, stop)?);
            partners /= 2;
        }
        Some(Self { squares: squares.len(), scales })
    }

    /// False only if `walls` walls cannot shut in `side` squares.
    fn can_part(&self, side: usize, walls: usize) -> bool {
        self.scales.iter().all(|scale| {
            let crossing = side * (scale.partners + 1).saturating_sub(side + walls);
            2 * ROUNDS * crossing as u64 <= scale.busiest[walls]
        })
    }

    /// No component with so many `edges` has fewer walls.
    fn least_walls(&self, site: &Site, edges: usize) -> Walls {
        let most_edges = |count| most_edges_among(site, count);
        let allows = |walls: usize, inside: usize| {
            let outside = self.squares - walls - inside;
            edges <= most_edges(inside)
                // An edge that is not the component's touches a wall or lies outside.
                && site.edges <= edges + site.top_degrees(walls) + most_edges(outside)
                && self.can_part(inside, walls) && self.can_part(outside, walls)
        };
        // A connected set has at most one more square than edges.
        let possible =
            |&walls: &usize| (0..=(self.squares - walls).min(edges + 1)).any(|inside| allows(walls, inside));
        Walls((0..=self.squares).find(possible).unwrap_or(self.squares))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::Workers,
        reason::{knowledge::SiteKnowledge, tests::consult},
        testing::{Planted, Setup, members},
        value::Pair,
    };

    #[test]
    fn on_a_strip_it_meets_a_wall_across_and_never_passes_it() {
        let strips = [(1, 120, "0,1+0,3"), (2, 60, "0,1"), (3, 50, "1,2"), (4, 40, "0,1+1,1")];
        let mut met = 0;
        for ((rows, columns, piece), torus) in
            strips.into_iter().flat_map(|strip| [(strip, false), (strip, true)])
        {
            let knowledge = SiteKnowledge::new(Setup { torus, ..Setup::plain(rows, columns, piece) }.site());
            let (site, stop) = (&knowledge.site, Stop::never());
            for width in 6..columns - 10 {
                let mut left: Vec<bool> = (0..site.area()).map(|square| square % columns < width).collect();
                let inside = site.take_component(0, &mut left);
                let walls = Walls(site.rim(&inside).len());
                let pair = Pair { degree: 1, edges: site.edges_within(&inside) };
                let question = Question::at(&knowledge, pair, Some(walls), &stop);
                assert_eq!(IsoperimetricBound::default().supports(&question), Support::Bound);
                let fact = consult(&mut IsoperimetricBound::default(), &question, Workers::alone(), 0)
                    .remove(0)
                    .fact;
                let lower_bound = fact.unwrap().lower_bound;
                assert!(lower_bound <= LowerBound::AtLeast(walls), "{piece}, {width}");
                met += usize::from(lower_bound == LowerBound::AtLeast(walls));
            }
        }
        assert!(met > 100, "{met}");
    }

    #[test]
    fn it_never_passes_the_optimum_and_often_meets_it() {
        let mut met = 0;
        for setup in Setup::small(150, 16) {
            let site = setup.site();
            let routes = Isoperimetry::new(&site, &Stop::never()).unwrap();
            for (pair, least) in setup.fewest_walls() {
                let bound = routes.least_walls(&site, pair.edges);
                assert!(bound <= least, "{pair:?}, {setup:?}");
                met += usize::from(least > Walls(1) && bound == least);
            }
        }
        assert!(met > 100, "{met}");
    }

    #[test]
    fn every_real_separation_passes_the_traffic_test() {
        let plain = [(4, 5, "0,1"), (4, 5, "1,2"), (3, 6, "0,1+1,1"), (1, 15, "0,1")];
        for setup in plain.map(|(rows, columns, piece)| Setup::plain(rows, columns, piece)) {
            let routes = Isoperimetry::new(&setup.site(), &Stop::never()).unwrap();
            setup.each_board(|obstacles, start, component, _, _| {
                let is_first = members(component).next() == Some(start);
                assert!(
                    !is_first
                        || routes.can_part(component.count_ones() as usize, obstacles.count_ones() as usize)
                );
            });
            assert!(!routes.can_part(setup.area() / 2, usize::from(setup.rows > 1)));
        }
    }

    #[test]
    fn both_sides_of_a_planted_wall_pass_the_traffic_test() {
        let mut tight = 0;
        for Planted { setup, placement, walls: Walls(walls), .. } in Planted::series(13).take(150) {
            let routes = Isoperimetry::new(&setup.site(), &Stop::never()).unwrap();
            let sides = [placement.inside.len(), routes.squares - walls - placement.inside.len()];
            assert!(sides.iter().all(|&side| routes.can_part(side, walls)), "{placement:?}, {setup:?}");
            tight += usize::from(walls > 1 && sides.iter().any(|&side| !routes.can_part(side, walls - 1)));
        }
        assert!(tight > 2, "{tight}");
    }
}
