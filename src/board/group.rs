//! The symmetry that a user asks of the reachable squares.

use std::{fmt, str::FromStr};

use super::{shape::Shape, size::Size, symmetry::Symmetry};
use crate::base::{Error, Result, quote, refuse};

/// Each with its turn, as [`Symmetry`] numbers them.
const NAMED: [(&str, u8); 6] = [
    ("left-right", 2),
    ("top-bottom", 1),
    ("diagonal", 4),
    ("antidiagonal", 7),
    ("quarter-turn", 5),
    ("half-turn", 3),
];

/// A group of the square's reflections and rotations. The default has the identity alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    /// A bit for each turn.
    turns: u8,
}

impl Default for Group {
    fn default() -> Self {
        Self { turns: 1 }
    }
}

impl Group {
    fn turns(self) -> impl Iterator<Item = u8> + Clone {
        (0..8).filter(move |&turn| self.has(turn))
    }

    fn has(self, turn: u8) -> bool {
        self.turns >> turn & 1 == 1
    }

    /// The least group that has this one and `turn`.
    fn with(self, turn: u8) -> Self {
        // No two turns take this square to the same place, so that place tells them apart.
        let moved = |square, turn| Symmetry::turning(Size::of(4, 4), turn).apply(square);
        let product = |a, b| (0..8).filter(move |&turn| moved(1, turn) == moved(moved(1, a), b));
        let grow = |group: Self| {
            let products = group.turns().flat_map(|a| group.turns().flat_map(move |b| product(a, b)));
            Self { turns: products.fold(0, |turns, turn| turns | 1 << turn) }
        };
        // Two generators give all eight with four factors.
        grow(grow(Self { turns: self.turns | 1 << turn }))
    }

    pub fn is_trivial(self) -> bool {
        self == Self::default()
    }

    /// Whether each member maps such a board onto itself.
    pub fn fits(self, size: Size, shape: Shape) -> bool {
        self.turns().all(|turn| turn < 4) || size.rows() == size.columns() && shape.transposes()
    }

    /// Whether it is the same group when rows and columns are swapped.
    pub fn transposes(self) -> bool {
        self.has(1) == self.has(2)
    }

    /// On a size that it [fits](Self::fits), the identity first.
    pub fn members(self, size: Size) -> impl Iterator<Item = Symmetry> + Clone {
        self.turns().map(move |turn| Symmetry::turning(size, turn))
    }

    /// Names that together give it. Equal groups have the same, however they were asked for.
    pub fn names(self) -> Vec<&'static str> {
        let mut named = Self::default();
        let adds = |&(_, turn): &(&str, u8)| {
            let is_new = self.has(turn) && !named.has(turn);
            if is_new {
                named = named.with(turn);
            }
            is_new
        };
        NAMED.into_iter().filter(adds).map(|(name, _)| name).collect()
    }
}

impl fmt::Display for Group {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.names().join(", "))
    }
}

impl FromStr for Group {
    type Err = Error;

    /// Reads a list of names. `none` and an empty list ask for nothing.
    fn from_str(text: &str) -> Result<Self> {
        let letters = |text: &str| text.to_lowercase().replace(['-', '‐', '–', '_'], "");
        let mut names =
            text.split([',', ';', '+', ' ']).filter(|name| !name.is_empty() && letters(name) != "none");
        names.try_fold(Self::default(), |group, name| {
            match NAMED.iter().find(|(known, _)| letters(known) == letters(name)) {
                Some(&(_, turn)) => Ok(group.with(turn)),
                None => refuse!(
                    "{} is not a symmetry; choose from {}",
                    quote(name),
                    NAMED.map(|(name, _)| name).join(", ")
                ),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_names_give_the_ten_subgroups_of_the_square() {
        let lists = (0..64).map(|subset| {
            (0..6).filter(|bit| subset >> bit & 1 == 1).map(|bit| NAMED[bit].0).collect::<Vec<_>>()
        });
        let groups: Vec<Group> = lists.map(|names| names.join(",").parse().unwrap()).collect();
        assert!(groups.iter().all(|group| group.to_string().parse::<Group>().unwrap() == *group));
        let distinct =
            BTreeSet::from_iter(groups.iter().map(|group| (group.turns.count_ones(), group.turns)));
        assert_eq!(
            Vec::from_iter(distinct.into_iter().map(|(order, _)| order)),
            [1, 2, 2, 2, 2, 2, 4, 4, 4, 8]
        );
    }
}
