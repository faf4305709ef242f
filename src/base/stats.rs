//! What an answer cost, and the meter that counts it.

use std::{collections::BTreeMap, fmt, sync::Mutex};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::workers::lock;

/// Time and work. A count is `None` where no engine tells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Counts {
    /// Wall-clock time.
    pub seconds: f64,
    /// Runs of a SAT or ILP solver.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls: Option<u64>,
    /// Nodes of a search tree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// Conflicts of a SAT solver.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflicts: Option<u64>,
    /// The most variables of any model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<u64>,
    /// The most clauses or rows of any model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constraints: Option<u64>,
}

impl Counts {
    /// Each count, with its JSON key.
    pub fn named(&self) -> Vec<(&'static str, Option<u64>)> {
        vec![
            ("calls", self.calls),
            ("nodes", self.nodes),
            ("conflicts", self.conflicts),
            ("variables", self.variables),
            ("constraints", self.constraints),
        ]
    }

    fn add(&mut self, more: Self) {
        let sum = |a: Option<u64>, b| a.into_iter().chain(b).reduce(u64::saturating_add);
        *self = Self {
            seconds: self.seconds + more.seconds,
            calls: sum(self.calls, more.calls),
            nodes: sum(self.nodes, more.nodes),
            conflicts: sum(self.conflicts, more.conflicts),
            variables: self.variables.max(more.variables),
            constraints: self.constraints.max(more.constraints),
        };
    }

    /// Later digits would only show the clock's noise.
    fn to_microseconds(self) -> Self {
        Self { seconds: (self.seconds * 1e6).round() / 1e6, ..self }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.3} s", self.seconds)?;
        let mut known = self.named().into_iter().filter_map(|(name, count)| Some((name, count?)));
        known.try_for_each(|(name, count)| write!(out, ", {name} {count}"))
    }
}

/// What one answer cost. [`Query::stats`](crate::Query::stats) asks for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Stats {
    /// The time of the whole call, and the engines' counts together.
    #[serde(flatten)]
    pub total: Counts,
    /// Each engine that had a turn, by a name whose wording may change.
    pub engines: BTreeMap<String, Counts>,
}

/// Collects the counts of one call. The default is off, and costs next to nothing.
#[derive(Default)]
pub(crate) struct Meter(Option<Mutex<Readings>>);

#[derive(Default)]
struct Readings {
    /// Of the engine whose turn it is.
    current: Counts,
    engines: BTreeMap<String, Counts>,
}

impl Meter {
    #[cfg(test)]
    pub fn off() -> &'static Self {
        static OFF: Meter = Meter(None);
        &OFF
    }

    pub fn new(is_on: bool) -> Self {
        Self(is_on.then(Mutex::default))
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn add(&self, counts: Counts) {
        self.0.iter().for_each(|readings| lock(readings).current.add(counts));
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.add(Counts { nodes: Some(nodes), ..Counts::default() });
    }

    /// Counts one run of a solver on a model of this size.
    pub fn add_call(&self, variables: usize, constraints: usize) {
        let (variables, constraints) = (Some(variables as u64), Some(constraints as u64));
        self.add(Counts { calls: Some(1), variables, constraints, ..Counts::default() });
    }

    /// The time at which a turn begins, if anyone wants to know.
    pub fn begin_turn(&self) -> Option<Instant> {
        self.is_on().then(Instant::now)
    }

    /// Books the time and the counts since `began` to an engine.
    pub fn end_turn(&self, began: Option<Instant>, engine: impl FnOnce() -> String) {
        if let Some((readings, began)) = self.0.as_ref().zip(began) {
            let Readings { current, engines } = &mut *lock(readings);
            let turn = Counts { seconds: began.elapsed().as_secs_f64(), ..std::mem::take(current) };
            engines.entry(engine()).or_default().add(turn);
        }
    }

    /// What was booked, if it is on. `seconds` gives the time of the whole call.
    pub fn finish(&self, seconds: impl FnOnce() -> f64) -> Option<Stats> {
        let (mut engines, mut total) =
            (std::mem::take(&mut lock(self.0.as_ref()?).engines), Counts::default());
        for counts in engines.values_mut() {
            *counts = counts.to_microseconds();
            total.add(*counts);
        }
        Some(Stats { total: Counts { seconds: seconds(), ..total }.to_microseconds(), engines })
    }
}
