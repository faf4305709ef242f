//! Sets of targets, and their division among machines.

use std::{fmt, str::FromStr, sync::Arc};

use super::summary::Summary;
use crate::{
    base::{Error, Result, limits, quote, refuse, serde_as_text},
    board::Rules,
    problem::Status,
    value::{Pair, Target, next_value},
};

/// A set of targets, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// Shared, since each size of an atlas has a copy.
    targets: Arc<[Target]>,
    /// Of a spectrum: the values that fit the size and do not occur.
    gaps: Vec<Target>,
}

impl Family {
    /// Sorts the targets and drops repeats. Fails if there are none, or more than 2,000,000.
    pub fn new(targets: impl IntoIterator<Item = Target>) -> Result<Self> {
        let mut targets: Vec<Target> = targets.into_iter().take(limits::FAMILY + 1).collect();
        if targets.len() > limits::FAMILY {
            return Err(too_many());
        }
        if targets.is_empty() {
            refuse!("the family has no targets");
        }
        targets.sort_unstable();
        targets.dedup();
        Ok(Self { targets: targets.into(), gaps: Vec::new() })
    }

    /// The positive values of a spectrum, or `None` if it has none.
    ///
    /// If the spectrum is not complete, it is every value that the size has the moves and edges for, so
    /// that the family does not depend on how far the work got.
    pub fn spectrum(summary: &Summary) -> Result<Option<Self>> {
        let is_complete = summary.is_complete();
        let (targets, gaps): (Vec<_>, _) = (summary.candidates().take(2 * limits::FAMILY))
            .partition(|&value| !is_complete || summary.status(value) == Status::Feasible);
        if targets.len() + gaps.len() == 2 * limits::FAMILY {
            return Err(too_many());
        }
        (!targets.is_empty()).then(|| Ok(Self { gaps, ..Self::new(targets)? })).transpose()
    }

    /// The family that the same spectrum gives while it is not complete, if that is another.
    pub(super) fn with_gaps(&self) -> Option<Self> {
        (!self.gaps.is_empty()).then(|| Self::new([&self.targets[..], &self.gaps].concat()).ok())?
    }

    /// The 3,475 fractions P/Q with P, Q ≤ 1000 that are 2E/d for a knight.
    pub fn contest() -> Self {
        let values = ascending(Target::reduced(2, 1), Target::reduced(1000, 1), &Rules::default());
        Self { targets: values.filter(|value| value.numerator() <= 1000).collect(), gaps: Vec::new() }
    }

    /// Every value of the form 2E/d from `least` to `most`, with d up to the piece's moves.
    pub fn range(least: Target, most: Target, rules: &Rules) -> Result<Self> {
        Self::new(ascending(least, most, rules))
    }

    /// The targets.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// Fails if one atlas cannot hold its `shard` of so many targets, counted over all its sizes.
    pub fn check_total(targets: usize, shard: Shard) -> Result<()> {
        if shard.share(targets) > limits::FAMILY {
            refuse!(
                Limit,
                "an atlas has at most {} targets over all its sizes; take fewer, or split it into shards",
                limits::FAMILY
            );
        }
        Ok(())
    }

    /// Tells families apart in a results file's header.
    pub(super) fn fingerprint(&self) -> String {
        format!("{:016x}", self.targets.iter().fold(0, |sum: u64, &target| sum.wrapping_add(scatter(target))))
    }

    /// Deals the targets out like cards, after a shuffle that evens out hard and easy ones.
    pub(super) fn shard(&self, shard: Shard) -> Vec<Target> {
        let mut shuffled = self.targets.to_vec();
        shuffled.sort_by_cached_key(|&target| scatter(target));
        shuffled.into_iter().skip(shard.index - 1).step_by(shard.count).collect()
    }
}

fn too_many() -> Error {
    Error::Limit(format!("a family has at most {} targets", limits::FAMILY))
}

fn ascending(least: Target, most: Target, rules: &Rules) -> impl Iterator<Item = Target> + use<> {
    let (piece, moves) = (rules.piece.clone(), rules.piece.jumps().len());
    let values =
        std::iter::successors(Some(least), move |&value| next_value(value, 1..=moves, usize::MAX, true));
    values.take_while(move |&value| value <= most).filter(move |value| !Pair::all(*value, &piece).is_empty())
}

/// A fixed hash. Results files depend on it, so it must never change.
fn scatter(target: Target) -> u64 {
    let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(target.numerator()) ^ target.denominator()))
}

/// Part I of N, counting from 1. Parses from `I/N`; the default is the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: usize,
    pub(super) count: usize,
}

impl Shard {
    /// Part `index` of `count`. Fails unless 1 ≤ `index` ≤ `count` ≤ 2,000,000.
    pub fn new(index: usize, count: usize) -> Result<Self> {
        if !(1..=count).contains(&index) || count > limits::FAMILY {
            refuse!("there is no shard {index}/{count}: I/N needs 1 ≤ I ≤ N ≤ {}", limits::FAMILY);
        }
        Ok(Self { index, count })
    }

    /// Which part it is, from 1.
    pub fn index(self) -> usize {
        self.index
    }

    /// The number of parts.
    pub fn count(self) -> usize {
        self.count
    }

    /// How many of `total` targets it has.
    pub(super) fn share(self, total: usize) -> usize {
        total / self.count + usize::from(self.index <= total % self.count)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse())) {
            Some((Ok(index), Ok(count))) if let Ok(shard) = Self::new(index, count) => Ok(shard),
            _ => refuse!(
                "{} is not a shard; write I/N with 1 ≤ I ≤ N ≤ {}, such as 1/4",
                quote(text),
                limits::FAMILY
            ),
        }
    }
}

serde_as_text!(Shard);
