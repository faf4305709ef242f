//! A [`Statement`] as linear rows, with connectivity by a flow from the start.

use crate::{
    base::{Result, limits},
    board::{Site, Size, Walls},
    model::statement::Statement,
    problem::{Objective, Problem},
};

/// A variable from 0 to `upper`.
pub(crate) struct Variable {
    pub name: String,
    pub upper: i64,
    /// The others can be whole whenever these are, so a solver need not branch on them.
    pub integer: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sense {
    AtMost,
    Equal,
}

/// Pairs of variable and coefficient.
pub(crate) type Terms = Vec<(usize, i64)>;

pub(crate) struct Row {
    pub terms: Terms,
    pub sense: Sense,
    pub bound: i64,
}

/// What an objective charges for an obstacle, and for an inside square.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Costs {
    pub obstacle: i64,
    pub square: i64,
}

impl Costs {
    pub const OBSTACLES: Self = Self { obstacle: 1, square: 0 };

    /// One unit of an earlier objective outweighs all of a later one.
    pub fn of(problem: &Problem) -> Self {
        let (mut costs, mut unit) = (Self::default(), 1);
        for objective in problem.objectives.iter().rev() {
            match objective {
                Objective::Obstacles => costs.obstacle = unit,
                Objective::Squares => costs.square = unit,
                Objective::Area | Objective::Side => continue,
            }
            unit *= problem.size.area() as i64 + 1;
        }
        costs
    }

    pub fn terms(self, area: usize) -> Terms {
        let mut terms = [each(0..area, self.square), each(2 * area..3 * area, self.obstacle)].concat();
        terms.retain(|&(_, cost)| cost > 0);
        terms
    }
}

pub(crate) struct Linear {
    /// Each has three variables, which come first.
    pub squares: usize,
    pub variables: Vec<Variable>,
    pub rows: Vec<Row>,
    /// The sum to minimise.
    pub objective: Terms,
}

pub(crate) fn each(variables: impl IntoIterator<Item = usize>, coefficient: i64) -> Terms {
    variables.into_iter().map(|variable| (variable, coefficient)).collect()
}

pub(crate) fn place(size: Size, square: usize) -> String {
    let (row, column) = size.coordinates(square);
    format!("{row}_{column}")
}

/// The names of the first 3n variables.
pub(crate) fn square_variables(size: Size) -> impl Iterator<Item = String> {
    ["inside", "start", "obstacle"]
        .into_iter()
        .flat_map(move |kind| (0..size.area()).map(move |square| format!("{kind}_{}", place(size, square))))
}

impl Linear {
    pub fn new(statement: &Statement, costs: Costs) -> Result<Self> {
        let (site, area) = (statement.site, statement.site.area());
        site.size().check_area(limits::MODEL_SQUARES, "an ILP model")?;
        let variables =
            square_variables(site.size()).map(|name| Variable { name, upper: 1, integer: true }).collect();
        let objective = costs.terms(area);
        let mut model = Self { squares: area, variables, rows: Vec::new(), objective };
        model.add_labels(statement);
        model.add_symmetry(site);
        let edges = model.add_edges(site, true, costs.obstacle > 0 || statement.most_walls.is_some());
        model.add_counts(statement, &edges);
        model.add_flow(statement, &edges);
        Ok(model)
    }

    pub(super) fn variable(&mut self, name: String, upper: i64, integer: bool) -> usize {
        self.variables.push(Variable { name, upper, integer });
        self.variables.len() - 1
    }

    pub(super) fn add(&mut self, terms: Terms, sense: Sense, bound: i64) {
        self.rows.push(Row { terms, sense, bound });
    }

    fn add_labels(&mut self, statement: &Statement) {
        let (site, area) = (statement.site, statement.site.area());
        for (inside, may_start) in site.flags(&statement.starts).into_iter().enumerate() {
            let (start, obstacle) = (area + inside, 2 * area + inside);
            self.add(each([inside, obstacle], 1), Sense::AtMost, 1);
            self.add(
                [(start, 1)].into_iter().chain(may_start.then_some((inside, -1))).collect(),
                Sense::AtMost,
                0,
            );
            if site.is_blocked(inside) || !site.may_be_wall(inside) {
                self.add(each([obstacle], 1), Sense::Equal, site.is_blocked(inside).into());
            }
        }
        if let Some(most) = statement.most_walls {
            self.add(
                each(2 * area..3 * area, 1),
                Sense::AtMost,
                site.pins.obstacles(most.min(Walls(area))).0 as i64,
            );
        }
        if let Some(most) = statement.most_squares {
            self.add(each(0..area, 1), Sense::AtMost, most.min(area) as i64);
        }
    }

