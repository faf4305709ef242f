//! A problem's boards, in words.

use super::definition::Problem;
use crate::value::{Pair, Target};

impl Problem {
    pub fn spelt_degrees(&self) -> String {
        self.degrees.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ")
    }

    /// What it asks of a board, beside its size and shape.
    pub fn terms(&self) -> Vec<String> {
        let terms = [
            self.pins.has_squares().then(|| "these pins".to_owned()),
            (!self.pins.symmetry.is_trivial()).then(|| format!("{} symmetry", self.pins.symmetry)),
            self.most_area.map(|most| format!("an area of at most {most}")),
            self.most_obstacles.map(|most| format!("at most {most}")),
            self.most_squares
                .map(|most| format!("at most {most} square{} in reach", if most == 1 { "" } else { "s" })),
            (!self.degrees.is_empty()).then(|| format!("a start of degree {}", self.spelt_degrees())),
        ];
        terms.into_iter().flatten().collect()
    }

    fn with_terms(&self, boards: String) -> String {
        let terms = self.terms();
        if terms.is_empty() { boards } else { format!("{boards} with {}", terms.join(" and ")) }
    }

    /// The boards in question, to follow "on".
    pub fn scope(&self) -> String {
        let (shape, size) = (self.rules.shape().noun(), self.size);
        self.with_terms(if self.exact {
            format!("the {size} {shape}")
        } else {
            format!("any {shape} up to {size}")
        })
    }

    /// For a target whose `pairs` have been ruled out, and for whose others there is no room.
    pub fn why_impossible(&self, target: Target, pairs: &[Pair]) -> String {
        let need = |Pair { degree, edges }: &Pair| {
            format!("{edges} edge{} around a start of degree {degree}", if *edges == 1 { "" } else { "s" })
        };
        format!(
            "{target} needs exactly {}, and no placement of obstacles gives that on {}",
            Vec::from_iter(pairs.iter().map(need)).join(", or "),
            self.scope_without(&self.pairs(target))
        )
    }

    /// As [`scope`](Self::scope), for the claim that none of `pairs` occurs. That holds at any size, if
    /// whatever board had one could be cropped, and perhaps padded, to one in question.
    fn scope_without(&self, pairs: &[Pair]) -> String {
        let is_covered = |&Pair { degree, edges }: &Pair| {
            // A shortest path has at most two of the start's edges.
            let moves =
                (edges - degree.saturating_sub(2)).min(self.most_squares.map_or(usize::MAX, |most| most - 1));
            moves.saturating_mul(self.rules.piece.reach()) < self.size.rows().min(self.size.columns())
        };
        let is_general = self.may_crop() || self.largest_size_decides() && self.pins.is_empty();
        if is_general && pairs.iter().all(is_covered) {
            self.with_terms("a board of any size".to_owned())
        } else {
            self.scope()
        }
    }
}
