//! The graph that searches and models work on: one size, with its pins applied.

use std::{collections::BTreeSet, sync::OnceLock};

use super::{
    count::Walls,
    geometry::{Geometry, Rules},
    grid::Board,
    orbits::Orbits,
    pins::Pins,
    placement::Placement,
    size::Size,
    symmetry::Symmetry,
};

/// The move graph, in which blocked squares have no edges.
#[derive(Debug)]
pub(crate) struct Site {
    pub geometry: Geometry,
    pub pins: Pins,
    pub orbits: Orbits,
    pub edges: usize,
    /// `top_degrees[k]` is the sum of the k largest degrees.
    top_degrees: Vec<usize>,
    offsets: Vec<u32>,
    adjacent: Vec<u32>,
    blocked: Vec<bool>,
    /// The squares that cannot be inside.
    barred: Vec<bool>,
    pinned_open: Vec<bool>,
    starts: OnceLock<Vec<usize>>,
    reachable_edges: OnceLock<Vec<usize>>,
    /// By degree, the most edges that a start with at least so many moves reaches.
    most_edges: OnceLock<Vec<usize>>,
    colours: OnceLock<Option<Vec<bool>>>,
}

impl Site {
    pub fn new(geometry: Geometry, pins: Pins) -> Self {
        let area = geometry.size.area();
        let (mut blocked, mut pinned_open) = (vec![false; area], vec![false; area]);
        pins.blocked.iter().for_each(|&square| blocked[square] = true);
        pins.open.iter().chain(&pins.start).for_each(|&square| pinned_open[square] = true);
        let (mut offsets, mut adjacent) = (vec![0], Vec::new());
        for square in 0..area {
            match (blocked[square], geometry.piece.slides()) {
                (true, _) => {}
                (_, true) => {
                    adjacent.extend(geometry.rays(square, &blocked).into_iter().map(|near| near as u32))
                }
                _ => adjacent.extend(
                    geometry.neighbours(square).filter(|&near| !blocked[near]).map(|near| near as u32),
                ),
            }
            offsets.push(adjacent.len() as u32);
        }
        let mut top_degrees: Vec<usize> =
            offsets.windows(2).map(|ends| (ends[1] - ends[0]) as usize).collect();
        top_degrees.sort_unstable_by(|a, b| b.cmp(a));
        top_degrees.insert(0, 0);
        (1..=area).for_each(|count| top_degrees[count] += top_degrees[count - 1]);
        let site = Self {
            orbits: Orbits::new(pins.symmetry, geometry.size, &blocked),
            barred: blocked.clone(),
            geometry,
            pins,
            edges: adjacent.len() / 2,
            top_degrees,
            offsets,
            adjacent,
            blocked,
            pinned_open,
            starts: OnceLock::new(),
            reachable_edges: OnceLock::new(),
            most_edges: OnceLock::new(),
            colours: OnceLock::new(),
        };
        if site.orbits.are_trivial() { site } else { Self { barred: site.parted_from_images(), ..site } }
    }

    /// An inside square is joined to each of its images, through squares of which no image is blocked.
    fn parted_from_images(&self) -> Vec<bool> {
        let images =
            |square| self.pins.symmetry.members(self.size()).map(move |symmetry| symmetry.apply(square));
        let mut unseen =
            Vec::from_iter((0..self.area()).map(|square| !images(square).any(|image| self.blocked[image])));
        let mut is_parted = vec![true; self.area()];
        for root in 0..self.area() {
            let component = self.take_component(root, &mut unseen);
            // Symmetries permute the components, so one that has the images of one square has those of all.
            if images(root).all(|image| component.contains(&image)) {
                component.into_iter().for_each(|square| is_parted[square] = false);
            }
        }
        is_parted
    }

    /// A board's graph, with its obstacles and start as pins.
    pub fn of(board: &Board, rules: &Rules) -> Self {
        let blocked = board.blocked_indices().collect();
        let pins = Pins { start: Some(board.start_index()), blocked, ..Pins::default() };
        Self::new(Geometry::new(board.size(), rules), pins)
    }

    pub fn size(&self) -> Size {
        self.geometry.size
    }

    pub fn area(&self) -> usize {
        self.blocked.len()
    }

    #[inline]
    fn row(&self, square: usize) -> &[u32] {
        &self.adjacent[self.offsets[square] as usize..self.offsets[square + 1] as usize]
    }

