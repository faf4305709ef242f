//! The profile search as a reasoner: it makes the site's table, and then searches with it.

use std::sync::Arc;

use serde_json::Value;

use super::{
    search::Search,
    table::{Order, Profiles},
};
use crate::{
    base::Result,
    reason::{
        bounds::few_squares::{are_too_few, least_squares},
        reasoner::{Findings, Fit, Question, Reasoner, Slice, Support, WHOLE_SHARE},
        search::{colour, lowest_limit::AtLowestLimit},
    },
};

const NAME: &str = "profile search";
/// The largest table for a query's only size, which is that of the knight on 9×9, and for one of many sizes.
const MOST_BYTES: usize = 160 << 20;
const MOST_BYTES_AMONG_MANY: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct ProfileSearch {
    /// Held from the first turn on, since the driver does not keep every site's knowledge between turns.
    profiles: Option<Arc<Profiles>>,
    search: AtLowestLimit,
    /// One that came before the table was whole.
    bookmark: Option<Value>,
}

/// `None` if the site is too large or too wide.
fn profiles(question: &Question) -> Option<Arc<Profiles>> {
    let profiles = question.knowledge.table(|| Order::new(question.site()).map(Profiles::new).map(Arc::new));
    let bytes = profiles.as_ref().as_ref()?.order.bytes();
    let most_bytes = if question.is_only_size { MOST_BYTES } else { MOST_BYTES_AMONG_MANY };
    (*profiles)
        .clone()
        .filter(|profiles| bytes <= most_bytes && (profiles.is_begun() || question.stop.has_room(bytes)))
}

impl Reasoner for ProfileSearch {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn supports(&self, question: &Question) -> Support {
        if question.sieve.most_squares.is_none() || question.pair.degree == 0 || profiles(question).is_none()
        {
            return Support::No;
        }
        // Under a limit on walls it joins whichever race is on, and else it is by far the likeliest to win.
        match question.most_walls {
            Some(_) if colour::suits(question.knowledge) => Support::Race(Fit::Specialised, WHOLE_SHARE),
            Some(_) => Support::Race(Fit::General, WHOLE_SHARE),
            None => Support::Race(Fit::General, 4 * WHOLE_SHARE),
        }
    }

    fn advance(&mut self, question: &Question, slice: Slice) -> Result<Findings> {
        self.profiles = self.profiles.take().or_else(|| profiles(question));
        self.bookmark = self.bookmark.take().or_else(|| question.bookmark.cloned());
        let (Some(profiles), Some(most_squares)) = (&self.profiles, question.sieve.most_squares) else {
            return Ok(Findings::default());
        };
        let Some(table) = profiles.advance(slice.work) else { return Ok(Findings::default()) };
        let is_ruled_out =
            |count| are_too_few(count, question.pair, |count| table.most_edges(&profiles.order, 0, 0, count));
        if (1..=most_squares).all(is_ruled_out) {
            return Ok(Some(least_squares(question, NAME, is_ruled_out)).into());
        }
        let (site, bookmark) = (&question.knowledge.site, self.bookmark.take());
        self.search.advance(&Question { bookmark: bookmark.as_ref(), ..*question }, slice, NAME, |limit| {
            Box::new(Search::new(site.clone(), profiles.clone(), question.pair, most_squares, limit))
        })
    }

    fn bookmark(&self) -> Option<Value> {
        self.bookmark.clone().or_else(|| self.search.bookmark())
    }
}
