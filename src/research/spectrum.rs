//! Every value that a size can give, and every gap.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use fastrand::Rng;

use super::{
    chains::grow_chain,
    summary::{Row, Summary},
};
use crate::{
    base::{Error, Result, StopCause, limits, try_map},
    board::{Geometry, Pins, Placement, Site, Walls},
    certify::TableCertificate,
    ledger::{Answer, Finder, Holes},
    problem::Status,
    solve::Solver,
    value::{Evaluation, Pair, Target},
};

/// Growth stops after this many chains in a row that add nothing.
const IDLE_CHAINS: usize = 6;

/// What is known about one pair.
#[derive(Clone, Debug)]
enum Cell {
    Untried,
    /// The first squares of a chain are a witness; the evaluator has confirmed it.
    Prefix(Arc<Placement>, usize),
    /// The engine's answer for this pair alone.
    Searched(Box<Answer>),
}

impl Cell {
    fn status(&self) -> Status {
        match self {
            Self::Untried => Status::Unknown,
            Self::Prefix(..) => Status::Feasible,
            Self::Searched(answer) => answer.status(),
        }
    }
}

fn most_reached(geometry: Geometry) -> usize {
    let site = Site::new(geometry, Pins::default());
    (0..site.area()).map(|square| site.reachable_edges(square)).max().unwrap_or(0)
}

/// The verdict on every pair (d, E) with d ≤ E that the size has the moves and edges for.
/// It displays as a short summary.
///
/// ```
/// use returned_knight::{Query, Spectrum};
///
/// let spectrum = Spectrum::new(&Query::new().board("4x4".parse()?).build()?)?;
/// assert_eq!(spectrum.values().len(), 52);
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Debug)]
pub struct Spectrum {
    solver: Solver,
    /// Where chains grow. They know no symmetry, and need the largest size.
    site: Option<Arc<Site>>,
    /// Of an empty board,
    most_edges: usize,
    /// and those that a piece which keeps to one colour, or to fewer squares still, can reach there.
    most_reached: usize,
    /// By degree, and then by edges.
    cells: BTreeMap<usize, Vec<Cell>>,
}

impl Spectrum {
    /// Derives it for the solver's size, pins and rules. The time limit is for each pair that
    /// needs a search of its own.
    pub fn new(solver: &Solver) -> Result<Self> {
        Self::observed(solver, |_, _| {})
    }

    /// As [`new`](Self::new), and calls `progress` with the pairs that are done, and all of them.
    pub fn observed(solver: &Solver, progress: impl Fn(usize, usize) + Sync) -> Result<Self> {
        let problem = &solver.problem;
        problem.size.check_area(limits::STUDY_SQUARES, "a spectrum")?;
        let geometries = || problem.deciding_sizes(usize::MAX).into_iter().map(|size| problem.geometry(size));
        let most_edges = geometries().map(|geometry| geometry.edges()).max().unwrap_or(0);
        let degrees: Vec<usize> = (1..=geometries().map(|geometry| geometry.max_degree()).max().unwrap_or(0))
            .filter(|&degree| problem.allows_degree(degree))
            .collect();
        let mut spectrum = Self {
            solver: solver.without_objectives().single_threaded(),
            site: (problem.allows_size(problem.size) && problem.pins.symmetry.is_trivial())
                .then(|| solver.knowledge(problem.size).site.clone()),
            most_edges,
            most_reached: if problem.rules.piece.is_free() {
                most_edges
            } else {
                geometries().map(most_reached).max().unwrap_or(0)
            },
            cells: BTreeMap::new(),
        };
        let total = degrees.iter().map(|&degree| (most_edges + 1).saturating_sub(degree)).sum();
        let done = AtomicUsize::new(0);
        let tick = || progress(done.fetch_add(1, Relaxed) + 1, total);
        let cells = try_map(solver.effort.threads, &degrees, |&degree| spectrum.settle(degree, tick))?;
        spectrum.cells = degrees.into_iter().zip(cells).collect();
        Ok(spectrum)
    }

    fn settle(&self, degree: usize, tick: impl Fn()) -> Result<Vec<Cell>> {
        let mut cells = vec![Cell::Untried; self.most_edges + 1];
        let Solver { problem, effort, .. } = &self.solver;
        let (mut random, mut idle) = (Rng::with_seed(effort.seed ^ degree as u64), 0);
        while let Some(site) = &self.site
            && idle < IDLE_CHAINS
            && !effort.cancel.is_cancelled()
        {
            let Some((chain, mut hits)) =
                grow_chain(site, degree, |edges| matches!(cells[edges], Cell::Untried), &mut random)
            else {
                break;
            };
            hits.retain(|&(_, length)| problem.allows_squares(length));
            if problem.most_obstacles.is_some() {
                let walls = |length| Walls(site.rim(&chain.inside[..length]).len());
                hits.retain(|&(_, length)| problem.allows(problem.pins.obstacles(walls(length))));
            }
            idle = if hits.is_empty() { idle + 1 } else { 0 };
            let chain = Arc::new(chain);
            for (edges, length) in hits.into_iter().take_while(|_| !effort.cancel.is_cancelled()) {
                self.witness(&chain, length, Pair { degree, edges })?;
                cells[edges] = Cell::Prefix(chain.clone(), length);
                tick();
            }
        }
        for (edges, cell) in cells.iter_mut().enumerate().skip(degree) {
            if matches!(cell, Cell::Untried) && !effort.cancel.is_cancelled() {
                *cell = Cell::Searched(Box::new(self.solver.solve_pair(Pair { degree, edges })?));
                tick();
            }
        }
        Ok(cells)
    }

