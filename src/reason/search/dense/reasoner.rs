//! The table as a reasoner. All sizes of a query share it.

use std::sync::{Arc, Mutex};

use super::{
    search::Goal,
    table::{SavedPlane, Table},
};
use crate::{
    base::{Result, lock},
    board::{Piece, Placement, Site, Size},
    reason::{
        bounds::few_squares::{least_squares, most_edges_among},
        knowledge::SiteCache,
        reasoner::{Findings, Fit, Question, Reasoner, SiteKnowledge, Slice, Support, WHOLE_SHARE},
        search::colour,
    },
};

const NAME: &str = "dense shapes";
/// The most squares that are added to a shape, in search of a board.
const ADDED_SQUARES: usize = 3;

/// A board with this many times the squares of a set is much like the plane.
const ROOM: usize = 4;

/// `None` if the board wraps, since a set can then have edges that it has not in the plane.
fn table(knowledge: &SiteKnowledge) -> Option<Arc<Mutex<Table>>> {
    let geometry = &knowledge.site.geometry;
    geometry
        .shape
        .is_flat()
        .then(|| knowledge.common_table(|| Mutex::new(Table::new(geometry.piece.clone()))))
}

impl SiteCache {
    /// `None` if no search has asked about the plane.
    pub fn saved_plane(&self) -> Option<SavedPlane> {
        self.common_tables.existing::<Mutex<Table>>().map(|table| lock(&table).saved())
    }

    pub fn absorb_plane(&self, piece: &Piece, saved: SavedPlane) -> Result<()> {
        lock(&self.common_tables.get(|| Mutex::new(Table::new(piece.clone())))).absorb(saved)
    }
}

/// The best bound so far on the edges among 0, 1, 2, and up to `squares` squares of the site.
pub(crate) fn edge_bounds(knowledge: &SiteKnowledge, squares: usize) -> Vec<usize> {
    let table = table(knowledge);
    let table = table.as_deref().map(lock);
    let in_plane = |count| table.as_ref().map_or(usize::MAX, |table| table.most_edges(count));
    (0..=squares).map(|count| most_edges_among(&knowledge.site, count).min(in_plane(count))).collect()
}

#[derive(Default)]
pub(crate) struct DenseShapes {
    /// The shapes that have been built on.
    tried: usize,
}

fn due(question: &Question, table: &Table) -> Option<Goal> {
    table.due(question.pair, question.sieve.most_squares?)
}

impl Reasoner for DenseShapes {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        let Some(squares) = question.sieve.most_squares else { return Support::No };
        let Some(table) = table(question.knowledge) else { return Support::No };
        if due(question, &lock(&table)).is_none() {
            return Support::Bound;
        }
        let (site, degree) = (question.site(), question.pair.degree);
        // Under a limit on walls it joins whichever race is on. Else it is the best search, unless pins,
        // a high degree or a small board rule out more than the endless plane does.
        let is_specialised = match question.most_walls {
            Some(_) => colour::suits(question.knowledge),
            None => site.pins.is_empty() && 2 * degree <= site.max_degree() && site.area() >= ROOM * squares,
        };
        Support::Race(if is_specialised { Fit::Specialised } else { Fit::General }, WHOLE_SHARE)
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        let Some(table) = table(question.knowledge) else { return Ok(Findings::default()) };
        let table = &mut *lock(&table);
        if let Some(goal) = due(question, table) {
            table.advance(goal, slice);
        }
        let untried = &table.shapes[std::mem::replace(&mut self.tried, table.shapes.len())..];
        let placement = untried.iter().rev().find_map(|(shape, size)| build_on(question, shape, *size));
        Ok(Findings {
            placement,
            fact: Some(least_squares(question, NAME, |squares| table.rules_out(question.pair, squares))),
            ..Findings::default()
        })
    }
}

/// A board that is the shape, in the middle of the site, and a few squares more.
fn build_on(question: &Question, shape: &Placement, size: Size) -> Option<Placement> {
    let (site, room) = (question.site(), question.sieve.most_squares?.checked_sub(shape.inside.len())?);
    let is_turned = !size.fits_in(site.size());
    let size_there = if is_turned { size.transposed() } else { size };
    let top = site.size().rows().checked_sub(size_there.rows())? / 2;
    let left = site.size().columns().checked_sub(size_there.columns())? / 2;
    let moved = |&square: &usize| {
        let (row, column) = size.coordinates(square);
        let (row, column) = if is_turned { (column, row) } else { (row, column) };
        (top + row) * site.size().columns() + left + column
    };
    let mut inside: Vec<usize> = shape.inside.iter().map(moved).collect();
    let can_build = room <= ADDED_SQUARES && question.sieve.collector.is_none() && site.pins.is_empty();
    let edges = site.edges_within(&inside);
    can_build.then(|| extend(question, site, &mut inside, edges, room))?
}

fn extend(
    question: &Question,
    site: &Site,
    inside: &mut Vec<usize>,
    edges: usize,
    room: usize,
) -> Option<Placement> {
    let missing =
        question.pair.edges.checked_sub(edges).filter(|&missing| missing <= room * site.max_degree() / 2)?;
    let (is_inside, rim) = (site.flags(inside), site.rim(inside));
    if missing == 0 {
        let start =
            *inside.iter().find(|&&square| site.degree_in(square, &is_inside) == question.pair.degree)?;
        let has_few_walls = question.lowest_limit().is_none_or(|most| rim.len() <= most.0);
        return has_few_walls.then(|| Placement { start, inside: inside.clone() });
    }
    rim.into_iter().find_map(|square| {
        let gain = site.degree_in(square, &is_inside);
        // The same test as above, before the cost of a call.
        if gain > missing || missing - gain > (room - 1) * site.max_degree() / 2 {
            return None;
        }
        inside.push(square);
        extend(question, site, inside, edges + gain, room - 1).or_else(|| inside.pop().and(None))
    })
}
