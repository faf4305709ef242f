//! A site as the relaxation walks it, and the scale of its integers.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use super::{
    lanes::{MOST_LANES, reciprocal},
    layout::{Layout, Step},
    tracks::{FAMILIES, Track, steps, tracks},
};
use crate::board::Site;

pub(super) struct Network {
    pub site: Arc<Site>,
    pub layout: Layout,
    pub tracks: Vec<Track>,
    pub tracks_by_ends: BTreeMap<[usize; 2], usize>,
    /// By family.
    pub steps: [Step; FAMILIES],
    /// A sweep splits a square's reduced costs evenly among its edges ahead and its hit tracks. This is
    /// the fraction for each of them, by the number of hit tracks and then by slot.
    pub portions: [Vec<i16>; FAMILIES + 1],
    /// What one wall costs. It is as large as 16 bits allow, up to 4,096, since rounding weakens the bound.
    pub wall: i16,
    /// The prices that sweeps may use: at most half a wall either way. Above the highest, a wall on
    /// an average square would save more in edges than it costs, and the bound would say nothing.
    pub prices: RangeInclusive<i16>,
}

impl Network {
    /// So that the shorter side fits a rank.
    const MOST_SQUARES: usize = Layout::MOST_WIDTH * Layout::MOST_WIDTH;
    /// With more, the messages of the open nodes fill the memory.
    const MOST_EDGES: usize = 32_767;
    /// On a longer strip the tree gets deep, and the bound does not rise.
    const LONGEST_SIDE: usize = 128;

    pub fn suits(site: &Site) -> bool {
        site.size().side() <= Self::LONGEST_SIDE
            && site.area() <= Self::MOST_SQUARES
            && site.edges <= Self::MOST_EDGES
    }

    pub fn new(site: Arc<Site>) -> Self {
        let layout = Layout::new(&site);
        let (tracks, mut ahead) = (tracks(&site, &layout), vec![0; layout.slots()]);
        for square in 0..site.area() {
            let earlier =
                site.neighbours(square).filter(|&near| layout.places[near] < layout.places[square]).count();
            ahead[layout.slot(square)] = earlier.max(site.degree(square) - earlier);
        }
        let portions = std::array::from_fn(|hit| ahead.iter().map(|edges| reciprocal(edges + hit)).collect());
        // No sum at one square may fall below the least 16-bit number. In quarters of a wall, the
        // square's own cost can fall to −2 for each edge (the lowest price), or to 4 − 5 for each track
        // (a wall, less a `cap` of credit from each). Each edge ahead can then take off another `cap`.
        // For the knight that is 16 + 5·4 = 36 quarters, so a wall is 4·⌊32,767 / 36⌋ = 3,640.
        let lowest = (2 * site.max_degree()).max(5 * FAMILIES - 4) + 5 * ahead.iter().max().unwrap_or(&0);
        let wall = (i16::MAX as usize / lowest * 4).min(4096);
        let dearest = (wall * site.area() / (2 * site.edges).max(1)).min(wall / 2);
        let (wall, prices) = (wall as i16, -(wall as i16 / 2)..=dearest as i16);
        let tracks_by_ends = tracks.iter().map(Track::ends).zip(0..).collect();
        Self { steps: steps(&tracks, &layout), tracks_by_ends, site, layout, tracks, portions, wall, prices }
    }

    /// What a sweep there and back takes, in the units of a slice.
    pub fn work_per_step(&self) -> u64 {
        let Layout { ranks, pitch, .. } = &self.layout;
        let links: usize = ranks.iter().map(|rank| rank.later.len() + FAMILIES).sum();
        (links * pitch / MOST_LANES / 8) as u64 + 1
    }

    /// The track that has exactly these squares, which are sorted.
    pub fn track_on(&self, squares: &[usize]) -> Option<usize> {
        let track = *self.tracks_by_ends.get(&[*squares.first()?, *squares.last()?])?;
        (self.tracks[track].squares == squares).then_some(track)
    }

    /// No message is larger. A little more than a wall is enough to force one.
    pub fn cap(&self) -> i16 {
        self.wall / 4 * 5
    }
}