    fn witness(&self, chain: &Placement, length: usize, pair: Pair) -> Result<Evaluation> {
        let site = self.site.as_ref().expect("a chain grew on it");
        let board = site.board(&Placement { start: chain.start, inside: chain.inside[..length].to_vec() });
        let checked =
            self.solver.problem.check(board, pair.value()).ok().filter(|found| found.edges() == pair.edges);
        checked
            .ok_or_else(|| Error::Internal(format!("a growth order gave a wrong board for {}", pair.value())))
    }

    fn pairs(&self) -> impl Iterator<Item = (Pair, &Cell)> {
        self.cells.iter().flat_map(|(&degree, cells)| {
            (0..).zip(cells).skip(degree).map(move |(edges, cell)| (Pair { degree, edges }, cell))
        })
    }

    fn cells_of(&self, target: Target) -> impl Iterator<Item = (Pair, &Cell)> {
        let cell = |pair: Pair| Some((pair, self.cells.get(&pair.degree)?.get(pair.edges)?));
        self.solver.problem.pairs(target).into_iter().filter_map(cell)
    }

    fn status(&self, target: Target) -> Status {
        let has = |status| self.cells_of(target).any(|(_, cell)| cell.status() == status);
        [Status::Feasible, Status::Unknown]
            .into_iter()
            .find(|&status| has(status))
            .unwrap_or(Status::Infeasible)
    }

    /// Every fraction that has a pair within the piece's reach, in ascending order.
    fn candidates(&self) -> Vec<Target> {
        let pairs = self.pairs().filter(|(pair, _)| pair.edges <= self.most_reached);
        let mut values: Vec<Target> = pairs.map(|(pair, _)| pair.value()).collect();
        values.sort();
        values.dedup();
        values
    }

    /// The achievable positive values, in ascending order.
    pub fn values(&self) -> Vec<Target> {
        self.candidates().into_iter().filter(|&value| self.status(value) == Status::Feasible).collect()
    }

    /// Whether nothing is left undecided.
    pub fn is_complete(&self) -> bool {
        self.pairs().all(|(pair, cell)| cell.status() != Status::Unknown || pair.edges > self.most_reached)
    }

    /// Its holes and the number of its values.
    pub fn summary(&self) -> Summary {
        let row = |(&degree, cells): (&usize, &Vec<Cell>)| {
            let with = |status| {
                (degree..=self.most_reached).filter(|&edges| cells[edges].status() == status).collect()
            };
            (degree, Row { holes: with(Status::Infeasible), undecided: with(Status::Unknown) })
        };
        let proofs = self.pairs().filter_map(|(pair, cell)| match cell {
            Cell::Searched(answer)
                if pair.edges <= self.most_reached && answer.status() == Status::Infeasible =>
            {
                Some(answer.method().to_owned())
            }
            _ => None,
        });
        Summary {
            problem: self.solver.problem.clone(),
            most_edges: self.most_reached,
            board_edges: self.most_edges,
            rows: self.cells.iter().map(row).collect(),
            proofs: proofs.collect::<BTreeSet<_>>(),
        }
    }

    /// An answer for each value, gap and undecided fraction, in ascending order.
    pub fn answers(&self) -> impl Iterator<Item = Result<Answer>> {
        self.candidates().into_iter().map(|target| self.answer(target))
    }

    /// Claims each value, each gap and each pair that does not occur in a certificate.
    pub fn add_to(&self, certificate: &mut TableCertificate) -> Result<()> {
        self.answers().try_for_each(|answer| certificate.add(&answer?))?;
        certificate.add_holes(&self.solver.problem, self.impossible_pairs())
    }

    pub(super) fn impossible_pairs(&self) -> impl Iterator<Item = Pair> {
        self.pairs().filter(|(_, cell)| cell.status() == Status::Infeasible).map(|(pair, _)| pair)
    }

    fn answer(&self, target: Target) -> Result<Answer> {
        let (problem, status) = (&self.solver.problem, self.status(target));
        let grown = |outcome| Answer::unbounded(problem, target, &Finder::GrowthOrder, outcome);
        let mut proofs = Vec::new();
        for (pair, cell) in self.cells_of(target).filter(|(_, cell)| cell.status() == status) {
            match cell {
                Cell::Untried => {
                    return Ok(grown(Err(self.solver.effort.cancel.cause().unwrap_or(StopCause::Cancelled))));
                }
                Cell::Prefix(chain, length) => return Ok(grown(Ok(self.witness(chain, *length, pair)?))),
                Cell::Searched(answer) if status != Status::Infeasible => return Ok(Answer::clone(answer)),
                Cell::Searched(answer) => proofs.push((pair, &**answer)),
            }
        }
        Answer::from_refuted_pairs(problem, target, &proofs)
    }
}

impl fmt::Display for Spectrum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(out)
    }
}

impl Summary {
    /// The summary for the solver's size, pins and rules. Where the theorem on holes applies, it takes
    /// no time, builds no board and has no limit on the size. Elsewhere it is that of the [`Spectrum`].
    pub fn new(solver: &Solver) -> Result<Self> {
        Self::observed(solver, |_, _| {})
    }

    /// As [`new`](Self::new), with the `progress` of [`Spectrum::observed`].
    pub fn observed(solver: &Solver, progress: impl Fn(usize, usize) + Sync) -> Result<Self> {
        match Holes::deciding(&solver.problem).filter(|_| solver.is_auto()) {
            Some(holes) => Ok(Self::by_theorem(solver.problem.without_objectives(), holes)),
            None => Ok(Spectrum::observed(solver, progress)?.summary()),
        }
    }
}
