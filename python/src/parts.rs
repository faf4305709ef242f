//! What `_spread.py` needs to put a state's work to an executor.

use std::path::PathBuf;

use pyo3::prelude::*;
use returned_knight as rk;

use crate::{
    arguments::{named, time, whole},
    results::{Object, warn},
    work::run,
};

/// Take in the results in a state, and write its open work as about so many parts.
#[pyfunction]
pub fn split_state(folder: PathBuf, parts: &Object) -> PyResult<Vec<PathBuf>> {
    let (py, cancel) = (parts.py(), rk::Cancel::default());
    let (parts, query) = (named(py, "parts", whole(parts))?, rk::Query::new().cancel_with(cancel.clone()));
    let (paths, warnings) = run(py, &cancel, None, move |_| {
        let solver = query.of_state(&folder)?.build()?;
        Ok((solver.split(parts)?, solver.warnings().to_vec()))
    })?;
    warnings.iter().try_for_each(|warning| warn(py, warning)).map(|()| paths)
}

/// Work on a part with one thread, and write its result beside it.
#[pyfunction]
pub fn work_on_part(part: PathBuf, time_limit: &Object) -> PyResult<()> {
    let cancel = rk::Cancel::default();
    let query = rk::Query::new().threads(1).time_limit(time(time_limit)?).cancel_with(cancel.clone());
    Ok(run(time_limit.py(), &cancel, None, move |_| query.work(&part).map(drop))?)
}

/// The argument `name`, which is a time in any form, in seconds. No limit is infinity.
#[pyfunction]
pub fn seconds(name: &str, value: &Object) -> PyResult<f64> {
    let time = if value.is_none() { None } else { named(value.py(), name, time(value))? };
    Ok(time.map_or(f64::INFINITY, |time| time.as_secs_f64()))
}
