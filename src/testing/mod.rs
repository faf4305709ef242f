//! What the unit tests share.

#[path = "../../tests/suite/brute.rs"]
mod brute;
mod planted;

use std::collections::BTreeSet;

pub use brute::{PIECES, Setup, members};
use fastrand::Rng;
pub use planted::Planted;

use crate::{
    board::{Geometry, Pins, Placement, Rules, Site, Size, Square, Walls},
    problem::Query,
    value::{Pair, evaluate},
};

impl Setup {
    /// Setups that brute force can settle: three fixed ones, `count` random ones, and half as many
    /// with a symmetry or on a cylinder.
    pub fn small(count: usize, most_squares: usize) -> impl Iterator<Item = Self> {
        let mut random = Rng::with_seed(3);
        let fixed = [
            Self::plain(4, 5, "1,2"),
            Self::plain(4, 5, "0,1"),
            Self { torus: true, ..Self::plain(2, 8, "1,2") },
        ];
        let draw = move |index| {
            let setup = Self::random(&mut random, most_squares);
            if index < count { setup } else { setup.twisted(&mut random) }
        };
        fixed.into_iter().chain((0..count + count / 2).map(draw))
    }

    pub fn rules(&self) -> Rules {
        let piece = self.piece.parse().unwrap();
        if self.cylinder { Rules::on_cylinder(piece) } else { Rules::new(piece, self.torus) }
    }

    pub fn site(&self) -> Site {
        let symmetry = self.symmetry.join(",").parse().unwrap();
        let pins =
            Pins { start: self.start, open: self.open.clone(), blocked: self.blocked.clone(), symmetry };
        Site::new(Geometry::new(Size::of(self.rows, self.columns), &self.rules()), pins)
    }

    pub fn query(&self) -> Query {
        let size = Size::of(self.rows, self.columns);
        let (query, square) =
            (Query::new().board(size).rules(self.rules()).symmetry(self.symmetry.clone()), |index| {
                Square::new(index / self.columns, index % self.columns)
            });
        let query = self.start.into_iter().map(square).fold(query, Query::start);
        let query = self.open.iter().copied().map(square).fold(query, Query::open);
        self.blocked.iter().copied().map(square).fold(query, Query::blocked)
    }

    /// By brute force, the fewest walls of each pair that occurs and has a move.
    pub fn fewest_walls(&self) -> Vec<(Pair, Walls)> {
        let moving = self.fewest().into_iter().filter(|((degree, _), _)| *degree > 0);
        moving
            .map(|((degree, edges), obstacles)| {
                (Pair { degree, edges }, Walls(obstacles - self.blocked.len()))
            })
            .collect()
    }

    pub fn is_symmetric(&self, squares: &[usize]) -> bool {
        let set = BTreeSet::from_iter(squares);
        squares.iter().flat_map(|&square| self.images(square)).all(|image| set.contains(&image.unwrap()))
    }

    /// Asserts that the evaluator finds `pair` on the placement's board, within the limit and pins.
    #[track_caller]
    pub fn assert_valid(&self, placement: &Placement, pair: Pair, limit: Option<Walls>) {
        let site = self.site();
        let found = evaluate(site.board(placement), &self.rules());
        assert_eq!((found.pair(), site.pins.broken_by(found.board())), (pair, None), "{self:?}");
        assert!(self.is_symmetric(&placement.inside), "{self:?}");
        let walls = Walls(found.board().obstacles() - self.blocked.len());
        assert!(limit.is_none_or(|most| walls <= most), "{self:?}");
    }
}

/// Every pair that the site has the moves and the edges for.
pub fn pairs(site: &Site) -> impl Iterator<Item = Pair> {
    (1..=site.max_degree()).flat_map(|degree| (degree..=site.edges).map(move |edges| Pair { degree, edges }))
}
