//! The certificate of many answers to one query.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use super::{
    folder::{Folder, earlier_work, in_use},
    jobs::prove_claims,
};
use crate::{
    base::{CERTIFICATE_FORMAT, Result, Stop, StopCause, lock, refuse},
    check::{CLAIMS, Claim, Contents, Counter, INDEX, TableIndex},
    ledger::{Answer, BestAnswers},
    problem::{Problem, Status},
    solve::Solver,
    value::Pair,
};

/// What the certificate of a table holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableCoverage {
    /// Its claims, with those of earlier runs.
    pub rows: usize,
    /// Those that have a proof for every case.
    pub covered: usize,
    /// The targets that were left out, because their answers are `unknown`.
    pub unknown: usize,
    /// The proofs in the folder. One may serve many rows.
    pub proofs: usize,
    /// What stopped a proof. A case can also be past a limit on size.
    pub stopped_by: Option<StopCause>,
}

/// A folder of compressed proofs that the answers to one query share.
///
/// It can be opened again to carry on, even after a crash, or to add rows. No other process can
/// open it meanwhile.
///
/// ```
/// use returned_knight::{Objective, Query, TableCertificate, verify};
///
/// let folder = tempfile::tempdir()?;
/// let solver = Query::new().board("6x6".parse()?).minimize([Objective::Obstacles]).build()?;
/// let mut certificate = TableCertificate::open(folder.path(), &solver)?;
/// for target in ["8", "22/3", "40"] {
///     certificate.add(&solver.solve(target.parse()?)?)?;
/// }
/// assert_eq!(certificate.write(|_, _| {})?.covered, 3);
/// assert!(verify(folder.path())?.accepted);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TableCertificate {
    solver: Solver,
    folder: Folder,
    answers: BestAnswers,
    holes: BTreeSet<Pair>,
}

impl TableCertificate {
    /// Makes the folder, or reads what it holds. Refuses one that has anything else.
    pub fn open(folder: &Path, solver: &Solver) -> Result<Self> {
        let earlier_claims = || match earlier_work(folder)? {
            Some(Contents { cases: Some(_), .. }) => Err(in_use(folder)),
            Some(Contents { problem, .. }) if problem != solver.problem => {
                refuse!(
                    "{} is the certificate of another query, {problem}; choose another folder",
                    folder.display()
                )
            }
            earlier => Ok(earlier.map(|contents| contents.claims)),
        };
        // Someone else's folder is left untouched, and the claims that count are those read under the lock.
        earlier_claims()?;
        let opened = Folder::open(folder, true)?;
        let mut certificate = Self {
            solver: solver.clone(),
            folder: opened,
            answers: BestAnswers::default(),
            holes: BTreeSet::new(),
        };
        let Some(claims) = earlier_claims()? else { return certificate.save_claims().map(|()| certificate) };
        for claim in claims {
            match claim {
                Claim::Answer(answer) => certificate.add(&answer)?,
                Claim::Hole(pair) => _ = certificate.holes.insert(pair),
            }
        }
        Ok(certificate)
    }

    /// What the user should know before the work: that the file system has no locks.
    pub fn warning(&self) -> Option<String> {
        self.folder.warning()
    }

    /// Adds a row, or improves one. An `unknown` answer claims nothing, and is left out.
    pub fn add(&mut self, answer: &Answer) -> Result<()> {
        self.check_query(answer.problem())?;
        self.answers.add(answer.clone()).map(drop)
    }

    /// The answer with the folder's board or bound for its target, where that is better.
    pub fn improve(&self, answer: Answer) -> Result<Answer> {
        self.check_query(answer.problem())?;
        let earlier = self.answers.0.get(&answer.target());
        answer.improved_by(earlier)
    }

    pub(crate) fn add_holes(&mut self, problem: &Problem, holes: impl Iterator<Item = Pair>) -> Result<()> {
        self.check_query(problem).map(|()| self.holes.extend(holes))
    }

    fn check_query(&self, problem: &Problem) -> Result<()> {
        if *problem != *self.solver.problem {
            refuse!(
                "this is about the query {problem}, but the certificate is about {}",
                self.solver.problem
            );
        }
        Ok(())
    }

    fn claimed(&self) -> impl Iterator<Item = Answer> {
        self.answers.0.values().filter(|answer| answer.status() != Status::Unknown).map(Answer::provable)
    }

    fn save_claims(&self) -> Result<()> {
        self.folder.save(CLAIMS, |out| {
            self.claimed().try_for_each(|answer| writeln!(out, "{}", serde_json::to_string(&answer)?))
        })?;
        let index = TableIndex {
            format: CERTIFICATE_FORMAT,
            query: (*self.solver.problem).clone(),
            holes: self.holes.clone(),
        };
        self.folder.save(INDEX, |out| writeln!(out, "{}", serde_json::to_string(&index)?))
    }

    /// Saves the rows, and proves what they still need. Each proof gets the solver's time limit.
    /// `progress` hears how many of the missing cases have been tried, and how many there are.
    pub fn write(self, progress: impl Fn(usize, usize) + Sync) -> Result<TableCoverage> {
        self.save_claims()?;
        let Self { solver: Solver { problem, effort, .. }, folder, answers, holes } = &self;
        let claims: Vec<Claim> =
            self.claimed().map(Claim::Answer).chain(holes.iter().copied().map(Claim::Hole)).collect();
        let interrupt = Stop::on(&effort.cancel);
        let counter = &mut Counter::new(problem, &interrupt);
        let stopped_by =
            prove_claims(folder, problem, effort, &claims, counter, || Arc::new(effort.stop()), progress)?;
        let shelf = lock(&folder.shelf);
        let mut is_ruled_out = |case| counter.count(case).is_some() || shelf.find(case).is_some();
        let mut covered = 0;
        for claim in &claims {
            covered += usize::from(claim.cases(problem)?.into_iter().all(&mut is_ruled_out));
        }
        let stopped_by = stopped_by.filter(|_| covered < claims.len());
        // A proof that was written again is listed twice.
        let names: BTreeSet<_> =
            shelf.proofs().iter().map(|proof| proof.file_names(CERTIFICATE_FORMAT)).collect();
        let unknown = answers.0.len() + holes.len() - claims.len();
        Ok(TableCoverage { rows: claims.len(), covered, unknown, proofs: names.len(), stopped_by })
    }
}
