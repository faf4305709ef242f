//! The compiled part of the Python package. Doc comments on what Python sees are its docstrings.

mod answer;
mod arguments;
mod board;
mod certificates;
mod listing;
mod options;
mod parts;
mod results;
mod solver;
mod work;

use pyo3::prelude::*;

/// The compiled part of `returned_knight`.
#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<answer::Answer>()?;
    module.add_class::<board::Board>()?;
    module.add_class::<listing::Listing>()?;
    module.add_class::<solver::Solver>()?;
    module.add_function(wrap_pyfunction!(answer::read_results, module)?)?;
    module.add_function(wrap_pyfunction!(answer::page, module)?)?;
    module.add_function(wrap_pyfunction!(certificates::verify, module)?)?;
    module.add_function(wrap_pyfunction!(parts::split_state, module)?)?;
    module.add_function(wrap_pyfunction!(parts::work_on_part, module)?)?;
    module.add_function(wrap_pyfunction!(parts::seconds, module)?)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}
