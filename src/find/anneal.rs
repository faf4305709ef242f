//! Simulated annealing over connected sets of squares. It finds boards and proves nothing.
//!
//! A move flips one square in or out. Its effect on edges and walls comes from population
//! counts of the square's neighbour masks, and connectivity is checked only once it is accepted.
//! Under a symmetry, a move flips a whole orbit.

use fastrand::Rng;

use super::{
    aim::{Aim, Climate, Tally},
    shapes::random_region,
};
use crate::{
    base::{Stop, accelerated},
    board::{Placement, Site},
    value::Pair,
};

/// Between two looks at the stop condition. A step may have to search a whole large component.
const STEPS_PER_POLL: u64 = 256;
/// Searching so many squares for connectivity takes as long as a step.
const SEARCHED_PER_STEP: u64 = 4;
/// Flipping a square there and back takes as long as so many steps.
const STEPS_PER_TRIAL: u64 = 6;

/// 64 squares' worth of state.
#[derive(Clone, Copy, Default)]
struct Word {
    inside: u64,
    /// Squares with at least one inside neighbour.
    touched: u64,
    /// Squares with exactly one.
    touched_once: u64,
    pinned_open: u64,
}

pub(crate) struct Annealer<'a> {
    site: &'a Site,
    pair: Pair,
    /// Square s has its neighbours in `masks[offsets[s]..offsets[s + 1]]`, as (word, bits).
    masks: Vec<(usize, u64)>,
    offsets: Vec<usize>,
    words: Vec<Word>,
    contacts: Vec<u8>,
    /// Every wall, and some former walls that are dropped when drawn.
    wall_list: Vec<usize>,
    listed: Vec<bool>,
    start: usize,
    tally: Tally,
    queue: Vec<usize>,
    /// The squares that have been searched for connectivity.
    searched: u64,
    steps: u64,
}

fn bit(square: usize) -> u64 {
    1 << (square % 64)
}

impl<'a> Annealer<'a> {
    pub fn new(site: &'a Site, pair: Pair) -> Self {
        let (mut masks, mut offsets) = (Vec::<(usize, u64)>::new(), vec![0]);
        for square in 0..site.area() {
            for near in site.neighbours(square) {
                match masks[offsets[square]..].iter_mut().find(|(word, _)| *word == near / 64) {
                    Some((_, mask)) => *mask |= bit(near),
                    None => masks.push((near / 64, bit(near))),
                }
            }
            offsets.push(masks.len());
        }
        Self {
            site,
            pair,
            masks,
            offsets,
            words: Vec::new(),
            contacts: Vec::new(),
            wall_list: Vec::new(),
            listed: Vec::new(),
            start: 0,
            tally: Tally::default(),
            queue: Vec::new(),
            searched: 0,
            steps: 0,
        }
    }

    /// Cools again and again for one slice, mostly from random regions and sometimes from
    /// `incumbent`. Returns the best placement met that meets the aim.
    pub fn search(
        &mut self,
        incumbent: Option<&Placement>,
        mut aim: Aim,
        work: u64,
        stop: &Stop,
        random: &mut Rng,
    ) -> Option<Placement> {
        let (area, end, mut best) = (self.site.area() as u64, self.work_done() + work, None);
        while self.work_done() < end && !stop.reached() {
            let steps = ((8 * area) << random.u32(..7)).min(2 * work).max(2 * area);
            self.steps += steps + 8 * area;
            match best.as_ref().or(incumbent).filter(|_| random.u8(..3) == 0) {
                Some(placement) => self.reset(placement),
                None => self.reset(&random_region(self.site, self.pair, random)?),
            }
            if let Some((tally, placement)) = accelerated(
                #[inline(always)]
                || self.cool(steps, aim, random, stop),
            ) {
                best = Some(placement);
                let Some(higher) = aim.beyond(tally) else { break };
                aim = higher;
            }
        }
        best
    }

    /// In the units of a slice. A cooling is never cut short, so this can be far more than was asked for.
    pub fn work_done(&self) -> u64 {
        (self.steps + self.searched / SEARCHED_PER_STEP) / 2
    }

    fn reset(&mut self, placement: &Placement) {
        let area = self.site.area();
        (self.words, self.contacts, self.listed) =
            (vec![Word::default(); area.div_ceil(64)], vec![0; area], vec![false; area]);
        self.site.pins.open.iter().for_each(|&square| self.words[square / 64].pinned_open |= bit(square));
        (self.start, self.tally) = (placement.start, Tally::default());
        self.wall_list.clear();
        for &square in &placement.inside {
            self.tally = self.after_flip(square);
            self.flip(square);
        }
        let mut walls = std::mem::take(&mut self.wall_list);
        walls.retain(|&square| {
            self.listed[square] = !self.is_inside(square);
            self.listed[square]
        });
        self.wall_list = walls;
    }

