//! One search for one goal, on any number of workers and for any number of targets.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use fearless_simd::{Level, Simd, dispatch};
use serde::{Deserialize, Serialize};

use super::{
    bounder::{Bounder, Verdict},
    goal::Goal,
    network::Network,
    node::Node,
    open::OpenNodes,
    shared::{Crowd, Shared},
};
use crate::{
    base::lock,
    board::{Placement, Walls},
    reason::{
        reasoner::{Progress, Sieve, Slice},
        search::frontier::{Descent, Portion, explore},
    },
    value::Pair,
};

/// The steps that a worker does before it hands its nodes back.
const STEPS_PER_DESCENT: u64 = 2000;
/// A listing gives up the edges of other targets at so many leaves,
const MOST_LEAVES: usize = 200;
/// and its own at so many for each square. A proof from each start is then shorter.
const MOST_OWN_LEAVES: usize = 8;

/// What a search does about the start, and so about a set that its goal takes in but that is not what was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Manner {
    /// It ignores the start, and with an open sieve narrows the goal to leave out each such set, so that none meets it in the end.
    Refuting,
    /// It ignores the start, files such sets in the archive, and narrows the goal only where they are many.
    Listing,
    /// It lists as well, but keeps to connected sets, and grows each from one square.
    Growing,
    /// It keeps to the pair's degree and to connected sets, and narrows the goal to leave out each that it meets.
    ByStart,
}

impl Manner {
    pub fn lists(self) -> bool {
        matches!(self, Self::Listing | Self::Growing)
    }
}

pub(super) struct Search {
    pub shared: Arc<Shared>,
    /// What it began for. The goal never gives up its edges.
    pub pair: Pair,
    pub manner: Manner,
    goal: Mutex<Goal>,
    /// By edges, the leaves that the goal took in.
    leaves: Mutex<Vec<usize>>,
    pub open: Mutex<OpenNodes>,
}

impl Search {
    pub fn new(shared: Arc<Shared>, pair: Pair, goal: Goal, manner: Manner) -> Self {
        let network = &shared.network;
        let nodes = match manner {
            Manner::ByStart => Node::roots_by_start(network, Pair { edges: goal.least_edges, ..pair }),
            Manner::Growing => Node::roots_by_seed(network),
            _ => vec![Node::root(network)],
        };
        Self::with(shared, pair, goal, manner, OpenNodes::new(nodes))
    }

    /// A search that has only these nodes left.
    pub fn with(shared: Arc<Shared>, pair: Pair, goal: Goal, manner: Manner, open: OpenNodes) -> Self {
        let leaves = Mutex::new(vec![0; goal.most_edges + 1]);
        Self { shared, pair, manner, goal: Mutex::new(goal), leaves, open: Mutex::new(open) }
    }

    pub fn goal(&self) -> Goal {
        *lock(&self.goal)
    }

    pub fn narrow_to(&self, goal: Goal) {
        lock(&self.goal).narrow_to(goal);
    }

    pub fn lower_aim(&self, lower_bound: Walls) {
        let goal = &mut *lock(&self.goal);
        goal.lower_bound = goal.lower_bound.min(lower_bound);
    }

    /// The nodes that have been pruned or split.
    pub fn nodes(&self) -> u64 {
        lock(&self.open).done
    }

    /// Works for one slice, and also returns the nodes that this did. If `is_shared`, it leaves half of
    /// the open nodes to other callers.
    ///
    /// `Exhausted` is about the goal as it then stands, in the sense of the [`Manner`]. After a find, it can go on
    /// for a better one. Unless the sieve is open, only a find narrows the goal, and only the pair is refuted.
    pub fn resume(&self, slice: Slice, sieve: Sieve, is_shared: bool) -> (Progress, u64) {
        let mut nodes = lock(&self.open).lend(is_shared);
        let (work, done) = (STEPS_PER_DESCENT * self.shared.network.work_per_step(), AtomicU64::new(0));
        let descend = |stack: &mut _, work| dispatch!(Level::new(), simd => self.descend(simd, stack, work, sieve, &done));
        let progress = explore(&mut nodes, slice, Portion { nodes: 8, work }, descend);
        let (open, done) = (&mut *lock(&self.open), done.into_inner());
        open.take_back(nodes, done);
        (if progress == Progress::Exhausted && !open.is_over() { Progress::Paused } else { progress }, done)
    }

    /// Visits the few open nodes with the lowest bounds, and returns how many and the work that they took. Done again and again, that
    /// leaves many nodes whose subtrees are about equally large. The sieve is open, so what it meets is in the archive.
    pub fn fan_out(&self) -> (u64, u64) {
        let (largest, done) = (lock(&self.open).lend_largest(), AtomicU64::new(0));
        let (mut children, mut work) = (Vec::new(), 0);
        for node in largest {
            children.push(node);
            work += dispatch!(Level::new(), simd => self.descend(simd, &mut children, 1, Sieve::default(), &done)).0;
        }
        children.iter_mut().for_each(Node::cool);
        let done = done.into_inner();
        lock(&self.open).take_back(children, done);
        (done, work)
    }

    /// Fans out for at most one slice, if a sample is due, and returns the nodes that this did.
    pub fn prepare_sample(&self, slice: Slice) -> u64 {
        let (mut nodes, mut work) = (0, 0);
        while work < slice.work && lock(&self.open).needs_fanning() {
            let (visited, spent) = self.fan_out();
            (nodes, work) = (nodes + visited, work + spent);
        }
        nodes
    }

