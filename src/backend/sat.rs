//! SAT on varisat, with connectivity enforced by cuts as islands appear.

use std::{
    cell::Cell,
    io::{self, Write},
    sync::Arc,
};

use varisat::{ExtendFormula, Lit, ProofFormat};

use super::{Approach, Engine, Task, Verdict};
use crate::{
    Error, Result,
    board::{Placement, Site},
    model::{Cnf, Encoding, Statement, split_solution},
    query::Pair,
    search::{Progress, Prover, Slice},
    stop::Stop,
};

/// varisat cannot be interrupted, but it gives up when a write to its proof fails.
struct Tripwire<'a> {
    out: &'a mut dyn Write,
    stop: &'a Stop,
    /// Bytes of proof, a measure of work that is the same on every run.
    allowance: u64,
    /// A real failure of `out`.
    failure: &'a Cell<Option<io::Error>>,
}

impl Write for Tripwire<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.allowance = self.allowance.saturating_sub(bytes.len() as u64);
        if self.allowance == 0 || self.stop.reached() {
            return Err(io::Error::other("stopped"));
        }
        self.out.write_all(bytes).map(|()| bytes.len()).map_err(|error| {
            self.failure.set(Some(error));
            io::Error::other("failed")
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) enum Outcome {
    Satisfied(Vec<bool>),
    Unsatisfiable,
    Stopped,
}

/// A solver that has been given the first `fed` clauses of a growing formula.
struct Session<'a> {
    solver: varisat::Solver<'a>,
    fed: usize,
    stop: &'a Stop,
}

impl<'a> Session<'a> {
    fn new(wire: Tripwire<'a>, format: ProofFormat) -> Self {
        let (mut solver, stop) = (varisat::Solver::new(), wire.stop);
        solver.write_proof(wire, format);
        Self { solver, fed: 0, stop }
    }

    /// Not to be called again once stopped: varisat would panic.
    fn solve(&mut self, cnf: &Cnf) -> Outcome {
        let mut literals = Vec::new();
        for clause in cnf.clauses().skip(self.fed) {
            if self.fed.is_multiple_of(1024) && self.stop.reached() {
                return Outcome::Stopped;
            }
            literals.clear();
            literals.extend(clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)));
            self.solver.add_clause(&literals);
            self.fed += 1;
        }
        match self.solver.solve() {
            Ok(true) => {
                let mut values = vec![false; cnf.variables as usize];
                self.solver
                    .model()
                    .into_iter()
                    .flatten()
                    .for_each(|literal| values[literal.index()] = literal.is_positive());
                Outcome::Satisfied(values)
            }
            Ok(false) => Outcome::Unsatisfiable,
            Err(_) => Outcome::Stopped,
        }
    }
}

/// Solves until a solution is connected, and records each island that it cuts off on the way.
pub(super) fn solve_with_cuts(
    encoding: &mut Encoding,
    cuts: &mut Vec<Vec<usize>>,
    mut solve: impl FnMut(&Cnf) -> Result<Outcome>,
) -> Result<Verdict> {
    let site = encoding.statement.site;
    loop {
        let values = match solve(&encoding.cnf)? {
            Outcome::Satisfied(values) => values,
            Outcome::Unsatisfiable => return Ok(Verdict::Impossible),
            Outcome::Stopped => return Ok(Verdict::Stopped),
        };
        let (placement, mut islands) = split_solution(site, &values)
            .ok_or_else(|| Error::Internal("a SAT model has no start".to_owned()))?;
        if islands.iter().all(|island| island.len() == 1) {
            return Ok(Verdict::Found(placement));
        }
        // The parts share the edges, and each has some, so each has too few.
        islands.push(placement.inside);
        for mut island in islands {
            island.sort_unstable();
            encoding.add_cut(&island);
            cuts.push(island);
        }
    }
}

fn search(
    encoding: &mut Encoding,
    cuts: &mut Vec<Vec<usize>>,
    allowance: u64,
    stop: &Stop,
) -> Result<Verdict> {
    let (mut sink, failure) = (io::sink(), Cell::new(None));
    let mut session =
        Session::new(Tripwire { out: &mut sink, stop, allowance, failure: &failure }, ProofFormat::Varisat);
    solve_with_cuts(encoding, cuts, |cnf| Ok(session.solve(cnf)))
}

