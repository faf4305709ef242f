//! A lower bound for boards of any size, from the square grids that a leaper's graph contains.
//!
//! For a leap (p, q) with p < q, the squares (i·q + p·[m is odd], m·q + p·[i is odd]) form a grid: a move changes i or m
//! by one. The pattern repeats every 2q squares, with four squares in each period. So of its N translates, each
//! square that the start could reach lies in four, and with k obstacles some translate has at most w = 4k/N.
//!
//! 1. If w is below both sides of that grid, some row and some column of it have no obstacle. They cross, so all such
//!    lines have one label. Say it is outside; for inside, exchange the words.
//! 2. Then at most w(w − 1)/2 of the grid's squares are inside. Take the j rows with the most, and let the last have a.
//!    Each has an obstacle. On the way to an empty row from the nearest of them, the count falls by a, and each fall by one is
//!    an obstacle in the next row. So a ≤ w − j. This is the grid's isoperimetric inequality (Bollobás and Leader, 1991).
//! 3. A move takes each translate onto another, and an inside square to one that is inside, an obstacle or off the
//!    board. So with each move on the way from that grid, a translate gains at most k inside squares, and those
//!    that the move takes off the board.
//! 4. Few inside squares have few edges, and few outside squares lose few.

use std::collections::VecDeque;

use crate::{
    base::Result,
    board::{Site, Walls},
    ledger::{Fact, LowerBound, Reason},
    reason::reasoner::{Findings, Question, Reasoner, Slice, Support},
    value::Pair,
};

const NAME: &str = "counting on grids";
/// Up to here, the cut search passes this bound within milliseconds.
const SMALL_SQUARES: usize = 1024;

#[derive(Default)]
pub(crate) struct GridBound {
    has_spoken: bool,
}

impl Reasoner for GridBound {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        let is_wanted = question.most_walls.is_some() && !self.has_spoken;
        if is_wanted && question.site().area() > SMALL_SQUARES { Support::Bound } else { Support::No }
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        self.has_spoken = true;
        let lower_bound = LowerBound::AtLeast(least_walls(question.site(), question.pair));
        Ok(Some(Fact::about(question.pair, lower_bound, Reason::Bound(NAME))).into())
    }
}

fn least_walls(site: &Site, pair: Pair) -> Walls {
    let starts = (0..site.area()).filter(|&square| site.can_start(square, pair.degree, pair.edges));
    let Some(reached) = starts.map(|start| site.reachable_edges(start)).min() else { return Walls(0) };
    let degree = site.max_degree();
    let least_obstacles = |grids: Grids| {
        let allows = |&obstacles: &usize| {
            grids.smaller_side(obstacles).is_none_or(|squares| {
                let among = degree * squares / 2;
                pair.edges <= among || reached <= pair.edges + among + degree * obstacles
            })
        };
        (0..).find(allows).expect("enough obstacles allow anything")
    };
    let all = site.geometry.piece.leaps().iter().filter_map(|&leap| Grids::new(site, leap));
    Walls(all.map(least_obstacles).max().unwrap_or(0).saturating_sub(site.pins.blocked.len()))
}

/// The translates of one leap's grid, on the board without its pins and seams.
struct Grids {
    /// Those that moves lead to from one of them, and the fewest moves to each, added up.
    translates: usize,
    moves: usize,
    /// No whole grid on the board has a shorter side.
    side: usize,
    /// The most squares of a translate that are on the board, but not in that grid.
    fringe: usize,
    /// The most squares of a translate that one move takes off the board.
    margin: usize,
}

impl Grids {
    /// `None` if the leap has no grid, or a seam could lead from one set of translates to another.
    fn new(site: &Site, (short, long): (usize, usize)) -> Option<Self> {
        let (rows, columns, period) = (site.size().rows(), site.size().columns(), 2 * long);
        if short == long || period > rows.min(columns) {
            return None;
        }
        let jumps = site.geometry.piece.jumps();
        let (mut moves, mut queue) = (vec![None; period * period], VecDeque::from([(0_isize, 0_isize, 0)]));
        while let Some((down, right, count)) = queue.pop_front() {
            let [row, column] = [down, right].map(|offset| offset.rem_euclid(period as isize) as usize);
            if moves[row * period + column].is_none() {
                moves[row * period + column] = Some(count);
                queue.extend(jumps.iter().map(|jump| (down + jump.0, right + jump.1, count + 1)));
            }
        }
        let translates = moves.iter().flatten().count();
        // Each row of the board meets at most one of the four squares of a period, or two if the leap is straight.
        let in_line = |length: usize| length.div_ceil(period) * if short == 0 { 2 } else { 1 };
        let leaving = |&(down, right): &(isize, isize)| {
            down.unsigned_abs() * in_line(columns) + right.unsigned_abs() * in_line(rows)
        };
        (translates == moves.len() || site.geometry.shape.wraps() == [false; 2]).then(|| Self {
            translates,
            moves: moves.iter().flatten().sum(),
            side: (rows.min(columns) - short) / long,
            // At each side of the board, one line of the grid can have just every other square on it.
            fringe: if short == 0 { 0 } else { 2 * (in_line(rows) + in_line(columns)) },
            margin: jumps.iter().map(leaving).max().unwrap_or(0),
        })
    }

