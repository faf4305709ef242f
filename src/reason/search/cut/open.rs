//! The nodes that a search has yet to visit, and how long they will take.
//!
//! A depth-first search has few open nodes, and they differ in size by many orders. So a long search fans out
//! into many nodes of about one size, and goes through them in random order. Those that it has closed are then
//! a fair sample of the rest.

use fastrand::Rng;

use super::node::Node;

/// A search draws its sample after so many nodes, which is some seconds on 30×30,
const LONG: u64 = 50_000;
/// and from so many open ones.
const SAMPLE: usize = 1000;
/// Before this share of them is closed, a forecast would be a guess.
const LEAST_SHARE: f64 = 0.02;
/// Fanning out visits one node in so many at a time, and never more than a slice's worth.
const FAN_DIVISOR: usize = 16;
const MOST_FANNED: usize = 64;

pub(super) struct OpenNodes {
    /// The one to visit next is last.
    pub nodes: Vec<Node>,
    /// The nodes that have been pruned or split,
    pub done: u64,
    /// and how many they were when the sample was drawn.
    pub done_before_sample: Option<u64>,
    /// The slices that have taken nodes away, and have not ended.
    borrowers: usize,
}

impl OpenNodes {
    pub fn new(nodes: Vec<Node>) -> Self {
        Self { nodes, done: 0, done_before_sample: None, borrowers: 0 }
    }

    /// Whether every node has been dealt with.
    pub fn is_over(&self) -> bool {
        self.nodes.is_empty() && !self.is_on_loan()
    }

    pub fn is_on_loan(&self) -> bool {
        self.borrowers > 0
    }

    /// All of them or, if the search `is_shared`, every other one, since the subtrees get smaller toward the end.
    pub fn lend(&mut self, is_shared: bool) -> Vec<Node> {
        self.borrowers += 1;
        let mut is_taken = false;
        let takes = |_: &mut Node| {
            is_taken = !(is_taken && is_shared);
            is_taken
        };
        self.nodes.extract_if(.., takes).collect()
    }

    /// A few of those with the lowest bounds, and among equals the oldest.
    pub fn lend_largest(&mut self) -> Vec<Node> {
        self.borrowers += 1;
        self.nodes.sort_by_key(|node| node.least_cost);
        self.nodes.drain(..self.nodes.len().div_ceil(FAN_DIVISOR).min(MOST_FANNED)).collect()
    }

    /// Ends a loan. `left` must cover what was lent, but for what the `done` visits have pruned.
    pub fn take_back(&mut self, mut left: Vec<Node>, done: u64) {
        self.nodes.append(&mut left);
        self.done += done;
        self.borrowers -= 1;
    }

    /// Draws the sample when it is due, and says whether that still needs more nodes.
    pub fn needs_fanning(&mut self) -> bool {
        let is_due = self.done >= LONG && self.done_before_sample.is_none() && !self.nodes.is_empty();
        if is_due && self.nodes.len() >= SAMPLE {
            self.draw_sample();
        }
        is_due && self.done_before_sample.is_none()
    }

    pub fn draw_sample(&mut self) {
        Rng::with_seed(0).shuffle(&mut self.nodes);
        let share = 1.0 / self.nodes.len() as f32;
        self.nodes.iter_mut().for_each(|node| node.share = share);
        self.done_before_sample = Some(self.done);
    }

    /// About how many visits the open nodes will take.
    pub fn forecast(&self) -> Option<u64> {
        let since = self.done.saturating_sub(self.done_before_sample?) as f64;
        let open: f64 = self.nodes.iter().map(|node| f64::from(node.share)).sum();
        (!self.is_on_loan() && open < 1.0 - LEAST_SHARE).then(|| (since * open / (1.0 - open)) as u64)
    }
}
