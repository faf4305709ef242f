//! Writes the instructions of a proof tree, and follows them as the checker will. `docs/verified.md` defines them.

use std::io::Write;

use crate::{
    base::{Error, Result},
    board::{Site, Symmetry},
    reason::search::cut::labels::{INSIDE, Labels, OUTSIDE, WALL},
    value::Pair,
};

/// How a stream of trees begins.
pub(crate) const TREES_SIGNATURE: &[u8] = b"returned-knight trees 1\n";
/// The checker tells the start from the other inside squares. Here, `INSIDE` stands for both.
const START: usize = 8;
/// What is added to a number that may be negative.
const BIAS: i32 = 1 << 15;

/// The first word of each.
#[derive(Clone, Copy)]
enum Instruction {
    Begin,
    Split,
    SplitTrack,
    Propagate,
    CutOff,
    Mirror,
    Void,
    Count,
    Bound,
}

/// An open node, as the checker has it.
#[derive(Clone)]
pub(super) struct Shadow {
    pub labels: Vec<Labels>,
    /// The newest last.
    pub hit: Vec<usize>,
    /// The squares that have been narrowed since their neighbours were looked at.
    narrowed: Vec<usize>,
}

impl Shadow {
    pub fn may_be_inside(&self, square: usize) -> bool {
        self.labels[square] & INSIDE != 0
    }

    /// Whether it may be inside, and may not.
    pub fn is_undecided(&self, square: usize) -> bool {
        self.may_be_inside(square) && self.labels[square] != INSIDE
    }

    fn narrow(&mut self, square: usize, allowed: Labels) -> bool {
        let has_changed = self.labels[square] & !allowed != 0;
        self.labels[square] &= allowed;
        self.narrowed.extend(has_changed.then_some(square));
        has_changed
    }

    /// One of the `pairs` that counting leaves to the `known` start, or else to any, with that start.
    pub fn fitting_pair(&self, site: &Site, pairs: &[Pair], known: Option<usize>) -> Option<(usize, Pair)> {
        let degrees = |square| {
            site.neighbours(square).fold([0, 0], |[least, most], near| {
                [
                    least + usize::from(self.labels[near] == INSIDE),
                    most + usize::from(self.may_be_inside(near)),
                ]
            })
        };
        let (candidates, mut volume) =
            ((0..site.area()).filter(|&square| self.may_be_inside(square)), [0, 0]);
        for square in candidates.clone() {
            let [least, most] = degrees(square);
            volume = [volume[0] + if self.labels[square] == INSIDE { least } else { 0 }, volume[1] + most];
        }
        let pairs =
            Vec::from_iter(pairs.iter().filter(|pair| (volume[0]..=volume[1]).contains(&(2 * pair.edges))));
        let mut starts =
            candidates.filter(|&square| site.may_start(square) && known.is_none_or(|start| start == square));
        starts.find_map(|start| {
            let [least, most] = degrees(start);
            pairs.iter().find(|pair| (least..=most).contains(&pair.degree)).map(|&&pair| (start, pair))
        })
    }
}

/// Each method is one instruction about the newest open node, which the caller holds.
pub(super) struct Scribe<'a> {
    site: &'a Site,
    out: &'a mut dyn Write,
    bytes: Vec<u8>,
}

impl<'a> Scribe<'a> {
    /// Begins the tree that refutes these pairs within so many walls, and also returns its root.
    pub fn begin(
        site: &'a Site,
        pairs: &[Pair],
        most_walls: usize,
        out: &'a mut dyn Write,
    ) -> Result<(Self, Shadow)> {
        let (mut scribe, size) = (Self { site, out, bytes: Vec::new() }, site.size());
        let pairs = pairs.iter().flat_map(|pair| [pair.degree, pair.edges]);
        scribe
            .write(Instruction::Begin, [size.rows(), size.columns(), most_walls].into_iter().chain(pairs))?;
        let labels = (0..site.area())
            .map(|square| INSIDE | OUTSIDE | if site.pins.open.contains(&square) { 0 } else { WALL });
        let mut root = Shadow { labels: labels.collect(), hit: Vec::new(), narrowed: Vec::new() };
        // Propagation goes from neighbour to neighbour, and so would never come to these.
        let lonely = Vec::from_iter((0..site.area()).filter(|&square| site.degree(square) == 0));
        lonely.iter().for_each(|&square| root.labels[square] = OUTSIDE);
        scribe.write(Instruction::Propagate, lonely).map(|()| (scribe, root))
    }

    /// The sizes that the cut search suits keep every word within 16 bits.
    fn write(&mut self, instruction: Instruction, words: impl IntoIterator<Item = usize>) -> Result<()> {
        self.bytes.clear();
        self.bytes.extend([0, 0, 0, 0, instruction as u8, 0]);
        words.into_iter().for_each(|word| self.bytes.extend((word as u16).to_le_bytes()));
        let length = self.bytes.len() as u32 - 4;
        self.bytes[..4].copy_from_slice(&length.to_le_bytes());
        self.out.write_all(&self.bytes).map_err(|error| Error::Io("cannot write a proof".to_owned(), error))
    }

