//! The squares that a few walls cannot part, and the counting bound that follows.
//!
//! Call a set a *core* for k walls if, wherever k walls stand, its other squares lie in one
//! component. A square with k + 1 disjoint paths to distinct squares of a core may join it,
//! because one of the paths has no wall. So a component either holds the whole core but its
//! walls, or misses the core altogether.

use std::sync::OnceLock;

use crate::{
    base::{Result, Stop},
    board::{Site, Walls},
    ledger::{Fact, LowerBound, Reason},
    reason::reasoner::{Findings, Question, Reasoner, SiteKnowledge, Slice, Support},
    value::Pair,
};

const NAME: &str = "counting";

#[derive(Default)]
pub(crate) struct CoreBound;

impl Reasoner for CoreBound {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        if question.most_walls.is_some() { Support::Bound } else { Support::No }
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        let core = Core::of(question.knowledge, question.least_walls, question.stop);
        Ok(core.and_then(|core| core.rules_out(question.pair)).into())
    }
}

/// A site's cores by number of walls. No square has more disjoint paths than moves.
struct Cores(Vec<OnceLock<Core>>);

/// What a core for some number of walls says about a component's edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Core {
    walls: Walls,
    /// Edges with neither end in the core.
    fringe: usize,
    /// The most of those edges at one square.
    fringe_degree: usize,
    /// The fewest edges of a component that meets the core: it loses only those at a wall or in the fringe.
    least_large: usize,
}

impl Core {
    /// `None` if stopped, or if there are too many walls for a core.
    pub fn of(knowledge: &SiteKnowledge, walls: Walls, stop: &Stop) -> Option<Self> {
        let site = &knowledge.site;
        let cores = knowledge.table(|| Cores(vec![OnceLock::new(); site.max_degree()]));
        let slot = cores.0.get(walls.0)?;
        slot.get().copied().or_else(|| {
            let core = Self::new(site, walls, stop);
            (!stop.reached()).then(|| *slot.get_or_init(|| core))
        })
    }

    /// A stop leaves a smaller core, whose bound is weaker but still true.
    fn new(site: &Site, Walls(walls): Walls, stop: &Stop) -> Self {
        // From the middle outward, so that the paths to the core are short.
        let order = site.size().centre_first().filter(|&square| site.degree(square) > walls);
        let mut fans = Fans::new(site);
        let (mut core, mut seeds) = (vec![false; site.area()], Vec::<Vec<bool>>::new());
        for square in order.take_while(|_| !stop.reached()) {
            if seeds.len() > walls {
                core[square] = fans.exist(square, &core, walls + 1);
            } else if seeds.iter().all(|around| around[square] || fans.exist(square, around, walls + 1)) {
                // The first few must be inseparable in pairs: adjacent, or joined to one
                // another's neighbours by enough paths.
                core[square] = true;
                seeds.push(site.flags(&site.rim(&[square])));
            }
        }
        let fringe_degrees = || {
            (0..site.area())
                .filter(|&square| !core[square])
                .map(|square| site.degree(square) - site.degree_in(square, &core))
        };
        let (fringe, fringe_degree) =
            (fringe_degrees().sum::<usize>() / 2, fringe_degrees().max().unwrap_or(0));
        let least_large = site.edges.saturating_sub(site.top_degrees(walls) + fringe);
        Self { walls: Walls(walls), fringe, fringe_degree, least_large }
    }

    /// Whether `pair` is too much for a component that lies in the fringe.
    fn needs_core(self, pair: Pair) -> bool {
        pair.edges > self.fringe || pair.degree > self.fringe_degree
    }

    /// The widest fact that denies `pair` a component with so few walls, if the core has one.
    pub fn rules_out(self, pair: Pair) -> Option<Fact> {
        let most_edges = self.least_large.checked_sub(1)?;
        let too_many_edges = (Fact::EVERY_DEGREE, self.fringe + 1..=most_edges);
        let too_many_moves = (self.fringe_degree + 1..=usize::MAX, 0..=most_edges);
        let lower_bound = LowerBound::above(Some(self.walls));
        [too_many_edges, too_many_moves]
            .into_iter()
            .map(|(degrees, edges)| Fact::new(degrees, edges, lower_bound, Reason::Bound(NAME)))
            .find(|fact| fact.covers(pair))
    }

