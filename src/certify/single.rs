//! The certificate of one answer.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    folder::{Folder, earlier_work, in_use},
    jobs::prove_claims,
};
use crate::{
    base::{CERTIFICATE_FORMAT, Error, Result, StopCause, lock, refuse},
    check::{Claim, Counter, Evidence, INDEX, IndexEntry},
    ledger::Answer,
    problem::{Problem, Status},
    solve::Solver,
    value::Target,
};

/// What a certificate holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Coverage {
    /// The cases that had to be ruled out.
    pub cases: usize,
    /// Those that rest on a proof, and not on counting.
    pub proofs: usize,
    /// Those that lack a proof. If there are any, the certificate will not verify.
    pub unproven: Vec<String>,
    /// What stopped a proof. A case can also be past a limit on size.
    pub stopped_by: Option<StopCause>,
    /// That the folder could not be locked against other processes, if so.
    pub warning: Option<String>,
}

/// The certificate of one answer, in the making.
///
/// Until the answer is settled and every case is proven, a writer for the same folder, query and
/// target carries it on, even after a crash.
#[derive(Debug)]
pub struct CertificateWriter {
    folder: PathBuf,
}

impl CertificateWriter {
    /// Fails now, before any search, if `folder` is in use or cannot be made.
    pub fn new(folder: &Path) -> Result<Self> {
        let writer = Self { folder: std::path::absolute(folder).map_err(Error::file("make", folder))? };
        if earlier_work(folder)?.is_some_and(|contents| contents.cases.is_none()) {
            return Err(in_use(folder));
        }
        let parent = writer.folder.parent().filter(|_| !folder.exists()).unwrap_or(folder);
        fs::create_dir_all(parent)
            .and_then(|()| tempfile::tempfile_in(parent))
            .map_err(Error::file("make", folder))?;
        Ok(writer)
    }

    /// Fails now, before any search, if the folder has unfinished work on another question.
    pub fn check_fits(&self, solver: &Solver, target: Target) -> Result<()> {
        self.earlier_answer(&solver.problem, target).map(drop)
    }

    fn earlier_answer(&self, problem: &Problem, target: Target) -> Result<Option<Answer>> {
        let Some(mut contents) = earlier_work(&self.folder)? else { return Ok(None) };
        match contents.claims.pop().filter(|_| contents.cases.is_some()) {
            Some(Claim::Answer(answer)) if answer.target() == target && *contents.problem == *problem => {
                Ok(Some(answer))
            }
            Some(claim) => refuse!(
                "{} already exists, with an unfinished certificate for {claim} under the query {}; choose another folder",
                self.folder.display(),
                contents.problem
            ),
            None => Err(in_use(&self.folder)),
        }
    }

    /// The answer that [`write`](Self::write) would certify: an earlier run may have left a better
    /// board or bound in the folder.
    pub fn improve(&self, answer: Answer) -> Result<Answer> {
        let earlier = self.earlier_answer(answer.problem(), answer.target())?;
        answer.improved_by(earlier.as_ref())
    }

    /// Writes the evidence for `answer`. The proofs together get the solver's time limit afresh.
    pub fn write(self, solver: &Solver, answer: &Answer) -> Result<Coverage> {
        if answer.status() == Status::Unknown {
            refuse!("the answer is unknown, so there is nothing to certify");
        }
        let (answer, stop) = (self.improve(answer.clone())?.provable(), Arc::new(solver.effort.stop()));
        let folder = Folder::open(&self.folder, false)?;
        let counter = &mut Counter::new(answer.problem(), &stop);
        save_index(&folder, &answer, counter)?;
        let claims = [Claim::Answer(answer.clone())];
        let stopped_by = prove_claims(
            &folder,
            answer.problem(),
            &solver.effort,
            &claims,
            counter,
            || stop.clone(),
            |_, _| {},
        )?;
        let entries = save_index(&folder, &answer, counter)?;
        let with =
            |wanted: fn(&Evidence) -> bool| entries.iter().filter(move |entry| wanted(&entry.evidence));
        let unproven: Vec<String> =
            with(|evidence| *evidence == Evidence::Unproven).map(|entry| entry.case.to_string()).collect();
        let warning = folder.warning();
        if unproven.is_empty() && answer.is_settled() {
            folder.seal()?;
        }
        Ok(Coverage {
            cases: entries.len(),
            proofs: with(|evidence| {
                matches!(evidence, Evidence::Sat { .. } | Evidence::CuttingPlanes { .. })
            })
            .count(),
            stopped_by: stopped_by.filter(|_| !unproven.is_empty()),
            unproven,
            warning,
        })
    }
}

/// Lists each case with what the folder now has for it.
fn save_index(folder: &Folder, answer: &Answer, counter: &mut Counter) -> Result<Vec<IndexEntry>> {
    let shelf = lock(&folder.shelf);
    let entry = |case| {
        let proof = || shelf.find(case).map(|place| shelf.proofs()[place].clone().into());
        IndexEntry {
            case,
            evidence: counter.count(case).map(Evidence::from).or_else(proof).unwrap_or(Evidence::Unproven),
        }
    };
    let entries: Vec<IndexEntry> =
        Claim::Answer(answer.clone()).cases(answer.problem())?.into_iter().map(entry).collect();
    folder.save(INDEX, |out| {
        let claim = serde_json::to_string(answer)?;
        writeln!(out, "{{\"format\":{CERTIFICATE_FORMAT},\n\"claim\":{claim},\n\"cases\":[")?;
        for (index, entry) in entries.iter().enumerate() {
            writeln!(
                out,
                "{}{}",
                serde_json::to_string(entry)?,
                if index + 1 < entries.len() { "," } else { "" }
            )?;
        }
        writeln!(out, "]}}")
    })?;
    Ok(entries)
}