    #[inline(always)]
    fn cool(
        &mut self,
        steps: u64,
        mut aim: Aim,
        random: &mut Rng,
        stop: &Stop,
    ) -> Option<(Tally, Placement)> {
        let (climate, degree, mut best) =
            (Climate::random(self.pair, aim, random), self.pair.degree as i32, None);
        for step in 0..steps {
            if step % STEPS_PER_POLL == STEPS_PER_POLL - 1 && stop.reached() {
                break;
            }
            if aim.is_met(self.tally, self.pair) {
                let inside = (0..self.site.area()).filter(|&square| self.is_inside(square)).collect();
                best = Some((self.tally, Placement { start: self.start, inside }));
                let Some(higher) = aim.beyond(self.tally) else { break };
                aim = higher;
            }
            let start_degree = self.tally.start_degree;
            let square = self.draw(random);
            let (is_inside, contacts) = (self.is_inside(square), i32::from(self.contacts[square]));
            if is_inside
                && (contacts - degree).abs() <= (start_degree - degree).abs()
                && self.site.may_start(square)
                && self.site.degree(square) >= self.pair.degree
                && random.bool()
            {
                (self.start, self.tally.start_degree) = (square, contacts);
            }
            if square == self.start || contacts == 0 {
                continue;
            }
            let is_alone = self.site.orbits.are_trivial();
            let Some(after) =
                (if is_alone { Some(self.after_flip(square)) } else { self.after_orbit_flip(square) })
            else {
                continue;
            };
            let rise = (climate.cost(after) - climate.cost(self.tally))
                / (climate.hot + (climate.cold - climate.hot) * step as f32 / steps as f32);
            // (1 + rise/16)^-16 stands in for exp(-rise); it is the same on every platform.
            let odds = (0..4).fold(1.0 + rise / 16.0, |power, _| power * power);
            let is_accepted = rise <= 0.0 || random.f32() * odds < 1.0;
            if is_accepted && !is_alone {
                self.flip_orbit(square, after);
            } else if is_accepted && !(is_inside && self.is_bridge(square)) {
                self.tally = after;
                self.flip(square);
            }
        }
        best
    }

    /// `None` if the orbit must stay as it is. Its squares can share neighbours, so all but one are flipped on trial.
    #[inline(always)]
    fn after_orbit_flip(&mut self, square: usize) -> Option<Tally> {
        let (before, mates) = (self.tally, self.site.orbits.of(square).skip(1));
        if !self.site.may_be_inside(square) || mates.clone().any(|mate| mate == self.start) {
            return None;
        }
        for mate in mates.clone() {
            self.tally = self.after_flip(mate);
            self.flip(mate);
            self.steps += STEPS_PER_TRIAL;
        }
        let after = self.after_flip(square);
        mates.for_each(|mate| self.flip(mate));
        self.tally = before;
        Some(after)
    }

    /// Does nothing if the set would fall apart on the way.
    #[inline(always)]
    fn flip_orbit(&mut self, square: usize, after: Tally) {
        let orbit = self.site.orbits.of(square);
        for (done, mate) in orbit.clone().enumerate() {
            if self.is_inside(mate) && self.is_bridge(mate) {
                return orbit.take(done).for_each(|mate| self.flip(mate));
            }
            self.flip(mate);
        }
        self.tally = after;
    }

    /// A square to flip: mostly at a wall, where the useful moves are.
    #[inline(always)]
    fn draw(&mut self, random: &mut Rng) -> usize {
        // One random word serves three choices: its low bits, and 24 bits from each `shift`.
        let dice = random.u64(..);
        let below = |count: usize, shift: u32| (((dice >> shift & 0xff_ffff) * count as u64) >> 24) as usize;
        if self.wall_list.is_empty() || dice.is_multiple_of(64) {
            return below(self.site.area(), 8);
        }
        let position = below(self.wall_list.len(), 8);
        let wall = self.wall_list[position];
        if self.is_inside(wall) || self.contacts[wall] == 0 {
            self.listed[self.wall_list.swap_remove(position)] = false;
        }
        self.site.neighbours(wall).nth(below(2 * self.site.degree(wall), 32)).unwrap_or(wall)
    }

    #[inline(always)]
    fn is_inside(&self, square: usize) -> bool {
        self.words[square / 64].inside & bit(square) != 0
    }

    #[inline(always)]
    fn masks_of(&self, square: usize) -> &[(usize, u64)] {
        &self.masks[self.offsets[square]..self.offsets[square + 1]]
    }

    #[inline(always)]
    fn after_flip(&self, square: usize) -> Tally {
        let leaving = self.is_inside(square);
        let contacts = i32::from(self.contacts[square]);
        // The change if the square joins; leaving is the same change backwards.
        let mut walls = -contacts.min(1);
        let mut clashes = walls * i32::from(self.words[square / 64].pinned_open & bit(square) != 0);
        let mut at_start = 0;
        for &(index, mask) in self.masks_of(square) {
            let word = self.words[index];
            let dependent = mask & !word.inside & if leaving { word.touched_once } else { !word.touched };
            walls += dependent.count_ones() as i32;
            clashes += (dependent & word.pinned_open).count_ones() as i32;
            at_start += i32::from(index == self.start / 64 && mask & bit(self.start) != 0);
        }
        let (sign, now) = (if leaving { -1 } else { 1 }, self.tally);
        Tally {
            edges: now.edges + sign * contacts,
            squares: now.squares + sign,
            walls: now.walls + sign * walls,
            clashes: now.clashes + sign * clashes,
            start_degree: now.start_degree + sign * at_start,
        }
    }