    /// The most edges that can lie behind the walls of a component with `pair`, if it is limited.
    pub fn hidden_edges(self, pair: Pair) -> Option<usize> {
        self.needs_core(pair).then_some(self.fringe)
    }
}

/// Disjoint paths by augmentation. Node 2s is the way into square s, and 2s + 1 the way out.
struct Fans<'a> {
    site: &'a Site,
    /// The square from which a path enters each square.
    entered_from: Vec<Option<usize>>,
    /// The node from which the current search reached each node.
    parents: Vec<Option<usize>>,
    queue: Vec<usize>,
}

impl<'a> Fans<'a> {
    fn new(site: &'a Site) -> Self {
        let (entered_from, parents) = (vec![None; site.area()], vec![None; 2 * site.area()]);
        Self { site, entered_from, parents, queue: Vec::new() }
    }

    /// Whether `count` paths, disjoint but for `source`, lead to distinct squares of `ends`.
    fn exist(&mut self, source: usize, ends: &[bool], count: usize) -> bool {
        if self.site.degree_in(source, ends) >= count {
            return true;
        }
        let mut used = Vec::new();
        let exist = (0..count).all(|_| self.augment(source, ends, &mut used));
        used.into_iter().for_each(|square| self.entered_from[square] = None);
        exist
    }

    fn augment(&mut self, source: usize, ends: &[bool], used: &mut Vec<usize>) -> bool {
        let root = 2 * source + 1;
        let end = self.search(root, ends);
        let mut node = end.unwrap_or(root);
        while node != root {
            let parent = self.parents[node].expect("a reached node has a parent");
            if node.is_multiple_of(2) {
                // Coming back through a square frees it.
                self.entered_from[node / 2] = (parent != node + 1).then_some(parent / 2);
                used.push(node / 2);
            }
            node = parent;
        }
        self.queue.drain(..).for_each(|node| self.parents[node] = None);
        end.is_some()
    }

    /// Searches the residual graph for the way into an end that no path uses yet.
    fn search(&mut self, root: usize, ends: &[bool]) -> Option<usize> {
        let Self { site, entered_from, parents, queue } = self;
        parents[root] = Some(root);
        queue.push(root);
        let mut next = 0;
        while let Some(&node) = queue.get(next) {
            next += 1;
            let mut visit = |to: usize| {
                if parents[to].is_none() {
                    parents[to] = Some(node);
                    queue.push(to);
                }
            };
            let square = node / 2;
            match (node % 2, entered_from[square]) {
                (0, None) if ends[square] => return Some(node),
                (0, None) => visit(node + 1),
                (0, Some(before)) => visit(2 * before + 1),
                (_, entered) => {
                    site.neighbours(square).for_each(|near| visit(2 * near));
                    entered.into_iter().for_each(|_| visit(node - 1));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Planted;

    #[test]
    fn a_planted_board_hides_no_more_edges_than_its_core_allows() {
        let mut hiding = 0;
        for Planted { setup, placement, pair, walls } in Planted::series(30).take(600) {
            let knowledge = SiteKnowledge::new(setup.site());
            let Some(core) = Core::of(&knowledge, walls, &Stop::never()) else { continue };
            let site = &knowledge.site;
            let near = site.flags(&[site.rim(&placement.inside), placement.inside].concat());
            let hidden = site.edge_list().filter(|&(u, v)| !near[u] && !near[v]).count();
            assert_eq!(core.rules_out(pair), None, "{setup:?}");
            assert!(core.hidden_edges(pair).is_none_or(|most| hidden <= most), "{setup:?}");
            hiding += usize::from(hidden > 0);
        }
        assert!(hiding > 10, "{hiding}");
    }
}
