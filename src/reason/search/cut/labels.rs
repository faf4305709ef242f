//! The labels that each square may still have, and what follows from them at once.

use super::layout::{Layout, Place, Squares};

/// A set of labels, as bits.
pub(super) type Labels = u8;
pub(super) const INSIDE: Labels = 1;
pub(super) const WALL: Labels = 2;
pub(super) const OUTSIDE: Labels = 4;

/// One value for each label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ByLabel<T> {
    pub inside: T,
    pub wall: T,
    pub outside: T,
}

impl<T> ByLabel<T> {
    #[inline(always)]
    pub fn map<U>(self, change: impl Fn(T) -> U) -> ByLabel<U> {
        ByLabel { inside: change(self.inside), wall: change(self.wall), outside: change(self.outside) }
    }
}

impl ByLabel<u64> {
    #[inline(always)]
    fn only_inside(self) -> u64 {
        self.inside & !(self.wall | self.outside)
    }

    #[inline(always)]
    fn only_outside(self) -> u64 {
        self.outside & !(self.wall | self.inside)
    }

    /// The lanes with more than one label.
    #[inline(always)]
    pub fn undecided(self) -> u64 {
        self.inside & self.wall | self.outside & (self.inside | self.wall)
    }
}

/// For each rank, the lanes that may have each label. A lane with no square is outside.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Labelling(pub Vec<ByLabel<u64>>);

impl Labelling {
    pub fn new(layout: &Layout, labels: impl IntoIterator<Item = Labels>) -> Self {
        let mut ranks = vec![ByLabel { inside: 0, wall: 0, outside: u64::MAX }; layout.ranks.len()];
        for (&Place { rank, lane }, labels) in layout.places.iter().zip(labels) {
            let bit = |label| u64::from(labels & label != 0) << lane;
            ranks[rank].inside |= bit(INSIDE);
            ranks[rank].wall |= bit(WALL);
            ranks[rank].outside &= !(1 << lane) | bit(OUTSIDE);
        }
        Self(ranks)
    }

    #[inline(always)]
    pub fn at(&self, Place { rank, lane }: Place) -> Labels {
        let has = self.0[rank].map(|lanes| (lanes >> lane & 1) as Labels);
        has.inside * INSIDE + has.wall * WALL + has.outside * OUTSIDE
    }

    /// Leaves a square only the `allowed` labels.
    pub fn narrow(&mut self, Place { rank, lane }: Place, allowed: Labels) {
        let (rank, kept) = (&mut self.0[rank], |label| !(u64::from(allowed & label == 0) << lane));
        rank.inside &= kept(INSIDE);
        rank.wall &= kept(WALL);
        rank.outside &= kept(OUTSIDE);
    }

    pub fn may_be_inside(&self) -> Squares {
        self.0.iter().map(|rank| rank.inside).collect()
    }

    #[inline(always)]
    fn must_be_inside(&self) -> Squares {
        self.0.iter().map(|rank| rank.only_inside()).collect()
    }

    /// Some square that must be inside.
    pub fn first_inside(&self) -> Option<Place> {
        let (rank, lanes) =
            self.0.iter().map(|rank| rank.only_inside()).enumerate().find(|&(_, lanes)| lanes != 0)?;
        Some(Place { rank, lane: lanes.trailing_zeros() as usize })
    }

    /// The undecided squares next to one that is inside.
    pub fn frontier(&self, layout: &Layout) -> Squares {
        let inside = self.must_be_inside();
        layout
            .ranks
            .iter()
            .zip(&self.0)
            .map(|(rank, labels)| rank.touching(&inside) & labels.undecided())
            .collect()
    }

    /// A square that `root` cannot reach is not inside.
    pub fn connect(&mut self, layout: &Layout, root: Place) {
        let (mut reached, mut has_grown) = (vec![0; self.0.len()], true);
        reached[root.rank] = self.0[root.rank].inside & 1 << root.lane;
        while std::mem::take(&mut has_grown) {
            for index in (0..reached.len()).chain((0..reached.len()).rev()) {
                let fresh = layout.ranks[index].touching(&reached) & self.0[index].inside & !reached[index];
                reached[index] |= fresh;
                has_grown |= fresh != 0;
            }
        }
        self.0.iter_mut().zip(reached).for_each(|(labels, reached)| labels.inside = reached);
    }

    /// Whether some square has no label left.
    pub fn is_void(&self) -> bool {
        self.0.iter().any(|rank| rank.inside | rank.wall | rank.outside != u64::MAX)
    }

    /// Narrows the labels once. Returns the least and the most edges that the inside can then have.
    #[inline(always)]
    pub fn propagate(&mut self, layout: &Layout) -> (usize, usize) {
        // Inside never touches outside.
        for (index, rank) in layout.ranks.iter().enumerate() {
            let (mut near_inside, mut near_outside) = (0, 0);
            for link in rank.links() {
                near_inside |= link.reaching(self.0[link.far_rank].only_inside());
                near_outside |= link.reaching(self.0[link.far_rank].only_outside());
            }
            self.0[index].outside &= !near_inside;
            self.0[index].inside &= !near_outside;
        }
        // Both a wall and an inside square touch the inside.
        let inside = self.may_be_inside();
        for (labels, rank) in self.0.iter_mut().zip(&layout.ranks) {
            let touched = rank.touching(&inside);
            labels.inside &= touched;
            labels.wall &= touched;
        }
        (layout.edges_within(&self.must_be_inside()), layout.edges_within(&inside))
    }
}
