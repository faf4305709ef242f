//! Sixteen small integers that are worked on at once, with the same results on every processor.
//!
//! Code on lanes is fast only where it is inlined into `dispatch!`, hence all the `inline(always)`.

use fearless_simd::{Simd, i16x16, mask16x16, prelude::*};

pub(super) const LANES: usize = 16;

/// `+`, `-` and `*` wrap, so whoever uses them must rule out overflow.
pub(super) type Lanes<S> = i16x16<S>;
/// As a vector it has −1 where it holds and 0 elsewhere, so subtracting that counts.
pub(super) type Mask<S> = mask16x16<S>;

/// Multiplies by `fraction` / 65,536, rounding down.
#[inline(always)]
pub(super) fn scaled<S: Simd>(value: Lanes<S>, fraction: impl SimdInto<Lanes<S>, S>) -> Lanes<S> {
    let (low, high) = value.widening_mul(fraction);
    (low >> 16).narrow(high >> 16)
}

/// The fraction that divides by `divisor`, or by just over 2 if that is more.
pub(super) fn reciprocal(divisor: usize) -> i16 {
    (0x1_0000 / divisor.max(1)).min(0x7fff) as i16
}
