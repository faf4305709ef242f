//! Chooses few trees that refute the pairs of one site within one limit on walls.

use std::{collections::BTreeSet, io::Write};

use super::{descent::Lemma, prover::Prover};
use crate::{
    base::{Result, Stop, Workers, lock},
    board::{Placement, Walls},
    reason::{
        reasoner::{Progress, Sieve, Slice},
        search::cut::{
            goal::Goal,
            node::most_grown_edges,
            search::{Manner, Search},
        },
    },
    value::Pair,
};

/// A trial's slice is short, since the trial ends as soon as its aim has fallen.
const TRIAL_SLICE: u64 = Slice::LARGEST / 64;

impl Prover {
    /// Writes the trees, and returns a placement for each pair that they could not refute.
    pub fn write_trees(
        &self,
        mut pairs: BTreeSet<Pair>,
        most_walls: Option<Walls>,
        out: &mut dyn Write,
        stop: &Stop,
    ) -> Result<Vec<(Pair, Placement)>> {
        let (network, mut counterexamples) = (&self.0.network, Vec::new());
        // A range of edges is nearly free toward half of the site's, so the outermost pair leads.
        while let Some(&first) = pairs.iter().max_by_key(|pair| pair.edges.abs_diff(network.site.edges / 2)) {
            let lemma = match most_walls {
                Some(most) => self.try_out(first, &pairs, most, stop)?,
                None => self.holes_like(first, &pairs),
            };
            match lemma.write(network, out, stop)? {
                Some(found) => counterexamples.extend(pairs.remove(&found.0).then_some(found)),
                None => pairs.retain(|pair| !lemma.pairs.contains(pair)),
            }
        }
        Ok(counterexamples)
    }

    /// With no limit on walls, a tree lists what a nearly full board can lose, or else grows from each start.
    fn holes_like(&self, first: Pair, pairs: &BTreeSet<Pair>) -> Lemma {
        let site = &self.0.network.site;
        let is_nearly_full = |pair: &Pair| pair.edges + site.max_degree() >= site.edges;
        if is_nearly_full(&first) {
            let pairs = pairs.iter().copied().filter(is_nearly_full).collect();
            return Lemma { pairs, most_walls: None, manner: Manner::Listing };
        }
        Lemma { pairs: vec![first], most_walls: None, manner: Manner::ByStart }
    }

    /// Has the ordinary search find out which of the `pairs` can be refuted together with the `first`, and in which manner.
    fn try_out(&self, first: Pair, pairs: &BTreeSet<Pair>, most: Walls, stop: &Stop) -> Result<Lemma> {
        let (site, edges) = (&self.0.network.site, first.edges);
        if lock(&self.0.crowds)[edges].countless <= most {
            return Ok(Lemma { pairs: vec![first], most_walls: Some(most), manner: Manner::ByStart });
        }
        let manner = if 4 * edges <= 3 * most_grown_edges(site) { Manner::Growing } else { Manner::Listing };
        let inmost = if manner == Manner::Growing { (2 * edges).min(site.edges) } else { site.edges / 2 };
        let mut goal = Goal::refuting(&(edges.min(inmost).max(1)..=edges.max(inmost)), most);
        for (other, crowd) in lock(&self.0.crowds).iter().enumerate() {
            goal.exclude(other, crowd.limit(site, other, edges), edges);
        }
        let within = |goal: Goal| pairs.iter().copied().filter(move |pair| goal.has_edges(pair.edges));
        let span = within(goal)
            .fold(edges..=edges, |span, pair| pair.edges.min(*span.start())..=pair.edges.max(*span.end()));
        let trial = Search::new(self.0.clone(), first, Goal::refuting(&span, most), manner);
        loop {
            stop.check()?;
            let (progress, _) =
                trial.resume(Slice { work: TRIAL_SLICE, workers: Workers::alone() }, Sieve::default(), false);
            if trial.goal().lower_bound <= most {
                // Its sets are too many to list, or one of them is a counterexample, which the tree will meet too.
                return Ok(Lemma { pairs: vec![first], most_walls: Some(most), manner: Manner::ByStart });
            }
            if progress == Progress::Exhausted {
                return Ok(Lemma { pairs: within(trial.goal()).collect(), most_walls: Some(most), manner });
            }
        }
    }
}
