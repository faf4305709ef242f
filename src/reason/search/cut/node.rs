//! Partial labellings, and how they branch.

use std::{cmp::Reverse, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    goal::Goal,
    labels::{INSIDE, Labelling, Labels, OUTSIDE, WALL},
    network::Network,
};
use crate::{board::Site, value::Pair};

/// The most edges of a set that is better grown square by square, if the site has so many squares for each.
const MOST_GROWN_EDGES: usize = 120;
const SQUARES_PER_GROWN_EDGE: usize = 4;
/// Where the start is known, growing pays up to so many edges on any site.
const GROWN_FROM_START: usize = 80;

pub(super) fn most_grown_edges(site: &Site) -> usize {
    MOST_GROWN_EDGES.min(site.area() / SQUARES_PER_GROWN_EDGE)
}

/// What to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Square(usize),
    Track(usize),
}

/// The label that a branching on a square with these `labels` tries first.
pub(super) fn first_label(labels: Labels) -> Labels {
    if labels & OUTSIDE == 0 { INSIDE } else { OUTSIDE }
}

/// What is left of the board's symmetry at a node. Of each board, the search need only meet one image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Anchor {
    /// Every decision so far holds for all images of a board alike.
    Symmetric,
    /// Some decision tells the images apart, and any inside square may be the start.
    Free,
    /// This square is inside, and the search grows the rest from it.
    Seed(usize),
    /// This square is the start, and has this degree.
    Start(usize, usize),
}

impl Anchor {
    pub fn start(self) -> Option<usize> {
        if let Self::Start(start, _) = self { Some(start) } else { None }
    }
}

/// How a parent's relaxation ended. What any sweep left is sound; this saves a child most of its own.
#[derive(Default)]
pub(super) struct WarmStart {
    pub price: i16,
    /// None at all stand for zeros.
    pub messages: Vec<i16>,
}

/// The placements whose squares have these labels, and that have a wall on each `hit` track.
/// A placement's walls are exactly the neighbours of its inside. Under an asked symmetry, each decision holds for a whole orbit.
#[derive(Clone)]
pub(super) struct Node {
    pub labelling: Labelling,
    /// None of them is part of another.
    pub hit: Vec<usize>,
    pub anchor: Anchor,
    /// The walls of each of its placements with the goal's edges cost at least this, at `Network::wall` each.
    pub least_cost: i32,
    pub warm_start: Arc<WarmStart>,
    /// Its part of the work that was open when the search drew its sample. It serves only the forecast.
    pub share: f32,
}

impl Node {
    /// Covers an image of every placement that has an edge, whatever its degree.
    pub fn root(network: &Network) -> Self {
        let site = &network.site;
        let labels = |square| match (site.degree(square), site.may_be_wall(square)) {
            (0, _) => OUTSIDE,
            _ if site.pins.start == Some(square) => INSIDE,
            (_, true) => INSIDE | WALL | OUTSIDE,
            (_, false) => INSIDE | OUTSIDE,
        };
        let allowed = |square| if site.may_be_inside(square) { !0 } else { !INSIDE };
        let shared = |square| {
            site.orbits.of(square).map(labels).fold(allowed(square), |common, labels| common & labels)
        };
        Self {
            labelling: Labelling::new(&network.layout, (0..site.area()).map(shared)),
            hit: Vec::new(),
            anchor: Anchor::Symmetric,
            least_cost: 0,
            warm_start: Arc::default(),
            share: 0.0,
        }
    }

    /// Together they cover an image of every placement with `pair`, and know its start.
    pub fn roots_by_start(network: &Network, pair: Pair) -> Vec<Self> {
        let root = Self::root(network);
        let at = |start| Self { anchor: Anchor::Start(start, pair.degree), ..root.clone() };
        let starts = network.site.starts(pair.degree, pair.edges);
        starts.filter_map(|start| at(start).narrowed(network, &[start], INSIDE).propagated(network)).collect()
    }

    /// Those far from a corner come first: few small sets fit around them, and they then fence in the sets that lie in a corner.
    pub fn seeds(site: &Site) -> Vec<usize> {
        let (size, mut squares) = (site.size(), Vec::from_iter(0..site.area()));
        squares.sort_by_key(|&square| {
            let (row, column) = size.coordinates(square);
            let (down, across) = (row.min(size.rows() - 1 - row), column.min(size.columns() - 1 - column));
            Reverse(down * down + across * across)
        });
        squares
    }

    /// Together they cover an image of every placement that has an edge. The squares are put in order, images side
    /// by side, and each root has the placements whose first square is its seed.
    pub fn roots_by_seed(network: &Network) -> Vec<Self> {
        let (site, mut rest, mut roots) = (&network.site, Self::root(network), Vec::new());
        let symmetries = Vec::from_iter(site.symmetries());
        for seed in Self::seeds(site) {
            if rest.labels(network, seed) & INSIDE != 0 {
                let root = Self { anchor: Anchor::Seed(seed), ..rest.clone() };
                roots.extend(root.narrowed(network, &[seed], INSIDE).propagated(network));
                let images: Vec<usize> = symmetries.iter().map(|symmetry| symmetry.apply(seed)).collect();
                rest = rest.narrowed(network, &images, !INSIDE);
            }
        }
        roots
    }

    #[inline(always)]
    pub fn labels(&self, network: &Network, square: usize) -> Labels {
        self.labelling.at(network.layout.places[square])
    }

    /// Whether the two have the same decisions, and so the same placements.
    pub fn is_same(&self, other: &Self) -> bool {
        self.hit == other.hit && self.anchor == other.anchor && self.labelling == other.labelling
    }

