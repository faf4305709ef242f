//! A few squares have few edges among them: no more than their degrees allow, and no more than
//! there are couples of squares, or of squares of different colours.

use crate::{
    base::Result,
    board::Site,
    ledger::{Fact, LowerBound, Reason},
    reason::reasoner::{Findings, Question, Reasoner, Slice, Support},
    value::Pair,
};

/// The most edges among `count` squares.
pub(crate) fn most_edges_among(site: &Site, count: usize) -> usize {
    let couples =
        if site.colours().is_some() { count * count / 4 } else { count * count.saturating_sub(1) / 2 };
    couples.min(site.top_degrees(count) / 2)
}

/// Whether `count` squares are too few for the pair, by `most_edges`, a bound on the edges among so many.
/// The start has its neighbours beside it, and without it the other squares keep all but its edges.
pub(crate) fn are_too_few(count: usize, pair: Pair, most_edges: impl Fn(usize) -> usize) -> bool {
    count <= pair.degree || pair.edges > most_edges(count).min(most_edges(count - 1) + pair.degree)
}

/// The fact that the question's pair needs a number of squares for which `is_ruled_out` is false.
pub(crate) fn least_squares(
    question: &Question,
    name: &'static str,
    is_ruled_out: impl Fn(usize) -> bool,
) -> Fact {
    let most = (1..=question.site().area()).take_while(|&count| is_ruled_out(count)).count();
    Fact::about(question.pair, LowerBound::Impossible, Reason::Bound(name)).within(Some(most))
}

const NAME: &str = "counting";

#[derive(Default)]
pub(crate) struct FewSquares;

impl Reasoner for FewSquares {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        if question.sieve.most_squares.is_some() { Support::Bound } else { Support::No }
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        let most_edges = |count| most_edges_among(question.site(), count);
        Ok(Some(least_squares(question, NAME, |count| are_too_few(count, question.pair, most_edges))).into())
    }
}
