//! microlp, which is pure Rust.

use std::time::Duration;

use microlp::{ResumeOptions, SolveOptions};

use super::{
    embedded::{Background, Update, Updates, translate},
    engine::{Claim, IlpSolver, Run},
};
use crate::{base::Result, model::Linear, reason::backend::engine::Task};

/// microlp has no interrupt, so it runs for this long at a time and is then resumed. It looks at
/// the clock only every 1000 pivots, so a stint can take most of a second.
const STINT: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(crate) struct Microlp(Background);

impl IlpSolver for Microlp {
    fn name(&self) -> String {
        "microlp".to_owned()
    }

    fn run(&self, model: Linear, nodes: u64, task: &Task) -> Result<Run> {
        self.0.run(&self.name(), task, move |updates| solve(&model, nodes, &updates))
    }
}

/// Solves stint by stint, for as long as someone listens.
fn solve(model: &Linear, most_nodes: u64, updates: &Updates) {
    let mut options = SolveOptions::default();
    (options.time_limit, options.node_limit) = (Some(STINT), Some(most_nodes));
    // Presolve gives up at the end of a stint, which would make runs differ.
    options.presolve = false;
    let (mut state, mut nodes) = (translate(model, good_lp::microlp).0.as_inner().solve_with(options), 0);
    loop {
        let outcome = match state {
            Ok(outcome) => outcome,
            // This error carries no count, so the nodes of the last stint are missed.
            Err(microlp::Error::Infeasible) => {
                let run = Run { values: None, claim: Claim::Infeasible };
                return drop(updates.send(Ok(Update { run, nodes: Some(nodes), is_last: true })));
            }
            Err(error) => return drop(updates.send(Err(error.to_string()))),
        };
        nodes = outcome.stats().nodes_solved;
        let bound = outcome.stats().best_bound.map_or(Claim::Nothing, Claim::AtLeast);
        let run = Run {
            values: outcome
                .solution()
                .map(|solution| solution.iter().map(|(_, value)| value > 0.5).collect()),
            claim: if outcome.is_optimal() { Claim::Optimal { bound: None } } else { bound },
        };
        let is_last = outcome.is_optimal() || nodes >= most_nodes;
        if updates.send(Ok(Update { run, nodes: Some(nodes), is_last })).is_err() || is_last {
            return;
        }
        let mut options = ResumeOptions::default();
        (options.time_limit, options.node_limit) = (Some(STINT), Some(most_nodes - nodes));
        state = outcome.resume_with(options);
    }
}
