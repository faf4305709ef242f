//! The linear model of one cube, for the search alone. It is tighter than the exported model,
//! and leaves connectivity to cuts or to a later flow.

use super::rows::{Linear, Sense, Terms, Variable, each, square_variables};
use crate::{
    board::{Site, Walls},
    model::{
        cube::{Assumption, Cube, Label},
        statement::Statement,
    },
};

impl Linear {
    /// Returns each edge's variable too. The objective counts walls, and no pinned obstacle.
    pub fn of_cube(statement: &Statement, cube: &Cube, minimise: bool) -> (Self, Vec<usize>) {
        let (site, area, pair) = (statement.site, statement.site.area(), statement.pairs[0]);
        let may_be_true = (0..area)
            .map(|square| !site.is_blocked(square))
            .chain(site.flags(&statement.starts))
            .chain((0..area).map(|square| !site.is_blocked(square) && site.may_be_wall(square)));
        let variables = square_variables(site.size()).zip(may_be_true);
        let variables =
            variables.map(|(name, may)| Variable { name, upper: may.into(), integer: true }).collect();
        let walls = each(2 * area..3 * area, 1);
        let objective = if minimise { walls.clone() } else { Terms::new() };
        let mut model = Self { squares: area, variables, rows: Vec::new(), objective };
        (0..area).for_each(|square| model.add(each([square, 2 * area + square], 1), Sense::AtMost, 1));
        if let Some(most) = statement.most_walls {
            model.add(walls, Sense::AtMost, most.min(Walls(area)).0 as i64);
        }
        let edges = model.add_edges(site, false, true);
        model.add(each(edges.iter().copied(), 1), Sense::Equal, pair.edges as i64);
        // A connected set has at most one more square than edges.
        let most_squares = statement.most_squares.unwrap_or(usize::MAX).min(pair.edges + 1);
        model.add(each(0..area, 1), Sense::AtMost, most_squares as i64);
        model.add_start(statement, &edges);
        model.add_symmetry(site);
        cube.assumptions.iter().for_each(|&assumption| model.assume(assumption));
        (model, edges)
    }

    /// The start has at least its degree in kept edges, and at least the rest in walls. Neither
    /// row needs a large coefficient to switch it off elsewhere.
    fn add_start(&mut self, statement: &Statement, edges: &[usize]) {
        let (site, area, degree) = (statement.site, statement.site.area(), statement.pairs[0].degree);
        let mut touching = vec![Vec::new(); area];
        for ((u, v), &edge) in site.edge_list().zip(edges) {
            touching[u].push(edge);
            touching[v].push(edge);
        }
        self.add(each(area..2 * area, 1), Sense::Equal, 1);
        for &square in &statement.starts {
            let walls = site.neighbours(square).map(|near| 2 * area + near).collect();
            let needs = [
                (vec![square], 1),
                (std::mem::take(&mut touching[square]), degree),
                (walls, site.degree(square) - degree),
            ];
            for (variables, least) in needs.into_iter().filter(|&(_, least)| least > 0) {
                self.add(
                    [each(variables, -1), each([area + square], least as i64)].concat(),
                    Sense::AtMost,
                    0,
                );
            }
        }
    }

    fn assume(&mut self, Assumption { square, label, holds }: Assumption) {
        match label {
            Label::Inside => self.add(each([square], 1), Sense::Equal, holds.into()),
            Label::Outside => {
                self.add(each([square, 2 * self.squares + square], 1), Sense::Equal, (!holds).into())
            }
        }
    }

    /// Says that a component which enters `island` also leaves it, as it must if the island has
    /// too few edges to hold it.
    pub fn add_cut(&mut self, site: &Site, island: &[usize]) {
        let rim = each(site.rim(island), -1);
        island
            .iter()
            .for_each(|&square| self.add([rim.clone(), each([square], 1)].concat(), Sense::AtMost, 0));
    }
}
