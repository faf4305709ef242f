//! Runs a search that answers for one limit on walls at a time, from the lowest upward.

use crate::{
    board::Walls,
    ledger::{LowerBound, Reason},
    reason::reasoner::{Findings, Progress, Question},
};

/// Holds a paused search with the limit that it is for, so that it cannot answer for another.
pub(crate) struct AtLowestLimit<S>(Option<(Option<Walls>, S)>);

impl<S> Default for AtLowestLimit<S> {
    fn default() -> Self {
        Self(None)
    }
}

impl<S> AtLowestLimit<S> {
    /// Resumes the search for the question's lowest limit, after beginning it if need be.
    pub fn advance(
        &mut self,
        question: &Question,
        reason: Reason,
        begin: impl FnOnce(Option<Walls>) -> S,
        resume: impl FnOnce(&mut S) -> Progress,
    ) -> Findings {
        let limit = question.lowest_limit();
        let paused = self.0.take().filter(|(earlier, _)| *earlier == limit);
        let mut search = paused.map_or_else(|| begin(limit), |(_, search)| search);
        let progress = resume(&mut search);
        self.0 = (progress == Progress::Paused).then_some((limit, search));
        match progress {
            Progress::Found(placement) => Findings { placement: Some(placement), ..Findings::default() },
            Progress::Exhausted => question.conclude(LowerBound::above(limit), reason),
            Progress::Paused => Findings::default(),
        }
    }
}
