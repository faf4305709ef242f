//! The two-colour search as a reasoner: where it applies, and its roots.

use serde_json::{Value, json};

use super::node::{Layout, MOST_WEIGHT, Node, SavedNode};
use crate::{
    base::{Meter, Result, accelerated},
    board::{Site, Walls},
    reason::{
        reasoner::{
            Findings, Fit, Progress, Question, Reasoner, Sieve, SiteKnowledge, Slice, Support, WHOLE_SHARE,
        },
        search::{
            frontier::{Descent, Portion, explore},
            lowest_limit::{AtLowestLimit, LimitedSearch},
        },
    },
    value::Pair,
};

const NAME: &str = "two-colour search";
/// The most squares of a site, and of either colour.
const MOST_SQUARES: usize = 1024;
const MOST_OF_A_COLOUR: usize = 512;
/// The share of the variant that is less likely to finish first.
const OUTSIDER_SHARE: u64 = WHOLE_SHARE * 3 / 8;

/// Nodes are cheap and subtrees large, so a worker takes one at a time.
const PORTION: Portion = Portion { nodes: 1, work: 8192 };

/// With `FROM_START`, it fixes the start and its neighbours first, which pays when the degree
/// is hard to get. Without, it checks the degree last, and meets each set of squares only once.
#[derive(Default)]
pub(crate) struct TwoColourSearch<const FROM_START: bool>(AtLowestLimit);

/// The movable squares of the more common colour; `None` if the search does not suit the site.
struct LargerColour(Option<usize>);

impl LargerColour {
    fn of(knowledge: &SiteKnowledge) -> Option<usize> {
        let site = &knowledge.site;
        let count = || {
            let colours = (site.max_degree() <= MOST_WEIGHT
                && site.area() <= MOST_SQUARES
                && site.orbits.are_trivial())
            .then(|| site.colours())??;
            let movable = || (0..site.area()).filter(|&square| site.degree(square) > 0);
            let count = |colour| movable().filter(|&square| colours[square] == colour).count();
            Some(count(false).max(count(true))).filter(|&larger| larger <= MOST_OF_A_COLOUR)
        };
        knowledge.table(|| Self(count())).0
    }
}

/// Whether the two-colour search works on this site.
pub(crate) fn suits(knowledge: &SiteKnowledge) -> bool {
    LargerColour::of(knowledge).is_some()
}

impl<const FROM_START: bool> Reasoner for TwoColourSearch<FROM_START> {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        if question.pair.degree == 0 || question.most_walls.is_none() || !suits(question.knowledge) {
            return Support::No;
        }
        // A large component has squares of most degrees anyway, so fixing the start helps it less.
        let is_small = 2 * question.pair.edges <= question.site().edges;
        Support::Race(Fit::Specialised, if is_small == FROM_START { WHOLE_SHARE } else { OUTSIDER_SHARE })
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        let begin = |_| {
            let begin = match LargerColour::of(question.knowledge) {
                Some(0..=64) => Search::<1>::begin,
                Some(65..=128) => Search::<2>::begin,
                Some(129..=256) => Search::<4>::begin,
                _ => Search::<8>::begin,
            };
            begin(question.site(), question.pair, question.least_walls, FROM_START)
        };
        self.0.advance(question, slice, NAME, begin)
    }

    fn bookmark(&self) -> Option<Value> {
        self.0.bookmark()
    }
}

pub(super) struct Search<const N: usize> {
    /// One for each choice of the outer colour.
    pub layouts: [Layout<N>; 2],
    /// Nodes still to visit.
    pub open: Vec<Node<N>>,
}

impl<const N: usize> Search<N> {
    fn begin(site: &Site, pair: Pair, walls: Walls, from_start: bool) -> Box<dyn LimitedSearch> {
        Box::new(Self::new(site, pair, walls, from_start))
    }