    #[inline(always)]
    fn descend(
        &self,
        simd: impl Simd,
        stack: &mut Vec<Node>,
        work: u64,
        sieve: Sieve,
        done: &AtomicU64,
    ) -> Descent {
        let network = &self.shared.network;
        let (mut bounder, work_per_step, mut found) =
            (Bounder::new(simd, network), network.work_per_step(), None);
        while found.is_none()
            && bounder.steps * work_per_step < work
            && let Some(node) = stack.pop()
        {
            done.fetch_add(1, Relaxed);
            visit(&mut bounder, node, self.goal(), stack, |inside, is_leaf| {
                found = self.examine(inside, is_leaf, sieve);
            });
        }
        (bounder.steps * work_per_step, found)
    }

    /// Deals with a set of inside squares, whose node is closed if it `is_leaf`. Returns its placement if
    /// that has the pair and is within the goal, which then asks for a better one.
    fn examine(&self, inside: &[u64], is_leaf: bool, sieve: Sieve) -> Option<Placement> {
        let Network { site, layout, .. } = &self.shared.network;
        if layout.rim_size(inside) >= self.goal().lower_bound.0 {
            return None;
        }
        let is_inside: Vec<bool> = (0..site.area()).map(|square| layout.has(inside, square)).collect();
        let squares: Vec<usize> = (0..site.area()).filter(|&square| is_inside[square]).collect();
        let rim = site.rim(&squares);
        if !rim.iter().all(|&wall| site.may_be_wall(wall)) || !site.is_symmetric(&squares) {
            return None;
        }
        let (edges, walls) = (layout.edges_within(inside), Walls(rim.len()));
        let is_connected =
            site.take_component(*squares.first()?, &mut is_inside.clone()).len() == squares.len();
        let starts = squares.iter().filter(|&&square| is_connected && site.may_start(square));
        let starts = starts.map(|&start| (start, site.degree_in(start, &is_inside)));
        let start = starts.clone().find(|&(_, degree)| degree == self.pair.degree);
        if sieve.is_open() {
            let is_wall = site.flags(&rim);
            let is_stray =
                |&&wall: &&usize| site.neighbours(wall).all(|near| is_inside[near] || is_wall[near]);
            let strays = rim.iter().filter(is_stray).count();
            // Before the goal moves, so that it never denies a placement that is not on file.
            lock(&self.shared.archive).file(edges, rim, starts);
            let is_relevant = match self.manner {
                Manner::Refuting | Manner::Listing => is_connected || site.orbits.are_trivial(),
                Manner::Growing => is_connected,
                Manner::ByStart => start.is_some(),
            };
            if is_relevant {
                self.make_room(edges, walls, strays, is_leaf);
            }
        }
        let (start, _) = start.filter(|_| edges == self.pair.edges)?;
        // The caller may drop this find for another, and its leaf is closed. So the goal must not deny it.
        let kept = sieve.sift(Placement { start, inside: squares })?;
        lock(&self.goal).exclude(edges, walls, self.pair.edges);
        Some(kept)
    }

    /// Narrows the goal as the manner asks, now that a set with these `edges` and `walls` has been met.
    /// A *stray* wall parts nothing, and so could as well stand elsewhere.
    fn make_room(&self, edges: usize, walls: Walls, strays: usize, is_leaf: bool) {
        let leaves = lock(&self.leaves).get_mut(edges).map_or(0, |leaves| {
            *leaves += usize::from(is_leaf && self.manner.lists());
            *leaves
        });
        // With one such wall, a set has a variant for each square, and with two, for each two squares.
        let beyond = |most_strays: usize, most_leaves| {
            Walls(walls.0 + if leaves >= most_leaves { 0 } else { most_strays.saturating_sub(strays) })
        };
        let (site, crowd) = (&self.shared.network.site, &mut lock(&self.shared.crowds)[edges]);
        let (dense, countless) = (beyond(1, MOST_LEAVES), beyond(2, MOST_OWN_LEAVES * site.area()));
        crowd.add(Crowd { fewest_walls: walls, dense, countless });
        let excluded = if self.manner.lists() { crowd.limit(site, edges, self.pair.edges) } else { walls };
        lock(&self.goal).exclude(edges, excluded, self.pair.edges);
    }
}

/// Bounds a node, and then prunes it or pushes its children.
///
/// A node ends in only two ways: its verdict prunes it, or it is a leaf, in which every square has one label, and
/// `examine` gets its inside. As a short cut, `examine` may instead get a set that the relaxation leant to.
#[inline(always)]
pub(super) fn visit<S: Simd>(
    bounder: &mut Bounder<S>,
    mut node: Node,
    goal: Goal,
    stack: &mut Vec<Node>,
    examine: impl FnOnce(&[u64], bool),
) {
    if bounder.bound(&mut node, goal) != Verdict::Open {
        return;
    }
    let Some(choice) = bounder.scores.best(bounder.relaxation.network, &node, goal) else {
        return examine(&node.labelling.may_be_inside(), true);
    };
    if let Some(leaning) = &bounder.leaning {
        examine(leaning, false);
    }
    node.branch(bounder.relaxation.network, choice, stack);
}
