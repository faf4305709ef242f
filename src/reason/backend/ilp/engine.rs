//! Any ILP solver on one cube: its model, and what its word means.

use crate::{
    base::{Error, Result, limits},
    board::{Placement, Walls},
    ledger::{LowerBound, Reason},
    model::{Linear, Solution, Statement},
    reason::backend::engine::{Engine, Outcome, Task, Tuning},
};

/// What a solver holds for a row, roughly.
const BYTES_PER_ROW: usize = 2000;
const FIRST_NODES: u64 = 150;
/// Islands are cut off one by one up to this many. After that a flow forbids them all, at the
/// price of a model that is several times slower.
const MOST_CUTS: usize = 12;
/// A bound is rounded up to whole walls only if it is further than this above them.
const BOUND_TOLERANCE: f64 = 1e-3;

/// What a solver says of its model.
pub(super) enum Claim {
    /// Its solution is the best. A solver that was allowed a gap says so too, and then only
    /// its `bound` holds.
    Optimal {
        bound: Option<f64>,
    },
    Infeasible,
    /// The objective is at least this.
    AtLeast(f64),
    Nothing,
}

pub(super) struct Run {
    /// Of the best solution. The squares' variables come first.
    pub values: Option<Vec<bool>>,
    pub claim: Claim,
}

impl Run {
    pub const NOTHING: Self = Self { values: None, claim: Claim::Nothing };
}

pub(super) trait IlpSolver: Send + Sync {
    /// Whether a run that is cut short has a bound.
    const REPORTS_BOUNDS: bool = true;

    fn name(&self) -> String;

    /// Works on the model for at most so many nodes of branch and bound.
    fn run(&self, model: Linear, nodes: u64, task: &Task) -> Result<Run>;
}

#[derive(Default)]
pub(crate) struct Ilp<S>(pub S);

fn rows(statement: &Statement) -> usize {
    4 * (statement.site.edges + statement.site.area())
}

/// What a node takes, roughly.
fn work_per_node(statement: &Statement) -> u64 {
    50 * rows(statement) as u64
}

/// Checks a placement in whole numbers.
fn fits(task: &Task, placement: &Placement) -> bool {
    let (site, walls) = (task.site, task.site.rim(&placement.inside));
    site.edges_within(&placement.inside) == task.pair.edges
        && site.degree_in(placement.start, &site.flags(&placement.inside)) == task.pair.degree
        && site.may_start(placement.start)
        && walls.iter().all(|&wall| site.may_be_wall(wall))
        && task.most_squares.is_none_or(|most| placement.inside.len() <= most)
        && task.limit.is_none_or(|most| Walls(walls.len()) <= most)
}

/// What a run says of the cube. Its model holds every placement within the task's limit.
fn lower_bound(task: &Task, run: &Run) -> Option<LowerBound> {
    let area = task.site.area();
    let walls = match run.claim {
        Claim::Infeasible => return Some(LowerBound::above(task.limit)),
        _ if !task.minimise => return None,
        Claim::Optimal { bound: None } => {
            run.values.as_ref()?[2 * area..3 * area].iter().filter(|&&is_wall| is_wall).count()
        }
        Claim::AtLeast(bound) | Claim::Optimal { bound: Some(bound) } if bound.is_finite() => {
            (bound - BOUND_TOLERANCE).ceil().clamp(0.0, area as f64) as usize
        }
        _ => return None,
    };
    Some(LowerBound::AtLeast(Walls(walls)).min(LowerBound::above(task.limit)))
}

impl<S: IlpSolver> Engine for Ilp<S> {
    fn name(&self) -> String {
        format!("ILP ({})", self.0.name())
    }

    fn tuning(&self) -> Tuning {
        // The whole's relaxation is so weak that only easy cases end there.
        Tuning { reports_bounds: S::REPORTS_BOUNDS, whole_divisor: 6, start_percent: 30 }
    }

    fn bytes(&self, statement: &Statement) -> Result<usize> {
        statement.site.size().check_area(limits::MODEL_SQUARES, "an ILP model")?;
        Ok(rows(statement) * BYTES_PER_ROW)
    }

    fn first_work(&self, statement: &Statement) -> u64 {
        FIRST_NODES * work_per_node(statement)
    }

    fn solve(&self, task: &Task) -> Result<Outcome> {
        let (mut outcome, statement) = (Outcome::default(), task.statement());
        let broken = || {
            Error::Solver(format!("{} gave a solution that breaks the model's constraints", self.0.name()))
        };
        while task.stop.reserve(self.bytes(&statement)?) && !task.stop.reached() {
            let (mut model, edges) = Linear::of_cube(&statement, task.cube, task.minimise);
            let has_flow = task.islands.len() + outcome.islands.len() > MOST_CUTS;
            if has_flow {
                model.add_flow(&statement, &edges);
            } else {
                task.islands
                    .iter()
                    .chain(&outcome.islands)
                    .for_each(|island| model.add_cut(task.site, island));
            }
            task.meter.add_call(model.variables.len(), model.rows.len());
            let run = self.0.run(model, task.work / work_per_node(&statement), task)?;
            if let Some(lower_bound) =
                lower_bound(task, &run).max(outcome.lower_bound.take().map(|(lower_bound, _)| lower_bound))
            {
                outcome.lower_bound = Some((lower_bound, Reason::FloatingPointIlp(self.0.name())));
            }
            let Some(values) = run.values else { break };
            match Solution::read(task.site, &values) {
                Some(Solution::Connected(placement)) if fits(task, &placement) => {
                    outcome.placement = Some(placement)
                }
                Some(Solution::Islands(islands))
                    if !has_flow
                        && islands.iter().all(|island| task.site.edges_within(island) < task.pair.edges) =>
                {
                    outcome.islands.extend(islands);
                }
                _ => return Err(broken()),
            }
            if outcome.placement.is_some() || !matches!(run.claim, Claim::Optimal { .. }) {
                break;
            }
        }
        // A solver may leave needless obstacles in a cube, and then the placement lies in another.
        if let Some(((lower_bound, _), placement)) =
            outcome.lower_bound.as_mut().zip(outcome.placement.as_ref())
        {
            *lower_bound = (*lower_bound).min(LowerBound::AtLeast(task.site.walls(placement)));
        }
        Ok(outcome)
    }
}
