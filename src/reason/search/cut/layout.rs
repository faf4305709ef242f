//! The squares of a site in *ranks*, so that one vector instruction or one word serves a whole rank.
//!
//! No move joins two squares of a rank. For the knight a rank is a row, and for a piece that can move along
//! a row it slants. Each square has a *lane* in its rank, and a move always shifts ranks and lanes by
//! the same amounts, except where it crosses a torus's seam.

use std::collections::BTreeMap;

use super::lanes::MOST_LANES;
use crate::board::Site;

/// A set of squares: for each rank, a bit for each lane.
pub(super) type Squares = Vec<u64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub rank: usize,
    pub lane: usize,
}

/// How far a move goes, from its earlier end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub ranks: usize,
    pub lanes: isize,
}

impl Step {
    pub fn between(ends: [Place; 2]) -> Self {
        let (earlier, later) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        Self { ranks: later.rank - earlier.rank, lanes: later.lane as isize - earlier.lane as isize }
    }
}

/// The parallel edges from one rank to another, as the first of the two sees them.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The lanes that have such an edge.
    pub lanes: u64,
    pub far_rank: usize,
    /// The far end's lane, less this end's.
    pub shift: isize,
    /// The slot of what lane 0 sends along its edge, whose second number is one pitch on. Each direction of
    /// sweeping has its own copy of the slots.
    pub outbox: usize,
    /// The slot of what the far end of lane 0 sends. Where a lane has no edge, its slot has none either.
    pub inbox: usize,
}

impl Link {
    /// The lanes whose far ends are among `far`, a set in the far rank.
    #[inline(always)]
    pub fn reaching(&self, far: u64) -> u64 {
        self.lanes & far.rotate_right(self.shift as u32)
    }
}

#[derive(Clone, Default)]
pub(super) struct Rank {
    pub earlier: Vec<Link>,
    pub later: Vec<Link>,
}

impl Rank {
    #[inline(always)]
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.earlier.iter().chain(&self.later)
    }

    /// The lanes with a neighbour in `set`.
    #[inline(always)]
    pub fn touching(&self, set: &[u64]) -> u64 {
        self.links().fold(0, |lanes, link| lanes | link.reaching(set[link.far_rank]))
    }
}

pub(super) struct Layout {
    /// By square.
    pub places: Vec<Place>,
    pub ranks: Vec<Rank>,
    /// The lanes in use.
    pub width: usize,
    /// The slots of one rank, in an array with a number for each square.
    pub pitch: usize,
    /// The slots of all links.
    pub link_slots: usize,
}

impl Layout {
    /// A rank is one word, so the site's shorter side must be at most this.
    pub const MOST_WIDTH: usize = u64::BITS as usize;

    pub fn new(site: &Site) -> Self {
        let places = places(site);
        let width = places.iter().map(|place| place.lane + 1).max().unwrap_or(1);
        let pitch = width.next_multiple_of(MOST_LANES);
        let mut ranks = vec![Rank::default(); places.iter().map(|place| place.rank + 1).max().unwrap_or(1)];
        let mut earlier_ends = BTreeMap::<(Step, usize), u64>::new();
        for ends in site.edge_list().map(|(u, v)| [places[u], places[v]]) {
            let Place { rank, lane } = ends[0].min(ends[1]);
            *earlier_ends.entry((Step::between(ends), rank)).or_default() |= 1 << lane;
        }
        // An inbox reaches into the slots before or after its link's. Those are of the same step, whose edges
        // all end in lanes that exist, so it finds no edge there. Two steps have unused slots between them.
        // The first three pitches are unused too: the relaxation's spare wires read and write zeros there.
        let (mut outbox, mut last_step) = (0, None);
        for ((step, rank), lanes) in earlier_ends {
            outbox += if last_step.replace(step) == Some(step) { 2 * pitch } else { 3 * pitch };
            let link = |lanes, far_rank, shift| Link {
                lanes,
                far_rank,
                shift,
                outbox,
                inbox: outbox.wrapping_add_signed(shift),
            };
            ranks[rank].later.push(link(lanes, rank + step.ranks, step.lanes));
            ranks[rank + step.ranks].earlier.push(link(
                lanes.rotate_left(step.lanes as u32),
                rank,
                -step.lanes,
            ));
        }
        Self { places, ranks, width, pitch, link_slots: outbox + 3 * pitch }
    }

    /// Of a square, in an array with a number for each.
    pub fn slot(&self, square: usize) -> usize {
        self.places[square].rank * self.pitch + self.places[square].lane
    }

    pub fn slots(&self) -> usize {
        self.ranks.len() * self.pitch
    }

    /// The slot of what `from` sends to its neighbour `to`.
    pub fn outbox(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.places[from], self.places[to]);
        let leads_there =
            |link: &&Link| link.far_rank == to.rank && from.lane.wrapping_add_signed(link.shift) == to.lane;
        self.ranks[from.rank].links().find(leads_there).expect("the squares are neighbours").outbox
            + from.lane
    }

    pub fn has(&self, set: &[u64], square: usize) -> bool {
        set[self.places[square].rank] >> self.places[square].lane & 1 == 1
    }

    /// The number of squares next to `set` that are not in it.
    pub fn rim_size(&self, set: &[u64]) -> usize {
        self.ranks.iter().zip(set).map(|(rank, own)| (rank.touching(set) & !own).count_ones() as usize).sum()
    }

    /// The edges with both ends in `set`.
    #[inline(always)]
    pub fn edges_within(&self, set: &[u64]) -> usize {
        let mut edges = 0;
        for (rank, &near) in self.ranks.iter().zip(set) {
            for link in &rank.later {
                edges += (near & link.reaching(set[link.far_rank])).count_ones();
            }
        }
        edges as usize
    }
}

/// Lanes run along the longer side if they can, and ranks slant as little as they can.
fn places(site: &Site) -> Vec<Place> {
    let size = site.size();
    let is_turned = if size.side() <= Layout::MOST_WIDTH {
        size.rows() > size.columns()
    } else {
        size.rows() < size.columns()
    };
    let slanted = |slope: usize| {
        let place = |square| {
            let (row, column) = size.coordinates(square);
            let (across, lane) = if is_turned { (column, row) } else { (row, column) };
            Place { rank: across + slope * lane, lane }
        };
        (0..site.area()).map(place).collect::<Vec<_>>()
    };
    let parts_all = |places: &Vec<Place>| site.edge_list().all(|(u, v)| places[u].rank != places[v].rank);
    (0..).map(slanted).find(parts_all).expect("a steep enough slope gives each square a rank of its own")
}
