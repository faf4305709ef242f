//! How many walls the next proof adds.
//!
//! Each proof begins afresh, so single steps would mostly repeat one another, while a step that is
//! too long may never end. The aim is for each proof to take a few times as long as the last.

use crate::board::Walls;

/// A shorter proof counts as this many nodes, since its length says little about the next.
const FEW_NODES: u64 = 200;
/// If a proof took at most twice the nodes of the one before, the next adds one wall more.
const GROW_UP_TO: u64 = 2;
/// If it took over four times as many, the next adds a third fewer walls.
const SHRINK_FROM: u64 = 4;
/// A search that is unfinished after ten times the nodes of the last proof aims half as far.
const PATIENCE: u64 = 10;
/// But not if it is forecast to need no more than this many times its nodes again. It would only be done twice.
const IN_SIGHT: u64 = 8;

pub(super) struct Stride {
    walls: usize,
    last_nodes: u64,
}

impl Default for Stride {
    fn default() -> Self {
        Self { walls: 2, last_nodes: FEW_NODES }
    }
}

impl Stride {
    /// The lower bound to prove next, after `least`. If `closing`, which ends the case, is within a stride
    /// and a half, it goes straight there.
    pub fn lower_bound(&self, Walls(least): Walls, closing: Walls) -> Walls {
        if least + self.walls * 3 / 2 >= closing.0 { closing } else { Walls(least + self.walls) }
    }

    /// The lower bound to go on with, for a search that has had `nodes` and may have so many `left`. It stays above `least`.
    pub fn reconsider(
        &mut self,
        lower_bound: Walls,
        Walls(least): Walls,
        nodes: u64,
        left: Option<u64>,
    ) -> Walls {
        if nodes <= PATIENCE * self.last_nodes || left.is_some_and(|left| left <= IN_SIGHT * nodes) {
            return lower_bound;
        }
        self.last_nodes *= 2;
        self.walls = (lower_bound.0 - least).div_ceil(2);
        Walls(least + self.walls)
    }

    /// Adapts the stride to a proof that took so many `nodes`.
    pub fn learn(&mut self, nodes: u64) {
        if nodes <= GROW_UP_TO * self.last_nodes {
            self.walls += 1;
        } else if nodes > SHRINK_FROM * self.last_nodes {
            self.walls = (self.walls * 2 / 3).max(2);
        }
        self.last_nodes = nodes.max(FEW_NODES);
    }
}
