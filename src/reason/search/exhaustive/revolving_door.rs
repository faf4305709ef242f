//! The k-subsets of n things, in an order in which each step swaps one member for another.
//! The method is in Kreher and Stinson, *Combinatorial Algorithms*.

pub(super) fn binomial(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |product, index| product * n.saturating_sub(index) as u64 / (index as u64 + 1))
}

pub(super) struct RevolvingDoor {
    /// The members in rising order, counting from 1, between two sentinels.
    members: Vec<usize>,
    /// Bit i − 1 is set for member i.
    pub mask: u64,
}

impl RevolvingDoor {
    /// The subset at position `rank`.
    pub fn new(n: usize, k: usize, mut rank: u64) -> Self {
        let mut members = vec![n + 1; k + 2];
        let (mut member, mut mask) = (n, 0);
        for index in (1..=k).rev() {
            while binomial(member, index) > rank {
                member -= 1;
            }
            members[index] = member + 1;
            mask |= 1 << member;
            rank = binomial(member + 1, index) - rank - 1;
        }
        Self { members, mask }
    }

    fn set(&mut self, index: usize, member: usize) {
        if index > 0 {
            self.mask ^= 1 << (self.members[index] - 1) ^ 1 << (member - 1);
            self.members[index] = member;
        }
    }

    /// Moves on. Not to be called on the last subset.
    pub fn step(&mut self) {
        let k = self.members.len() - 2;
        let first_moved = (1..=k).find(|&index| self.members[index] != index).unwrap_or(k + 1);
        let member = self.members[first_moved];
        if !(k + first_moved).is_multiple_of(2) {
            if first_moved == 1 {
                self.set(1, member - 1);
            } else {
                self.set(first_moved - 1, first_moved);
                self.set(first_moved - 2, first_moved - 1);
            }
        } else if self.members[first_moved + 1] == member + 1 {
            self.set(first_moved + 1, member);
            self.set(first_moved, first_moved);
        } else {
            self.set(first_moved - 1, member);
            self.set(first_moved, member + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_swap_one_member_and_agree_with_ranks() {
        for (n, k) in (0..=9).flat_map(|n| (0..=n).map(move |k| (n, k))) {
            let mut door = RevolvingDoor::new(n, k, 0);
            let mut seen = vec![door.mask];
            for rank in 1..binomial(n, k) {
                door.step();
                assert_eq!(door.mask, RevolvingDoor::new(n, k, rank).mask);
                assert_eq!((door.mask ^ seen[seen.len() - 1]).count_ones(), 2);
                seen.push(door.mask);
            }
            seen.sort_unstable();
            assert_eq!(
                seen,
                (0..1_u64 << n).filter(|mask| mask.count_ones() as usize == k).collect::<Vec<_>>()
            );
        }
    }
}
