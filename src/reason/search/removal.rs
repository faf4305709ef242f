//! Lists sets of obstacles that lose few edges: the cheap way to settle a nearly full board,
//! or one with very few walls. Under a symmetry it removes whole orbits.

use std::sync::Arc;

use serde_json::{Value, json};

use super::lowest_limit::{AtLowestLimit, LimitedSearch};
use crate::{
    base::Result,
    board::{Placement, Site, Walls},
    reason::{
        bounds::core_bound::Core,
        reasoner::{Findings, Fit, Progress, Question, Reasoner, Sieve, Slice, Support, WHOLE_SHARE},
    },
    value::Pair,
};

const NAME: &str = "listing removals";
/// So few walls have so few places that nothing else need run.
const FEW_WALLS: Walls = Walls(2);
/// A board is nearly full if it loses no more edges than this many obstacles can take.
const NEARLY_FULL_OBSTACLES: usize = 4;

#[derive(Default)]
pub(crate) struct RemovalSearch(AtLowestLimit);

/// The most edges that can lie behind `walls` walls, if a core says.
fn hidden_edges(question: &Question, walls: Walls) -> Option<usize> {
    Core::of(question.knowledge, walls, question.stop)?.hidden_edges(question.pair)
}

impl Reasoner for RemovalSearch {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        let (site, pair) = (question.site(), question.pair);
        match question.lowest_limit() {
            _ if pair.degree == 0 => Support::No,
            Some(walls) if walls <= FEW_WALLS && hidden_edges(question, walls).is_some() => {
                Support::Race(Fit::Decisive, WHOLE_SHARE)
            }
            Some(_) => Support::Race(Fit::General, WHOLE_SHARE / 2),
            None if site.edges <= pair.edges + NEARLY_FULL_OBSTACLES * site.max_degree() => {
                Support::Race(Fit::General, WHOLE_SHARE)
            }
            None => Support::No,
        }
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        self.0.advance(question, slice, NAME, |limit| Box::new(Removal::for_question(question, limit)))
    }

    fn bookmark(&self) -> Option<Value> {
        self.0.bookmark()
    }
}

struct Removal {
    site: Arc<Site>,
    pair: Pair,
    most_removed: usize,
    /// The most edges that can be lost without touching a removed square.
    slack: usize,
    /// The leaders of the orbits that may be removed.
    candidates: Vec<usize>,
    /// Rising positions in `candidates` of the removed orbits, and the next one to try.
    chosen: Vec<usize>,
    next: usize,
    began: bool,
    open: Vec<bool>,
    degrees: Vec<usize>,
    /// The number of open squares of each degree that may be the start.
    starts_by_degree: Vec<usize>,
    removed: usize,
    lost: usize,
    nodes: u64,
}

impl Removal {
    fn for_question(question: &Question, limit: Option<Walls>) -> Self {
        let (site, pair) = (question.knowledge.site.clone(), question.pair);
        let (most_removed, slack) = match limit {
            Some(walls) => (walls.0, hidden_edges(question, walls).unwrap_or(usize::MAX)),
            // If a board exists, blocking everything outside its component (the orbits of pinned squares
            // aside) is a removal that loses no other edges than those between these.
            None => {
                let is_kept = |&square: &usize| {
                    site.orbits.of(square).any(|mate| site.pins.open.binary_search(&mate).is_ok())
                };
                (usize::MAX, site.edges_within(&Vec::from_iter((0..site.area()).filter(is_kept))))
            }
        };
        Self::new(site, pair, most_removed, slack)
    }

