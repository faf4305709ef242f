//! Known boards of 10×10 to 30×30, where brute force cannot go. No bound may deny one.
//!
//! A loose board would excuse a bound that is slightly too strong, so most shapes are ones that
//! are optimal or nearly so.

use fastrand::Rng;

use super::brute::{PIECES, Setup};
use crate::{
    board::{Placement, Walls},
    value::Pair,
};

#[derive(Debug)]
pub struct Planted {
    pub setup: Setup,
    pub placement: Placement,
    pub pair: Pair,
    pub walls: Walls,
}

impl Planted {
    /// The same endless series on every run, of boards with at most `most_side` rows and columns.
    pub fn series(most_side: usize) -> impl Iterator<Item = Self> {
        let mut randoms = [Rng::with_seed(11), Rng::with_seed(12)];
        let is_twisted = [false, false, true].into_iter().cycle();
        is_twisted.filter_map(move |is_twisted| {
            Self::random(&mut randoms[usize::from(is_twisted)], most_side, is_twisted)
        })
    }

    fn random(random: &mut Rng, most_side: usize, is_twisted: bool) -> Option<Self> {
        let rows = random.usize(10..=most_side);
        let columns = if random.bool() { rows } else { random.usize(10..=most_side) };
        let piece = PIECES[random.usize(..2 * PIECES.len()).saturating_sub(PIECES.len())];
        let mut setup = Setup { torus: random.u8(..5) == 0, ..Setup::plain(rows, columns, piece) };
        let has_pins = random.bool();
        let mut allowed = match random.u8(..6) {
            0 => scattered(&setup, random),
            1 => blob(&setup, random),
            2 => behind_bottleneck(&mut setup, random),
            _ => behind_wall(&setup, random),
        };
        if has_pins {
            setup.blocked.extend((0..random.usize(..4)).map(|_| random.usize(..rows * columns)));
            setup.blocked.sort_unstable();
            setup.blocked.dedup();
        }
        if is_twisted {
            setup = setup.twisted(random);
            make_symmetric(&setup, &mut allowed, random.bool());
        }
        let site = setup.site();
        let can_start = |&square: &usize| allowed[square] && site.degree_in(square, &allowed) > 0;
        let start = random.choice((0..site.area()).filter(can_start).collect::<Vec<_>>())?;
        let degree = site.degree_in(start, &allowed);
        let placement = Placement { start, inside: site.take_component(start, &mut allowed) };
        setup.is_symmetric(&placement.inside).then_some(())?;
        if has_pins {
            let rim = site.flags(&site.rim(&placement.inside));
            setup.start = random.bool().then_some(start);
            let is_open = |square: usize| !rim[square] && !site.is_blocked(square);
            setup.open = (0..site.area()).filter(|&square| is_open(square) && random.u8(..30) == 0).collect();
        }
        let pair = Pair { degree, edges: site.edges_within(&placement.inside) };
        Some(Self { walls: site.walls(&placement), setup, placement, pair })
    }
}

/// Takes in the images of what is `allowed`, or else drops those of what is not, and then those of the blocked squares.
fn make_symmetric(setup: &Setup, allowed: &mut [bool], is_union: bool) {
    let kept = (0..setup.area()).filter(|&square| allowed[square] == is_union).collect();
    let mut spread = |value, mut squares: Vec<usize>| {
        let mut is_seen = vec![false; setup.area()];
        while let Some(square) = squares.pop() {
            allowed[square] = value;
            squares.extend(
                setup.images(square).flatten().filter(|&image| !std::mem::replace(&mut is_seen[image], true)),
            );
        }
    };
    spread(is_union, kept);
    spread(false, setup.blocked.clone());
}

fn by_coordinates(setup: &Setup, keep: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    (0..setup.area()).map(|square| keep(square / setup.columns, square % setup.columns)).collect()
}

/// The whole board but a few squares, some of them around one square so as to cut it off.
fn scattered(setup: &Setup, random: &mut Rng) -> Vec<bool> {
    let mut allowed = vec![true; setup.area()];
    (0..random.usize(..6) * random.usize(..3)).for_each(|_| allowed[random.usize(..setup.area())] = false);
    if random.bool() {
        setup.site().neighbours(random.usize(..2)).for_each(|near| allowed[near] = false);
    }
    allowed
}

/// A small connected set, often in a corner.
fn blob(setup: &Setup, random: &mut Rng) -> Vec<bool> {
    let site = setup.site();
    let mut squares = vec![if random.bool() { 0 } else { random.usize(..setup.area()) }];
    for _ in 0..random.usize(1..20) {
        let walls_with =
            |&next: &usize| site.rim(&[&squares[..], &[next]].concat()).len() + random.usize(..2);
        let next = site.rim(&squares).into_iter().min_by_key(walls_with);
        squares.extend(next);
    }
    site.flags(&squares)
}

/// Either side of a quarter octagon or a straight line, with a few more obstacles.
fn behind_wall(setup: &Setup, random: &mut Rng) -> Vec<bool> {
    let (reach, is_line) = (random.usize(2..setup.rows - 2), random.u8(..3) == 0);
    let corner = by_coordinates(setup, |row, column| {
        row < reach && (is_line || column < reach && 3 * (row + column) < 4 * reach)
    });
    let mut allowed = corner.clone();
    if random.bool() {
        let site = setup.site();
        allowed =
            (0..setup.area()).map(|square| !corner[square] && site.degree_in(square, &corner) == 0).collect();
    }
    (0..random.usize(..3)).for_each(|_| allowed[random.usize(..setup.area())] = false);
    allowed
}

/// Pins a band of obstacles with a few holes. Walls in the holes then part two large regions.
fn behind_bottleneck(setup: &mut Setup, random: &mut Rng) -> Vec<bool> {
    let first = random.usize(3..setup.rows - 5);
    let band = by_coordinates(setup, |row, _| (first..first + 3).contains(&row));
    let holes = random.usize(1..4);
    let is_hole = |square: usize| (4..4 + holes).contains(&(square % setup.columns));
    setup.blocked = (0..setup.area()).filter(|&square| band[square] && !is_hole(square)).collect();
    by_coordinates(setup, |row, _| row < first)
}
