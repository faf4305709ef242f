//! Expected return times.

use std::{cmp::Ordering, fmt};

use num_integer::Integer;
use num_rational::Ratio;

use crate::base::{Error, Result, limits, refuse};

/// A non-negative fraction in lowest terms.
///
/// Parses from `22/3`, `22 3`, `7 1/3`, `7.5` or `1e3`. Decimals are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    numerator: u64,
    denominator: u64,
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
