//! Expected return times, and the (degree, edges) pairs that give them.

use std::{cmp::Ordering, fmt};

use num_integer::Integer;
use num_rational::Ratio;

use crate::{Error, Result, error::refuse, limits};

/// A non-negative fraction in lowest terms.
///
/// Parses from `22/3`, `22 3`, `7 1/3`, `7.5` or `1e3`. Decimals are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    numerator: u64,
    denominator: u64,
}

/// A start's degree d and its component's edges E, with value 2E/d.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pair {
    pub degree: usize,
    pub edges: usize,
}

impl Pair {
    pub fn value(self) -> Target {
        Target::reduced(2 * self.edges as u64, self.degree.max(1) as u64)
    }
}

impl Target {
    /// `p/q`. Fails if `q` is 0, or if a term is above 10¹⁷ once reduced.
    pub fn new(p: u64, q: u64) -> Result<Self> {
        if q == 0 {
            refuse!("{p}/0 has a zero denominator");
        }
        let target = Self::reduced(p, q);
        if target.numerator.max(target.denominator) > limits::TERM {
            return Err(Self::too_large());
        }
        Ok(target)
    }

    pub(crate) fn too_large() -> Error {
        Error::Limit(
            "too many digits: in lowest terms, a target's numerator and denominator are at most 10^17"
                .to_owned(),
        )
    }

    pub(crate) fn reduced(p: u64, q: u64) -> Self {
        let divisor = p.gcd(&q);
        Self { numerator: p / divisor, denominator: q / divisor }
    }

    /// P, in lowest terms.
    pub fn numerator(self) -> u64 {
        self.numerator
    }

    /// Q, in lowest terms.
    pub fn denominator(self) -> u64 {
        self.denominator
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// E = P·d/2Q is whole exactly when d is a multiple of this.
    pub(crate) fn degree_step(self) -> u64 {
        if self.numerator.is_even() { self.denominator } else { 2 * self.denominator }
    }

    /// Whether it lies strictly between 0 and 2, where E would be less than d.
    pub(crate) fn is_below_two(self) -> bool {
        self.numerator > 0 && self.numerator < 2 * self.denominator
    }

    /// Every pair with this value and d ≤ `max_degree`, by rising d.
    pub(crate) fn pairs(self, max_degree: usize) -> Vec<Pair> {
        if self.numerator == 0 {
            return vec![Pair { degree: 0, edges: 0 }];
        }
        if self.is_below_two() {
            return Vec::new();
        }
        let step = self.degree_step();
        let pair = |degree: u64| Pair {
            degree: degree as usize,
            edges: usize::try_from(self.numerator * degree / (2 * self.denominator)).unwrap_or(usize::MAX),
        };
        (1..=max_degree as u64 / step).map(|multiple| pair(multiple * step)).collect()
    }
}

impl From<Target> for Ratio<u64> {
    fn from(target: Target) -> Self {
        Self::new_raw(target.numerator, target.denominator)
    }
}

impl Ord for Target {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u128::from(a.numerator) * u128::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Target {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => write!(out, "{}", self.numerator),
            denominator => write!(out, "{}/{denominator}", self.numerator),
        }
    }
}

crate::board::serde_as_text!(Target);
