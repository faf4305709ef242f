//! One search for one goal, on any number of workers.

use std::{
    collections::BTreeSet,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use fearless_simd::{Level, Simd, dispatch};

use super::{goal::Goal, lanes::LANES, network::Network, node::Node, round::Batch};
use crate::{
    base::lock,
    board::{Placement, Site, Walls},
    reason::{
        reasoner::{Progress, Sieve, Slice},
        search::frontier::{Descent, Portion, explore},
    },
    value::Pair,
};

/// The rounds that a worker does before it hands its nodes back.
const ROUNDS_PER_DESCENT: u64 = 64;

/// What the cut searches of one site share.
pub(super) struct Shared {
    pub network: Network,
    /// For each number of edges, the fewest walls of any set that was met, connected or not. It
    /// only saves setting goals that cannot be refuted.
    pub fewest_walls: Mutex<Vec<Walls>>,
    /// The numbers of edges that have been asked about.
    pub asked_edges: Mutex<BTreeSet<usize>>,
}

impl Shared {
    pub fn new(site: Arc<Site>) -> Self {
        Self {
            fewest_walls: Mutex::new(vec![Walls(usize::MAX); site.edges + 1]),
            asked_edges: Mutex::default(),
            network: Network::new(site),
        }
    }
}

pub(super) struct Search {
    shared: Arc<Shared>,
    pair: Pair,
    /// Whether it keeps to the pair's degree and to connected sets. If not, it refutes every degree.
    pub is_by_start: bool,
    goal: Mutex<Goal>,
    rounds: AtomicU64,
    nodes: AtomicU64,
    open: Vec<Node>,
}

impl Search {
    pub fn new(shared: Arc<Shared>, pair: Pair, goal: Goal, is_by_start: bool) -> Self {
        let network = &shared.network;
        let least = Pair { edges: goal.least_edges, ..pair };
        let open = if is_by_start { Node::roots_by_start(network, least) } else { vec![Node::root(network)] };
        let (rounds, nodes) = Default::default();
        Self { shared, pair, is_by_start, goal: Mutex::new(goal), rounds, nodes, open }
    }

    pub fn goal(&self) -> Goal {
        *lock(&self.goal)
    }

    pub fn lower_aim(&mut self, lower_bound: Walls) {
        let goal = &mut *lock(&self.goal);
        goal.lower_bound = goal.lower_bound.min(lower_bound);
    }

    pub fn rounds(&self) -> u64 {
        self.rounds.load(Relaxed)
    }

    /// The nodes that were pruned or split since the last call.
    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(self.nodes.get_mut())
    }

    /// `Exhausted` refutes the goal as it then stands. After a find, it can go on for a better one.
    /// Unless the sieve is open, only a find narrows the goal, and only the pair is refuted.
    pub fn resume(&mut self, slice: Slice, sieve: Sieve) -> Progress {
        let mut open = std::mem::take(&mut self.open);
        let work = ROUNDS_PER_DESCENT * Network::work_per_round(&self.shared.network.site);
        let descend =
            |stack: &mut _, work| dispatch!(Level::new(), simd => self.descend(simd, stack, work, sieve));
        let progress = explore(&mut open, slice, Portion { nodes: 4 * LANES, work }, descend);
        self.open = open;
        progress
    }

    #[inline(always)]
    fn descend(&self, simd: impl Simd, stack: &mut Vec<Node>, work: u64, sieve: Sieve) -> Descent {
        let network = &self.shared.network;
        let (mut batch, mut rounds, mut nodes, mut found) = (Batch::new(simd, network), 0, 0, None);
        let (first_busy, work_per_round) = (batch.fill(stack), Network::work_per_round(&network.site));
        loop {
            nodes += batch
                .round(self.goal(), stack, |inside| found = self.examine(inside, sieve).or(found.take()));
            rounds += 1;
            let is_over = found.is_some() || rounds * work_per_round >= work;
            // Once half of the lanes run dry, the other open nodes are of more use.
            if is_over || 2 * batch.fill(stack) <= first_busy {
                break;
            }
        }
        stack.extend((0..LANES).filter_map(|lane| batch.take(lane)));
        self.rounds.fetch_add(rounds, Relaxed);
        self.nodes.fetch_add(nodes, Relaxed);
        (rounds * work_per_round, found)
    }

    /// Deals with a set of inside squares, whose node may then be closed. If the goal takes in a
    /// placement on it, the goal is narrowed to leave that out. Returns it if it has the pair.
    fn examine(&self, mut is_inside: Vec<bool>, sieve: Sieve) -> Option<Placement> {
        let site = &self.shared.network.site;
        let squares: Vec<usize> = (0..site.area()).filter(|&square| is_inside[square]).collect();
        let rim = site.rim(&squares);
        if rim.len() >= self.goal().lower_bound.0 || !rim.iter().all(|&wall| site.may_be_wall(wall)) {
            return None;
        }
        let (edges, walls) = (site.edges_within(&squares), Walls(rim.len()));
        let is_start = |&square: &usize| {
            site.may_start(square) && site.degree_in(square, &is_inside) == self.pair.degree
        };
        let placement = squares.iter().copied().find(is_start).and_then(|start| {
            let inside = site.take_component(start, &mut is_inside);
            (inside.len() == squares.len()).then_some(Placement { start, inside })
        });
        if sieve.is_open() && (placement.is_some() || !self.is_by_start) {
            lock(&self.goal).exclude(edges, walls, self.pair.edges);
            let fewest = &mut lock(&self.shared.fewest_walls)[edges];
            *fewest = walls.min(*fewest);
        }
        // The caller may drop this find for another, and its leaf is closed. So the goal must not deny it.
        let kept = sieve.sift(placement.filter(|_| edges == self.pair.edges)?)?;
        lock(&self.goal).exclude(edges, walls, self.pair.edges);
        Some(kept)
    }
}
