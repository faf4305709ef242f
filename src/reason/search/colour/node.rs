//! Partial labellings, and how they branch.

use serde::{Deserialize, Serialize};

use crate::{
    base::Bits,
    board::{Placement, Site},
    value::Pair,
};

/// The most neighbours that a square may have.
pub(super) const MOST_WEIGHT: usize = 8;

pub(super) const OUTER: usize = 0;
pub(super) const INNER: usize = 1;

/// The graph, with each colour's squares numbered from 0. Arrays are indexed by colour.
pub(super) struct Layout<const N: usize> {
    pub pair: Pair,
    pub most_walls: usize,
    outer_colour: bool,
    edges: usize,
    pub squares: [Vec<usize>; 2],
    /// Each square's neighbours, which have the other colour.
    around: [Vec<Bits<N>>; 2],
    pinned_open: [Bits<N>; 2],
    may_start: [Bits<N>; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    /// Outer squares that are inside.
    pub inside: Bits<N>,
    /// Outer squares with no label yet.
    pub undecided: Bits<N>,
    /// Inner squares that cannot be inside.
    pub barred: Bits<N>,
    /// Inner squares that must be inside.
    pub forced: Bits<N>,
    /// `heavier[w]` holds the inner squares whose weight is more than w.
    pub heavier: [Bits<N>; MOST_WEIGHT],
    pub outer_walls: u16,
    pub most_outer_walls: u16,
    /// The edges that can still be the component's.
    pub potential: u16,
    /// The edges that one wall is worth in the priced bound; it adapts along a branch.
    pub price: u8,
    /// Which layout the node belongs to.
    pub outer_colour: bool,
    pub is_root: bool,
}

/// The decisions of a [`Node`], from which the rest follows.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedNode {
    /// The words of `inside`, `undecided`, `barred` and `forced`.
    sets: [Vec<u64>; 4],
    outer_walls: u16,
    most_outer_walls: u16,
    price: u8,
    pub outer_colour: bool,
}

impl<const N: usize> Node<N> {
    pub fn saved(&self) -> SavedNode {
        let Self { outer_walls, most_outer_walls, price, outer_colour, .. } = *self;
        let sets = [self.inside, self.undecided, self.barred, self.forced].map(|set| set.words().to_vec());
        SavedNode { sets, outer_walls, most_outer_walls, price, outer_colour }
    }

    /// Inner squares that are touched and may be inside.
    #[inline(always)]
    pub fn live(&self) -> Bits<N> {
        self.heavier[0] & !self.barred
    }
}

/// A square and its score in one word, the score in the high bits. The best of many is then a
/// plain maximum, with no branch to mispredict.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice(usize);

impl Choice {
    const NONE: Self = Self(0);
    const SQUARE_BITS: u32 = 16;

    #[inline(always)]
    fn new(score: usize, square: usize) -> Self {
        Self(score << Self::SQUARE_BITS | square)
    }

    /// `None` if the score is 0.
    #[inline(always)]
    fn square(self) -> Option<usize> {
        (self.0 >> Self::SQUARE_BITS > 0).then_some(self.0 % (1 << Self::SQUARE_BITS))
    }
}

impl<const N: usize> Layout<N> {
    pub fn new(site: &Site, colours: &[bool], outer: bool, pair: Pair, most_walls: usize) -> Self {
        let squares = [outer, !outer].map(|colour| {
            (0..site.area())
                .filter(|&square| site.degree(square) > 0 && colours[square] == colour)
                .collect::<Vec<_>>()
        });
        let mut numbers = vec![0; site.area()];
        squares
            .iter()
            .flat_map(|side| side.iter().enumerate())
            .for_each(|(number, &square)| numbers[square] = number);
        let around = squares.each_ref().map(|side| {
            side.iter().map(|&square| site.neighbours(square).map(|near| numbers[near]).collect()).collect()
        });
        let select = |keep: &dyn Fn(usize) -> bool| {
            squares.each_ref().map(|side| {
                side.iter().filter(|&&square| keep(square)).map(|&square| numbers[square]).collect()
            })
        };
        let (pinned_open, may_start) =
            (select(&|square| !site.may_be_wall(square)), select(&|square| site.may_start(square)));
        Self {
            pair,
            most_walls,
            outer_colour: outer,
            edges: site.edges,
            squares,
            around,
            pinned_open,
            may_start,
        }
    }