    #[inline(always)]
    fn flip(&mut self, square: usize) {
        let change = if self.is_inside(square) { -1 } else { 1 };
        self.words[square / 64].inside ^= bit(square);
        let site = self.site;
        for near in site.neighbours(square) {
            let contacts = self.contacts[near].wrapping_add_signed(change);
            self.contacts[near] = contacts;
            let word = &mut self.words[near / 64];
            word.touched = word.touched & !bit(near) | u64::from(contacts > 0) << (near % 64);
            word.touched_once = word.touched_once & !bit(near) | u64::from(contacts == 1) << (near % 64);
            if change == 1 && contacts == 1 {
                self.list(near);
            }
        }
        if change == -1 {
            self.list(square);
        }
    }

    #[inline(always)]
    fn list(&mut self, square: usize) {
        if !std::mem::replace(&mut self.listed[square], true) {
            self.wall_list.push(square);
        }
    }

    /// Whether the set would fall apart without `square`.
    #[inline(always)]
    fn is_bridge(&mut self, square: usize) -> bool {
        let mut missing = self.contacts[square] - 1;
        let Some(first) = self.site.neighbours(square).find(|&near| missing > 0 && self.is_inside(near))
        else {
            return false;
        };
        // Visited squares are taken out of the set, and put back at the end.
        let mut queue = std::mem::take(&mut self.queue);
        queue.extend([square, first]);
        queue.iter().for_each(|&seen| self.words[seen / 64].inside ^= bit(seen));
        let mut next = 1;
        while missing > 0
            && let Some(&from) = queue.get(next)
        {
            next += 1;
            for &(index, mask) in &self.masks[self.offsets[from]..self.offsets[from + 1]] {
                let mut fresh = self.words[index].inside & mask;
                self.words[index].inside ^= fresh;
                while fresh != 0 {
                    queue.push(64 * index + fresh.trailing_zeros() as usize);
                    fresh &= fresh - 1;
                }
            }
            missing = self
                .masks_of(square)
                .iter()
                .map(|&(index, mask)| (self.words[index].inside & mask).count_ones() as u8)
                .sum();
        }
        self.searched += queue.len() as u64;
        queue.drain(..).for_each(|seen| self.words[seen / 64].inside ^= bit(seen));
        self.queue = queue;
        missing > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        board::Walls,
        testing::{Planted, Setup, pairs},
    };

    fn within(walls: usize) -> Aim {
        Aim { most_walls: Some(Walls(walls)), ..Aim::default() }
    }

    #[test]
    fn the_running_counts_equal_a_recount() {
        let mut random = Rng::with_seed(0);
        for Planted { setup, placement, pair, .. } in Planted::series(30).take(60) {
            let site = setup.site();
            let mut annealer = Annealer::new(&site, Pair { edges: pair.edges / 2 + 8, ..pair });
            annealer.reset(&placement);
            for steps in [0, 1, 10, 100, 3000] {
                annealer.cool(steps, within(0), &mut random, &Stop::never());
                let inside: Vec<usize> =
                    (0..site.area()).filter(|&square| annealer.is_inside(square)).collect();
                let (rim, mut flags) = (site.rim(&inside), site.flags(&inside));
                let recount = Tally {
                    edges: site.edges_within(&inside) as i32,
                    squares: inside.len() as i32,
                    walls: rim.len() as i32,
                    clashes: rim.iter().filter(|wall| setup.open.contains(wall)).count() as i32,
                    start_degree: site.degree_in(annealer.start, &flags) as i32,
                };
                assert_eq!(annealer.tally, recount, "{setup:?}");
                assert!(site.is_symmetric(&inside));
                assert!(rim.iter().all(|wall| annealer.wall_list.contains(wall)));
                assert_eq!(site.take_component(annealer.start, &mut flags).len(), inside.len());
            }
        }
    }

    #[test]
    fn what_it_finds_is_valid() {
        let (mut random, mut finds) = (Rng::with_seed(0), 0);
        for setup in Setup::small(60, 20) {
            let site = setup.site();
            for pair in pairs(&site).step_by(7) {
                let walls = random.usize(..10);
                let found =
                    Annealer::new(&site, pair).search(None, within(walls), 3000, &Stop::never(), &mut random);
                finds +=
                    found.inspect(|found| setup.assert_valid(found, pair, Some(Walls(walls)))).iter().count();
            }
        }
        assert!(finds > 100, "{finds}");
    }

    /// Three scattered obstacles, and a wall of 27 where scattered ones would need 33.
    #[test]
    fn it_finds_both_kinds_of_board() {
        for (side, degree, edges, walls) in [(8, 3, 150, 3), (30, 6, 2991, 30)] {
            let (site, random) = (Setup::plain(side, side, "1,2").site(), &mut Rng::with_seed(0));
            let mut annealer = Annealer::new(&site, Pair { degree, edges });
            assert!(annealer.search(None, within(walls), 1_000_000, &Stop::never(), random).is_some());
        }
    }
}
