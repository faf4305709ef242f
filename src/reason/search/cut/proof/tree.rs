//! The branchings of a proof, as nested subproofs.
//!
//! A branching's first case is supposed and refuted. Its last case then holds, and the search goes
//! on in the same scope.

use super::{
    log::{Derived, Log, Operand},
    lookahead::{Outlook, Probe},
    multipliers::{Edge, Multipliers},
};
use crate::{
    base::{Error, Result},
    board::Symmetry,
    model::{Inequality, Row},
    reason::search::cut::{
        goal::Goal,
        labels::{INSIDE, Labelling, Labels},
        network::Network,
        node::{Anchor, Choice, Node, first_label},
    },
};

/// A subproof's goal under a symmetry, and the tracks that have a wall once it is proven.
struct Image {
    row: Inequality,
    tracks: Vec<usize>,
}

/// What to do when a subproof is refuted.
struct Frame {
    /// The tracks that its goal puts a wall on.
    tracks: Vec<usize>,
    /// The images of its goal, which then follow.
    images: Vec<Image>,
    /// The tree's `hit` and `probe` to go on with.
    hit: Vec<Option<Derived>>,
    next: Probe,
}

pub(super) struct Tree<'a> {
    network: &'a Network,
    edges: Vec<Edge>,
    goal: Goal,
    log: Log<'a>,
    frames: Vec<Frame>,
    /// The present node, as the lookahead left it. Propagation may since have narrowed it.
    probe: Probe,
    /// For each track that must have a wall, the row that says so.
    hit: Vec<Option<Derived>>,
    /// All that is proven outside of subproofs holds under each of these.
    symmetries: Vec<Symmetry>,
    pub has_used_flow: bool,
}

impl<'a> Tree<'a> {
    pub fn new(network: &'a Network, goal: Goal, log: Log<'a>, symmetries: Vec<Symmetry>) -> Self {
        let probe = Probe { node: Node { anchor: Anchor::Free, ..Node::root(network) }, refutation: None };
        let hit = vec![None; network.tracks.len()];
        Self {
            network,
            edges: Edge::list(network),
            goal,
            log,
            frames: Vec::new(),
            probe,
            hit,
            symmetries,
            has_used_flow: false,
        }
    }

    /// Writes all that needs no sweep, and returns the next node that does, with the choices that must come first.
    /// `None` ends the proof.
    pub fn next_open(&mut self) -> Result<Option<(Node, Vec<Choice>)>> {
        loop {
            if self.log.is_refuted() {
                let Some(frame) = self.frames.pop() else { return self.log.end().map(|()| None) };
                self.close(frame)?;
                continue;
            }
            let (labels, model) = (self.log.labels(), self.log.model);
            let start = model.starts().find(|&(_, start)| self.log.value(start) != Some(false));
            if let Some(sweep) = self.probe.refutation.take() {
                let multipliers = Multipliers::new(self.network, &self.edges, self.goal, &labels, &sweep);
                let multiples = multipliers
                    .ok_or_else(|| Error::Internal("a sweep is no proof".to_owned()))?
                    .multiples(&self.hit);
                self.log.add_up(&multiples, Inequality::clause([]))?;
            } else if let Some((_, start)) = start.filter(|&(_, start)| self.log.value(start).is_none()) {
                self.open(Inequality::clause([!start]), None, self.probe.clone())?;
            } else if !start.map_or(Ok(false), |(square, _)| self.cut_off(square, &labels))? {
                let labelling = Labelling::new(&self.network.layout, labels);
                let mut node = Node { labelling, hit: Vec::new(), ..self.probe.node.clone() };
                let hit = (0..self.hit.len()).filter(|&track| self.hit[track].is_some());
                hit.for_each(|track| node.hit(self.network, track));
                // The degree comes before any other choice, since the bound does not see it.
                let around = start.into_iter().flat_map(|(start, _)| self.network.site.neighbours(start));
                let moves =
                    around.map(Choice::Square).filter(|&choice| node.is_open(self.network, choice)).collect();
                return Ok(Some((node, moves)));
            }
        }
    }