    #[inline]
    pub fn neighbours(&self, square: usize) -> impl Iterator<Item = usize> + Clone {
        self.row(square).iter().map(|&near| near as usize)
    }

    #[inline]
    pub fn degree(&self, square: usize) -> usize {
        self.row(square).len()
    }

    /// Each edge once, the smaller end first.
    pub fn edge_list(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.area()).flat_map(|u| self.neighbours(u).filter(move |&v| u < v).map(move |v| (u, v)))
    }

    /// The sum of the `count` largest degrees.
    pub fn top_degrees(&self, count: usize) -> usize {
        self.top_degrees[count.min(self.area())]
    }

    pub fn max_degree(&self) -> usize {
        self.top_degrees(1)
    }

    pub fn is_blocked(&self, square: usize) -> bool {
        self.blocked[square]
    }

    #[inline]
    pub fn may_be_inside(&self, square: usize) -> bool {
        !self.barred[square]
    }

    #[inline]
    pub fn may_be_wall(&self, square: usize) -> bool {
        !self.pinned_open[square]
    }

    #[inline]
    pub fn may_start(&self, square: usize) -> bool {
        self.may_be_inside(square) && self.pins.start.is_none_or(|start| start == square)
    }

    /// Whether these squares have the symmetry that is asked for.
    pub fn is_symmetric(&self, squares: &[usize]) -> bool {
        self.orbits.are_trivial() || {
            let set = self.flags(squares);
            squares
                .iter()
                .all(|&square| self.may_be_inside(square) && self.orbits.of(square).all(|mate| set[mate]))
        }
    }

    /// The images of an edge under the asked symmetry, in order, each with its smaller end first.
    pub fn edge_orbit(&self, (u, v): (usize, usize)) -> Vec<(usize, usize)> {
        let images =
            self.pins.symmetry.members(self.size()).map(|symmetry| (symmetry.apply(u), symmetry.apply(v)));
        BTreeSet::from_iter(images.map(|(u, v)| (u.min(v), u.max(v)))).into_iter().collect()
    }

    /// Whether `symmetry` maps the sets that have the asked symmetry onto such sets.
    pub fn keeps_orbits(&self, symmetry: Symmetry) -> bool {
        let is_tied = |(u, v)| self.orbits.of(symmetry.apply(u)).any(|mate| mate == symmetry.apply(v));
        self.orbits.are_trivial()
            || self.orbits.ties().all(is_tied)
                && (0..self.area()).all(|square| self.barred[square] == self.barred[symmetry.apply(square)])
    }

    /// The symmetries that map each kind of pin onto itself, and keep the asked symmetry.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all(&self.geometry).filter(|symmetry| {
            self.pins.start.is_none_or(|start| symmetry.apply(start) == start)
                && self.pins.open.iter().all(|&square| self.pinned_open[symmetry.apply(square)])
                && self.pins.blocked.iter().all(|&square| self.blocked[symmetry.apply(square)])
                && self.keeps_orbits(*symmetry)
        })
    }

    /// The symmetries that also keep `square` in place.
    pub fn stabiliser(&self, square: usize) -> Vec<Symmetry> {
        self.symmetries().filter(|symmetry| symmetry.apply(square) == square).collect()
    }

    /// The edges that `square` reaches when there are no walls.
    pub fn reachable_edges(&self, square: usize) -> usize {
        let all = self.reachable_edges.get_or_init(|| {
            let (mut all, mut unseen) = (vec![0; self.area()], vec![true; self.area()]);
            for root in 0..self.area() {
                let component = self.take_component(root, &mut unseen);
                let edges = component.iter().map(|&member| self.degree(member)).sum::<usize>() / 2;
                component.into_iter().for_each(|member| all[member] = edges);
            }
            all
        });
        all[square]
    }

    /// Whether `square` may start and has the moves and the edges; walls only take them away. With no edge,
    /// it cannot reach an image.
    pub fn can_start(&self, square: usize, degree: usize, edges: usize) -> bool {
        self.may_start(square)
            && self.degree(square) >= degree
            && self.reachable_edges(square) >= edges
            && (edges > 0 || self.orbits.of(square).count() == 1)
    }

    /// False only if no square [can start](Self::can_start).
    pub fn has_start(&self, degree: usize, edges: usize) -> bool {
        let most_edges = self.most_edges.get_or_init(|| {
            let mut most_edges = Vec::new();
            for start in (0..self.area()).filter(|&square| self.may_start(square)) {
                let (degrees, reached) = (self.degree(start) + 1, self.reachable_edges(start));
                most_edges.resize(most_edges.len().max(degrees), 0);
                most_edges[..degrees].iter_mut().for_each(|most| *most = reached.max(*most));
            }
            most_edges
        });
        most_edges.get(degree).is_some_and(|&most| most >= edges)
    }

    /// One square of each symmetry class, among those that [can start](Self::can_start). A
    /// symmetry keeps value, walls and pins, so any board has an equal one that starts here.
    pub fn starts(&self, degree: usize, edges: usize) -> impl Iterator<Item = usize> {
        let starts = self.starts.get_or_init(|| {
            // If shifts take any square to any other, there is one class, and too many symmetries to list.
            if self.geometry.shape.shifts(self.size()) == self.size() && self.pins.is_empty() {
                return vec![0];
            }
            let symmetries: Vec<Symmetry> = self.symmetries().collect();
            let is_first =
                |&square: &usize| symmetries.iter().all(|symmetry| symmetry.apply(square) >= square);
            (0..self.area()).filter(|&square| self.may_start(square)).filter(is_first).collect()
        });
        starts.iter().copied().filter(move |&start| self.can_start(start, degree, edges))
    }

    /// A colour for each square such that every move changes it, if there is one.
    pub fn colours(&self) -> Option<&[bool]> {
        self.colours.get_or_init(|| self.find_colours()).as_deref()
    }

    fn find_colours(&self) -> Option<Vec<bool>> {
        let mut colours = vec![false; self.area()];
        let mut unseen = vec![true; self.area()];
        for root in 0..self.area() {
            // Breadth-first order visits a square after one that has settled its colour.
            for square in self.take_component(root, &mut unseen) {
                if !colours[square] {
                    self.neighbours(square).for_each(|near| colours[near] = true);
                }
            }
        }
        self.edge_list().all(|(u, v)| colours[u] != colours[v]).then_some(colours)
    }

    /// Removes from `allowed` the squares that `root` reaches within it, and returns them in
    /// breadth-first order. Empty if `root` is not allowed.
    pub fn take_component(&self, root: usize, allowed: &mut [bool]) -> Vec<usize> {
        let mut component = Vec::new();
        if std::mem::take(&mut allowed[root]) {
            component.push(root);
        }
        let mut next = 0;
        while let Some(&square) = component.get(next) {
            next += 1;
            component.extend(self.neighbours(square).filter(|&near| std::mem::take(&mut allowed[near])));
        }
        component
    }

    /// What `start` reaches with obstacles on these squares.
    pub fn placement_behind(&self, start: usize, obstacles: impl IntoIterator<Item = usize>) -> Placement {
        let mut is_open = vec![true; self.area()];
        obstacles.into_iter().for_each(|square| is_open[square] = false);
        Placement { start, inside: self.take_component(start, &mut is_open) }
    }

    /// The neighbours of `square` that are in `set`.
    pub fn degree_in(&self, square: usize, set: &[bool]) -> usize {
        self.neighbours(square).filter(|&near| set[near]).count()
    }

    /// A flag for each square, set for those listed.
    pub fn flags(&self, squares: &[usize]) -> Vec<bool> {
        let mut flags = vec![false; self.area()];
        squares.iter().for_each(|&square| flags[square] = true);
        flags
    }

    /// The edges with both ends among `squares`, which must be distinct.
    pub fn edges_within(&self, squares: &[usize]) -> usize {
        let set = self.flags(squares);
        squares.iter().map(|&square| self.degree_in(square, &set)).sum::<usize>() / 2
    }

    /// The neighbours of `squares` that are not among them.
    pub fn rim(&self, squares: &[usize]) -> Vec<usize> {
        let mut seen = self.flags(squares);
        let around = squares.iter().flat_map(|&square| self.neighbours(square));
        around.filter(|&near| !std::mem::replace(&mut seen[near], true)).collect()
    }

    pub fn walls(&self, placement: &Placement) -> Walls {
        Walls(self.rim(&placement.inside).len())
    }

    pub fn board(&self, placement: &Placement) -> Board {
        placement.board(&self.geometry, &self.pins.blocked)
    }
}
