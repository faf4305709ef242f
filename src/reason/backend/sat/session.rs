//! varisat, made to stop when asked.

use std::{
    cell::Cell,
    io::{self, Write},
};

use varisat::{ExtendFormula, Lit, ProofFormat};

use crate::{
    base::{Error, Result, Stop},
    model::Cnf,
};

/// Clauses that are fed between two looks at the stop condition.
const CLAUSES_PER_POLL: usize = 1024;

pub(super) enum Response {
    Satisfied(Vec<bool>),
    Unsatisfiable,
    Stopped,
}

/// Why a write to the proof was refused.
enum Trip {
    Stopped,
    Failed(io::Error),
}

/// varisat cannot be interrupted, but it gives up when a write to its proof fails.
struct Tripwire<'a> {
    out: &'a mut dyn Write,
    stop: &'a Stop,
    /// Bytes of proof, a measure of work that is the same on every run.
    allowance: u64,
    trip: &'a Cell<Option<Trip>>,
}

impl Write for Tripwire<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.allowance = self.allowance.saturating_sub(bytes.len() as u64);
        let written = if self.allowance == 0 || self.stop.reached() {
            Err(Trip::Stopped)
        } else {
            self.out.write_all(bytes).map_err(Trip::Failed)
        };
        written.map(|()| bytes.len()).map_err(|trip| {
            self.trip.set(Some(trip));
            io::Error::other("tripped")
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A solver that has been given the first `fed` clauses of a growing formula.
pub(super) struct Session<'a> {
    solver: varisat::Solver<'a>,
    fed: usize,
    stop: &'a Stop,
    trip: &'a Cell<Option<Trip>>,
}

impl<'a> Session<'a> {
    fn new(wire: Tripwire<'a>, format: ProofFormat) -> Self {
        let (mut solver, stop, trip) = (varisat::Solver::new(), wire.stop, wire.trip);
        solver.write_proof(wire, format);
        Self { solver, fed: 0, stop, trip }
    }

    /// Not to be called again once stopped: varisat would panic.
    pub fn solve(&mut self, cnf: &Cnf) -> Result<Response> {
        let mut literals = Vec::new();
        for clause in cnf.clauses().skip(self.fed) {
            if self.fed.is_multiple_of(CLAUSES_PER_POLL) && self.stop.reached() {
                return Ok(Response::Stopped);
            }
            literals.clear();
            literals.extend(clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)));
            self.solver.add_clause(&literals);
            self.fed += 1;
        }
        match self.solver.solve() {
            Ok(true) => {
                let mut values = vec![false; cnf.variables as usize];
                for literal in self.solver.model().into_iter().flatten() {
                    values[literal.index()] = literal.is_positive();
                }
                Ok(Response::Satisfied(values))
            }
            Ok(false) => Ok(Response::Unsatisfiable),
            Err(error) => self.explain(&error),
        }
    }

    /// Only our own stop makes an error of varisat's a pause.
    fn explain(&self, error: &varisat::solver::SolverError) -> Result<Response> {
        match self.trip.take() {
            Some(Trip::Stopped) => Ok(Response::Stopped),
            Some(Trip::Failed(error)) => Err(Error::Io("cannot write a proof".to_owned(), error)),
            None => Err(Error::Solver(format!("varisat failed: {error}"))),
        }
    }
}

/// Runs `job` with a session that keeps no proof, and stops after `allowance` bytes of one.
pub(super) fn with_session<T>(allowance: u64, stop: &Stop, job: impl FnOnce(&mut Session) -> T) -> T {
    let (mut sink, trip) = (io::sink(), Cell::new(None));
    job(&mut Session::new(Tripwire { out: &mut sink, stop, allowance, trip: &trip }, ProofFormat::Varisat))
}

/// Solves a formula once, writing a binary DRAT proof.
pub(super) fn solve_once(cnf: &Cnf, proof: &mut dyn Write, stop: &Stop) -> Result<Response> {
    let trip = Cell::new(None);
    let wire = Tripwire { out: proof, stop, allowance: u64::MAX, trip: &trip };
    let mut session = Session::new(wire, ProofFormat::BinaryDrat);
    let response = session.solve(cnf)?;
    if let Response::Unsatisfiable = response
        && let Err(error) = session.solver.close_proof()
    {
        return session.explain(&error);
    }
    Ok(response)
}
