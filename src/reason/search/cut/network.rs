//! A site as the relaxation walks it, and the scale of its integers.

use std::{ops::RangeInclusive, sync::Arc};

use super::{
    lanes::reciprocal,
    tracks::{FAMILIES, tracks},
};
use crate::board::Site;

/// What meets at one square.
#[derive(Clone)]
pub(super) struct Links {
    pub neighbours: Vec<usize>,
    /// The edges to `earlier` squares, then those to later ones.
    pub edges: Vec<usize>,
    pub earlier: usize,
    /// Its track in each family. Where it has none, this is one past the last track.
    pub tracks: [usize; FAMILIES],
    /// A sweep splits its reduced costs evenly among its edges ahead and its hit tracks. This is
    /// the fraction for each of them, by the number of hit tracks.
    pub portions: [i16; FAMILIES + 1],
}

pub(super) struct Network {
    pub site: Arc<Site>,
    pub links: Vec<Links>,
    pub edges: Vec<(usize, usize)>,
    pub tracks: Vec<Vec<usize>>,
    /// What one wall costs. It is as large as 16 bits allow, since rounding weakens the bound.
    pub wall: i16,
    /// The prices that sweeps may use: at most half a wall either way. Above the highest, a wall on
    /// an average square would save more in edges than it costs, and the bound would say nothing.
    pub prices: RangeInclusive<i16>,
}

impl Network {
    /// The most edges of a site, and the most squares: both are counted in 16 bits.
    const MOST_EDGES: usize = i16::MAX as usize;
    const MOST_SQUARES: usize = 4096;
    /// On a longer strip the tree gets deep and fills the memory, and the bound does not rise.
    const LONGEST_SIDE: usize = 128;

    pub fn suits(site: &Site) -> bool {
        site.size().side() <= Self::LONGEST_SIDE
            && site.area() <= Self::MOST_SQUARES
            && site.edges <= Self::MOST_EDGES
    }

    pub fn new(site: Arc<Site>) -> Self {
        let (edges, tracks): (Vec<_>, _) = (site.edge_list().collect(), tracks(&site));
        let no_track = tracks.iter().map(Vec::len).sum::<usize>();
        let (neighbours, portions) = (Vec::new(), [0; FAMILIES + 1]);
        let unlinked =
            Links { neighbours, edges: Vec::new(), earlier: 0, tracks: [no_track; FAMILIES], portions };
        let mut links = vec![unlinked; site.area()];
        // The list is by earlier end, so each square meets its earlier neighbours first.
        for (edge, &(earlier, later)) in edges.iter().enumerate() {
            for (end, other) in [(earlier, later), (later, earlier)] {
                links[end].neighbours.push(other);
                links[end].edges.push(edge);
            }
            links[later].earlier += 1;
        }
        let with_families =
            tracks.iter().enumerate().flat_map(|(family, all)| all.iter().map(move |track| (family, track)));
        for (index, (family, track)) in with_families.enumerate() {
            track.iter().for_each(|&square| links[square].tracks[family] = index);
        }
        for links in &mut links {
            links.portions = std::array::from_fn(|tracks| reciprocal(links.most_ahead() + tracks));
        }
        // No sum at one square may fall below the least 16-bit number. In quarters of a wall, the
        // square's own cost can fall to −2 for each edge (the lowest price), or to 4 − 5 for each track
        // (a wall, less a `cap` of credit from each). Each edge ahead can then take off another `cap`.
        // For the knight that is 16 + 5·4 = 36 quarters, so a wall is 4·⌊32,767 / 36⌋ = 3,640.
        let ahead = links.iter().map(Links::most_ahead).max().unwrap_or(0);
        let lowest = (2 * site.max_degree()).max(5 * FAMILIES - 4) + 5 * ahead;
        let wall = (i16::MAX as usize / lowest * 4).min(4096);
        let dearest = (wall * site.area() / (2 * edges.len()).max(1)).min(wall / 2);
        let (wall, prices) = (wall as i16, -(wall as i16 / 2)..=dearest as i16);
        Self { site, links, edges, tracks: tracks.concat(), wall, prices }
    }

    /// What one round of a batch takes, in the units of a slice.
    pub fn work_per_round(site: &Site) -> u64 {
        (site.edges + 8 * site.area()) as u64 + 100
    }

    /// The pairs of numbers that a relaxation keeps from one sweep to the next.
    pub fn messages(&self) -> usize {
        self.edges.len() + self.links.len() * FAMILIES / 2
    }

    /// The tracks that have exactly these squares, which are sorted.
    pub fn tracks_on(&self, squares: &[usize]) -> impl Iterator<Item = usize> {
        let through = self.links[squares[0]].tracks.into_iter();
        through.filter(move |&track| self.tracks.get(track).is_some_and(|track| track == squares))
    }

    /// No message is larger. A little more than a wall is enough to force one.
    pub fn cap(&self) -> i16 {
        self.wall / 4 * 5
    }
}

impl Links {
    /// The most edges that lie ahead, in a sweep of either direction.
    fn most_ahead(&self) -> usize {
        self.earlier.max(self.edges.len() - self.earlier)
    }
}
