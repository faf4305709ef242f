//! Size, piece and wrap-around: which squares are one move apart.

use super::{piece::Piece, shape::Shape, size::Size};
use crate::base::{Result, limits};

/// How the walk moves; the default is a knight on a plain board.
///
/// A move goes to a *different* square, and a square that several jumps reach counts once.
/// This matters only on a small torus or cylinder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The piece that walks.
    pub piece: Piece,
    /// Whether opposite edges are joined.
    pub torus: bool,
    /// Whether the left and right edges are joined. A query refuses this together with `torus`.
    pub cylinder: bool,
}

impl Rules {
    /// The rules for `piece`, on a torus or a plain board.
    pub fn new(piece: Piece, torus: bool) -> Self {
        Self { piece, torus, cylinder: false }
    }

    /// The rules for `piece` on a board whose left and right edges are joined.
    pub fn on_cylinder(piece: Piece) -> Self {
        Self { piece, torus: false, cylinder: true }
    }

    pub(crate) fn shape(&self) -> Shape {
        match (self.torus, self.cylinder) {
            (true, _) => Shape::Torus,
            (_, true) => Shape::Cylinder,
            _ => Shape::Plane,
        }
    }

    /// Refuses a size on which a piece that slides would have too many moves to follow.
    pub fn check_size(&self, size: Size) -> Result<()> {
        if self.piece.slides() {
            size.check_area(limits::SLIDER_SQUARES, "a piece that slides")
        } else {
            Ok(())
        }
    }
}

/// The moves on an empty board of one size. All but [`rays`](Self::rays) is for leapers.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub size: Size,
    pub shape: Shape,
    pub piece: Piece,
    /// Each leads to a different square, and none stays in place.
    jumps: Vec<(isize, isize)>,
}

impl Geometry {
    pub fn new(size: Size, rules: &Rules) -> Self {
        let (shape, mut jumps) = (rules.shape(), rules.piece.jumps().to_vec());
        if !shape.is_flat() {
            jumps.iter_mut().for_each(|jump| *jump = shape.wrapped(size, *jump));
            jumps.retain(|&jump| jump != (0, 0));
            jumps.sort_unstable();
            jumps.dedup();
        }
        Self { size, shape, piece: rules.piece.clone(), jumps }
    }

    pub fn neighbours(&self, square: usize) -> impl Iterator<Item = usize> {
        let (size, shape, from) = (self.size, self.shape, self.size.coordinates(square));
        self.jumps.iter().filter_map(move |&jump| shape.landing(size, from, jump))
    }

    /// The moves of a piece that slides. A ray ends before an obstacle, at the edge, or back at `square`.
    pub fn rays(&self, square: usize, is_blocked: &[bool]) -> Vec<usize> {
        let mut reached = Vec::new();
        for &(down, right) in self.piece.jumps() {
            let step = |&from: &usize| {
                let to = self.shape.landing(self.size, self.size.coordinates(from), (down, right));
                to.filter(|&to| to != square && !is_blocked[to])
            };
            let is_ray = self.piece.repeats(down.unsigned_abs(), right.unsigned_abs());
            let most_steps = if is_ray { usize::MAX } else { 1 };
            reached.extend(std::iter::successors(step(&square), step).take(most_steps));
        }
        reached.sort_unstable();
        reached.dedup();
        reached
    }

    /// The edges of the empty board: each jump is counted from every square where it fits.
    pub fn edges(&self) -> usize {
        let room = |axis: usize, side: usize, step: isize| {
            if self.shape.wraps()[axis] { side } else { side.saturating_sub(step.unsigned_abs()) }
        };
        let places = |&(down, right)| room(0, self.size.rows(), down) * room(1, self.size.columns(), right);
        self.jumps.iter().map(places).sum::<usize>() / 2
    }

    /// The most moves that any square has.
    ///
    /// Sliding a square up or left loses no move until it is exactly one jump from that edge,
    /// so only those rows and columns, and row and column 0, need a look.
    pub fn max_degree(&self) -> usize {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let mut stops: Vec<usize> = self.jumps.iter().map(|jump| jump.0.unsigned_abs()).chain([0]).collect();
        stops.sort_unstable();
        stops.dedup();
        let below = |side: usize| stops.iter().filter(move |&&stop| stop < side);
        let squares = below(rows).flat_map(|row| below(columns).map(move |column| row * columns + column));
        squares.map(|square| self.neighbours(square).count()).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::PIECES;

    #[test]
    fn closed_forms_equal_counting() {
        let shapes = |piece: Piece| {
            [Rules::new(piece.clone(), false), Rules::new(piece.clone(), true), Rules::on_cylinder(piece)]
        };
        for rules in PIECES.iter().flat_map(|piece| shapes(piece.parse().unwrap())) {
            for size in (0..121).map(|index| Size::of(index / 11 + 1, index % 11 + 1)) {
                let geometry = Geometry::new(size, &rules);
                let degrees = || (0..size.area()).map(|square| geometry.neighbours(square).count());
                assert_eq!(degrees().sum::<usize>(), 2 * geometry.edges());
                assert_eq!(degrees().max(), Some(geometry.max_degree()));
            }
        }
    }
}
