//! Chooses few proofs that cover the open cases of one size.
//!
//! The highest limit on obstacles goes first, since its proof also serves every lower one. At each
//! limit, proofs for every degree go before those that need the start. The lowest degree leads, since
//! it is the dearest by start, and so shows whether proofs by start could be shorter.

use std::{cmp::Reverse, collections::BTreeSet, ops::RangeInclusive, sync::Arc};

use crate::{
    base::{Error, Result, Stop, limits},
    board::{Placement, Site},
    check::{Lemma, Obligation, Start},
    problem::Problem,
    reason::{Conjecture, Plan, Prover},
};

pub(super) enum Job {
    /// One case, for a SAT solver.
    Formula(Arc<Site>, Obligation),
    /// With the nodes that its trial took.
    Lemma(Arc<Site>, Arc<Prover>, Lemma, u64),
    /// The cases are past a limit on size, or their trial was stopped.
    Skip,
}

struct Open {
    case: Obligation,
    needs_start: bool,
}

pub(super) struct Queue {
    open: Vec<Open>,
    /// Only while it is worked on: all sizes at once would fill the memory.
    tools: Option<(Arc<Site>, Option<Arc<Prover>>)>,
}

pub(super) fn false_claim(site: &Site, placement: &Placement, case: Obligation) -> Error {
    Error::Internal(format!("the claim is false: {} has {case}", site.board(placement).fen()))
}

impl Queue {
    /// The cases must have one size, and counting must not rule them out.
    pub fn new(cases: Vec<Obligation>) -> Self {
        Self { open: cases.into_iter().map(|case| Open { case, needs_start: false }).collect(), tools: None }
    }

    /// The next job, and the number of cases that it takes off the queue.
    pub fn next(
        &mut self,
        problem: &Problem,
        uses_sat_alone: bool,
        stop: &Stop,
    ) -> Result<Option<(Job, usize)>> {
        let before = self.open.len();
        let urgency = |open: &&Open| (open.case.most_obstacles, !open.needs_start, Reverse(open.case.degree));
        while let Some(first) = self.open.iter().max_by_key(urgency) {
            if let Some(job) = self.plan(first.case, first.needs_start, problem, uses_sat_alone, stop)? {
                return Ok(Some((job, before - self.open.len())));
            }
        }
        *self = Self::new(Vec::new());
        Ok(None)
    }

    /// The edges from the least to the most of the open cases that are `wanted`.
    fn span(&self, wanted: impl Fn(&Open) -> bool) -> RangeInclusive<usize> {
        let edges = || self.open.iter().filter(|open| wanted(open)).map(|open| open.case.edges);
        edges().min().unwrap_or(1)..=edges().max().unwrap_or(0)
    }

    /// `None` if `case` turns out to need its start.
    fn plan(
        &mut self,
        case: Obligation,
        needs_start: bool,
        problem: &Problem,
        uses_sat_alone: bool,
        stop: &Stop,
    ) -> Result<Option<Job>> {
        if case.size.area() > limits::PROOF_SQUARES {
            self.open.clear();
            return Ok(Some(Job::Skip));
        }
        let (site, prover) = self
            .tools
            .get_or_insert_with(|| {
                let site = Arc::new(problem.site(case.size));
                (site.clone(), Prover::new(site).filter(|_| !uses_sat_alone).map(Arc::new))
            })
            .clone();
        // The cut needs walls to count and an edge to hold the start, and knows nothing of squares.
        let suits_cut = |case: Obligation| case.degree > 0 && case.most_squares.is_none();
        let Some((prover, most_obstacles)) = prover.zip(case.most_obstacles).filter(|_| suits_cut(case))
        else {
            self.open.retain(|open| open.case != case);
            return Ok(Some(Job::Formula(site, case)));
        };
        let is_alike = |open: &Open| {
            (open.case.most_obstacles, open.needs_start) == (case.most_obstacles, needs_start)
                && suits_cut(open.case)
                && (!needs_start || open.case.degree == case.degree)
        };
        let conjecture = Conjecture {
            pair: case.pair(),
            edges: self.span(is_alike),
            most_walls: site.pins.walls(most_obstacles),
        };
        let degrees: BTreeSet<usize> =
            self.open.iter().filter(|open| is_alike(open)).map(|open| open.case.degree).collect();
        let plan = if needs_start {
            prover.plan_by_start(&conjecture, stop)
        } else {
            prover.plan(&conjecture, degrees.len(), stop)
        };
        let mut defer = |wanted: &dyn Fn(Obligation) -> bool| {
            self.open
                .iter_mut()
                .filter(|open| is_alike(open) && wanted(open.case))
                .for_each(|open| open.needs_start = true);
            Ok(None)
        };
        let (edges, nodes) = match plan {
            Ok(Plan::Refute(edges, nodes)) => (edges, nodes),
            Ok(Plan::NeedsStart) => return defer(&|other| other.edges == case.edges),
            Ok(Plan::PrefersStart(edges)) => {
                return defer(&|other| other.degree == case.degree && edges.contains(&other.edges));
            }
            Ok(Plan::PrefersFormula) => {
                self.open.retain(|open| open.case != case);
                return Ok(Some(Job::Formula(site, case)));
            }
            Ok(Plan::Counterexample(placement)) => return Err(false_claim(&site, &placement, case)),
            Err(Error::Stopped(_)) => {
                self.open.retain(|open| !is_alike(open));
                return Ok(Some(Job::Skip));
            }
            Err(error) => return Err(error),
        };
        let (least_edges, most_edges) =
            self.span(|open| is_alike(open) && edges.contains(&open.case.edges)).into_inner();
        let squares = site.starts(case.degree, least_edges).collect();
        let start = needs_start.then_some(Start { degree: case.degree, squares, connected: false });
        let lemma = Lemma { size: case.size, least_edges, most_edges, most_obstacles, start };
        self.open.retain(|open| !lemma.covers(open.case));
        Ok(Some(Job::Lemma(site, prover, lemma, nodes)))
    }
}
