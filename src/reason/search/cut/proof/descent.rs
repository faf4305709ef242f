//! One proof tree: the ordinary search's bound and branchings, depth first, with every leaf written down.

use std::{io::Write, iter::empty};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    multipliers::{Edge, Multipliers, Sweep},
    shadow::{Scribe, Shadow},
};
use crate::{
    base::{Result, Stop, refuse},
    board::{Placement, Walls},
    reason::search::cut::{
        bounder::{Bounder, Verdict},
        goal::Goal,
        labels::{INSIDE, Labelling, OUTSIDE, WALL},
        network::Network,
        node::{Anchor, Choice, Node, first_label},
        search::Manner,
    },
    value::Pair,
};

/// What one tree refutes.
pub(super) struct Lemma {
    /// By start, they have one degree.
    pub pairs: Vec<Pair>,
    /// With no limit, no bound can help, and the tree only counts.
    pub most_walls: Option<Walls>,
    pub manner: Manner,
}

/// A placement that shows a pair of the lemma to be possible.
pub(super) type Counterexample = (Pair, Placement);

struct Descent<'a> {
    network: &'a Network,
    lemma: &'a Lemma,
    goal: Goal,
    scribe: Scribe<'a>,
    edges: Vec<Edge>,
    /// Each edge and end, in the order of the pulls.
    arcs: Vec<(usize, usize)>,
    /// The open nodes, as the checker has them and as the bound does. The first is symmetric.
    open: Vec<(Shadow, Node)>,
    /// The seeds or starts that are still to come, the next last.
    anchors: Vec<Anchor>,
    /// What the symmetric node was last split on. What its other children refuted holds for the images of that too.
    unmirrored: Option<Choice>,
}

impl Lemma {
    /// Leaves the tree unfinished if it meets a counterexample.
    pub fn write(
        &self,
        network: &Network,
        out: &mut dyn Write,
        stop: &Stop,
    ) -> Result<Option<Counterexample>> {
        let (site, edges) = (&*network.site, self.pairs.iter().map(|pair| pair.edges));
        let most_walls = self.most_walls.unwrap_or(Walls(site.area()));
        let goal = Goal::refuting(&(edges.clone().min().unwrap_or(0)..=edges.max().unwrap_or(0)), most_walls);
        let (mut scribe, mut root) = Scribe::begin(site, &self.pairs, most_walls.0, out)?;
        if let Some(start) = site.pins.start {
            root = scribe.split(&mut root, start, WALL | OUTSIDE)?;
            scribe.count(None)?;
        }
        let degree = self.pairs[0].degree;
        let mut anchors: Vec<Anchor> = match self.manner {
            Manner::ByStart => site.starts(degree, 0).map(|start| Anchor::Start(start, degree)).collect(),
            Manner::Growing => Node::seeds(site).into_iter().map(Anchor::Seed).collect(),
            _ => Vec::new(),
        };
        anchors.reverse();
        let both_ends = |(edge, (u, v))| [((u, v), (edge, 0)), ((v, u), (edge, 1))];
        let mut arcs = Vec::from_iter(site.edge_list().enumerate().flat_map(both_ends));
        arcs.sort_unstable();
        let (arcs, edges, open) = (
            arcs.into_iter().map(|(_, arc)| arc).collect(),
            Edge::list(network),
            vec![(root, Node::root(network))],
        );
        let mut descent =
            Descent { network, lemma: self, goal, scribe, edges, arcs, open, anchors, unmirrored: None };
        dispatch!(Level::new(), simd => descent.run(simd, stop))
    }
}

