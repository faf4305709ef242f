//! Clauses for the search alone, which no certificate or exported model holds.

use std::{cmp::Reverse, collections::BTreeMap};

use super::encoding::Encoding;
use crate::{
    base::{Result, Stop, limits},
    board::{Site, Walls},
    model::{
        cube::{Assumption, Cube, Label},
        statement::Statement,
    },
    value::Pair,
};

/// How far the row on outside edges follows what the walls waste.
const WASTE_CAP: usize = 8;

impl<'a> Encoding<'a> {
    /// A formula for one cube. `None` if stopped.
    pub fn of_cube(statement: Statement<'a>, cube: &Cube, stop: &Stop) -> Result<Option<Self>> {
        let (site, pair, limit) = (statement.site, statement.pairs[0], statement.most_walls);
        if !stop.reserve(Self::estimate_bytes(&statement)?) {
            return Ok(None);
        }
        let Some(mut encoding) = Self::new(Statement { most_walls: None, ..statement }, stop)? else {
            return Ok(None);
        };
        cube.assumptions.iter().for_each(|&assumption| encoding.assume(assumption));
        let Some(Walls(most)) = limit.filter(|&most| most < Walls(site.area())) else {
            return Ok(Some(encoding));
        };
        let added =
            encoding.limit_walls(most, stop).and_then(|()| encoding.require_outside_edges(pair, most, stop));
        Ok(added.map(|()| encoding))
    }

    fn assume(&mut self, Assumption { square, label, holds }: Assumption) {
        let (inside, obstacle) = (Self::inside(square), self.obstacle(square));
        match (label, holds) {
            (Label::Inside, _) => self.cnf.add([if holds { inside } else { -inside }]),
            (Label::Outside, true) => [-inside, -obstacle].into_iter().for_each(|unit| self.cnf.add([unit])),
            (Label::Outside, false) => self.cnf.add([inside, obstacle]),
        }
    }

    /// Counts the walls in clusters of neighbours. What a solver learns about a cluster's count
    /// then holds for many placements, as it does not for the count of a row of the board.
    fn limit_walls(&mut self, most: usize, stop: &Stop) -> Option<()> {
        let site = self.statement.site;
        let wall = |square| if site.is_blocked(square) { Vec::new() } else { vec![self.obstacle(square)] };
        let mut counts: Vec<Vec<i32>> = (0..site.area()).map(wall).collect();
        for (kept, joined) in clustering(site) {
            counts[kept] = self.cnf.add_up(&counts[kept], &counts[joined], most + 1, stop)?;
        }
        if let Some(&more) = counts[0].get(most) {
            self.cnf.add([-more]);
        }
        Some(())
    }

    /// Every lost edge touches a wall or joins two outside squares. The walls touch the sum of
    /// their degrees, less one for each edge between two of them. So with `most` walls of degree
    /// at most Δ,
    ///
    /// outside edges ≥ lost − `most`·Δ + waste, where waste = Σ (Δ − a wall's degree) + edges between walls.
    ///
    /// The other clauses imply this, but only by a counting argument, which resolution lacks.
    fn require_outside_edges(&mut self, pair: Pair, most: usize, stop: &Stop) -> Option<()> {
        let (site, lost) = (self.statement.site, self.statement.site.edges - pair.edges);
        let needed = |waste: usize| (lost + waste).saturating_sub(most * site.max_degree());
        let cap = needed(WASTE_CAP);
        if cap == 0 || self.cnf.clause_count + 3 * site.edges * (cap + WASTE_CAP) > limits::CLAUSES / 16 {
            return Some(());
        }
        let (mut outside_edges, mut waste) = (Vec::new(), Vec::new());
        for square in (0..site.area()).filter(|&square| !site.is_blocked(square)) {
            waste.extend(std::iter::repeat_n(self.obstacle(square), site.max_degree() - site.degree(square)));
        }
        for (u, v) in site.edge_list() {
            outside_edges.push(self.all_of(&[
                -Self::inside(u),
                -self.obstacle(u),
                -Self::inside(v),
                -self.obstacle(v),
            ]));
            waste.push(self.all_of(&[self.obstacle(u), self.obstacle(v)]));
        }
        let outside_edges = self.cnf.count(&outside_edges, cap, stop)?;
        let waste = self.cnf.count(&waste, WASTE_CAP, stop)?;
        for wasted in (0..=waste.len()).filter(|&wasted| needed(wasted) > 0) {
            let wastes_less = wasted.checked_sub(1).map(|index| -waste[index]);
            self.cnf.add(wastes_less.into_iter().chain(outside_edges.get(needed(wasted) - 1).copied()));
        }
        Some(())
    }

    /// A new variable that is true exactly when all of `literals` are.
    fn all_of(&mut self, literals: &[i32]) -> i32 {
        let all = self.cnf.fresh();
        literals.iter().for_each(|&literal| self.cnf.add([-all, literal]));
        self.cnf.add(literals.iter().map(|literal| -literal).chain([all]));
        all
    }
}

/// Joins clusters in rounds, those with the most edges between them first, until one is left.
/// A cluster goes by its least square, and each step is the two that it joins, in order.
fn clustering(site: &Site) -> Vec<(usize, usize)> {
    let (mut steps, mut cluster_of): (Vec<_>, Vec<usize>) = (Vec::new(), (0..site.area()).collect());
    while steps.len() + 1 < site.area() {
        let mut links = BTreeMap::<(usize, usize), usize>::new();
        for (a, b) in site.edge_list().map(|(u, v)| (cluster_of[u], cluster_of[v])).filter(|(a, b)| a != b) {
            *links.entry((a.min(b), a.max(b))).or_default() += 1;
        }
        let mut links: Vec<_> = links.into_iter().collect();
        links.sort_by_key(|&(_, edges)| Reverse(edges));
        let mut is_free: Vec<bool> = (0..site.area()).map(|square| cluster_of[square] == square).collect();
        let before = steps.len();
        for ((a, b), _) in links {
            if is_free[a] && is_free[b] {
                (is_free[a], is_free[b]) = (false, false);
                steps.push((a, b));
            }
        }
        let left: Vec<usize> = (0..site.area()).filter(|&square| is_free[square]).collect();
        steps.extend(left.chunks_exact(2).map(|two| (two[0], two[1])));
        let mut renamed: Vec<usize> = (0..site.area()).collect();
        steps[before..].iter().for_each(|&(kept, joined)| renamed[joined] = kept);
        cluster_of.iter_mut().for_each(|cluster| *cluster = renamed[*cluster]);
    }
    steps
}
