//! What the unit tests share.

#[path = "../tests/suite/brute.rs"]
mod brute;

pub use brute::{PIECES, Setup, members};

use crate::{
    Rules, Size,
    board::{Geometry, Pins, Site},
};

impl Setup {
    pub fn site(&self) -> Site {
        let geometry = Geometry::new(
            Size::of(self.rows, self.columns),
            &Rules::new(self.piece.parse().unwrap(), self.torus),
        );
        Site::new(
            geometry,
            Pins { start: self.start, open: self.open.clone(), blocked: self.blocked.clone() },
        )
    }
}
