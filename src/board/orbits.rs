//! The squares of a site that the asked symmetry ties together.
//!
//! The inside is its own image, and so then are its other neighbours and the rest. So the squares of an
//! *orbit* have one label. Blocked squares are left out of their orbits, whose other squares cannot be inside.

use super::{group::Group, size::Size};

#[derive(Debug)]
pub(crate) struct Orbits {
    /// Each orbit is a cycle, which falls from square to square, and then leads from the least to the
    /// greatest. Empty where no symmetry is asked for.
    next: Vec<u32>,
    /// Every orbit's number of squares is a multiple of this, and so is that of any set of walls.
    pub grain: usize,
}

impl Orbits {
    pub(super) fn new(group: Group, size: Size, is_blocked: &[bool]) -> Self {
        if group.is_trivial() {
            return Self { next: Vec::new(), grain: 1 };
        }
        let next = |square: usize| {
            let images = group.members(size).map(|symmetry| symmetry.apply(square));
            let mates = images.filter(|&image| !is_blocked[image] && !is_blocked[square]);
            mates.clone().filter(|&mate| mate < square).max().or(mates.max()).unwrap_or(square) as u32
        };
        let orbits = Self { next: (0..size.area()).map(next).collect(), grain: 1 };
        let sizes =
            (0..size.area()).filter(|&square| !is_blocked[square]).map(|square| orbits.of(square).count());
        Self { grain: sizes.fold(0, num_integer::gcd).max(1), ..orbits }
    }

    /// Whether each square is on its own.
    pub fn are_trivial(&self) -> bool {
        self.next.is_empty()
    }

    /// The orbit of `square`, which comes first.
    #[inline(always)]
    pub fn of(&self, square: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(square), move |&mate| {
            self.next.get(mate).map(|&next| next as usize).filter(|&next| next != square)
        })
    }

    /// Whether `square` is the least of its orbit, and so stands for it.
    #[inline(always)]
    pub fn is_leader(&self, square: usize) -> bool {
        self.next.get(square).is_none_or(|&next| next as usize >= square)
    }

    /// Each square with another of its orbit, such that equal labels on each couple make them equal on each orbit.
    pub fn ties(&self) -> impl Iterator<Item = (usize, usize)> {
        self.next
            .iter()
            .enumerate()
            .map(|(square, &next)| (square, next as usize))
            .filter(|(square, next)| next < square)
    }
}
