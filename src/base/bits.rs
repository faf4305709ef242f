//! Fixed-width bit sets, and the switch to the processor's bit instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Level, dispatch};

/// A set of up to 64·N small numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    pub fn from_words(words: [u64; N]) -> Self {
        Self(words)
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    pub fn one(index: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(N == 1 || word == index / 64) << (index % 64)))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn has(self, index: usize) -> bool {
        (self & Self::one(index)).any()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Removes and returns the least member.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + bit);
            }
        }
        None
    }

    #[inline(always)]
    pub fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(
            #[inline(always)]
            move || self.pop(),
        )
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::one(member))
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl<const N: usize> $name for Bits<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(std::array::from_fn(|word| !self.0[word]))
    }
}

/// Runs `job`, compiled for this processor's population count and vector instructions. Only
/// code inlined into `job` gains. All versions are the same source, so their results are equal.
pub(crate) fn accelerated<T, Job: FnOnce() -> T>(job: Job) -> T {
    dispatch!(Level::new(), _ => job())
}