    /// With at most `most_removed` walls, behind which at most `slack` edges can be cut off.
    fn new(site: Arc<Site>, pair: Pair, most_removed: usize, slack: usize) -> Self {
        let area = site.area();
        let degrees: Vec<usize> = (0..area).map(|square| site.degree(square)).collect();
        let mut starts_by_degree = vec![0; site.max_degree().max(pair.degree) + 1];
        (0..area)
            .filter(|&square| site.may_start(square))
            .for_each(|square| starts_by_degree[degrees[square]] += 1);
        let is_candidate = |&leader: &usize| {
            let mut orbit = site.orbits.of(leader);
            site.orbits.is_leader(leader)
                && orbit.clone().all(|square| site.may_be_wall(square))
                && orbit.any(|square| degrees[square] > 0)
        };
        let candidates = (0..area).filter(is_candidate).collect();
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
            removed: 0,
            lost: 0,
            nodes: 0,
        }
    }

    fn set_open(&mut self, leader: usize, open: bool) {
        let change = if open { 1 } else { -1 };
        let count = |total: &mut usize, change: isize| *total = total.wrapping_add_signed(change);
        for square in self.site.orbits.of(leader) {
            self.open[square] = open;
            count(&mut self.removed, -change);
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
    }

    /// Whether a removal that has lost `lost` edges can still lose exactly enough with `more`
    /// squares. Losses only grow, each square by at most the largest degree.
    fn can_finish(&self, lost: usize, more: usize) -> bool {
        let most = self.site.max_degree().saturating_mul(more).saturating_add(self.slack);
        self.site.edges.checked_sub(self.pair.edges + lost).is_some_and(|left| left <= most)
    }

    /// Looks for a component of the open squares that has the pair.
    fn examine(&self, work: &mut u64, sieve: Sieve) -> Option<Placement> {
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
            (!inside.is_empty() && degree_sum == 2 * self.pair.edges && self.site.is_symmetric(&inside))
                .then(|| sieve.sift(Placement { start, inside }))?
        })
    }

    /// The first position from `next` on whose orbit may be removed next.
    fn next_removable(&self) -> Option<usize> {
        let more = (self.most_removed - self.removed).checked_sub(1)?;
        let mut positions = self.next..self.candidates.len();
        if self.site.orbits.are_trivial() {
            return positions.find(|&position| {
                self.can_finish(self.lost + self.degrees[self.candidates[position]], more)
            });
        }
        positions.find(|&position| {
            let orbit = self.site.orbits.of(self.candidates[position]);
            let earlier_mates = |square| {
                self.site
                    .neighbours(square)
                    .filter(|&near| near < square && orbit.clone().any(|mate| mate == near))
                    .count()
            };
            let loss: usize = orbit.clone().map(|square| self.degrees[square] - earlier_mates(square)).sum();
            more.checked_sub(orbit.count() - 1).is_some_and(|more| self.can_finish(self.lost + loss, more))
        })
    }

    fn walk(&mut self, allowance: u64, sieve: Sieve) -> Progress {
        let mut work = 0;
        let mut changed = !std::mem::replace(&mut self.began, true);
        loop {
            if changed && let Some(placement) = self.examine(&mut work, sieve) {
                return Progress::Found(placement);
            }
            if work >= allowance {
                return Progress::Paused;
            }
            let found = self.next_removable();
            let end = if self.removed < self.most_removed { self.candidates.len() } else { self.next };
            work += 1 + (found.unwrap_or(end) - self.next) as u64 / 32;
            changed = found.is_some();
            self.nodes += u64::from(changed);
            let Some(position) = found.or_else(|| self.chosen.pop()) else { return Progress::Exhausted };
            self.set_open(self.candidates[position], !changed);
            self.chosen.extend(found);
            self.next = position + 1;
        }
    }
}

impl LimitedSearch for Removal {
    fn resume(&mut self, question: &Question, slice: Slice) -> Progress {
        let progress = self.walk(slice.work, question.sieve);
        question.meter.add_nodes(std::mem::take(&mut self.nodes));
        progress
    }

    fn place(&self) -> Value {
        json!([self.chosen, self.next])
    }

    fn go_to(&mut self, place: Value) -> Option<()> {
        (self.chosen, self.next) = serde_json::from_value(place).ok()?;
        let is_rising = self.chosen.iter().chain([&self.next]).is_sorted_by(|a, b| a < b);
        (is_rising && self.next <= self.candidates.len()).then_some(())?;
        self.chosen.clone().into_iter().for_each(|position| self.set_open(self.candidates[position], false));
        self.began = true;
        (self.removed <= self.most_removed).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::Stop, reason::knowledge::SiteKnowledge, testing::Planted};

    #[test]
    fn no_node_on_the_way_to_a_planted_board_is_pruned() {
        for Planted { setup, placement, pair, walls } in Planted::series(30).take(300) {
            let (knowledge, stop) = (SiteKnowledge::new(setup.site()), Stop::never());
            let site = &knowledge.site;
            let (rim, inside) = (site.flags(&site.rim(&placement.inside)), site.flags(&placement.inside));
            for limit in [Some(walls), None] {
                let mut removal = Removal::for_question(&Question::at(&knowledge, pair, limit, &stop), limit);
                for (position, square) in removal.candidates.clone().into_iter().enumerate() {
                    if rim[square] || limit.is_none() && !inside[square] {
                        removal.next = position;
                        assert_eq!(removal.next_removable(), Some(position), "{placement:?}, {setup:?}");
                        removal.set_open(square, false);
                        removal.chosen.push(position);
                    }
                }
                setup.assert_valid(
                    &removal.examine(&mut 0, Sieve::default()).expect("the board is there"),
                    pair,
                    limit,
                );
            }
        }
    }
}
