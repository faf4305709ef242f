//! Leapers, sliders and their unions.

use std::{fmt, str::FromStr};

use crate::base::{Error, Result, limits, quote, refuse, serde_as_text};

const NAMED: [(&str, &[(usize, usize)]); 7] = [
    ("knight", &[(1, 2)]),
    ("camel", &[(1, 3)]),
    ("zebra", &[(2, 3)]),
    ("giraffe", &[(1, 4)]),
    ("wazir", &[(0, 1)]),
    ("ferz", &[(1, 1)]),
    ("king", &[(0, 1), (1, 1)]),
];
/// Each repeats its leaps in a straight line, until it meets an obstacle.
const SLIDERS: [(&str, &[(usize, usize)]); 4] =
    [("rook", &[(0, 1)]), ("bishop", &[(1, 1)]), ("queen", &[(0, 1), (1, 1)]), ("nightrider", &[(1, 2)])];
const COMPOUNDS: [(&str, &str); 3] =
    [("amazon", "queen+knight"), ("archbishop", "bishop+knight"), ("chancellor", "rook+knight")];

/// A leaper, a slider or a union of them; the default is the knight.
///
/// Parses from a name (`knight`, `camel`, `zebra`, `giraffe`, `wazir`, `ferz`, `king`), from
/// `A,B`, or from several of these joined by `+`. The sliders `rook`, `bishop`, `queen` and
/// `nightrider` can walk a board, but no [`Query`](crate::Query) takes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Sorted, each with its shorter leg first.
    leaps: Vec<(usize, usize)>,
    /// Those of the leaps that it may repeat.
    slides: Vec<(usize, usize)>,
    /// Every (row, column) offset, the furthest down first.
    jumps: Vec<(isize, isize)>,
}

impl Piece {
    /// The union of leapers, each given by its two legs in either order.
    ///
    /// Fails if there are none or more than 8, or if one is (0, 0) or longer than any board.
    ///
    /// ```
    /// use returned_knight::Piece;
    ///
    /// assert_eq!(Piece::new([(2, 1)])?, Piece::default());
    /// assert_eq!(Piece::new([(1, 1), (0, 1)])?.to_string(), "king");
    /// # Ok::<(), returned_knight::Error>(())
    /// ```
    pub fn new(leaps: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        let mut distinct = Vec::new();
        for (a, b) in leaps {
            let leap = (a.min(b), a.max(b));
            if leap == (0, 0) {
                refuse!("the 0,0 leaper never moves");
            }
            if leap.1 > limits::SIDE {
                refuse!(Limit, "a leap is at most {} squares long", limits::SIDE);
            }
            if !distinct.contains(&leap) {
                distinct.push(leap);
            }
            if distinct.len() > limits::LEAPERS {
                refuse!(Limit, "a piece is a union of at most {} leapers", limits::LEAPERS);
            }
        }
        if distinct.is_empty() {
            refuse!("a piece needs at least one leap");
        }
        Ok(Self::from_leaps(distinct))
    }

    pub(crate) fn named_leapers() -> impl Iterator<Item = Self> {
        NAMED.into_iter().map(|(_, leaps)| Self::from_leaps(leaps.to_vec()))
    }

    fn from_leaps(mut leaps: Vec<(usize, usize)>) -> Self {
        leaps.sort_unstable();
        let mut jumps = Vec::new();
        for &(a, b) in &leaps {
            let (a, b) = (a as isize, b as isize);
            for (down, right) in [(a, b), (b, a)] {
                jumps.extend([(down, right), (down, -right), (-down, right), (-down, -right)]);
            }
        }
        jumps.sort_unstable_by(|a, b| b.cmp(a));
        jumps.dedup();
        Self { leaps, slides: Vec::new(), jumps }
    }

    /// Its leapers in ascending order, each with its shorter leg first. A slider has its single step here.
    pub fn leaps(&self) -> &[(usize, usize)] {
        &self.leaps
    }

    /// The number of directions in which it moves: for a leaper, the most moves that a square can have.
    pub fn moves(&self) -> usize {
        self.jumps.len()
    }

    /// Whether it has a move that an obstacle can cut short.
    pub fn slides(&self) -> bool {
        !self.slides.is_empty()
    }

    /// Whether it may repeat a jump of so many rows and columns.
    pub(crate) fn repeats(&self, down: usize, right: usize) -> bool {
        self.slides.contains(&(down.min(right), down.max(right)))
    }

    pub(crate) fn jumps(&self) -> &[(isize, isize)] {
        &self.jumps
    }

    /// The most rows or columns that one move crosses.
    pub(crate) fn reach(&self) -> usize {
        self.jumps[0].0.unsigned_abs()
    }

    /// Whether it can get from any square of the endless board to any other. One that keeps to a colour cannot.
    pub(crate) fn is_free(&self) -> bool {
        // Its moves span a lattice with the square's symmetries, and that is a multiple of all squares or of one colour.
        let divisor =
            self.leaps.iter().fold(0, |divisor, &(a, b)| num_integer::gcd(divisor, num_integer::gcd(a, b)));
        divisor == 1 && self.leaps.iter().any(|(a, b)| (a + b) % 2 == 1)
    }

    pub(crate) fn is_knight(&self) -> bool {
        self.leaps == NAMED[0].1 && !self.slides()
    }

    fn name(&self) -> Option<&'static str> {
        let named = if self.slides() { &SLIDERS[..] } else { &NAMED };
        let is_pure = !self.slides() || self.slides == self.leaps;
        named.iter().find(|(_, leaps)| is_pure && *leaps == self.leaps).map(|(name, _)| *name)
    }

    /// What a sentence calls it.
    pub(crate) fn noun(&self) -> &'static str {
        self.name().unwrap_or("piece")
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self::from_leaps(NAMED[0].1.to_vec())
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |&(a, b): &(usize, usize)| match SLIDERS.iter().find(|(_, leaps)| *leaps == [(a, b)]) {
            Some((name, _)) if self.repeats(a, b) => (*name).to_owned(),
            _ => format!("{a},{b}"),
        };
        let leaps = || self.leaps.iter().map(part).collect::<Vec<_>>().join("+");
        out.write_str(&self.name().map_or_else(leaps, str::to_owned))
    }
}

fn parse_part(part: &str) -> Result<Vec<(usize, usize)>> {
    if let Some((_, leaps)) = NAMED.iter().chain(&SLIDERS).find(|(name, _)| *name == part) {
        return Ok(leaps.to_vec());
    }
    let legs = part.trim_matches(['(', ')', '{', '}']).split_once(',');
    match legs.map(|(a, b)| (a.trim().parse::<usize>(), b.trim().parse::<usize>())) {
        Some((Ok(a), Ok(b))) => Ok(vec![(a, b)]),
        _ => refuse!(
            "{} is not a piece; write A,B or one of {}, and join several with +",
            quote(part),
            NAMED.iter().chain(&SLIDERS).map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
        ),
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text =
            COMPOUNDS.iter().fold(text.to_lowercase(), |text, (name, parts)| text.replace(name, parts));
        let (mut leaps, mut slides) = (Vec::new(), Vec::new());
        for part in text.split('+').map(str::trim) {
            leaps.extend(parse_part(part)?);
            slides.extend(SLIDERS.iter().filter(|(name, _)| *name == part).flat_map(|(_, leaps)| *leaps));
        }
        slides.sort_unstable();
        slides.dedup();
        Ok(Self { slides, ..Self::new(leaps)? })
    }
}

serde_as_text!(Piece);
