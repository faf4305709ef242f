//! The squares that a few walls cannot part, and the counting bound that follows.
//!
//! Call a set a *core* for k walls if, wherever k walls stand, its other squares lie in one
//! component. A square with k + 1 disjoint paths to distinct squares of a core may join it,
//! because one of the paths has no wall. So a component either holds the whole core but its
//! walls, or misses the core altogether.

use crate::{board::Site, query::Pair, stop::Stop};

/// What a core for some number of walls says about a component's edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Core {
    /// Edges with neither end in the core.
    fringe: usize,
    /// The most of those edges at one square.
    fringe_degree: usize,
    /// A component that meets the core loses only edges at a wall or in the fringe.
    least_large: usize,
}

impl Core {
    /// A stop leaves a smaller core, whose bound is weaker but still true.
    pub fn new(site: &Site, walls: usize, stop: &Stop) -> Self {
        let mut order: Vec<usize> = (0..site.area()).filter(|&square| site.degree(square) > walls).collect();
        // From the middle outward, so that the paths to the core are short.
        order.sort_by_cached_key(|&square| {
            let (size, (row, column)) = (site.size(), site.size().coordinates(square));
            (2 * row + 1).abs_diff(size.rows()).pow(2) + (2 * column + 1).abs_diff(size.columns()).pow(2)
        });
        let mut fans = Fans::new(site);
        let (mut core, mut seeds) = (vec![false; site.area()], Vec::<Vec<bool>>::new());
        for square in order.into_iter().take_while(|_| !stop.reached()) {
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
        Self {
            fringe,
            fringe_degree,
            least_large: site.edges.saturating_sub(site.top_degrees(walls) + fringe),
        }
    }

    /// Whether `pair` is too much for a component that lies in the fringe.
    fn needs_core(self, pair: Pair) -> bool {
        pair.edges > self.fringe || pair.degree > self.fringe_degree
    }

    /// Whether no component with so few walls has `pair`.
    pub fn rules_out(self, pair: Pair) -> bool {
        self.needs_core(pair) && pair.edges < self.least_large
    }

    /// The most edges that can lie behind the walls of a component with `pair`.
    pub fn slack(self, pair: Pair) -> usize {
        if self.needs_core(pair) { self.fringe } else { usize::MAX }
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
        Self {
            site,
            entered_from: vec![None; site.area()],
            parents: vec![None; 2 * site.area()],
            queue: Vec::new(),
        }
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