    pub fn new(site: &Site, pair: Pair, Walls(walls): Walls, from_start: bool) -> Self {
        let colours = site.colours().expect("only a site with two colours is supported");
        let layouts = [false, true].map(|outer| Layout::new(site, colours, outer, pair, walls));
        let mut open = Vec::new();
        if from_start {
            for start in site.starts(pair.degree, pair.edges) {
                let side = usize::from(!colours[start]);
                for star in stars(site, start, pair.degree) {
                    let mut root = layouts[side].root(walls);
                    layouts[side].place_star(&mut root, site, start, &star);
                    open.push(root);
                }
            }
        } else {
            // One colour has at most half of the walls; let that be the outer one. If a symmetry
            // swaps the colours, the second half of the search would mirror the first.
            open.push(layouts[0].root(walls / 2));
            let movable = || (0..site.area()).filter(|&square| site.degree(square) > 0);
            let swaps = site
                .symmetries()
                .any(|symmetry| movable().all(|square| colours[symmetry.apply(square)] != colours[square]));
            if !swaps && walls > 0 {
                open.push(layouts[1].root((walls - 1) / 2));
            }
        }
        open.reverse();
        Self { layouts, open }
    }
}

impl<const N: usize> LimitedSearch for Search<N> {
    fn resume(&mut self, question: &Question, slice: Slice) -> Progress {
        let (layouts, Question { meter, sieve, .. }) = (&self.layouts, *question);
        explore(&mut self.open, slice, PORTION, |stack, work| {
            accelerated(
                #[inline(always)]
                || descend(layouts, stack, work, meter, sieve),
            )
        })
    }

    /// There can be thousands of roots. Nodes are taken from the end, so those that are left come first, and are only counted.
    fn place(&self) -> Value {
        let roots = self.open.iter().take_while(|node| node.is_root).count();
        json!([roots, Vec::from_iter(self.open[roots..].iter().map(Node::saved))])
    }

    fn go_to(&mut self, place: Value) -> Option<()> {
        let (roots, nodes): (usize, Vec<SavedNode>) = serde_json::from_value(place).ok()?;
        self.open = self.open.get(..roots)?.to_vec();
        for node in nodes {
            self.open.push(self.layouts[usize::from(node.outer_colour)].restore(node)?);
        }
        Some(())
    }
}

/// The ways to keep `degree` of the start's neighbours, one of each symmetry class.
fn stars(site: &Site, start: usize, degree: usize) -> Vec<Vec<usize>> {
    let mut around: Vec<usize> = site.neighbours(start).collect();
    around.sort_unstable();
    let symmetries = site.stabiliser(start);
    let subsets = (0..1_u32 << around.len()).filter(|subset| subset.count_ones() as usize == degree);
    subsets
        .map(|subset| {
            (0..around.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| around[bit]).collect::<Vec<_>>()
        })
        .filter(|star| around.iter().all(|&near| star.contains(&near) || site.may_be_wall(near)))
        .filter(|star| symmetries.iter().all(|symmetry| symmetry.image(star) >= *star))
        .collect()
}

/// Visits the one node on the stack and its descendants, until `work` is spent.
#[inline(always)]
pub(super) fn descend<const N: usize>(
    layouts: &[Layout<N>; 2],
    stack: &mut Vec<Node<N>>,
    work: u64,
    meter: &Meter,
    sieve: Sieve,
) -> Descent {
    let layout = &layouts[usize::from(stack[0].outer_colour)];
    let (mut spent, mut nodes, mut found) = (0, 0, None);
    while spent < work
        && found.is_none()
        && let Some(mut node) = stack.pop()
    {
        node.is_root = false;
        spent += (1 + N * N * node.undecided.len() / 64) as u64;
        nodes += 1;
        if let Some(placement) = layout.expand(node, stack) {
            spent += Sieve::WORK;
            found = sieve.sift(placement);
        }
    }
    meter.add_nodes(nodes);
    (spent, found)
}
