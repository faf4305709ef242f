//! Answers by trying every set of obstacles. It uses nothing from the crate.

use std::collections::BTreeMap;

use fastrand::Rng;

pub const PIECES: [&str; 9] = ["1,2", "0,1+1,1", "0,1", "1,3", "1,1", "2,3", "1,2+0,1", "0,2", "1,2+1,1"];

const SYMMETRIES: [&str; 6] =
    ["left-right", "top-bottom", "half-turn", "diagonal", "antidiagonal", "quarter-turn"];

#[derive(Clone, Debug)]
pub struct Setup {
    pub rows: usize,
    pub columns: usize,
    /// Leapers as `A,B`, joined by `+`.
    pub piece: &'static str,
    pub torus: bool,
    pub cylinder: bool,
    /// The reachable squares are their own image under each of these.
    pub symmetry: Vec<&'static str>,
    pub start: Option<usize>,
    pub open: Vec<usize>,
    pub blocked: Vec<usize>,
}

pub fn members(set: u32) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

impl Setup {
    pub fn plain(rows: usize, columns: usize, piece: &'static str) -> Self {
        Self {
            rows,
            columns,
            piece,
            torus: false,
            cylinder: false,
            symmetry: Vec::new(),
            start: None,
            open: Vec::new(),
            blocked: Vec::new(),
        }
    }

    /// A board of at most `most` squares, with pins about half of the time.
    pub fn random(random: &mut Rng, most: usize) -> Self {
        let rows = [1, 2, 3, 3, 3, 4, 4, 4, 5][random.usize(..9)];
        let columns = (most / rows).saturating_sub(random.usize(..3) / 2).clamp(1, 7);
        let piece = PIECES[random.usize(..PIECES.len() + 4).saturating_sub(4)];
        let mut setup = Self { torus: random.u8(..4) == 0, ..Self::plain(rows, columns, piece) };
        let mut squares: Vec<usize> = (0..rows * columns).collect();
        random.shuffle(&mut squares);
        if random.bool() {
            setup.start = squares.pop().filter(|_| random.bool());
            setup.open = (0..random.usize(..4)).filter_map(|_| squares.pop()).collect();
            setup.blocked = (0..random.usize(..3)).filter_map(|_| squares.pop()).collect();
        }
        setup.open.sort_unstable();
        setup.blocked.sort_unstable();
        setup
    }

    /// The same on a cylinder, or with one or two symmetries, or both.
    pub fn twisted(mut self, random: &mut Rng) -> Self {
        self.cylinder = !self.torus && random.u8(..4) == 0;
        let choices = if self.rows == self.columns && !self.cylinder { 6 } else { 3 };
        let count = [usize::from(!self.cylinder), 1, 1, 2][random.usize(..4)];
        Self { symmetry: (0..count).map(|_| SYMMETRIES[random.usize(..choices)]).collect(), ..self }
    }

    /// The image of a square under each symmetry; `None` where that needs a square board.
    pub fn images(&self, square: usize) -> impl Iterator<Item = Option<usize>> {
        let (row, column) = (square / self.columns, square % self.columns);
        let (up, left, is_square) =
            (self.rows - 1 - row, self.columns - 1 - column, self.rows == self.columns);
        let place = move |name: &&str| match *name {
            "left-right" => Some((row, left)),
            "top-bottom" => Some((up, column)),
            "half-turn" => Some((up, left)),
            "diagonal" => is_square.then_some((column, row)),
            "antidiagonal" => is_square.then_some((left, up)),
            _ => is_square.then_some((column, up)),
        };
        self.symmetry.iter().map(place).map(|place| place.map(|(row, column)| row * self.columns + column))
    }

    pub fn area(&self) -> usize {
        self.rows * self.columns
    }

    pub fn adjacency(&self) -> Vec<u32> {
        let spans = |a: usize, b: usize, side: usize, leg: usize, wraps: bool| {
            if wraps { (a + leg) % side == b || (b + leg) % side == a } else { a.abs_diff(b) == leg }
        };
        let joined = |u: usize, v: usize| {
            let legs =
                self.piece.split('+').map(|leap| (leap[..1].parse().unwrap(), leap[2..].parse().unwrap()));
            u != v
                && legs.flat_map(|(a, b)| [(a, b), (b, a)]).any(|(a, b)| {
                    spans(u / self.columns, v / self.columns, self.rows, a, self.torus)
                        && spans(
                            u % self.columns,
                            v % self.columns,
                            self.columns,
                            b,
                            self.torus || self.cylinder,
                        )
                })
        };
        (0..self.area()).map(|u| (0..self.area()).filter(|&v| joined(u, v)).map(|v| 1 << v).sum()).collect()
    }

    /// Calls `visit` with the obstacles, start, component, degree and edges of every board.
    pub fn each_board(&self, mut visit: impl FnMut(u32, usize, u32, usize, usize)) {
        let around = self.adjacency();
        let mask = |squares: &[usize]| squares.iter().map(|square| 1 << square).sum::<u32>();
        let (blocked, open, all) = (mask(&self.blocked), mask(&self.open), (1 << self.area()) - 1);
        for obstacles in (0..=all).filter(|obstacles| obstacles & blocked == blocked && obstacles & open == 0)
        {
            let degree = |square: usize| (around[square] & !obstacles).count_ones() as usize;
            let mut left: u32 = all & !obstacles;
            while left != 0 {
                let (mut component, mut fresh) = (0, 1 << left.trailing_zeros());
                while fresh != 0 {
                    component |= fresh;
                    fresh = members(fresh).fold(0, |near, square| near | around[square]) & left & !component;
                }
                left &= !component;
                let is_member = |image: Option<usize>| image.is_some_and(|image| component >> image & 1 == 1);
                if !self.symmetry.is_empty()
                    && !members(component).flat_map(|square| self.images(square)).all(is_member)
                {
                    continue;
                }
                let edges = members(component).map(degree).sum::<usize>() / 2;
                for start in
                    members(component).filter(|&start| self.start.is_none_or(|pinned| pinned == start))
                {
                    visit(obstacles, start, component, degree(start), edges);
                }
            }
        }
    }

    /// The fewest obstacles for each (degree, edges) that occurs.
    pub fn fewest(&self) -> BTreeMap<(usize, usize), usize> {
        let mut table = vec![[u32::MAX; 200]; 17];
        self.each_board(|obstacles, _, _, degree, edges| {
            table[degree][edges] = table[degree][edges].min(obstacles.count_ones())
        });
        let cells = (0..17).flat_map(|degree| (0..200).map(move |edges| (degree, edges)));
        cells
            .filter(|&(degree, edges)| table[degree][edges] != u32::MAX)
            .map(|(degree, edges)| ((degree, edges), table[degree][edges] as usize))
            .collect()
    }
}
