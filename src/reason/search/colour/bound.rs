//! Lower bounds on the walls of any completion of a partial labelling.

use super::node::{Layout, MOST_WEIGHT, Node};
use crate::{base::Bits, reason::search::knapsack::most_that_fit};

/// A number from 0 to 7 for each square, stored as three sets: those whose number has the binary
/// digit 1, 2 and 4. One operation on the sets then changes the numbers of many squares.
struct Counters<const N: usize>([Bits<N>; 3]);

impl<const N: usize> Counters<N> {
    const ZERO: Self = Self([Bits::EMPTY; 3]);

    /// Gives `value` to `squares`, which must have 0.
    #[inline(always)]
    fn set(&mut self, squares: Bits<N>, value: usize) {
        for (digit, has_digit) in self.0.iter_mut().enumerate() {
            if value >> digit & 1 == 1 {
                *has_digit = *has_digit | squares;
            }
        }
    }

    #[inline(always)]
    fn odd(&self) -> Bits<N> {
        self.0[0]
    }

    #[inline(always)]
    fn at_least_two(&self) -> Bits<N> {
        self.0[1] | self.0[2]
    }

    /// Subtracts 1 at `squares`, which must not have 0, as on paper: a digit flips, and where it
    /// flips to 1, the next digit is borrowed from.
    #[inline(always)]
    fn decrement(&mut self, mut squares: Bits<N>) {
        for has_digit in &mut self.0 {
            *has_digit = *has_digit ^ squares;
            squares = squares & *has_digit;
        }
    }
}

impl<const N: usize> Layout<N> {
    /// The knapsack bound. Weights only grow, so the inner squares that join must fit in the
    /// edges at today's weights, and every other touched square is a wall.
    #[inline(always)]
    pub fn passes_counting(&self, node: &Node<N>) -> bool {
        let edges = self.pair.edges;
        if usize::from(node.potential) < edges || (node.forced & node.barred).any() {
            return false;
        }
        let forced_weight: usize = node.heavier.iter().map(|&heavier| (heavier & node.forced).len()).sum();
        // A connected set has at most one more square than edges.
        let (Some(capacity), Some(places)) =
            (edges.checked_sub(forced_weight), (edges + 1).checked_sub(node.inside.len()))
        else {
            return false;
        };
        let free = node.live() & !node.forced;
        let above = |weight: usize| node.heavier.get(weight).map_or(0, |&heavier| (heavier & free).len());
        let joining = node.forced.len()
            + most_that_fit((0..MOST_WEIGHT).map(|weight| above(weight) - above(weight + 1)), capacity);
        usize::from(node.outer_walls) + node.heavier[0].len() <= self.most_walls + joining.min(places)
    }

    /// The priced bound, at the node's price and at a neighbouring one. Keeps the better price.
    #[inline(always)]
    pub fn passes_pricing(&self, node: &mut Node<N>) -> bool {
        let price = usize::from(node.price);
        let excess = self.excess(node, price);
        if excess > 0 {
            return false;
        }
        let other = if node.undecided.len().is_multiple_of(2) { price + 1 } else { price - 1 };
        if !(2..=MOST_WEIGHT).contains(&other) {
            return true;
        }
        let other_excess = self.excess(node, other);
        if other_excess * price as isize > excess * other as isize {
            node.price = other as u8;
        }
        other_excess <= 0
    }

    /// By how much price·walls + edges must exceed what is allowed.
    ///
    /// In that sum a wall pays the price, and an inside inner square pays its final weight. So a
    /// live square pays at least min(price, weight), and its *slack*, price − weight, is what it
    /// pays on top if it ends as a wall. We lend the slack out, one unit to each of some undecided
    /// neighbours. A borrower causes at least min(price, its units) of extra payment whatever
    /// its label: as a wall it pays the price; outside, it makes each lender a wall; inside, it
    /// adds one to the weight of each lender that is not a wall.
    #[inline(always)]
    fn excess(&self, node: &Node<N>, price: usize) -> isize {
        let (live, touched) = (node.live(), node.heavier[0]);
        let mut paid = price * (usize::from(node.outer_walls) + (touched & node.barred).len());
        let mut slack = Counters::ZERO;
        for weight in 1..=price {
            let at_least = node.heavier[weight - 1] & live;
            paid += at_least.len();
            if weight < price {
                slack.set(at_least & !node.heavier[weight], price - weight);
            }
        }
        for outer in node.undecided.members() {
            // Those with a slack of two or more lend first, which keeps the others' one unit for later.
            let rich = self.around_outer(outer) & slack.at_least_two();
            let mut lenders =
                if rich.len() >= price { rich } else { rich | self.around_outer(outer) & slack.odd() };
            let units = lenders.len();
            for _ in price..units {
                lenders.pop();
            }
            paid += units.min(price);
            slack.decrement(lenders);
        }
        paid as isize - (price * self.most_walls + self.pair.edges) as isize
    }
}
