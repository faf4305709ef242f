//! Proves an answer's cases again, by counting or by SAT, into a folder.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use super::solver::Solver;
use crate::{
    base::{Error, FORMAT, Result, Stop, limits, refuse, try_map},
    check::{Evidence, INDEX, IndexEntry, Obligation},
    model::{Encoding, Statement},
    problem::{Problem, Status},
    proof::Answer,
    reason::{Refutation, refute},
};

/// What a certificate holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Coverage {
    /// The cases that had to be ruled out.
    pub cases: usize,
    /// Those with a DRAT proof.
    pub proofs: usize,
    /// Those that lack a proof. If there are any, the certificate will not verify.
    pub unproven: Vec<String>,
}

/// A certificate in the making. Its folder appears only when it is whole.
#[derive(Debug)]
pub struct CertificateWriter {
    destination: PathBuf,
    draft: TempDir,
}

impl CertificateWriter {
    /// Fails now, before any search, if `folder` is in use or cannot be made.
    pub fn new(folder: &Path) -> Result<Self> {
        if folder.exists() && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
            refuse!("{} already exists; remove it or choose another folder", folder.display());
        }
        let destination = std::path::absolute(folder).map_err(Error::file("make", folder))?;
        let parent = destination.parent().unwrap_or(&destination);
        let draft = fs::create_dir_all(parent)
            .and_then(|()| TempDir::with_prefix_in(".unfinished-", parent))
            .map_err(Error::file("make", folder))?;
        Ok(Self { destination, draft })
    }

    /// Writes the evidence for `answer`. The proofs get the solver's time limit afresh.
    pub fn write(self, solver: &Solver, answer: &Answer) -> Result<Coverage> {
        if answer.status() == Status::Unknown {
            refuse!("the answer is unknown, so there is nothing to certify");
        }
        let (answer, stop) = (&answer.provable(), solver.effort.stop());
        let entries = try_map(solver.effort.threads, &Obligation::required_by(answer), |&case| {
            Ok(IndexEntry { case, evidence: self.prove(answer.problem(), case, &stop)? })
        })?;
        self.save(INDEX, |out| {
            writeln!(
                out,
                "{{\"format\":{FORMAT},\n\"claim\":{},\n\"cases\":[",
                serde_json::to_string(answer)?
            )?;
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
        fs::rename(self.draft.path(), &self.destination).map_err(Error::file("make", &self.destination))?;
        Ok(Coverage {
            cases: entries.len(),
            proofs: entries.iter().filter(|entry| matches!(entry.evidence, Evidence::Sat { .. })).count(),
            unproven: entries
                .iter()
                .filter(|entry| entry.evidence == Evidence::Unproven)
                .map(|entry| entry.case.to_string())
                .collect(),
        })
    }

    fn save(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = File::create(self.draft.path().join(name)).map(BufWriter::new).and_then(|mut out| {
            content(&mut out)?;
            out.into_inner()?.sync_all()
        });
        written.map_err(Error::file("write", &self.destination.join(name)))
    }

    fn prove(&self, problem: &Problem, case: Obligation, stop: &Stop) -> Result<Evidence> {
        if stop.reached() && problem.geometry(case.size).edges() >= case.edges {
            return Ok(Evidence::Unproven);
        }
        if let Some(evidence) = case.counting(problem) {
            return Ok(evidence);
        }
        if case.size.area() > limits::MODEL_SQUARES {
            return Ok(Evidence::Unproven);
        }
        let site = problem.site(case.size);
        let statement = Statement::new(&site, vec![case.pair()], case.most_walls(problem));
        let mut encoding = match Encoding::new(statement, stop) {
            Ok(Some(encoding)) => encoding,
            // A formula past the size limit leaves its case unproven, like a lack of time.
            Ok(None) | Err(Error::Limit(_)) => return Ok(Evidence::Unproven),
            Err(error) => return Err(error),
        };
        let proof = self.draft.path().join(case.file_name("drat"));
        match refute(&mut encoding, || File::create(&proof).map_err(Error::file("write", &proof)), stop)? {
            Refutation::Proved(cuts) => {
                File::options()
                    .append(true)
                    .open(&proof)
                    .and_then(|file| file.sync_all())
                    .map_err(Error::file("write", &proof))?;
                self.save(&case.file_name("cnf"), |out| encoding.cnf.write_dimacs(out))?;
                Ok(Evidence::Sat { starts: encoding.statement.starts, cuts })
            }
            Refutation::Stopped => {
                fs::remove_file(&proof).map(|()| Evidence::Unproven).map_err(Error::file("remove", &proof))
            }
            Refutation::Counterexample(placement) => Err(Error::Internal(format!(
                "the claim is false: {} has {case}",
                site.board(&placement).fen()
            ))),
        }
    }
}