    /// Leaves `square` only these labels in `node`, and returns the node with the others, which comes after it.
    pub fn split(&mut self, node: &mut Shadow, square: usize, labels: Labels) -> Result<Shadow> {
        let mut other = node.clone();
        node.narrow(square, labels);
        other.narrow(square, !labels);
        let start = if labels & INSIDE == 0 { 0 } else { START };
        self.write(Instruction::Split, [square, usize::from(labels) | start]).map(|()| other)
    }

    /// The same, where `square` is the start and where it is not.
    pub fn split_at_start(&mut self, node: &mut Shadow, square: usize) -> Result<Shadow> {
        let other = node.clone();
        node.narrow(square, INSIDE);
        self.write(Instruction::Split, [square, START]).map(|()| other)
    }

    /// The same, where the track with these `squares` has no wall and where it is hit.
    pub fn split_track(&mut self, node: &mut Shadow, track: usize, squares: &[usize]) -> Result<Shadow> {
        let mut other = node.clone();
        other.hit.push(track);
        squares.iter().for_each(|&square| _ = node.narrow(square, !WALL));
        self.write(Instruction::SplitTrack, squares.iter().copied()).map(|()| other)
    }

    /// Narrows the labels until nothing changes. Returns whether that has closed the node.
    pub fn propagate(&mut self, node: &mut Shadow) -> Result<bool> {
        let (site, mut changed, mut void) = (self.site, Vec::new(), None);
        while void.is_none()
            && let Some(square) = node.narrowed.pop()
        {
            void = Some(square).filter(|&square| node.labels[square] == 0);
            for near in site.neighbours(square).filter(|_| void.is_none()) {
                // Each bit of `seen` is for one set of labels that a neighbour has.
                let (seen, any) = site
                    .neighbours(near)
                    .map(|far| node.labels[far])
                    .fold((0_u8, 0), |(seen, any), labels| (seen | 1 << labels, any | labels));
                let unless_beside =
                    |only: Labels, lost: Labels| if seen >> only & 1 == 1 { !lost } else { !0 };
                let allowed = unless_beside(INSIDE, OUTSIDE)
                    & unless_beside(OUTSIDE, INSIDE)
                    & if any & INSIDE == 0 { OUTSIDE } else { !0 };
                changed.extend(node.narrow(near, allowed).then_some(near));
            }
        }
        if !changed.is_empty() {
            self.write(Instruction::Propagate, changed)?;
        }
        void.map_or(Ok(false), |square| self.write(Instruction::Void, [square]).map(|()| true))
    }

    /// Takes what `root` cannot reach out of the inside. Returns whether there was anything.
    pub fn cut_off(&mut self, node: &mut Shadow, root: usize) -> Result<bool> {
        let mut is_cut_off = Vec::from_iter((0..node.labels.len()).map(|square| node.may_be_inside(square)));
        self.site.take_component(root, &mut is_cut_off);
        let island = Vec::from_iter((0..is_cut_off.len()).filter(|&square| is_cut_off[square]));
        island.iter().for_each(|&square| _ = node.narrow(square, !INSIDE));
        if island.is_empty() {
            Ok(false)
        } else {
            self.write(Instruction::CutOff, [root].into_iter().chain(island)).map(|()| true)
        }
    }

    /// Adds the image of all that is known of the only open node. `track` must be the image of a hit one.
    pub fn mirror(
        &mut self,
        node: &mut Shadow,
        symmetry: Symmetry,
        track: Option<(usize, &[usize])>,
    ) -> Result<()> {
        let images = (0..node.labels.len()).map(|square| symmetry.apply(square));
        images.clone().zip(node.labels.clone()).for_each(|(image, labels)| _ = node.narrow(image, labels));
        node.hit.extend(track.map(|(track, _)| track));
        let squares = track.into_iter().flat_map(|(_, squares)| squares.iter().copied());
        self.write(Instruction::Mirror, [images.len()].into_iter().chain(images).chain(squares))
    }

    /// Closes a node that has no [fitting pair](Shadow::fitting_pair).
    pub fn count(&mut self, start: Option<usize>) -> Result<()> {
        self.write(Instruction::Count, start)
    }

    /// Closes a node by a sum. The pulls are by squares and then by neighbours, and may end early.
    pub fn bound(
        &mut self,
        node: &Shadow,
        [wall, price]: [i32; 2],
        credits: &[(usize, i32)],
        pulls: impl Iterator<Item = i32>,
    ) -> Result<()> {
        let credit = |&track: &usize| {
            credits.iter().find(|&&(known, _)| known == track).map_or(0, |&(_, credit)| credit)
        };
        let head =
            [wall, price + BIAS, node.hit.len() as i32].into_iter().chain(node.hit.iter().rev().map(credit));
        self.write(Instruction::Bound, head.chain(pulls.map(|pull| pull + BIAS)).map(|word| word as usize))
    }
}