    /// Drops the messages, which take far more room than the rest.
    pub fn cool(&mut self) {
        if !self.warm_start.messages.is_empty() {
            self.warm_start = Arc::new(WarmStart { price: self.warm_start.price, messages: Vec::new() });
        }
    }

    /// Whether to branch next to the inside. A few squares there soon have too many neighbours, while tracks
    /// would have to hunt a small set all over the board.
    pub fn is_growing(&self, network: &Network, goal: Goal) -> bool {
        matches!(self.anchor, Anchor::Seed(_) | Anchor::Start(..))
            && goal.least_edges <= most_grown_edges(&network.site).max(GROWN_FROM_START)
    }

    /// Whether the track, or a part of it, is hit.
    pub fn is_hit(&self, network: &Network, track: usize) -> bool {
        self.hit.iter().any(|&hit| hit == track || network.tracks[hit].whole == Some(track))
    }

    /// Requires a wall on a track. That says more than a wall on the whole of its line does.
    pub fn hit(&mut self, network: &Network, track: usize) {
        if !self.is_hit(network, track) {
            self.hit.retain(|&hit| Some(hit) != network.tracks[track].whole);
            self.hit.push(track);
        }
    }

    /// Whether each child of the choice would know more than this node.
    pub fn is_open(&self, network: &Network, choice: Choice) -> bool {
        match choice {
            Choice::Square(square) => !self.labels(network, square).is_power_of_two(),
            Choice::Track(track) => {
                let labels = network.tracks[track].squares.iter().map(|&square| self.labels(network, square));
                let (common, any) =
                    labels.fold((!0, 0), |(common, any), labels| (common & labels, any | labels));
                any & WALL != 0 && common & (INSIDE | OUTSIDE) != 0 && !self.is_hit(network, track)
            }
        }
    }

    /// Pushes nodes that together cover this one, the one to visit first last.
    pub fn branch(self, network: &Network, choice: Choice, stack: &mut Vec<Self>) {
        let choice = self.undecided_move(network).map_or(choice, Choice::Square);
        let first = stack.len();
        stack
            .extend(self.children(network, choice).into_iter().filter_map(|child| child.propagated(network)));
        let children = (stack.len() - first) as f32;
        stack[first..].iter_mut().for_each(|child| child.share /= children);
    }

    /// For a square: [any other label, its first label]. For a track: [has a wall, all inside, all
    /// outside]. No fourth case exists, as inside never touches outside.
    ///
    /// While the node is symmetric, a board with any image in a later child is covered there. So the
    /// first child may assume its case for all images of the choice.
    pub fn children(mut self, network: &Network, choice: Choice) -> Vec<Self> {
        let is_symmetric = self.anchor == Anchor::Symmetric;
        let symmetries = is_symmetric.then(|| network.site.symmetries()).into_iter().flatten();
        let free = Self { anchor: if is_symmetric { Anchor::Free } else { self.anchor }, ..self.clone() };
        match choice {
            Choice::Square(square) => {
                let label = first_label(self.labels(network, square));
                let images: Vec<usize> =
                    symmetries.map(|symmetry| symmetry.apply(square)).chain([square]).collect();
                vec![self.narrowed(network, &images, !label), free.narrowed(network, &[square], label)]
            }
            Choice::Track(track) => {
                let squares = &network.tracks[track].squares;
                self.hit(network, track);
                let asked = network.site.pins.symmetry.members(network.site.size()).skip(1);
                for image in
                    symmetries.chain(asked).filter_map(|symmetry| network.track_on(&symmetry.image(squares)))
                {
                    self.hit(network, image);
                }
                let inside = free.clone().narrowed(network, squares, INSIDE);
                vec![self, inside, free.narrowed(network, squares, OUTSIDE)]
            }
        }
    }

    /// A neighbour of the start that has no label yet. The degree comes before any other choice.
    fn undecided_move(&self, network: &Network) -> Option<usize> {
        network
            .site
            .neighbours(self.anchor.start()?)
            .find(|&near| self.is_open(network, Choice::Square(near)))
    }

    /// Leaves the orbits of `squares` only the `allowed` labels.
    fn narrowed(mut self, network: &Network, squares: &[usize], allowed: Labels) -> Self {
        let orbits = squares.iter().flat_map(|&square| network.site.orbits.of(square));
        orbits.for_each(|square| self.labelling.narrow(network.layout.places[square], allowed));
        self
    }

    /// Draws what follows from the anchor; `None` if no placement is left.
    fn propagated(mut self, network: &Network) -> Option<Self> {
        if let Anchor::Start(start, degree) = self.anchor {
            self = self.with_degree(network, start, degree)?;
        }
        let root = match self.anchor {
            Anchor::Start(root, _) | Anchor::Seed(root) => Some(network.layout.places[root]),
            // A corner and its images would be far cheaper than any connected set.
            _ if !network.site.orbits.are_trivial() => self.labelling.first_inside(),
            _ => None,
        };
        root.into_iter().for_each(|root| self.labelling.connect(&network.layout, root));
        (!self.labelling.is_void()).then_some(self)
    }

    /// Exactly `degree` neighbours of the start are inside, and the others are walls.
    fn with_degree(self, network: &Network, start: usize, degree: usize) -> Option<Self> {
        let mut around: Vec<usize> = network.site.neighbours(start).collect();
        let node = self.narrowed(network, &around, !OUTSIDE);
        let inside = around.iter().filter(|&&near| node.labels(network, near) == INSIDE).count();
        around.retain(|&near| node.labels(network, near) == INSIDE | WALL);
        Some(match degree.checked_sub(inside).filter(|&missing| missing <= around.len())? {
            0 => node.narrowed(network, &around, WALL),
            missing if missing == around.len() => node.narrowed(network, &around, INSIDE),
            _ => node,
        })
    }
}