    pub fn root(&self, most_outer_walls: usize) -> Node<N> {
        Node {
            inside: Bits::EMPTY,
            undecided: (0..self.squares[OUTER].len()).collect(),
            barred: Bits::EMPTY,
            forced: Bits::EMPTY,
            heavier: [Bits::EMPTY; MOST_WEIGHT],
            outer_walls: 0,
            most_outer_walls: most_outer_walls.min(self.squares[OUTER].len()) as u16,
            potential: self.edges as u16,
            price: 3,
            outer_colour: self.outer_colour,
            is_root: true,
        }
    }

    /// `None` if the node does not fit this layout.
    pub fn restore(&self, saved: SavedNode) -> Option<Node<N>> {
        let SavedNode { sets, outer_walls, most_outer_walls, price, .. } = saved;
        let set = |index: usize, side: usize| {
            let set = Bits::from_words(sets[index].as_slice().try_into().ok()?);
            set.members().all(|number| number < self.squares[side].len()).then_some(set)
        };
        let (inside, undecided) = (set(0, OUTER)?, set(1, OUTER)?);
        let mut node = Node { outer_walls, price, is_root: false, ..self.root(most_outer_walls.into()) };
        inside.members().for_each(|outer| self.make_inside(&mut node, outer));
        (node.undecided & !undecided).members().for_each(|outer| self.leave_out(&mut node, outer));
        self.bar(&mut node, set(2, INNER)?);
        node.forced = set(3, INNER)?;
        (2..=MOST_WEIGHT).contains(&price.into()).then_some(node)
    }

    /// Puts the inner square `start` inside, with exactly the neighbours in `star`.
    pub fn place_star(&self, node: &mut Node<N>, site: &Site, start: usize, star: &[usize]) {
        let number = |side: usize, square| {
            self.squares[side].binary_search(&square).expect("the square has this colour")
        };
        node.forced = Bits::one(number(INNER, start));
        for near in site.neighbours(start) {
            if star.contains(&near) {
                self.make_inside(node, number(OUTER, near));
            } else {
                self.make_wall(node, number(OUTER, near));
            }
        }
    }

    #[inline(always)]
    pub fn around_outer(&self, outer: usize) -> Bits<N> {
        self.around[OUTER][outer]
    }

    #[inline(always)]
    fn make_inside(&self, node: &mut Node<N>, outer: usize) {
        let around = self.around_outer(outer);
        node.undecided = node.undecided ^ Bits::one(outer);
        node.inside = node.inside | Bits::one(outer);
        for weight in (1..MOST_WEIGHT).rev() {
            node.heavier[weight] = node.heavier[weight] | node.heavier[weight - 1] & around;
        }
        node.heavier[0] = node.heavier[0] | around;
        node.forced = node.forced | around & self.pinned_open[INNER];
    }

    #[inline(always)]
    fn leave_out(&self, node: &mut Node<N>, outer: usize) {
        node.undecided = node.undecided ^ Bits::one(outer);
        node.potential -= (self.around_outer(outer) & !node.barred).len() as u16;
    }

    #[inline(always)]
    fn make_wall(&self, node: &mut Node<N>, outer: usize) {
        self.leave_out(node, outer);
        node.outer_walls += 1;
    }

    #[inline(always)]
    fn bar(&self, node: &mut Node<N>, inners: Bits<N>) {
        for inner in (inners & !node.barred).members() {
            node.potential -= (self.around[INNER][inner] & (node.inside | node.undecided)).len() as u16;
        }
        node.barred = node.barred | inners;
    }

