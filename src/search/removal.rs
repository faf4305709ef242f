//! Lists sets of obstacles that lose few edges: the cheap way to settle a nearly full board,
//! or one with very few walls.

use std::sync::Arc;

use super::{Progress, Prover, Slice};
use crate::{
    board::{Placement, Site},
    query::Pair,
};

pub(crate) struct Removal {
    site: Arc<Site>,
    pair: Pair,
    most_removed: usize,
    /// The most edges that can be lost without touching a removed square.
    slack: usize,
    candidates: Vec<usize>,
    /// Rising positions in `candidates` of the removed squares, and the next one to try.
    chosen: Vec<usize>,
    next: usize,
    began: bool,
    open: Vec<bool>,
    degrees: Vec<usize>,
    /// The number of open squares of each degree that may be the start.
    starts_by_degree: Vec<usize>,
    lost: usize,
}

impl Removal {
    /// With no limit on walls. If a board exists, blocking everything outside its component
    /// (pinned squares aside) is a removal that loses no other edges than those between pins.
    pub fn any(site: Arc<Site>, pair: Pair) -> Self {
        let slack = site.edges_within(&site.pins.open);
        Self::new(site, pair, usize::MAX, slack)
    }

    /// With at most `most_removed` walls, behind which at most `slack` edges can be cut off.
    pub fn new(site: Arc<Site>, pair: Pair, most_removed: usize, slack: usize) -> Self {
        let area = site.area();
        let degrees: Vec<usize> = (0..area).map(|square| site.degree(square)).collect();
        let mut starts_by_degree = vec![0; site.max_degree().max(pair.degree) + 1];
        (0..area)
            .filter(|&square| site.may_start(square))
            .for_each(|square| starts_by_degree[degrees[square]] += 1);
        let candidates =
            (0..area).filter(|&square| degrees[square] > 0 && site.may_be_wall(square)).collect();
        let open = (0..area).map(|square| !site.is_blocked(square)).collect();
        Self {
            site,
            pair,
            most_removed,
            slack,
            candidates,
            chosen: Vec::new(),
            next: 0,
            began: false,
            open,
            degrees,
            starts_by_degree,
            lost: 0,
        }
    }

    fn set_open(&mut self, square: usize, open: bool) {
        let change = if open { 1 } else { -1 };
        let count = |total: &mut usize, change: isize| *total = total.wrapping_add_signed(change);
        self.open[square] = open;
        count(&mut self.lost, -change * self.degrees[square] as isize);
        if self.site.may_start(square) {
            count(&mut self.starts_by_degree[self.degrees[square]], change);
        }
        for near in self.site.neighbours(square) {
            let before = self.degrees[near];
            count(&mut self.degrees[near], change);
            if self.open[near] && self.site.may_start(near) {
                self.starts_by_degree[before] -= 1;
                self.starts_by_degree[self.degrees[near]] += 1;
            }
        }
    }

    /// Whether a removal that has lost `lost` edges can still lose exactly enough with `more`
    /// squares. Losses only grow, each square by at most the largest degree.
    fn can_finish(&self, lost: usize, more: usize) -> bool {
        let most = self.site.max_degree().saturating_mul(more).saturating_add(self.slack);
        self.site.edges.checked_sub(self.pair.edges + lost).is_some_and(|left| left <= most)
    }

    /// Looks for a component of the open squares that has the pair.
    fn examine(&self, work: &mut u64) -> Option<Placement> {
        if !self.can_finish(self.lost, 0) || self.starts_by_degree[self.pair.degree] == 0 {
            return None;
        }
        *work += self.site.area() as u64 / 3;
        let mut unseen = self.open.clone();
        let mut starts = (0..self.site.area())
            .filter(|&square| self.degrees[square] == self.pair.degree && self.site.may_start(square));
        starts.find_map(|start| {
            let inside = self.site.take_component(start, &mut unseen);
            let degree_sum: usize = inside.iter().map(|&square| self.degrees[square]).sum();
            (!inside.is_empty() && degree_sum == 2 * self.pair.edges).then_some(Placement { start, inside })
        })
    }
}

impl Prover for Removal {
    fn name(&self) -> &'static str {
        "listing removals"
    }

    fn advance(&mut self, slice: Slice) -> Progress {
        let mut work = 0;
        let mut changed = !std::mem::replace(&mut self.began, true);
        loop {
            if changed && let Some(placement) = self.examine(&mut work) {
                return Progress::Found(placement);
            }
            if work >= slice.work {
                return Progress::Paused;
            }
            let more = self.most_removed - self.chosen.len();
            let fits = |&position: &usize| {
                self.can_finish(self.lost + self.degrees[self.candidates[position]], more - 1)
            };
            let end = if more > 0 { self.candidates.len() } else { self.next };
            let found = (self.next..end).find(fits);
            work += 1 + (found.unwrap_or(end) - self.next) as u64 / 32;
            changed = found.is_some();
            let Some(position) = found.or_else(|| self.chosen.pop()) else { return Progress::Exhausted };
            self.set_open(self.candidates[position], !changed);
            self.chosen.extend(found);
            self.next = position + 1;
        }
    }
}
