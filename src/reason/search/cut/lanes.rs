//! Small integers, as many at once as the processor's vectors hold, with the same results on every processor.
//!
//! Code on lanes is fast only where it is inlined into `dispatch!`, hence all the `inline(always)`.

use std::ops::{Deref, DerefMut};

use fearless_simd::{Simd, prelude::*};

/// The most lanes that any processor has.
pub(super) const MOST_LANES: usize = 32;

/// `+` and `-` wrap, so whoever uses them must rule out overflow.
pub(super) type Lanes<S> = <S as Simd>::i16s;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, numbers: &[i16], at: usize) -> Lanes<S> {
    Lanes::<S>::from_slice(simd, &numbers[at..at + Lanes::<S>::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(value: Lanes<S>, numbers: &mut [i16], at: usize) {
    value.store_slice(&mut numbers[at..at + Lanes::<S>::LEN]);
}

/// `chosen` in the lanes whose bits are set, and `otherwise` in the rest.
#[inline(always)]
pub(super) fn select<S: Simd>(simd: S, bits: u64, chosen: Lanes<S>, otherwise: Lanes<S>) -> Lanes<S> {
    S::mask16s::from_bitmask(simd, bits).select(chosen, otherwise)
}

/// Multiplies by `fraction` / 65,536, rounding down.
#[inline(always)]
pub(super) fn scaled<S: Simd>(simd: S, value: Lanes<S>, fraction: Lanes<S>) -> Lanes<S> {
    Lanes::<S>::from_fn(
        simd,
        #[inline(always)]
        |lane| ((i32::from(value[lane]) * i32::from(fraction[lane])) >> 16) as i16,
    )
}

/// The fraction that divides by `divisor`, or by just over 2 if that is more.
pub(super) fn reciprocal(divisor: usize) -> i16 {
    (0x1_0000 / divisor.max(1)).min(0x7fff) as i16
}

/// Numbers that begin where a vector can load them fastest.
pub(super) struct Aligned {
    numbers: Vec<i16>,
    first: usize,
    len: usize,
}

impl Aligned {
    pub fn zeros(len: usize) -> Self {
        let numbers = vec![0_i16; len + MOST_LANES];
        let first = numbers.as_ptr().align_offset(MOST_LANES * size_of::<i16>()).min(MOST_LANES);
        Self { numbers, first, len }
    }
}

impl Deref for Aligned {
    type Target = [i16];

    #[inline(always)]
    fn deref(&self) -> &[i16] {
        &self.numbers[self.first..][..self.len]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i16] {
        &mut self.numbers[self.first..][..self.len]
    }
}
