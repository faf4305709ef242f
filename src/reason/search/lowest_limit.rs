//! Runs a search that answers for one limit on walls at a time, from the lowest upward.

use serde_json::{Value, json};

use crate::{
    base::Result,
    board::Walls,
    ledger::{LowerBound, Reason},
    reason::reasoner::{Findings, Progress, Question, Slice},
};

/// A search for one pair within one limit on walls.
pub(super) trait LimitedSearch {
    fn resume(&mut self, question: &Question, slice: Slice) -> Progress;

    /// Where it has paused.
    fn place(&self) -> Value;

    /// Takes a search that has just been begun to such a place; `None` if there is no such place.
    fn go_to(&mut self, place: Value) -> Option<()>;
}

/// Holds a paused search with the limit that it is for, so that it cannot answer for another.
#[derive(Default)]
pub(super) struct AtLowestLimit(Option<(Option<Walls>, Box<dyn LimitedSearch>)>);

impl AtLowestLimit {
    /// Resumes the search for the question's lowest limit, after beginning it if need be.
    pub fn advance(
        &mut self,
        question: &Question,
        slice: Slice,
        name: &'static str,
        begin: impl FnOnce(Option<Walls>) -> Box<dyn LimitedSearch>,
    ) -> Result<Findings> {
        let limit = question.lowest_limit();
        let paused = self.0.take().filter(|(earlier, _)| *earlier == limit);
        let mut search = paused.map_or_else(|| begin(limit), |(_, search)| search);
        question.follow_bookmark(
            |(earlier, place): (Option<Walls>, _)| {
                if earlier == limit { search.go_to(place) } else { Some(()) }
            },
        )?;
        let progress = search.resume(question, slice);
        self.0 = (progress == Progress::Paused).then_some((limit, search));
        Ok(match progress {
            Progress::Found(placement) => Findings { placement: Some(placement), ..Findings::default() },
            Progress::Exhausted => question.conclude(LowerBound::above(limit), Reason::Search(name)),
            Progress::Paused => Findings::default(),
        })
    }

    pub fn bookmark(&self) -> Option<Value> {
        self.0.as_ref().map(|(limit, search)| json!([limit, search.place()]))
    }
}
