//! HiGHS, linked into this process.

use good_lp::{ResolutionError, Solution, SolutionStatus, SolverModel};

use super::{
    dialect::{HIGHS_COUNTS, HIGHS_SWITCHES},
    embedded::{Background, Update, translate},
    engine::{Claim, IlpSolver, Run},
};
use crate::{base::Result, model::Linear, reason::backend::engine::Task};

pub(crate) struct LinkedHighs {
    seed: Option<u64>,
    background: Background,
}

impl LinkedHighs {
    pub fn new(seed: Option<u64>) -> Self {
        Self { seed, background: Background::default() }
    }
}

impl IlpSolver for LinkedHighs {
    // good_lp does not pass the bound on, so a run that is cut short proves nothing.
    const REPORTS_BOUNDS: bool = false;

    fn name(&self) -> String {
        "HiGHS".to_owned()
    }

    fn run(&self, model: Linear, nodes: u64, task: &Task) -> Result<Run> {
        let (seed, seconds) =
            (self.seed, task.stop.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64()));
        self.background.run(&self.name(), task, move |updates| {
            let run = solve(&model, nodes, seed.unwrap_or(0), seconds).map_err(|error| error.to_string());
            drop(updates.send(run.map(|run| Update { run, nodes: None, is_last: true })));
        })
    }
}

fn solve(model: &Linear, nodes: u64, seed: u64, seconds: f64) -> Result<Run, ResolutionError> {
    let whole = |count: u64| i32::try_from(count).unwrap_or(i32::MAX);
    let (problem, variables) = translate(model, good_lp::highs);
    let problem =
        HIGHS_COUNTS.into_iter().fold(problem, |problem, (name, count)| problem.set_option(name, count));
    let problem = HIGHS_SWITCHES.into_iter().fold(problem, |problem, name| problem.set_option(name, false));
    let problem = problem.set_option("mip_max_nodes", whole(nodes)).set_option("random_seed", whole(seed));
    match problem.set_threads(1).set_time_limit(seconds).solve() {
        Ok(solution) => Ok(Run {
            values: Some(variables.iter().map(|&variable| solution.value(variable) > 0.5).collect()),
            claim: if matches!(solution.status(), SolutionStatus::Optimal) {
                Claim::Optimal { bound: None }
            } else {
                Claim::Nothing
            },
        }),
        Err(ResolutionError::Infeasible) => Ok(Run { values: None, claim: Claim::Infeasible }),
        Err(ResolutionError::Other("NoSolutionFound")) => Ok(Run::NOTHING),
        Err(error) => Err(error),
    }
}
