//! News for whoever watches a search.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    fmt,
    time::Duration,
};

use crate::{
    base::{Meter, Stop},
    board::Obstacles,
    ledger::{Bound, Case, Ledger, OpenCase},
    problem::Score,
    reason::Forecast,
    value::{Evaluation, Pair},
};

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage begins, or has something to say. The wording may change.
    Stage(Duration, &'a str),
    /// The best board or a bound has changed.
    Bounds(&'a [Bound]),
    /// A long proof has got further. This comes about once a second.
    Estimate(Estimate),
    /// A better board was found, and the work goes on.
    Board(&'a Evaluation),
}

/// How far one proof is. It is a guess from a sample, and a target may need further proofs after this one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The proof is that a board needs at least so many obstacles,
    pub obstacles: usize,
    /// if its start has this degree,
    pub start_degree: usize,
    /// and reaches so many edges.
    pub edges: usize,
    /// The share of its tree that is closed, from 0 to 1.
    pub share_closed: f64,
    /// At the pace of this call.
    pub time_left: Duration,
}

/// Words for a line of progress.
impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, unit) = match self.time_left.as_secs_f64() {
            seconds @ ..100.0 => (seconds, "s"),
            seconds @ ..6000.0 => (seconds / 60.0, "min"),
            seconds => (seconds / 3600.0, "h"),
        };
        let (percent, Self { obstacles, start_degree, .. }) = ((100.0 * self.share_closed).floor(), self);
        write!(
            out,
            "the proof of {obstacles} obstacles for d = {start_degree} is {percent}% closed, about {} {unit} left",
            left.ceil()
        )
    }
}

const ESTIMATE_INTERVAL: Duration = Duration::from_secs(1);

pub(super) type Observer<'a> = Option<&'a dyn Fn(Event)>;

pub(super) struct Watch<'a> {
    observer: Observer<'a>,
    pub stop: &'a Stop,
    pub meter: Meter,
    /// The scores of the most promising case and of the best board, as last reported.
    reported: Cell<Option<(Score, Option<Score>)>>,
    /// By case, when its present proof was first heard of, and how far it was.
    first_forecasts: RefCell<BTreeMap<Case, (Duration, Forecast)>>,
    next_estimate: Cell<Duration>,
}

impl<'a> Watch<'a> {
    pub fn new(observer: Observer<'a>, stop: &'a Stop, meter: Meter) -> Self {
        Self {
            observer,
            stop,
            meter,
            reported: Cell::new(None),
            first_forecasts: RefCell::default(),
            next_estimate: Cell::default(),
        }
    }

    pub fn note(&self, text: fmt::Arguments) {
        if let Some(observer) = self.observer {
            observer(Event::Stage(self.stop.elapsed(), &text.to_string()));
        }
    }

    /// Now and then, reports how long a proof that the case needs so many `obstacles` will still take.
    pub fn forecast(&self, open: &OpenCase, Obstacles(obstacles): Obstacles, forecast: Forecast) {
        let Some(observer) = self.observer else { return };
        let (now, Forecast { lower_bound, done, left }) = (self.stop.elapsed(), forecast);
        let mut firsts = self.first_forecasts.borrow_mut();
        let first = firsts.entry(open.case).or_insert((now, forecast));
        if first.1.lower_bound != lower_bound || first.1.done > done {
            *first = (now, forecast);
        }
        let (time, nodes) = (now - first.0, done - first.1.done);
        if nodes > 0 && now >= self.next_estimate.get().max(first.0 + ESTIMATE_INTERVAL) {
            self.next_estimate.set(now + ESTIMATE_INTERVAL);
            let (Pair { degree, edges }, share_closed) =
                (open.case.pair, done as f64 / (done as f64 + left as f64));
            let time_left = Duration::try_from_secs_f64(time.as_secs_f64() * left as f64 / nodes as f64)
                .unwrap_or(Duration::MAX);
            observer(Event::Estimate(Estimate {
                obstacles,
                start_degree: degree,
                edges,
                share_closed,
                time_left,
            }));
        }
    }

    /// Reports the best board and the bounds, if they have moved.
    pub fn bounds(&self, ledger: &Ledger, most_promising: &OpenCase) {
        let scores = Some((most_promising.score, ledger.best_score()));
        if let Some(observer) = self.observer
            && let before = self.reported.replace(scores)
            && before != scores
        {
            if let Some((found, _)) =
                ledger.best().filter(|_| before.and_then(|(_, best)| best) != ledger.best_score())
            {
                observer(Event::Board(found));
            }
            observer(Event::Bounds(&ledger.bounds()));
        }
    }
}
