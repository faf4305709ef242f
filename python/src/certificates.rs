//! Writing certificates, and checking them.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use returned_knight as rk;

use crate::{
    arguments::open,
    results::{Object, result},
    work::{Reporter, run},
};

/// What the user must hear about a certificate.
pub type Warnings = Vec<String>;

fn incomplete(missing: String, stopped_by: Option<rk::StopCause>) -> String {
    let cause = stopped_by.map_or("what is left is too large to prove".to_owned(), |cause| {
        format!("it was stopped by {cause}, and the same call carries it on")
    });
    format!("the certificate is incomplete, and will not verify: {missing}; {cause}")
}

/// Fails before the search if the folder is in use.
pub fn begin_single(
    folder: &Path,
    solver: &rk::Solver,
    target: rk::Target,
) -> rk::Result<rk::CertificateWriter> {
    let writer = rk::CertificateWriter::new(folder)?;
    writer.check_fits(solver, target).map(|()| writer)
}

pub fn write_single(
    writer: rk::CertificateWriter,
    solver: &rk::Solver,
    answer: &rk::Answer,
) -> rk::Result<Warnings> {
    if answer.status() == rk::Status::Unknown {
        return Ok(vec!["no certificate was written, because nothing is claimed".to_owned()]);
    }
    let rk::Coverage { cases, unproven, stopped_by, warning, .. } = writer.write(solver, answer)?;
    let missing = format!("{} of {cases} cases have no proof", unproven.len());
    Ok(warning.into_iter().chain((!unproven.is_empty()).then(|| incomplete(missing, stopped_by))).collect())
}

pub fn write_table(table: rk::TableCertificate, reporter: &Reporter) -> rk::Result<Warnings> {
    let mut warnings = Vec::from_iter(table.warning());
    let rk::TableCoverage { rows, covered, unknown, stopped_by, .. } =
        table.write(|done, total| reporter.steps("cases", done, total))?;
    warnings.extend(
        (covered < rows).then(|| incomplete(format!("{covered} of {rows} rows are covered"), stopped_by)),
    );
    warnings.extend((unknown > 0).then(|| {
        format!("targets left out of the certificate, because their answers are unknown: {unknown}")
    }));
    Ok(warnings)
}

/// Check the certificate in `folder`, with a checker that shares nothing with the search.
///
/// `table` is a CSV file, as the command's `report` writes it, whose rows are then checked in place of the
/// folder's own. A certificate that is wrong is no exception: its `Verification` is false, and says why.
#[pyfunction]
#[pyo3(signature = (folder, *, table=None, progress=None))]
pub fn verify<'py>(
    py: Python<'py>,
    folder: PathBuf,
    table: Option<PathBuf>,
    progress: Option<&Object>,
) -> PyResult<Object<'py>> {
    let cancel = rk::Cancel::default();
    let found = run(py, &cancel.clone(), progress, move |reporter| {
        let table = table.map(|path| open(&path).and_then(rk::read_text)).transpose()?;
        rk::verify_rows(&folder, table.as_deref(), &cancel, |done, total| {
            reporter.steps("proofs", done, total)
        })
    })?;
    let rows =
        found.rows.into_iter().map(|row| result(py, "RowVerdict", (row.row, row.covered, row.explanation)));
    result(py, "Verification", (found.accepted, found.explanation, rows.collect::<PyResult<Vec<_>>>()?))
}
