//! A [`Statement`] as clauses.

use super::cnf::Cnf;
use crate::{
    base::{Result, Stop, limits, refuse},
    board::Walls,
    model::statement::Statement,
};

/// What varisat holds for a clause, roughly.
const BYTES_PER_CLAUSE: usize = 120;

/// Every constraint but connectivity, which comes from cuts or from layers.
pub(crate) struct Encoding<'a> {
    pub statement: Statement<'a>,
    pub cnf: Cnf,
}

impl<'a> Encoding<'a> {
    /// Whether to count the edges that are lost rather than those that are kept, and the cap.
    fn edge_counter(statement: &Statement) -> (bool, usize) {
        let edges = || statement.pairs.iter().map(|pair| pair.edges);
        let kept = edges().max().unwrap_or(0);
        let lost = statement.site.edges.saturating_sub(edges().min().unwrap_or(0));
        (lost < kept, lost.min(kept) + 1)
    }

    /// The memory that solving it takes to begin with; an error if it is past the limits.
    pub fn estimate_bytes(statement: &Statement) -> Result<usize> {
        let site = statement.site;
        site.size().check_area(limits::MODEL_SQUARES, "a SAT model")?;
        let walls = statement.most_walls.unwrap_or_default().0.min(site.area());
        let squares = statement.most_squares.unwrap_or(0).min(site.area());
        let clauses =
            3 * (site.edges * (Self::edge_counter(statement).1 + 8) + site.area() * (walls + squares));
        if clauses > limits::CLAUSES {
            refuse!(
                Limit,
                "the SAT model of {} would have about {clauses} clauses; the limit is {}",
                site.size(),
                limits::CLAUSES
            );
        }
        Ok(clauses * BYTES_PER_CLAUSE)
    }

    /// `None` if stopped. No pair may have more edges than the site.
    pub fn new(statement: Statement<'a>, stop: &Stop) -> Result<Option<Self>> {
        if !stop.reserve(Self::estimate_bytes(&statement)?) {
            return Ok(None);
        }
        let mut encoding = Self { statement, cnf: Cnf::default() };
        encoding.cnf.variables = 3 * encoding.statement.site.area() as i32;
        encoding.add_labels();
        Ok(encoding.add_counts(stop).map(|()| encoding))
    }

    pub(super) fn inside(square: usize) -> i32 {
        square as i32 + 1
    }

    fn start(&self, square: usize) -> i32 {
        Self::inside(self.statement.site.area() + square)
    }

    pub fn obstacle(&self, square: usize) -> i32 {
        Self::inside(2 * self.statement.site.area() + square)
    }

    fn add_labels(&mut self) {
        let site = self.statement.site;
        let may_start = site.flags(&self.statement.starts);
        for (square, may_start) in may_start.into_iter().enumerate() {
            let (inside, start, obstacle) = (Self::inside(square), self.start(square), self.obstacle(square));
            let around = site.neighbours(square).map(Self::inside);
            self.cnf.add([-inside, -obstacle]);
            self.cnf.add([-start].into_iter().chain(may_start.then_some(inside)));
            if site.is_blocked(square) {
                self.cnf.add([obstacle]);
                continue;
            }
            // An obstacle is exactly a square that touches the inside and is not in it.
            around.clone().for_each(|near| self.cnf.add([-near, inside, obstacle]));
            self.cnf.add(around.clone().filter(|_| site.may_be_wall(square)).chain([-obstacle]));
            if self.statement.moves() {
                self.cnf.add(around.chain([-inside]));
            }
            if !site.may_be_inside(square) {
                self.cnf.add([-inside]);
            }
        }
        for (u, v) in site.orbits.ties().map(|(u, v)| (Self::inside(u), Self::inside(v))) {
            self.cnf.add([-u, v]);
            self.cnf.add([u, -v]);
        }
    }

