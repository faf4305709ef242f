//! What the SAT and ILP solvers have in common: each works on one cube, for a bounded effort.

use std::{fmt, time::Duration};

use crate::{
    base::{Meter, Result, Stop},
    board::{Placement, Site, Walls},
    ledger::{LowerBound, Reason},
    model::{Cube, Statement},
    value::Pair,
};

const NANOSECONDS_PER_WORK: u64 = 50;

/// Asks for a placement in a cube.
pub(crate) struct Task<'a> {
    pub site: &'a Site,
    pub pair: Pair,
    pub cube: &'a Cube,
    pub limit: Option<Walls>,
    pub most_squares: Option<usize>,
    /// Whether fewer walls are better.
    pub minimise: bool,
    /// Sets with too few edges to hold a placement, which earlier solutions fell into.
    pub islands: &'a [Vec<usize>],
    /// When to give up, in the units of a slice.
    pub work: u64,
    /// The cores that it may use.
    pub threads: usize,
    pub stop: &'a Stop,
    pub meter: &'a Meter,
}

impl<'a> Task<'a> {
    /// What its model is to say, besides the cube's assumptions.
    pub fn statement(&self) -> Statement<'a> {
        Statement { most_squares: self.most_squares, ..self.cube.statement(self.site, self.pair, self.limit) }
    }

    /// Its work as time, for a program whose work cannot be counted.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.work.saturating_mul(NANOSECONDS_PER_WORK))
    }

    /// For the name of a kept folder.
    pub fn label(&self) -> impl fmt::Display {
        fmt::from_fn(|out| {
            write!(out, "{}-degree-{}-edges-{}", self.site.size(), self.pair.degree, self.pair.edges)?;
            self.limit.map_or(Ok(()), |Walls(most)| write!(out, "-walls-{most}"))?;
            self.most_squares.map_or(Ok(()), |most| write!(out, "-squares-{most}"))
        })
    }
}

/// What a task gave. The default is nothing, which claims nothing.
#[derive(Default)]
pub(crate) struct Outcome {
    pub placement: Option<Placement>,
    /// It holds for the cube alone.
    pub lower_bound: Option<(LowerBound, Reason)>,
    /// The islands that this task met, for later tasks to cut off.
    pub islands: Vec<Vec<usize>>,
}

/// How a solver is best driven. The figures are tuned on the chessboard.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Whether it minimises and reports a bound as it goes. If not, it is asked one limit at a time.
    pub reports_bounds: bool,
    /// The first try on a whole case gets [`Engine::first_work`] divided by this.
    pub whole_divisor: u64,
    /// A component with at most this share of the site's edges is split by its start first.
    pub start_percent: usize,
}

pub(crate) trait Engine: Send + Sync {
    /// For people, as the finder of a board.
    fn name(&self) -> String;

    fn tuning(&self) -> Tuning;

    /// The memory that a task begins with; an error if its model is past the limits.
    fn bytes(&self, statement: &Statement) -> Result<usize>;

    /// The work of a first try, which should be well above the cost of setting it up.
    fn first_work(&self, statement: &Statement) -> u64;

    fn solve(&self, task: &Task) -> Result<Outcome>;
}
