//! The edges of a symmetric set come in whole orbits, so E is a sum of their sizes. On 8×8, for instance, no knight's
//! move is its own image under a mirror or a turn, so E is even.

use crate::{
    base::Result,
    board::Site,
    ledger::{Fact, LowerBound, Reason},
    reason::reasoner::{Findings, Question, Reasoner, Slice, Support},
};

const NAME: &str = "counting orbits";

/// How many orbits of edges there are with 1, 2, 4 and 8 members, among the squares that may be inside.
struct EdgeOrbits([usize; 4]);

impl EdgeOrbits {
    fn of(site: &Site) -> Self {
        let mut edges = [0; 4];
        let usable = site.edge_list().filter(|&(u, v)| site.may_be_inside(u) && site.may_be_inside(v));
        usable.for_each(|edge| edges[site.edge_orbit(edge).len().ilog2() as usize] += 1);
        Self(std::array::from_fn(|power| edges[power] >> power))
    }

    /// Each size divides the next, so it never hurts to take the largest that fits.
    fn add_up_to(&self, edges: usize) -> bool {
        (0..4).rev().fold(edges, |left, power| left - (self.0[power].min(left >> power) << power)) == 0
    }
}

#[derive(Default)]
pub(crate) struct WholeOrbits;

impl Reasoner for WholeOrbits {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        if question.site().orbits.are_trivial() { Support::No } else { Support::Bound }
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        let orbits = question.knowledge.table(|| EdgeOrbits::of(question.site()));
        let fact = Fact::about(question.pair, LowerBound::Impossible, Reason::Bound(NAME));
        Ok((!orbits.add_up_to(question.pair.edges)).then_some(fact).into())
    }
}