    /// Shows that the squares which `start` cannot reach are not inside: no flow enters them.
    /// Returns whether there were any.
    fn cut_off(&mut self, start: usize, labels: &[Labels]) -> Result<bool> {
        let mut is_cut_off: Vec<bool> = labels.iter().map(|labels| labels & INSIDE != 0).collect();
        self.network.site.take_component(start, &mut is_cut_off);
        let squares: Vec<usize> = (0..labels.len()).filter(|&square| is_cut_off[square]).collect();
        if squares.is_empty() {
            return Ok(false);
        }
        let model = self.log.model;
        let entrances = model.edges.iter().enumerate().filter(|(_, [u, v])| is_cut_off[*u] != is_cut_off[*v]);
        let rows = (squares.iter().map(|&square| Row::Balance(square)))
            .chain(entrances.map(|(edge, &[u, _])| Row::Capacity(edge, is_cut_off[u].into())));
        let effect = Inequality::at_most(0, squares.iter().map(|&square| model.inside(square)));
        self.has_used_flow = true;
        self.log.add_up(&rows.map(|row| (1, Operand::Stated(row))).collect::<Vec<_>>(), effect).map(|()| true)
    }

    /// Goes on from the node that [`next_open`](Self::next_open) gave.
    pub fn follow(&mut self, node: &Node, outlook: Outlook) -> Result<()> {
        let (model, network) = (self.log.model, self.network);
        self.probe = match outlook {
            Outlook::Refuted(probe) => probe,
            Outlook::Square(square, [otherwise, first]) => {
                let is_inside = first_label(node.labels(network, square)) == INSIDE;
                let label = if is_inside { model.inside(square) } else { model.outside(square) };
                self.open(Inequality::clause([!label]), None, otherwise)?;
                first
            }
            Outlook::Track(track, [hit, inside, outside]) => {
                let squares = &network.tracks[track].squares;
                let has_wall = Inequality::clause(squares.iter().map(|&square| model.wall(square)));
                self.open(has_wall, Some(track), hit)?;
                // With no wall on it, one square's label is that of all.
                let is_inside = model.inside(squares[0]);
                match self.log.value(is_inside) {
                    Some(false) => outside,
                    None if !self.log.is_refuted() => {
                        self.open(Inequality::clause([!is_inside]), None, outside).map(|()| inside)?
                    }
                    _ => inside,
                }
            }
        };
        Ok(())
    }

    /// Sets out to prove a clause, which may say that `track` has a wall.
    fn open(&mut self, goal: Inequality, track: Option<usize>, next: Probe) -> Result<()> {
        let images = if self.frames.is_empty() { self.break_symmetry(&goal, track)? } else { Vec::new() };
        let (tracks, hit) = (track.into_iter().collect(), self.hit.clone());
        self.frames.push(Frame { tracks, images, hit, next });
        self.log.open(goal)
    }

    /// A board on which an image of `goal` fails can be turned so that `goal` itself does. So
    /// each image may be taken to follow from `goal`.
    fn break_symmetry(&mut self, goal: &Inequality, track: Option<usize>) -> Result<Vec<Image>> {
        let mut images: Vec<Image> = Vec::new();
        for &symmetry in &self.symmetries {
            let row = goal.renamed(|label| self.log.model.image_of_label(label, symmetry));
            if row == *goal || images.iter().any(|image| image.row == row) {
                continue;
            }
            let fails = goal.negated();
            let image_holds = row.terms().iter().map(|&(literal, _)| (literal, fails.least()));
            let either = Inequality::new(image_holds.chain(fails.terms().iter().copied()), fails.least());
            self.log.assume_by_symmetry(either, symmetry)?;
            let squares = track.map(|track| symmetry.image(&self.network.tracks[track].squares));
            let tracks = squares.iter().filter_map(|squares| self.network.track_on(squares)).collect();
            images.push(Image { row, tracks });
        }
        Ok(images)
    }

    fn close(&mut self, Frame { tracks, images, hit, next }: Frame) -> Result<()> {
        (self.hit, self.probe) = (hit, next);
        let proven = self.log.close()?;
        tracks.into_iter().for_each(|track| self.hit[track] = Some(proven));
        for Image { row, tracks } in images {
            let proven = self.log.infer(row)?;
            tracks.into_iter().for_each(|track| self.hit[track] = Some(proven));
        }
        Ok(())
    }
}
