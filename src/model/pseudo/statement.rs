//! The statement that a cutting-planes proof refutes. `models/README.md` explains it.
//!
//! Proofs name its rows by number, and `verify` compares its text byte for byte, so all of it is
//! part of certificate format 2.

use std::{
    collections::HashMap,
    fmt,
    io::{self, Write},
    ops::RangeInclusive,
};

use super::inequality::{Inequality, Literal};
use crate::{
    board::{Site, Symmetry, Walls},
    model::linear::rows::place,
};

/// A set of placements on one site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Premises {
    /// From at least 1.
    pub edges: RangeInclusive<usize>,
    pub most_walls: Walls,
    /// The start's degree, and the squares that it may be. Without it, any start will do.
    pub start: Option<(usize, Vec<usize>)>,
}

/// The rows that proofs name. A direction is an edge's index and one of its ends, 0 or 1.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Row {
    SomeLabel(usize),
    OneLabel(usize),
    /// If the edge is inside, so is this end.
    EdgeNeedsEnd(usize, usize),
    /// If this end is inside, so is the edge, or the other end is a wall.
    EndNeedsEdge(usize, usize),
    MostWalls,
    LeastEdges,
    MostEdges,
    /// The limit on the flow out of this end.
    Capacity(usize, usize),
    Balance(usize),
}

pub(crate) struct PseudoBoolean<'a> {
    pub site: &'a Site,
    pub premises: Premises,
    /// In the order of [`Site::edge_list`].
    pub edges: Vec<[usize; 2]>,
    pub names: Vec<String>,
    pub rows: Vec<Inequality>,
    /// Each comment, and the number of rows before it.
    headings: Vec<(usize, String)>,
    rows_before_flow: usize,
}

impl<'a> PseudoBoolean<'a> {
    /// Without connectivity, which few proofs need.
    pub fn new(site: &'a Site, premises: Premises) -> Self {
        let edges: Vec<[usize; 2]> = site.edge_list().map(<[usize; 2]>::from).collect();
        let at = |square| place(site.size(), square);
        let labels = ["inside", "wall", "outside"]
            .into_iter()
            .flat_map(|label| (0..site.area()).map(move |square| format!("{label}_{}", at(square))));
        let starts = premises.start.iter().flat_map(|(_, squares)| squares);
        let names = labels
            .chain(edges.iter().map(|&[u, v]| format!("edge_{}_{}", at(u), at(v))))
            .chain(starts.map(|&square| format!("start_{}", at(square))))
            .collect();
        let mut model = Self {
            site,
            premises,
            edges,
            names,
            rows: Vec::new(),
            headings: Vec::new(),
            rows_before_flow: 0,
        };
        for (heading, rows) in [model.counted_rows(), model.local_rows(), model.start_rows()].concat() {
            model.add(heading, rows);
        }
        model.rows_before_flow = model.rows.len();
        model
    }

    pub fn inside(&self, square: usize) -> Literal {
        Literal::of(square)
    }

    pub fn wall(&self, square: usize) -> Literal {
        Literal::of(self.site.area() + square)
    }

    pub fn outside(&self, square: usize) -> Literal {
        Literal::of(2 * self.site.area() + square)
    }

    pub fn edge(&self, index: usize) -> Literal {
        Literal::of(3 * self.site.area() + index)
    }

    /// Each square that may be the start, with the literal that says it is.
    pub fn starts(&self) -> impl Iterator<Item = (usize, Literal)> {
        let squares = self.premises.start.iter().flat_map(|(_, squares)| squares.iter().copied());
        squares.zip((self.edge(self.edges.len()).variable()..).map(Literal::of))
    }

    /// A row's number in the file, from 1.
    pub fn number(&self, row: Row) -> usize {
        let (labels, directions) = (2 * self.site.area(), 2 * self.edges.len());
        1 + match row {
            Row::SomeLabel(square) => 2 * square,
            Row::OneLabel(square) => 2 * square + 1,
            Row::EdgeNeedsEnd(edge, end) => labels + 2 * edge + end,
            Row::EndNeedsEdge(edge, end) => labels + directions + 2 * edge + end,
            Row::MostWalls => labels + 2 * directions,
            Row::LeastEdges => labels + 2 * directions + 1,
            Row::MostEdges => labels + 2 * directions + 2,
            Row::Capacity(edge, end) => self.rows_before_flow + 2 * edge + end,
            Row::Balance(square) => self.rows_before_flow + directions + square,
        }
    }

