//! A few squares have few edges among them: no more than their degrees allow, and no more than
//! there are couples of squares, or of squares of different colours.

use super::reasoner::{Findings, Question, Reasoner, Slice, Support};
use crate::{
    base::Result,
    board::Site,
    proof::{Fact, Floor, Reason},
};

/// The most edges among `count` squares.
pub(super) fn most_edges_among(site: &Site, count: usize) -> usize {
    let couples =
        if site.colours().is_some() { count * count / 4 } else { count * count.saturating_sub(1) / 2 };
    couples.min(site.top_degrees(count) / 2)
}

/// What follows for the question from `most_edges`, a bound on the edges among so many squares.
/// The start has its neighbours beside it, and without it the other squares keep all but its edges.
pub(super) fn too_few(
    question: &Question,
    most_edges: impl Fn(usize) -> usize,
    name: &'static str,
) -> Option<Fact> {
    let pair = question.pair;
    let lacks = |&count: &usize| {
        count <= pair.degree || pair.edges > most_edges(count).min(most_edges(count - 1) + pair.degree)
    };
    let most = (0..=question.site().area()).take_while(lacks).last()?;
    Some(Fact::about(pair, Floor::Impossible, Reason::Bound(name)).within(Some(most)))
}

const NAME: &str = "counting";

#[derive(Default)]
pub(super) struct FewSquares;

impl Reasoner for FewSquares {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        if question.sieve.most_squares.is_some() { Support::Bound } else { Support::No }
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        Ok(too_few(question, |count| most_edges_among(question.site(), count), NAME).into())
    }
}
