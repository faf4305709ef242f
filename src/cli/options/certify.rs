//! `--certificate`, for one answer and for a table.

use std::{io::ErrorKind, path::PathBuf};

use returned_knight::{
    Answer, CertificateWriter, Coverage, Error, Query, Result, Solver, Status, StopCause, TableCertificate,
    Target,
};

use super::boards::ScopeOptions;
use crate::cli::{
    exit, interrupt,
    output::{tell, terminal, warn},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Certificates")]
pub struct CertifyOptions {
    /// Write evidence that `verify` can check into this folder; the same command carries it on
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
    /// An outside SAT solver that writes the certificate's proofs, and takes no part in the search
    #[arg(long, value_name = "PROGRAM", requires = "certificate")]
    certify_with: Option<PathBuf>,
}

impl CertifyOptions {
    /// The scope's queries, with the certifier.
    pub fn queries(&self, scope: &ScopeOptions) -> Result<Vec<Query>> {
        if self.certificate.is_some() && scope.is_range() {
            return Err(Error::Input(
                "a certificate is for one size; give each size its own command and folder".to_owned(),
            ));
        }
        let certified = |query| self.certify_with.iter().fold(query, Query::certify_with);
        Ok(scope.queries()?.into_iter().map(certified).collect())
    }

    pub fn is_wanted(&self) -> bool {
        self.certificate.is_some()
    }

    /// A closed pipe ends a command quietly, which would hide that its certificate is missing.
    pub fn guard(&self, outcome: Result<u8>) -> Result<u8> {
        outcome.map_err(|error| match error {
            Error::Io(_, cause) if cause.kind() == ErrorKind::BrokenPipe && self.certificate.is_some() => {
                Error::Input("the output was closed early, so the certificate was not written".to_owned())
            }
            other => other,
        })
    }

    pub fn single(&self, solver: &Solver, target: Target) -> Result<Option<CertificateWriter>> {
        let open = |folder| {
            CertificateWriter::new(folder)
                .and_then(|writer| writer.check_fits(solver, target).map(|()| writer))
        };
        self.certificate.as_deref().map(open).transpose()
    }

    pub fn table(&self, solver: &Solver) -> Result<Option<TableCertificate>> {
        let opened =
            self.certificate.as_deref().map(|folder| TableCertificate::open(folder, solver)).transpose()?;
        opened.iter().filter_map(TableCertificate::warning).for_each(warn);
        Ok(opened)
    }
}

/// Why proofs are missing, and what to do.
fn advice(stopped_by: Option<StopCause>) -> String {
    match stopped_by {
        _ if let Some(stopped) = interrupt::stopped() => {
            return format!("it was {stopped}; run the same command again to carry on");
        }
        Some(StopCause::MemoryLimit) => "it reached the memory limit; raise --memory-limit to carry on",
        Some(_) => {
            "it reached the time limit; run the command again to carry on, and raise --time-limit if it gets no further"
        }
        None => "what is left is too large to be written as a formula",
    }
    .to_owned()
}

/// Returns the exit code, which is `code` unless that hides a missing proof.
pub fn write_single(writer: CertificateWriter, solver: &Solver, answer: &Answer, code: u8) -> Result<u8> {
    if answer.status() == Status::Unknown {
        tell("no certificate was written, because nothing is claimed");
        return Ok(code);
    }
    let line = terminal::live_line().with_message("proving each case for the certificate");
    let coverage = writer.write(solver, answer)?;
    drop(line);
    coverage.warning.iter().for_each(warn);
    let Coverage { cases, proofs, .. } = coverage;
    let counted = cases - proofs - coverage.unproven.len();
    tell(format_args!("certificate written; cases: {cases}, with a proof: {proofs}, by counting: {counted}"));
    if let Some(first) = coverage.unproven.first() {
        warn(format_args!(
            "it is incomplete, and will not verify: {}. Cases with no proof: {}, such as {first}",
            advice(coverage.stopped_by),
            coverage.unproven.len()
        ));
    }
    Ok(if code == exit::SUCCESS && !coverage.unproven.is_empty() { exit::UNKNOWN } else { code })
}

/// Returns the exit code, which is `code` unless that hides a missing proof.
pub fn write_table(certificate: Option<TableCertificate>, code: u8) -> Result<u8> {
    let Some(certificate) = certificate else { return Ok(code) };
    let bar = terminal::progress_bar(0).with_prefix("proving cases ");
    let coverage = certificate.write(terminal::follow(&bar))?;
    drop(bar);
    tell(format_args!(
        "certificate written: {} of {} rows are covered, by {} proofs",
        coverage.covered, coverage.rows, coverage.proofs
    ));
    let is_whole = coverage.covered == coverage.rows;
    if !is_whole {
        warn(format_args!("it is incomplete: {}", advice(coverage.stopped_by)));
    }
    if coverage.unknown > 0 {
        warn(format_args!("targets left out of it, because their answers are unknown: {}", coverage.unknown));
    }
    Ok(if code != exit::SUCCESS || is_whole && coverage.unknown == 0 { code } else { exit::UNKNOWN })
}