    fn add(&mut self, heading: String, rows: Vec<Inequality>) {
        if !rows.is_empty() {
            self.headings.push((self.rows.len(), heading));
            self.rows.extend(rows);
        }
    }

    /// Each edge both ways: its literal, the square that it leaves and the one that it enters.
    fn directions(&self) -> impl Iterator<Item = (Literal, usize, usize)> {
        let both_ways =
            |(index, &[u, v]): (usize, &[usize; 2])| [(self.edge(index), u, v), (self.edge(index), v, u)];
        self.edges.iter().enumerate().flat_map(both_ways)
    }

    /// The rows that a bound adds up. They come first, to have short numbers.
    fn counted_rows(&self) -> Vec<(String, Vec<Inequality>)> {
        let (squares, edges) = (0..self.site.area(), || (0..self.edges.len()).map(|index| self.edge(index)));
        let one_label = |square| {
            let labels = [self.inside(square), self.wall(square), self.outside(square)];
            [Inequality::clause(labels), Inequality::at_most(1, labels)]
        };
        let (Walls(walls), (least, most)) =
            (self.premises.most_walls, self.premises.edges.clone().into_inner());
        vec![
            (
                "A square is inside, a wall or outside.".to_owned(),
                squares.clone().flat_map(one_label).collect(),
            ),
            (
                "An inside edge has both ends inside.".to_owned(),
                self.directions()
                    .map(|(edge, from, _)| Inequality::clause([!edge, self.inside(from)]))
                    .collect(),
            ),
            (
                "A move from an inside square is an inside edge, or meets a wall.".to_owned(),
                self.directions()
                    .map(|(edge, from, to)| Inequality::clause([!self.inside(from), edge, self.wall(to)]))
                    .collect(),
            ),
            (
                format!("At most {walls} squares are walls."),
                vec![Inequality::at_most(walls, squares.map(|square| self.wall(square)))],
            ),
            (
                format!("From {least} to {most} edges are inside."),
                vec![Inequality::at_least(least, edges()), Inequality::at_most(most, edges())],
            ),
        ]
    }

    fn local_rows(&self) -> Vec<(String, Vec<Inequality>)> {
        let (site, pins) = (self.site, &self.site.pins);
        let touches = |square| {
            Inequality::clause(
                site.neighbours(square).map(|near| self.inside(near)).chain([self.outside(square)]),
            )
        };
        let pinned =
            pins.open.iter().map(|&square| !self.wall(square)).chain(pins.start.map(|at| self.inside(at)));
        vec![
            (
                "Inside never touches outside.".to_owned(),
                self.directions()
                    .map(|(_, from, to)| Inequality::clause([!self.inside(from), !self.outside(to)]))
                    .collect(),
            ),
            (
                "A square with no inside neighbour is outside.".to_owned(),
                (0..site.area()).map(touches).collect(),
            ),
            (
                "A square pinned as open is no wall, and a pinned start is inside.".to_owned(),
                pinned.map(|literal| Inequality::clause([literal])).collect(),
            ),
        ]
    }

    fn start_rows(&self) -> Vec<(String, Vec<Inequality>)> {
        let Some((degree, _)) = self.premises.start else { return Vec::new() };
        let starts = || self.starts().map(|(_, start)| start);
        let binds = |(square, start): (usize, Literal)| {
            let around = || self.site.neighbours(square).map(|near| self.inside(near));
            let rows = [
                Inequality::clause([self.inside(square)]),
                Inequality::at_least(degree, around()),
                Inequality::at_most(degree, around()),
            ];
            // Away from the start, this one term satisfies the row.
            rows.map(|row| {
                Inequality::new(row.terms().iter().copied().chain([(!start, row.least())]), row.least())
            })
        };
        vec![
            (
                "There is one start. Any other is a mirror image of these, or has too few moves or edges."
                    .to_owned(),
                vec![Inequality::clause(starts()), Inequality::at_most(1, starts())],
            ),
            (
                format!("The start is inside, and so are exactly {degree} of its neighbours."),
                self.starts().flat_map(binds).collect(),
            ),
        ]
    }

