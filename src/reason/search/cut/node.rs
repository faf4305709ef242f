//! Partial labellings, and how they branch.

use std::sync::Arc;

use super::network::Network;
use crate::value::Pair;

/// A set of labels, as bits.
pub(super) type Labels = u8;
pub(super) const INSIDE: Labels = 1;
pub(super) const WALL: Labels = 2;
pub(super) const OUTSIDE: Labels = 4;

/// What to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Square(usize),
    Track(usize),
}

impl Choice {
    /// The squares come first, and then the tracks.
    pub fn numbered(index: usize, network: &Network) -> Self {
        index.checked_sub(network.links.len()).map_or(Self::Square(index), Self::Track)
    }
}

/// The label that a branching on a square with these `labels` tries first.
pub(super) fn first_label(labels: Labels) -> Labels {
    if labels & OUTSIDE == 0 { INSIDE } else { OUTSIDE }
}

/// What is left of the board's symmetry at a node. Of each board, the search need only meet one image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    /// Every decision so far holds for all images of a board alike.
    Symmetric,
    /// Some decision tells the images apart, and any inside square may be the start.
    Free,
    /// This square is the start, and has this degree.
    Start(usize, usize),
}

/// How a parent's relaxation ended. What any sweep left is sound; this saves a child most of its own.
pub(super) struct WarmStart {
    pub price: i16,
    pub messages: Vec<[i16; 2]>,
}

/// The placements whose squares have these labels, and that have a wall on each `hit` track.
/// A placement's walls are exactly the neighbours of its inside.
#[derive(Clone)]
pub(super) struct Node {
    pub labels: Vec<Labels>,
    pub hit: Vec<bool>,
    pub anchor: Anchor,
    /// The walls of each of its placements with the goal's edges cost at least this, at `Network::wall` each.
    pub least_cost: i32,
    pub warm_start: Arc<WarmStart>,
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
        let messages = vec![[0; 2]; network.messages()];
        Self {
            labels: (0..site.area()).map(labels).collect(),
            hit: vec![false; network.tracks.len()],
            anchor: Anchor::Symmetric,
            least_cost: 0,
            warm_start: Arc::new(WarmStart { price: 0, messages }),
        }
    }

    /// Together they cover an image of every placement with `pair`, and know its start.
    pub fn roots_by_start(network: &Network, pair: Pair) -> Vec<Self> {
        let root = Self::root(network);
        let at = |start| Self { anchor: Anchor::Start(start, pair.degree), ..root.clone() };
        let starts = network.site.starts(pair.degree, pair.edges);
        starts.filter_map(|start| at(start).narrowed(&[start], INSIDE).propagated(network)).collect()
    }

    /// Pushes nodes that together cover this one, the one to visit first last.
    pub fn branch(self, network: &Network, choice: Choice, stack: &mut Vec<Self>) {
        let choice = self.undecided_move(network).map_or(choice, Choice::Square);
        stack
            .extend(self.children(network, choice).into_iter().filter_map(|child| child.propagated(network)));
    }

    /// For a square: [any other label, its first label]. For a track: [has a wall, all inside, all
    /// outside]. No fourth case exists, as inside never touches outside.
    ///
    /// While the node is symmetric, a board with any image in a later child is covered there. So the
    /// first child may assume its case for all images of the choice.
    pub fn children(mut self, network: &Network, choice: Choice) -> Vec<Self> {
        let is_symmetric = self.anchor == Anchor::Symmetric;
        let symmetries = network.site.symmetries().take(if is_symmetric { usize::MAX } else { 1 });
        let free = Self { anchor: if is_symmetric { Anchor::Free } else { self.anchor }, ..self.clone() };
        match choice {
            Choice::Square(square) => {
                let label = first_label(self.labels[square]);
                let images: Vec<usize> = symmetries.map(|symmetry| symmetry.apply(square)).collect();
                vec![self.narrowed(&images, !label), free.narrowed(&[square], label)]
            }
            Choice::Track(track) => {
                let squares = &network.tracks[track];
                for image in symmetries.map(|symmetry| symmetry.image(squares)) {
                    network.tracks_on(&image).for_each(|other| self.hit[other] = true);
                }
                vec![self, free.clone().narrowed(squares, INSIDE), free.narrowed(squares, OUTSIDE)]
            }
        }
    }

    /// A neighbour of the start that has no label yet. The degree comes before any other choice.
    fn undecided_move(&self, network: &Network) -> Option<usize> {
        let Anchor::Start(start, _) = self.anchor else { return None };
        network.site.neighbours(start).find(|&near| !self.labels[near].is_power_of_two())
    }

    /// Leaves `squares` only the `allowed` labels.
    fn narrowed(mut self, squares: &[usize], allowed: Labels) -> Self {
        squares.iter().for_each(|&square| self.labels[square] &= allowed);
        self
    }

    /// Draws what follows from the start, if that is known; `None` if no placement is left.
    fn propagated(mut self, network: &Network) -> Option<Self> {
        if let Anchor::Start(start, degree) = self.anchor {
            self.enforce_degree(network, start, degree)?;
            self.enforce_connection(network, start);
        }
        (!self.labels.contains(&0)).then_some(self)
    }

    /// Exactly `degree` neighbours of the start are inside, and the others are walls.
    fn enforce_degree(&mut self, network: &Network, start: usize, degree: usize) -> Option<()> {
        let around = &network.links[start].neighbours;
        around.iter().for_each(|&near| self.labels[near] &= !OUTSIDE);
        let count = |labels| around.iter().filter(|&&near| self.labels[near] == labels).count();
        let undecided = count(INSIDE | WALL);
        let missing = degree.checked_sub(count(INSIDE)).filter(|&missing| missing <= undecided)?;
        for &near in around {
            if self.labels[near] == INSIDE | WALL && (missing == 0 || missing == undecided) {
                self.labels[near] = if missing == 0 { WALL } else { INSIDE };
            }
        }
        Some(())
    }

    /// A square that the start cannot reach is not inside.
    fn enforce_connection(&mut self, network: &Network, start: usize) {
        let mut unreached: Vec<bool> = self.labels.iter().map(|labels| labels & INSIDE != 0).collect();
        network.site.take_component(start, &mut unreached);
        let cut_off = self.labels.iter_mut().zip(unreached).filter(|&(_, is_unreached)| is_unreached);
        cut_off.for_each(|(labels, _)| *labels &= !INSIDE);
    }
}