    /// With so many obstacles, the inside or else the outside has at most this many squares that a move could
    /// lead to. `None` if they are enough to cut across every grid.
    fn smaller_side(&self, obstacles: usize) -> Option<usize> {
        let walls = 4 * obstacles / self.translates;
        let in_translate = walls * walls.saturating_sub(1) / 2 + self.fringe;
        (walls < self.side)
            .then(|| (self.translates * in_translate + self.moves * (obstacles + self.margin)) / 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Planted, Setup};

    /// Steps 1 to 3, which hold for any set. Returns whether they said anything.
    fn assert_a_side_is_small(site: &Site, inside: &[usize]) -> bool {
        let (walls, mut has_spoken) = (site.rim(inside).len(), false);
        let reached = site.take_component(inside[0], &mut vec![true; site.area()]).len();
        let smaller = inside.len().min(reached - inside.len() - walls);
        for grids in site.geometry.piece.leaps().iter().filter_map(|&leap| Grids::new(site, leap)) {
            let most = grids.smaller_side(walls + site.pins.blocked.len());
            assert!(most.is_none_or(|most| smaller <= most), "{inside:?} on {site:?}");
            has_spoken |= most.is_some();
        }
        has_spoken
    }

    #[test]
    fn it_never_passes_the_optimum() {
        let mut positive = 0;
        let grids = [(4, 5), (3, 7), (2, 10)].map(|(rows, columns)| Setup::plain(rows, columns, "0,1"));
        for setup in Setup::small(150, 16).chain(grids) {
            let site = setup.site();
            for (pair, least) in setup.fewest_walls() {
                assert!(least_walls(&site, pair) <= least, "{pair:?}, {setup:?}");
                positive += usize::from(least_walls(&site, pair) > Walls(0));
            }
        }
        assert!(positive > 0);
    }

    #[test]
    fn it_never_passes_a_planted_board() {
        let mut spoken = 0;
        for Planted { setup, placement, pair, walls } in Planted::series(90).take(200) {
            let site = setup.site();
            assert!(least_walls(&site, pair) <= walls, "{pair:?}, {setup:?}");
            spoken += usize::from(assert_a_side_is_small(&site, &placement.inside));
        }
        assert!(spoken > 50, "{spoken}");
    }

    /// The shapes that are best in the limit: a corner cut off by lines of these slopes, and half of the board.
    #[test]
    fn it_comes_close_to_the_best_walls_of_a_large_board() {
        let side = 300;
        for (piece, reach, span, percent) in
            [("1,2", 2, 3, 55), ("0,1", 1, 1, 90), ("0,1+1,1", 1, 2, 60), ("1,3", 3, 4, 30)]
        {
            let site = Setup::plain(side, side, piece).site();
            let octagon = |radius: usize| {
                move |(row, column): (usize, usize)| {
                    row.max(column) < radius && reach * (row + column) < span * radius
                }
            };
            let shapes: [&dyn Fn((usize, usize)) -> bool; 3] =
                [&octagon(130), &|place| !octagon(130)(place), &|place| {
                    place.0 + place.1 * usize::from(span == 1) < side / 2 + side / 2 * usize::from(span == 1)
                }];
            for shape in shapes {
                let mut allowed: Vec<bool> =
                    (0..site.area()).map(|square| shape(site.size().coordinates(square))).collect();
                let start = allowed.iter().position(|&is_allowed| is_allowed).unwrap();
                let degree = site.degree_in(start, &allowed);
                let inside = site.take_component(start, &mut allowed);
                let (Walls(bound), walls) = (
                    least_walls(&site, Pair { degree, edges: site.edges_within(&inside) }),
                    site.rim(&inside).len(),
                );
                assert!(bound <= walls && 100 * bound >= percent * walls, "{piece}: {bound} of {walls}");
            }
        }
    }
}
