//! Keeps one board of each symmetry class, from the placements that searches meet.

use std::{collections::HashSet, sync::Mutex};

use crate::{
    base::lock,
    board::{Placement, Site, Symmetry},
};

/// A set of inside squares, with one start for each class of board on it.
pub(super) struct Find {
    pub inside: Vec<usize>,
    pub starts: Vec<usize>,
}

/// Names a connected set: its sorted walls, and then its least square.
type Key = Box<[u32]>;

pub(super) struct Classes<'a> {
    site: &'a Site,
    degree: usize,
    symmetries: Vec<Symmetry>,
    /// The least key of each class of set. `None` if the search needs no such memory.
    seen: Option<Mutex<HashSet<Key>>>,
    finds: Mutex<Vec<Find>>,
}

impl<'a> Classes<'a> {
    /// For searches that meet some image of each set, any number of times.
    pub fn of_sets(site: &'a Site, degree: usize) -> Self {
        Self { seen: Some(Mutex::default()), ..Self::of_placements(site, degree) }
    }

    /// For a search that takes one start of each class, and meets each of its placements once.
    pub fn of_placements(site: &'a Site, degree: usize) -> Self {
        Self { site, degree, symmetries: site.symmetries().collect(), seen: None, finds: Mutex::default() }
    }

    /// The sets that it holds in memory.
    pub fn remembered(&self) -> usize {
        self.seen.as_ref().map_or(0, |seen| lock(seen).len())
    }

    /// What was new since the last call.
    pub fn take(&self) -> Vec<Find> {
        std::mem::take(&mut lock(&self.finds))
    }

    pub fn collect(&self, Placement { start, mut inside }: Placement) {
        let starts = match &self.seen {
            Some(seen) => self.starts_if_new(&inside, seen),
            None => {
                inside.sort_unstable();
                let mut fixing = self.symmetries.iter().filter(|symmetry| symmetry.apply(start) == start);
                Vec::from_iter(fixing.all(|symmetry| symmetry.image(&inside) >= inside).then_some(start))
            }
        };
        if !starts.is_empty() {
            lock(&self.finds).push(Find { inside, starts });
        }
    }

    fn starts_if_new(&self, inside: &[usize], seen: &Mutex<HashSet<Key>>) -> Vec<usize> {
        let places =
            |squares: &[usize]| Vec::from_iter(squares.iter().map(|&at| self.site.size().coordinates(at)));
        let (walls, members) = (places(&self.site.rim(inside)), places(inside));
        let (mut own, mut least, mut key, mut keeping) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for &symmetry in &self.symmetries {
            key.clear();
            key.extend(walls.iter().map(|&wall| symmetry.apply_at(wall) as u32));
            key.sort_unstable();
            key.extend(members.iter().map(|&member| symmetry.apply_at(member) as u32).min());
            // The identity comes first.
            if own.is_empty() {
                (own, least) = (key.clone(), key.clone());
            } else if key == own {
                keeping.push(symmetry);
            } else if key < least {
                least.clone_from(&key);
            }
        }
        if !lock(seen).insert(least.into()) {
            return Vec::new();
        }
        let is_inside = self.site.flags(inside);
        let is_first_start = |&square: &usize| {
            self.site.may_start(square)
                && self.site.degree_in(square, &is_inside) == self.degree
                && keeping.iter().all(|symmetry| symmetry.apply(square) >= square)
        };
        inside.iter().copied().filter(is_first_start).collect()
    }
}
