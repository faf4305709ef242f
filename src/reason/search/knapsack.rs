//! The one knapsack that is easy: items of equal value.

/// The most items that fit in `capacity`, where `counts` gives the number of items of weight
/// 1, 2, 3 and so on. Taking the lightest first is optimal.
#[inline(always)]
pub(crate) fn most_that_fit(counts: impl Iterator<Item = usize>, mut capacity: usize) -> usize {
    let mut taken = 0;
    for (weight, count) in (1..).zip(counts) {
        if weight * count > capacity {
            return taken + capacity / weight;
        }
        capacity -= weight * count;
        taken += count;
    }
    taken
}
