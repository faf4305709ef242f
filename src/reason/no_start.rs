//! Closes a case in which no square can be the start. Walls only take moves and edges away.

use super::reasoner::{Findings, Question, Reasoner, Slice, Support};
use crate::{
    base::Result,
    proof::{Fact, Floor, Reason},
};

#[derive(Default)]
pub(super) struct NoStart;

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
        Ok(has_none.then(|| Fact::about(pair, Floor::Impossible, Reason::NoStart)).into())
    }
}
