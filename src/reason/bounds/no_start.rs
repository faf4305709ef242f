//! Closes a case in which no square can be the start. Walls only take moves and edges away.

use crate::{
    base::Result,
    ledger::{Fact, LowerBound, Reason},
    reason::reasoner::{Findings, Question, Reasoner, Slice, Support},
};

#[derive(Default)]
pub(crate) struct NoStart;

impl Reasoner for NoStart {
    fn name(&self) -> String {
        Reason::NoStart.to_string()
    }

    fn supports(&self, _: &Question) -> Support {
        Support::Bound
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        let pair = question.pair;
        let has_none = !question.site().has_start(pair.degree, pair.edges);
        Ok(has_none.then(|| Fact::about(pair, LowerBound::Impossible, Reason::NoStart)).into())
    }
}
