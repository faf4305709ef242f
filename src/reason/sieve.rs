//! Which of the placements that a search meets will do.

use crate::board::Placement;

/// A search asks it about each placement, and goes on if it is turned down. So a search that runs to
/// its end has shown it an image of every set of inside squares that is within the limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sieve<'a> {
    pub most_squares: Option<usize>,
    /// For a listing: it gets each placement within the squares, and then none will do.
    pub collector: Option<&'a (dyn Fn(Placement) + Sync)>,
}

impl Sieve<'_> {
    /// What a placement costs to make and to turn down, in the units of a slice.
    pub const WORK: u64 = 60;

    /// Whether every placement will do.
    pub fn is_open(self) -> bool {
        self.most_squares.is_none() && self.collector.is_none()
    }

    pub fn sift(self, placement: Placement) -> Option<Placement> {
        let fitting =
            Some(placement).filter(|found| self.most_squares.is_none_or(|most| found.inside.len() <= most));
        let Some(collect) = self.collector else { return fitting };
        fitting.into_iter().for_each(collect);
        None
    }
}