impl Descent<'_> {
    #[inline(always)]
    fn run(&mut self, simd: impl Simd, stop: &Stop) -> Result<Option<Counterexample>> {
        let (network, mut bounder) = (self.network, Bounder::new(simd, self.network));
        while let Some((mut shadow, mut node)) = self.open.pop() {
            stop.check()?;
            if self.open.is_empty() {
                self.mirror(&mut shadow, &mut node)?;
            }
            if self.is_closed_at_once(&mut shadow, node.anchor)? {
                continue;
            }
            if node.anchor == Anchor::Symmetric
                && matches!(self.lemma.manner, Manner::ByStart | Manner::Growing)
            {
                self.take_next_anchor(shadow, node)?;
                continue;
            }
            let mut choice = self.plain_choice(&shadow, node.anchor);
            if self.lemma.most_walls.is_some() {
                node.labelling = Labelling::new(&network.layout, shadow.labels.iter().copied());
                match bounder.bound(&mut node, self.goal) {
                    Verdict::Open => choice = choice.or(bounder.scores.best(network, &node, self.goal)),
                    Verdict::Empty => choice = None,
                    Verdict::Refuted => {
                        self.write_sum(&shadow, &Sweep::last_of(&mut bounder, &node))?;
                        continue;
                    }
                }
            }
            if let Some(choice) = choice {
                self.branch(shadow, node, choice)?;
            } else if let found @ Some(_) = self.close(shadow, node)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn mirror(&mut self, shadow: &mut Shadow, node: &mut Node) -> Result<()> {
        let (network, Some(choice)) = (self.network, self.unmirrored.take()) else { return Ok(()) };
        let mut images = vec![choice];
        for symmetry in network.site.symmetries() {
            let image = match choice {
                Choice::Square(square) => Some(Choice::Square(symmetry.apply(square))),
                Choice::Track(track) => {
                    network.track_on(&symmetry.image(&network.tracks[track].squares)).map(Choice::Track)
                }
            };
            let Some(image) = image.filter(|image| !images.contains(image)) else { continue };
            images.push(image);
            match image {
                Choice::Square(_) => self.scribe.mirror(shadow, symmetry, None)?,
                Choice::Track(track) if node.is_hit(network, track) => {}
                Choice::Track(track) => {
                    node.hit(network, track);
                    self.scribe.mirror(shadow, symmetry, Some((track, &network.tracks[track].squares)))?;
                }
            }
        }
        Ok(())
    }

    /// Writes all that follows with no bound, and says whether that has closed the node.
    fn is_closed_at_once(&mut self, shadow: &mut Shadow, anchor: Anchor) -> Result<bool> {
        loop {
            if self.scribe.propagate(shadow)? {
                return Ok(true);
            }
            match anchor {
                Anchor::Seed(root) | Anchor::Start(root, _) if self.scribe.cut_off(shadow, root)? => {}
                _ => break,
            }
        }
        let start = anchor.start();
        // Elsewhere the bound is quicker to count.
        let is_closed = (start.is_some() || self.lemma.most_walls.is_none())
            && shadow.fitting_pair(&self.network.site, &self.lemma.pairs, start).is_none();
        if is_closed { self.scribe.count(start).map(|()| true) } else { Ok(false) }
    }

    fn take_next_anchor(&mut self, mut shadow: Shadow, node: Node) -> Result<()> {
        while let Some(anchor @ (Anchor::Seed(square) | Anchor::Start(square, _))) = self.anchors.pop() {
            let rest = match anchor {
                Anchor::Start(..) => self.scribe.split_at_start(&mut shadow, square)?,
                _ if shadow.may_be_inside(square) => self.scribe.split(&mut shadow, square, INSIDE)?,
                _ => continue,
            };
            self.unmirrored = Some(Choice::Square(square));
            self.open.extend([(rest, node.clone()), (shadow, Node { anchor, ..node })]);
            return Ok(());
        }
        self.scribe.count(None)
    }

    /// A move of the start, since the bound does not see the degree. With no bound, the square that decides the most edges:
    /// next to the inside if that grows from a start.
    fn plain_choice(&self, shadow: &Shadow, anchor: Anchor) -> Option<Choice> {
        let site = &self.network.site;
        let weight = |&square: &usize| {
            let contacts = site.neighbours(square).filter(|&near| shadow.labels[near] == INSIDE).count();
            (
                anchor.start().map(|_| contacts),
                site.neighbours(square).filter(|&near| shadow.may_be_inside(near)).count(),
            )
        };
        let any = || (0..site.area()).filter(|&square| shadow.is_undecided(square)).max_by_key(weight);
        let a_move =
            anchor.start().and_then(|start| site.neighbours(start).find(|&near| shadow.is_undecided(near)));
        a_move.or_else(|| self.lemma.most_walls.is_none().then(any)?).map(Choice::Square)
    }

    fn branch(&mut self, mut shadow: Shadow, mut node: Node, choice: Choice) -> Result<()> {
        let is_symmetric = node.anchor == Anchor::Symmetric;
        let free = Node { anchor: if is_symmetric { Anchor::Free } else { node.anchor }, ..node.clone() };
        self.unmirrored = self.unmirrored.or(is_symmetric.then_some(choice));
        let (square, label, node) = match choice {
            Choice::Square(square) if self.lemma.most_walls.is_none() => (square, WALL | OUTSIDE, node),
            Choice::Square(square) => (square, first_label(shadow.labels[square]), node),
            Choice::Track(track) => {
                let squares = &self.network.tracks[track].squares;
                node.hit(self.network, track);
                self.open.push((self.scribe.split_track(&mut shadow, track, squares)?, node));
                // With no wall on it, one square's label is that of all.
                (squares[0], OUTSIDE, free.clone())
            }
        };
        let other = self.scribe.split(&mut shadow, square, label)?;
        self.open.extend([(other, node), (shadow, free)]);
        Ok(())
    }

    fn write_sum(&mut self, shadow: &Shadow, sweep: &Sweep) -> Result<()> {
        let wall = self.network.wall.into();
        let sum = Multipliers::scaled(self.network, &self.edges, self.goal, &shadow.labels, sweep, wall);
        if sum.surplus <= 0 {
            refuse!(Internal, "a sweep is no proof");
        }
        let pulls = self.arcs.iter().map(|&(edge, end)| sum.pulls[edge][end]);
        self.scribe.bound(shadow, [sum.wall, sum.price], &sum.credits, pulls)
    }

    /// Closes a node that the bound has called empty, or that is one set.
    fn close(&mut self, mut shadow: Shadow, node: Node) -> Result<Option<Counterexample>> {
        let (Network { site, tracks, .. }, known) = (self.network, node.anchor.start());
        let lacks_wall =
            |&&track: &&usize| tracks[track].squares.iter().all(|&square| shadow.labels[square] & WALL == 0);
        if let Some(&track) = shadow.hit.iter().find(lacks_wall) {
            self.scribe.bound(&shadow, [0, 0], &[(track, 1)], empty())?;
        } else if shadow.labels.iter().filter(|&&labels| labels == WALL).count() >= self.goal.lower_bound.0 {
            self.scribe.bound(&shadow, [1, 0], &[], empty())?;
        } else if let Some((start, pair)) = shadow.fitting_pair(site, &self.lemma.pairs, known) {
            if !self.scribe.cut_off(&mut shadow, start)? {
                let inside = (0..site.area()).filter(|&square| shadow.may_be_inside(square)).collect();
                return Ok(Some((pair, Placement { start, inside })));
            }
            self.open.push((shadow, node));
        } else {
            self.scribe.count(known)?;
        }
        Ok(None)
    }
}
