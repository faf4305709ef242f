//! The results for one query on one size, in a few numbers.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Serialize, Serializer};

use super::report::{Part, Report};
use crate::{
    base::FORMAT,
    board::{Rules, Size},
    ledger::Answer,
    problem::{Objective, Problem, Status},
    value::Target,
};

/// What a [`Report`] holds for one query on one size. It serialises as the record that `report --summary` prints.
///
/// ```
/// use returned_knight::Report;
///
/// let mut report = Report::mixed();
/// report.add("8x8", std::fs::File::open("data/fewest-obstacles-8x8.csv")?)?;
/// let overview = &report.overviews()[0];
/// assert_eq!((overview.values, overview.proven, overview.optima[&21]), (830, 830, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Overview {
    problem: Arc<Problem>,
    /// The targets that have a board.
    pub values: usize,
    /// Those whose board is proven least in the first objective, or all if there is none.
    pub proven: usize,
    /// The targets that are proven to have no board.
    pub impossible: usize,
    /// The targets with neither a board nor such a proof.
    pub unknown: usize,
    /// How many targets have each proven optimum of the first objective.
    pub optima: BTreeMap<usize, usize>,
    /// The targets that have the largest of those, in ascending order.
    pub largest_at: Vec<Target>,
}

fn optimum(answer: &Answer) -> Option<usize> {
    answer.objectives().first().and_then(|bound| bound.value.filter(|&value| value == bound.lower_bound))
}

impl Overview {
    fn of(Part { problem, best, .. }: &Part) -> Self {
        let answers = || best.0.values();
        let with = |status| answers().filter(|answer| answer.status() == status).count();
        let (values, mut optima) = (with(Status::Optimal) + with(Status::Feasible), BTreeMap::new());
        answers().filter_map(optimum).for_each(|optimum| *optima.entry(optimum).or_default() += 1);
        let largest = optima.keys().next_back().copied();
        Self {
            problem: problem.clone(),
            values,
            proven: if problem.objectives.is_empty() { values } else { optima.values().sum() },
            impossible: with(Status::Infeasible),
            unknown: with(Status::Unknown),
            largest_at: answers()
                .filter(|answer| largest.is_some() && optimum(answer) == largest)
                .map(Answer::target)
                .collect(),
            optima,
        }
    }

    /// The size, or the largest one.
    pub fn size(&self) -> Size {
        self.problem.size
    }

    /// The piece and the board's shape.
    pub fn rules(&self) -> &Rules {
        &self.problem.rules
    }

    /// The first objective.
    pub fn objective(&self) -> Option<Objective> {
        self.problem.objectives.first().copied()
    }

    /// The largest proven optimum.
    pub fn largest(&self) -> Option<usize> {
        self.optima.keys().next_back().copied()
    }

    /// In words, all that the query asks beside a piece on a plain board of exactly that size. The wording may change.
    pub fn terms(&self) -> Vec<String> {
        let shape = self.rules().shape();
        let boards =
            [(!self.problem.exact).then_some("or smaller"), (!shape.is_flat()).then_some(shape.noun())];
        boards.into_iter().flatten().map(str::to_owned).chain(self.problem.terms()).collect()
    }
}

impl Serialize for Overview {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let record = serde_json::json!({
            "format": FORMAT,
            "board": self.size(),
            "piece": self.rules().piece,
            "values": self.values,
            "proven": self.proven,
            "impossible": self.impossible,
            "unknown": self.unknown,
            "largest": self.largest(),
            "largest_at": self.largest_at,
            "optima": self.optima,
            "query": *self.problem,
        });
        record.serialize(out)
    }
}

impl Report {
    /// One for each query, in the order in which they came, and for each of its sizes.
    pub fn overviews(&self) -> Vec<Overview> {
        self.parts.values().map(Overview::of).collect()
    }
}