    /// Pushes the children of `node`, unless it is hopeless or is itself a solution.
    #[inline(always)]
    pub fn expand(&self, mut node: Node<N>, stack: &mut Vec<Node<N>>) -> Option<Placement> {
        if !self.passes_counting(&node) {
            return None;
        }
        let Some(outer) = self.next_outer(&node) else { return self.expand_inner(node, stack) };
        if !self.passes_pricing(&mut node) {
            return None;
        }
        let mut child = node;
        self.leave_out(&mut child, outer);
        self.bar(&mut child, self.around_outer(outer));
        stack.push(child);
        if node.outer_walls < node.most_outer_walls && !self.pinned_open[OUTER].has(outer) {
            child = node;
            self.make_wall(&mut child, outer);
            stack.push(child);
        }
        self.make_inside(&mut node, outer);
        stack.push(node);
        None
    }

    /// The undecided square whose label matters most: "outside" makes walls of its live neighbours, and
    /// "inside" adds its untouched ones. It must have a live neighbour; if none has, the
    /// component cannot grow, and they are all outside at no cost.
    #[inline(always)]
    fn next_outer(&self, node: &Node<N>) -> Option<usize> {
        let live = if node.inside.any() { node.live() } else { !Bits::EMPTY };
        let mut best = Choice::NONE;
        for outer in node.undecided.members() {
            let around = self.around_outer(outer);
            let touching = (around & live).len();
            let score = if touching == 0 { 0 } else { touching + (around & !node.heavier[0]).len() };
            best = best.max(Choice::new(score, outer));
        }
        best.square()
    }

    /// With the outer colour settled, decides the heaviest free inner square.
    #[inline(always)]
    fn expand_inner(&self, mut node: Node<N>, stack: &mut Vec<Node<N>>) -> Option<Placement> {
        let live = node.live();
        let weight: usize = node.heavier.iter().map(|&heavier| (heavier & live).len()).sum();
        if weight < self.pair.edges || !self.is_connected(node.inside, live) {
            return None;
        }
        if weight == self.pair.edges {
            return self.placement(node.inside, live);
        }
        node.undecided = Bits::EMPTY;
        node.potential = weight as u16;
        let inner = node.heavier.iter().rev().find_map(|&heavier| (heavier & live & !node.forced).pop())?;
        stack.push(Node { forced: node.forced | Bits::one(inner), ..node });
        self.bar(&mut node, Bits::one(inner));
        stack.push(node);
        None
    }

    #[inline(always)]
    fn is_connected(&self, mut outers: Bits<N>, mut inners: Bits<N>) -> bool {
        let mut todo = outers.pop().map_or(Bits::EMPTY, Bits::one);
        while outers.any()
            && let Some(outer) = todo.pop()
        {
            let reached = self.around_outer(outer) & inners;
            inners = inners ^ reached;
            for inner in reached.members() {
                let fresh = self.around[INNER][inner] & outers;
                (outers, todo) = (outers ^ fresh, todo | fresh);
            }
        }
        !outers.any()
    }

    /// The placement on these squares, if one of them can be the start.
    fn placement(&self, outers: Bits<N>, inners: Bits<N>) -> Option<Placement> {
        let sets = [outers, inners];
        let start = [OUTER, INNER].into_iter().find_map(|side| {
            let has_degree =
                |&number: &usize| (self.around[side][number] & sets[1 - side]).len() == self.pair.degree;
            (sets[side] & self.may_start[side])
                .members()
                .find(has_degree)
                .map(|number| self.squares[side][number])
        })?;
        let inside = [OUTER, INNER]
            .into_iter()
            .flat_map(|side| sets[side].members().map(move |number| self.squares[side][number]));
        Some(Placement { start, inside: inside.collect() })
    }
}
