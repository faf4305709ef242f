//! News for whoever watches a search.

use std::{cell::Cell, fmt, time::Duration};

use crate::{
    base::{Meter, Stop},
    ledger::{Bound, Ledger, OpenCase},
    problem::Score,
};

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage begins, or has something to say. The wording may change.
    Stage(Duration, &'a str),
    /// The best board or a bound has changed.
    Bounds(&'a [Bound]),
}

pub(super) type Observer<'a> = Option<&'a dyn Fn(Event)>;

pub(super) struct Watch<'a> {
    observer: Observer<'a>,
    pub stop: &'a Stop,
    pub meter: Meter,
    /// The scores of the most promising case and of the best board, as last reported.
    reported: Cell<Option<(Score, Option<Score>)>>,
}

impl<'a> Watch<'a> {
    pub fn new(observer: Observer<'a>, stop: &'a Stop, meter: Meter) -> Self {
        Self { observer, stop, meter, reported: Cell::new(None) }
    }

    pub fn note(&self, text: fmt::Arguments) {
        if let Some(observer) = self.observer {
            observer(Event::Stage(self.stop.elapsed(), &text.to_string()));
        }
    }

    /// Reports the bounds if they have moved.
    pub fn bounds(&self, ledger: &Ledger, most_promising: &OpenCase) {
        let scores = Some((most_promising.score, ledger.best_score()));
        if let Some(observer) = self.observer
            && self.reported.replace(scores) != scores
        {
            observer(Event::Bounds(&ledger.bounds()));
        }
    }
}
