//! Which sizes matter to a problem.

use super::definition::Problem;
use crate::board::Size;

impl Problem {
    /// Whether an answer may be cut down to the rows and columns that the piece reaches.
    pub fn may_crop(&self) -> bool {
        !self.exact && self.rules.shape().is_flat()
    }

    /// The largest size that matters for a component with `edges` edges.
    ///
    /// No two of its squares are more than `edges` moves apart, and cropping a plain board to
    /// the component keeps the value and any symmetry, and worsens no objective.
    pub fn window(&self, edges: usize) -> Size {
        if !self.may_crop() {
            return self.size;
        }
        self.size.clipped(edges.saturating_mul(self.rules.piece.reach()).saturating_add(1))
    }

    /// Every allowed size within the window, but only one of a size and its transpose.
    pub fn sizes(&self, edges: usize) -> Vec<Size> {
        if self.exact {
            return vec![self.size];
        }
        let limit = self.window(edges);
        let all = (1..=limit.rows())
            .flat_map(|rows| (1..=limit.columns()).map(move |columns| Size::of(rows, columns)));
        let transposes = self.rules.shape().transposes() && self.pins.symmetry.transposes();
        let is_twin = |size: Size| transposes && size.transposed().fits_in(limit);
        all.filter(|&size| self.allows_size(size) && (size.rows() <= size.columns() || !is_twin(size)))
            .collect()
    }

    /// A plain board can be padded with obstacles, if there may be any number of them, and no axis of symmetry would move.
    fn may_pad(&self) -> bool {
        self.rules.shape().is_flat() && self.most_obstacles.is_none() && self.pins.symmetry.is_trivial()
    }

    /// Whether a board of any size gives one of the largest.
    pub fn largest_size_decides(&self) -> bool {
        self.may_pad() && self.allows_size(self.size)
    }

    /// The sizes that decide whether any board exists.
    pub fn deciding_sizes(&self, edges: usize) -> Vec<Size> {
        let window = self.window(edges);
        if self.may_pad() && self.allows_size(window) {
            return vec![window];
        }
        let can_grow = |size: Size| {
            let larger =
                [Size::of(size.rows() + 1, size.columns()), Size::of(size.rows(), size.columns() + 1)];
            self.may_pad()
                && larger.into_iter().any(|larger| larger.fits_in(window) && self.allows_size(larger))
        };
        self.sizes(edges).into_iter().filter(|&size| !can_grow(size)).collect()
    }

    /// The sizes that decide which board is best.
    pub fn competing_sizes(&self, edges: usize) -> Vec<Size> {
        if self.is_blind_to_size() { self.deciding_sizes(edges) } else { self.sizes(edges) }
    }
}