    fn add_counts(&mut self, stop: &Stop) -> Option<()> {
        let Statement { site, pairs, starts, most_walls, most_squares } = self.statement.clone();
        let chosen: Vec<i32> = pairs.iter().map(|_| self.cnf.fresh()).collect();
        self.cnf.add(chosen.iter().copied());

        let start_variables: Vec<i32> = starts.iter().map(|&square| self.start(square)).collect();
        let count = self.cnf.count(&start_variables, 2, stop)?;
        self.cnf.require_count(&count, 1, &[]);
        for (&square, start) in starts.iter().zip(start_variables) {
            let around: Vec<i32> = site.neighbours(square).map(Self::inside).collect();
            let count = self.cnf.count(&around, usize::MAX, stop)?;
            pairs
                .iter()
                .zip(&chosen)
                .for_each(|(pair, chosen)| self.cnf.require_count(&count, pair.degree, &[-start, -chosen]));
        }

        let (count_lost, cap) = Self::edge_counter(&self.statement);
        let mut counted = Vec::new();
        for (u, v) in site.edge_list() {
            // The edges of an orbit share a variable, and are counted side by side, or a solver would take long to see a parity.
            let mut orbit = site.edge_orbit((u, v));
            orbit.retain(|&(u, v)| !site.is_blocked(u) && !site.is_blocked(v));
            if orbit[0] != (u, v) {
                continue;
            }
            let (u, v, edge) = (Self::inside(u), Self::inside(v), self.cnf.fresh());
            self.cnf.add([-edge, u]);
            self.cnf.add([-edge, v]);
            self.cnf.add([-u, -v, edge]);
            counted.extend(orbit.iter().map(|_| if count_lost { -edge } else { edge }));
        }
        let count = self.cnf.count(&counted, cap, stop)?;
        for (pair, chosen) in pairs.iter().zip(chosen) {
            self.cnf.require_count(
                &count,
                if count_lost { site.edges - pair.edges } else { pair.edges },
                &[-chosen],
            );
        }

        if let Some(Walls(most)) = most_walls.filter(|&most| most < Walls(site.area())) {
            let walls: Vec<i32> = (0..site.area())
                .filter(|&square| !site.is_blocked(square))
                .map(|square| self.obstacle(square))
                .collect();
            self.cnf.require_at_most(&walls, most, stop)?;
        }
        if let Some(most) = most_squares.filter(|&most| most < site.area()) {
            self.cnf.require_at_most(&Vec::from_iter((0..site.area()).map(Self::inside)), most, stop)?;
        }
        Some(())
    }

    /// Whether `island` has too few edges to hold a whole component.
    pub fn is_valid_cut(&self, island: &[usize]) -> bool {
        let site = self.statement.site;
        island.is_sorted_by(|a, b| a < b)
            && island.iter().all(|&square| square < site.area())
            && self.statement.pairs.iter().all(|pair| site.edges_within(island) < pair.edges)
    }

    /// Says that a component which enters `island` also leaves it. This is true of every
    /// [valid](Self::is_valid_cut) island.
    pub fn add_cut(&mut self, island: &[usize]) {
        let rim = self.statement.site.rim(island);
        for &square in island {
            self.cnf.add(rim.iter().map(|&near| Self::inside(near)).chain([-Self::inside(square)]));
        }
    }

    /// Enforces connectivity outright: layer t holds inside squares at most t moves from the start.
    pub fn add_layers(&mut self) -> Result<()> {
        let site = self.statement.site;
        let depth = self.statement.largest_component() - 1;
        if self.cnf.clause_count + 2 * depth * site.area() > limits::CLAUSES {
            refuse!(
                Limit,
                "with connectivity, the SAT model of {} is past the limit of {} clauses",
                site.size(),
                limits::CLAUSES
            );
        }
        let mut layer: Vec<i32> = (0..site.area()).map(|square| self.start(square)).collect();
        for _ in 0..depth {
            let next: Vec<i32> = layer.iter().map(|_| self.cnf.fresh()).collect();
            for (square, &reached) in next.iter().enumerate() {
                self.cnf.add([-reached, Self::inside(square)]);
                self.cnf
                    .add(site.neighbours(square).chain([square]).map(|from| layer[from]).chain([-reached]));
            }
            layer = next;
        }
        layer
            .into_iter()
            .enumerate()
            .for_each(|(square, reached)| self.cnf.add([-Self::inside(square), reached]));
        Ok(())
    }
}
