//! The proofs of a table, for the verified checker. `docs/verified.md` describes them.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Write,
    sync::Arc,
};

use super::{family::Shard, spectrum::Spectrum};
use crate::{
    base::{Error, Result, refuse},
    board::{Obstacles, Size},
    check::read_table,
    problem::{Improvement, Objective, Score, Status},
    reason::{Prover, TREES_SIGNATURE},
    solve::Solver,
    value::Pair,
};

/// What the rows of a table claim, to be proven for the checker in `verified/`.
///
/// ```
/// use returned_knight::{Objective, Query, Shard, TableProof};
///
/// let solver = Query::new().board("3x3".parse()?).minimize([Objective::Obstacles]).build()?;
/// let table = "target,status,obstacles,obstacles_lower_bound,board\n2,optimal,2,2,N2/2*/3\n5,infeasible,,,";
/// let mut stream = Vec::new();
/// let faults = TableProof::read(&solver, table)?.write(Shard::default(), &mut stream)?;
/// assert!(faults[0].starts_with("2: ") && faults[1].starts_with("5: "));
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Debug)]
pub struct TableProof {
    solver: Solver,
    /// By what a board with one of them must cost, if there may be any.
    pairs: BTreeMap<Option<Score>, BTreeSet<Pair>>,
    /// Of the rows that are false on their face.
    faults: Vec<String>,
}

impl TableProof {
    /// Reads a table in CSV as answers to the solver's query, which may minimise one of obstacles, area and side.
    pub fn read(solver: &Solver, table: &str) -> Result<Self> {
        let problem = &solver.problem;
        if problem.objectives.len() > 1 || problem.objectives.contains(&Objective::Squares) {
            refuse!("the verified checker covers one objective of obstacles, area and side");
        }
        let has_other_limit = problem.most_area.or(problem.most_squares).is_some();
        if problem.rules.cylinder || !problem.pins.symmetry.is_trivial() || has_other_limit {
            refuse!(
                "the verified checker cannot state a cylinder, a symmetry, or a limit on area or squares; a certificate can"
            );
        }
        problem.check_searchable()?;
        let mut proof = Self {
            solver: solver.clone(),
            pairs: BTreeMap::from([(None, BTreeSet::new())]),
            faults: Vec::new(),
        };
        for (target, row) in read_table(table, problem)?.rows {
            match row {
                Ok(answer) if answer.status() != Status::Infeasible && problem.objectives.is_empty() => {}
                Ok(answer) => proof.pairs.entry(answer.least()).or_default().extend(problem.pairs(target)),
                Err(fault) => proof.faults.push(format!("{target}: {fault}")),
            }
        }
        Ok(proof)
    }

    /// Also claims each pair (d, E) that the spectrum has ruled out.
    #[must_use]
    pub fn with_holes(mut self, spectrum: &Spectrum) -> Self {
        self.pairs.entry(None).or_default().extend(spectrum.impossible_pairs());
        self
    }

    /// Writes the proofs as they are found. The rows with one bound share their proofs, and so are in one shard; what is
    /// impossible is in the first. Returns what is wrong with each row that has no proof.
    pub fn write(&self, shard: Shard, out: &mut dyn Write) -> Result<Vec<String>> {
        let (problem, stop) = (&self.solver.problem, self.solver.effort.untimed_stop());
        let mut faults = if shard.index() == 1 { self.faults.clone() } else { Vec::new() };
        out.write_all(TREES_SIGNATURE)
            .map_err(|error| Error::Io("cannot write a proof".to_owned(), error))?;
        for size in self.sizes() {
            let cases = self.cases(size, shard);
            if cases.is_empty() {
                continue;
            }
            let site = Arc::new(problem.site(size));
            let Some(prover) = Prover::new(site.clone()) else {
                refuse!(Limit, "{size} is too large for a proof tree")
            };
            for (most, mut pairs) in cases {
                pairs.retain(|pair| {
                    pair.edges <= site.edges && (1..=site.max_degree()).contains(&pair.degree)
                });
                for (pair, found) in
                    prover.write_trees(pairs, most.map(|most| site.pins.walls(most)), out, &stop)?
                {
                    faults.push(format!(
                        "{}: the row is false, as {} shows",
                        pair.value(),
                        site.board(&found).fen()
                    ));
                }
            }
        }
        Ok(faults)
    }

    /// The checker takes no size for another, not even for its transpose.
    fn sizes(&self) -> Vec<Size> {
        let (is_exact, largest) = (self.solver.problem.exact, self.solver.problem.size);
        let all = (1..=largest.rows())
            .flat_map(|rows| (1..=largest.columns()).map(move |columns| Size::of(rows, columns)));
        if is_exact { vec![largest] } else { all.collect() }
    }

    /// The pairs to refute on a size, by the most obstacles.
    fn cases(&self, size: Size, shard: Shard) -> BTreeMap<Option<Obstacles>, BTreeSet<Pair>> {
        let (problem, mut cases) = (&self.solver.problem, BTreeMap::<_, BTreeSet<_>>::new());
        let edges = problem.geometry(size).edges();
        for (&least, pairs) in self.pairs.iter().skip(shard.index() - 1).step_by(shard.count()) {
            let most = match problem.improvement(size, usize::MAX, least) {
                Improvement::None => continue,
                Improvement::AnyBoard => None,
                Improvement::AtMost(most) => Some(most),
            };
            pairs
                .iter()
                .filter(|pair| pair.edges <= edges)
                .for_each(|&pair| _ = cases.entry(most).or_default().insert(pair));
        }
        cases
    }
}
