//! Repeats what was proven about the site for other targets, with its first reason.
//!
//! Only `auto` has this reasoner, so a back end stays an independent opinion.

use crate::{
    base::Result,
    reason::reasoner::{Findings, Question, Reasoner, Slice, Support},
};

#[derive(Default)]
pub(crate) struct Recall;

impl Reasoner for Recall {
    fn name(&self) -> String {
        "recall".to_owned()
    }

    fn supports(&self, _: &Question) -> Support {
        Support::Bound
    }

    fn advance(&mut self, question: &Question, _: Slice) -> Result<Findings> {
        Ok(question.knowledge.recall(question.pair, question.lowest_limit()).into())
    }
}
