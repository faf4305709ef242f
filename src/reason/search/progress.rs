//! What the searches share that look for a placement within one limit on walls.

use crate::{
    board::{Placement, Walls},
    ledger::{LowerBound, Reason},
    reason::reasoner::{Findings, Question},
};

/// The state of such a search after some work.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Found(Placement),
    /// Proven: there is no placement (or no further one).
    Exhausted,
    Paused,
}

impl Progress {
    /// What it means for a search with at most `limit` walls.
    pub fn findings(self, question: &Question, limit: Option<Walls>, reason: Reason) -> Findings {
        match self {
            Self::Found(placement) => Findings { placement: Some(placement), fact: None },
            Self::Exhausted => Some(question.fact(LowerBound::above(limit), reason)).into(),
            Self::Paused => Findings::default(),
        }
    }
}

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
        progress.findings(question, limit, reason)
    }
}