    /// The squares of an orbit are all inside, or none is.
    pub(super) fn add_symmetry(&mut self, site: &Site) {
        site.orbits.ties().for_each(|(u, v)| self.add(vec![(u, 1), (v, -1)], Sense::Equal, 0));
        let barred =
            (0..site.area()).filter(|&square| !site.may_be_inside(square) && !site.is_blocked(square));
        barred.for_each(|square| self.add(each([square], 1), Sense::Equal, 0));
    }

    /// Returns each edge's variable. Walls that nothing counts or forbids need no rows. Where all
    /// have rows, those imply that two inside ends keep their edge, which is `stated` only in files.
    pub(super) fn add_edges(&mut self, site: &Site, stated: bool, counts_walls: bool) -> Vec<usize> {
        let add_edge = |(u, v)| {
            let edge =
                self.variable(format!("edge_{}_{}", place(site.size(), u), place(site.size(), v)), 1, false);
            if stated {
                self.add(vec![(u, 1), (v, 1), (edge, -1)], Sense::AtMost, 1);
            }
            for (end, other) in [(u, v), (v, u)] {
                self.add(vec![(edge, 1), (end, -1)], Sense::AtMost, 0);
                if counts_walls || !site.may_be_wall(other) {
                    self.add(vec![(end, 1), (edge, -1), (2 * site.area() + other, -1)], Sense::AtMost, 0);
                }
            }
            edge
        };
        site.edge_list().map(add_edge).collect()
    }

    fn add_counts(&mut self, statement: &Statement, edges: &[usize]) {
        let (site, area) = (statement.site, statement.site.area());
        let (mut chosen, mut less_degree, mut less_edges) = (Terms::new(), Terms::new(), Terms::new());
        for pair in &statement.pairs {
            let variable = self.variable(format!("degree_{}", pair.degree), 1, true);
            chosen.push((variable, 1));
            less_degree.push((variable, -(pair.degree as i64)));
            less_edges.push((variable, -(pair.edges as i64)));
        }
        self.add(chosen, Sense::Equal, 1);
        self.add(each(area..2 * area, 1), Sense::Equal, 1);
        self.add([each(edges.iter().copied(), 1), less_edges.clone()].concat(), Sense::Equal, 0);
        // A connected set has at most one more square than edges.
        self.add([each(0..area, 1), less_edges].concat(), Sense::AtMost, 1);
        let degrees = || statement.pairs.iter().map(|pair| pair.degree as i64);
        for &square in &statement.starts {
            // Each row binds only at the start; elsewhere it has just enough room.
            let excess = [each(site.neighbours(square), 1), less_degree.clone()].concat();
            let above = (site.degree(square) as i64 - degrees().min().unwrap_or(0)).max(0);
            for (sign, room) in [(1, above), (-1, degrees().max().unwrap_or(0))] {
                let terms = excess.iter().map(|&(variable, coefficient)| (variable, sign * coefficient));
                self.add(terms.chain([(area + square, room)]).collect(), Sense::AtMost, room);
            }
        }
    }

    /// The start supplies one unit to each inside square, along inside edges only.
    pub fn add_flow(&mut self, statement: &Statement, edges: &[usize]) {
        let (site, most) = (statement.site, statement.largest_component() as i64);
        let name = |square| place(site.size(), square);
        let mut balances: Vec<Terms> = (0..site.area()).map(|square| each([square], -1)).collect();
        for ((u, v), &edge) in site.edge_list().zip(edges) {
            let mut capacity = each([edge], -most);
            for (from, to) in [(u, v), (v, u)] {
                let flow = self.variable(format!("flow_{}_{}", name(from), name(to)), most, false);
                capacity.push((flow, 1));
                balances[from].push((flow, -1));
                balances[to].push((flow, 1));
            }
            self.add(capacity, Sense::AtMost, 0);
        }
        for &square in &statement.starts {
            let supply = self.variable(format!("supply_{}", name(square)), most, false);
            self.add(vec![(supply, 1), (site.area() + square, -most)], Sense::AtMost, 0);
            balances[square].push((supply, 1));
        }
        balances.into_iter().for_each(|balance| self.add(balance, Sense::Equal, 0));
    }
}
