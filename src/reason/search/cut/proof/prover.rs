//! Finds out what can be proven on a site, and writes the proofs.

use std::{io::Write, ops::RangeInclusive, sync::Arc};

use fearless_simd::{Level, Simd, dispatch};

use super::{log::Log, lookahead::Lookahead, tree::Tree};
use crate::{
    base::{Result, Stop, Workers, lock},
    board::{Placement, Site, Walls},
    model::PseudoBoolean,
    reason::{
        reasoner::{Progress, Sieve, Slice},
        search::cut::{
            goal::Goal,
            network::Network,
            search::{Manner, Search},
            shared::Shared,
        },
    },
    value::Pair,
};

/// The steps that a trial does at a time, which is a few nodes.
const STEPS_PER_SLICE: u64 = 200;
/// A trial by start begins once the other has taken this many nodes for each degree.
const HEAD_START: u64 = 20;
/// For each node of its trial, a proof by start is about this many times as long as another.
const START_COST: u64 = 2;
/// Each use of a symmetry writes out every variable. That pays only if the trial took this many
/// nodes for each symmetry.
const NODES_PER_SYMMETRY: u64 = 60;

/// What is to be refuted: `pair` with at most so many walls, and as much of `edges` as can be.
pub(crate) struct Conjecture {
    pub pair: Pair,
    pub edges: RangeInclusive<usize>,
    pub most_walls: Walls,
}

/// What a trial by the ordinary search has shown.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Plan {
    /// These edges can be refuted, and the trial took so many nodes.
    Refute(RangeInclusive<usize>, u64),
    /// A set with the pair's edges has few enough walls, so only a start can rule it out.
    NeedsStart,
    /// These edges are cheaper to refute one degree at a time.
    PrefersStart(RangeInclusive<usize>),
    /// The pair is better left to a SAT solver.
    PrefersFormula,
    Counterexample(Placement),
}

pub(crate) struct Prover(pub(super) Arc<Shared>);

impl Prover {
    /// `None` if the site is too large.
    pub fn new(site: Arc<Site>) -> Option<Self> {
        // A step of these proofs labels one square, and not an orbit.
        (Network::suits(&site) && site.orbits.are_trivial())
            .then(|| Self(Arc::new(Shared::new(site, Arc::default()))))
    }

    fn trial(&self, conjecture: &Conjecture, is_by_start: bool) -> Search {
        let mut goal = Goal::refuting(&conjecture.edges, conjecture.most_walls);
        for (edges, crowd) in lock(&self.0.crowds).iter().enumerate().filter(|_| !is_by_start) {
            goal.exclude(edges, crowd.fewest_walls, conjecture.pair.edges);
        }
        Search::new(
            self.0.clone(),
            conjecture.pair,
            goal,
            if is_by_start { Manner::ByStart } else { Manner::Refuting },
        )
    }

    /// One slice of a trial, and its outcome if that ends it.
    fn advance(&self, trial: &Search, conjecture: &Conjecture) -> Option<Plan> {
        let work = STEPS_PER_SLICE * self.0.network.work_per_step();
        let (progress, _) = trial.resume(Slice { work, workers: Workers::alone() }, Sieve::default(), false);
        let Goal { least_edges, most_edges, lower_bound } = trial.goal();
        match progress {
            Progress::Found(placement) => Some(Plan::Counterexample(placement)),
            _ if lower_bound <= conjecture.most_walls => Some(Plan::NeedsStart),
            Progress::Exhausted => Some(Plan::Refute(least_edges..=most_edges, trial.nodes())),
            Progress::Paused => None,
        }
    }

    /// Plans a proof for the pair's degree alone.
    pub fn plan_by_start(&self, conjecture: &Conjecture, stop: &Stop) -> Result<Plan> {
        let trial = self.trial(conjecture, true);
        loop {
            stop.check()?;
            if let Some(plan) = self.advance(&trial, conjecture) {
                return Ok(plan);
            }
        }
    }

    /// Plans a proof for every degree, unless one for each of so many `degrees` would be shorter.
    pub fn plan(&self, conjecture: &Conjecture, degrees: usize, stop: &Stop) -> Result<Plan> {
        let (trial, mut rival) = (self.trial(conjecture, false), None::<Search>);
        // One wall cannot lose, say, exactly five edges, but a fraction of a wall can, so each square must
        // be tried as the wall. A SAT solver's proof is short.
        let site = &self.0.network.site;
        let suits_formula =
            conjecture.most_walls == Walls(1) && site.edges - conjecture.pair.edges < site.max_degree();
        loop {
            stop.check()?;
            if let Some(plan) = self.advance(&trial, conjecture) {
                return Ok(plan);
            }
            if suits_formula && trial.nodes() > site.area() as u64 {
                return Ok(Plan::PrefersFormula);
            }
            let rival_nodes = rival.as_ref().map_or(0, Search::nodes) + HEAD_START;
            if rival_nodes * START_COST * degrees as u64 <= trial.nodes() {
                match self.advance(rival.get_or_insert_with(|| self.trial(conjecture, true)), conjecture) {
                    Some(Plan::Refute(edges, _)) => return Ok(Plan::PrefersStart(edges)),
                    Some(plan) => return Ok(plan),
                    None => {}
                }
            }
        }
    }

    /// Refutes a statement that a plan of so many `nodes` covers. Returns whether the proof
    /// needs connectivity to be added to it.
    pub fn write(&self, model: &PseudoBoolean, nodes: u64, out: &mut dyn Write, stop: &Stop) -> Result<bool> {
        let (network, premises) = (&self.0.network, &model.premises);
        let goal = Goal::refuting(&premises.edges, premises.most_walls);
        let mut symmetries: Vec<_> = network.site.symmetries().collect();
        if premises.start.is_some() || nodes < NODES_PER_SYMMETRY * symmetries.len() as u64 {
            symmetries.clear();
        }
        let mut tree = Tree::new(network, goal, Log::begin(model, out)?, symmetries);
        dispatch!(Level::new(), simd => grow(simd, network, goal, &mut tree, stop))?;
        Ok(tree.has_used_flow)
    }
}

#[inline(always)]
fn grow(simd: impl Simd, network: &Network, goal: Goal, tree: &mut Tree, stop: &Stop) -> Result<()> {
    let mut lookahead = Lookahead::new(simd, network, goal);
    while let Some((node, urgent)) = tree.next_open()? {
        stop.check()?;
        let outlook = lookahead.look(node.clone(), urgent)?;
        tree.follow(&node, outlook)?;
    }
    Ok(())
}
