//! What the cut searches of one site share, beside their archive.

use std::{
    cmp::Ordering,
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use super::{archive::Archive, network::Network};
use crate::{
    base::{Result, refuse},
    board::{Site, Walls},
    reason::reasoner::SiteKnowledge,
};

/// More walls than any site has squares.
const NEVER: Walls = Walls(u16::MAX as usize);

/// What is known of the sets with one number of edges, connected or not. It only saves setting goals
/// that could not be refuted, or not listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Crowd {
    /// Of any set that was met.
    pub fewest_walls: Walls,
    /// From so many walls on, the sets are too many to list in passing,
    pub dense: Walls,
    /// and from so many, to list at all.
    pub countless: Walls,
}

impl Crowd {
    /// While no set has been met.
    pub const UNSEEN: Self = Self { fewest_walls: NEVER, dense: NEVER, countless: NEVER };

    /// Takes in what was seen elsewhere of the same sets.
    pub fn add(&mut self, other: Self) {
        self.fewest_walls = self.fewest_walls.min(other.fewest_walls);
        self.dense = self.dense.min(other.dense);
        self.countless = self.countless.min(other.countless);
    }

    /// The highest lower bound with which a listing for the `wanted` edges takes in this crowd's `edges`. Outward,
    /// away from half of the site's edges, it lists nothing: sets get ever more there, and the proof ever longer.
    pub fn limit(self, site: &Site, edges: usize, wanted: usize) -> Walls {
        match edges.cmp(&wanted) {
            Ordering::Equal => self.countless,
            side if side == (site.edges / 2).cmp(&wanted) => self.dense,
            _ => self.fewest_walls,
        }
    }
}

/// What the cut searches of one site share.
pub(super) struct Shared {
    pub network: Network,
    pub archive: Arc<Mutex<Archive>>,
    /// By edges.
    pub crowds: Mutex<Vec<Crowd>>,
    /// The numbers of edges that have been asked about.
    pub asked_edges: Mutex<BTreeSet<usize>>,
}

impl Shared {
    pub fn of(knowledge: &SiteKnowledge) -> Result<Arc<Self>> {
        if !Network::suits(&knowledge.site) {
            refuse!("{} is too large to have open nodes", knowledge.site.size());
        }
        let archive = knowledge.table(Mutex::default);
        Ok(knowledge.table(|| Self::new(knowledge.site.clone(), archive)))
    }

    pub fn new(site: Arc<Site>, archive: Arc<Mutex<Archive>>) -> Self {
        let crowds = Mutex::new(vec![Crowd::UNSEEN; site.edges + 1]);
        Self { network: Network::new(site), archive, crowds, asked_edges: Mutex::default() }
    }
}