/// Solves a formula once, writing a binary DRAT proof.
pub(super) fn solve_once(cnf: &Cnf, proof: &mut dyn Write, stop: &Stop) -> Result<Outcome> {
    let failure = Cell::new(None);
    let mut session = Session::new(
        Tripwire { out: proof, stop, allowance: u64::MAX, failure: &failure },
        ProofFormat::BinaryDrat,
    );
    let outcome = match session.solve(cnf) {
        Outcome::Unsatisfiable if session.solver.close_proof().is_err() => Outcome::Stopped,
        outcome => outcome,
    };
    failure.take().map_or(Ok(outcome), |error| Err(Error::Io("cannot write a proof".to_owned(), error)))
}

pub(crate) enum Refutation {
    /// The encoding now holds these cuts, and the proof is written.
    Proved(Vec<Vec<usize>>),
    Counterexample(Placement),
    Stopped,
}

/// Proves an encoding unsatisfiable, with a DRAT proof in a file that `create` opens afresh.
///
/// varisat cannot write DRAT while clauses are added. Most formulas need no cut, so the first
/// try writes a proof; if it finds islands, the cuts are gathered and a second try writes it.
pub(crate) fn refute<W: Write>(
    encoding: &mut Encoding,
    create: impl Fn() -> Result<W>,
    stop: &Stop,
) -> Result<Refutation> {
    let mut cuts = Vec::new();
    loop {
        match solve_once(&encoding.cnf, &mut create()?, stop)? {
            Outcome::Unsatisfiable => return Ok(Refutation::Proved(cuts)),
            Outcome::Stopped => return Ok(Refutation::Stopped),
            Outcome::Satisfied(_) => {}
        }
        match search(encoding, &mut cuts, u64::MAX, stop)? {
            Verdict::Found(placement) | Verdict::Least(placement) => {
                return Ok(Refutation::Counterexample(placement));
            }
            Verdict::Stopped => return Ok(Refutation::Stopped),
            Verdict::Impossible => {}
        }
    }
}

impl Task<'_> {
    /// `None` if stopped.
    pub(super) fn encoding(&self) -> Result<Option<Encoding<'_>>> {
        let encoding = Encoding::new(self.statement(), self.stop)?;
        if let Some(Encoding { cnf, .. }) = &encoding {
            (self.note)(&format!("formula: {} variables, {} clauses", cnf.variables, cnf.clause_count));
        }
        Ok(encoding)
    }
}

pub(super) struct Varisat;

impl Engine for Varisat {
    fn name(&self) -> String {
        "SAT (varisat)".to_owned()
    }

    fn approach(&self) -> Approach {
        Approach::Alternating
    }

    fn solve(&self, task: &Task) -> Result<Verdict> {
        task.encoding()?.map_or(Ok(Verdict::Stopped), |mut encoding| {
            search(&mut encoding, &mut Vec::new(), u64::MAX, task.stop)
        })
    }
}

/// SAT as one runner in the portfolio. It cannot pause, so it saves up its slices and starts
/// afresh, each time with four times the work.
pub(crate) struct SatProver {
    site: Arc<Site>,
    pair: Pair,
    most_walls: Option<usize>,
    bytes: usize,
    saved: u64,
    needed: u64,
}

impl SatProver {
    /// `None` if the model is too large.
    pub fn new(site: Arc<Site>, pair: Pair, most_walls: Option<usize>) -> Option<Self> {
        let bytes = Encoding::estimate_bytes(&Statement {
            site: &site,
            pairs: vec![pair],
            starts: Vec::new(),
            most_walls,
        })
        .ok()?;
        Some(Self { site, pair, most_walls, bytes, saved: 0, needed: 500_000 + bytes as u64 / 10 })
    }
}

impl Prover for SatProver {
    fn name(&self) -> &'static str {
        "SAT (varisat)"
    }

    fn advance(&mut self, slice: Slice) -> Progress {
        self.saved += slice.work;
        if self.saved < self.needed || !slice.stop.has_room(2 * self.bytes) {
            return Progress::Paused;
        }
        let allowance = std::mem::take(&mut self.saved) / 2;
        self.needed *= 4;
        let Ok(Some(mut encoding)) =
            Encoding::new(Statement::new(&self.site, vec![self.pair], self.most_walls), slice.stop)
        else {
            return Progress::Paused;
        };
        match search(&mut encoding, &mut Vec::new(), allowance, slice.stop) {
            Ok(Verdict::Found(placement)) => Progress::Found(placement),
            Ok(Verdict::Impossible) => Progress::Exhausted,
            _ => Progress::Paused,
        }
    }
}