    /// Adds the flow by which the start supplies a unit to each inside square.
    pub fn add_connectivity(&mut self) {
        // A connected set has at most one more square than edges.
        let supply = self.premises.edges.end().saturating_add(1).min(self.site.area()) as i64;
        let (digits, size) = (supply.ilog2() + 1, self.site.size());
        let capacity = (1 << digits) - 1;
        let mut balances: Vec<_> =
            (0..self.site.area()).map(|square| (vec![(!self.inside(square), 1)], 1)).collect();
        self.starts().for_each(|(square, start)| balances[square].0.push((start, supply)));
        let mut capacities = Vec::new();
        for (edge, from, to) in self.directions().collect::<Vec<_>>() {
            let flow: Vec<_> = (0..digits)
                .map(|digit| (Literal::of(self.names.len() + digit as usize), 1 << digit))
                .collect();
            self.names.extend(
                flow.iter()
                    .map(|(_, worth)| format!("flow_{}_{}_x{worth}", place(size, from), place(size, to))),
            );
            // The negated digits add up to the capacity less the flow.
            let unused = || flow.iter().map(|&(digit, worth)| (!digit, worth));
            capacities.push(Inequality::new(unused().chain([(edge, capacity)]), capacity));
            balances[to].0.extend(&flow);
            balances[from].0.extend(unused());
            balances[from].1 += capacity;
        }
        self.add("A flow, in binary digits, runs along inside edges only.".to_owned(), capacities);
        self.add(
            format!("An inside square keeps a unit of it, and the start supplies up to {supply}."),
            balances.into_iter().map(|(terms, least)| Inequality::new(terms, least)).collect(),
        );
    }

    /// The variable for the same label on the image of the square.
    pub fn image_of_label(&self, variable: usize, symmetry: Symmetry) -> usize {
        let square = variable % self.site.area();
        variable - square + symmetry.apply(square)
    }

    /// Each variable's image under a symmetry of the site. There must be no start.
    pub fn images(&self, symmetry: Symmetry) -> Vec<usize> {
        let edges: HashMap<_, _> =
            self.directions().map(|(edge, from, to)| ((from, to), edge.variable())).collect();
        let labels = (0..3 * self.site.area()).map(|variable| self.image_of_label(variable, symmetry));
        labels
            .chain(self.edges.iter().map(|&[u, v]| edges[&(symmetry.apply(u), symmetry.apply(v))]))
            .collect()
    }

    /// An inequality as statements and proofs both write it, with no end.
    pub fn spell(&self, row: &Inequality) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            for &(literal, weight) in row.terms() {
                write!(
                    out,
                    "{weight} {}{} ",
                    if literal.is_negated() { "~" } else { "" },
                    self.names[literal.variable()]
                )?;
            }
            write!(out, ">= {}", row.least())
        })
    }

    pub fn write_opb(&self, out: &mut dyn Write) -> io::Result<()> {
        let (geometry, blocked) = (&self.site.geometry, &self.site.pins.blocked);
        writeln!(out, "* #variable= {} #constraint= {}", self.names.len(), self.rows.len())?;
        write!(out, "* The {} {}, with the leaps", geometry.size, geometry.shape.noun())?;
        geometry.piece.leaps().iter().try_for_each(|(short, long)| write!(out, " {short},{long}"))?;
        writeln!(out, ". A square is named ROW_COLUMN, from 0, and ~ is \"not\".")?;
        for &square in blocked {
            writeln!(
                out,
                "* {} is pinned as blocked: it has no moves, and is no wall.",
                place(geometry.size, square)
            )?;
        }
        let mut headings = self.headings.iter().peekable();
        for (index, row) in self.rows.iter().enumerate() {
            if let Some((_, heading)) = headings.next_if(|&&(first, _)| first == index) {
                writeln!(out, "* {heading}")?;
            }
            writeln!(out, "{} ;", self.spell(row))?;
        }
        Ok(())
    }
}
